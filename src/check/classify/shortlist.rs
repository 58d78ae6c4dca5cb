//! Lets a second scorer revise the classifier's opinion of a batch of suspects, each in its whole sentence.

use std::ops::Range;

use super::features::Evidence;
use super::{Classifier, Decision};
use crate::check::Kind;
use crate::check::candidates::ranking::Ranked;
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
    /// Replacements for `range`, best first. The second scorer may put them in another order.
    pub candidates: Vec<Fix>,
}

/// A replacement for a suspect.
#[derive(Clone, Debug)]
pub struct Fix {
    pub text: String,
    /// The log of its probability among the suspect's fixes.
    pub score: f32,
    /// For a real word in the model that is calibrated: the log odds that this was meant, and what the second scorer's
    /// lead for it is multiplied by before it is added.
    pub calibrated: Option<[f32; 2]>,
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
        let entry = |log_odds: f32, ranked: &[Ranked], calibrated: &dyn Fn(&Ranked) -> Option<[f32; 2]>| {
            ranked.first().filter(|best| self.deliberate(&evidence, best.candidate).is_none())?;
            let fix =
                |(text, one): (String, &Ranked)| Fix { text, score: one.probability.ln(), calibrated: calibrated(one) };
            Some(Shortlisted {
                range: suspect.range(),
                sentence: suspect.sentence.range(),
                is_reported: decision.is_some(),
                log_odds,
                candidates: self.written(&suspect.word, ranked).into_iter().zip(ranked).map(fix).collect(),
            })
        };
        match decision.map(|decision| &decision.finding) {
            Some(finding) if finding.kind == Kind::Unknown => None,
            Some(finding) => {
                let log_odds = (finding.confidence / (1.0 - finding.confidence).max(1e-6)).ln();
                self.with_ranking(&self.context(suspect), spelling, |ranked| entry(log_odds, ranked, &|_| None))
            }
            None if suspect.suspicion == Suspicion::NonWord => None,
            None => self.examine(&evidence, |examined| {
                let (log_odds, real_word) = Some(self.calibrate(&evidence, examined)).filter(|odds| odds.0 >= floor)?;
                let calibrated = |one: &Ranked| {
                    real_word.as_ref().map(|word| [word.before_second_opinion(one), word.calibration.deep.lead])
                };
                self.with_ranking(examined.context, spelling, |ranked| entry(log_odds, ranked, &calibrated))
            })?,
        }
    }
}
