//! Installed Hunspell dictionaries, which spellbook reads.

mod edits;
mod files;
mod locate;
mod trigrams;

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::{Mutex, Once, PoisonError};

use edits::Edits;
use files::Files;
use foldhash::{HashMap, HashSet};
pub(super) use locate::locate;

use crate::check::Dictionary;
use crate::check::detect::language::Language;
use crate::model::vocabulary::title;

/// Corrections for longer words take too long to find, and are of no use.
const MAX_CORRECTED_LETTERS: usize = 48;
/// How many words' answers are kept: more than a long book has.
const MAX_REMEMBERED: usize = 100_000;

pub(super) struct Hunspell {
    dictionary: spellbook::Dictionary,
    language: Option<Language>,
    word_characters: String,
    edits: Edits,
    accepted: Memo<bool>,
    near: Memo<Vec<String>>,
}

impl Hunspell {
    /// Loads a `.dic` file and the `.aff` beside it, if there is one.
    pub fn load(dic: &Path) -> Result<Self, String> {
        let files = Files::read(dic)?;
        let dictionary = guarded(|| spellbook::Dictionary::new(&files.rules, &files.words))
            .ok_or_else(|| format!("{} cannot be loaded: it is damaged", dic.display()))?
            .map_err(|error| format!("{} cannot be loaded: {error}", dic.display()))?;
        let named = dic.file_name().and_then(|name| Language::of_path(name.as_ref()));
        Ok(Self {
            dictionary,
            language: named.or_else(|| Language::of_tag(files.value("LANG")?)),
            word_characters: files.value("WORDCHARS").unwrap_or_default().to_owned(),
            edits: Edits::new(&files),
            accepted: Memo::default(),
            near: Memo::default(),
        })
    }

    fn has(&self, spelling: &str) -> bool {
        !spelling.is_empty() && guarded(|| self.dictionary.check(spelling)).unwrap_or(false)
    }

    fn find_near(&self, word: &str) -> Vec<String> {
        let mut letters: Vec<char> = word.chars().collect();
        // Edits are made in lower case, unless that would lose the capital, as it does the Turkish `İ`.
        let lowered =
            letters[0].to_lowercase().next().filter(|&lower| title(&lower.to_string()) == letters[0].to_string());
        letters[0] = lowered.unwrap_or(letters[0]);
        let mut tried = HashSet::from_iter([word.to_owned()]);
        let mut found_among = |mut spellings: Vec<String>| {
            if lowered.is_some() {
                spellings.iter_mut().for_each(|spelling| *spelling = title(spelling));
            }
            spellings.retain(|spelling| tried.insert(spelling.clone()) && self.has(spelling));
            spellings
        };
        let mut found = found_among([self.edits.accented(&letters), vec![title(word)]].concat());
        found.extend(found_among([self.edits.replaced(&letters), self.edits.slipped(&letters)].concat()));
        if found.is_empty() {
            let halves = edits::halves(word).filter(|(first, second)| self.has(first) && self.has(second));
            found.extend(halves.map(|(first, second)| format!("{first} {second}")));
        }
        found
    }
}

impl Dictionary for Hunspell {
    fn accepts(&self, word: &str) -> bool {
        self.accepted.get(word, || guarded(|| self.dictionary.check(word)).unwrap_or(true))
    }

    fn suggest(&self, word: &str) -> Vec<String> {
        let mut suggestions = Vec::new();
        if can_be_corrected(word) {
            guarded(|| self.dictionary.suggest(word, &mut suggestions));
        }
        suggestions
    }

    fn near(&self, word: &str) -> Vec<String> {
        if can_be_corrected(word) { self.near.get(word, || self.find_near(word)) } else { Vec::new() }
    }

    fn language(&self) -> Option<Language> {
        self.language
    }

    fn word_characters(&self) -> &str {
        &self.word_characters
    }
}

fn can_be_corrected(word: &str) -> bool {
    (1..=MAX_CORRECTED_LETTERS).contains(&word.chars().count())
}

/// An answer for each distinct word, since a text repeats its words and an editor asks again at every edit.
#[derive(Default)]
struct Memo<T>(Mutex<HashMap<Box<str>, T>>);

impl<T: Clone> Memo<T> {
    fn get(&self, word: &str, find: impl FnOnce() -> T) -> T {
        let answers = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(answer) = answers().get(word) {
            return answer.clone();
        }
        let answer = find();
        let mut answers = answers();
        if answers.len() >= MAX_REMEMBERED {
            answers.clear();
        }
        answers.insert(word.into(), answer.clone());
        answer
    }
}

/// Runs a call into spellbook, which panics on some words, such as Hungarian compounds. That must cost one word's
/// decision, not the check, and is nothing that a user can act on.
fn guarded<T>(call: impl FnOnce() -> T) -> Option<T> {
    thread_local!(static IS_GUARDED: Cell<bool> = const { Cell::new(false) });
    static QUIETEN: Once = Once::new();
    QUIETEN.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_GUARDED.get() {
                usual(info);
            }
        }));
    });
    IS_GUARDED.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    IS_GUARDED.set(false);
    result.ok()
}
