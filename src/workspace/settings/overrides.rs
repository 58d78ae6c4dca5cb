//! Which overrides apply to a path.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;
use ignore::gitignore::Gitignore;

use super::file::Override;
use super::values::Glob;
use crate::workspace::git;

/// The indexes of the overrides that apply, in order.
pub type Applying = Arc<[usize]>;

/// The paths of all overrides. An entry that none of them names costs one match, however many they are.
#[derive(Default)]
pub struct Overrides {
    each: Vec<Paths>,
    /// Matches what any pattern of `each` does.
    any: Option<Gitignore>,
    /// The answers so far, for files and for folders. A run asks about each file many times.
    known: [Mutex<HashMap<PathBuf, Applying>>; 2],
}

/// The paths of one override.
struct Paths {
    matcher: Gitignore,
    /// Each match begins with one of these, which is much quicker to rule out.
    starts: Vec<String>,
}

impl Overrides {
    pub fn new<'a>(all: impl Iterator<Item = &'a Override> + Clone) -> Result<Self, ignore::Error> {
        let paths = |rules: &Override| {
            let starts = rules.paths.iter().map(|glob| glob.affirmed().literal_start().to_owned()).collect();
            Glob::matcher(&rules.paths).map(|matcher| Paths { matcher, starts })
        };
        let each = all.clone().map(paths).collect::<Result<_, _>>()?;
        let globs: Vec<_> = all.flat_map(|rules| &rules.paths).map(Glob::affirmed).collect();
        Ok(Self { any: Glob::matcher(&globs).ok(), each, ..Self::default() })
    }

    pub fn is_empty(&self) -> bool {
        self.each.is_empty()
    }

    /// For a file or folder, relative to the root. The nearest match decides, as in a `.gitignore`.
    pub fn applying(&self, path: &Path, is_folder: bool) -> Applying {
        let Some(folder) = path.parent().filter(|_| !self.is_empty()) else { return Applying::default() };
        let known = || self.known[usize::from(is_folder)].lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(applying) = known().get(path) {
            return applying.clone();
        }
        let applying = self.refine(self.applying(folder, true), path, is_folder);
        known().insert(path.to_owned(), applying.clone());
        applying
    }

    /// What applies to an entry, given what applies to its folder.
    fn refine(&self, inherited: Applying, path: &Path, is_folder: bool) -> Applying {
        if self.any.as_ref().is_some_and(|any| any.matched(path, is_folder).is_none()) {
            return inherited;
        }
        let written = git::path_in(Path::new(""), path);
        let applies = |&index: &usize| {
            let Paths { matcher, starts } = &self.each[index];
            let may_match = starts.iter().any(|start| written.starts_with(start.as_bytes()));
            let found = may_match.then(|| matcher.matched(path, is_folder)).filter(|found| !found.is_none());
            found.map_or_else(|| inherited.binary_search(&index).is_ok(), |found| found.is_ignore())
        };
        (0..self.each.len()).filter(applies).collect()
    }
}
