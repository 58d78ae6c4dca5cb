//! The error model: how probable it is that a slip in one word gives a certain spelling.
//!
//! Rules rewrite up to three letters as up to three others, as in Brill and Moore's model. The start and
//! the end of a word count as letters. A spelling costs its cheapest sequence of rules.

use super::file::{Sections, Tag};
use super::graph::MAX_LETTERS;
use super::table::Wide;
use super::vocabulary::{byte_log, log_byte};

pub(super) const RULES: Tag = *b"SLIP";

/// The most letters on either side of a rule.
pub(crate) const RULE_LETTERS: usize = 3;
const START: u8 = b'^';
const END: u8 = b'$';
const WIDTH: usize = MAX_LETTERS + 8;

/// What any slip of the fingers costs, whatever the letters: minus its log probability.
const DROP: f32 = 4.9;
const SWAP: f32 = 5.2;
const ADD: f32 = 8.4;
const REPLACE: f32 = 8.4;

/// How letters become single bytes, in the rules of slips and in letter n-grams.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Coding {
    /// Czech, Polish and Turkish letters share bytes with those of Latin-1.
    Format1,
    /// Letters of one alphabet rarely share a byte.
    Format2,
}

impl Coding {
    /// An empty section, which format 1 lacks.
    const TAG: Tag = *b"CODE";

    pub(super) fn of(sections: &Sections) -> Self {
        if sections.has(Self::TAG) { Self::Format2 } else { Self::Format1 }
    }

    /// Marks a new model as having the latest coding, and returns that.
    pub fn start(sections: &mut Sections) -> Self {
        sections.insert(Self::TAG, Vec::new());
        Self::Format2
    }

    /// A word in lower case as one byte a letter, between marks for its ends.
    pub fn codes(self, word: &str) -> Vec<u8> {
        let code = |letter: char| match letter {
            _ if letter.is_ascii() => letter as u8,
            // These come in pairs of upper and lower case, and so fit below Latin-1's own lower case.
            '\u{100}'..='\u{17f}' if self == Self::Format2 => (letter as u8 / 2) | 0x80,
            _ => letter as u8 | 0x80,
        };
        let mut codes = Vec::with_capacity(word.len() + 2);
        codes.push(START);
        codes.extend(word.chars().take(WIDTH - 3).map(code));
        codes.push(END);
        codes
    }
}

#[inline]
pub(crate) fn pack(codes: &[u8]) -> u64 {
    codes.iter().fold(0, |packed, &code| packed << 8 | u64::from(code))
}

#[inline]
pub(crate) fn rule_key(meant: u64, typed: u64) -> u64 {
    meant << 32 | typed
}

#[derive(Clone)]
pub struct ErrorModel {
    rules: Wide,
    pub(crate) coding: Coding,
}

impl ErrorModel {
    pub(super) fn open(sections: &Sections) -> Self {
        Self { rules: Wide::open(&sections.get(RULES)), coding: Coding::of(sections) }
    }

    /// Each rule is a [`rule_key`] and its probability where its letters stand in a word that is misspelt.
    pub(crate) fn save(sections: &mut Sections, rules: impl Iterator<Item = (u64, f32)>) {
        sections.insert(RULES, Wide::build(rules.map(|(key, chance)| (key, log_byte(-chance.ln()))).collect()));
    }

    /// `ln P(typed | meant)`, given that there is a slip.
    pub fn log_probability(&self, meant: &str, typed: &str) -> f32 {
        self.between(&self.coding.codes(meant), &self.coding.codes(typed))
    }

    /// The same for [`Coding::codes`].
    pub(crate) fn between(&self, meant: &[u8], typed: &[u8]) -> f32 {
        // Only the letters near a difference can take part in a rule.
        let same = |(a, b): &(&u8, &u8)| a == b;
        let prefix = meant.iter().zip(typed).take_while(same).count();
        let suffix = meant[prefix..].iter().rev().zip(typed[prefix..].iter().rev()).take_while(same).count();
        let (skip, spare) = (prefix.saturating_sub(RULE_LETTERS), suffix.saturating_sub(RULE_LETTERS - 1));
        -self.cheapest(&meant[skip..meant.len() - spare], &typed[skip..typed.len() - spare], suffix - spare)
    }

    /// The two end with the same `shared` letters.
    fn cheapest(&self, meant: &[u8], typed: &[u8], shared: usize) -> f32 {
        // Of the cheapest way so far to where only shared letters are left. Nothing dearer is worth following.
        let mut best = f32::INFINITY;
        let width = typed.len() + 1;
        let mut costs = vec![f32::INFINITY; (meant.len() + 1) * width];
        costs[0] = 0.0;
        // Alignments that stray further from the diagonal are never the cheapest.
        let (behind, ahead) =
            (meant.len().saturating_sub(typed.len()) + 1, typed.len().saturating_sub(meant.len()) + 1);
        for i in 0..=meant.len() {
            for j in i.saturating_sub(behind)..=(i + ahead).min(typed.len()) {
                let so_far = costs[i * width + j];
                if so_far >= best {
                    continue;
                }
                let (meant, typed) = (&meant[i..], &typed[j..]);
                let mut offer = |took: usize, gave: usize, cost: f32| {
                    if meant.len() - took == typed.len() - gave && meant.len() - took <= shared {
                        best = best.min(so_far + cost);
                    }
                    if let Some(cell) = costs.get_mut((i + took) * width + j + gave) {
                        *cell = cell.min(so_far + cost);
                    }
                };
                match (meant, typed) {
                    ([a, ..], [b, ..]) if a == b => offer(1, 1, 0.0),
                    ([a, b, ..], [c, d, ..]) if a == d && b == c => offer(2, 2, SWAP),
                    _ => {}
                }
                if !meant.is_empty() {
                    offer(1, 0, DROP);
                }
                if !typed.is_empty() {
                    offer(0, 1, ADD);
                }
                if !meant.is_empty() && !typed.is_empty() {
                    offer(1, 1, REPLACE);
                }
                for took in 1..RULE_LETTERS.min(meant.len()) + 1 {
                    let from = pack(&meant[..took]);
                    for gave in took.saturating_sub(2)..RULE_LETTERS.min(typed.len()) + 1 {
                        if let Some(cost) = self.rules.get(rule_key(from, pack(&typed[..gave]))) {
                            offer(took, gave, byte_log(cost));
                        }
                    }
                }
            }
        }
        best
    }
}
