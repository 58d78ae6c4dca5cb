//! The settings of typos.

use ignore::types::TypesBuilder;
use serde_json::Value;

use super::{Import, fields, strings};

impl Import<'_> {
    pub fn typos(&mut self, settings: &Value) {
        let exclude = self.parsed(strings(&settings["files"]["extend-exclude"]).map(str::to_owned));
        self.values.exclude.extend(exclude);
        self.typos_words(&settings["default"]);
        for (file_type, rules) in fields(&settings["type"]) {
            let known = TypesBuilder::new().add_defaults().definitions();
            let known = known.iter().filter(|known| known.name() == file_type).flat_map(|known| known.globs());
            let globs: Vec<_> = known.cloned().chain(strings(&rules["extend-glob"]).map(str::to_owned)).collect();
            if rules["check-file"] == false {
                let exclude = self.parsed(globs);
                self.values.exclude.extend(exclude);
            } else {
                self.for_paths(globs, |import| import.typos_words(rules));
            }
        }
    }

    fn typos_words(&mut self, rules: &Value) {
        for (word, correction) in fields(&rules["extend-words"]).chain(fields(&rules["extend-identifiers"])) {
            match correction.as_str() {
                Some(same) if same.to_lowercase() == word.to_lowercase() => self.values.words.push(word.clone()),
                correction => self.values.forbid(word, correction),
            }
        }
        let whole_text = strings(&rules["extend-ignore-re"]).map(str::to_owned);
        let identifiers = strings(&rules["extend-ignore-identifiers-re"]).map(within_text);
        let words = strings(&rules["extend-ignore-words-re"]).map(within_text);
        let patterns = self.parsed(whole_text.chain(identifiers).chain(words));
        self.values.ignore_patterns.extend(patterns);
    }
}

/// Turns a pattern that is matched against one token into one that finds such tokens in a text.
fn within_text(pattern: &str) -> String {
    let mut result = String::new();
    let (mut letters, mut in_class) = (pattern.chars(), false);
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => result.extend([letter].into_iter().chain(letters.next())),
            '^' | '$' if !in_class => result.push_str(r"\b"),
            '.' if !in_class => result.push_str(r"\w"),
            '^' if result.ends_with('[') => result.push_str(r"^\W"),
            _ => {
                in_class = letter == '[' || in_class && letter != ']';
                result.push(letter);
            }
        }
    }
    format!(r"\w*(?:{result})\w*")
}
