//! Which entries of a folder a walk passes over.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::is_among;
use crate::text;
use crate::workspace::ignores::{IGNORE_FILES, Ignores};
use crate::workspace::root::{PYPROJECT_FILE, VERSION_CONTROL, is_root};
use crate::workspace::vendored::{ATTRIBUTES_FILE, Attributes};
use crate::workspace::{SETTINGS_FILE, Settings, write};

/// Why a path is skipped for which [`Settings::is_excluded`] holds.
pub const EXCLUDED: &str = "is under `exclude`, or is a word list or a checker's settings";

/// What the files of a folder, and of those above it, say of its entries.
#[derive(Clone, Default)]
pub(super) struct Rules {
    ignores: Ignores,
    attributes: Attributes,
}

/// Why the walk passes over an entry.
pub(super) enum LeftOut {
    /// There is nothing to tell the user.
    Internal,
    /// By the user's own rules.
    Asked(&'static str),
    Skipped(&'static str),
}

impl Rules {
    /// With the files of `folder`, of which `holds` says whether they may exist.
    pub fn inside(&self, folder: &Path, holds: impl Fn(&[&str]) -> bool) -> Self {
        let Self { ignores, attributes } = self.clone();
        Self {
            ignores: if holds(&IGNORE_FILES) { ignores.inside(folder) } else { ignores },
            attributes: if holds(&[ATTRIBUTES_FILE]) { attributes.with_file_in(folder) } else { attributes },
        }
    }

    /// The rules from outside a subfolder.
    pub fn descend(&self, folder: &Path) -> Self {
        Self { ignores: self.ignores.clone(), attributes: self.attributes.descend(folder) }
    }

    pub fn left_out(&self, settings: &Settings, path: &Path, is_folder: bool) -> Option<LeftOut> {
        let name = path.file_name().unwrap_or_default();
        if is_among(name, &VERSION_CONTROL) || !is_folder && write::is_temporary(name) {
            Some(LeftOut::Internal)
        } else if self.ignores.matches(path, is_folder) {
            Some(LeftOut::Asked("matches an ignore rule"))
        } else if settings.excludes_entry(path, is_folder) {
            Some(LeftOut::Asked(EXCLUDED))
        } else if !is_folder && text::is_generated_name(path) {
            Some(LeftOut::Skipped("is a generated file"))
        } else {
            self.attributes.objection(path, is_folder).filter(|_| settings.skips_vendored()).map(LeftOut::Skipped)
        }
    }
}

/// Whether creating, changing or removing this file can change what [`walk`](super::walk) lists elsewhere.
pub fn affects_walk(path: &Path) -> bool {
    path.file_name().is_some_and(|name| {
        is_among(name, &IGNORE_FILES) || is_among(name, &[SETTINGS_FILE, PYPROJECT_FILE, ATTRIBUTES_FILE])
    })
}

/// Says of single paths whether [`walk`](super::walk) would reach them. It remembers ignore files, so make one for each batch.
pub struct PathFilter<'a> {
    settings: &'a Settings,
    /// The rules for the entries of each folder; `None` where the walk does not enter.
    folders: HashMap<PathBuf, Option<Rules>>,
}

impl<'a> PathFilter<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self { settings, folders: HashMap::new() }
    }

    /// Whether a walk from the root lists this file, or enters this folder. The path need not exist.
    pub fn includes(&mut self, path: &Path, is_folder: bool) -> bool {
        if is_folder { self.inside(path).is_some() } else { self.reach(path, false).is_some() }
    }

    /// Whether a walk from the root comes to this folder, even if it is a root of its own.
    pub fn reaches(&mut self, folder: &Path) -> bool {
        self.around(folder).is_some()
    }

    /// The rules from outside a folder, if the walk comes to it.
    pub(super) fn around(&mut self, folder: &Path) -> Option<Rules> {
        if Some(folder) == self.settings.root() {
            return Some(Rules { ignores: Ignores::above(folder), attributes: Attributes::above(folder) });
        }
        self.reach(folder, true).map(|rules| rules.descend(folder))
    }

    fn reach(&mut self, path: &Path, is_folder: bool) -> Option<Rules> {
        let root = self.settings.root()?;
        let rules = self.inside(path.parent().filter(|parent| parent.starts_with(root))?)?;
        let is_irregular = path.symlink_metadata().is_ok_and(|found| !(found.is_file() || found.is_dir()));
        (!is_irregular && rules.left_out(self.settings, path, is_folder).is_none()).then_some(rules)
    }

    fn inside(&mut self, folder: &Path) -> Option<Rules> {
        if let Some(known) = self.folders.get(folder) {
            return known.clone();
        }
        let around = self.around(folder).filter(|_| Some(folder) == self.settings.root() || !is_root(folder));
        let rules = around.map(|rules| rules.inside(folder, |_| true));
        self.folders.insert(folder.to_owned(), rules.clone());
        rules
    }
}
