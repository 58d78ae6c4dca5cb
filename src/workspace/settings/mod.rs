//! Layered settings: the user's file, the editor's settings, other checkers' files, then the workspace's file.

mod describe;
pub(super) mod file;
pub(super) mod layer;
mod load;
mod overrides;
mod profile;
mod resources;
mod salvage;
pub(super) mod values;
mod words;

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub use file::schema;
use ignore::gitignore::Gitignore;
pub use layer::has_pyproject_table;
use load::Loaded;
use overrides::{Applying, Overrides};
use profile::Profile;
pub use resources::load_model;
use values::Glob;
pub use values::{FindingKind, Severity};
use words::Words;
pub use words::is_everyday;

use super::baseline::{BASELINE_FILE, Baseline};
use super::{Problem, SETTINGS_FILE, WORDS_FILE, imports, is_commit_message};
use crate::check::detect::language::Language;
use crate::check::{Counterparts, Kind, Options, Unknowns};
use crate::model::Model;
use crate::text::Format;

/// What a front end brings to the settings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sources {
    /// `None` for a document that belongs to no folder.
    pub root: Option<PathBuf>,
    /// An object with the keys of `spelt.toml` (kebab-case or camelCase) and no others, or null. Null and empty
    /// values count as not set, but for an empty `kinds`, `spans` or `fail-on`.
    /// Its `word-files` may be anywhere and need not exist yet, as suits Vim's `spellfile`.
    pub editor: serde_json::Value,
    /// Wins over the `model` setting.
    pub model: Option<PathBuf>,
    pub unknowns: Unknowns,
}

/// What a front end's flags ask for. They win over every layer and override.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flags {
    pub kinds: Option<Vec<FindingKind>>,
    pub fail_on: Option<Vec<FindingKind>>,
    pub deep: Option<bool>,
    /// The baseline is not read, so every finding is new.
    pub no_baseline: bool,
    /// The user's own files are not read, which gives the settings that others have.
    pub no_user_settings: bool,
}

/// The settings of one workspace, fixed at the moment of loading. Share it between threads in an `Arc`.
pub struct Settings {
    sources: Sources,
    flags: Flags,
    loaded: Loaded,
    model: Option<Model>,
    exclude: Gitignore,
    overrides: Overrides,
    /// The words that hold outside all overrides.
    words: OnceLock<Words>,
    counterparts: Counterparts,
    /// By which overrides apply, and the language that the path names.
    profiles: Mutex<HashMap<(Applying, Option<Language>), Profile>>,
}

impl Settings {
    /// Always gives usable settings: a key with a problem is left out. See [`Settings::problems`].
    pub fn load(sources: Sources) -> Self {
        Self::load_with(sources, Flags::default())
    }

    /// Like [`Settings::load`], under flags that last through every reload.
    pub fn load_with(sources: Sources, flags: Flags) -> Self {
        Self::build(sources, flags, None)
    }

    /// The settings of a root, with nothing from a front end.
    pub fn at(root: PathBuf) -> Self {
        Self::load(Sources { root: Some(root), ..Sources::default() })
    }

    /// Reads everything again. A source that has gone bad keeps its last good values, and a model or dictionary
    /// whose file is unchanged is not loaded again. If nothing changed, [`Settings::options`] gives the same `Arc`s.
    pub fn reload(&self, sources: Sources) -> Self {
        let mut new = Self::build(sources, self.flags.clone(), Some(self));
        if new.same_as(self) {
            new.profiles = Mutex::new(self.profiles.lock().unwrap_or_else(PoisonError::into_inner).clone());
        }
        new
    }

    fn build(sources: Sources, flags: Flags, previous: Option<&Self>) -> Self {
        let mut loaded = load::load(&sources, &flags, previous);
        let named = || loaded.layers.iter().rev().find_map(|layer| Some(layer.resolve(layer.values.model.as_ref()?)));
        let model = sources.model.clone().or_else(named).and_then(|path| loaded.resources.model(&path));
        let exclude = Glob::matcher(loaded.layers.iter().flat_map(|layer| &layer.values.exclude));
        let overrides = Overrides::new(loaded.layers.iter().flat_map(|layer| &layer.values.overrides));
        let (exclude, overrides) = exclude.and_then(|exclude| Ok((exclude, overrides?))).unwrap_or_else(|error| {
            loaded.is_faulty = true;
            loaded.problems.push(Problem::general(error));
            (Gitignore::empty(), Overrides::default())
        });
        loaded.watched.sort();
        loaded.watched.dedup();
        let (words, counterparts, profiles) = Default::default();
        Self { sources, flags, loaded, model, exclude, overrides, words, counterparts, profiles }
    }

    /// Whether both give the same findings, so that nothing needs checking again.
    pub fn same_as(&self, other: &Self) -> bool {
        self.sources == other.sources
            && self.loaded.is_faulty == other.loaded.is_faulty
            && self.loaded.baseline == other.loaded.baseline
            && self.loaded.layers == other.loaded.layers
            && self.loaded.resources.same_as(&other.loaded.resources)
    }

    pub fn root(&self) -> Option<&Path> {
        self.sources.root.as_deref()
    }

    /// What went wrong in loading.
    pub fn problems(&self) -> &[Problem] {
        &self.loaded.problems
    }

    /// Whether something that the user wrote is not in force. The command line then stops, and the server carries on
    /// with the rest but fixes nothing unasked.
    pub fn is_faulty(&self) -> bool {
        self.loaded.is_faulty
    }

    /// The text of a problem's file as it was read, and the bytes that are at fault.
    pub fn locate(&self, problem: &Problem) -> Option<(&str, Range<usize>)> {
        self.loaded.places.get(problem).map(|(text, range)| (&**text, range.clone()))
    }

    /// The files whose creation, change or removal calls for a reload. Many do not exist.
    pub fn watched_files(&self) -> &[PathBuf] {
        &self.loaded.watched
    }

    /// Whether a change to this file calls for a reload. Unlike [`Settings::watched_files`], it knows a new file of
    /// cspell's in any folder.
    pub fn watches(&self, path: &Path) -> bool {
        let is_others = || path.file_name().and_then(|name| name.to_str()).is_some_and(imports::is_dedicated);
        self.loaded.watched.iter().any(|file| file == path) || self.relative(path).is_some() && is_others()
    }

    /// Counts are valid for one model only: compare [`Model::checksum`] after a reload.
    pub fn model(&self) -> Model {
        self.model.clone().unwrap_or_else(Model::english)
    }

    pub fn workspace_diagnostics(&self) -> bool {
        self.loaded.layers.iter().rev().find_map(|layer| layer.values.workspace_diagnostics).unwrap_or(true)
    }

    pub fn skips_vendored(&self) -> bool {
        self.loaded.layers.iter().rev().find_map(|layer| layer.values.skip_vendored).unwrap_or(true)
    }

    pub fn checks_file_names(&self) -> bool {
        self.loaded.layers.iter().rev().find_map(|layer| layer.values.file_names).unwrap_or(true)
    }

    /// The findings that are not to be reported again. Front ends apply it to each file's final findings.
    pub fn baseline(&self) -> &Baseline {
        &self.loaded.baseline
    }

    /// Whether the pretrained model is asked for.
    pub fn deep(&self) -> bool {
        self.flags.deep.or_else(|| self.loaded.layers.iter().rev().find_map(|layer| layer.values.deep)).unwrap_or(false)
    }

    /// Whether a file is checked. If not, its [`Settings::options`] give no findings, but it is still learned from.
    pub fn is_enabled(&self, path: Option<&Path>) -> bool {
        self.profile(path, None).is_enabled
    }

    /// The format that the user has named for a file. A commit message is always read as one.
    pub fn format(&self, path: &Path) -> Option<Format> {
        self.profile(Some(path), None).format.filter(|_| !is_commit_message(path))
    }

    /// Whether a finding of this kind in this file makes a check fail.
    pub fn fails_on(&self, path: Option<&Path>, kind: Kind) -> bool {
        self.profile(path, None).fail_on.is_none_or(|kinds| kinds.contains(&kind))
    }

    /// The options for a file, or for a text with no path. Paths under the same overrides get the same `Arc`.
    pub fn options(&self, path: Option<&Path>) -> Arc<Options> {
        let named = path.and_then(|path| self.relative(path).or_else(|| path.file_name().map(Path::new)));
        self.profile(path, named.and_then(Language::of_path)).options
    }

    pub fn severity(&self, path: Option<&Path>) -> Severity {
        self.profile(path, None).severity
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
        let is_own =
            |name: &str| [SETTINGS_FILE, WORDS_FILE, BASELINE_FILE].contains(&name) || imports::is_dedicated(name);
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

    /// Only the options depend on the language that the path hints at.
    fn profile(&self, path: Option<&Path>, hint: Option<Language>) -> Profile {
        let relative = path.filter(|_| !self.overrides.is_empty()).and_then(|path| self.relative(path));
        let applying = relative.map(|path| self.overrides.applying(path, false)).unwrap_or_default();
        let mut profiles = self.profiles.lock().unwrap_or_else(PoisonError::into_inner);
        profiles.entry((applying, hint)).or_insert_with_key(|(applying, _)| Profile::new(self, applying, hint)).clone()
    }
}
