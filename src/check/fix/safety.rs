//! The first test of a safe fix: the word is surely a slip, for one clear correction, and the author does not mean it.

use tracing::debug;

use crate::check::candidates::context::Context;
use crate::check::candidates::ranking::Ranked;
use crate::check::candidates::{Candidate, Finder};
use crate::check::classify::features::other_usage;
use crate::check::detect::reader::is_capitalised;
use crate::check::detect::suspect::{Suspect, Suspicion};
use crate::model::Traits;
use crate::text::english::{Form, coinage};
use crate::text::{Case, Gap, Place, Word};

// These fix over half of the slips in the histories of ten projects and books, with no wrong edit there.
const LEAST_CONFIDENCE: f32 = 0.95;
/// Of the first candidate, if no other is as few edits away, and if one is.
const LEAST_PROBABILITY: f32 = 0.95;
const LEAST_IF_CONTESTED: f32 = 0.99;
/// A word that stands in this many other phrases is part of the author's vocabulary. A slip that was pasted keeps
/// its neighbours.
const MANY_PHRASES: u32 = 3;
/// A word of so few letters is one edit from a common word by chance, so one other phrase is enough.
const SHORT: usize = 6;
/// The most letters in an ending that grammar chooses, such as `ing`.
const ENDING: usize = 3;
/// By how much, in log probability, another ending must suit the place better to cast doubt on a fix.
const CLEARLY_BETTER: f32 = 1.0;

pub(crate) fn is_safe(context: &Context, spelling: &str, confidence: f32, ranked: &[Ranked]) -> bool {
    let (Context { finder, suspect, .. }, [best, others @ ..]) = (context, ranked) else { return false };
    if suspect.suspicion != Suspicion::NonWord || confidence < LEAST_CONFIDENCE || !is_editable(&suspect.word) {
        return false;
    }
    let objection = match is_clear(finder, spelling, best, others) && !calls_for_other_ending(context, spelling, best) {
        true => may_be_meant(finder, suspect, spelling, best),
        false => Some("it has no one clear correction"),
    };
    objection.inspect(|objection| debug!("`{spelling}` is not safe to fix: {objection}")).is_none()
}

fn is_clear(finder: &Finder, spelling: &str, best: &Ranked, others: &[Ranked]) -> bool {
    let fix = best.candidate;
    let mut as_near = others.iter().map(|other| other.candidate).filter(|other| other.distance <= fix.distance);
    let least = if as_near.clone().next().is_some() { LEAST_IF_CONTESTED } else { LEAST_PROBABILITY };
    // Three words of context cannot choose between `operators` and `operates`.
    let stem = fix.spelling.get(..fix.spelling.len().saturating_sub(ENDING)).filter(|stem| stem.len() > ENDING + 1);
    let stem = stem.filter(|_| !coinage::is_mechanical_slip(spelling, &fix.spelling));
    best.probability >= least
        && fix.second.is_none()
        && finder.model.vocabulary.traits(fix.first).intersects(Traits::STANDARD)
        && !stem.is_some_and(|stem| as_near.any(|other| other.second.is_none() && other.spelling.starts_with(stem)))
}

/// Whether the slip is in the ending, and a form of the same root suits the place better. People who rewrite an
/// ending leave words that are nearest to neither the old one nor the new.
fn calls_for_other_ending(context: &Context, spelling: &str, best: &Ranked) -> bool {
    let (fix, vocabulary) = (&best.candidate.spelling, &context.finder.model.vocabulary);
    let kept = fix.len().saturating_sub(ENDING);
    if !fix.get(..kept).is_some_and(|stem| spelling.starts_with(stem)) || coinage::is_mechanical_slip(spelling, fix) {
        return false;
    }
    let roots = (kept.saturating_sub(1).max(ENDING + 2)..=fix.len()).filter_map(|end| fix.get(..end));
    let forms = roots.flat_map(|root| Form::ALL.into_iter().flat_map(|form| form.of(root)));
    let fit_of = |first| context.fit(&Candidate { first, ..Candidate::default() }, 0);
    forms
        .filter_map(|form| vocabulary.find(&form))
        .any(|form| fit_of(form).in_place() > best.fit.in_place() + CLEARLY_BETTER)
}

/// Why the author may have wanted the word as it is.
fn may_be_meant(finder: &Finder, suspect: &Suspect, spelling: &str, best: &Ranked) -> Option<&'static str> {
    let (word, fix) = (&suspect.word, &best.candidate.spelling);
    let vocabulary = &finder.model.vocabulary;
    let is_word = |word: &str| {
        vocabulary.find(word).is_some_and(|token| {
            vocabulary.traits(token).intersects(Traits::PLAIN | Traits::JARGON)
                && vocabulary.frequency(token) > coinage::FAMILIAR
        })
    };
    let is_near_many = spelling.len() <= SHORT && !coinage::is_mechanical_slip(spelling, fix);
    let fits = best.fit.left.seen || best.fit.right.seen || best.fit.uses > 0;
    if !suspect.token.is_oov() || suspect.attestation > 0 {
        Some("others write it too")
    } else if is_capitalised(word) || (word.case != Case::Lower && suspect.capitals_beside > 0) {
        Some("it may be a name")
    } else if !spelling.is_ascii() || !fix.is_ascii() {
        Some("it has letters of another language")
    } else if other_phrases(finder, suspect) >= if is_near_many { 1 } else { MANY_PHRASES } {
        Some("the workspace uses it in many phrases")
    } else if coinage::is_variant(spelling, fix) {
        Some("it may be a variant")
    } else if coinage::is_derived(spelling, fix, is_word) {
        Some("it may be derived from another word")
    } else if coinage::is_scientific(spelling, fix) {
        Some("it may be a term of science")
    } else if !fits && !coinage::is_mechanical_slip(spelling, fix) {
        Some("nothing around it calls for the correction")
    } else {
        None
    }
}

/// At least this many of the workspace's uses of the word have other neighbours than the suspect has.
fn other_phrases(finder: &Finder, suspect: &Suspect) -> u32 {
    let pairs = [[suspect.left(), suspect.token], [suspect.token, suspect.right()]].into_iter();
    let pairs = pairs.filter(|pair| !pair.iter().any(|token| token.is_marker()));
    let copies = pairs.map(|[first, second]| finder.counts.pair(first, second)).min().unwrap_or(0);
    let others = finder.counts.usage(suspect.token).total().saturating_sub(copies);
    others.min(other_usage(finder, suspect).total())
}

/// Whether the reader calls the word's place prose or a comment.
pub(crate) fn is_editable(word: &Word) -> bool {
    let is_in_phrase = [word.before, word.after].iter().any(|gap| matches!(gap, Gap::Space | Gap::Edge));
    matches!(word.place, Place::Prose | Place::Comment) && !word.quoted && is_in_phrase
}
