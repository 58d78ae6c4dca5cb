//! Says why a word was judged as it was.

use std::ops::Range;

use crate::check::candidates::ranking::Ranked;
use crate::check::classify::Classifier;
use crate::check::classify::features::Evidence;
use crate::check::detect::suspect::{Suspect, Suspects, Suspicion};
use crate::model::features::Terms;

/// The most candidates that are explained.
const EXPLAINED: usize = 5;

/// Why a word was judged as it was.
#[derive(Clone, Debug)]
pub struct Explanation {
    pub word: String,
    /// Whether the vocabulary has the word.
    pub known: bool,
    /// Why the word is not taken for an error, as a clause; `None` if it is.
    pub passed_because: Option<&'static str>,
    /// How often the workspace uses the word, and in how many files.
    pub uses: u32,
    pub files: u32,
    /// Best first.
    pub candidates: Vec<Reasons>,
}

/// One candidate. The three contributions are base-10 logarithms whose sum ranks the candidates.
#[derive(Clone, Debug)]
pub struct Reasons {
    pub word: String,
    /// The probability of this candidate, given that the word is a mistake.
    pub probability: f32,
    pub context: f32,
    pub slip: f32,
    pub workspace: f32,
}

/// Explains the suspect that covers `range`, or else the first that touches it.
///
/// `raised` are the suspects that a check finds. A word that is not among them gets no confidence.
pub(crate) fn explain(
    classifier: &Classifier,
    all: &Suspects,
    raised: &Suspects,
    text: &str,
    range: Range<usize>,
) -> Option<Explanation> {
    let suspect = suspect_at(all, &range)?;
    let spelling = all.spelling(suspect);
    let raised_here = |one: &&Suspect| one.range() == suspect.range();
    let evidence =
        classifier.in_scope(raised).find(raised_here).map(|one| Evidence::new(classifier.finder, one, spelling));
    // Only the suspect that a check raises knows of a near name.
    let suspect = evidence.map_or(suspect, |evidence| evidence.suspect);
    let context = classifier.context(suspect);
    let confidence = evidence.as_ref().map_or(0.0, |evidence| classifier.confidence(evidence));
    let passed_because = match &evidence {
        Some(evidence) if confidence >= classifier.threshold(evidence) => {
            let deliberate = |ranked: &[Ranked]| classifier.deliberate(evidence, ranked.first()?.candidate);
            classifier.with_ranking(&context, spelling, deliberate)
        }
        Some(evidence) => Some(classifier.exemption(evidence).unwrap_or("it is more likely meant than a slip")),
        None if raised.list.iter().any(|one| raised_here(&one)) => {
            Some("its passage is in another language, or is not checked")
        }
        None if suspect.suspicion == Suspicion::NonWord => {
            Some("it is a short or well-known name, or has only gained accents")
        }
        None => Some("it is a word, and none that it is confused with fits much better here"),
    };
    let usage = classifier.finder.counts.exact_usage(suspect.token);
    let weights = &classifier.finder.model.weights.ranking;
    let reasons = |one: &Ranked| {
        let terms = one.terms.values();
        let [context, slip, workspace] =
            Terms::GROUPS.map(|group| group.map(|at| terms[at] * weights[at]).sum::<f32>() / std::f32::consts::LN_10);
        Reasons {
            word: classifier.write(&suspect.word, one.candidate.first, &one.candidate.spelling),
            probability: one.probability,
            context: context + one.by_sentence / std::f32::consts::LN_10,
            slip,
            workspace,
        }
    };
    Some(Explanation {
        word: text[suspect.range()].split_whitespace().collect::<Vec<_>>().join(" "),
        known: suspect.suspicion != Suspicion::NonWord,
        passed_because,
        uses: usage.total(),
        files: usage.files,
        candidates: classifier
            .with_ranking(&context, spelling, |ranked| ranked.iter().take(EXPLAINED).map(reasons).collect()),
    })
}

pub(crate) fn suspect_at<'a>(suspects: &'a Suspects, range: &Range<usize>) -> Option<&'a Suspect> {
    let touches = |suspect: &&Suspect| suspect.range().start <= range.end && range.start < suspect.range().end;
    suspects.list.iter().find(|suspect| suspect.range() == *range).or_else(|| suspects.list.iter().find(touches))
}
