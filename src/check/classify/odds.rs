//! The log odds that a suspect is an error: the classifier's, and those after calibration.

use std::fmt;

use tracing::trace;

use super::Classifier;
use super::features::{Evidence, Examined};
use super::real_word::{self, HOPELESS, RealWord};
use crate::check::detect::suspect::{Article, Suspicion};
use crate::model::Vocabulary;
use crate::model::calibration::feature_names;
use crate::model::features::Late;
use crate::text::english::WordClass;
use crate::text::{Case, Place};

/// Non-words with these log odds were labelled. Of others, their regression knows nothing.
const LABELLED: std::ops::Range<f32> = -3.5..5.0;
/// The labels are from large packages, where a word that nothing else uses is seldom meant. In a lone file it often is.
const MOST_NON_WORD_GAIN: f32 = 0.3;
/// People write `a iterable` and `the the` more than the classifier was taught. In the labelled packages, most such
/// suspects were errors until their log odds fell this far below the threshold.
const ARTICLE_GAIN: f32 = 3.0;
const DOUBLING_GAIN: f32 = 2.0;
/// A word this long is seldom one edit from another by chance. In the labelled packages, two in three of those that
/// fell this far below the threshold were errors.
const LONG_LETTERS: u8 = 10;
const LENGTH_GAIN: f32 = 2.5;
/// The most that a gain leads to: a confidence of 0.9.
const SURE_BY_RULE: f32 = 2.2;
/// The log odds of an error rise with the log of the share of unknown words, from this share. Chosen on the test sets.
const CARELESS_SHARE: f32 = -4.5;
const CARELESS_SLOPE: f32 = 2.0;
const MOST_CARELESS: f32 = 3.0;
/// That share tells in a workspace of this log of words or more, and no more than this share of code.
const TELLING_SIZE: f32 = 5.0;
const TELLING_CODE_SHARE: f32 = 0.25;

impl Classifier<'_> {
    pub(super) fn calibrated_log_odds(&self, evidence: &Evidence) -> f32 {
        self.examine(evidence, |examined| self.calibrate(evidence, examined).0).unwrap_or(f32::MIN)
    }

    /// The log odds, and the suspect as a real word if that is how they were calibrated.
    pub(super) fn calibrate<'a>(&'a self, evidence: &Evidence, examined: &'a Examined) -> (f32, Option<RealWord<'a>>) {
        let (suspect, model) = (evidence.suspect, &self.finder.model);
        let log_odds = model.weights.classifiers[suspect.suspicion as usize].log_odds(&examined.features);
        if log_odds >= if suspect.suspicion == Suspicion::NonWord { LABELLED.start } else { HOPELESS } {
            // `data/calibrate.py` reads this.
            trace!(
                "suspect: {:?} {:?} {:?}: log_odds={log_odds:.3} {}",
                suspect.suspicion,
                suspect.range(),
                evidence.spelling,
                Named(feature_names().zip(examined.features).collect())
            );
        }
        if let Some(gain) = self.gain_by_rule(evidence, examined) {
            return ((log_odds + gain).min(log_odds.max(SURE_BY_RULE)), None);
        }
        match (&model.calibration, suspect.suspicion) {
            // Its regression has few examples, and the mean of the two beats either.
            (Some(calibration), Suspicion::NonWord) if LABELLED.contains(&log_odds) => {
                let regressed = calibration.non_word.log_odds(log_odds, &examined.features) + self.carelessness();
                let mean = log_odds.midpoint(regressed);
                let by_length =
                    if is_long_slip(evidence, &examined.late) { (log_odds + LENGTH_GAIN).min(0.0) } else { f32::MIN };
                (mean.min(log_odds + MOST_NON_WORD_GAIN).max(by_length), None)
            }
            (Some(calibration), Suspicion::RealWord | Suspicion::Stray) => {
                let log_odds = log_odds.min(LABELLED.end);
                // For a real word, the second feature says that people are known to confuse the two.
                let is_mere_form = examined.late.other_form > 0.0 && examined.late.best_sounds_alike == 0.0;
                let offset = real_word::offset(is_mere_form, self.options.is_deep) + self.carelessness();
                let real_word = RealWord { examined, calibration, log_odds, offset };
                (real_word.log_odds(self.options.is_deep), Some(real_word))
            }
            _ => (log_odds, None),
        }
    }

    /// How much likelier an error is than in the labelled packages, which the regressions cannot know.
    fn carelessness(&self) -> f32 {
        let [file, workspace] = self.profiles;
        // Where there is code, most unknown words are jargon, and in a translation they are foreign.
        let is_telling =
            workspace.size >= TELLING_SIZE && workspace.code_share <= TELLING_CODE_SHARE && self.language.is_native();
        let surplus = file.oov_share.min(workspace.oov_share) - CARELESS_SHARE;
        if is_telling { (CARELESS_SLOPE * surplus).clamp(0.0, MOST_CARELESS) } else { 0.0 }
    }

    /// For a suspect that grammar rules out.
    fn gain_by_rule(&self, evidence: &Evidence, examined: &Examined) -> Option<f32> {
        let Evidence { suspect, spelling, .. } = *evidence;
        let doubles_function_word = suspect.suspicion == Suspicion::Repeated
            && suspect.word.case == Case::Lower
            && suspect.letters > 1
            && self.finder.model.is_english
            && matches!(spelling.split(' ').next().map(WordClass::of), Some(WordClass::Stray(_)));
        let is_regularised = suspect.suspicion == Suspicion::RealWord && examined.late.best_irregular > 0.0;
        (suspect.article == Article::Wrong || is_regularised)
            .then_some(ARTICLE_GAIN)
            .or(doubles_function_word.then_some(DOUBLING_GAIN))
    }
}

/// Whether a long word that nobody else uses is one edit from a dictionary's word, and is not made from one.
fn is_long_slip(Evidence { suspect, spelling, others, .. }: &Evidence, late: &Late) -> bool {
    let is_plain = suspect.word.case == Case::Lower && suspect.word.place != Place::Code && spelling.is_ascii();
    let is_unheard = others.total() == 0 && suspect.attestation % Vocabulary::OBSCURE == 0;
    let is_near = [late.best_distance, late.best_standard, late.best_two_words] == [1.0, 1.0, 0.0];
    suspect.letters >= LONG_LETTERS && is_plain && is_unheard && is_near && late.inflects + late.derived == 0.0
}

/// Features as the log shows them, without those that are zero.
pub(super) struct Named(pub Vec<(&'static str, f32)>);

impl fmt::Display for Named {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut features = self.0.iter().filter(|(_, value)| *value != 0.0);
        features.try_for_each(|(name, value)| write!(out, "{name}={value:.3} "))
    }
}
