//! Folds layers into the options for one path.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::file::Rules;
use super::layer::Layer;
use super::load::Resources;
use super::values::Severity;
use crate::check::{Dictionary, Kind, Options, Unknowns, fold};
use crate::model::Dialect;

#[derive(Clone)]
pub struct Profile {
    pub options: Arc<Options>,
    pub severity: Severity,
}

/// The dialects that a name of English stands for; `None` for a language that needs a dictionary.
pub fn english(language: &str) -> Option<&'static [Dialect]> {
    use Dialect::{American, Australian, British, Canadian};
    match language.to_ascii_lowercase().replace('_', "-").as_str() {
        "en" => Some(&[American, British, Canadian, Australian]),
        "en-us" => Some(&[American]),
        "en-gb" => Some(&[British]),
        "en-ca" => Some(&[Canadian]),
        "en-au" => Some(&[Australian]),
        _ => None,
    }
}

impl Profile {
    /// Lists add up, and for any other key the last rules win.
    pub fn new<'a>(
        all_rules: impl Iterator<Item = (&'a Layer, Rules<'a>)>,
        resources: &Resources,
        unknowns: Unknowns,
        has_own_model: bool,
    ) -> Self {
        let mut options = Options { unknowns, ..Options::default() };
        let (mut words, mut severity) = (Words::default(), Severity::default());
        for (layer, rules) in all_rules {
            if let Some(languages) = rules.language {
                let dialects: Vec<_> = languages.iter().filter_map(english).collect();
                options.use_model = has_own_model || !dialects.is_empty();
                options.dialects =
                    if dialects.iter().any(|named| named.len() > 1) { Vec::new() } else { dialects.concat() };
                let dictionaries = languages.iter().filter_map(|language| resources.dictionary(layer, language));
                options.dictionaries = dictionaries.map(|(_, dictionary)| dictionary as Arc<dyn Dictionary>).collect();
            }
            words.apply(rules);
            options.ignored_patterns.extend(rules.ignore_patterns.iter().map(|pattern| pattern.0.clone()));
            if let Some(spans) = rules.spans {
                options.places = spans.iter().map(|&span| span.into()).collect();
            }
            if let Some(kinds) = rules.kinds {
                options.kinds = kinds.iter().map(|&kind| kind.into()).collect();
            }
            options.sensitivity = rules.sensitivity.map_or(options.sensitivity, Into::into);
            severity = rules.severity.unwrap_or(severity);
        }
        if unknowns == Unknowns::Everywhere && !options.kinds.contains(&Kind::Unknown) {
            options.kinds.push(Kind::Unknown);
        }
        options.accepted = Arc::new(words.accepted);
        options.forbidden = Arc::new(words.forbidden);
        Self { options: Arc::new(options), severity }
    }
}

/// No word is both accepted and forbidden: the later rule holds.
#[derive(Default)]
struct Words {
    accepted: HashSet<String>,
    forbidden: HashMap<String, Vec<String>>,
}

impl Words {
    fn apply(&mut self, rules: Rules) {
        for entry in rules.words {
            let entry = fold(entry.trim());
            self.forbidden.remove(&entry);
            // The checker meets `scikit-learn` or `Ada Lovelace` one word at a time.
            let parts =
                entry.split(|c: char| c.is_whitespace() || c.is_ascii_punctuation() && !matches!(c, '\'' | '_'));
            let parts = parts.filter(|part| !part.is_empty() && !self.forbidden.contains_key(*part));
            self.accepted.extend(parts.map(str::to_owned));
            self.accepted.insert(entry);
        }
        for (word, replacements) in rules.forbidden {
            let word = fold(word.trim());
            self.accepted.remove(&word);
            self.forbidden.insert(word, replacements.iter().map(str::to_owned).collect());
        }
    }
}
