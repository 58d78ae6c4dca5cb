//! A word that needs classifying, with all that the classifier needs to know of its text.

use std::ops::Range;

use crate::check::counts::Usage;
use crate::check::detect::language::Passage;
use crate::check::detect::lexicon::Entry;
use crate::check::detect::profile::ProfileSums;
use crate::check::detect::punctuation::Quotation;
use crate::check::rules::dictionaries::Miss;
use crate::model::table::mix;
use crate::model::window::{REACH, Surroundings};
use crate::model::{Token, Vocabulary, Window};
use crate::text::{Place, Word};

/// A word that code uses this often is part of the project's language, however it is spelt.
pub(crate) const SETTLED_IN_CODE: u32 = 25;
/// One that the workspace uses this often is no slip for a near name.
pub(crate) const SETTLED_IN_NAMES: u32 = 4;

/// What may be wrong. The order is that of a model's classifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Suspicion {
    NonWord,
    RealWord,
    Repeated,
    /// Two words that would make one.
    Split,
    /// Two words of which the first does not belong.
    Stray,
    LetterCase,
    /// A rare part of an identifier that is only mentioned, and may be a slip for one that the workspace has.
    NearName,
}

impl Suspicion {
    /// The others are decided by rule.
    pub fn has_classifier(self) -> bool {
        !matches!(self, Self::LetterCase | Self::NearName)
    }
}

/// The sentence around a suspect, counted up to 255.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sentence {
    /// Of its first word and its last, in the text.
    pub start: u32,
    pub end: u32,
    pub words: u8,
    /// Words outside the vocabulary.
    pub oov_words: u8,
    /// The commonest words of the language: `the`, `of`, `with`.
    pub common: u8,
    /// Neighbours that are known to go together.
    pub fluent: u8,
    /// Words with a capital in mid-sentence.
    pub capitalised: u8,
    /// This suspect is the sentence's first.
    pub first: bool,
}

impl Sentence {
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The identifier that a suspect is part of.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Identifier {
    /// The same for every letter case and every way to join the parts.
    pub key: u32,
    pub part: u8,
    /// It stands in prose, a comment or an example, where no compiler has checked it.
    pub mentioned: bool,
}

impl Identifier {
    #[inline]
    pub fn part_key(token: Token, part: usize) -> u32 {
        (mix(u64::from(token.0) | (part as u64 & 255) << 32) >> 32) as u32
    }

    pub fn key_with(self, typed: Token, meant: Token) -> u32 {
        self.key ^ Self::part_key(typed, self.part.into()) ^ Self::part_key(meant, self.part.into())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Suspect {
    /// Covers both words where there are two, and no clitic.
    pub word: Word,
    pub suspicion: Suspicion,
    pub token: Token,
    /// Of the second word, where there are two.
    pub second: Token,
    /// The tokens before and after, in the order of the text.
    pub around: [Token; 2 * REACH],
    /// More of the sentence, as the neural scorers see it.
    pub surroundings: Surroundings,
    pub sentence: Sentence,
    /// What the word and its neighbours say of their language.
    pub passage: Passage,
    pub identifier: Identifier,
    pub quotation: Quotation,
    pub attestation: u8,
    pub letters: u8,
    /// How many of the two nearest words have a capital in mid-sentence.
    pub capitals_beside: u8,
    /// How many of them are names.
    pub names_beside: u8,
    pub article: Article,
    /// Only a second scorer can make a finding of it.
    pub is_faint: bool,
    pub(crate) spelling_at: u32,
    pub(crate) spelling_bytes: u16,
}

/// Whether a word is `a` or `an` where the next word's sound calls for the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Article {
    /// Also any other word.
    Right,
    /// See `english::excuses_article`.
    Doubtful,
    Wrong,
}

impl Suspect {
    pub fn is_wrong_article(&self) -> bool {
        self.article != Article::Right
    }

    /// A suspect that is alone in its sentence.
    pub(super) fn new(word: Word, entry: &Entry, suspicion: Suspicion, around: [Token; 2 * REACH]) -> Self {
        Self {
            word,
            suspicion,
            token: entry.token,
            second: Token::EDGE,
            around,
            surroundings: Surroundings::default(),
            sentence: Sentence { start: word.start, end: word.end, first: true, ..Sentence::default() },
            passage: Passage::default(),
            identifier: Identifier::default(),
            quotation: Quotation::default(),
            attestation: entry.attestation,
            letters: entry.letters,
            capitals_beside: 0,
            names_beside: 0,
            article: Article::Right,
            is_faint: false,
            spelling_at: 0,
            spelling_bytes: 0,
        }
    }

    /// Where there are two words, the second is among the first's surroundings.
    pub fn surroundings_of_first(&self, window: &Window) -> Surroundings {
        match self.second {
            Token::EDGE => self.surroundings,
            second => self.surroundings.followed_by(window.class(second)),
        }
    }

    /// Whether it is one of several parts of an identifier.
    pub fn has_other_parts(&self) -> bool {
        self.word.place == Place::Code && (self.left() != Token::EDGE || self.right() != Token::EDGE)
    }

    /// Whether it is part of an identifier that the program itself uses.
    pub fn is_name_in_code(&self) -> bool {
        self.word.place == Place::Code && !self.identifier.mentioned
    }

    /// Whether the word can be anything worse than unknown, whatever the workspace says.
    pub fn may_be_slip(&self) -> bool {
        may_be_slip(self.word.place, self.letters, self.attestation)
    }

    /// Whether these uses of its word leave nothing to decide, whatever others there are.
    pub fn is_settled_by(&self, usage: Usage) -> bool {
        match self.suspicion {
            Suspicion::NonWord => self.word.place == Place::Code && usage.code >= SETTLED_IN_CODE,
            Suspicion::NearName => usage.total() >= SETTLED_IN_NAMES,
            _ => false,
        }
    }

    pub fn left(&self) -> Token {
        self.around[REACH - 1]
    }

    pub fn right(&self) -> Token {
        self.around[REACH]
    }

    pub fn range(&self) -> Range<usize> {
        self.word.range()
    }
}

/// Code is full of abbreviations, so its short words and those that other projects use are let be.
#[inline]
pub(crate) fn may_be_slip(place: Place, letters: u8, attestation: u8) -> bool {
    place != Place::Code || (letters >= 4 && attestation % Vocabulary::OBSCURE < 3)
}

/// The words of one file that need a decision, with their context. Far smaller than the text.
#[derive(Default)]
pub struct Suspects {
    pub(crate) list: Vec<Suspect>,
    pub(crate) spellings: String,
    pub(crate) profile: ProfileSums,
    /// The start of the text that is in another language, to name that by.
    pub(crate) foreign_sample: String,
    /// The words that the user's dictionaries lack.
    pub(crate) misses: Vec<Miss>,
    /// Some of the text lay past [`crate::text::MAX_NESTING`].
    pub too_deep: bool,
}

impl Suspects {
    /// In lower case. Two words have one space between them.
    pub(crate) fn spelling(&self, suspect: &Suspect) -> &str {
        &self.spellings[suspect.spelling_at as usize..][..usize::from(suspect.spelling_bytes)]
    }

    pub(crate) fn push(&mut self, suspect: Suspect, words: &[&str]) {
        let start = self.spellings.len();
        for word in words {
            self.spellings.extend([if self.spellings.len() > start { " " } else { "" }, word]);
        }
        self.list.push(Suspect {
            spelling_at: start as u32,
            spelling_bytes: (self.spellings.len() - start) as u16,
            ..suspect
        });
    }

    /// Drops some of the suspects at the end of the list: those of the block that starts at `start`.
    pub(crate) fn retain_from(&mut self, start: u32, keep: impl Fn(&Suspect) -> bool) {
        let count = self.list.iter().rev().take_while(|suspect| suspect.word.start >= start).count();
        let block = self.list.split_off(self.list.len() - count);
        self.list.extend(kept(&block, keep));
    }

    /// Keeps some suspects, in no more memory than they need.
    pub(crate) fn compacted(&self, keep: impl Fn(&Suspect) -> bool) -> Self {
        let (foreign_sample, misses) = (self.foreign_sample.clone(), self.misses.clone());
        let (list, spellings) = (Vec::with_capacity(self.list.len()), String::with_capacity(self.spellings.len()));
        let mut kept = Self { list, spellings, foreign_sample, misses, ..*self };
        self::kept(&self.list, keep).for_each(|suspect| kept.push(suspect, &[self.spelling(&suspect)]));
        kept.list.shrink_to_fit();
        kept.spellings.shrink_to_fit();
        kept
    }
}

/// Where a sentence loses its first suspect, the next becomes the first.
fn kept(list: &[Suspect], keep: impl Fn(&Suspect) -> bool) -> impl Iterator<Item = Suspect> {
    let mut dropped_first = false;
    list.iter().copied().filter_map(move |mut suspect| {
        suspect.sentence.first |= dropped_first;
        let is_kept = keep(&suspect);
        dropped_first = suspect.sentence.first && !is_kept;
        is_kept.then_some(suspect)
    })
}
