//! Lets a second scorer revise the classifier's opinion of a batch of suspects, each in its whole sentence.

use std::ops::Range;

use super::features::Evidence;
use super::{Classifier, Decision};
use crate::check::Kind;
use crate::check::detect::suspect::{Suspect, Suspects, Suspicion};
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
    /// Replacements for `range`, best first, each with the log of its probability among them. The second scorer may
    /// put them in another order.
    pub candidates: Vec<(String, f32)>,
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
            let suggestions: Vec<String> = entry.candidates.into_iter().map(|(word, _)| word).collect();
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
        let log_odds = match decision.map(|decision| &decision.finding) {
            _ if place == Place::Code || kind == Kind::LetterCase || !self.options.kinds.contains(&kind) => {
                return None;
            }
            Some(finding) if finding.kind == Kind::Unknown => return None,
            Some(finding) => (finding.confidence / (1.0 - finding.confidence).max(1e-6)).ln(),
            None if suspect.suspicion == Suspicion::NonWord => return None,
            None => Some(self.log_odds(&Evidence::new(self.finder, suspect, spelling))).filter(|&it| it >= floor)?,
        };
        self.with_ranking(suspect, spelling, |ranked| {
            let words = self.written(&suspect.word, ranked);
            ranked.first().filter(|best| {
                self.deliberate(&Evidence::new(self.finder, suspect, spelling), best.candidate).is_none()
            })?;
            Some(Shortlisted {
                range: suspect.range(),
                sentence: suspect.sentence.range(),
                is_reported: decision.is_some(),
                log_odds,
                candidates: words.into_iter().zip(ranked).map(|(word, one)| (word, one.probability.ln())).collect(),
            })
        })
    }
}
