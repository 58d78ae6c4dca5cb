//! Whether a spelling could be a new word, made the way that people make them.

use crate::check::candidates::{Finder, OOV_FREQUENCY};
use crate::model::letters::{AFFIX_LETTERS, Side};

/// The productivity of the endings that any word may take.
const REGULAR_ENDING: f32 = 10.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Shape {
    /// For the best reading as two words of three letters or more, how far the rarer is above an out-of-vocabulary word.
    pub compound: f32,
    /// The productivity of the best prefix and suffix that leave a word.
    pub prefix: f32,
    pub suffix: f32,
    /// The same for a suffix on a word that only the workspace knows.
    pub suffix_on_jargon: f32,
    /// Taking off the first or last letter leaves a word: the log frequency of the better, above an out-of-vocabulary word's.
    pub one_letter_more: f32,
}

impl Shape {
    /// Whether `word` is `stem` with one of the endings that any word may take.
    pub fn inflects(&self, word: &str, stem: &str) -> bool {
        self.suffix >= REGULAR_ENDING && word.starts_with(stem)
    }

    /// Whether it is two familiar words in one.
    pub fn is_compound(&self) -> bool {
        self.compound > 6.0
    }

    pub(crate) fn of(finder: &Finder, word: &str) -> Self {
        let mut shape = Self::default();
        let letters = word.chars().count();
        for (before, (at, _)) in word.char_indices().enumerate().skip(1) {
            let (halves, after) = (<[&str; 2]>::from(word.split_at(at)), letters - before);
            let tokens = halves.map(|half| finder.model.vocabulary.token(half));
            let [left, right] = tokens.map(|token| (finder.frequency(token) - OOV_FREQUENCY).max(0.0));
            let productivity = |side, affix| f32::from(finder.model.letters.productivity(side, affix));
            if before >= 3 && after >= 3 {
                shape.compound = shape.compound.max(left.min(right));
            }
            if before <= AFFIX_LETTERS && after >= 3 && right > 0.0 {
                shape.prefix = shape.prefix.max(productivity(Side::Prefix, halves[0]));
            }
            if after <= AFFIX_LETTERS && before >= 3 && left > 0.0 {
                let best = if tokens[0].is_oov() { &mut shape.suffix_on_jargon } else { &mut shape.suffix };
                *best = best.max(productivity(Side::Suffix, halves[1]));
            }
            if before == 1 || after == 1 {
                shape.one_letter_more = shape.one_letter_more.max(if before == 1 { right } else { left });
            }
        }
        shape
    }
}

/// Whether two words have the same consonant sounds in the same order, as English roughly spells them.
pub(crate) fn sounds_alike(a: &str, b: &str) -> bool {
    consonants(a.as_bytes()).eq(consonants(b.as_bytes()))
}

fn consonants(word: &[u8]) -> impl Iterator<Item = u8> {
    let mut last = 0;
    let sounds = (0..word.len()).map(|at| match &word[at..] {
        [b'a' | b'e' | b'i' | b'o' | b'u' | b'y', ..] => 0,
        [b'h' | b'w', ..] if at > 0 => 0,
        [b'\'', ..] | [b'g', b'h', ..] => 0,
        [b'p', b'h', ..] => b'f',
        [b'c', b'e' | b'i' | b'y' | b'h', ..] | [b't', b'i', b'a' | b'o', ..] | [b'z', ..] => b's',
        [b'c' | b'q', ..] => b'k',
        [b'g', b'e' | b'i' | b'y', ..] => b'j',
        [letter, ..] => *letter,
        [] => 0,
    });
    sounds.filter(move |&sound| std::mem::replace(&mut last, sound) != sound && sound != 0)
}
