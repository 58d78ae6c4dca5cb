//! One shard of the counts. A change copies only the shards that it touches.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::evidence::{Changes, Key};
use super::{Usage, coarse, jargon};
use crate::model::Token;

/// A shard of a workspace of 30 MB is copied in some tens of microseconds.
pub(super) const SHARDS: usize = 64;

/// The shard for a token or an identifier's key.
#[inline]
pub(super) fn shard_of(key: u32) -> usize {
    (key.wrapping_mul(0x9e37_79b1) >> (u32::BITS - SHARDS.ilog2())) as usize
}

/// The shard for a bigram. An out-of-vocabulary word has all its bigrams in its own shard, so that its neighbours
/// can be listed; a bigram of two such words is therefore stored in the shard of each.
#[inline]
pub(super) fn shard_of_pair([first, second]: [Token; 2]) -> usize {
    shard_of(match (first.is_oov(), second.is_oov()) {
        (true, _) => first.0,
        (false, true) => second.0,
        (false, false) => first.0.rotate_left(16) ^ second.0,
    })
}

/// A bigram as a key. It is hashed as one number, which takes half the time that an array does.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Pair(pub [Token; 2]);

impl Hash for Pair {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.0[0].0) << 32 | u64::from(self.0[1].0));
    }
}

/// In the counts no value is zero. In a [`Delta`](super::Delta) values wrap, so that they can be negative.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Table {
    pub(super) words: HashMap<Token, Usage>,
    /// Of the words outside the vocabulary.
    pub(super) spellings: HashMap<Token, Box<str>>,
    pub(super) pairs: HashMap<Pair, u32>,
    /// How often each identifier is declared, by [`crate::check::detect::suspect::Identifier::key`].
    pub(super) declarations: HashMap<u32, u32>,
    /// How often documents and examples mention each identifier of several parts.
    pub(super) mentions: HashMap<u32, u32>,
    /// Sorted: an out-of-vocabulary word, 0 for before or 1 for after, and the word that stands there.
    #[serde(skip)]
    neighbours: OnceLock<Vec<(Token, u8, Token)>>,
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        (&self.words, &self.spellings, &self.pairs, &self.declarations, &self.mentions)
            == (&other.words, &other.spellings, &other.pairs, &other.declarations, &other.mentions)
    }
}

impl Table {
    pub(super) fn is_empty(&self) -> bool {
        self.words.is_empty() && self.pairs.is_empty() && self.declarations.is_empty() && self.mentions.is_empty()
    }

    pub(super) fn jargon(&self) -> impl Iterator<Item = &str> {
        let used = self.spellings.iter().filter_map(|(token, word)| Some((&**word, *self.words.get(token)?)));
        used.filter(|&(word, usage)| jargon::is_jargon(word, usage)).map(|(word, _)| word)
    }

    /// The words on one side of an out-of-vocabulary word of this shard, in order.
    pub(super) fn neighbours(&self, token: Token, side: u8) -> impl Iterator<Item = Token> {
        let all = self.neighbours.get_or_init(|| {
            let both_ways =
                self.pairs.keys().flat_map(|&Pair([first, second])| [(second, 0, first), (first, 1, second)]);
            let mut all: Vec<_> = both_ways.filter(|(word, ..)| word.is_oov()).collect();
            all.sort_unstable();
            all
        });
        let from_first = &all[all.partition_point(|row| (row.0, row.1) < (token, side))..];
        from_first.iter().take_while(move |row| (row.0, row.1) == (token, side)).map(|row| row.2)
    }

    /// Of two words with one hash the first in sorted order is kept, whichever came first.
    pub(super) fn note_spelling(&mut self, token: Token, spelling: &str) {
        let kept = self.spellings.entry(token).or_insert_with(|| spelling.into());
        if spelling < &**kept {
            *kept = spelling.into();
        }
    }

    /// Drops what has come to nothing.
    pub(super) fn prune(&mut self) {
        self.words.retain(|_, usage| *usage != Usage::default());
        self.spellings.retain(|token, _| self.words.contains_key(token));
        self.pairs.retain(|_, count| *count != 0);
        self.declarations.retain(|_, count| *count != 0);
        self.mentions.retain(|_, count| *count != 0);
    }

    /// Adds a delta, and notes the facts that the accessors now see differently. Returns whether the jargon changed.
    pub(super) fn add(&mut self, delta: Self, changes: &mut Changes) -> bool {
        self.neighbours.take();
        delta.spellings.iter().for_each(|(&token, spelling)| self.note_spelling(token, spelling));
        let mut has_other_jargon = false;
        for (token, usage) in delta.words {
            let [old, new] = update(&mut self.words, token, |old| old.combine(usage, u32::wrapping_add));
            if old.coarse() != new.coarse() {
                changes.insert(Key::word(token));
            }
            let Some(word) = self.spellings.get(&token) else { continue };
            if jargon::is_jargon(word, old) != jargon::is_jargon(word, new) {
                jargon::note_change(word, changes);
                has_other_jargon = true;
            }
            if new == Usage::default() {
                self.spellings.remove(&token);
            }
        }
        for (pair, count) in delta.pairs {
            let [old, new] = update(&mut self.pairs, pair, |old| old.wrapping_add(count));
            if coarse(old) != coarse(new) {
                changes.insert(Key::pair(pair.0));
            }
            if (old == 0) != (new == 0) {
                pair.0.into_iter().filter(|word| word.is_oov()).for_each(|word| changes.insert(Key::neighbours(word)));
            }
        }
        for (identifier, count) in delta.declarations {
            let [old, new] = update(&mut self.declarations, identifier, |old| old.wrapping_add(count));
            if (old == 0) != (new == 0) {
                changes.insert(Key::declaration(identifier));
            }
        }
        for (identifier, count) in delta.mentions {
            let [old, new] = update(&mut self.mentions, identifier, |old| old.wrapping_add(count));
            if coarse(old) != coarse(new) {
                changes.insert(Key::mentions(identifier));
            }
        }
        has_other_jargon
    }
}

/// Gives the old and the new value. One that comes to nothing is removed, so that subtracting leaves no trace.
fn update<K: Copy + Eq + Hash, V: Copy + Default + PartialEq>(
    map: &mut HashMap<K, V>,
    key: K,
    change: impl FnOnce(V) -> V,
) -> [V; 2] {
    let value = map.entry(key).or_default();
    let [old, new] = [*value, change(*value)];
    *value = new;
    if new == V::default() {
        map.remove(&key);
    }
    [old, new]
}
