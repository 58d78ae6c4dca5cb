//! Plants errors in clean text, so that there are known errors to fit a classifier on and to measure it by.

use std::ops::Range;

use fastrand::Rng;
use foldhash::{HashMap, HashSet};

use super::mistakes::{Mistakes, choose};
use crate::check::classify::in_case;
use crate::check::detect::identifiers::is_mentioned;
use crate::check::detect::reader::is_capitalised;
use crate::model::Traits;
use crate::text::{self, Blocks, Case, Format, Gap, Place, Word, english};

/// For each misspelling: how many chances each other kind of error gets.
const REAL_WORDS: f32 = 12.0;
const SPACES_LEFT_OUT: f32 = 0.06;
const SPACES_PUT_IN: f32 = 0.08;
const DOUBLED_WORDS: f32 = 0.5;
const STRAY_WORDS: f32 = 0.25;
/// A declared name has a slip this often for each slip in a word of prose.
const IDENTIFIERS: f32 = 0.3;
/// The same for a name in prose, a comment or an example.
const MENTIONS: f32 = 0.5;
/// And for one use of a name in code, which a compiler or a test would mostly catch.
const USES: f32 = 0.01;
/// Slips in code are rare, so this many times as many are planted; the fit allows for it.
pub(super) const EXTRA_IN_CODE: f32 = 3.0;
/// The rate of misspellings above which the other errors grow more slowly.
const CARELESS: f32 = 1.0 / 150.0;
const MOST_PASTES: f32 = 5.0;
/// A rare word is misspelt up to this many times as often as one of the average log frequency.
const MOST_FOR_RARITY: f32 = 2.5;
const AVERAGE_FREQUENCY: f32 = -8.0;
/// Nobody can tell a slip in a name that the text uses once, and few are ever mended.
const IN_NAMES: f32 = 0.1;
/// The shares of a text's names, and of its rare words, that become coinages where those are wanted.
const COINED_NAMES: f32 = 0.15;
const COINED_WORDS: f32 = 0.003;
const RARE_WORD: f32 = -9.5;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ErrorKind {
    NonWord,
    /// A misspelling in an identifier, or in an example.
    Identifier,
    RealWord,
    WordForm,
    ExtraWord,
    /// A space left out or put in.
    Spacing,
}

impl ErrorKind {
    pub fn name(self) -> &'static str {
        ["non-word", "identifier", "real-word", "word-form", "extra-word", "spacing"][self as usize]
    }
}

pub(super) struct Plant {
    /// In the planted text.
    pub range: Range<usize>,
    /// In lower case.
    pub meant: String,
    pub kind: ErrorKind,
}

/// How often a misspelling is made again, and how many of the word's later uses then have it at most.
#[derive(Clone, Copy)]
pub(super) struct Habits {
    pub share: f32,
    pub most_repeats: f32,
}

/// Most writers seldom make a mistake twice, and some never learn.
pub(super) const CAREFUL: Habits = Habits { share: 0.15, most_repeats: 30.0 };
pub(super) const STUBBORN: Habits = Habits { share: 0.5, most_repeats: 30.0 };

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
    /// For each name and rare word so far, the coinage that stands for it, if any. `None` where none are wanted.
    coinages: Option<HashMap<String, Option<String>>>,
}

impl<'a> Planter<'a> {
    pub fn new(mistakes: &'a Mistakes, rate: f32, habits: Habits, rng: Rng) -> Self {
        Self { mistakes, rng, rate, habits, repeating: HashMap::default(), renamed: HashMap::default(), coinages: None }
    }

    /// Also turns some words into coinages, which are no errors. Fiction and reference works are full of invented
    /// words and foreign names, and there is little of either that may be trained on.
    pub fn with_coinages(self) -> Self {
        Self { coinages: Some(HashMap::default()), ..self }
    }

    /// The coinages that have been planted.
    pub fn coinages(self) -> HashSet<String> {
        self.coinages.into_iter().flat_map(HashMap::into_values).flatten().collect()
    }

    pub fn plant(&mut self, text: &str, format: Format) -> (String, Vec<Plant>) {
        let (mut planted, mut plants, mut copied) = (String::new(), Vec::new(), 0);
        let mut blocks = Blocks::new(format, text);
        self.renamed.clear();
        while let Some(block) = blocks.next_block() {
            for (index, word) in block.words.iter().enumerate() {
                let (range, written) = (word.range(), &text[word.range()]);
                if range.start < copied || word.respelled || (written.len() == 1 && word.after != Gap::Space) {
                    continue;
                }
                let coinage = self.coinage(written, word);
                let is_error = coinage.is_none();
                let change = match word.place {
                    _ if let Some(typed) = coinage.or_else(|| self.out_of_habit(written, word)) => Some((range, typed)),
                    Place::Code
                        if !word.declared
                            && let Some(error) = self.in_use(text, word, is_mentioned(&block.words, index, format)) =>
                    {
                        Some(error)
                    }
                    Place::Code => self.in_identifier(text, format, word).map(|typed| (range, typed)),
                    _ => self.in_prose(text, word, block.words.get(index + 1)),
                };
                let Some((range, typed)) = change.filter(|(range, typed)| *typed != text[range.clone()]) else {
                    continue;
                };
                planted.push_str(&text[copied..range.start]);
                let meant = text[range.clone()].to_lowercase();
                let kind = self.kind_of(word, &typed.to_lowercase(), &meant);
                plants.extend(is_error.then(|| Plant {
                    range: planted.len()..planted.len() + typed.len(),
                    meant,
                    kind,
                }));
                planted.push_str(&typed);
                copied = range.end;
            }
        }
        planted.push_str(&text[copied..]);
        (planted, plants)
    }

    fn traits(&self, word: &str) -> Traits {
        let vocabulary = &self.mistakes.model.vocabulary;
        vocabulary.traits(vocabulary.token(&word.to_lowercase()))
    }

    fn kind_of(&self, word: &Word, typed: &str, meant: &str) -> ErrorKind {
        match typed.split_once(' ') {
            _ if word.place == Place::Code => ErrorKind::Identifier,
            Some((_, second)) if second == meant => ErrorKind::ExtraWord,
            _ if typed.contains(' ') || meant.contains(' ') => ErrorKind::Spacing,
            _ if !self.traits(typed).intersects(Traits::PLAIN) => ErrorKind::NonWord,
            _ if english::shared_base(typed, meant).is_some() || english::other_article(typed) == Some(meant) => {
                ErrorKind::WordForm
            }
            _ => ErrorKind::RealWord,
        }
    }

    /// A coinage stands for its word everywhere, and has a plural like any other.
    fn coinage(&mut self, written: &str, word: &Word) -> Option<String> {
        self.coinages.as_ref().filter(|_| written.len() > 3 && word.case != Case::Upper)?;
        let lower = written.to_lowercase();
        let singular = lower.strip_suffix('s').filter(|stem| self.traits(stem).intersects(Traits::PLAIN));
        let (stem, vocabulary) = (singular.unwrap_or(&lower), &self.mistakes.model.vocabulary);
        let share = match self.traits(stem).intersects(Traits::PLAIN | Traits::JARGON) {
            false if is_capitalised(word) => COINED_NAMES,
            true if vocabulary.frequency(vocabulary.token(stem)) < RARE_WORD => COINED_WORDS,
            _ => 0.0,
        };
        let coin = || (self.rng.f32() < share).then(|| self.mistakes.coin(&mut self.rng)).flatten();
        let coinage = self.coinages.as_mut()?.entry(stem.to_owned()).or_insert_with(coin).as_ref()?;
        Some(in_case(word.case, coinage) + &lower[stem.len()..])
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
        let lower = written.to_lowercase();
        // A habit shows in the word's other forms too.
        let stems = ["", "s", "d", "ed"].into_iter().filter_map(|ending| lower.strip_suffix(ending));
        let stem =
            stems.into_iter().find(|stem| (stem.len() > 4 || *stem == lower) && self.repeating.contains_key(*stem))?;
        let habit = self.repeating.get_mut(stem)?;
        (habit.left > 0 && (habit.in_code || word.place != Place::Code) && self.rng.bool()).then(|| {
            habit.left -= 1;
            in_case(word.case, &[&habit.typed, &lower[stem.len()..]].concat())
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
        let (written, mut rng) = (&text[word.range()], self.rng.clone());
        let traits = self.traits(written);
        let is_name = traits.intersects(Traits::NAME) && !traits.intersects(Traits::PLAIN);
        (traits.intersects(Traits::STANDARD) && (!is_name || rng.f32() < IN_NAMES))
            || (written.len() > 5 && rng.bool() && text.matches(written).nth(3).is_some())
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
        let is_in_phrase = word.before == Gap::Space && word.case == Case::Lower;
        if happens(STRAY_WORDS) && is_in_phrase && self.mistakes.model.is_english {
            return Some((word.range(), format!("{} {written}", choose(&english::STRAY_WORDS, &mut self.rng))));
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
