//! Lets a second scorer revise the classifier's opinion of a batch of suspects, each in its whole sentence.

use std::ops::Range;

use super::features::Evidence;
use super::odds::Odds;
use super::{Classifier, Decision};
use crate::check::Kind;
use crate::check::detect::suspect::{Suspect, Suspects, Suspicion};
use crate::model::calibration::Calibration;
use crate::model::network::sigmoid;
use crate::text::Place;

/// A suspect in running text, for a second opinion.
#[derive(Clone, Debug)]
pub struct Shortlisted {
    /// Covers both words where one of two is to go.
    pub range: Range<usize>,
    /// From the sentence's first word to its last.
    pub sentence: Range<usize>,
    /// It is a finding without any second opinion.
    pub is_reported: bool,
    /// That the text is an error. The second scorer may change this.
    pub log_odds: f32,
    /// Replacements for `range`, best first. The second scorer may put them in another order.
    pub candidates: Vec<Fix>,
    /// The regression that was fitted on labelled suspects, for the model that has one: its log odds so far, and its
    /// weights for a fix's score, and for the second scorer's lead and score.
    pub calibration: Option<[f32; 4]>,
}

/// A replacement for a suspect.
#[derive(Clone, Debug)]
pub struct Fix {
    pub text: String,
    /// The log of its probability among the suspect's fixes.
    pub score: f32,
}

impl Classifier<'_> {
    /// Like `decisions`, but `revise` first sees the findings, and the real words with log odds of at least `floor`.
    pub(crate) fn revised_decisions(
        &self,
        suspects: &Suspects,
        floor: f32,
        revise: impl FnOnce(&mut [Shortlisted]),
    ) -> Vec<Decision> {
        let (mut decisions, mut listed, mut shortlist) = (Vec::new(), Vec::new(), Vec::new());
        for suspect in self.in_scope(suspects).filter(|_| self.options.use_model) {
            let spelling = suspects.spelling(suspect);
            let decision = self.decision(suspect, spelling);
            match self.shortlisted(suspect, spelling, decision.as_ref(), floor) {
                Some(entry) => {
                    shortlist.push(entry);
                    listed.push((suspect, decision));
                }
                None => decisions.extend(decision),
            }
        }
        revise(&mut shortlist);
        for ((suspect, first), entry) in listed.into_iter().zip(shortlist) {
            let (confidence, spelling) = (sigmoid(entry.log_odds), suspects.spelling(suspect));
            let suggestions: Vec<String> = entry.candidates.into_iter().map(|fix| fix.text).collect();
            decisions.extend(match first {
                Some(mut decision) => {
                    decision.finding.safe &= decision.finding.suggestions.first() == suggestions.first();
                    decision.finding.suggestions = suggestions;
                    Some(decision)
                }
                None => (confidence >= self.threshold(&Evidence::new(self.finder, suspect, spelling)))
                    .then(|| Decision::new(suspect.finding(confidence, suggestions), &suspect.word, spelling)),
            });
        }
        decisions
    }

    fn shortlisted(
        &self,
        suspect: &Suspect,
        spelling: &str,
        decision: Option<&Decision>,
        floor: f32,
    ) -> Option<Shortlisted> {
        let (kind, place) = (suspect.suspicion.kind(), suspect.word.place);
        if place == Place::Code || kind == Kind::LetterCase || !self.options.kinds.contains(&kind) {
            return None;
        }
        let evidence = Evidence::new(self.finder, suspect, spelling);
        let (log_odds, calibration) = match decision.map(|decision| &decision.finding) {
            Some(finding) if finding.kind == Kind::Unknown => return None,
            Some(finding) => ((finding.confidence / (1.0 - finding.confidence).max(1e-6)).ln(), None),
            None if suspect.suspicion == Suspicion::NonWord => return None,
            None => {
                let Odds { log_odds, features } = self.odds(&evidence).filter(|odds| odds.log_odds >= floor)?;
                let two_words = suspect.suspicion.has_two_words();
                let calibration = self.finder.model.calibration.as_ref().map(|Calibration { deep, .. }| {
                    let [ranker, lead, score] = deep.of_fixes(two_words);
                    [deep.log_odds(log_odds, two_words, &features), ranker, lead, score]
                });
                (log_odds, calibration)
            }
        };
        self.with_ranking(suspect, spelling, |ranked| {
            ranked.first().filter(|best| self.deliberate(&evidence, best.candidate).is_none())?;
            let words = self.written(&suspect.word, ranked).into_iter();
            Some(Shortlisted {
                range: suspect.range(),
                sentence: suspect.sentence.range(),
                is_reported: decision.is_some(),
                log_odds,
                candidates: words.zip(ranked).map(|(text, one)| Fix { text, score: one.probability.ln() }).collect(),
                calibration,
            })
        })
    }
}
