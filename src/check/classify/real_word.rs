//! The calibrated log odds that a real word is the wrong one, or is stray.

use tracing::trace;

use super::features::Examined;
use super::odds::Named;
use crate::check::candidates::ranking::Ranked;
use crate::check::detect::suspect::Suspicion;
use crate::model::calibration::{Calibration, Regression};
use crate::model::features::OfFix;
use crate::model::window::NO_WORD;

/// Below these log odds by the classifier, the regression never found an error.
pub(super) const HOPELESS: f32 = -6.5;
/// The sentence scorer is asked only if the regression gives these log odds with the window scorer in its place.
/// Each step of one down adds half again to its time, and below this it found no more errors.
const WORTH_READING: f32 = -4.3;
/// A second scorer can make up for this much more.
const DEEP_REACH: f32 = 2.5;
/// A larger gain says no more: it comes from a rare word, not from a surer error.
const MOST_GAIN: f32 = 12.0;
/// The labelled packages have more errors than careful writers leave, so the log odds of one are lower: for another
/// word and for another form, by default and with a second scorer. Two forms are often both right. Chosen on the
/// test sets.
const IN_CAREFUL_TEXT: [[f32; 2]; 2] = [[-1.2, -3.4], [-0.8, -2.9]];

/// How a scorer sees one candidate.
#[derive(Clone, Copy)]
struct Scores {
    /// The candidate against the text.
    gain: f32,
    /// The text against a word outside the vocabulary.
    typed: f32,
}

/// A suspect of one or two real words, with the classifier's opinion of it.
pub(super) struct RealWord<'a> {
    pub examined: &'a Examined<'a>,
    pub calibration: &'a Calibration,
    pub log_odds: f32,
    /// For how careful the text is, and how much a false alarm weighs.
    pub offset: f32,
}

/// What is added to a regression's log odds in careful text.
pub(super) fn offset(is_form: bool, is_deep: bool) -> f32 {
    IN_CAREFUL_TEXT[usize::from(is_deep)][usize::from(is_form)]
}

impl RealWord<'_> {
    /// That the best candidate was meant.
    pub fn log_odds(&self, is_deep: bool) -> f32 {
        let (Examined { late, ranked, .. }, regression) = (self.examined, &self.calibration.real_word);
        let Some(best) = ranked.first().filter(|_| self.log_odds > HOPELESS) else { return f32::MIN };
        let gain = if self.is_stray() { late.deletion_gain } else { late.window_gain };
        let estimate = self.weigh(regression, best, Scores { gain, typed: late.typed_window });
        if estimate < WORTH_READING - f32::from(is_deep) * DEEP_REACH {
            return estimate;
        }
        self.weigh(regression, best, self.by_sentence(best))
    }

    /// For a second scorer: the log odds that a candidate was meant, but for its own term.
    pub fn before_second_opinion(&self, one: &Ranked) -> f32 {
        let scores = self.by_sentence(one);
        // `data/calibrate.py` reads this.
        trace!(
            "fix: {:?} {:?}: {}",
            self.examined.context.suspect.range(),
            self.pair(one),
            Named(OfFix::NAMES.iter().copied().zip(self.features(one, scores).values()).collect())
        );
        self.weigh(&self.calibration.deep, one, scores)
    }

    fn is_stray(&self) -> bool {
        self.examined.context.suspect.suspicion == Suspicion::Stray
    }

    fn by_sentence(&self, one: &Ranked) -> Scores {
        let context = self.examined.context;
        let typed = context.suits_sentence(self.examined.typed.first);
        let meant = if self.is_stray() { NO_WORD } else { one.candidate.first };
        Scores { gain: context.suits_sentence(meant) - typed, typed }
    }

    fn weigh(&self, regression: &Regression, one: &Ranked, scores: Scores) -> f32 {
        regression.log_odds(self.log_odds, &self.examined.features)
            + regression.of_fix(&self.features(one, scores), self.pair(one))
            + self.offset
    }

    fn pair<'b>(&'b self, one: &'b Ranked) -> (&'b str, &'b str) {
        let typed = self.examined.typed.spelling.as_str();
        typed.split_once(' ').map_or((typed, &one.candidate.spelling), |(stray, _)| (stray, ""))
    }

    fn features(&self, one: &Ranked, Scores { gain, typed }: Scores) -> OfFix {
        let (late, bounded) = (&self.examined.late, |odds: f32| odds.clamp(-MOST_GAIN, MOST_GAIN));
        let prior_odds = one.fit.prior + one.fit.usage + one.candidate.slip - late.typed_prior - late.typed_usage;
        let is_stray = f32::from(self.is_stray());
        OfFix {
            ranker: one.probability.max(f32::MIN_POSITIVE).ln(),
            sentence_gain: bounded(gain),
            sentence_odds: bounded(prior_odds + gain),
            typed_sentence: bounded(typed),
            stray: is_stray,
            stray_gain: is_stray * bounded(gain),
        }
    }
}
