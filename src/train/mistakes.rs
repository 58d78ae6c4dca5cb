//! The ways to get one word wrong.

use fastrand::Rng;
use foldhash::HashMap;

use super::error_pairs::ErrorPair;
use super::lines::is_word;
use crate::model::{Model, Token, Traits};
use crate::text::english;

/// How many misspellings come from the error pairs, where those have the word. The rest are slips of the fingers.
const LISTED_SHARE: f32 = 0.6;
const SECOND_SLIP: f32 = 0.1;
/// How many misspellings of an irregular form are its regular one.
const REGULARISED_SHARE: f32 = 0.15;
/// The total weight of slips at which a word is always replaced when its turn comes.
const FULL_WEIGHT: f32 = 1.8;
/// The likeliest confusions are also the hardest to notice, and so the most often left in.
const NOTORIETY: f32 = 4.0;
/// Coinages are made from words of at least this log frequency, since only those are offered as corrections.
const FAMILIAR: f32 = -12.0;

/// The ways to get each word wrong, each with a weight.
pub(super) struct Mistakes<'a> {
    pub model: &'a Model,
    listed: HashMap<&'a str, Vec<(&'a str, f32)>>,
    real: HashMap<Token, Vec<(Token, f32)>>,
    familiar: Vec<Token>,
}

impl<'a> Mistakes<'a> {
    pub fn new(model: &'a Model, pairs: &'a [ErrorPair]) -> Self {
        let mut mistakes = Self { model, listed: HashMap::default(), real: HashMap::default(), familiar: Vec::new() };
        let vocabulary = &model.vocabulary;
        let is_misspelling = |pair: &&ErrorPair| {
            is_word(&pair.wrong)
                && !vocabulary.traits(vocabulary.token(&pair.wrong)).intersects(Traits::STANDARD | Traits::RARE)
        };
        for pair in pairs.iter().filter(is_misspelling) {
            // The pairs say little of how common each is, and the likelier slips are the commoner.
            let likelihood = (0.25 * model.error_model.log_probability(&pair.right, &pair.wrong)).exp();
            mistakes.listed.entry(&pair.right).or_default().push((&pair.wrong, pair.count * likelihood));
        }
        for typed in (0..vocabulary.size() as u32).map(Token::of_rank) {
            // Fingers run to familiar words.
            let familiarity = (0.2 * (vocabulary.frequency(typed) + 7.0)).exp().min(1.0);
            for confusion in vocabulary.confusion_set(typed).map(|at| vocabulary.confusion(at)) {
                let chance = confusion.slip.exp();
                let weight = chance * (1.0 + NOTORIETY * chance) * familiarity;
                mistakes.real.entry(confusion.token).or_default().push((typed, weight));
            }
            mistakes.familiar.extend((vocabulary.frequency(typed) > FAMILIAR).then_some(typed));
        }
        mistakes
    }

    /// A misspelling, and whether it is one that people make out of habit.
    pub fn misspell(&self, word: &str, rng: &mut Rng) -> (String, bool) {
        match self.listed.get(word) {
            _ if word.contains('\'') && rng.f32() < LISTED_SHARE => (word.replace('\'', ""), true),
            _ if self.model.is_english
                && rng.f32() < REGULARISED_SHARE
                && let Some(regular) = english::regularised(word) =>
            {
                (regular, true)
            }
            Some(wrongs) if rng.f32() < LISTED_SHARE => (choose(wrongs, rng).to_owned(), true),
            _ if word.len() > 6 && rng.f32() < SECOND_SLIP => (slip(&slip(word, rng), rng), false),
            _ => (slip(word, rng), false),
        }
    }

    /// Another real word, or nothing as often as the word is seldom confused.
    pub fn confuse(&self, word: &str, rng: &mut Rng) -> Option<String> {
        let typed = self.real.get(&self.model.vocabulary.find(word)?)?;
        let chance = typed.iter().map(|one| one.1).sum::<f32>() / FULL_WEIGHT;
        (rng.f32() < chance).then(|| self.model.vocabulary.spelling(choose(typed, rng)))
    }

    /// A new word or name that happens to look like a slip in an unrelated word.
    pub fn coin(&self, rng: &mut Rng) -> Option<String> {
        let vocabulary = &self.model.vocabulary;
        let coined = self.misspell(&vocabulary.spelling(*rng.choice(&self.familiar)?), rng).0;
        (coined.len() > 2 && is_word(&coined) && vocabulary.find(&coined).is_none()).then_some(coined)
    }
}

pub(super) fn choose<T: Copy>(weighted: &[(T, f32)], rng: &mut Rng) -> T {
    let mut left = rng.f32() * weighted.iter().map(|one| one.1).sum::<f32>();
    let chosen = weighted.iter().find(|one| {
        left -= one.1;
        left <= 0.0
    });
    chosen.unwrap_or(&weighted[0]).0
}

/// Drops, swaps, doubles, adds or replaces one letter, and seldom the first.
fn slip(word: &str, rng: &mut Rng) -> String {
    let mut letters: Vec<char> = word.chars().collect();
    let at = match rng.usize(..letters.len()) {
        0 => rng.usize(..letters.len()),
        at => at,
    };
    let other = if rng.bool() && word.is_ascii() { rng.lowercase() } else { letters[rng.usize(..letters.len())] };
    match rng.u8(..100) {
        ..36 if letters.len() > 2 => _ = letters.remove(at),
        ..60 if at + 1 < letters.len() => letters.swap(at, at + 1),
        ..68 => letters.insert(at, letters[at]),
        68..82 => letters.insert(at + usize::from(rng.bool()), other),
        _ => letters[at] = other,
    }
    letters.into_iter().collect()
}
