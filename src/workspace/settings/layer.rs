//! One source of settings, read into the shape of `spelt.toml`.

use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::file::{Override, SettingsFile};
use super::salvage::{Toml, salvage};
use super::values::{Glob, Strings};
use crate::check::{Phrases, fold};
use crate::workspace::document::read_settings;
use crate::workspace::problem::line_at;
use crate::workspace::root::expand;
use crate::workspace::{Problem, words};

/// The file in which spelt's settings are the table `[tool.spelt]`.
pub const PYPROJECT: &str = "pyproject.toml";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layer {
    /// `None` for the editor's settings.
    pub path: Option<PathBuf>,
    /// What relative paths start from.
    pub base: PathBuf,
    /// The root that its word lists must stay in, if it came with a repository.
    pub within: Option<PathBuf>,
    pub text: Arc<str>,
    pub values: SettingsFile,
    /// What is wrong in it, and so is missing from `values`.
    pub faults: Vec<Fault>,
}

/// A problem in a layer.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub problem: Problem,
    /// In the layer's text.
    pub range: Option<Range<usize>>,
}

impl Layer {
    pub fn new(path: &Path, within: Option<&Path>, values: SettingsFile) -> Self {
        let base = path.parent().unwrap_or(path).to_owned();
        Self { path: Some(path.to_owned()), base, within: within.map(Path::to_owned), values, ..Self::default() }
    }

    /// Reads a `spelt.toml`, or spelt's table in a `pyproject.toml`. `None` if there is no such file or table.
    pub fn from_toml(path: &Path, within: Option<&Path>) -> Result<Option<Self>, Problem> {
        let keys: &[&str] = if path.ends_with(PYPROJECT) { &["tool", "spelt"] } else { &[] };
        let file = match read_settings(path, within) {
            Ok(Some(file)) if keys.iter().all(|key| file.text.contains(key)) => file,
            Err(problem) if keys.is_empty() => return Err(problem),
            _ => return Ok(None),
        };
        // TOML has no lone CR. Offsets stay as they are.
        let text = file.text.split("\r\n").map(|part| part.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n");
        let toml = Toml::parse(&text);
        let Some(tree) = toml.tree(keys) else { return Ok(None) };
        let (mut values, flaws) = salvage(tree);
        if !keys.is_empty() {
            values.spare_forbidden_words_in(PYPROJECT);
        }
        let mut layer = Self { text: text.as_str().into(), ..Self::new(path, within, values) };
        layer.faults = match (file.flaw(path), &toml.error) {
            (Some(problem), _) => vec![Fault { problem, range: text.find('\u{fffd}').map(|at| at..at + 3) }],
            (None, Some(error)) => vec![layer.fault_at(error.span(), error.message())],
            (None, None) => flaws.iter().map(|flaw| layer.fault_at(toml.range(keys, flaw), &flaw.message)).collect(),
        };
        layer.faults.sort_by_key(|fault| fault.problem.line);
        Ok(Some(layer))
    }

    pub fn from_editor(settings: &Value, base: &Path) -> Option<Self> {
        if is_blank(settings) {
            return None;
        }
        let (values, flaws) = salvage(as_in_toml(settings));
        let mut layer = Self { base: base.to_owned(), values, ..Self::default() };
        let describe = |at: &[String], message| match at.first() {
            Some(key) => format!("{key}: {message}"),
            None => message,
        };
        layer.faults = flaws.into_iter().map(|flaw| layer.fault_at(None, describe(&flaw.at, flaw.message))).collect();
        Some(layer)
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
        let layer = Self { text: list.text.as_str().into(), ..Self::new(path, within, values) };
        Ok(Some((layer, list.flaw(path).map(Problem::into_warning))))
    }

    pub fn resolve(&self, path: &Path) -> PathBuf {
        expand(&self.base, path)
    }

    /// An error about a value, at the place that quotes it.
    pub fn fault(&self, value: &str, message: impl Display) -> Fault {
        let found = ['"', '\''].iter().find_map(|quote| self.text.find(&format!("{quote}{value}{quote}")));
        self.fault_at(found.map(|at| at..at + value.len() + 2), message)
    }

    fn fault_at(&self, range: Option<Range<usize>>, message: impl Display) -> Fault {
        let problem = match &self.path {
            Some(path) => Problem::error(path, message),
            None => Problem::general(format!("the editor's settings: {message}")),
        };
        Fault { problem: problem.on_line(range.as_ref().map(|range| line_at(&self.text, range.start))), range }
    }
}

/// Whether a folder's `pyproject.toml` holds settings for spelt, which makes the folder a root.
pub fn has_pyproject_table(folder: &Path) -> bool {
    matches!(Layer::from_toml(&folder.join(PYPROJECT), Some(folder)), Ok(Some(_)))
}

/// Editors' keys are in camelCase.
fn as_in_toml(settings: &Value) -> Value {
    let Value::Object(keys) = settings else { return settings.clone() };
    let kebab = |c: char| c.is_uppercase().then_some('-').into_iter().chain(c.to_lowercase());
    let is_set = |(key, value): &(&String, &Value)| {
        let can_be_none = ["kinds", "spans", "failOn", "fail-on"].contains(&key.as_str());
        !is_blank(value) || can_be_none && (value.is_array() || value.is_object())
    };
    let entries = keys.iter().filter(is_set).map(|(key, value)| {
        let value = match value {
            empty if is_blank(empty) => Value::Array(Vec::new()),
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
        let replacements: Vec<_> = replacements.into_iter().map(|text| text.trim().to_owned()).collect();
        let key = if Phrases::is_for(word, &replacements) { word.trim().to_owned() } else { fold(word.trim()) };
        self.forbidden.insert(key, Strings::Many(replacements));
    }

    /// A file with other contents too is checked like any other, but may name the words that it forbids.
    pub fn spare_forbidden_words_in(&mut self, relative_path: &str) {
        let in_overrides = self.overrides.iter().flat_map(|rules| rules.forbidden.keys());
        let words: Vec<_> = self.forbidden.keys().chain(in_overrides).cloned().collect();
        if let (Ok(own), false) = (Glob::try_from(format!("/{relative_path}")), words.is_empty()) {
            self.overrides.push(Override { paths: vec![own], words, ..Override::default() });
        }
    }

    /// Takes one entry of a word list, in which `!` forbids a word and the last entry holds. cspell's other marks mean nothing here.
    pub fn add_entry(&mut self, entry: &str) {
        let unmarked = |word: &str| word.trim_matches(['~', '*', '+', ' ']).to_owned();
        match entry.strip_prefix('!') {
            Some(forbidden) => self.add_flagged(&unmarked(forbidden)),
            None => {
                let word = unmarked(entry);
                self.forbidden.remove(&fold(&word)).or_else(|| self.forbidden.remove(&word));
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
