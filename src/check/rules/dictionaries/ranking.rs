//! Orders a dictionary's corrections, which come without frequencies.

use foldhash::HashSet;

use crate::check::candidates::Finder;
use crate::check::classify::MAX_SUGGESTIONS;
use crate::check::detect::language::unaccented;
use crate::check::fold;

/// The log probability of a slip in accents or capitals besides one in letters, and of a missing space.
const MARK_SLIP: f32 = -1.0;
const SPACE_SLIP: f32 = -8.0;
/// Articles and prepositions, which are the words that get joined to the next, have at most this many letters.
const SHORT_WORD: usize = 3;
/// Each letter makes a word about this much rarer, as a logarithm.
const PER_LETTER: f32 = -0.8;

/// The best few, by the error model and by how often the workspace uses them. Those that only mend accents come first.
pub(super) fn ranked(finder: &Finder, typed: &str, mut corrections: Vec<String>) -> Vec<String> {
    // The error model was learned on English, so it is shown only plain letters.
    let plain = |word: &str| fold(word).chars().map(unaccented).collect::<String>();
    let (plain_typed, counts) = (plain(typed), &finder.counts);
    let marks =
        |word: &str| word.chars().filter(|&letter| letter.is_uppercase() || unaccented(letter) != letter).count();
    let score = |correction: &str| {
        let (plain, token) = (plain(correction), finder.model.vocabulary.token(&fold(correction)));
        let slip = if correction.contains(' ') {
            SPACE_SLIP
        } else {
            finder.model.error_model.log_probability(&plain, &plain_typed)
        };
        let usage = (counts.usage(token).total() as f32).ln_1p();
        let length = PER_LETTER * plain.chars().count() as f32;
        (plain == plain_typed, slip + usage + length + MARK_SLIP * marks(correction).abs_diff(marks(typed)) as f32)
    };
    let mut seen = HashSet::default();
    corrections.retain(|correction| seen.insert(correction.clone()));
    // Most long words can be cut into two that nobody meant.
    let is_used = |half: &str| counts.usage(finder.model.vocabulary.token(&fold(half))).total() > 0;
    let is_short = |half: &str| half.chars().count() <= SHORT_WORD;
    corrections.retain(|one| one.split_once(' ').is_none_or(|(a, b)| is_short(a) || (is_used(a) && is_used(b))));
    let mut scored: Vec<((bool, f32), String)> = corrections.into_iter().map(|one| (score(&one), one)).collect();
    scored.sort_by(|(a, _), (b, _)| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
    scored.into_iter().take(MAX_SUGGESTIONS).map(|(_, correction)| correction).collect()
}
