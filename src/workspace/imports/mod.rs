//! The settings of other spell checkers, read as layers. None of their code is ever run.

mod codespell;
mod cspell;
mod typos;

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::Problem;
use super::document::read_settings;
use super::settings::file::{Override, SettingsFile};
use super::settings::layer::{Layer, parse_toml};
use super::settings::values::Glob;

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Cspell,
    VsCode,
    Typos,
    Codespell,
    Codebook,
    Harper,
}

const CSPELL_FOLDERS: [&str; 3] = ["", ".config", ".vscode"];

/// Files that hold nothing but one checker's settings, apart from cspell's many.
const DEDICATED: [(&str, Tool); 7] = [
    ("typos.toml", Tool::Typos),
    ("_typos.toml", Tool::Typos),
    (".typos.toml", Tool::Typos),
    (".codespellrc", Tool::Codespell),
    ("codebook.toml", Tool::Codebook),
    (".codebook.toml", Tool::Codebook),
    (".harper-dictionary.txt", Tool::Harper),
];

/// Files that may hold a checker's settings among other things, with JSON pointers to them.
const SHARED: [(&str, &[(&str, Tool)]); 5] = [
    ("package.json", &[("/cspell", Tool::Cspell)]),
    (".vscode/settings.json", &[("", Tool::VsCode)]),
    ("pyproject.toml", &[("/tool/typos", Tool::Typos), ("/tool/codespell", Tool::Codespell)]),
    ("Cargo.toml", &[("/workspace/metadata/typos", Tool::Typos), ("/package/metadata/typos", Tool::Typos)]),
    ("setup.cfg", &[("/codespell", Tool::Codespell)]),
];

/// A file and where in it each tool's settings are.
struct Source {
    path: PathBuf,
    parts: Vec<(&'static str, Tool)>,
    shared: bool,
}

impl Source {
    fn dedicated(path: PathBuf, tool: Tool) -> Self {
        Self { path, parts: vec![(if tool == Tool::Codespell { "/codespell" } else { "" }, tool)], shared: false }
    }
}

fn sources(root: &Path) -> impl Iterator<Item = Source> {
    let shared =
        SHARED.iter().map(|(name, parts)| Source { path: root.join(name), parts: parts.to_vec(), shared: true });
    let cspell = CSPELL_FOLDERS.iter().flat_map(move |folder| cspell::NAMES.map(|name| root.join(folder).join(name)));
    let others = DEDICATED.iter().map(|&(name, tool)| Source::dedicated(root.join(name), tool));
    shared.chain(cspell.map(|path| Source::dedicated(path, Tool::Cspell))).chain(others)
}

/// Every file of another checker that a root could hold.
pub(super) fn candidates(root: &Path) -> impl Iterator<Item = PathBuf> {
    sources(root).map(|source| source.path)
}

/// Whether a file of this name holds nothing but a checker's settings.
pub(super) fn is_dedicated(name: &str) -> bool {
    cspell::NAMES.contains(&name) || DEDICATED.iter().any(|&(dedicated, _)| dedicated == name)
}

/// Whether a file of a root is there for other purposes too.
pub(super) fn is_shared(root: &Path, path: &Path) -> bool {
    SHARED.iter().any(|(name, _)| root.join(name) == path)
}

/// The layer of each file that exists, or why it cannot be read. Lesser troubles go to `warnings`.
pub(super) fn read_all(root: &Path, warnings: &mut Vec<Problem>) -> Vec<(PathBuf, Result<Option<Layer>, Problem>)> {
    let mut queue: VecDeque<_> = sources(root).collect();
    let (mut seen, mut layers) = (HashSet::new(), Vec::new());
    while let Some(source) = queue.pop_front() {
        // Imports can form a loop, and `cspell.json` and `cSpell.json` can be one file.
        if !source.path.exists() || !dunce::canonicalize(&source.path).is_ok_and(|real| seen.insert(real)) {
            continue;
        }
        let mut import =
            Import { root, path: &source.path, values: SettingsFile::default(), more: Vec::new(), warnings };
        let read = import.read(&source);
        let Import { values, more, .. } = import;
        queue.extend(more.into_iter().map(|path| Source::dedicated(path, Tool::Cspell)));
        let layer = (values != SettingsFile::default()).then(|| Layer::new(&source.path, Some(root), values));
        layers.push((source.path, read.map(|()| layer)));
    }
    layers
}

/// The translation of one file.
struct Import<'a> {
    root: &'a Path,
    path: &'a Path,
    values: SettingsFile,
    /// Other files that this one imports.
    more: Vec<PathBuf>,
    warnings: &'a mut Vec<Problem>,
}

impl Import<'_> {
    fn read(&mut self, source: &Source) -> Result<(), Problem> {
        if source.parts[0].1 == Tool::Harper {
            self.values.word_files.push(self.path.to_owned());
            return Ok(());
        }
        let file = match read_settings(self.path, Some(self.root)) {
            Ok(Some(file)) => file,
            Err(problem) if !source.shared => return Err(problem),
            _ => return Ok(()),
        };
        // A broken `package.json` that names no checker is not spelt's concern.
        if source.shared && !["cspell", "cSpell", "typos", "codespell"].iter().any(|tool| file.text.contains(tool)) {
            return Ok(());
        }
        self.warnings.extend(file.flaw(self.path).map(Problem::into_warning));
        let tree = parse(self.path, &file.text)?;
        for (settings, tool) in source.parts.iter().filter_map(|(at, tool)| Some((tree.pointer(at)?, tool))) {
            if !(settings.is_object() || settings.is_null()) {
                return Err(Problem::error(self.path, "does not hold a table of settings"));
            }
            self.check_lists(settings);
            match tool {
                Tool::Cspell => self.cspell(settings),
                Tool::VsCode => self.cspell(&cspell::from_vs_code(settings)),
                Tool::Typos => self.typos(settings),
                Tool::Codespell => self.codespell(settings),
                Tool::Codebook => self.codebook(settings),
                Tool::Harper => {}
            }
        }
        if source.shared {
            self.spare_own_forbidden_words();
        }
        Ok(())
    }

    /// Words in a shape that is not understood must not be dropped in silence.
    fn check_lists(&mut self, settings: &Value) {
        for key in ["words", "ignoreWords", "flagWords", "flag_words", "ignore-words-list", "cSpell.words"] {
            if items(&settings[key]).iter().any(|item| item.is_object() || item.is_array()) {
                self.warn(format!("`{key}` should be a list of strings"));
            }
        }
    }

    fn codebook(&mut self, settings: &Value) {
        self.values.words.extend(strings(&settings["words"]).map(str::to_owned));
        strings(&settings["flag_words"]).for_each(|word| self.values.forbid(word, []));
        let exclude = self.parsed(strings(&settings["ignore_paths"]).map(str::to_owned));
        self.values.exclude.extend(exclude);
    }

    /// A shared file is checked like any other, but may name the words that it forbids.
    fn spare_own_forbidden_words(&mut self) {
        let words: Vec<_> = self.values.forbidden.keys().cloned().collect();
        let own = Glob::try_from(format!("/{}", self.root_relative(self.path)));
        if let (Ok(own), false) = (own, words.is_empty()) {
            self.values.overrides.push(Override { paths: vec![own], words, ..Override::default() });
        }
    }

    fn root_relative(&self, path: &Path) -> String {
        let parts: Vec<_> =
            path.strip_prefix(self.root).unwrap_or(path).iter().map(|part| part.to_string_lossy()).collect();
        parts.join("/")
    }

    /// Applies what `translate` reads to some paths only.
    fn for_paths(&mut self, globs: Vec<String>, translate: impl FnOnce(&mut Self)) {
        let general = std::mem::take(&mut self.values);
        translate(self);
        let SettingsFile { words, forbidden, ignore_patterns, .. } = std::mem::replace(&mut self.values, general);
        let rules = Override { words, forbidden, ignore_patterns, ..Override::default() };
        if rules != Override::default() {
            let paths = self.parsed(globs);
            self.values.overrides.push(Override { paths, ..rules });
        }
    }

    /// The globs or patterns that are valid, with a warning for each of the rest.
    fn parsed<T: TryFrom<String, Error = String>>(&mut self, texts: impl IntoIterator<Item = String>) -> Vec<T> {
        texts.into_iter().filter_map(|text| T::try_from(text).map_err(|reason| self.warn(reason)).ok()).collect()
    }

    fn warn(&mut self, message: impl std::fmt::Display) {
        self.warnings.push(Problem::warning(self.path, message));
    }
}

/// Reads any of the syntaxes as one kind of tree.
fn parse(path: &Path, text: &str) -> Result<Value, Problem> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match name.rsplit('.').next().unwrap_or_default() {
        "toml" => parse_toml(path, text),
        "cfg" | "codespellrc" => codespell::parse_ini(path, text),
        "yaml" | "yml" => serde_yaml_ng::from_str(text)
            .map_err(|error| Problem::error(path, &error).on_line(error.location().map(|at| at.line()))),
        "js" | "cjs" | "mjs" | "ts" | "cts" | "mts" => {
            Err(Problem::error(path, "is a program, which spelt never runs; move its words to cspell.json"))
        }
        _ => jsonc_parser::parse_to_serde_value(text, &Default::default())
            .map_err(|error| Problem::error(path, error.kind()).on_line(Some(error.line_display()))),
    }
}

/// The items of a list, or a lone value as if it were one.
fn items(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        Value::Null => &[],
        lone => std::slice::from_ref(lone),
    }
}

fn strings(value: &Value) -> impl Iterator<Item = &str> {
    items(value).iter().filter_map(Value::as_str)
}

fn fields(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}
