//! Plants errors in clean text, so that there are known errors to fit a decision on.

use std::ops::Range;

use fastrand::Rng;
use foldhash::HashMap;

use super::error_pairs::ErrorPair;
use super::lines::is_word;
use crate::check::classify::in_case;
use crate::check::detect::sentence::is_mentioned;
use crate::model::{Model, Token, Traits};
use crate::text::{self, Block, Case, Format, Gap, Place, Word};

/// For each misspelling: how many chances each other kind of error gets.
const REAL_WORDS: f32 = 12.0;
const SPACES_LEFT_OUT: f32 = 0.06;
const SPACES_PUT_IN: f32 = 0.08;
const DOUBLED_WORDS: f32 = 0.25;
/// A declared name has a slip this often for each slip in a word of prose.
const IDENTIFIERS: f32 = 0.3;
/// The same for a name in prose, a comment or an example.
const MENTIONS: f32 = 0.5;
/// And for one use of a name in code, which a compiler or a test would mostly catch.
const USES: f32 = 0.01;
/// Slips in code are rare, so this many times as many are planted; the fit allows for it.
pub(super) const EXTRA_IN_CODE: f32 = 3.0;
/// How many misspellings come from the error pairs, where those have the word. The rest are slips of the fingers.
const LISTED_SHARE: f32 = 0.6;
const SECOND_SLIP: f32 = 0.1;
/// The rate of misspellings above which the other errors grow more slowly.
const CARELESS: f32 = 1.0 / 150.0;
const MOST_PASTES: f32 = 5.0;
/// A rare word is misspelt up to this many times as often as one of the average log frequency.
const MOST_FOR_RARITY: f32 = 2.5;
const AVERAGE_FREQUENCY: f32 = -8.0;
/// The total weight of slips at which a word is always replaced when its turn comes.
const FULL_WEIGHT: f32 = 1.8;
/// The likeliest confusions are also the hardest to notice, and so the most often left in.
const NOTORIETY: f32 = 4.0;

pub(super) struct Plant {
    /// In the planted text.
    pub range: Range<usize>,
    /// Folded.
    pub meant: String,
}

/// The ways to get each word wrong, each with a weight.
pub(super) struct Mistakes<'a> {
    model: &'a Model,
    listed: HashMap<&'a str, Vec<(&'a str, f32)>>,
    real: HashMap<Token, Vec<(Token, f32)>>,
}

impl<'a> Mistakes<'a> {
    pub fn new(model: &'a Model, pairs: &'a [ErrorPair]) -> Self {
        let mut mistakes = Self { model, listed: HashMap::default(), real: HashMap::default() };
        let vocabulary = &model.vocabulary;
        let is_misspelling = |pair: &&ErrorPair| {
            is_word(&pair.wrong) && !vocabulary.traits(vocabulary.token(&pair.wrong)).any(Traits::STANDARD)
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
                mistakes
                    .real
                    .entry(confusion.token)
                    .or_default()
                    .push((typed, chance * (1.0 + NOTORIETY * chance) * familiarity));
            }
        }
        mistakes
    }

    /// The misspelling, and whether it comes from the error pairs.
    fn misspell(&self, word: &str, rng: &mut Rng) -> (String, bool) {
        match self.listed.get(word) {
            _ if word.contains('\'') && rng.f32() < LISTED_SHARE => (word.replace('\'', ""), true),
            Some(wrongs) if rng.f32() < LISTED_SHARE => (choose(wrongs, rng).to_owned(), true),
            _ if word.len() > 6 && rng.f32() < SECOND_SLIP => (slip(&slip(word, rng), rng), false),
            _ => (slip(word, rng), false),
        }
    }

    fn confuse(&self, word: &str, rng: &mut Rng) -> Option<String> {
        let typed = self.real.get(&self.model.vocabulary.find(word)?)?;
        let chance = typed.iter().map(|one| one.1).sum::<f32>() / FULL_WEIGHT;
        (rng.f32() < chance).then(|| self.model.vocabulary.spelling(choose(typed, rng)))
    }
}

fn choose<T: Copy>(weighted: &[(T, f32)], rng: &mut Rng) -> T {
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

/// How often a misspelling is made again, and how many of the word's later uses then have it at most.
#[derive(Clone, Copy)]
pub(super) struct Habits {
    pub share: f32,
    pub most_repeats: f32,
}

struct Habit {
    typed: String,
    left: u32,
    in_code: bool,
}

/// One writer, who may repeat a mistake from file to file.
pub(super) struct Planter<'a> {
    mistakes: &'a Mistakes<'a>,
    rng: Rng,
    /// Misspellings for each word of prose.
    rate: f32,
    habits: Habits,
    repeating: HashMap<String, Habit>,
    /// How a part of a whole identifier is misspelt in this file.
    renamed: HashMap<(String, usize), String>,
}

impl<'a> Planter<'a> {
    pub fn new(mistakes: &'a Mistakes, rate: f32, habits: Habits, rng: Rng) -> Self {
        Self { mistakes, rng, rate, habits, repeating: HashMap::default(), renamed: HashMap::default() }
    }

    pub fn plant(&mut self, text: &str, format: Format) -> (String, Vec<Plant>) {
        let (mut planted, mut plants, mut copied) = (String::new(), Vec::new(), 0);
        let (mut block, mut start) = (Block::default(), 0);
        self.renamed.clear();
        while start < text.len() {
            start = text::read_block(format, text, start, &mut block);
            for (index, word) in
                block.words.iter().enumerate().filter(|(_, word)| word.range().len() > 1 || word.after == Gap::Space)
            {
                let error = match word.place {
                    _ if word.range().start < copied || block.spelling(text, word) != &text[word.range()] => None,
                    _ if let Some(typed) = self.out_of_habit(&text[word.range()], word) => Some((word.range(), typed)),
                    Place::Code
                        if !word.declared
                            && let Some(error) = self.in_use(text, word, is_mentioned(&block.words, index, format)) =>
                    {
                        Some(error)
                    }
                    Place::Code => self.in_identifier(text, format, word).map(|typed| (word.range(), typed)),
                    _ => self.in_prose(text, word, block.words.get(index + 1)),
                };
                let Some((range, typed)) = error.filter(|(range, typed)| *typed != text[range.clone()]) else {
                    continue;
                };
                planted.push_str(&text[copied..range.start]);
                plants.push(Plant {
                    range: planted.len()..planted.len() + typed.len(),
                    meant: text[range.clone()].to_lowercase(),
                });
                planted.push_str(&typed);
                copied = range.end;
            }
        }
        planted.push_str(&text[copied..]);
        (planted, plants)
    }

    /// What is only a slip of the fingers is pasted a few times at most. A real misspelling can be a habit.
    fn misspell(&mut self, word: &str) -> String {
        let (typed, is_listed) = self.mistakes.misspell(word, &mut self.rng);
        if self.rng.f32() < self.habits.share {
            let most = if is_listed { self.habits.most_repeats } else { MOST_PASTES };
            let left = most.powf(self.rng.f32().powi(2)).round() as u32;
            let habit = Habit { typed: typed.clone(), left, in_code: is_listed && self.rng.u8(..4) == 0 };
            self.repeating.insert(word.to_owned(), habit);
        }
        typed
    }

    fn out_of_habit(&mut self, written: &str, word: &Word) -> Option<String> {
        if self.repeating.is_empty() {
            return None;
        }
        let habit = self.repeating.get_mut(&written.to_lowercase())?;
        (habit.left > 0 && (habit.in_code || word.place != Place::Code) && self.rng.bool()).then(|| {
            habit.left -= 1;
            in_case(word.case, &habit.typed)
        })
    }

    fn code_rate(&self) -> f32 {
        self.rate * EXTRA_IN_CODE
    }

    /// Longer words are misspelt more.
    fn is_misspelt(&mut self, word: &Word, rate: f32) -> bool {
        let length = word.range().len() as f32;
        length > 1.0 && self.rng.f32() < rate * (length * length / 30.0).min(3.0)
    }

    /// A contraction or a word that is seldom written is misspelt more, and its misspelling is overlooked more.
    fn is_hard(&mut self, written: &str) -> bool {
        let vocabulary = &self.mistakes.model.vocabulary;
        let frequency =
            vocabulary.find(&written.to_lowercase()).map_or(AVERAGE_FREQUENCY, |token| vocabulary.frequency(token));
        written.contains('\'') || self.rng.f32() * MOST_FOR_RARITY < (0.2 * (AVERAGE_FREQUENCY - frequency)).exp()
    }

    /// A dictionary's word, or a word that the file uses often.
    fn can_be_misspelt(&self, text: &str, word: &Word) -> bool {
        let (vocabulary, written) = (&self.mistakes.model.vocabulary, &text[word.range()]);
        let traits = vocabulary.traits(vocabulary.token(&written.to_lowercase()));
        traits.any(Traits::STANDARD)
            || (written.len() > 5 && self.rng.clone().bool() && text.matches(written).nth(4).is_some())
    }

    fn in_prose(&mut self, text: &str, word: &Word, next: Option<&Word>) -> Option<(Range<usize>, String)> {
        let written = &text[word.range()];
        let in_place = |typed: &str| Some((word.range(), in_case(word.case, typed)));
        let mut rate = self.rate;
        // Lone words in strings and capitals are mostly keys and acronyms, where a slip would not last.
        if word.case == Case::Upper
            || (word.place == Place::String && word.before != Gap::Space && word.after != Gap::Space)
        {
            rate *= 0.25;
        }
        if self.is_misspelt(word, rate * MOST_FOR_RARITY) && self.is_hard(written) && self.can_be_misspelt(text, word) {
            return in_place(&self.misspell(&written.to_lowercase()));
        }
        if word.before != Gap::Space && word.after != Gap::Space {
            return None;
        }
        // A careless writer makes more of every error, but misspellings above all.
        let mut chance = self.rng.f32() / rate.min((rate * CARELESS).sqrt());
        let mut happens = |share: f32| {
            chance -= share;
            (-share..0.0).contains(&chance)
        };
        if happens(REAL_WORDS) {
            return in_place(&self.mistakes.confuse(&written.to_lowercase(), &mut self.rng)?);
        }
        if happens(SPACES_PUT_IN) && written.len() > 4 && written.is_ascii() && self.can_be_misspelt(text, word) {
            let (head, tail) = written.split_at(self.rng.usize(1..written.len()));
            return Some((word.range(), format!("{head} {tail}")));
        }
        // It is short words that get doubled.
        if happens(DOUBLED_WORDS) && word.after == Gap::Space && (written.len() < 4 || self.rng.u8(..5) == 0) {
            return Some((word.range(), format!("{written} {}", written.to_lowercase())));
        }
        let next =
            next.filter(|next| word.after == Gap::Space && next.start == word.end + 1 && next.case == Case::Lower)?;
        (happens(SPACES_LEFT_OUT) && written.len().min(next.range().len()) < 4)
            .then(|| (word.range().start..next.range().end, [written, &text[next.range()]].concat()))
    }

    fn in_use(&mut self, text: &str, word: &Word, is_mentioned: bool) -> Option<(Range<usize>, String)> {
        (word.range().len() > 3
            && self.is_misspelt(word, self.code_rate() * if is_mentioned { MENTIONS } else { USES })
            && self.can_be_misspelt(text, word))
        .then(|| (word.range(), in_case(word.case, &self.misspell(&text[word.range()].to_lowercase()))))
    }

    /// A slip in a declaration is repeated wherever the file goes on to use the name.
    fn in_identifier(&mut self, text: &str, format: Format, word: &Word) -> Option<String> {
        let is_new = word.declared && word.range().len() > 3 && self.is_misspelt(word, self.code_rate() * IDENTIFIERS);
        if !is_new && self.renamed.is_empty() {
            return None;
        }
        let whole = text::identifier_around(format, text, word.range());
        let key = (text[whole.clone()].to_owned(), word.range().start - whole.start);
        if is_new && self.can_be_misspelt(text, word) && !self.renamed.contains_key(&key) {
            let typed = self.misspell(&text[word.range()].to_lowercase());
            self.renamed.insert(key.clone(), in_case(word.case, &typed));
        }
        self.renamed.get(&key).cloned()
    }
}
