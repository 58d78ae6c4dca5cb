//! Where cspell's settings are.

use std::fs;
use std::path::{Path, PathBuf};

use crate::workspace::ignores::{IGNORE_FILES, Ignores};
use crate::workspace::root::VERSION_CONTROL;
use crate::workspace::{MAX_DEPTH, SETTINGS_FILE};

/// In a folder whose settings they are.
pub const FOLDERS: [&str; 3] = ["", ".config", ".vscode"];

pub const NAMES: [&str; 25] = [
    "cspell.json",
    ".cspell.json",
    "cSpell.json",
    ".cSpell.json",
    "cspell.jsonc",
    ".cspell.jsonc",
    "cspell.yaml",
    "cspell.yml",
    ".cspell.yaml",
    ".cspell.yml",
    "cspell.config.json",
    "cspell.config.jsonc",
    "cspell.config.yaml",
    "cspell.config.yml",
    "cspell.config.toml",
    ".cspell.config.json",
    ".cspell.config.jsonc",
    ".cspell.config.yaml",
    ".cspell.config.yml",
    ".cspell.config.toml",
    "cspell.config.js",
    "cspell.config.cjs",
    "cspell.config.mjs",
    "cspell.config.ts",
    "cspell.config.mts",
];

/// How deep to look in a workspace whose root shows no sign of cspell: as far as `packages/name`. Reading every folder
/// twice would slow all projects for the sake of a few.
const DEPTH_ON_CHANCE: usize = 2;
/// The search gives up after this many folders, since a root can be a whole home folder.
const MOST_FOLDERS: usize = 20_000;

/// Each folder under the root that has settings of its own, with their file. Outer folders come first.
pub fn nested(root: &Path, uses_cspell: bool) -> Vec<(PathBuf, PathBuf)> {
    if uses_cspell {
        return search(root, MAX_DEPTH, Some(Ignores::above(root)));
    }
    // Ignore rules cost a run of git, and seldom is anything found.
    let is_worthwhile = !search(root, DEPTH_ON_CHANCE, None).is_empty();
    if is_worthwhile { nested(root, true) } else { Vec::new() }
}

fn search(root: &Path, depth: usize, ignores: Option<Ignores>) -> Vec<(PathBuf, PathBuf)> {
    let (mut queue, mut found, mut next) = (vec![(root.to_owned(), 0, ignores)], Vec::new(), 0);
    while let Some((folder, level, ignores)) = queue.get(next).filter(|_| next < MOST_FOLDERS).cloned() {
        next += 1;
        let (mut folders, mut files, mut has_ignores, mut is_root) = (Vec::new(), Vec::new(), false, false);
        for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
            let name = entry.file_name();
            let is_among = |names: &[&str]| names.iter().any(|known| name == *known);
            has_ignores |= is_among(&IGNORE_FILES);
            if is_among(&VERSION_CONTROL) || name == SETTINGS_FILE {
                is_root = true;
            } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.extend((level < depth && name != "node_modules").then(|| entry.path()));
            } else if is_among(&NAMES) {
                files.push(entry.path());
            }
        }
        if is_root && level > 0 {
            continue;
        }
        let is_tucked_away = FOLDERS[1..].iter().any(|name| folder.ends_with(name));
        let scope = folder.parent().filter(|_| is_tucked_away && level > 0).unwrap_or(&folder);
        found.extend(files.into_iter().filter(|_| scope != root).map(|file| (scope.to_owned(), file)));
        let ignores = ignores.map(|outer| if has_ignores { outer.inside(&folder) } else { outer });
        folders.retain(|inner| !ignores.as_ref().is_some_and(|ignores| ignores.matches(inner, true)));
        folders.sort();
        queue.extend(folders.into_iter().map(|inner| (inner, level + 1, ignores.clone())));
    }
    found.sort();
    found
}
