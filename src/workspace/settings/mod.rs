//! Layered settings: the user's file, the editor's settings, other checkers' files, then the workspace's file.

mod describe;
pub(super) mod file;
pub(super) mod layer;
mod load;
mod profile;
pub(super) mod values;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

pub use describe::Entry;
pub use file::schema;
use ignore::gitignore::Gitignore;
use load::Loaded;
pub use load::load_model;
use profile::Profile;
use values::Glob;
pub use values::Severity;

use super::{Problem, SETTINGS_FILE, WORDS_FILE, imports, is_commit_message};
use crate::check::{Options, Unknowns};
use crate::model::Model;

/// What a front end brings to the settings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sources {
    /// `None` for a document that belongs to no folder.
    pub root: Option<PathBuf>,
    /// An object with the keys of `spelt.toml` (kebab-case or camelCase) and no others, or null. Null and empty
    /// values count as not set. Its `word-files` may be anywhere and need not exist yet, as suits Vim's `spellfile`.
    pub editor: serde_json::Value,
    /// Wins over the `model` setting.
    pub model: Option<PathBuf>,
    pub unknowns: Unknowns,
}

/// The settings of one workspace, fixed at the moment of loading. Share it between threads in an `Arc`.
pub struct Settings {
    sources: Sources,
    loaded: Loaded,
    model: Option<Model>,
    exclude: Gitignore,
    /// The paths of each override, in the order of the layers.
    overrides: Vec<Gitignore>,
    /// By which overrides apply.
    profiles: Mutex<HashMap<Vec<bool>, Profile>>,
}

impl Settings {
    /// Always gives usable settings: a source with a problem is left out. See [`Settings::problems`].
    pub fn load(sources: Sources) -> Self {
        Self::build(sources, None)
    }

    /// The settings of a root, with nothing from a front end.
    pub fn at(root: PathBuf) -> Self {
        Self::load(Sources { root: Some(root), ..Sources::default() })
    }

    /// Reads everything again. A source that has gone bad keeps its last good values, and a model or dictionary
    /// whose file is unchanged is not loaded again. If nothing changed, [`Settings::options`] gives the same `Arc`s.
    pub fn reload(&self, sources: Sources) -> Self {
        let mut new = Self::build(sources, Some(self));
        if new.same_as(self) {
            new.profiles = Mutex::new(self.profiles.lock().unwrap_or_else(PoisonError::into_inner).clone());
        }
        new
    }

    fn build(sources: Sources, previous: Option<&Self>) -> Self {
        let mut loaded = load::load(&sources, previous);
        let named = || loaded.layers.iter().rev().find_map(|layer| Some(layer.resolve(layer.values.model.as_ref()?)));
        let model = sources.model.clone().or_else(named).and_then(|path| loaded.resources.model(&path));
        let mut or_report = |matcher: Result<Gitignore, ignore::Error>| {
            matcher
                .map_err(|error| loaded.problems.push(Problem::general(error)))
                .unwrap_or_else(|()| Gitignore::empty())
        };
        let exclude = or_report(Glob::matcher(loaded.layers.iter().flat_map(|layer| &layer.values.exclude)));
        let overrides = loaded.layers.iter().flat_map(|layer| &layer.values.overrides);
        let overrides = overrides.map(|rules| or_report(Glob::matcher(&rules.paths))).collect();
        loaded.watched.sort();
        loaded.watched.dedup();
        Self { sources, loaded, model, exclude, overrides, profiles: Mutex::default() }
    }

    /// Whether both give the same findings, so that nothing needs checking again.
    pub fn same_as(&self, other: &Self) -> bool {
        self.sources == other.sources
            && self.loaded.layers == other.loaded.layers
            && self.loaded.resources.same_as(&other.loaded.resources)
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    pub fn root(&self) -> Option<&Path> {
        self.sources.root.as_deref()
    }

    /// What went wrong in loading. The command line stops at an error; the server shows it and carries on.
    pub fn problems(&self) -> &[Problem] {
        &self.loaded.problems
    }

    /// The files whose creation, change or removal calls for a reload. Many do not exist.
    pub fn watched_files(&self) -> &[PathBuf] {
        &self.loaded.watched
    }

    /// Counts are valid for one model only: compare [`Model::checksum`] after a reload.
    pub fn model(&self) -> Model {
        self.model.clone().unwrap_or_else(Model::english)
    }

    pub fn workspace_diagnostics(&self) -> bool {
        self.loaded.layers.iter().rev().find_map(|layer| layer.values.workspace_diagnostics).unwrap_or(true)
    }

    pub fn checks_file_names(&self) -> bool {
        self.loaded.layers.iter().rev().find_map(|layer| layer.values.file_names).unwrap_or(true)
    }

    /// The options for a file, or for a text with no path. Paths under the same overrides get the same `Arc`.
    pub fn options(&self, path: Option<&Path>) -> Arc<Options> {
        self.profile(path).options
    }

    pub fn severity(&self, path: Option<&Path>) -> Severity {
        self.profile(path).severity
    }

    /// Whether a file is never checked, even when it is named or open: it is under `exclude`, or is itself a
    /// checker's settings or word list. A commit message is never excluded. Ignore files are not consulted.
    pub fn is_excluded(&self, path: &Path) -> bool {
        !is_commit_message(path)
            && (self.excludes_entry(path, false) || path.parent().is_some_and(|folder| self.excludes_folder(folder)))
    }

    /// Whether a folder, or one that encloses it, is under `exclude`.
    pub fn excludes_folder(&self, folder: &Path) -> bool {
        folder.ancestors().any(|folder| self.excludes_entry(folder, true))
    }

    /// Like `is_excluded`, for an entry whose folders are known not to be.
    pub(super) fn excludes_entry(&self, path: &Path, is_folder: bool) -> bool {
        let is_own = |name: &str| [SETTINGS_FILE, WORDS_FILE].contains(&name) || imports::is_dedicated(name);
        let holds_settings = || {
            path.file_name().and_then(|name| name.to_str()).is_some_and(is_own)
                || self.loaded.lists.iter().any(|list| list.as_os_str() == path.as_os_str())
        };
        !is_folder && holds_settings()
            || !self.exclude.is_empty()
                && self.relative(path).is_some_and(|path| self.exclude.matched(path, is_folder).is_ignore())
    }

    fn relative<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        path.strip_prefix(self.root()?).ok().filter(|path| !path.as_os_str().is_empty())
    }

    fn profile(&self, path: Option<&Path>) -> Profile {
        let covers = |paths: &Gitignore| {
            let path = path.and_then(|path| self.relative(path));
            path.is_some_and(|path| paths.matched_path_or_any_parents(path, false).is_ignore())
        };
        let applies = self.overrides.iter().map(covers).collect();
        let mut profiles = self.profiles.lock().unwrap_or_else(PoisonError::into_inner);
        let profile = profiles.entry(applies).or_insert_with_key(|applies: &Vec<bool>| {
            let layers = self.loaded.layers.iter();
            let general = layers.clone().map(|layer| (layer, layer.values.rules()));
            let overrides =
                layers.flat_map(|layer| layer.values.overrides.iter().map(move |rules| (layer, rules.rules())));
            let overrides = overrides.zip(applies).filter_map(|(rules, &applies)| applies.then_some(rules));
            Profile::new(general.chain(overrides), &self.loaded.resources, self.sources.unknowns, self.model.is_some())
        });
        profile.clone()
    }
}
