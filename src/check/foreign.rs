//! Tells a sentence in another language from a badly spelt one.

use super::candidates::{Depth, Finder};
use super::doubt::{Doubt, Doubts, Suspicion};
use super::reader::is_capitalised;
use crate::model::Token;

/// How many of a word's candidates are tried, and how probable their slips must be.
const TRIED: usize = 3;
const PLAIN_SLIP: f32 = -9.0;
/// The most strange words of a sentence that are looked at.
const MOST_STRANGERS: usize = 24;
/// A foreign sentence has at least this many that no correction explains.
const LEAST_UNEXPLAINED: usize = 2;

/// Both have many strange words, but only the second reads well once they are corrected.
pub(super) fn is_foreign(finder: &Finder, doubts: &Doubts, sentence: &[Doubt]) -> bool {
    let summary = sentence[0].sentence;
    let (words, strangers) = (usize::from(summary.words), usize::from(summary.strangers));
    if words < 3
        || strangers < 2
        || strangers * 5 < words
        || usize::from(summary.common.max(summary.fluent)) * 4 > words
    {
        return false;
    }
    // Names and jargon are strange in every language.
    let is_named = |doubt: &Doubt| is_capitalised(&doubt.word) || finder.counts.usage(doubt.token).code > 0;
    let strange = sentence.iter().filter(|doubt| doubt.suspicion == Suspicion::NonWord).take(MOST_STRANGERS);
    if strange.clone().filter(|doubt| !is_named(doubt)).count() < LEAST_UNEXPLAINED {
        return false;
    }
    let dossier = |doubt: &Doubt| finder.dossier(doubts.spelling(doubt), Suspicion::NonWord, Depth::Quick);
    let corrections = |doubt: &Doubt| {
        let dossier = dossier(doubt);
        let plain = dossier.candidates.iter().filter(|one| one.slip > PLAIN_SLIP && one.second.is_none());
        plain.take(TRIED).map(|one| one.first).collect::<Vec<_>>()
    };
    let strange: Vec<(&Doubt, Vec<Token>)> = strange.map(|doubt| (doubt, corrections(doubt))).collect();
    let readings = |token: Token| match strange.iter().find(|(doubt, _)| doubt.token == token) {
        Some((_, corrections)) => corrections.clone(),
        None if token.is_marker() || token.is_outside() => Vec::new(),
        None => vec![token],
    };
    let go_together = |firsts: &[Token], seconds: &[Token]| {
        let mut links = firsts.iter().flat_map(|&a| seconds.iter().map(move |&b| finder.model.ngrams.pair(a, b)));
        links.any(|link| link.seen && link.ratio > 0.0)
    };
    let reads_well = |(doubt, own): &&(&Doubt, Vec<Token>)| {
        // An item of a list has no neighbours to go with.
        let stands_alone = doubt.left().is_marker() && doubt.right().is_marker() && !own.is_empty();
        stands_alone || go_together(&readings(doubt.left()), own) || go_together(own, &readings(doubt.right()))
    };
    let is_jargon = |doubt: &Doubt| is_named(doubt) || dossier(doubt).shape.is_compound();
    let (explained, unexplained): (Vec<_>, Vec<_>) =
        strange.iter().filter(|one| !is_jargon(one.0)).partition(reads_well);
    unexplained.len() >= explained.len().max(LEAST_UNEXPLAINED)
}
