//! Which files and folders a scope has, and what a change on disk means for that.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use crate::lsp::roots::Scope;
use crate::lsp::uri::Folder;
use crate::workspace::{self, File, Limits, Listing, PathFilter, Settings, affects_walk, find_root};

#[derive(Default)]
pub struct Layout {
    pub folders: BTreeSet<PathBuf>,
    pub nested_roots: BTreeSet<PathBuf>,
}

/// Lists a scope as far as `entries` allows.
pub fn list(scope: &Scope, settings: &Settings, opened: &[Folder], entries: usize) -> Listing {
    let walk = |starts: &[PathBuf]| {
        workspace::walk(settings, starts, Limits { entries, bytes: u64::MAX }, &AtomicBool::new(false))
    };
    match scope {
        Scope::Folder(top) => {
            let is_inner = |path: &PathBuf| path != top && Scope::around(path, opened).as_ref() == Some(scope);
            let inner: Vec<_> = opened.iter().map(|folder| folder.path.clone()).filter(is_inner).collect();
            // What the user has opened is checked even if the root ignores it, or is too large to be listed whole.
            let mut filter = PathFilter::new(settings);
            let ignored = inner.iter().filter(|folder| !filter.reaches(folder) && !settings.excludes_folder(folder));
            let whole = walk(&ignored.chain([top]).cloned().collect::<Vec<_>>());
            if whole.exceeded.is_some() && !inner.is_empty() {
                Listing { exceeded: whole.exceeded, ..walk(&inner) }
            } else {
                whole
            }
        }
        Scope::Lone(path) => {
            let file = path.metadata().ok().filter(|it| it.is_file() && !settings.is_excluded(path));
            Listing { files: Vec::from_iter(file.map(|it| File::new(path.clone(), &it))), ..Listing::default() }
        }
        Scope::Nothing => Listing::default(),
    }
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
