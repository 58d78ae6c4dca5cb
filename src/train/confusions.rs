//! Finds, for each word of the vocabulary, the words that it is likeliest to be typed for.

use foldhash::HashMap;
use rayon::prelude::*;

use super::error_pairs::ErrorPair;
use crate::model::{Confusion, Model, Token, Traits};
use crate::text::english::{self, Form};

/// All of these are natural logarithms. A rarer word is in no confusion set.
const LEAST_FREQUENCY: f32 = -14.0;
/// Words this frequent stand in for each other far more often than their letters would suggest.
const HABITUAL: f32 = -8.5;
const HABITUAL_SLIP: f32 = -5.5;
/// And the commonest of all, such as `if`, `is` and `in`, more often still.
const REFLEX: f32 = -6.0;
const REFLEX_SLIP: f32 = -4.5;
const HOMOPHONE_SLIP: f32 = -3.5;
/// Not logarithms: the probability of a slip that the error pairs have seen once, and the most that it can be.
const SLIP_PER_COUNT: f32 = 0.07;
const LIKELIEST_SLIP: f32 = 0.6;
/// A rarer word has a small set, and only of words that are far likelier.
const RARE: f32 = -14.5;
const LEAST_ODDS: f32 = -8.0;
const LEAST_ODDS_IF_RARE: f32 = -2.0;
const LEAST_ODDS_OF_FORM: f32 = -5.5;
/// Forms of one word are nearer than this in log frequency.
const MOST_FORM_GAP: f32 = 4.5;
/// The log of the number of sources from which a word that sounds like its neighbour is a variant of it.
const VARIANT_SPREAD: f32 = 2.5;

/// The probability of writing one form of a word for another, on the scale of the error pairs. These are estimates:
/// endings are dropped far more often than added, and seldom exchanged.
fn wrong_form(typed: Form, meant: Form) -> Option<f32> {
    match (typed, meant) {
        (Form::Base, Form::S) => Some(0.33),
        (Form::Base, Form::Past) => Some(0.3),
        (Form::S, Form::Base) => Some(0.14),
        (Form::Past, Form::Base) => Some(0.05),
        (Form::Base, Form::Ing) => Some(0.04),
        (Form::S, Form::Past) | (Form::Past, Form::S) | (Form::Ing, Form::Base) => Some(0.015),
        _ => None,
    }
}

/// One row for each token.
pub(super) fn find(model: &Model, homophones: &[Vec<String>], pairs: &[ErrorPair]) -> Vec<Vec<Confusion>> {
    let vocabulary = &model.vocabulary;
    let mut attested: HashMap<Token, Vec<Confusion>> = HashMap::default();
    for group in homophones {
        let tokens: Vec<Token> = group.iter().filter_map(|word| vocabulary.find(word)).collect();
        let standard = tokens.iter().filter(|&&token| vocabulary.traits(token).intersects(Traits::STANDARD));
        let confusions: Vec<Confusion> =
            standard.map(|&token| Confusion { token, slip: HOMOPHONE_SLIP, attested: true }).collect();
        tokens.iter().for_each(|&token| attested.entry(token).or_default().extend(&confusions));
    }
    for pair in pairs {
        if let (Some(typed), Some(token)) = (vocabulary.find(&pair.wrong), vocabulary.find(&pair.right)) {
            let slip = (pair.count * SLIP_PER_COUNT).min(LIKELIEST_SLIP).ln();
            attested.entry(typed).or_default().push(Confusion { token, slip, attested: true });
        }
    }
    let words = (0..vocabulary.size() as u32).into_par_iter().map(Token::of_rank);
    let rows = words.map(|token| confusions_of(model, token, attested.get(&token).map_or(&[], Vec::as_slice)));
    std::iter::repeat_n(Vec::new(), Token::MARKERS as usize).chain(rows.collect::<Vec<_>>()).collect()
}

fn confusions_of(model: &Model, token: Token, attested: &[Confusion]) -> Vec<Confusion> {
    let vocabulary = &model.vocabulary;
    let (word, traits, frequency) = (vocabulary.spelling(token), vocabulary.traits(token), vocabulary.frequency(token));
    let is_rare = frequency < RARE;
    // English gives capitals only to names, but German to every noun.
    let is_common_word = |traits: Traits| traits.intersects(Traits::LOWER) || !model.is_english;
    if !is_common_word(traits) {
        return Vec::new();
    }
    let near = vocabulary.index.near(&word, 1 + usize::from(word.len() > 6));
    let mut others: Vec<Token> = near
        .iter()
        .map(|near| Token::of_rank(near.rank))
        .chain(attested.iter().map(|confusion| confusion.token))
        .collect();
    others.sort_unstable();
    others.dedup();

    let mut confusions: Vec<(f32, Confusion)> = (others.into_iter())
        .filter(|&other| other != token && vocabulary.frequency(other) > LEAST_FREQUENCY)
        .filter_map(|other| {
            let (meant, other_traits) = (vocabulary.spelling(other), vocabulary.traits(other));
            let is_dialect = traits.dialects() != Traits::ALL_DIALECTS && traits.dialects() != other_traits.dialects();
            let is_variant = word.len() > 7
                && word[..word.floor_char_boundary(5)] == meant[..meant.floor_char_boundary(5)]
                && vocabulary.spread(token) >= VARIANT_SPREAD
                && english::sounds_alike(&word, &meant);
            if is_dialect
                || is_variant && !attested.iter().any(|one| one.token == other && one.slip > HOMOPHONE_SLIP)
                || !is_common_word(other_traits)
                || (traits.intersects(Traits::STANDARD)
                    && word.len().min(meant.len()) > 2
                    && english::shared_base(&word, &meant).is_some()
                    && !attested.iter().any(|one| one.token == other))
            {
                return None;
            }
            let mut slip = model.error_model.log_probability(&meant, &word);
            match frequency.min(vocabulary.frequency(other)) {
                REFLEX.. if word.len() > 1 => slip = slip.max(REFLEX_SLIP),
                HABITUAL.. => slip = slip.max(HABITUAL_SLIP),
                _ => {}
            }
            let attested = attested
                .iter()
                .filter(|confusion| confusion.token == other)
                .map(|confusion| confusion.slip)
                .reduce(f32::max);
            let confusion =
                Confusion { token: other, slip: slip.max(attested.unwrap_or(slip)), attested: attested.is_some() };
            Some((vocabulary.frequency(other) + confusion.slip - frequency, confusion))
        })
        .filter(|confusion| confusion.0 > if is_rare { LEAST_ODDS_IF_RARE } else { LEAST_ODDS })
        .collect();
    confusions.sort_by(|a, b| b.0.total_cmp(&a.0));
    let most = if is_rare { 3 } else { 6 + 4 * usize::from(frequency > HABITUAL) };
    confusions.truncate(most);
    if model.is_english && traits.intersects(Traits::STANDARD) && !is_rare {
        let odds = |one: Confusion| (vocabulary.frequency(one.token) + one.slip - frequency, one);
        confusions.extend(other_forms(model, &word).into_iter().map(odds).filter(|one| one.0 > LEAST_ODDS_OF_FORM));
        confusions.sort_by(|a, b| a.1.token.cmp(&b.1.token).then(b.0.total_cmp(&a.0)));
        confusions.dedup_by_key(|one| one.1.token);
        confusions.sort_by(|a, b| b.0.total_cmp(&a.0));
    }
    confusions.into_iter().map(|confusion| confusion.1).collect()
}

/// The other forms of an English word, as `uses` and `used` are of `use`.
fn other_forms(model: &Model, word: &str) -> Vec<Confusion> {
    let vocabulary = &model.vocabulary;
    let plain = |word: &str| {
        let is_plain = |&token: &Token| vocabulary.traits(token).intersects(Traits::PLAIN) && word.len() > 2;
        vocabulary.find(word).filter(is_plain).filter(|&token| vocabulary.frequency(token) > LEAST_FREQUENCY)
    };
    let own = vocabulary.frequency(vocabulary.token(word));
    let mut forms = Vec::new();
    for (base, typed) in english::analyses(word).into_iter().filter(|(base, _)| plain(base).is_some()) {
        for meant in Form::ALL {
            let Some(chance) = wrong_form(typed, meant) else { continue };
            let tokens =
                meant.of(&base).into_iter().filter(|form| form != word).filter_map(|form: String| plain(&form));
            // `thing` is no form of `the`, nor `bed` of `be`.
            let related = tokens.filter(|&token| (vocabulary.frequency(token) - own).abs() < MOST_FORM_GAP);
            forms.extend(related.map(|token| Confusion { token, slip: chance.ln(), attested: false }));
        }
    }
    forms
}
