//! Which real words are worth the classifier's time: those that the context prefers another to, and those that it
//! would rather do without.
//!
//! Each test is dearer than the last, and most words fail the first. All odds are logarithms, and take it as given
//! that there is a slip, so an error that can be reported needs about 5.

use super::reader::Reader;
use super::sentence::{Slot, surroundings};
use crate::model::window::{NO_WORD, Vector};
use crate::model::{Confusion, Link, Model, Token};
use crate::text::english::WordClass;
use crate::text::{Case, Gap};

/// The most that a word's two bigrams are taken to do for it, before they are looked up.
const BEST_LINKS: f32 = 3.0;
/// The same for the one on its right, once the left is known. More found no more errors in the test sets.
const BEST_RIGHT_LINK: f32 = 2.0;
/// The odds by bigrams that suffice in a model with no window scorer.
const UNAIDED: f32 = 2.0;
/// Slips this likely, such as `it's` for `its`, are common in the text that the scorer learned from, which blunts it.
const NOTORIOUS: f32 = -0.7;
const NOTORIOUS_SLACK: f32 = 8.0;
/// A calibrated model's gate is wider for words that people are known to confuse, and for those below this log
/// frequency, which are few in any text. They were most of the wrong words that only the wide gate let through.
const EASE: [f32; 3] = [2.0, 1.0, 3.0];
const RARE: f32 = -12.0;
/// It is narrower for a slip this likely that no list attests, which is mostly another form of the word. Those are most
/// of all suspects, and only the plainest are reported.
const EASE_OF_FORMS: [f32; 3] = [-2.5, -2.0, -4.0];
const FORM_SLIP: f32 = -3.3;
/// The log probability that a slip is a stray word, on the scale of the confusion sets.
pub(crate) const STRAY_SLIP: f32 = -3.5;

/// The least odds by bigrams at which the window scorer is asked, and the least sum of the two.
#[derive(Clone, Copy)]
pub(super) struct Width {
    bigrams: f32,
    both: f32,
}

impl Width {
    /// A wider gate finds few more errors, and costs time on every word.
    pub const USUAL: Self = Self { bigrams: -1.0, both: 1.5 };
    /// For a second scorer, which sees what n-grams cannot.
    pub const WIDE: Self = Self { bigrams: -5.5, both: -7.0 };
}

/// The narrowest gate that a word has passed.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Passed {
    #[default]
    Neither,
    Wide,
    Usual,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Verdict {
    pub as_confused: Passed,
    pub as_stray: Passed,
}

/// A word that another may be typed for, or [`NO_WORD`].
#[derive(Clone, Copy)]
pub(super) struct Confusable {
    token: Token,
    /// Before any context.
    odds: f32,
    /// How much wider the gate is for it, before its bigrams are looked up, after that, and after the window scorer.
    ease: [f32; 3],
}

impl Confusable {
    /// Those of a word, in the order of their [`Self::chance`], the best first.
    pub fn of(model: &Model, typed: Token) -> impl Iterator<Item = Self> {
        let (vocabulary, frequency) = (&model.vocabulary, model.vocabulary.frequency(typed));
        let confusable = |Confusion { token, slip, attested }| {
            let is_form = !attested && slip > FORM_SLIP;
            let mut ease = match &model.calibration {
                Some(calibration) if frequency < RARE || calibration.are_often_confused(typed, token) => EASE,
                Some(_) if is_form => EASE_OF_FORMS,
                _ => [0.0; 3],
            };
            ease[2] += if slip > NOTORIOUS { NOTORIOUS_SLACK } else { 0.0 };
            let usual = vocabulary.frequency(token) - frequency;
            // `blow` is common in novels, but in a manual it is far rarer than `below`.
            let is_out_of_place = !is_form && vocabulary.technical(typed) < RARE;
            let technical =
                if is_out_of_place { vocabulary.technical(token) - vocabulary.technical(typed) } else { usual };
            let odds = slip + usual.max(technical);
            Self { token, odds, ease }
        };
        let mut confusables: Vec<_> =
            vocabulary.confusion_set(typed).map(|at| confusable(vocabulary.confusion(at))).collect();
        confusables.sort_by(|a, b| b.chance().total_cmp(&a.chance()));
        confusables.into_iter()
    }

    pub fn chance(&self) -> f32 {
        self.odds + self.ease[0]
    }
}

/// A confusable in the slot `at`.
#[derive(Clone, Copy)]
struct Reading {
    at: usize,
    confusable: Confusable,
    /// The ratio of its bigram on the left, once that is known.
    left: f32,
}

/// Judges the sentences of one block at a time.
#[derive(Default)]
pub(super) struct Gate {
    readings: Vec<Reading>,
    /// One for each reading: first on its left, and then on its right.
    pairs: Vec<[Token; 2]>,
    links: Vec<Link>,
    verdicts: Vec<Verdict>,
}

impl Gate {
    /// A verdict for each slot. `links` go from each slot to the next.
    pub fn judge(&mut self, reader: &Reader, slots: &[Slot], links: &[Link], width: Width) -> &[Verdict] {
        let own = |at: usize| links[at - 1].ratio + links[at].ratio;
        self.list_readings(reader, slots, |at| width.bigrams + own(at) - BEST_LINKS);
        reader.links(&self.pairs, &mut self.links);
        self.drop_by_left_link(slots, |at| width.bigrams + own(at) - BEST_RIGHT_LINK);
        reader.links(&self.pairs, &mut self.links);
        self.verdicts.clear();
        self.verdicts.resize(slots.len(), Verdict::default());

        let (window, mut scored) = (&reader.model.window, None::<(usize, Vector, f32)>);
        for (&Reading { at, left, confusable: Confusable { token, odds, ease } }, right) in
            self.readings.iter().zip(&self.links)
        {
            let by_bigrams = odds + left + if token == NO_WORD { 0.0 } else { right.ratio } - own(at);
            if by_bigrams + ease[1] < width.bigrams {
                continue;
            }
            let verdict = &mut self.verdicts[at];
            let passed = if token == NO_WORD { &mut verdict.as_stray } else { &mut verdict.as_confused };
            if window.is_empty() && by_bigrams >= UNAIDED {
                *passed = Passed::Usual;
            } else if !window.is_empty() && *passed < Passed::Usual {
                scored = scored.filter(|&(place, _, _)| place == at);
                let (_, expected, typed) = scored.get_or_insert_with(|| {
                    let expected = window.rough_expectation(&surroundings(window, slots, at..at + 1));
                    (at, expected, window.score(&expected, slots[at].token))
                });
                let both = by_bigrams + odds + ease[2] + window.score(expected, token) - *typed;
                if by_bigrams + ease[1] >= Width::USUAL.bigrams && both >= Width::USUAL.both {
                    *passed = Passed::Usual;
                } else if both >= width.both {
                    *passed = Passed::Wide;
                }
            }
        }
        &self.verdicts
    }

    /// Lists those with at least the odds that `least_odds` asks of their slot.
    fn list_readings(&mut self, reader: &Reader, slots: &[Slot], least_odds: impl Fn(usize) -> f32) {
        self.readings.clear();
        self.pairs.clear();
        for (before, [left, slot, right]) in slots.array_windows().enumerate() {
            let Some(index) = slot.word.map(|index| index as usize) else { continue };
            let (at, word, entry) = (before + 1, &reader.block.words[index], reader.entry(index));
            let least = least_odds(at);
            if entry.best_chance >= least {
                // Capitals are an acronym or a keyword, and a lone letter is a variable unless it is a word.
                let is_name = word.case == Case::Upper || (entry.letters == 1 && entry.class == WordClass::Other);
                let has_context = left.word.is_some() || right.word.is_some();
                let confusables = reader.lexicon.confusables(entry).iter().take_while(|_| has_context && !is_name);
                for &confusable in confusables.take_while(|confusable| confusable.chance() >= least) {
                    self.readings.push(Reading { at, confusable, left: 0.0 });
                    self.pairs.push([left.token, confusable.token]);
                }
            }
            if entry.stray_odds >= least
                && (word.case, word.before, word.after) == (Case::Lower, Gap::Space, Gap::Space)
                && reader.model.window.scores_no_word()
            {
                let confusable = Confusable { token: NO_WORD, odds: entry.stray_odds, ease: [0.0; 3] };
                self.readings.push(Reading { at, confusable, left: 0.0 });
                self.pairs.push([left.token, right.token]);
            }
        }
    }

    /// Keeps the readings that still have those odds with their left bigrams, and lists their right ones.
    fn drop_by_left_link(&mut self, slots: &[Slot], least_odds: impl Fn(usize) -> f32) {
        let mut kept = 0;
        // No branch depends on a link, which cannot be predicted.
        for (index, link) in self.links.iter().enumerate() {
            let reading @ Reading { at, confusable, .. } = self.readings[index];
            self.readings[kept] = Reading { left: link.ratio, ..reading };
            self.pairs[kept] = [confusable.token, slots[at + 1].token];
            kept += usize::from(confusable.odds + confusable.ease[1] + link.ratio >= least_odds(at));
        }
        self.readings.truncate(kept);
        self.pairs.truncate(kept);
    }
}
