//! Logistic regressions fitted on labelled suspects in real text, by `data/calibrate.py`.
//!
//! The classifiers learn from planted errors, so they do not know which slips people really make, nor which odd words
//! they mean. A regression knows that but has few examples, and the mean of the two beats either.

use std::ops::Range;

use super::features::{Early, FEATURES, Late};

/// Suspects with these log odds were labelled. Of others, the regressions know nothing.
pub(crate) const LABELLED: Range<f32> = -3.5..5.0;

/// Belongs to the weights of the embedded model, and to no others.
#[derive(Default)]
pub(crate) struct Calibration {
    pub non_word: Regression,
    pub real_word: Regression,
    pub deep: Regression,
}

pub(crate) struct Regression {
    bias: f32,
    log_odds: f32,
    two_words: f32,
    features: [f32; FEATURES],
    /// For what a second scorer knows of a fix.
    ranker: f32,
    lead: f32,
    two_words_lead: f32,
    score: f32,
}

impl Calibration {
    pub fn english() -> Self {
        let mut all = Self::default();
        for line in include_str!("../../data/calibration.tsv").lines().filter(|line| !line.starts_with('#')) {
            let mut cells = line.split('\t');
            let name = cells.next().unwrap_or_default();
            for (regression, cell) in [&mut all.non_word, &mut all.real_word, &mut all.deep].into_iter().zip(cells) {
                *regression.weight(name).expect("the table names known features") =
                    cell.parse().expect("the table holds numbers");
            }
        }
        all
    }
}

impl Default for Regression {
    fn default() -> Self {
        let features = [0.0; FEATURES];
        Self {
            bias: 0.0,
            log_odds: 0.0,
            two_words: 0.0,
            features,
            ranker: 0.0,
            lead: 0.0,
            two_words_lead: 0.0,
            score: 0.0,
        }
    }
}

impl Regression {
    /// The log odds of an error, given the classifier's and its features. `two_words` is for a suspect that has two.
    pub fn log_odds(&self, log_odds: f32, two_words: bool, features: &[f32; FEATURES]) -> f32 {
        let sum: f32 = self.features.iter().zip(features).map(|(weight, feature)| weight * feature).sum();
        self.bias + self.log_odds * log_odds.min(LABELLED.end) + self.two_words * f32::from(two_words) + sum
    }

    /// The weights of a fix's probability by the ranker, of its lead by the second scorer, and of its score by that.
    pub fn of_fixes(&self, two_words: bool) -> [f32; 3] {
        [self.ranker, self.lead + self.two_words_lead * f32::from(two_words), self.score]
    }

    fn weight(&mut self, name: &str) -> Option<&mut f32> {
        Some(match name {
            "bias" => &mut self.bias,
            "log_odds" => &mut self.log_odds,
            "two_words" => &mut self.two_words,
            "ranker" => &mut self.ranker,
            "lead" => &mut self.lead,
            "two_words_lead" => &mut self.two_words_lead,
            "score" => &mut self.score,
            _ => &mut self.features[feature_names().position(|known| known == name)?],
        })
    }
}

pub(crate) fn feature_names() -> impl Iterator<Item = &'static str> {
    Early::NAMES.iter().chain(Late::NAMES).copied()
}
