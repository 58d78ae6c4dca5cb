//! The settings in force, and where each came from.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::PathBuf;

use clap::ValueEnum;
use serde_json::{Value, json};

use super::values::{Sensitivity, Severity, Span};
use super::{Settings, words};
use crate::check::{Kind, Options, Phrases};
use crate::workspace::Problem;

/// One key as one source gave it.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub key: String,
    pub value: Value,
    /// `None` for a default.
    pub source: Option<PathBuf>,
}

/// The keys whose values add up across layers.
const CUMULATIVE: [&str; 7] = ["extend", "words", "word-files", "forbidden", "exclude", "ignore-patterns", "overrides"];

impl Settings {
    /// Every key in force. One that adds up across layers comes once for each.
    pub fn describe(&self) -> Vec<Entry> {
        let kinds = json!(Options::default().kinds.into_iter().map(Kind::name).collect::<Vec<_>>());
        let defaults = [
            ("enabled", json!(true)),
            ("language", json!("en")),
            ("model", json!("built in")),
            ("deep", json!(false)),
            ("sensitivity", json!(Sensitivity::Normal)),
            ("severity", json!(Severity::default())),
            ("spans", json!(Span::value_variants())),
            ("kinds", kinds.clone()),
            ("fail-on", kinds),
            ("skip-vendored", json!(true)),
            ("file-names", json!(true)),
            ("workspace-diagnostics", json!(true)),
            ("other-checkers", json!(true)),
        ];
        let layers: Vec<_> =
            self.loaded.layers.iter().map(|layer| (layer, without_blanks(json!(layer.values)))).collect();
        let given = |key: &'static str| {
            layers.iter().filter_map(move |(layer, values)| {
                Some(Entry { key: key.into(), value: values.get(key)?.clone(), source: layer.path.clone() })
            })
        };
        let single = defaults
            .map(|(key, value)| given(key).next_back().unwrap_or(Entry { key: key.into(), value, source: None }));
        single.into_iter().chain(given("format").next_back()).chain(CUMULATIVE.into_iter().flat_map(given)).collect()
    }

    /// A warning for each word that the workspace's own files accept, and that is not among the folded words `needed`.
    pub fn unused_words(&self, needed: &HashSet<String>) -> Vec<Problem> {
        let layers = self.loaded.layers.iter().enumerate().filter(|(index, _)| !self.loaded.imported.contains(index));
        let mut unused = Vec::new();
        for (_, layer) in layers {
            let Some(path) = layer.path.as_deref().filter(|path| self.relative(path).is_some()) else { continue };
            let mut lines = HashMap::new();
            for (index, line) in layer.text.lines().enumerate() {
                let entries = line.split(['"', '\'', '#']).chain([line]).map(str::trim);
                entries.for_each(|entry| _ = lines.entry(entry).or_insert(index + 1));
            }
            let all = layer.values.words.iter().chain(layer.values.overrides.iter().flat_map(|rules| &rules.words));
            for word in all.filter(|word| !layer.values.forbidden.contains_key(*word)) {
                if !words::parts(&Phrases::key(word)).any(|part| needed.contains(part)) {
                    let problem = Problem::warning(path, format!("nothing needs the accepted word `{word}`"));
                    unused.push(problem.on_line(lines.get(word.as_str()).copied()));
                }
            }
        }
        unused
    }

    /// For each file of another checker, the keys that have no effect in spelt.
    pub fn not_taken(&self) -> BTreeMap<&PathBuf, BTreeSet<&str>> {
        let mut files = BTreeMap::<_, BTreeSet<_>>::new();
        self.loaded.not_taken.iter().for_each(|(file, key)| _ = files.entry(file).or_default().insert(key.as_str()));
        files
    }

    /// The `.dic` files in use.
    pub fn dictionary_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.loaded.lists.iter().filter(|path| path.extension().is_some_and(|extension| extension == "dic"))
    }
}

/// Drops the keys that were not set, in overrides too.
fn without_blanks(mut values: Value) -> Value {
    if let Value::Object(keys) = &mut values {
        keys.retain(|key, value| {
            let is_empty = *value == json!([]) || *value == json!({});
            !(value.is_null() || is_empty && CUMULATIVE.contains(&key.as_str()))
        });
        if let Some(Value::Array(overrides)) = keys.get_mut("overrides") {
            overrides.iter_mut().for_each(|rules| *rules = without_blanks(rules.take()));
        }
    }
    values
}
