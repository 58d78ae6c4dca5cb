//! The words of a model, and what is known about each.

use std::ops::Range;

use super::file::{Column, Sections, Tag, u32_bytes};
use super::index::Index;
use super::table::{Narrow, key_of};

const TRAITS: Tag = *b"TRAI";
const TECHNICAL: Tag = *b"TECH";
const GENERAL: Tag = *b"GENL";
const SOURCES: Tag = *b"SRCS";
const MIXED_CASE: Tag = *b"MIXD";
const ATTESTATION: Tag = *b"HEAR";
const LISTINGS: Tag = *b"LIST";
const CONFUSION_STARTS: Tag = *b"RIVS";
const CONFUSION_COUNTS: Tag = *b"RIVC";
const CONFUSIONS: Tag = *b"RIVL";

/// One start is stored for this many words; the rest are sums of counts.
const CONFUSION_STRIDE: usize = 16;
/// Logarithms are stored in a byte each, in steps of one twelfth.
const LOG_STEPS: f32 = 12.0;

/// A word of the vocabulary, a marker for something between words, or the hash of any other word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct Token(pub(crate) u32);

impl Token {
    pub const EDGE: Self = Self(0);
    pub const PAUSE: Self = Self(1);
    pub const OPAQUE: Self = Self(2);
    pub const POSSESSIVE: Self = Self(3);
    /// What the n-grams call every word outside the vocabulary.
    pub const OOV: Self = Self(4);
    pub(crate) const MARKERS: u32 = 5;
    const OOV_BIT: u32 = 1 << 31;

    pub(crate) fn of_rank(rank: u32) -> Self {
        Self(rank.wrapping_add(Self::MARKERS) & !Self::OOV_BIT)
    }

    pub(crate) fn oov(word: &str) -> Self {
        Self((key_of(word.as_bytes()) >> 32) as u32 | Self::OOV_BIT)
    }

    #[inline]
    pub fn is_oov(self) -> bool {
        self.0 & Self::OOV_BIT != 0
    }

    #[inline]
    pub fn is_marker(self) -> bool {
        self.0 < Self::MARKERS
    }

    /// The row of the model's columns.
    #[inline]
    pub(crate) fn row(self) -> usize {
        if self.is_oov() { Self::OOV.0 as usize } else { self.0 as usize }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dialect {
    American,
    British,
    Canadian,
    Australian,
}

bitflags::bitflags! {
    /// How a word is written, where it is right, and what kind of word it is.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Traits: u16 {
        /// A bit for each [`Dialect`].
        const ALL_DIALECTS = 0b1111;
        const LOWER = 1 << 4;
        const TITLE = 1 << 5;
        const UPPER = 1 << 6;
        /// Written with capitals inside, as in `GitHub`.
        const MIXED = 1 << 7;
        /// In a word list with no tag that says otherwise.
        const STANDARD = 1 << 8;
        const RARE = 1 << 9;
        const JARGON = 1 << 10;
        const NAME = 1 << 11;
        /// A dictionary has it in lower case, and not only jargon or habit as with `linux`.
        const PLAIN = 1 << 12;
    }
}

impl Traits {
    pub fn of_dialects(dialects: &[Dialect]) -> Self {
        dialects.iter().map(|&dialect| Self::from_bits_retain(1 << dialect as u16)).collect()
    }

    pub fn prefers_capitals(self) -> bool {
        let is_proper = self.intersects(Self::STANDARD)
            && !self.intersects(Self::PLAIN)
            && self.intersects(Self::TITLE | Self::MIXED);
        is_proper || (!self.intersects(Self::LOWER) && self.intersects(Self::TITLE | Self::MIXED | Self::UPPER))
    }

    pub fn dialects(self) -> Self {
        self & Self::ALL_DIALECTS
    }
}

bitflags::bitflags! {
    /// The long lists that have a word which the vocabulary lacks.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Listings: u8 {
        /// Of a person, a place or a genus.
        const NAME = 1;
        /// Of science, or in the very largest dictionaries.
        const TERM = 2;
        /// Common in another language.
        const FOREIGN = 4;
    }
}

/// A word that is often meant when another real word is typed.
#[derive(Clone, Copy, Debug)]
pub struct Confusion {
    pub token: Token,
    /// The log probability that a slip in this word gives the typed word.
    pub slip: f32,
    /// The two sound the same, or are known to be confused.
    pub attested: bool,
}

/// What training found out about one token.
#[derive(Clone, Default)]
pub(crate) struct Record {
    pub traits: Traits,
    pub technical: f32,
    pub general: f32,
    pub sources: u8,
    pub mixed_case: Option<String>,
}

#[derive(Clone)]
pub struct Vocabulary {
    pub index: Index,
    traits: Column,
    technical: Column,
    general: Column,
    sources: Column,
    mixed_case: Column,
    attestation: Narrow,
    listings: Narrow,
    confusion_starts: Column,
    confusion_counts: Column,
    confusions: Column,
}

impl Vocabulary {
    /// The attestation of a word that only the largest dictionaries list.
    pub const OBSCURE: u8 = 8;

    pub(super) fn open(sections: &Sections) -> Self {
        Self {
            index: Index::open(sections),
            traits: sections.get(TRAITS),
            technical: sections.get(TECHNICAL),
            general: sections.get(GENERAL),
            sources: sections.get(SOURCES),
            mixed_case: sections.get(MIXED_CASE),
            attestation: Narrow::open(&sections.get(ATTESTATION)),
            listings: Narrow::open(&sections.get(LISTINGS)),
            confusion_starts: sections.get(CONFUSION_STARTS),
            confusion_counts: sections.get(CONFUSION_COUNTS),
            confusions: sections.get(CONFUSIONS),
        }
    }

    /// `records` has a row for each token.
    pub(crate) fn save(sections: &mut Sections, index: &Index, records: &[Record], attestation: &[(String, u8)]) {
        index.save(sections);
        sections.insert(TRAITS, records.iter().flat_map(|record| record.traits.bits().to_le_bytes()).collect());
        sections.insert(TECHNICAL, records.iter().map(|record| log_byte(-record.technical)).collect());
        sections.insert(GENERAL, records.iter().map(|record| log_byte(-record.general)).collect());
        sections.insert(SOURCES, records.iter().map(|record| record.sources).collect());
        let mixed: Vec<&str> = records.iter().filter_map(|record| record.mixed_case.as_deref()).collect();
        sections.insert(MIXED_CASE, mixed.join("\n").into_bytes());
        let attestation = attestation.iter().map(|(word, level)| (key_of(word.as_bytes()), *level));
        sections.insert(ATTESTATION, Narrow::build(attestation.collect()));
    }

    pub(crate) fn save_listings(sections: &mut Sections, listings: &[(String, Listings)]) {
        let listings = listings.iter().map(|(word, lists)| (key_of(word.as_bytes()), lists.bits()));
        sections.insert(LISTINGS, Narrow::build(listings.collect()));
    }

    /// `confusions` has a row for each token.
    pub(crate) fn save_confusions(sections: &mut Sections, confusions: &[Vec<Confusion>]) {
        let starts = confusions.chunks(CONFUSION_STRIDE).scan(0, |start, rows| {
            Some(std::mem::replace(start, *start + rows.iter().map(Vec::len).sum::<usize>() as u32))
        });
        sections.insert(CONFUSION_STARTS, u32_bytes(starts));
        sections.insert(CONFUSION_COUNTS, confusions.iter().map(|row| row.len() as u8).collect());
        let pack = |confusion: &Confusion| {
            confusion.token.0 << 8
                | u32::from(confusion.attested) << 7
                | ((-confusion.slip * 4.0).round() as u32).min(127)
        };
        sections.insert(CONFUSIONS, u32_bytes(confusions.iter().flatten().map(pack)));
    }

    /// How many words there are.
    pub fn size(&self) -> usize {
        self.technical.bytes().len().saturating_sub(Token::MARKERS as usize)
    }

    /// `word` is in lower case.
    pub fn find(&self, word: &str) -> Option<Token> {
        self.index.rank(word).map(Token::of_rank)
    }

    /// The token of any word in lower case, in the vocabulary or not.
    pub fn token(&self, word: &str) -> Token {
        self.find(word).unwrap_or_else(|| Token::oov(word))
    }

    /// In lower case.
    pub fn spelling(&self, token: Token) -> String {
        self.index.word(token.0.wrapping_sub(Token::MARKERS))
    }

    /// The word with the capitals that it cannot do without.
    pub fn with_capitals(&self, token: Token, word: &str) -> String {
        let traits = self.traits(token);
        if !traits.prefers_capitals() {
            word.to_owned()
        } else if traits.intersects(Traits::MIXED) {
            let listed = String::from_utf8_lossy(self.mixed_case.bytes());
            listed.lines().find(|mixed| mixed.eq_ignore_ascii_case(word)).map_or_else(|| title(word), str::to_owned)
        } else if traits.intersects(Traits::TITLE) {
            title(word)
        } else {
            word.to_uppercase()
        }
    }

    #[inline]
    pub fn traits(&self, token: Token) -> Traits {
        Traits::from_bits_retain(self.traits.u16(token.row()))
    }

    /// The log probability of the word in technical text.
    #[inline]
    pub fn technical(&self, token: Token) -> f32 {
        -byte_log(self.technical.u8(token.row()))
    }

    /// The log probability of the word in general text.
    #[inline]
    pub fn general(&self, token: Token) -> f32 {
        -byte_log(self.general.u8(token.row()))
    }

    /// The log probability of the word in whichever kind of text favours it.
    #[inline]
    pub fn frequency(&self, token: Token) -> f32 {
        self.technical(token).max(self.general(token))
    }

    /// The log of one more than the number of independent sources that use the word, rounded to a half.
    pub fn spread(&self, token: Token) -> f32 {
        f32::from(self.sources.u8(token.row())) / 2.0
    }

    /// For a word outside the vocabulary: from 0 to 7 as more sources used it, plus [`Self::OBSCURE`].
    pub fn attestation(&self, word: &str) -> u8 {
        self.attestation.get(key_of(word.as_bytes())).unwrap_or(0)
    }

    /// Only words that could be taken for a slip are recorded.
    pub fn listings(&self, word: &str) -> Listings {
        Listings::from_bits_truncate(self.listings.get(key_of(word.as_bytes())).unwrap_or(0))
    }

    /// Where [`Self::confusion`] finds the words that this one may be typed for, likeliest first.
    pub fn confusion_set(&self, token: Token) -> Range<u32> {
        let row = token.row();
        let earlier = (row - row % CONFUSION_STRIDE..row).map(|at| u32::from(self.confusion_counts.u8(at))).sum();
        let start = self.confusion_starts.u32(row / CONFUSION_STRIDE).saturating_add(earlier);
        start..start.saturating_add(self.confusion_counts.u8(row).into())
    }

    #[inline]
    pub fn confusion(&self, at: u32) -> Confusion {
        let packed = self.confusions.u32(at as usize);
        Confusion { token: Token(packed >> 8), slip: (packed & 127) as f32 / -4.0, attested: packed & 128 != 0 }
    }
}

/// The word with a capital first letter.
pub fn title(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(super) fn log_byte(logarithm: f32) -> u8 {
    (logarithm * LOG_STEPS).round() as u8
}

#[inline]
pub(super) fn byte_log(byte: u8) -> f32 {
    f32::from(byte) * (1.0 / LOG_STEPS)
}
