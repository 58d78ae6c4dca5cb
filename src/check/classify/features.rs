//! The evidence that a decision weighs. New features go last, so that stored weights keep their meaning.

use crate::check::candidates::ranking::{Context, Fit, Ranked};
use crate::check::candidates::{CandidateSet, Finder};
use crate::check::counts::Usage;
use crate::check::detect::profile::TextProfile;
use crate::check::detect::reader::is_capitalised;
use crate::check::detect::suspect::{Suspect, Suspicion};
use crate::model::{Token, Traits, Vocabulary};
use crate::text::{Case, Gap, Place};

/// The features that need no candidates, and so come first.
pub(crate) const EARLY_FEATURES: usize = 50;
const LATE_FEATURES: usize = 56;
pub(crate) const FEATURES: usize = EARLY_FEATURES + LATE_FEATURES;

/// Further copies of a phrase say nothing new about the words in it.
const MOST_COPIES: u32 = 60;

fn log_count(count: u32) -> f32 {
    if count == 0 { 0.0 } else { (count as f32 + 1.0).ln() }
}

/// How many uses of the suspect's word are surplus copies, where nearly all its uses have these same neighbours.
pub(crate) fn surplus_copies(finder: &Finder, suspect: &Suspect) -> u32 {
    let usage = finder.counts.usage(suspect.token);
    if suspect.suspicion != Suspicion::NonWord || usage.code > 0 || usage.total() <= MOST_COPIES {
        return 0;
    }
    let pairs = [[suspect.left(), suspect.token], [suspect.token, suspect.right()]].into_iter();
    let pairs = pairs.filter(|pair| !pair.iter().any(|token| token.is_marker()));
    let copies = pairs.map(|[first, second]| finder.counts.pair(first, second)).min().unwrap_or(0);
    if copies < usage.total() / 10 * 9 { 0 } else { copies.saturating_sub(MOST_COPIES) }
}

/// How the workspace uses the suspect's word, leaving out this occurrence and its surplus copies.
pub(crate) fn other_usage(finder: &Finder, suspect: &Suspect) -> Usage {
    let (word, left_out) = (&suspect.word, 1 + surplus_copies(finder, suspect));
    let if_so = |is_so: bool| u32::from(is_so) * left_out;
    let own = Usage {
        prose: if_so(matches!(word.place, Place::Prose | Place::Comment)),
        strings: if_so(word.place == Place::String),
        code: if_so(word.place == Place::Code),
        declared: if_so(word.declared),
        capitalised: if_so(word.place != Place::Code && is_capitalised(word)),
        files: 1,
    };
    let others = finder.counts.usage(suspect.token).combine(own, u32::saturating_sub);
    Usage { files: others.files.min(others.total()), ..others }
}

pub(crate) fn early(
    finder: &Finder,
    suspect: &Suspect,
    spelling: &str,
    profiles: [TextProfile; 2],
) -> [f32; EARLY_FEATURES] {
    let (word, sentence, [file, workspace]) = (&suspect.word, &suspect.sentence, profiles);
    let usage = other_usage(finder, suspect);
    let beside = |gap| f32::from(word.before == gap) + f32::from(word.after == gap);
    let share = |count: u8| f32::from(count) / (f32::from(sentence.words) + 2.0);
    // A typo that was pasted keeps its neighbours; jargon changes them.
    let left_out = 1 + surplus_copies(finder, suspect);
    let pasted = |first, second| {
        finder.counts.pair(first, second).saturating_sub(left_out) as f32 / ((usage.prose + usage.strings) as f32 + 1.0)
    };
    let surprise = finder.model.letters.surprise(spelling);
    let letters = f32::from(suspect.letters);
    [
        f32::from(word.place == Place::Comment),
        f32::from(word.place == Place::String),
        f32::from(word.place == Place::Code),
        f32::from(word.quoted),
        f32::from(word.case == Case::Title && word.place != Place::Code),
        f32::from(is_capitalised(word) && word.place != Place::Code),
        f32::from(word.case == Case::Upper),
        letters.ln(),
        f32::from(letters < 3.0),
        f32::from(letters < 4.0),
        f32::from(word.before == Gap::Space),
        f32::from(word.after == Gap::Space),
        beside(Gap::Hyphen),
        beside(Gap::Joint),
        beside(Gap::Edge),
        beside(Gap::Opaque),
        f32::from(suspect.right() == Token::POSSESSIVE),
        f32::from(!spelling.is_ascii()),
        f32::from(spelling.contains('\'')),
        f32::from(suspect.attestation % Vocabulary::OBSCURE),
        f32::from(suspect.attestation >= Vocabulary::OBSCURE),
        f32::from(suspect.token.is_oov()),
        log_count(usage.prose),
        log_count(usage.strings),
        log_count(usage.code),
        log_count(usage.declared),
        log_count(usage.files),
        f32::from(usage.total() == 0),
        usage.capitalised as f32 / ((usage.prose + usage.strings) as f32 + 1.0),
        pasted(suspect.left(), suspect.token),
        pasted(suspect.token, suspect.right()),
        workspace.size,
        workspace.oov_share,
        workspace.generality,
        file.size,
        file.oov_share,
        file.generality,
        file.code_share,
        log_count(sentence.words.into()),
        share(sentence.oov_words.saturating_sub(suspect.token.is_oov().into())),
        share(sentence.common),
        share(sentence.capitalised.saturating_sub(is_capitalised(word).into())),
        f32::from(suspect.capitals_beside),
        f32::from(suspect.left().is_oov()) + f32::from(suspect.right().is_oov()),
        surprise.total.min(60.0),
        surprise.total / (letters + 1.0),
        surprise.worst,
        f32::from(word.before == Gap::Hyphen),
        f32::from(suspect.identifier.mentioned),
        f32::from(word.place == Place::Code && finder.counts.declares(suspect.identifier.key)),
    ]
}

pub(crate) fn late(finder: &Finder, context: &Context, set: &CandidateSet, ranked: &[Ranked]) -> [f32; LATE_FEATURES] {
    let (vocabulary, typed, shape) = (&finder.model.vocabulary, &set.typed, &set.shape);
    let own = context.fit(typed, 1 + surplus_copies(finder, context.suspect));
    let traits = vocabulary.traits(typed.first);
    let of_word = [
        shape.compound,
        shape.prefix,
        shape.suffix,
        shape.suffix_on_jargon,
        shape.one_letter_more,
        f32::from(traits.any(Traits::STANDARD)),
        f32::from(traits.any(Traits::JARGON)),
        vocabulary.spread(typed.first),
        typed.second.map_or(0.0, |second| finder.frequency(second).min(finder.frequency(typed.first))),
        typed.spelling.split_once(' ').map_or(0.0, |(a, b)| (a.len().min(b.len()) as f32).ln()),
    ];
    let mut features = [0.0; LATE_FEATURES];
    let mut filled = features.iter_mut();
    let mut add = |values: &[f32]| values.iter().zip(&mut filled).for_each(|(value, feature)| *feature = *value);
    add(&of_word);
    add(&of_fit(&own));
    let Some(best) = ranked.first() else { return features };

    let (candidate, fit) = (best.candidate, &best.fit);
    let (meant, word) = (candidate.spelling.as_str(), typed.spelling.as_str());
    let traits = vocabulary.traits(candidate.first);
    let surprise = |word| finder.model.letters.surprise(word).total;
    let last_but_one = |word: &str| word.char_indices().next_back().map_or(0, |(at, _)| at);
    let ends_differ = meant.starts_with(&word[..last_but_one(word)]) && word.starts_with(&meant[..last_but_one(meant)]);
    add(&of_fit(fit));
    add(&[
        1.0,
        best.score - best.probability.ln(),
        best.probability,
        candidate.slip,
        f32::from(candidate.distance),
        f32::from(candidate.sounds_alike),
        f32::from(candidate.second.is_some()),
        f32::from(candidate.first.is_oov()),
        f32::from(traits.any(Traits::STANDARD)),
        f32::from(traits.any(Traits::LOWER)),
        f32::from(context.mends_identifier(candidate)),
        f32::from(meant.starts_with(word)),
        f32::from(meant.ends_with(word) || word.ends_with(meant)),
        f32::from(ends_differ),
        f32::from(ends_differ && (meant.ends_with('s') || word.ends_with('s'))),
        f32::from(meant.contains('\'') != word.contains('\'')),
        meant.len() as f32 - word.len() as f32,
        (surprise(word) - surprise(meant)).clamp(-20.0, 20.0),
        (fit.prior + fit.usage + fit.context() + candidate.slip - own.prior - own.usage - own.context())
            .clamp(-30.0, 30.0),
        (fit.left.ratio - own.left.ratio).min(fit.right.ratio - own.right.ratio),
        (fit.prior + fit.usage + fit.window + candidate.slip - own.prior - own.usage - own.window).clamp(-30.0, 30.0),
        f32::from(shape.inflects(word, meant)),
        f32::from(shape.inflects(word, meant)) * log_count(own.uses),
        // Only the likeliest slips are made again and again.
        (candidate.slip + 4.0).max(-8.0) * log_count(own.uses),
    ]);
    features
}

fn of_fit(fit: &Fit) -> [f32; 11] {
    [
        fit.prior.max(-30.0),
        fit.left.ratio,
        fit.right.ratio,
        f32::from(fit.left.seen) + f32::from(fit.right.seen),
        fit.triples,
        fit.triples_seen,
        fit.window,
        fit.usage,
        fit.pairs,
        log_count(fit.uses),
        log_count(fit.left_uses.min(fit.right_uses)) + 0.5 * log_count(fit.left_uses.max(fit.right_uses)),
    ]
}
