//! The settings of typos.

use ignore::types::TypesBuilder;
use serde_json::Value;

use super::{Import, fields, strings};
use crate::check::{IgnorePattern, Subject};
use crate::workspace::settings::values::Strings;

const PATTERNS: [(&str, Subject); 3] = [
    ("extend-ignore-re", Subject::Text),
    ("extend-ignore-words-re", Subject::Word),
    ("extend-ignore-identifiers-re", Subject::Identifier),
];

impl Import<'_> {
    pub fn typos(&mut self, settings: &Value) {
        self.takes_only(settings, "", &["files", "default", "type"]);
        self.takes_only(&settings["files"], "files.", &["extend-exclude"]);
        self.exclude(strings(&settings["files"]["extend-exclude"]).map(str::to_owned));
        self.typos_rules(&settings["default"], "default.", "check-filename");
        self.values.file_names = settings["default"]["check-filename"].as_bool();
        for (file_type, rules) in fields(&settings["type"]) {
            let known = TypesBuilder::new().add_defaults().definitions();
            let known = known.iter().filter(|known| known.name() == file_type).flat_map(|known| known.globs());
            let globs: Vec<_> = known.cloned().chain(strings(&rules["extend-glob"]).map(str::to_owned)).collect();
            if globs.is_empty() {
                self.leave(format!("type.{file_type}"));
            } else if rules["check-file"] == false {
                self.exclude(globs);
            } else {
                self.for_paths(globs, |import| import.typos_rules(rules, &format!("type.{file_type}."), "extend-glob"));
            }
        }
    }

    fn typos_rules(&mut self, rules: &Value, table: &str, own_key: &str) {
        let keys = ["extend-words", "extend-identifiers", "locale", "check-file", own_key];
        self.takes_only(rules, table, &[&keys[..], &PATTERNS.map(|(key, _)| key)].concat());
        for (word, correction) in fields(&rules["extend-words"]) {
            match correction.as_str() {
                // typos gives a word's correction the letter case of what it found.
                Some(same) if same.to_lowercase() == word.to_lowercase() && same == same.to_lowercase() => {
                    self.values.words.push(word.clone());
                }
                correction => self.typos_entry(word, correction),
            }
        }
        fields(&rules["extend-identifiers"]).for_each(|(name, correction)| self.typos_entry(name, correction.as_str()));
        for (key, subject) in PATTERNS {
            strings(&rules[key]).for_each(|pattern| self.ignore(IgnorePattern::new(pattern, subject)));
        }
        self.values.enabled = rules["check-file"].as_bool();
        match rules["locale"].as_str() {
            Some(dialect @ ("en-us" | "en-gb" | "en-ca" | "en-au")) => {
                self.values.language = Some(Strings::One(dialect.to_owned()));
            }
            Some("en") | None => {}
            Some(_) => self.leave(format!("{table}locale")),
        }
    }

    fn typos_entry(&mut self, text: &str, correction: Option<&str>) {
        if correction == Some(text) {
            self.values.words.push(text.to_owned())
        } else {
            self.values.forbid(text, correction)
        }
    }
}
