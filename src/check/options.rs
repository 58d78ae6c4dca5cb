//! What the user asks of a check.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use regex::Regex;

use crate::check::Kind;
use crate::check::detect::Scope;
use crate::model::Dialect;
use crate::text::Place;

/// How sure spelt must be before it reports a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sensitivity {
    Low,
    #[default]
    Normal,
    High,
}

impl Sensitivity {
    /// The least confidence that is reported. A name in code needs more, since it is marked wherever it is used.
    pub(crate) fn threshold(self, is_name_in_code: bool) -> f32 {
        match self {
            Self::Low => 0.9,
            Self::Normal if is_name_in_code => 0.8,
            Self::Normal => 0.4,
            Self::High => 0.2,
        }
    }
}

/// Where `unknown` words are reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unknowns {
    #[default]
    Nowhere,
    /// In prose and comments, without suggestions: [`crate::check::IncrementalChecker::suggestions`] finds those on demand.
    AsHints,
    /// In every span, with suggestions.
    Everywhere,
}

/// A word list with its own rules of inflection, such as a Hunspell dictionary.
pub trait Dictionary: Send + Sync {
    fn accepts(&self, word: &str) -> bool;
    /// Corrections, best first.
    fn suggest(&self, word: &str) -> Vec<String>;
}

#[derive(Clone)]
pub struct Options {
    pub sensitivity: Sensitivity,
    pub unknowns: Unknowns,
    /// Words and whole identifiers that are never reported, each passed through [`fold`].
    pub accepted: Arc<HashSet<String>>,
    /// Words that are always reported, each passed through [`fold`], with their replacements.
    pub forbidden: Arc<HashMap<String, Vec<String>>>,
    /// Nothing that touches a match is reported.
    pub ignored_patterns: Vec<Regex>,
    pub places: Vec<Place>,
    pub kinds: Vec<Kind>,
    /// The only dialects to accept; all of them when empty.
    pub dialects: Vec<Dialect>,
    /// Whether the model's vocabulary counts. Without it only `dictionaries` do.
    pub use_model: bool,
    pub dictionaries: Vec<Arc<dyn Dictionary>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            sensitivity: Sensitivity::default(),
            unknowns: Unknowns::default(),
            accepted: Arc::default(),
            forbidden: Arc::default(),
            ignored_patterns: Vec::new(),
            places: vec![Place::Prose, Place::Comment, Place::String, Place::Code],
            kinds: Kind::ALL.to_vec(),
            dialects: Vec::new(),
            use_model: true,
            dictionaries: Vec::new(),
        }
    }
}

impl Options {
    pub(crate) fn scope(&self) -> Scope {
        if self.unknowns == Unknowns::Everywhere { Scope::Unknowns } else { Scope::Errors }
    }

    /// Whether a word that raises no suspect may still be reported.
    pub(crate) fn has_word_rules(&self) -> bool {
        !(self.forbidden.is_empty() && self.dialects.is_empty() && self.dictionaries.is_empty())
    }
}

/// The form in which words are compared: lower case, composed, with a plain apostrophe.
pub fn fold(word: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    word.nfc().flat_map(char::to_lowercase).map(|c| if c == '’' { '\'' } else { c }).collect()
}
