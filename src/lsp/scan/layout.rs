//! Which folders a root has, and what a change on disk means for that.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::workspace::{PathFilter, affects_walk, find_root};

#[derive(Default)]
pub struct Layout {
    pub folders: BTreeSet<PathBuf>,
    pub nested_roots: BTreeSet<PathBuf>,
}

impl Layout {
    /// Whether a change at `path` calls for a new listing, and not just for reading one file.
    pub fn is_upset_by(&self, path: &Path, filter: &mut PathFilter) -> bool {
        let Some(parent) = path.parent() else { return false };
        let is_root = || find_root(parent).as_deref() == Some(parent);
        if self.folders.contains(path) || self.nested_roots.contains(path) {
            return true;
        }
        if self.nested_roots.contains(parent) {
            return !is_root();
        }
        if !self.folders.contains(parent) {
            // Editors may report a new file without its new folders.
            return path.exists() && filter.includes(parent, true);
        }
        let is_inner = parent.parent().is_some_and(|outer| self.folders.contains(outer));
        affects_walk(path) || is_inner && is_root() || path.is_dir() && filter.reaches(path)
    }
}
