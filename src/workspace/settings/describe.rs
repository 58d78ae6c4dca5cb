//! The settings in force, and where each came from.

use std::path::PathBuf;

use clap::ValueEnum;
use serde_json::{Value, json};

use super::Settings;
use super::values::{Sensitivity, Severity, Span};
use crate::check::{Kind, Options};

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
