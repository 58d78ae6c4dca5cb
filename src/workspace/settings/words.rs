//! The accepted and forbidden words of all layers together.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::file::Rules;
use crate::check::{Options, Phrases};
use crate::model::Model;

/// The log frequency from which a word is an everyday one: 20 in a million words, which takes in `form`, `its`,
/// `lose` and `quite`. Nobody lists such a word to teach it to spelt. A rarer one, such as `lien`, is a project's term.
const EVERYDAY_FREQUENCY: f32 = -10.8;

/// No word is both accepted and forbidden: the later rule holds. Clones share what they do not change.
#[derive(Clone, Default)]
pub struct Words {
    accepted: Arc<HashSet<String>>,
    everyday: Arc<HashSet<String>>,
    forbidden: Arc<HashMap<String, Vec<String>>>,
    /// Each forbidden key as the user wrote it.
    written: Arc<HashMap<String, String>>,
    phrases: Arc<Phrases>,
}

/// An entry of a word list, and the words that the checker meets in it, as in `scikit-learn` or `Ada Lovelace`.
pub fn parts(key: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || c.is_ascii_punctuation() && !matches!(c, '\'' | '_');
    key.split(is_gap).filter(|part| !part.is_empty()).chain([key])
}

impl Words {
    /// These words after more rules. With a `model`, its everyday words are still judged in their sentences.
    pub fn with<'a>(mut self, all_rules: impl Iterator<Item = Rules<'a>>, model: Option<&Model>) -> Self {
        let before = self.forbidden.clone();
        for rules in all_rules {
            rules.words.iter().for_each(|entry| self.accept(&Phrases::key(entry), model));
            for (written, replacements) in rules.forbidden {
                let key = Phrases::key(written);
                if self.accepted.contains(&key) {
                    Arc::make_mut(&mut self.accepted).remove(&key);
                }
                Arc::make_mut(&mut self.written).insert(key.clone(), written.trim().to_owned());
                Arc::make_mut(&mut self.forbidden).insert(key, replacements.iter().map(str::to_owned).collect());
            }
        }
        if !Arc::ptr_eq(&before, &self.forbidden) {
            let rules = self.forbidden.iter().map(|(key, all)| (self.written[key].as_str(), all.as_slice()));
            self.phrases = Arc::new(Phrases::new(rules));
        }
        self
    }

    fn accept(&mut self, key: &str, model: Option<&Model>) {
        if self.forbidden.contains_key(key) {
            Arc::make_mut(&mut self.forbidden).remove(key);
        }
        for part in parts(key).filter(|part| !self.forbidden.contains_key(*part)) {
            Arc::make_mut(&mut self.accepted).insert(part.to_owned());
            if model.is_some_and(|model| is_everyday(model, part)) {
                Arc::make_mut(&mut self.everyday).insert(part.to_owned());
            } else if self.everyday.contains(part) {
                Arc::make_mut(&mut self.everyday).remove(part);
            }
        }
    }

    pub fn give_to(self, options: Options) -> Options {
        let Self { accepted, everyday, forbidden, phrases, .. } = self;
        Options { accepted, everyday, forbidden, phrases, ..options }
    }
}

/// Whether accepting this folded word leaves it open to `wrong-word` findings.
pub fn is_everyday(model: &Model, word: &str) -> bool {
    model.vocabulary.find(word).is_some_and(|token| model.vocabulary.general(token) >= EVERYDAY_FREQUENCY)
}
