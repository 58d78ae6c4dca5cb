//! How a set of files writes: its words, bigrams and declared identifiers.

pub(crate) mod learner;

use std::collections::hash_map::Entry;
use std::hash::Hash;

use foldhash::HashMap;

use crate::check::detect::profile::ProfileSums;
use crate::model::Token;

/// Sums do not depend on order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Counts {
    pub(crate) profile: ProfileSums,
    pub(crate) words: HashMap<Token, Usage>,
    /// Of the words outside the vocabulary.
    pub(crate) spellings: HashMap<Token, Box<str>>,
    pub(crate) pairs: HashMap<[Token; 2], u32>,
    /// How often each identifier is declared, by [`crate::check::detect::suspect::Identifier::key`].
    pub(crate) declarations: HashMap<u32, u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Usage {
    /// In prose and comments.
    pub prose: u32,
    pub strings: u32,
    pub code: u32,
    pub declared: u32,
    /// With a capital in mid-sentence.
    pub capitalised: u32,
    pub files: u32,
}

impl Usage {
    pub fn total(&self) -> u32 {
        self.prose.saturating_add(self.strings).saturating_add(self.code)
    }

    fn to_array(self) -> [u32; 6] {
        [self.prose, self.strings, self.code, self.declared, self.capitalised, self.files]
    }

    fn from_array([prose, strings, code, declared, capitalised, files]: [u32; 6]) -> Self {
        Self { prose, strings, code, declared, capitalised, files }
    }

    pub(crate) fn combine(self, other: Self, operation: impl Fn(u32, u32) -> u32) -> Self {
        let (own, other) = (self.to_array(), other.to_array());
        Self::from_array(std::array::from_fn(|at| operation(own[at], other[at])))
    }
}

impl Counts {
    /// How many words were counted.
    pub(crate) fn size(&self) -> f32 {
        (self.profile.words + self.profile.code).max(0) as f32
    }

    pub(crate) fn usage(&self, token: Token) -> Usage {
        self.words.get(&token).copied().unwrap_or_default()
    }

    pub(crate) fn pair(&self, first: Token, second: Token) -> u32 {
        if first.is_marker() || second.is_marker() { 0 } else { self.pairs.get(&[first, second]).copied().unwrap_or(0) }
    }

    pub fn add(&mut self, other: &Self) {
        self.profile.add(&other.profile, 1);
        combine(&mut self.words, &other.words, |own, other| own.combine(other, u32::saturating_add));
        combine(&mut self.pairs, &other.pairs, u32::saturating_add);
        combine(&mut self.declarations, &other.declarations, u32::saturating_add);
        other.spellings.iter().for_each(|(&token, spelling)| self.note_spelling(token, spelling));
    }

    /// Takes out counts that were added before.
    pub fn subtract(&mut self, other: &Self) {
        self.profile.add(&other.profile, -1);
        combine(&mut self.words, &other.words, |own, other| own.combine(other, u32::saturating_sub));
        combine(&mut self.pairs, &other.pairs, u32::saturating_sub);
        combine(&mut self.declarations, &other.declarations, u32::saturating_sub);
        for token in other.spellings.keys().filter(|token| !self.words.contains_key(token)) {
            self.spellings.remove(token);
        }
    }

    /// Of two words with one hash the first in sorted order is kept, whichever came first.
    pub(crate) fn note_spelling(&mut self, token: Token, spelling: &str) {
        let kept = self.spellings.entry(token).or_insert_with(|| spelling.into());
        if spelling < &**kept {
            *kept = spelling.into();
        }
    }

    /// For a disposable cache: valid only for this program and model.
    pub fn to_bytes(&self) -> Vec<u8> {
        let ProfileSums { words, oov_words, generality, code } = self.profile;
        let mut bytes: Vec<u8> = [words, oov_words, generality, code].into_iter().flat_map(i64::to_le_bytes).collect();
        write_rows(
            &mut bytes,
            self.words.iter().map(|(token, usage)| {
                let [a, b, c, d, e, f] = usage.to_array();
                [token.0, a, b, c, d, e, f]
            }),
        );
        write_rows(&mut bytes, self.pairs.iter().map(|([first, second], &count)| [first.0, second.0, count]));
        write_rows(&mut bytes, self.declarations.iter().map(|(&key, &count)| [key, count]));
        for spelling in self.spellings.values() {
            bytes.extend(spelling.bytes().chain([b'\n']));
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// `None` for damaged bytes.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (body, checksum) = bytes.split_last_chunk()?;
        let (profile, mut rest) =
            body.split_at_checked(32).filter(|_| crc32fast::hash(body).to_le_bytes() == *checksum)?;
        let [words, oov_words, generality, code] =
            std::array::from_fn(|at| i64::from_le_bytes(profile.as_chunks().0[at]));
        Some(Self {
            profile: ProfileSums { words, oov_words, generality, code },
            words: read_rows::<7>(&mut rest)?
                .map(|[token, usage @ ..]| (Token(token), Usage::from_array(usage)))
                .collect(),
            pairs: read_rows(&mut rest)?.map(|[first, second, count]| ([Token(first), Token(second)], count)).collect(),
            declarations: read_rows(&mut rest)?.map(|[key, count]| (key, count)).collect(),
            spellings: str::from_utf8(rest).ok()?.lines().map(|word| (Token::oov(word), word.into())).collect(),
        })
    }
}

/// Leaves out what comes to nothing, so that adding and subtracting leave no trace.
fn combine<K: Copy + Eq + Hash, V: Copy + Default + PartialEq>(
    own: &mut HashMap<K, V>,
    other: &HashMap<K, V>,
    operation: impl Fn(V, V) -> V,
) {
    for (&key, &value) in other {
        let mut slot = match own.entry(key) {
            Entry::Occupied(slot) => slot,
            Entry::Vacant(slot) => slot.insert_entry(V::default()),
        };
        *slot.get_mut() = operation(*slot.get(), value);
        if *slot.get() == V::default() {
            slot.remove();
        }
    }
}

fn write_rows<const N: usize>(bytes: &mut Vec<u8>, rows: impl ExactSizeIterator<Item = [u32; N]>) {
    bytes.extend((rows.len() as u32).to_le_bytes());
    bytes.extend(rows.flatten().flat_map(u32::to_le_bytes));
}

fn read_rows<'a, const N: usize>(bytes: &mut &'a [u8]) -> Option<impl Iterator<Item = [u32; N]> + use<'a, N>> {
    let (count, rest) = bytes.split_first_chunk()?;
    let (rows, rest) = rest.split_at_checked((u32::from_le_bytes(*count) as usize).checked_mul(4 * N)?)?;
    *bytes = rest;
    Some(rows.as_chunks().0.as_chunks::<N>().0.iter().map(|row| row.map(u32::from_le_bytes)))
}
