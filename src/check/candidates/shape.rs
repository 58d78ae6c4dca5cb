//! Whether a spelling could be a new word, made the way that people make them.

use crate::check::candidates::{Finder, OOV_FREQUENCY};
use crate::model::letters::{AFFIX_LETTERS, Side};
use crate::model::{Prefix, Token, Traits};
use crate::text::english;

/// The productivity of the endings that any word may take.
const REGULAR_ENDING: f32 = 10.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Shape {
    /// For the best reading as two words of three letters or more, how far the rarer is above an out-of-vocabulary word.
    pub compound: f32,
    /// The productivity of the best prefix and suffix that leave a word.
    pub prefix: f32,
    pub suffix: f32,
    /// The same for a suffix on a word that only the workspace knows.
    pub suffix_on_jargon: f32,
    /// Taking off the first or last letter leaves a word: the log frequency of the better, above an out-of-vocabulary word's.
    pub one_letter_more: f32,
    /// The known word that regular affixes make it from, and how far that is above an unknown word in frequency.
    root: Option<String>,
    pub derived: f32,
    /// It may be an abbreviation.
    pub starts_a_word: bool,
    /// How often the workspace uses its plural or singular, where the vocabulary has neither.
    pub own_forms: u32,
}

impl Shape {
    /// Whether `word` is `stem` with one of the endings that any word may take.
    pub fn inflects(&self, word: &str, stem: &str) -> bool {
        self.suffix >= REGULAR_ENDING && word.starts_with(stem)
    }

    /// Whether a word is made from the same root, give or take the root's last letter.
    pub fn shares_root(&self, word: &str) -> bool {
        self.root.as_deref().is_some_and(|root| word.contains(&root[..root.floor_char_boundary(root.len() - 1)]))
    }

    /// Whether it is two familiar words in one.
    pub fn is_compound(&self) -> bool {
        self.compound > 6.0
    }

    pub(crate) fn of(finder: &Finder, word: &str) -> Self {
        let vocabulary = &finder.model.vocabulary;
        let is_known = |stem: &str| vocabulary.traits(vocabulary.token(stem)).intersects(Traits::LOWER);
        let root = finder.model.is_english.then(|| english::root_of(word, 2, &is_known)).flatten();
        let other_number = word.strip_suffix('s').map_or_else(|| format!("{word}s"), str::to_owned);
        let mut shape = Self {
            derived: root
                .as_deref()
                .map_or(0.0, |root| vocabulary.frequency(vocabulary.token(root)).max(-16.0) - OOV_FREQUENCY),
            root,
            starts_a_word: vocabulary.index.prefix(word).is_some_and(Prefix::continues),
            own_forms: finder.counts.usage(Token::oov(&other_number)).total(),
            ..Self::default()
        };
        let letters = word.chars().count();
        for (before, (at, _)) in word.char_indices().enumerate().skip(1) {
            let (halves, after) = (<[&str; 2]>::from(word.split_at(at)), letters - before);
            let tokens = halves.map(|half| finder.model.vocabulary.token(half));
            let [left, right] = tokens.map(|token| (finder.frequency(token) - OOV_FREQUENCY).max(0.0));
            let productivity = |side, affix| f32::from(finder.model.letters.productivity(side, affix));
            if before >= 3 && after >= 3 {
                shape.compound = shape.compound.max(left.min(right));
            }
            if before <= AFFIX_LETTERS && after >= 3 && right > 0.0 {
                shape.prefix = shape.prefix.max(productivity(Side::Prefix, halves[0]));
            }
            if after <= AFFIX_LETTERS && before >= 3 && left > 0.0 {
                let best = if tokens[0].is_oov() { &mut shape.suffix_on_jargon } else { &mut shape.suffix };
                *best = best.max(productivity(Side::Suffix, halves[1]));
            }
            if before == 1 || after == 1 {
                shape.one_letter_more = shape.one_letter_more.max(if before == 1 { right } else { left });
            }
        }
        shape
    }
}
