//! Which real words are worth the classifier's time: those that the context prefers another to, and those that it
//! would rather do without.
//!
//! Each test is dearer than the last, and most words fail the first. All odds are logarithms, and take it as given
//! that there is a slip, so an error that can be reported needs about 5.

use super::lexicon::Entry;
use super::prose::SentenceDetector;
use crate::model::window::NO_WORD;
use crate::model::{Parts, Token};

/// The most that a word's two bigrams are taken to do for it, before they are looked up.
const BEST_LINKS: f32 = 3.0;
/// The odds by bigrams that suffice in a model with no window scorer.
const UNAIDED: f32 = 2.0;
/// Slips this likely, such as `it's` for `its`, are common in the text that the scorer learned from, which blunts it.
const NOTORIOUS: f32 = -0.7;
const NOTORIOUS_SLACK: f32 = 8.0;
/// The log probability that a slip is a stray word, on the scale of the confusion sets.
pub(crate) const STRAY_SLIP: f32 = -3.5;

/// The least odds by bigrams at which the window scorer is asked, and the least sum of the two.
#[derive(Clone, Copy)]
pub(super) struct Gate {
    bigrams: f32,
    both: f32,
}

impl Gate {
    /// A wider gate finds few more errors, and costs time on every word.
    pub const USUAL: Self = Self { bigrams: -1.0, both: 1.5 };
    /// For a second scorer, which sees what n-grams cannot.
    pub const WIDE: Self = Self { bigrams: -3.0, both: -1.5 };

    /// Whether some word of the confusion set of the word at `at` fits its place well enough.
    #[inline]
    pub fn passes_confusion(self, sentence: &SentenceDetector, at: usize, entry: &Entry) -> bool {
        let own = sentence.own_links(at);
        let has_a_chance = |odds: f32| odds + BEST_LINKS - own >= self.bigrams;
        if !has_a_chance(entry.confusion_odds) {
            return false;
        }
        let Parts { vocabulary, ngrams, .. } = &*sentence.reader.model;
        let (left, right) = (sentence.slots[at - 1].token, sentence.slots[at + 1].token);
        let confusions = entry.confusions.clone().map(|at| vocabulary.confusion(at));
        let priors = confusions.map(|one| (one, vocabulary.frequency(one.token) + one.slip - entry.frequency));
        let readings = priors.take_while(|&(_, odds)| has_a_chance(odds)).map(|(one, odds)| {
            let by_bigrams = odds + ngrams.pair(left, one.token).ratio + ngrams.pair(one.token, right).ratio - own;
            (one.token, if one.slip > NOTORIOUS { odds + NOTORIOUS_SLACK } else { odds }, by_bigrams)
        });
        self.passes_any(sentence, at, readings)
    }

    /// Whether the sentence reads well enough without the word at `at`, which has `weight` among stray words.
    #[inline]
    pub fn passes_stray(self, sentence: &SentenceDetector, at: usize, entry: &Entry, weight: f32) -> bool {
        let (model, own) = (&sentence.reader.model, sentence.own_links(at));
        let odds = STRAY_SLIP + weight.ln() - entry.frequency;
        odds + BEST_LINKS - own >= self.bigrams && model.window.scores_no_word() && {
            let closed = model.ngrams.pair(sentence.slots[at - 1].token, sentence.slots[at + 1].token);
            self.passes_any(sentence, at, [(NO_WORD, odds, odds + closed.ratio - own)].into_iter())
        }
    }

    /// Each reading is a token, its odds before any context, and its odds by bigrams.
    #[inline]
    fn passes_any(
        self,
        sentence: &SentenceDetector,
        at: usize,
        readings: impl Iterator<Item = (Token, f32, f32)>,
    ) -> bool {
        let (window, mut scored) = (&sentence.reader.model.window, None);
        readings.filter(|reading| reading.2 >= self.bigrams).any(|(token, odds, by_bigrams)| {
            if window.is_empty() {
                return by_bigrams >= UNAIDED;
            }
            let (expected, typed) = scored.get_or_insert_with(|| {
                let expected = window.rough_expectation(sentence.around(at..at + 1), &sentence.far(at..at + 1));
                (expected, window.score(&expected, sentence.slots[at].token))
            });
            by_bigrams + odds + window.score(expected, token) - *typed >= self.both
        })
    }
}
