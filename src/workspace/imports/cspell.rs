//! cspell's settings, and those of its VS Code extension.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{CSPELL_FOLDERS, Import, fields, items, strings};
use crate::workspace::root::expand;

pub const NAMES: [&str; 24] = [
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
    ".cspell.config.yaml",
    ".cspell.config.yml",
    ".cspell.config.toml",
    "cspell.config.js",
    "cspell.config.cjs",
    "cspell.config.mjs",
    "cspell.config.ts",
    "cspell.config.mts",
];

/// The `cSpell.` keys of VS Code's settings, as cspell's own file would have them.
pub fn from_vs_code(settings: &Value) -> Value {
    fields(settings).filter_map(|(key, value)| Some((key.strip_prefix("cSpell.")?, value.clone()))).collect()
}

impl Import<'_> {
    pub fn cspell(&mut self, settings: &Value) {
        self.cspell_words(settings);
        let globs = self.cspell_globs(&settings["ignorePaths"]);
        let exclude = self.parsed(globs);
        self.values.exclude.extend(exclude);

        let custom = fields(&settings["customDictionaries"]).map(|(_, definition)| definition);
        for definition in items(&settings["dictionaryDefinitions"]).iter().chain(custom) {
            self.cspell_words(definition);
            match definition["path"].as_str().filter(|path| !is_from_package(path)) {
                Some(path) if path.ends_with(".gz") || path.ends_with(".trie") || path.contains("://") => {
                    self.warn(format!("{path} is not a plain word list in the workspace, so it is not read"));
                }
                Some(path) => self.values.word_files.push(self.cspell_path(path)),
                None => {}
            }
        }
        for rules in items(&settings["overrides"]) {
            self.for_paths(self.cspell_globs(&rules["filename"]), |import| import.cspell_words(rules));
        }
        for name in strings(&settings["import"]).filter(|name| !is_from_package(name)) {
            let path = self.cspell_path(name);
            if name.starts_with('.') && !path.exists() {
                self.warn(format!("imports {name}, which does not exist"));
            }
            self.more.push(path);
        }
    }

    fn cspell_words(&mut self, settings: &Value) {
        strings(&settings["words"])
            .chain(strings(&settings["userWords"]))
            .for_each(|entry| self.values.add_entry(entry));
        strings(&settings["flagWords"]).for_each(|entry| self.values.add_flagged(entry));
        strings(&settings["ignoreWords"]).for_each(|entry| self.values.add_entry(entry));
    }

    /// cspell's globs are those of `.gitignore`, or objects that hold one.
    fn cspell_globs(&self, globs: &Value) -> Vec<String> {
        let folder = self.root_relative(self.folder());
        let globs = items(globs).iter().filter_map(|glob| glob.as_str().or(glob["glob"].as_str()));
        globs
            .map(|glob| {
                let (negation, glob) = glob.split_at(usize::from(glob.starts_with('!')));
                match from_root(glob) {
                    Some(rest) => format!("{negation}/{rest}"),
                    None if CSPELL_FOLDERS.contains(&folder.as_str()) || !glob.contains('/') => {
                        format!("{negation}{glob}")
                    }
                    None => format!("{negation}/{folder}/{}", glob.trim_start_matches("./").trim_start_matches('/')),
                }
            })
            .collect()
    }

    fn cspell_path(&self, path: &str) -> PathBuf {
        let is_editors = self.path.ends_with(".vscode/settings.json");
        match from_root(path) {
            Some(rest) => expand(self.root, Path::new(rest)),
            None => expand(if is_editors { self.root } else { self.folder() }, Path::new(path)),
        }
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(self.root)
    }
}

/// What follows `${workspaceFolder}/`, `${cwd}/` and the like.
fn from_root(path: &str) -> Option<&str> {
    Some(path.strip_prefix("${")?.split_once("}/")?.1)
}

/// Installed dictionaries are not the team's own words, and are absent from a fresh clone.
fn is_from_package(path: &str) -> bool {
    path.starts_with('@') || path.contains("node_modules/")
}
