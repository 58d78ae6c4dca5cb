//! Tells a sentence in another language from a badly spelt one.

use super::candidates::{Candidate, Depth, Finder};
use super::doubt::{Doubt, Doubts, Suspicion};

/// A slip at least this probable, in a word at least this frequent, explains a strange word.
const PLAIN_SLIP: f32 = -8.5;
const PLAIN_SCORE: f32 = -16.5;

/// Both have many strange words, but only in the second are nearly all of them plain slips.
pub(super) fn is_foreign(finder: &Finder, doubts: &Doubts, sentence: &[Doubt]) -> bool {
    let summary = sentence[0].sentence;
    let (words, strangers) = (usize::from(summary.words), usize::from(summary.strangers));
    if words < 3 || strangers < 2 || strangers * 5 < words * 2 || usize::from(summary.common) * 4 > words {
        return false;
    }
    let is_plain = |one: &Candidate| {
        one.slip > PLAIN_SLIP && one.distance == 1 && finder.frequency(one.first) + one.slip > PLAIN_SCORE
    };
    let is_explained = |doubt: &&Doubt| {
        let dossier = || finder.dossier(doubts.spelling(doubt), Suspicion::NonWord, Depth::Quick);
        doubt.suspicion == Suspicion::NonWord && doubt.letters > 2 && dossier().candidates.iter().any(is_plain)
    };
    // Names and jargon are strange in every language, and a list of them has no neighbours worth the name.
    let is_name = |doubt: &&Doubt| doubt.suspicion == Suspicion::NonWord && super::reader::is_capitalised(&doubt.word);
    let accounted = sentence.iter().take(255).filter(|doubt| is_name(doubt) || is_explained(doubt)).count();
    let unexplained = strangers.saturating_sub(accounted);
    unexplained >= 2 && unexplained * 4 >= words
}
