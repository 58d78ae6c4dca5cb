//! Remembers what the model says of each distinct word, so that the model is asked once.

use std::hash::{Hash, Hasher};

use foldhash::HashMap;

use super::gate::{Confusable, STRAY_SLIP};
use crate::check::fold;
use crate::model::{Model, Prefix, Token, Traits};
use crate::text::english::{self, WordClass};
use crate::text::{Case, Word};

/// A part of a name with a higher log frequency in technical text is too common to be suspected.
const RARE_IN_NAMES: f32 = -10.5;

/// A folded word without its clitic, and the marker that stands for the clitic.
pub(crate) fn split_clitic(word: &str) -> Option<(&str, Token)> {
    let (stem, clitic) =
        word.rsplit_once('\'').filter(|(stem, clitic)| !stem.is_empty() && english::CLITICS.contains(clitic))?;
    Some((stem, if clitic == english::POSSESSIVE { Token::POSSESSIVE } else { Token::OPAQUE }))
}

/// Kept small, since a rare word's entry is fetched from memory each time.
pub(crate) struct Entry {
    pub token: Token,
    pub traits: Traits,
    pub attestation: u8,
    pub class: WordClass,
    /// Written in a script that the model does not cover.
    pub alien: bool,
    /// Known in any letter case, and neither a name nor an article.
    pub is_ordinary: bool,
    /// Seldom or never seen in technical text.
    pub is_rare: bool,
    pub letters: u8,
    /// How much likelier the word is in general text than in technical text, in eighths of a nat.
    pub generality: i8,
    pub frequency: f32,
    first_confusable: u32,
    confusables: u8,
    /// That of its best confusable.
    pub best_chance: f32,
    /// The log odds that it does not belong at all, before any context.
    pub stray_odds: f32,
    /// If longer words start with it.
    pub prefix: Option<Prefix>,
    /// A bit for each letter that follows it in those words, by [`letter_place`], and the place of its own first letter.
    next_letters: u32,
    first_letter: u8,
    spelling_at: u32,
    spelling_bytes: u16,
}

impl Entry {
    /// Whether the vocabulary has the word in this letter case. A capital that opens a sentence proves no name.
    #[inline]
    pub fn is_known(&self, case: Case, opens_sentence: bool) -> bool {
        let traits = self.traits;
        traits.intersects(Traits::LOWER)
            || match case {
                Case::Lower => false,
                Case::Title if opens_sentence => traits.intersects(Traits::TITLE | Traits::MIXED) && self.is_listed(),
                Case::Title => traits.intersects(Traits::TITLE | Traits::MIXED),
                Case::Upper => self.is_listed(),
            }
    }

    /// Whether an occurrence has a capital, and no dictionary has the word without one.
    #[inline]
    pub fn is_name(&self, word: &Word) -> bool {
        (word.case == Case::Title) & !self.traits.intersects(Traits::PLAIN | Traits::JARGON)
    }

    /// Whether the two may be the start of a word. Most pairs fail this, which is far quicker than a lookup.
    #[inline]
    pub fn may_join(&self, second: &Self) -> bool {
        self.next_letters >> second.first_letter & 1 != 0
    }

    /// In the vocabulary as more than somebody's name.
    #[inline]
    pub fn is_listed(&self) -> bool {
        self.traits.intersects(Traits::STANDARD | Traits::JARGON | Traits::RARE)
    }
}

/// One occurrence of a word.
#[derive(Clone, Copy)]
pub(crate) struct Occurrence {
    pub entry: u32,
    pub clitic: Option<Token>,
}

#[derive(Default)]
pub(crate) struct Lexicon {
    /// Most words are up to 16 ASCII letters, and serve as their own keys.
    short: HashMap<ShortKey, Occurrence>,
    long: HashMap<String, Occurrence>,
    pub entries: Vec<Entry>,
    spellings: String,
    confusables: Vec<Confusable>,
}

impl Lexicon {
    /// `start..end` of `text` holds only ASCII letters and apostrophes.
    #[inline(always)]
    pub fn find_ascii(&mut self, model: &Model, text: &str, start: usize, end: usize) -> Occurrence {
        match text.as_bytes()[start..].first_chunk::<16>() {
            Some(window) if end - start <= 16 => match self.short.get(&ShortKey::new(window, end - start)) {
                Some(&occurrence) => occurrence,
                None => self.find(model, &text[start..end]),
            },
            _ => self.find(model, &text[start..end]),
        }
    }

    #[inline(never)]
    pub fn find(&mut self, model: &Model, spelling: &str) -> Occurrence {
        // Folding is slow, and most words with accents are in their folded form already.
        if let Some(&occurrence) = self.long.get(spelling) {
            return occurrence;
        }
        let word = if spelling.is_ascii() { spelling.to_ascii_lowercase() } else { fold(spelling) };
        if word.len() <= 16 && word.is_ascii() {
            let mut window = [0; 16];
            window[..word.len()].copy_from_slice(word.as_bytes());
            let key = ShortKey::new(&window, word.len());
            self.short.get(&key).copied().unwrap_or_else(|| {
                let occurrence = self.meet(model, &word);
                self.short.insert(key, occurrence);
                occurrence
            })
        } else {
            self.long.get(&word).copied().unwrap_or_else(|| {
                let occurrence = self.meet(model, &word);
                self.long.insert(word, occurrence);
                occurrence
            })
        }
    }

    /// In lower case.
    pub fn spelling(&self, entry: &Entry) -> &str {
        &self.spellings[entry.spelling_at as usize..][..entry.spelling_bytes.into()]
    }

    #[inline]
    pub(super) fn confusables(&self, entry: &Entry) -> &[Confusable] {
        &self.confusables[entry.first_confusable as usize..][..entry.confusables.into()]
    }

    #[inline]
    pub fn entry(&self, occurrence: Occurrence) -> &Entry {
        &self.entries[occurrence.entry as usize]
    }

    fn meet(&mut self, model: &Model, word: &str) -> Occurrence {
        let vocabulary = &model.vocabulary;
        let prefix = vocabulary.index.prefix(word);
        let token = prefix.and_then(Prefix::rank).map_or_else(|| Token::oov(word), Token::of_rank);
        let outside = token.is_oov();
        if outside && let Some((stem, clitic)) = split_clitic(word) {
            return Occurrence { entry: self.find(model, stem).entry, clitic: Some(clitic) };
        }
        let frequency = vocabulary.frequency(token);
        let first = self.confusables.len();
        self.confusables.extend(Confusable::of(model, token));
        let class = if model.is_english { WordClass::of(word) } else { WordClass::Other };
        let lean = if outside { 0.0 } else { vocabulary.general(token) - vocabulary.technical(token) };
        let traits = vocabulary.traits(token);
        let alien = outside && !vocabulary.index.shares_script(word);
        let start = self.spellings.len() as u32;
        self.spellings.push_str(word);
        self.entries.push(Entry {
            token,
            traits,
            attestation: if outside && !alien { vocabulary.attestation(word) } else { 0 },
            class,
            alien,
            is_ordinary: traits.intersects(Traits::LOWER)
                && class != WordClass::Proper
                && word != english::I
                && english::other_article(word).is_none(),
            is_rare: !alien && (outside || vocabulary.technical(token) < RARE_IN_NAMES),
            letters: word.chars().count().min(255) as u8,
            generality: (lean.clamp(-3.0, 3.0) * 8.0) as i8,
            frequency,
            first_confusable: first as u32,
            confusables: (self.confusables.len() - first) as u8,
            best_chance: self.confusables.get(first).map_or(f32::MIN, Confusable::chance),
            stray_odds: if let WordClass::Stray(weight) = class {
                STRAY_SLIP + weight.ln() - frequency
            } else {
                f32::MIN
            },
            prefix: prefix.filter(|prefix| prefix.continues()),
            next_letters: prefix
                .map_or(0, |it| vocabulary.index.next_letters(it).fold(0, |all, c| all | 1 << letter_place(c))),
            first_letter: word.chars().next().map_or(0, letter_place),
            spelling_at: start,
            spelling_bytes: word.len() as u16,
        });
        Occurrence { entry: self.entries.len() as u32 - 1, clitic: None }
    }
}

fn letter_place(letter: char) -> u8 {
    (letter as u32 % u32::BITS) as u8
}

/// Up to 16 ASCII letters in lower case. It is hashed as one number, which is far quicker than an array is.
#[derive(Clone, Copy, PartialEq, Eq)]
struct ShortKey(u64, u64);

impl ShortKey {
    /// Of the first `length` bytes. Setting bit 5 leaves an apostrophe as it is.
    #[inline(always)]
    fn new(window: &[u8; 16], length: usize) -> Self {
        static KEPT: [u128; 17] = {
            let (mut kept, mut length) = ([0; 17], 1);
            while length <= 16 {
                kept[length] = u128::MAX >> (128 - 8 * length);
                length += 1;
            }
            kept
        };
        let key = (u128::from_le_bytes(*window) | u128::from_le_bytes([0x20; 16])) & KEPT[length];
        Self(key as u64, (key >> 64) as u64)
    }
}

impl Hash for ShortKey {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u128(u128::from(self.0) | u128::from(self.1) << 64);
    }
}
