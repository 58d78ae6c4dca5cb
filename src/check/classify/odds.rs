//! The log odds that a suspect is an error: the classifier's, and those after calibration.

use std::fmt;

use tracing::trace;

use super::Classifier;
use super::features::Evidence;
use crate::check::detect::suspect::Suspicion;
use crate::model::calibration::{LABELLED, feature_names};
use crate::model::features::FEATURES;

/// The labels are from large packages, where a word that nothing else uses is seldom meant. In a lone file it often is.
const MOST_NON_WORD_GAIN: f32 = 0.3;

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
        let (regression, most_gain) = match (&self.finder.model.calibration, suspicion) {
            _ if !LABELLED.contains(&log_odds) => return log_odds,
            (Some(calibration), Suspicion::NonWord) => (&calibration.non_word, MOST_NON_WORD_GAIN),
            (Some(calibration), Suspicion::RealWord | Suspicion::Stray) => (&calibration.real_word, f32::MAX),
            _ => return log_odds,
        };
        log_odds.midpoint(regression.log_odds(log_odds, suspicion.has_two_words(), &features)).min(log_odds + most_gain)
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
