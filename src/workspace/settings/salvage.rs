//! Keeps the valid parts of faulty settings, so that one bad key does not lose the user's words and excludes.

use std::ops::Range;

use serde::Deserialize;
use serde_json::{Value, json};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::file::SettingsFile;

/// Something that was left out of the settings.
pub struct Flaw {
    /// The keys and list indexes that lead to it.
    pub at: Vec<String>,
    pub message: String,
}

/// The settings in `tree`, less each key and list item that is not valid.
pub fn salvage(mut tree: Value) -> (SettingsFile, Vec<Flaw>) {
    if let Ok(values) = SettingsFile::deserialize(&tree) {
        return (values, Vec::new());
    }
    let mut pruner = Pruner::default();
    pruner.prune(&mut tree, &|whole| whole);
    (SettingsFile::deserialize(&tree).unwrap_or_default(), pruner.flaws)
}

#[derive(Default)]
struct Pruner {
    at: Vec<String>,
    flaws: Vec<Flaw>,
}

/// Puts a value in its place in otherwise empty settings.
type Wrap<'a> = &'a dyn Fn(Value) -> Value;

impl Pruner {
    /// Takes the invalid parts out of `value`, and says whether the rest is worth keeping.
    fn prune(&mut self, value: &mut Value, wrap: Wrap) -> bool {
        let error_in = |value: &Value| SettingsFile::deserialize(wrap(value.clone())).err();
        let Some(error) = error_in(value) else { return true };
        let is_override = matches!(&self.at[..], [key, _] if key == "overrides");
        let least_table = if is_override { json!({ "paths": [] }) } else { json!({}) };
        match value {
            Value::Object(keys) if error_in(&least_table).is_none() && (!is_override || keys.contains_key("paths")) => {
                keys.retain(|key, value| {
                    self.descend(key.clone(), value, &|value| {
                        let mut table = least_table.clone();
                        table[key.as_str()] = value;
                        wrap(table)
                    })
                });
                !is_override || keys.contains_key("paths")
            }
            Value::Array(items) if !self.at.is_empty() && error_in(&json!([])).is_none() => {
                let mut indexes = (0_usize..).map(|index| index.to_string());
                items.retain_mut(|item| {
                    self.descend(indexes.next().unwrap_or_default(), item, &|item| wrap(json!([item])))
                });
                // An empty `kinds` would turn every check off.
                !items.is_empty()
            }
            _ => {
                self.flaws.push(Flaw { at: self.at.clone(), message: error.to_string() });
                false
            }
        }
    }

    fn descend(&mut self, step: String, value: &mut Value, wrap: Wrap) -> bool {
        self.at.push(step);
        let is_kept = self.prune(value, wrap);
        self.at.pop();
        is_kept
    }
}

/// A TOML document as far as it can be read, with the place of each value.
pub struct Toml<'a> {
    root: Spanned<DeValue<'a>>,
    /// The first error of syntax. Later ones mostly follow from it.
    pub error: Option<toml::de::Error>,
}

impl<'a> Toml<'a> {
    pub fn parse(text: &'a str) -> Self {
        let (table, errors) = DeTable::parse_recoverable(text);
        Self { root: Spanned::new(table.span(), DeValue::Table(table.into_inner())), error: errors.into_iter().next() }
    }

    /// The value under these keys.
    pub fn tree(&self, keys: &[&str]) -> Option<Value> {
        keys.iter().try_fold(&self.root, |value, key| value.get_ref().get(*key)).map(as_json)
    }

    /// The bytes to underline for a flaw in the table under `keys`: an unknown key, or else the value.
    pub fn range(&self, keys: &[&str], flaw: &Flaw) -> Option<Range<usize>> {
        let (mut key_range, mut value) = (None, &self.root);
        for step in keys.iter().copied().chain(flaw.at.iter().map(String::as_str)) {
            (key_range, value) = match value.get_ref() {
                DeValue::Table(table) => table.get_key_value(step).map(|(key, value)| (Some(key.span()), value))?,
                other => (None, other.get(step.parse::<usize>().ok()?)?),
            };
        }
        Some(key_range.filter(|_| flaw.message.starts_with("unknown field")).unwrap_or(value.span()))
    }
}

fn as_json(value: &Spanned<DeValue>) -> Value {
    match value.get_ref() {
        DeValue::String(text) => text.replace("\r\n", "\n").into(),
        DeValue::Boolean(truth) => (*truth).into(),
        DeValue::Array(items) => items.iter().map(as_json).collect(),
        DeValue::Table(table) => table.iter().map(|(key, value)| (key.get_ref().to_string(), as_json(value))).collect(),
        // No setting takes a number or a date, so these only have to be refused.
        DeValue::Integer(number) => number.as_str().parse::<i64>().unwrap_or_default().into(),
        DeValue::Float(number) => number.as_str().parse::<f64>().unwrap_or_default().into(),
        DeValue::Datetime(_) => 0.into(),
    }
}
