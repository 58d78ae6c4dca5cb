//! Counts that are waiting to be added to a workspace's, or taken out of them.

use foldhash::HashSet;

use super::Usage;
use super::evidence::Changes;
use super::part::PartCounts;
use super::table::{Pair, SHARDS, Table, shard_of, shard_of_pair};
use crate::check::detect::profile::ProfileSums;
use crate::check::detect::suspect::Suspect;
use crate::model::Token;
use crate::text::Place;

/// The net effect of some files that came, changed or went.
pub(crate) struct Delta {
    pub(super) profile: ProfileSums,
    shards: Vec<Shard>,
}

/// A shard's bigrams are counted once this many have come. One by one, each would miss the processor's caches.
const BATCH: usize = 512;

#[derive(Clone, Default)]
struct Shard {
    table: Table,
    /// Bigrams that are still to be added to the table.
    waiting: Vec<Pair>,
}

impl Shard {
    fn count_waiting(&mut self) {
        for pair in self.waiting.drain(..) {
            let count = self.table.pairs.entry(pair).or_default();
            *count = count.wrapping_add(1);
        }
    }

    fn absorb(&mut self, mut other: Self) {
        self.count_waiting();
        self.waiting = other.waiting;
        self.count_waiting();
        self.waiting = Vec::new();
        if self.table.is_empty() {
            std::mem::swap(&mut self.table, &mut other.table);
        }
        self.table.add(other.table, &mut Changes::total());
    }
}

impl Default for Delta {
    fn default() -> Self {
        Self { profile: ProfileSums::default(), shards: vec![Shard::default(); SHARDS] }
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
        self.add_parts(old, -1);
        self.add_parts(new, 1);
        let [old, new] = [old, new].map(|parts| parts.iter().flat_map(PartCounts::tokens).collect::<HashSet<_>>());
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
        let usage = || self.shards[shard_of(suspect.token.0)].table.words.get(&suspect.token);
        suspect.word.place == Place::Code && usage().is_some_and(|&usage| suspect.is_settled_by(usage))
    }

    /// The sum of two deltas, worked out on every core.
    #[cfg(feature = "cli")]
    pub fn merge(mut self, other: Self) -> Self {
        use rayon::prelude::*;

        self.profile.add(&other.profile, 1);
        self.shards.par_iter_mut().zip(other.shards).for_each(|(own, other)| own.absorb(other));
        self
    }

    pub(super) fn into_tables(self) -> impl Iterator<Item = Table> {
        self.shards.into_iter().map(|mut shard| {
            shard.count_waiting();
            shard.table
        })
    }

    /// Counts the parts as one file.
    fn add_parts(&mut self, parts: &[PartCounts], sign: i32) {
        let mut seen = HashSet::default();
        for part in parts {
            self.profile.add(&part.profile, sign.into());
            for &(token, usage) in &part.words {
                self.add_usage(token, Usage { files: (parts.len() == 1 || seen.insert(token)).into(), ..usage }, sign);
            }
            for (token, spelling) in part.spellings() {
                self.shards[shard_of(token.0)].table.note_spelling(token, spelling);
            }
            for pair in part.pairs() {
                let shard = shard_of_pair(pair);
                self.add_pair(shard, pair, sign);
                if pair[1].is_oov() && shard_of(pair[1].0) != shard {
                    self.add_pair(shard_of(pair[1].0), pair, sign);
                }
            }
            for &identifier in &part.declarations {
                let count = self.shards[shard_of(identifier)].table.declarations.entry(identifier).or_default();
                *count = count.wrapping_add_signed(sign);
            }
            for &identifier in &part.mentions {
                let count = self.shards[shard_of(identifier)].table.mentions.entry(identifier).or_default();
                *count = count.wrapping_add_signed(sign);
            }
        }
    }

    #[inline]
    fn add_usage(&mut self, token: Token, usage: Usage, sign: i32) {
        let sum = self.shards[shard_of(token.0)].table.words.entry(token).or_default();
        *sum = sum.combine(usage, |sum, count| sum.wrapping_add(count.wrapping_mul(sign.cast_unsigned())));
    }

    #[inline]
    fn add_pair(&mut self, shard: usize, pair: [Token; 2], sign: i32) {
        let shard = &mut self.shards[shard];
        if sign < 0 {
            let count = shard.table.pairs.entry(Pair(pair)).or_default();
            *count = count.wrapping_sub(1);
            return;
        }
        shard.waiting.push(Pair(pair));
        if shard.waiting.len() == BATCH {
            shard.count_waiting();
        }
    }
}
