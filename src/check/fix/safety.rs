//! Which fixes may be applied unasked.

use crate::check::candidates::ranking::Ranked;
use crate::check::candidates::{Depth, Finder};
use crate::check::classify::features::other_usage;
use crate::check::detect::reader::is_capitalised;
use crate::check::detect::suspect::{Suspect, Suspicion};
use crate::model::Traits;
use crate::text::{Case, Gap, Place, Word};

const LEAST_CONFIDENCE: f32 = 0.95;
/// Of the first candidate, if no other is as few edits away, and if one is.
const LEAST_PROBABILITY: f32 = 0.95;
const LEAST_IF_CONTESTED: f32 = 0.997;
/// A word that the workspace uses more often, or in code, may be meant, and needs more confidence.
const MOST_OTHER_USES: u32 = 3;
const LEAST_IF_IN_USE: f32 = 0.99;

pub(crate) fn is_safe(finder: &Finder, suspect: &Suspect, spelling: &str, confidence: f32, ranked: &[Ranked]) -> bool {
    let (word, [best, others @ ..]) = (&suspect.word, ranked) else { return false };
    let fix = best.candidate;
    let is_contested = others.iter().any(|other| other.candidate.distance <= fix.distance);
    let is_clear = best.probability >= if is_contested { LEAST_IF_CONTESTED } else { LEAST_PROBABILITY }
        && fix.second.is_none()
        && finder.model.vocabulary.traits(fix.first).any(Traits::STANDARD);

    let usage = other_usage(finder, suspect);
    let may_be_name = is_capitalised(word) || (word.case != Case::Lower && suspect.capitals_beside > 0);
    let is_fix_with_ending =
        || finder.candidates(spelling, Suspicion::NonWord, Depth::Quick).shape.inflects(spelling, &fix.spelling);
    let may_be_meant = || {
        let is_heard_of = !suspect.token.is_oov() || suspect.attestation > 0;
        let is_in_use = usage.code > 0 || usage.total() > MOST_OTHER_USES;
        is_heard_of || may_be_name || (is_in_use && confidence < LEAST_IF_IN_USE) || is_fix_with_ending()
    };
    suspect.suspicion == Suspicion::NonWord
        && confidence >= LEAST_CONFIDENCE
        && is_editable(word)
        && is_clear
        && !may_be_meant()
}

/// Whether the word stands where a change cannot break a program or an example.
pub(crate) fn is_editable(word: &Word) -> bool {
    let is_in_phrase = [word.before, word.after].iter().any(|gap| matches!(gap, Gap::Space | Gap::Edge));
    matches!(word.place, Place::Prose | Place::Comment) && !word.quoted && is_in_phrase
}
