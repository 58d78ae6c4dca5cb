//! What cspell's paths and globs stand for.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use ignore::types::TypesBuilder;
use serde_json::Value;

use super::FOLDERS;
use crate::text::Format;
use crate::workspace::git;
use crate::workspace::imports::{globs, items, strings};
use crate::workspace::root::expand;

/// A file of settings, from which their paths start.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub root: &'a Path,
    pub file: &'a Path,
}

impl Origin<'_> {
    pub fn is_editors(self) -> bool {
        self.file.ends_with(".vscode/settings.json")
    }

    fn folder(&self) -> &Path {
        self.file.parent().unwrap_or(self.root)
    }

    pub fn resolve(self, path: &str) -> PathBuf {
        match from_root(path) {
            Some(rest) => expand(self.root, Path::new(rest)),
            None => expand(if self.is_editors() { self.root } else { self.folder() }, Path::new(path)),
        }
    }

    pub fn root_relative(self, path: &Path) -> String {
        String::from_utf8_lossy(&git::path_in(self.root, path)).into_owned()
    }

    /// The pattern for the folder that globs start from.
    pub fn glob_root(self, settings: &Value) -> String {
        let is_tucked_away = FOLDERS[1..].iter().any(|name| self.folder().ends_with(name));
        let own = self.folder().parent().filter(|_| is_tucked_away).unwrap_or(self.folder());
        let named = settings["globRoot"].as_str().map(|path| self.resolve(&format!("{path}/")));
        globs::literal(&self.root_relative(named.as_deref().filter(|path| path.starts_with(self.root)).unwrap_or(own)))
    }
}

/// Globs, or objects that hold one, as patterns from the root. They start at `base`, but one that begins with `**`
/// holds in all of `scope`. With `at_any_depth`, a bare name matches in subfolders too.
pub fn as_gitignore(globs: &Value, base: &str, scope: &str, at_any_depth: bool) -> Vec<String> {
    let globs = items(globs).iter().filter_map(|glob| glob.as_str().or(glob["glob"].as_str()));
    let anchor = |glob: &str| {
        let (negation, glob) = glob.split_at(usize::from(glob.starts_with('!')));
        let (mut base, mut rest) = (base, glob.trim_start_matches("./").trim_start_matches('/'));
        while let (Some(inner), Some((outer, _))) = (rest.strip_prefix("../"), base.rsplit_once('/')) {
            (base, rest) = (outer, inner);
        }
        match from_root(glob) {
            Some(rest) => format!("{negation}/{rest}"),
            None if glob.starts_with("**") => format!("{negation}{scope}/{glob}"),
            None if at_any_depth && !glob.trim_end_matches('/').contains('/') => format!("{negation}{base}/**/{glob}"),
            None => format!("{negation}{base}/{rest}"),
        }
    };
    globs.map(anchor).collect()
}

/// The patterns for the files in `scope` that have these language ids, and the ids that spelt has no files for.
pub fn of_languages(ids: &Value, scope: &str) -> (Vec<String>, Vec<String>) {
    let mut ids: Vec<_> = strings(ids).flat_map(|ids| ids.split(',')).map(str::trim).collect();
    ids.sort_by_key(|id| id.starts_with('!'));
    let (mut globs, mut unknown) = (Vec::new(), Vec::new());
    if ids.iter().all(|id| id.starts_with('!')) || ids.contains(&"*") {
        globs.push(format!("{scope}/**"));
    }
    for id in ids.into_iter().filter(|id| *id != "*") {
        let (negation, name) = id.split_at(usize::from(id.starts_with('!')));
        let files = Format::from_name(name).map(files_of).unwrap_or_default();
        unknown.extend(files.is_empty().then(|| name.to_owned()));
        globs.extend(files.into_iter().map(|file| format!("{negation}{scope}/**/{file}")));
    }
    (globs, unknown)
}

/// The well-known patterns for file names that spelt reads in this format.
fn files_of(format: Format) -> BTreeSet<String> {
    let types = TypesBuilder::new().add_defaults().definitions();
    let globs = types.iter().flat_map(|known| known.globs()).flat_map(|glob| {
        match glob.strip_suffix(']').and_then(|glob| glob.split_once('[')) {
            Some((start, letters)) => letters.chars().map(|letter| format!("{start}{letter}")).collect(),
            None => vec![glob.clone()],
        }
    });
    globs.filter(|glob| Format::choose(None, Some(Path::new(&glob.replace('*', "x"))), "") == format).collect()
}

/// What follows `${workspaceFolder}/`, `${cwd}/` and the like.
fn from_root(path: &str) -> Option<&str> {
    Some(path.strip_prefix("${")?.split_once("}/")?.1)
}

/// Installed dictionaries are not the team's own words, and are absent from a fresh clone.
pub fn is_from_package(path: &str) -> bool {
    path.starts_with('@') || path.contains("node_modules/")
}
