//! Finds, for each word of the vocabulary, the words that it is likeliest to be typed for.

use foldhash::HashMap;
use rayon::prelude::*;

use super::error_pairs::ErrorPair;
use crate::model::{Confusion, Model, Token, Traits};

/// All of these are natural logarithms. A rarer word is nobody's rival.
const LEAST_FREQUENCY: f32 = -14.0;
/// Words this frequent stand in for each other far more often than their letters would suggest.
const HABITUAL: f32 = -8.5;
const HABITUAL_SLIP: f32 = -5.5;
const HOMOPHONE_SLIP: f32 = -3.5;
/// Not logarithms: the probability of a slip that the error pairs have seen once, and the most that it can be.
const SLIP_PER_COUNT: f32 = 0.07;
const LIKELIEST_SLIP: f32 = 0.6;
/// A rarer word has few rivals, and may be two edits from them.
const RARE: f32 = -14.5;
const LEAST_ODDS: f32 = -8.0;
const LEAST_ODDS_IF_RARE: f32 = -2.0;

/// One row for each token.
pub(super) fn find(model: &Model, homophones: &[Vec<String>], pairs: &[ErrorPair]) -> Vec<Vec<Confusion>> {
    let vocabulary = &model.vocabulary;
    let mut attested: HashMap<Token, Vec<Confusion>> = HashMap::default();
    for group in homophones {
        let tokens: Vec<Token> = group.iter().filter_map(|word| vocabulary.find(word)).collect();
        let standard = tokens.iter().filter(|&&token| vocabulary.traits(token).any(Traits::STANDARD));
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
    if !traits.any(Traits::LOWER) {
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
            if is_dialect
                || !other_traits.any(Traits::LOWER)
                || (traits.any(Traits::STANDARD) && is_inflection(&word, &meant))
            {
                return None;
            }
            let mut slip = model.error_model.log_probability(&meant, &word);
            if frequency.min(vocabulary.frequency(other)) > HABITUAL {
                slip = slip.max(HABITUAL_SLIP);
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
    confusions.into_iter().take(most).map(|confusion| confusion.1).collect()
}

/// `use`, `uses` and `used`: to choose among them is grammar, not spelling.
fn is_inflection(a: &str, b: &str) -> bool {
    let stems = |word: &'_ str| ["", "s", "d", "es", "ed"].map(|ending| word.strip_suffix(ending).map(str::len));
    let shared = |length: usize| {
        length > 2 && stems(b).contains(&Some(length)) && a.as_bytes()[..length] == b.as_bytes()[..length]
    };
    stems(a).into_iter().flatten().any(shared)
}
