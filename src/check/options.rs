//! What the user asks of a check.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::check::Kind;
use crate::check::detect::Scope;
use crate::check::detect::language::Language;
use crate::check::rules::{Counterparts, IgnorePattern, Phrases};
use crate::model::Dialect;
use crate::text::Place;

/// How sure spelt must be before it reports a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sensitivity {
    Low,
    #[default]
    Normal,
    High,
    /// Also what other counts could make a finding. The baseline records these, and no setting asks for them.
    NearMisses,
}

impl Sensitivity {
    /// The least confidence that is reported. A name in code needs more, since it is marked wherever it is used.
    pub(crate) fn threshold(self, is_name_in_code: bool) -> f32 {
        match self {
            Self::Low => 0.9,
            Self::Normal if is_name_in_code => 0.8,
            Self::Normal => 0.4,
            Self::High => 0.2,
            // Chosen on packages whose files were halved or joined by another package's.
            Self::NearMisses => 0.01,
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
    /// Corrections from a search of the whole dictionary, best first. It may take a second, so wait until the user asks.
    fn suggest(&self, word: &str) -> Vec<String>;
    /// The words that one slip or some missing accents would turn into `word`, in any order. It takes milliseconds.
    fn near(&self, _word: &str) -> Vec<String> {
        Vec::new()
    }
    /// `None` for a list of terms, such as `medical.dic`.
    fn language(&self) -> Option<Language> {
        None
    }
    /// The characters other than letters that its words may hold.
    fn word_characters(&self) -> &str {
        ""
    }
}

/// The settings for one text. Build them once and share them, since they remember some of their work.
#[derive(Clone)]
pub struct Options {
    pub sensitivity: Sensitivity,
    pub unknowns: Unknowns,
    /// Words and whole identifiers that are never reported, each passed through [`fold`].
    pub accepted: Arc<HashSet<String>>,
    /// The accepted words that may still be the wrong word in their sentence, such as `form`.
    pub everyday: Arc<HashSet<String>>,
    /// Words and phrases that are always reported, each as its [`Phrases::key`], with their replacements.
    pub forbidden: Arc<HashMap<String, Vec<String>>>,
    /// Finds those of `forbidden` that are not one plain word.
    pub phrases: Arc<Phrases>,
    pub ignored_patterns: Vec<IgnorePattern>,
    /// Whether comments such as `spelt:off` are obeyed.
    pub directives: bool,
    pub places: Vec<Place>,
    pub kinds: Vec<Kind>,
    /// The only dialects to accept; all of them when empty.
    pub dialects: Vec<Dialect>,
    /// Each word's spelling in those dialects, once it has been searched for.
    pub counterparts: Counterparts,
    /// The language that the file's path names.
    pub language_hint: Option<Language>,
    /// Whether the model's vocabulary counts. Without it only `dictionaries` do.
    pub use_model: bool,
    /// A second scorer decides on the doubtful wrong words, so a check without it leaves them out.
    pub is_deep: bool,
    pub dictionaries: Vec<Arc<dyn Dictionary>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            sensitivity: Sensitivity::default(),
            unknowns: Unknowns::default(),
            accepted: Arc::default(),
            everyday: Arc::default(),
            forbidden: Arc::default(),
            phrases: Arc::default(),
            ignored_patterns: Vec::new(),
            directives: true,
            places: vec![Place::Prose, Place::Comment, Place::String, Place::Code],
            kinds: Kind::ALL.to_vec(),
            dialects: Vec::new(),
            counterparts: Counterparts::default(),
            language_hint: None,
            use_model: true,
            is_deep: false,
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
        !self.dictionaries.is_empty() || self.has_spelling_rules()
    }

    /// Whether there are forbidden words or a dialect, and the kind of finding that they give is wanted.
    pub(crate) fn has_spelling_rules(&self) -> bool {
        !(self.forbidden.is_empty() && self.dialects.is_empty()) && self.kinds.contains(&Kind::Misspelling)
    }
}

/// The form in which words are compared: lower case, composed, with a plain apostrophe.
pub fn fold(word: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    word.nfc().flat_map(char::to_lowercase).map(|c| if c == '’' { '\'' } else { c }).collect()
}
