//! Tells a sentence in another language from a badly spelt one.

use crate::check::candidates::{Depth, Finder};
use crate::check::detect::reader::is_capitalised;
use crate::check::detect::suspect::{Suspect, Suspects, Suspicion};
use crate::model::Token;

/// How many of a word's candidates are tried, and how probable their slips must be.
const TRIED: usize = 3;
const PLAIN_SLIP: f32 = -9.0;
/// The most strange words of a sentence that are looked at.
const MOST_OOV_WORDS: usize = 24;
/// A foreign sentence has at least this many that no correction explains.
const LEAST_UNEXPLAINED: usize = 2;

/// A slip as likely as this, in a word as frequent, is what poor spellers write.
const COMMON_SLIP: f32 = -7.5;
const COMMON_WORD: f32 = -12.5;
/// One as likely as this is a well-known misspelling.
const HABITUAL_SLIP: f32 = -3.0;

/// From this share of slips a sentence is badly spelt, unless its file says otherwise.
pub(super) const BADLY_SPELT: f32 = 0.75;

/// Whether at least two of the sentence's unknown words, and this share of them, are common slips in common words.
pub(super) fn has_slips(finder: &Finder, suspects: &Suspects, sentence: &[Suspect], share: f32) -> bool {
    let unknown = sentence.iter().filter(|suspect| suspect.suspicion == Suspicion::NonWord).take(MOST_OOV_WORDS);
    let is_slip = |suspect: &&Suspect| {
        let spelling = suspects.spelling(suspect);
        let set = finder.candidates(spelling, Suspicion::NonWord, Depth::Quick);
        let is_common = |token| finder.model.vocabulary.frequency(token) > COMMON_WORD && !Token::is_oov(token);
        set.candidates.iter().any(|one| one.slip > COMMON_SLIP && is_common(one.first))
    };
    let count = unknown.clone().count();
    // Each costs a search, so they stop at the first that is one too many.
    let spare = count.checked_sub(((count as f32 * share).ceil() as usize).max(2));
    spare.is_some_and(|spare| unknown.filter(|suspect| !is_slip(suspect)).nth(spare).is_none())
}

/// Whether the sentence has many unknown words, and still reads badly once they are corrected.
pub(super) fn resists_correction(finder: &Finder, suspects: &Suspects, sentence: &[Suspect]) -> bool {
    let summary = sentence[0].sentence;
    let (words, oov_words) = (usize::from(summary.words), usize::from(summary.oov_words));
    if words < 3
        || oov_words < 2
        || oov_words * 5 < words
        || usize::from(summary.common.max(summary.fluent)) * 4 > words
    {
        return false;
    }
    // Names and jargon are strange in every language.
    let is_named = |suspect: &Suspect| is_capitalised(&suspect.word) || finder.counts.usage(suspect.token).code > 0;
    let strange = sentence.iter().filter(|suspect| suspect.suspicion == Suspicion::NonWord).take(MOST_OOV_WORDS);
    if strange.clone().filter(|suspect| !is_named(suspect)).count() < LEAST_UNEXPLAINED {
        return false;
    }
    if has_slips(finder, suspects, sentence, BADLY_SPELT) {
        return false;
    }
    let set = |suspect: &Suspect| finder.candidates(suspects.spelling(suspect), Suspicion::NonWord, Depth::Quick);
    let corrections = |suspect: &Suspect| {
        let set = set(suspect);
        let plain = set.candidates.iter().filter(|one| one.slip > PLAIN_SLIP && one.second.is_none());
        plain.take(TRIED).map(|one| one.first).collect::<Vec<_>>()
    };
    let strange: Vec<(&Suspect, Vec<Token>)> = strange.map(|suspect| (suspect, corrections(suspect))).collect();
    let readings = |token: Token| match strange.iter().find(|(suspect, _)| suspect.token == token) {
        Some((_, corrections)) => corrections.clone(),
        None if token.is_marker() || token.is_oov() => Vec::new(),
        None => vec![token],
    };
    let go_together = |firsts: &[Token], seconds: &[Token]| {
        let mut links = firsts.iter().flat_map(|&a| seconds.iter().map(move |&b| finder.model.ngrams.pair(a, b)));
        links.any(|link| link.seen && link.ratio > 0.0)
    };
    let reads_well = |(suspect, own): &&(&Suspect, Vec<Token>)| {
        // An item of a list has no neighbours to go with.
        let stands_alone = suspect.left().is_marker() && suspect.right().is_marker() && !own.is_empty();
        stands_alone || go_together(&readings(suspect.left()), own) || go_together(own, &readings(suspect.right()))
    };
    let is_jargon = |suspect: &Suspect| is_named(suspect) || set(suspect).shape.is_compound();
    // In a sentence with native words of grammar, such a slip is no sign of another language.
    let is_habit = |suspect: &Suspect| {
        summary.common > 0 && set(suspect).candidates.iter().any(|one| one.slip > HABITUAL_SLIP && one.sounds_alike)
    };
    let (explained, unexplained): (Vec<_>, Vec<_>) =
        strange.iter().filter(|one| !is_jargon(one.0) && !is_habit(one.0)).partition(reads_well);
    unexplained.len() >= explained.len().max(LEAST_UNEXPLAINED)
}
