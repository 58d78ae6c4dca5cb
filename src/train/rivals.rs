//! Finds, for each word of the vocabulary, the words that it is likeliest to be typed for.

use foldhash::HashMap;
use rayon::prelude::*;

use crate::model::{Model, Rival, Token, Traits};

/// All of these are natural logarithms. A rarer word is nobody's rival.
const LEAST_FREQUENCY: f32 = -14.0;
/// Words this frequent stand in for each other far more often than their letters would suggest.
const HABITUAL: f32 = -8.5;
const HABITUAL_SLIP: f32 = -5.5;
const HOMOPHONE_SLIP: f32 = -3.0;
/// A rarer word has few rivals, and may be two edits from them.
const RARE: f32 = -14.5;
const LEAST_ODDS: f32 = -8.0;
const LEAST_ODDS_IF_RARE: f32 = -2.0;

/// One row for each token.
pub(super) fn find(model: &Model, homophones: &[Vec<String>]) -> Vec<Vec<Rival>> {
    let vocabulary = &model.vocabulary;
    let mut same_sound: HashMap<Token, Vec<Token>> = HashMap::default();
    for group in homophones {
        let tokens: Vec<Token> = group.iter().filter_map(|word| vocabulary.find(word)).collect();
        tokens.iter().for_each(|&token| same_sound.entry(token).or_default().extend(&tokens));
    }
    let words = (0..vocabulary.size() as u32).into_par_iter().map(Token::of_rank);
    let rows = words.map(|token| rivals_of(model, token, same_sound.get(&token).map_or(&[], Vec::as_slice)));
    std::iter::repeat_n(Vec::new(), Token::MARKERS as usize).chain(rows.collect::<Vec<_>>()).collect()
}

fn rivals_of(model: &Model, token: Token, same_sound: &[Token]) -> Vec<Rival> {
    let vocabulary = &model.vocabulary;
    let (word, traits, frequency) = (vocabulary.spelling(token), vocabulary.traits(token), vocabulary.frequency(token));
    let is_rare = frequency < RARE;
    if !traits.any(Traits::LOWER) {
        return Vec::new();
    }
    let near = vocabulary.index.near(&word, 1 + usize::from(word.len() > 6));
    let mut others: Vec<Token> =
        near.iter().map(|near| Token::of_rank(near.rank)).chain(same_sound.iter().copied()).collect();
    others.sort_unstable();
    others.dedup();

    let mut rivals: Vec<(f32, Rival)> = (others.into_iter())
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
            let homophone = same_sound.contains(&other) && other_traits.any(Traits::STANDARD);
            let mut slip = model.slips.log_probability(&meant, &word);
            if homophone && slip > -14.0 {
                slip = slip.max(HOMOPHONE_SLIP);
            } else if frequency.min(vocabulary.frequency(other)) > HABITUAL {
                slip = slip.max(HABITUAL_SLIP);
            }
            Some((vocabulary.frequency(other) + slip - frequency, Rival { token: other, slip, homophone }))
        })
        .filter(|rival| rival.0 > if is_rare { LEAST_ODDS_IF_RARE } else { LEAST_ODDS })
        .collect();
    rivals.sort_by(|a, b| b.0.total_cmp(&a.0));
    let most = if is_rare { 3 } else { 6 + 4 * usize::from(frequency > HABITUAL) };
    rivals.into_iter().take(most).map(|rival| rival.1).collect()
}

/// `use`, `uses` and `used`: to choose among them is grammar, not spelling.
fn is_inflection(a: &str, b: &str) -> bool {
    let stems = |word: &'_ str| ["", "s", "d", "es", "ed"].map(|ending| word.strip_suffix(ending).map(str::len));
    let shared = |length: usize| {
        length > 2 && stems(b).contains(&Some(length)) && a.as_bytes()[..length] == b.as_bytes()[..length]
    };
    stems(a).into_iter().flatten().any(shared)
}
