//! Says why a word was judged as it was.

use std::ops::Range;

use crate::check::candidates::ranking::{CONTEXT_TERMS, Ranked, SLIP_TERMS, WORKSPACE_TERMS};
use crate::check::classify::Classifier;
use crate::check::detect::suspect::{Suspect, Suspects, Suspicion};

/// The most candidates that are explained.
const EXPLAINED: usize = 5;

/// Why a word was judged as it was.
#[derive(Clone, Debug)]
pub struct Explanation {
    pub word: String,
    /// Whether the vocabulary has the word.
    pub known: bool,
    /// The probability that the word is a mistake.
    pub confidence: f32,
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
/// `raised` are the suspects that a check raises. A word that raises none gets no confidence.
pub(crate) fn explain(
    classifier: &Classifier,
    all: &Suspects,
    raised: &Suspects,
    text: &str,
    range: Range<usize>,
) -> Option<Explanation> {
    let suspect = suspect_at(all, &range)?;
    let spelling = all.spelling(suspect);
    let is_raised =
        classifier.in_scope(raised).any(|one| one.range() == suspect.range()) && classifier.is_open(suspect);
    let usage = classifier.finder.counts.exact_usage(suspect.token);
    let weights = &classifier.finder.model.weights.ranking;
    let reasons = |one: &Ranked| {
        let sum = |terms: Range<usize>| {
            terms.filter_map(|at| Some(one.terms[at] * weights.get(at)?)).sum::<f32>() / std::f32::consts::LN_10
        };
        Reasons {
            word: classifier.write(&suspect.word, one.candidate.first, &one.candidate.spelling),
            probability: one.probability,
            context: sum(CONTEXT_TERMS),
            slip: sum(SLIP_TERMS),
            workspace: sum(WORKSPACE_TERMS),
        }
    };
    Some(Explanation {
        word: text[suspect.range()].split_whitespace().collect::<Vec<_>>().join(" "),
        known: suspect.suspicion != Suspicion::NonWord,
        confidence: if is_raised { classifier.confidence(suspect, spelling) } else { 0.0 },
        uses: usage.total(),
        files: usage.files,
        candidates: classifier
            .with_ranking(suspect, spelling, |ranked| ranked.iter().take(EXPLAINED).map(reasons).collect()),
    })
}

pub(crate) fn suspect_at<'a>(suspects: &'a Suspects, range: &Range<usize>) -> Option<&'a Suspect> {
    let touches = |suspect: &&Suspect| suspect.range().start <= range.end && range.start < suspect.range().end;
    suspects.list.iter().find(|suspect| suspect.range() == *range).or_else(|| suspects.list.iter().find(touches))
}
