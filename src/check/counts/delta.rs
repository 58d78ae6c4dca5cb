//! Counts that are waiting to be added to a workspace's, or taken out of them.

use foldhash::HashSet;

use super::Usage;
use super::evidence::Changes;
use super::part::{PartCounts, can_be_settled};
use super::table::{Pair, SHARDS, Table, shard_of, shard_of_pair};
use crate::check::detect::profile::ProfileSums;
use crate::check::detect::suspect::{SETTLED_IN_CODE, Suspect};
use crate::model::Token;

/// The net effect of some files that came, changed or went.
pub(crate) struct Delta {
    pub(super) profile: ProfileSums,
    pub(super) tables: Vec<Table>,
}

impl Default for Delta {
    fn default() -> Self {
        Self { profile: ProfileSums::default(), tables: vec![Table::default(); SHARDS] }
    }
}

impl Delta {
    /// Adds a file, given all its parts.
    pub fn add_file(&mut self, parts: &[PartCounts]) {
        self.add_parts(parts, 1);
    }

    /// Takes out a file that was added before.
    pub fn remove_file(&mut self, parts: &[PartCounts]) {
        self.add_parts(parts, -1);
    }

    /// Replaces some parts of a file. `kept` gives the words of its other parts.
    pub fn replace_parts<'a>(&mut self, old: &[PartCounts], new: &[PartCounts], kept: impl Iterator<Item = &'a Token>) {
        let (old, new) = (self.add_parts(old, -1), self.add_parts(new, 1));
        // A word that another part has too has neither left the file nor entered it.
        let mut moved: HashSet<_> = old.symmetric_difference(&new).copied().collect();
        for token in kept {
            if moved.is_empty() {
                break;
            }
            if moved.remove(token) {
                self.add_usage(
                    *token,
                    Usage { files: 1, ..Usage::default() },
                    if old.contains(token) { 1 } else { -1 },
                );
            }
        }
    }

    /// Whether the files added so far settle a suspect, whatever others hold. Nothing may have been taken out.
    pub fn settles(&self, suspect: &Suspect) -> bool {
        let usage = || self.tables[shard_of(suspect.token.0)].words.get(&suspect.token);
        can_be_settled(suspect) && usage().is_some_and(|usage| usage.code >= SETTLED_IN_CODE)
    }

    /// The sum of two deltas.
    pub fn merge(mut self, other: Self) -> Self {
        self.profile.add(&other.profile, 1);
        for (own, other) in self.tables.iter_mut().zip(other.tables) {
            if own.is_empty() {
                *own = other;
            } else {
                own.add(other, &mut Changes::total());
            }
        }
        self
    }

    /// Counts the parts as one file, and returns their words.
    fn add_parts(&mut self, parts: &[PartCounts], sign: i32) -> HashSet<Token> {
        let mut seen = HashSet::default();
        seen.reserve(parts.first().map_or(0, |part| part.words.len()));
        for part in parts {
            self.profile.add(&part.profile, sign.into());
            for &(token, usage) in &part.words {
                self.add_usage(token, Usage { files: seen.insert(token).into(), ..usage }, sign);
            }
            for (token, spelling) in part.spellings() {
                self.tables[shard_of(token.0)].note_spelling(token, spelling);
            }
            for pair in part.pairs() {
                let shard = shard_of_pair(pair);
                self.add_pair(shard, pair, sign);
                if pair[1].is_oov() && shard_of(pair[1].0) != shard {
                    self.add_pair(shard_of(pair[1].0), pair, sign);
                }
            }
            for &identifier in &part.declarations {
                let count = self.tables[shard_of(identifier)].declarations.entry(identifier).or_default();
                *count = count.wrapping_add_signed(sign);
            }
        }
        seen
    }

    #[inline]
    fn add_usage(&mut self, token: Token, usage: Usage, sign: i32) {
        let sum = self.tables[shard_of(token.0)].words.entry(token).or_default();
        *sum = sum.combine(usage, |sum, count| sum.wrapping_add(count.wrapping_mul(sign.cast_unsigned())));
    }

    #[inline]
    fn add_pair(&mut self, shard: usize, pair: [Token; 2], sign: i32) {
        let count = self.tables[shard].pairs.entry(Pair(pair)).or_default();
        *count = count.wrapping_add_signed(sign);
    }
}
