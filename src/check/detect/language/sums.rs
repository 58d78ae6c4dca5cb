//! What a file says of its language, as sums over its sentences, so that an edit changes only its own block's.

use super::Language;
use super::passage::CLEAR;
use crate::text::{self, Format, Place};

/// Shapes are summed in steps of a quarter.
const STEPS: f32 = 4.0;
/// Unknown words that stand alone are foreign if their shapes add up to less. Those of misspellings add up to more
/// than nothing.
const FOREIGN_SHAPES: f32 = -8.0;
/// A line of at most this many words may be somebody's name, which does not show the language of its file.
const NAME_WORDS: i32 = 3;
/// Only so many dictionaries are told apart as a file's main one.
const DICTIONARIES: usize = 6;

/// Kinds of text whose languages often differ within a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Class {
    #[default]
    Prose,
    Comment,
    String,
    /// Markup names a language other than English.
    Tagged,
    /// A translation that stands beside its source.
    Translation,
}

const CLASSES: usize = Class::Translation as usize + 1;

impl Class {
    #[inline]
    pub fn of(place: Place) -> Self {
        match place {
            Place::Prose | Place::Code => Self::Prose,
            Place::Comment => Self::Comment,
            Place::String => Self::String,
        }
    }
}

/// The words of one sentence.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub evidence: f32,
    pub words: i32,
    /// Those in another script.
    pub alien: i32,
    /// Those in the model's script that it does not know, and the evidence of their shapes.
    pub unknown: i32,
    pub shapes: f32,
}

impl Tally {
    fn is_clearly_foreign(&self) -> bool {
        // Odd abbreviations that the model knows are not a language.
        self.evidence <= -CLEAR && self.words > 1 && self.unknown > 0
    }

    /// Whether the sentence can help to name a language.
    pub fn is_foreign_text(&self) -> bool {
        self.alien * 2 > self.words || (self.is_clearly_foreign() && self.words > NAME_WORDS)
    }
}

/// Numbers of words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct ClassSums {
    native: i32,
    foreign: i32,
    /// Unknown words in sentences too short to tell, and the evidence of their shapes.
    doubtful: i32,
    shapes: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LanguageSums {
    classes: [ClassSums; CLASSES],
    /// Words in another script.
    alien: i32,
    /// Words of the sentences that each dictionary claims, and of those that none can check.
    checked: [i32; DICTIONARIES],
    unchecked: i32,
    /// What the head of the file declares. Only its first block has this.
    declared: DeclaredLanguages,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct DeclaredLanguages {
    pub main: Option<Language>,
    pub translation: Option<Language>,
}

impl LanguageSums {
    pub fn add(&mut self, other: &Self, sign: i64) {
        let add = |own: &mut i32, other: i32| *own = own.wrapping_add(other.wrapping_mul(sign as i32));
        for (own, other) in self.classes.iter_mut().zip(&other.classes) {
            add(&mut own.native, other.native);
            add(&mut own.foreign, other.foreign);
            add(&mut own.doubtful, other.doubtful);
            add(&mut own.shapes, other.shapes);
        }
        self.checked.iter_mut().zip(other.checked).for_each(|(own, other)| add(own, other));
        add(&mut self.alien, other.alien);
        add(&mut self.unchecked, other.unchecked);
        if other.declared != DeclaredLanguages::default() {
            self.declared = other.declared;
        }
    }

    /// Reads the head of the text. That may reach past the first block, so call it again after any edit.
    pub fn declare(&mut self, format: Format, text: &str) {
        let tags = text::file_languages(format, text);
        let [main, translation] = [tags.main, tags.translation].map(|tag| Language::of_tag(&tag?));
        self.declared = DeclaredLanguages { main, translation };
    }

    #[inline]
    pub(super) fn count(&mut self, class: Class, tally: &Tally) {
        let sums = &mut self.classes[class as usize];
        self.alien += tally.alien;
        if tally.evidence >= CLEAR || (tally.unknown == 0 && tally.evidence >= CLEAR / 2.0) {
            sums.native += tally.words - tally.alien;
        } else if tally.is_clearly_foreign() {
            sums.foreign += tally.words - tally.alien;
        } else {
            sums.doubtful += tally.unknown;
            sums.shapes += (tally.shapes * STEPS) as i32;
        }
    }

    /// Counts a sentence that is surely in the language of the dictionary at `index`.
    pub fn count_checked(&mut self, index: usize, words: usize) {
        self.checked[index.min(DICTIONARIES - 1)] += words as i32;
    }

    /// Counts a sentence in a language for which no dictionary is set.
    pub fn count_unchecked(&mut self, words: usize) {
        self.unchecked += words as i32;
    }

    pub(super) fn native_words(&self) -> i32 {
        self.classes.iter().map(|sums| sums.native).sum()
    }

    /// With those in another script.
    pub(super) fn foreign_words(&self) -> i32 {
        self.alien + self.classes.iter().map(|sums| sums.foreign).sum::<i32>()
    }

    pub fn rounded(&self) -> LanguageProfile {
        let round = |words: i32| if words > 0 { (((words as f32).ln() * 3.0).round() / 3.0).exp() } else { 0.0 };
        let words = self.classes.map(|sums| {
            let is_word_list = sums.shapes as f32 <= FOREIGN_SHAPES * STEPS;
            Words { native: round(sums.native), foreign: round(sums.foreign + i32::from(is_word_list) * sums.doubtful) }
        });
        let main = (0..DICTIONARIES).rev().max_by_key(|&index| self.checked[index]).unwrap_or(0);
        LanguageProfile {
            words,
            is_in_other_script: self.alien * 2 > self.foreign_words(),
            has_much_other_script: self.alien > self.native_words() / 4,
            main_dictionary: (self.checked[main] > self.unchecked).then_some(main),
            is_mostly_unchecked: self.unchecked > self.checked.iter().sum(),
            declared: self.declared,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Words {
    pub native: f32,
    pub foreign: f32,
}

/// The sums in coarse steps, so that typing seldom changes them and with them the findings far away.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LanguageProfile {
    /// By [`Class`].
    pub(super) words: [Words; CLASSES],
    /// Most of what is foreign is in a script that the model does not cover.
    pub(super) is_in_other_script: bool,
    /// A fifth of the text or more is in such a script.
    pub(super) has_much_other_script: bool,
    pub(super) main_dictionary: Option<usize>,
    pub(super) is_mostly_unchecked: bool,
    pub(super) declared: DeclaredLanguages,
}
