//! Says why a word was judged as it was.

use std::ops::Range;

use super::doubt::{Doubt, Doubts, Suspicion};
use super::judge::Judge;
use super::ranking::{CONTEXT_TERMS, Ranked, SLIP_TERMS, WORKSPACE_TERMS};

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

/// Explains the doubt that covers `range`, or else the first that touches it.
///
/// `raised` are the doubts that a check raises. A word that raises none gets no confidence.
pub(super) fn explain(
    judge: &Judge,
    all: &Doubts,
    raised: &Doubts,
    text: &str,
    range: Range<usize>,
) -> Option<Explanation> {
    let doubt = doubt_at(all, &range)?;
    let spelling = all.spelling(doubt);
    let is_raised = judge.hearable(raised).any(|one| one.range() == doubt.range()) && judge.is_open(doubt);
    let usage = judge.finder.counts.usage(doubt.token);
    let weights = &judge.finder.model.weights.ranking;
    let reasons = |one: &Ranked| {
        let sum = |terms: Range<usize>| {
            terms.filter_map(|at| Some(one.terms[at] * weights.get(at)?)).sum::<f32>() / std::f32::consts::LN_10
        };
        Reasons {
            word: judge.write(&doubt.word, one.candidate.first, &one.candidate.spelling),
            probability: one.probability,
            context: sum(CONTEXT_TERMS),
            slip: sum(SLIP_TERMS),
            workspace: sum(WORKSPACE_TERMS),
        }
    };
    Some(Explanation {
        word: text[doubt.range()].split_whitespace().collect::<Vec<_>>().join(" "),
        known: doubt.suspicion != Suspicion::NonWord,
        confidence: if is_raised { judge.confidence(doubt, spelling) } else { 0.0 },
        uses: usage.total(),
        files: usage.files,
        candidates: judge.with_ranking(doubt, spelling, |ranked| ranked.iter().take(EXPLAINED).map(reasons).collect()),
    })
}

pub(super) fn doubt_at<'a>(doubts: &'a Doubts, range: &Range<usize>) -> Option<&'a Doubt> {
    let touches = |doubt: &&Doubt| doubt.range().start <= range.end && range.start < doubt.range().end;
    doubts.list.iter().find(|doubt| doubt.range() == *range).or_else(|| doubts.list.iter().find(touches))
}
