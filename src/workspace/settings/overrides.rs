//! Which overrides apply to a path.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use ignore::gitignore::Gitignore;

use super::file::Override;
use super::values::Glob;

/// The indexes of the overrides that apply, in order.
pub type Applying = Arc<[usize]>;

/// The paths of all overrides. An entry that none of them names costs one match, however many they are.
#[derive(Default)]
pub struct Overrides {
    each: Vec<Gitignore>,
    /// Matches what any pattern of `each` does.
    any: Option<Gitignore>,
    folders: Mutex<HashMap<PathBuf, Applying>>,
}

impl Overrides {
    pub fn new<'a>(all: impl Iterator<Item = &'a Override> + Clone) -> Result<Self, ignore::Error> {
        let each: Vec<_> = all.clone().map(|rules| Glob::matcher(&rules.paths)).collect::<Result<_, _>>()?;
        let globs: Vec<_> = all.flat_map(|rules| &rules.paths).map(Glob::affirmed).collect();
        Ok(Self { any: Glob::matcher(&globs).ok(), each, folders: Mutex::default() })
    }

    /// For a file or folder, relative to the root. The nearest match decides, as in a `.gitignore`.
    pub fn applying(&self, path: &Path, is_folder: bool) -> Applying {
        let Some(folder) = path.parent().filter(|_| !self.each.is_empty()) else { return Applying::default() };
        let lock = || self.folders.lock().unwrap_or_else(PoisonError::into_inner);
        let known = lock().get(folder).cloned();
        let inherited = known.unwrap_or_else(|| {
            let inherited = self.applying(folder, true);
            lock().insert(folder.to_owned(), inherited.clone());
            inherited
        });
        if self.any.as_ref().is_some_and(|any| any.matched(path, is_folder).is_none()) {
            return inherited;
        }
        let applies = |&index: &usize| match self.each[index].matched(path, is_folder) {
            ignore::Match::None => inherited.binary_search(&index).is_ok(),
            found => found.is_ignore(),
        };
        (0..self.each.len()).filter(applies).collect()
    }
}
