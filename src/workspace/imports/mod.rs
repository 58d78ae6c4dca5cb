//! The settings of other spell checkers, read as layers. None of their code is ever run.

mod codebook;
mod codespell;
mod cspell;
mod globs;
mod sources;
mod typos;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use cspell::{Definitions, Origin};
use serde_json::Value;
use sources::{Parsed, Source, Tool};
pub(super) use sources::{candidates, is_dedicated};

use super::Problem;
use super::document::read_settings;
use super::settings::file::{Override, SettingsFile};
use super::settings::layer::Layer;
use super::settings::values::Pattern;
use crate::check::IgnorePattern;

/// All that other checkers' files gave.
#[derive(Default)]
pub(super) struct Imported {
    /// The layer of each file that exists, or why it cannot be read.
    pub layers: Vec<(PathBuf, Result<Option<Layer>, Problem>)>,
    /// Settings and lists that are there for a checker alone.
    pub lists: Vec<PathBuf>,
    /// Each key that spelt has no use for, with its file.
    pub not_taken: Vec<(PathBuf, String)>,
    pub warnings: Vec<Problem>,
}

pub(super) fn read_all(root: &Path) -> Imported {
    let mut imported = Imported::default();
    let files = sources::parse_all(root, sources::of_root(root), &mut imported.warnings);
    let uses_cspell = files.iter().any(|file| !file.shared && file.cspell().next().is_some());
    let mut enclosing = vec![(root.to_owned(), imported.translate(root, root, files, Definitions::default()))];
    for (folder, file) in cspell::nested(root, uses_cspell) {
        let files =
            sources::parse_all(root, [Source::dedicated(file, Tool::Cspell)].into_iter(), &mut imported.warnings);
        enclosing.retain(|(outer, _)| folder.starts_with(outer));
        let inherited = enclosing.last().map(|(_, definitions)| definitions.clone()).unwrap_or_default();
        let definitions = imported.translate(root, &folder, files, inherited);
        enclosing.push((folder, definitions));
    }
    imported
}

impl Imported {
    /// Adds the files that hold for the folder `scope`, and returns what is defined there.
    fn translate(
        &mut self,
        root: &Path,
        scope: &Path,
        files: Vec<Parsed>,
        mut definitions: Definitions,
    ) -> Definitions {
        for file in &files {
            file.cspell().for_each(|settings| definitions.add(settings, Origin { root, file: &file.path }));
        }
        self.lists.extend(definitions.files().cloned());
        for Parsed { path, shared, settings } in files {
            let values = SettingsFile::default();
            let mut import = Import { root, scope, path: &path, definitions: &definitions, values, all: self };
            let layer = settings.map(|parts| {
                parts.iter().for_each(|(tool, settings)| import.translate(*tool, settings));
                let mut values = import.values;
                if shared {
                    values.spare_forbidden_words_in(&Origin { root, file: &path }.root_relative(&path));
                }
                (values != SettingsFile::default()).then(|| Layer::new(&path, Some(root), values))
            });
            self.lists.extend((!shared).then(|| path.clone()));
            self.layers.push((path, layer));
        }
        definitions
    }
}

/// The translation of one file.
struct Import<'a> {
    root: &'a Path,
    /// The folder that it holds for.
    scope: &'a Path,
    path: &'a Path,
    definitions: &'a Definitions,
    values: SettingsFile,
    all: &'a mut Imported,
}

impl Import<'_> {
    fn translate(&mut self, tool: Tool, settings: &Value) {
        // Words in a shape that is not understood must not be dropped in silence.
        for key in ["words", "ignoreWords", "flagWords", "flag_words", "ignore-words-list"] {
            if items(&settings[key]).iter().any(|item| item.is_object() || item.is_array()) {
                self.warn(format!("`{key}` should be a list of strings"));
            }
        }
        match tool {
            Tool::Cspell | Tool::VsCode => self.cspell(settings),
            Tool::Typos => self.typos(settings),
            Tool::Codespell => self.codespell(settings),
            Tool::Codebook => self.codebook(settings),
            Tool::Harper => self.values.word_files.push(self.path.to_owned()),
        }
        let turns_some_on = self.values.overrides.iter().any(|rules| rules.enabled == Some(true));
        if self.values.enabled == Some(false) && !turns_some_on {
            self.warn("turns checking off for every file; set `enabled = true` in spelt.toml to check them");
        }
    }

    /// Applies what `translate` reads to some paths only.
    fn for_paths(&mut self, globs: Vec<String>, translate: impl FnOnce(&mut Self)) {
        let general = std::mem::take(&mut self.values);
        translate(self);
        let SettingsFile { enabled, language, words, forbidden, ignore_patterns, .. } =
            std::mem::replace(&mut self.values, general);
        let rules = Override { enabled, language, words, forbidden, ignore_patterns, ..Override::default() };
        if rules != Override::default() && !globs.is_empty() {
            let paths = self.parsed(globs);
            self.values.overrides.push(Override { paths, ..rules });
        }
    }

    fn exclude(&mut self, globs: impl IntoIterator<Item = String>) {
        let globs = self.parsed(globs);
        self.values.exclude.extend(globs);
    }

    /// Turns checking off for all other files, if there are any globs.
    fn check_only(&mut self, globs: Vec<String>) {
        if !globs.is_empty() {
            self.for_paths(globs::all_but(globs), |import| import.values.enabled = Some(false));
        }
    }

    fn ignore(&mut self, pattern: Result<IgnorePattern, String>) {
        match pattern {
            Ok(pattern) => self.values.ignore_patterns.push(Pattern(pattern)),
            Err(reason) => self.warn(reason),
        }
    }

    /// The text of a list that the settings name. It is empty, with a warning, if it cannot be read.
    fn read_list(&mut self, path: &Path) -> String {
        self.all.lists.push(path.to_owned());
        match read_settings(path, Some(self.root)) {
            Ok(Some(list)) => return list.text,
            Ok(None) => {
                self.warn(format!("the list {} does not exist", path.strip_prefix(self.root).unwrap_or(path).display()))
            }
            Err(problem) => self.all.warnings.push(problem.into_warning()),
        }
        String::new()
    }

    /// The globs or patterns that are valid, with a warning for each of the rest.
    fn parsed<T: TryFrom<String, Error = String>>(&mut self, texts: impl IntoIterator<Item = String>) -> Vec<T> {
        texts.into_iter().filter_map(|text| T::try_from(text).map_err(|reason| self.warn(reason)).ok()).collect()
    }

    /// Records a table's other keys as left out.
    fn takes_only(&mut self, table: &Value, prefix: &str, taken: &[&str]) {
        let others = fields(table).filter(|(key, _)| !taken.contains(&key.as_str()));
        others.for_each(|(key, _)| self.leave(format!("{prefix}{key}")));
    }

    fn leave(&mut self, key: impl Display) {
        self.all.not_taken.push((self.path.to_owned(), key.to_string()));
    }

    fn warn(&mut self, message: impl Display) {
        self.all.warnings.push(Problem::warning(self.path, message));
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
