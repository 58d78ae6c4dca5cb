//! One source of settings, read into the shape of `spelt.toml`.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::file::SettingsFile;
use super::values::Strings;
use crate::check::fold;
use crate::workspace::document::read_settings;
use crate::workspace::problem::line_at;
use crate::workspace::root::expand;
use crate::workspace::{Problem, words};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layer {
    /// `None` for the editor's settings.
    pub path: Option<PathBuf>,
    /// What relative paths start from.
    pub base: PathBuf,
    /// The root that its word lists must stay in, if it came with a repository.
    pub within: Option<PathBuf>,
    pub text: String,
    pub values: SettingsFile,
}

impl Layer {
    pub fn new(path: &Path, within: Option<&Path>, values: SettingsFile) -> Self {
        let base = path.parent().unwrap_or(path).to_owned();
        Self { path: Some(path.to_owned()), base, within: within.map(Path::to_owned), text: String::new(), values }
    }

    pub fn from_toml(path: &Path, within: Option<&Path>) -> Result<Option<Self>, Problem> {
        let Some(file) = read_settings(path, within)? else { return Ok(None) };
        let values = file.flaw(path).map_or_else(|| parse_toml(path, &file.text), Err)?;
        Ok(Some(Self { text: file.text, ..Self::new(path, within, values) }))
    }

    pub fn from_editor(settings: &Value, base: &Path) -> Result<Option<Self>, Problem> {
        if is_blank(settings) {
            return Ok(None);
        }
        let settings = as_in_toml(settings);
        let values = SettingsFile::deserialize(&settings).map_err(|error| Self::default().problem("", error))?;
        Ok(Some(Self { base: base.to_owned(), values, ..Self::default() }))
    }

    /// Reads a word list, and says if some of it was unreadable.
    pub fn from_word_list(path: &Path, within: Option<&Path>) -> Result<Option<(Self, Option<Problem>)>, Problem> {
        let Some(list) = read_settings(path, within)? else { return Ok(None) };
        let is_vim = path.extension().is_some_and(|extension| extension == "add");
        let mut values = SettingsFile::default();
        for entry in words::entries(&list.text) {
            match entry.split_once('/').filter(|_| is_vim) {
                Some(("", _)) => {}
                Some((word, flags)) if flags.contains('!') => values.forbid(word, []),
                Some((word, _)) => values.words.push(word.to_owned()),
                None => values.add_entry(entry),
            }
        }
        Ok(Some((Self::new(path, within, values), list.flaw(path).map(Problem::into_warning))))
    }

    pub fn resolve(&self, path: &Path) -> PathBuf {
        expand(&self.base, path)
    }

    /// An error about a value, on the line that quotes it.
    pub fn problem(&self, value: &str, message: impl std::fmt::Display) -> Problem {
        let Some(path) = &self.path else { return Problem::general(format!("the editor's settings: {message}")) };
        let found = ['"', '\''].iter().find_map(|quote| self.text.find(&format!("{quote}{value}{quote}")));
        Problem::error(path, message).on_line(found.map(|at| line_at(&self.text, at)))
    }
}

/// Editors' keys are in camelCase.
fn as_in_toml(settings: &Value) -> Value {
    let Value::Object(keys) = settings else { return settings.clone() };
    let kebab = |c: char| c.is_uppercase().then_some('-').into_iter().chain(c.to_lowercase());
    let entries = keys.iter().filter(|(_, value)| !is_blank(value)).map(|(key, value)| {
        let value = match value {
            Value::Array(overrides) if key == "overrides" => overrides.iter().map(as_in_toml).collect(),
            other => other.clone(),
        };
        (key.chars().flat_map(kebab).collect::<String>(), value)
    });
    entries.collect()
}

/// Editors send these for settings that were never made, and Lua has one value for `{}` and `[]`.
fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(keys) => keys.is_empty(),
        _ => false,
    }
}

pub fn parse_toml<T: serde::de::DeserializeOwned>(path: &Path, text: &str) -> Result<T, Problem> {
    let text = &text.replace("\r\n", "\n").replace('\r', "\n");
    toml::from_str(text).map_err(|error: toml::de::Error| {
        Problem::error(path, error.message()).on_line(error.span().map(|span| line_at(text, span.start)))
    })
}

impl SettingsFile {
    pub fn forbid<'a>(&mut self, word: &str, replacements: impl IntoIterator<Item = &'a str>) {
        let replacements = replacements.into_iter().map(|text| text.trim().to_owned()).collect();
        self.forbidden.insert(fold(word.trim()), Strings::Many(replacements));
    }

    /// Takes one entry of a word list, in which `!` forbids a word and the last entry holds. cspell's other marks mean nothing here.
    pub fn add_entry(&mut self, entry: &str) {
        let unmarked = |word: &str| word.trim_matches(['~', '*', '+', ' ']).to_owned();
        match entry.strip_prefix('!') {
            Some(forbidden) => self.add_flagged(&unmarked(forbidden)),
            None => {
                let word = unmarked(entry);
                self.forbidden.remove(&fold(&word));
                self.words.push(word);
            }
        }
    }

    /// Forbids `word`, `word->fix` or `word: fix, other`.
    pub fn add_flagged(&mut self, entry: &str) {
        match entry.split_once("->").or(entry.split_once(':')) {
            Some((word, replacements)) => self.forbid(word, replacements.split(',')),
            None => self.forbid(entry, []),
        }
    }
}
