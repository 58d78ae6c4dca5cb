//! Which workspace a document belongs to, and each workspace's settings and counts.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::output::Output;
use super::uri::{Folder, Origin};
use crate::check::{Checker, Counts, Unknowns};
use crate::workspace::{self, Problem, Settings, Sources, find_root, loose_root};

/// The files that are learned together: the same as `spelt check` would take.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Scope {
    /// A root, or a folder of the editor's that lies in none.
    Folder(PathBuf),
    /// A file in no root and no folder of the editor's.
    Lone(PathBuf),
    Nothing,
}

impl Scope {
    pub fn of(origin: &Origin, folders: &[Folder]) -> Self {
        match origin {
            Origin::File(path) | Origin::Cell(path) => {
                let around = path.parent().and_then(|parent| Self::around(parent, folders));
                around.unwrap_or_else(|| Self::Lone(path.clone()))
            }
            Origin::CommitBox(repository)
                if let Some(scope) = repository.as_ref().and_then(|it| Self::around(it, folders)) =>
            {
                scope
            }
            _ => folders.first().and_then(|first| Self::around(&first.path, folders)).unwrap_or(Self::Nothing),
        }
    }

    pub fn around(folder: &Path, folders: &[Folder]) -> Option<Self> {
        let outermost = || folders.iter().map(|it| &it.path).filter(|it| folder.starts_with(it)).min().cloned();
        find_root(folder).or_else(outermost).map(Self::Folder)
    }

    /// Where its settings and word list are.
    fn settings_folder(&self) -> Option<PathBuf> {
        match self {
            Self::Folder(folder) => Some(find_root(folder).unwrap_or_else(|| loose_root(folder, folder))),
            Self::Lone(file) => file.parent().map(|folder| loose_root(folder, folder)),
            Self::Nothing => None,
        }
    }
}

/// A workspace at one moment.
#[derive(Clone)]
pub struct Root {
    pub settings: Arc<Settings>,
    pub checker: Checker,
    /// The files behind the checker's counts; `None` until they have been learned.
    pub saved: Option<Arc<Saved>>,
}

pub struct Saved {
    pub files: BTreeMap<Arc<Path>, Arc<workspace::Document>>,
    /// No limit has left a file out.
    pub complete: bool,
}

impl Root {
    fn unlearned(settings: Settings) -> Self {
        Self { checker: Checker::new(settings.model(), Counts::default()), settings: Arc::new(settings), saved: None }
    }
}

pub struct Roots {
    roots: HashMap<Scope, Root>,
    model: Option<PathBuf>,
    /// The problems that the user has been shown, and that still stand.
    told: BTreeSet<Problem>,
    output: Output,
}

impl Roots {
    pub fn new(model: Option<PathBuf>, output: Output) -> Self {
        Self { roots: HashMap::new(), model, told: BTreeSet::new(), output }
    }

    /// Loads the scope's settings the first time.
    pub fn get(&mut self, scope: &Scope, editor: &Value) -> Root {
        if !self.roots.contains_key(scope) {
            let root = Root::unlearned(Settings::load(self.sources(scope, editor)));
            self.tell(root.settings.problems());
            self.roots.insert(scope.clone(), root);
        }
        self.roots[scope].clone()
    }

    /// Reads all settings again, and returns whether any changed.
    pub fn reload(&mut self, editor: &Value) -> bool {
        let (mut changed, mut problems) = (false, Vec::new());
        for (scope, old) in std::mem::take(&mut self.roots) {
            let settings = old.settings.reload(self.sources(&scope, editor));
            problems.extend_from_slice(settings.problems());
            let same = settings.same_as(&old.settings) && settings.watched_files() == old.settings.watched_files();
            changed |= !same;
            let root = if same {
                old
            } else if settings.model().checksum() == old.checker.model().checksum() {
                Root { settings: Arc::new(settings), ..old }
            } else {
                Root::unlearned(settings)
            };
            self.roots.insert(scope, root);
        }
        self.told.retain(|problem| problems.contains(problem));
        self.tell(&problems);
        changed
    }

    /// Takes new counts, unless the model has changed since they were made.
    pub fn learned(&mut self, scope: &Scope, Root { checker, saved, .. }: &Root) {
        let root = self.roots.get_mut(scope);
        if let Some(root) = root.filter(|root| root.checker.model().checksum() == checker.model().checksum()) {
            (root.checker, root.saved) = (checker.clone(), saved.clone());
        }
    }

    pub fn problems(&self) -> Vec<String> {
        self.told.iter().map(Problem::to_string).collect()
    }

    pub fn retain(&mut self, wanted: impl Fn(&Scope) -> bool) {
        self.roots.retain(|scope, _| wanted(scope));
    }

    fn sources(&self, scope: &Scope, editor: &Value) -> Sources {
        let (root, model) = (scope.settings_folder(), self.model.clone());
        Sources { root, editor: editor.clone(), model, unknowns: Unknowns::AsHints }
    }

    fn tell(&mut self, problems: &[Problem]) {
        for problem in problems.iter().filter(|&problem| self.told.insert(problem.clone())) {
            self.output.warn(&problem.to_string());
        }
    }
}
