//! The log odds that a suspect is an error: the classifier's, and those after calibration.

use std::fmt;

use tracing::trace;

use super::Classifier;
use super::features::Evidence;
use crate::check::detect::suspect::{Article, Suspicion};
use crate::model::calibration::{LABELLED, feature_names};
use crate::model::features::FEATURES;
use crate::text::Case;
use crate::text::english::WordClass;

/// The labels are from large packages, where a word that nothing else uses is seldom meant. In a lone file it often is.
const MOST_NON_WORD_GAIN: f32 = 0.3;
/// People write `a iterable` and `the the` more than the classifier was taught. In the labelled packages, most such
/// suspects were errors until their log odds fell this far below the threshold.
const ARTICLE_GAIN: f32 = 3.0;
const DOUBLING_GAIN: f32 = 2.0;
/// The most that a gain leads to: a confidence of 0.9.
const SURE_BY_RULE: f32 = 2.2;

/// What the classifier makes of a suspect, and why.
pub(super) struct Odds {
    pub log_odds: f32,
    pub features: [f32; FEATURES],
}

impl Classifier<'_> {
    /// `None` for a word that the screen clears.
    pub(super) fn odds(&self, evidence: &Evidence) -> Option<Odds> {
        let (suspect, features) = (evidence.suspect, self.features(evidence)?);
        let log_odds = self.finder.model.weights.classifiers[suspect.suspicion as usize].log_odds(&features);
        let odds = Odds { log_odds, features };
        if log_odds >= LABELLED.start {
            // `data/calibrate.py` reads this.
            trace!("suspect: {:?} {:?} {:?}: {odds}", suspect.suspicion, suspect.range(), evidence.spelling);
        }
        Some(odds)
    }

    pub(super) fn calibrated_log_odds(&self, evidence: &Evidence) -> f32 {
        let Some(Odds { log_odds, features }) = self.odds(evidence) else { return f32::MIN };
        let suspicion = evidence.suspect.suspicion;
        if let Some(gain) = self.gain_by_rule(evidence) {
            return (log_odds + gain).min(log_odds.max(SURE_BY_RULE));
        }
        let (regression, most_gain) = match (&self.finder.model.calibration, suspicion) {
            _ if !LABELLED.contains(&log_odds) => return log_odds,
            (Some(calibration), Suspicion::NonWord) => (&calibration.non_word, MOST_NON_WORD_GAIN),
            (Some(calibration), Suspicion::RealWord | Suspicion::Stray) => (&calibration.real_word, f32::MAX),
            _ => return log_odds,
        };
        log_odds.midpoint(regression.log_odds(log_odds, suspicion.has_two_words(), &features)).min(log_odds + most_gain)
    }

    /// For a suspect that grammar rules out.
    fn gain_by_rule(&self, evidence: &Evidence) -> Option<f32> {
        let Evidence { suspect, spelling, .. } = *evidence;
        let doubles_function_word = suspect.suspicion == Suspicion::Repeated
            && suspect.word.case == Case::Lower
            && suspect.letters > 1
            && self.finder.model.is_english
            && matches!(spelling.split(' ').next().map(WordClass::of), Some(WordClass::Stray(_)));
        (suspect.article == Article::Wrong).then_some(ARTICLE_GAIN).or(doubles_function_word.then_some(DOUBLING_GAIN))
    }
}

impl Suspicion {
    pub(super) fn has_two_words(self) -> bool {
        matches!(self, Self::Stray | Self::Split | Self::Repeated)
    }
}

impl fmt::Display for Odds {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "log_odds={:.3}", self.log_odds)?;
        let mut features = feature_names().zip(self.features).filter(|&(_, value)| value != 0.0);
        features.try_for_each(|(name, value)| write!(out, " {name}={value:.3}"))
    }
}
