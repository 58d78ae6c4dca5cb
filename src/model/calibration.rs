//! Logistic regressions fitted on labelled suspects in real text, by `data/calibrate.py`.
//!
//! The classifiers learn from planted errors, so they do not know which slips people really make, nor which odd words
//! they mean. The regressions know that, and for real words they also hear the sentence scorer.

use foldhash::{HashMap, HashSet};

use super::features::{Early, FEATURES, Late, OfFix};
use super::{Token, Vocabulary};

/// People confuse two words often if this many labelled errors are of the one for the other.
const OFTEN: f32 = 3.0;

/// Belongs to the weights of the embedded model, and to no others.
#[derive(Default)]
pub(crate) struct Calibration {
    pub non_word: Regression,
    pub real_word: Regression,
    pub deep: Regression,
    /// What is typed, and what is meant.
    often_confused: HashSet<[Token; 2]>,
}

pub(crate) struct Regression {
    bias: f32,
    log_odds: f32,
    features: [f32; FEATURES],
    of_fix: [f32; OfFix::COUNT],
    /// A bias for a word and its fix, which is empty where the word is to go.
    pairs: HashMap<(&'static str, &'static str), f32>,
    /// For how far a second scorer puts a fix ahead of the text.
    pub lead: f32,
}

impl Calibration {
    pub fn english(vocabulary: &Vocabulary) -> Self {
        let mut all = Self::default();
        for (name, weights) in rows(include_str!("../../data/calibration.tsv")) {
            for (regression, weight) in [&mut all.non_word, &mut all.real_word, &mut all.deep].into_iter().zip(weights)
            {
                *regression.weight(name).expect("the table names known features") = weight;
            }
        }
        for (name, [errors, usual, deep]) in rows(include_str!("../../data/calibration-pairs.tsv")) {
            let pair = name.split_once('>').expect("the table names pairs");
            all.real_word.pairs.insert(pair, usual);
            all.deep.pairs.insert(pair, deep);
            all.often_confused.extend((errors >= OFTEN).then(|| [pair.0, pair.1].map(|word| vocabulary.token(word))));
        }
        all
    }

    pub fn are_often_confused(&self, typed: Token, meant: Token) -> bool {
        self.often_confused.contains(&[typed, meant])
    }
}

fn rows(table: &str) -> impl Iterator<Item = (&str, [f32; 3])> {
    table.lines().filter(|line| !line.starts_with('#')).map(|line| {
        let mut cells = line.split('\t');
        let name = cells.next().unwrap_or_default();
        (name, [(); 3].map(|()| cells.next().and_then(|cell| cell.parse().ok()).expect("a row has three numbers")))
    })
}

impl Default for Regression {
    fn default() -> Self {
        let (features, of_fix) = ([0.0; FEATURES], [0.0; OfFix::COUNT]);
        Self { bias: 0.0, log_odds: 0.0, features, of_fix, pairs: HashMap::default(), lead: 0.0 }
    }
}

impl Regression {
    /// The log odds of an error, given the classifier's and its features.
    pub fn log_odds(&self, log_odds: f32, features: &[f32; FEATURES]) -> f32 {
        self.bias + self.log_odds * log_odds + weighed(&self.features, features)
    }

    /// What one fix adds to that. `pair` is the typed word and the fix.
    pub fn of_fix(&self, features: &OfFix, pair: (&str, &str)) -> f32 {
        let pairs: &HashMap<(&str, &str), f32> = &self.pairs;
        weighed(&self.of_fix, &features.values()) + pairs.get(&pair).unwrap_or(&0.0)
    }

    fn weight(&mut self, name: &str) -> Option<&mut f32> {
        Some(match name {
            "bias" => &mut self.bias,
            "log_odds" => &mut self.log_odds,
            "lead" => &mut self.lead,
            _ => match OfFix::NAMES.iter().position(|&known| known == name) {
                Some(at) => &mut self.of_fix[at],
                None => &mut self.features[feature_names().position(|known| known == name)?],
            },
        })
    }
}

fn weighed(weights: &[f32], features: &[f32]) -> f32 {
    weights.iter().zip(features).map(|(weight, feature)| weight * feature).sum()
}

pub(crate) fn feature_names() -> impl Iterator<Item = &'static str> {
    Early::NAMES.iter().chain(Late::NAMES).copied()
}
