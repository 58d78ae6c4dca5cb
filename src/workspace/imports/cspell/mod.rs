//! cspell's settings, and those of its VS Code extension.

mod paths;
mod search;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

pub use paths::Origin;
pub use search::{FOLDERS, NAMES, nested};
use serde_json::{Value, json};

use super::{Import, fields, globs, items, strings};
use crate::check::IgnorePattern;
use crate::workspace::words;

/// The keys that hold at the top level, in an override and for a language.
const RULES: [&str; 9] = [
    "words",
    "userWords",
    "ignoreWords",
    "flagWords",
    "ignoreRegExpList",
    "enabled",
    "dictionaries",
    "dictionaryDefinitions",
    "patterns",
];
/// Keys that ask for nothing.
const DESCRIPTIVE: [&str; 5] = ["$schema", "version", "name", "id", "description"];

/// The `cSpell.` keys of VS Code's settings, as cspell's own file would have them. A custom dictionary is in use
/// without being listed.
pub fn from_vs_code(settings: &Value) -> Value {
    let own = fields(settings).filter_map(|(key, value)| Some((key.strip_prefix("cSpell.")?, value.clone())));
    let mut settings: Value = own.collect();
    let mut definitions = items(&settings["dictionaryDefinitions"]).to_vec();
    let mut names = items(&settings["dictionaries"]).to_vec();
    names.extend(definitions.iter().filter(|one| one["addWords"] == true).map(|one| one["name"].clone()));
    for (name, custom) in fields(&settings["customDictionaries"]) {
        definitions.extend(custom["path"].as_str().map(|path| json!({ "name": name, "path": path })));
        names.push(if *custom == false { format!("!{name}") } else { name.clone() }.into());
    }
    (settings["dictionaryDefinitions"], settings["dictionaries"]) = (definitions.into(), names.into());
    settings
}

/// The dictionaries and patterns that a group of files names. One file may define what another turns on.
#[derive(Clone, Default)]
pub struct Definitions {
    /// Each with its file, if it has one.
    dictionaries: HashMap<String, (Value, Option<PathBuf>)>,
    turned_off: HashSet<String>,
    patterns: HashMap<String, Value>,
}

impl Definitions {
    pub fn add(&mut self, settings: &Value, origin: Origin) {
        for name in strings(&settings["dictionaries"]) {
            _ = match name.strip_prefix('!').filter(|rest| !rest.starts_with('!')) {
                Some(name) => self.turned_off.insert(name.to_owned()),
                None => self.turned_off.remove(name.trim_start_matches('!')),
            };
        }
        let scoped = items(&settings["overrides"]).iter().chain(items(&settings["languageSettings"]));
        for rules in scoped.chain([settings]) {
            let named =
                |key: &str| items(&rules[key]).iter().filter_map(|one| Some((one["name"].as_str()?.to_owned(), one)));
            for (name, one) in named("dictionaryDefinitions") {
                let file = one["path"].as_str().filter(|path| !paths::is_from_package(path));
                self.dictionaries.insert(name, (one.clone(), file.map(|path| origin.resolve(path))));
            }
            self.patterns.extend(named("patterns").map(|(name, one)| (name, one["pattern"].clone())));
        }
    }

    /// The word lists, in use or not.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.dictionaries.values().filter_map(|(_, file)| file.as_ref())
    }
}

/// The files of the workspace that these settings import, as named and as found.
pub fn imports<'a>(settings: &'a Value, origin: Origin) -> Vec<(&'a str, PathBuf)> {
    let names = strings(&settings["import"]).filter(|name| !paths::is_from_package(name));
    names.map(|name| (name, origin.resolve(name))).collect()
}

impl Import<'_> {
    pub fn cspell(&mut self, settings: &Value) {
        let origin = Origin { root: self.root, file: self.path };
        let keys =
            ["import", "ignorePaths", "files", "globRoot", "overrides", "languageSettings", "customDictionaries"];
        self.takes_only(settings, "", &[&RULES[..], &DESCRIPTIVE, &keys].concat());
        for name in strings(&settings["import"]).filter(|name| paths::is_from_package(name)) {
            self.leave(format!("import {name}"));
        }
        let scope = globs::literal(&origin.root_relative(self.scope));
        let base = origin.glob_root(settings);
        let anchored = |globs: &Value, at_any_depth| paths::as_gitignore(globs, &base, &scope, at_any_depth);
        if scope.is_empty() {
            self.cspell_rules(settings, true);
        } else {
            self.for_paths(vec![format!("{scope}/")], |import| import.cspell_rules(settings, false));
        }
        // Whoever turns the extension off in an editor may be doing so to use spelt.
        if origin.is_editors() && self.values.enabled.take().is_some() {
            self.leave("enabled");
        }
        self.exclude(anchored(&settings["ignorePaths"], true));
        if scope.is_empty() && !origin.is_editors() {
            self.check_only(anchored(&settings["files"], false));
        } else if !settings["files"].is_null() {
            self.leave("files");
        }
        for rules in items(&settings["languageSettings"]).iter().filter(|rules| suits_locale(rules, settings)) {
            self.takes_only(
                rules,
                "languageSettings.",
                &[&RULES[..], &DESCRIPTIVE, &["languageId", "locale"]].concat(),
            );
            let (globs, unknown) = paths::of_languages(&rules["languageId"], &scope);
            unknown.into_iter().for_each(|id| self.leave(format!("languageSettings for {id}")));
            self.for_paths(globs, |import| import.cspell_rules(rules, false));
        }
        for rules in items(&settings["overrides"]) {
            self.takes_only(rules, "overrides.", &[&RULES[..], &DESCRIPTIVE, &["filename"]].concat());
            self.for_paths(anchored(&rules["filename"], true), |import| import.cspell_rules(rules, false));
        }
    }

    fn cspell_rules(&mut self, rules: &Value, is_general: bool) {
        self.values.enabled = rules["enabled"].as_bool();
        self.cspell_words(rules);
        let definitions = self.definitions;
        for name in strings(&rules["dictionaries"]).map(|name| name.trim_start_matches("!!")) {
            match definitions.dictionaries.get(name) {
                _ if is_general && (name.starts_with('!') || definitions.turned_off.contains(name)) => {}
                Some((definition, file)) => self.cspell_dictionary(definition, file.as_ref(), is_general),
                None => self.leave(format!("dictionary {name}")),
            }
        }
        for entry in strings(&rules["ignoreRegExpList"]) {
            // A name that the settings lack is one of cspell's own, for such things as URLs, which spelt never reads.
            let is_built_in = ["Urls", "Email", "HexValues", "Base64", "href", "UUID", "SHA"].contains(&entry);
            match definitions.patterns.get(entry) {
                Some(named) => strings(named).for_each(|one| self.ignore(IgnorePattern::from_javascript(one))),
                None if is_built_in => {}
                None if ["string", "CStyleComment", "PhpHereDoc", "Everything"].contains(&entry) => {
                    self.leave(format!("ignoreRegExpList {entry}"));
                }
                None => self.ignore(IgnorePattern::from_javascript(entry)),
            }
        }
    }

    fn cspell_words(&mut self, settings: &Value) {
        let accepted = strings(&settings["words"]).chain(strings(&settings["userWords"]));
        accepted.for_each(|entry| self.values.add_entry(entry));
        strings(&settings["flagWords"]).for_each(|entry| self.values.add_flagged(entry));
        strings(&settings["ignoreWords"]).for_each(|entry| self.values.add_entry(entry));
    }

    fn cspell_dictionary(&mut self, definition: &Value, file: Option<&PathBuf>, is_general: bool) {
        self.cspell_words(definition);
        let name = definition["path"].as_str().unwrap_or_default();
        match file {
            Some(_) if name.ends_with(".gz") || name.ends_with(".trie") || name.contains("://") => {
                self.warn(format!("{name} is not a plain word list in the workspace, so it is not read"));
            }
            Some(file) if is_general => self.values.word_files.push(file.clone()),
            Some(file) => words::entries(&self.read_list(file)).for_each(|entry| self.values.add_entry(entry)),
            None if name.is_empty() => {}
            None => self.leave(format!("dictionary {name}")),
        }
    }
}

/// Whether an item of `languageSettings` is for a natural language that the file checks.
fn suits_locale(rules: &Value, settings: &Value) -> bool {
    let list =
        |value| strings(value).flat_map(|text| text.split(',')).map(|one| one.trim().to_lowercase().replace('_', "-"));
    let checked: Vec<_> = list(&settings["language"]).collect();
    let is_checked =
        |locale: String| locale == "*" || checked.contains(&locale) || checked.is_empty() && locale == "en";
    rules["locale"].is_null() || list(&rules["locale"]).any(is_checked)
}
