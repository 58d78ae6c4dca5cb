//! How much a spelling looks like a word that the model has not met: its letter 4-grams and its affixes.

use super::error_model::{Coding, pack};
use super::file::{Sections, Tag};
use super::table::{Narrow, key_of};

const GRAMS: Tag = *b"LETR";
const AFFIXES: Tag = *b"AFIX";

pub(crate) const LETTER_ORDER: usize = 4;
/// The most letters in a prefix or suffix.
pub(crate) const AFFIX_LETTERS: usize = 5;
/// The step between the stored costs of a letter, and the cost of forgetting one letter of context.
const STEP: f32 = 0.5;
const BACK_OFF: f32 = 1.6;
const UNSEEN_LETTER: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Prefix,
    Suffix,
}

/// Minus the log probability of a spelling, and of its most surprising letter.
#[derive(Clone, Copy, Debug, Default)]
pub struct Surprise {
    pub total: f32,
    pub worst: f32,
}

#[derive(Clone)]
pub struct Letters {
    grams: Narrow,
    affixes: Narrow,
    coding: Coding,
}

impl Letters {
    pub(super) fn open(sections: &Sections) -> Self {
        Self {
            grams: Narrow::open(&sections.get(GRAMS)),
            affixes: Narrow::open(&sections.get(AFFIXES)),
            coding: Coding::of(sections),
        }
    }

    /// A gram is its packed letters and the probability of the last; an affix comes with its number of stems.
    pub(crate) fn save<'a>(
        sections: &mut Sections,
        grams: impl Iterator<Item = (u64, f32)>,
        affixes: impl Iterator<Item = (Side, &'a str, u32)>,
    ) {
        let grams = grams.map(|(key, chance)| (key, ((-chance.ln() / STEP).round() as u8).min(15)));
        sections.insert(GRAMS, Narrow::build(grams.collect()));
        let affixes = affixes.map(|(side, affix, stems)| (affix_key(side, affix), stems.ilog2().min(15) as u8));
        sections.insert(AFFIXES, Narrow::build(affixes.collect()));
    }

    pub fn surprise(&self, word: &str) -> Surprise {
        let codes = self.coding.codes(word);
        (2..=codes.len()).fold(Surprise::default(), |surprise, end| {
            let cost = self.last_letter(&codes[end.saturating_sub(LETTER_ORDER)..end]);
            Surprise { total: surprise.total + cost, worst: surprise.worst.max(cost) }
        })
    }

    fn last_letter(&self, gram: &[u8]) -> f32 {
        match self.grams.get(pack(gram)) {
            Some(level) => f32::from(level) * STEP,
            None if gram.len() == 1 => UNSEEN_LETTER,
            None => BACK_OFF + self.last_letter(&gram[1..]),
        }
    }

    /// The base-2 log of how many words are another word with this affix.
    pub fn productivity(&self, side: Side, affix: &str) -> u8 {
        self.affixes.get(affix_key(side, affix)).unwrap_or(0)
    }
}

fn affix_key(side: Side, affix: &str) -> u64 {
    key_of(affix.as_bytes()) ^ side as u64
}
