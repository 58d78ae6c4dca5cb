//! codebook's settings.

use serde_json::Value;

use super::{Import, globs, items, strings};

const RULES: [&str; 3] = ["words", "flag_words", "ignore_patterns"];
const EXTRA_RULES: [&str; 3] = ["extra_words", "extra_flag_words", "extra_ignore_patterns"];

impl Import<'_> {
    pub fn codebook(&mut self, settings: &Value) {
        self.takes_only(settings, "", &[&RULES[..], &["ignore_paths", "include_paths", "overrides"]].concat());
        let paths = |globs: &Value| strings(globs).flat_map(globs::from_fnmatch).collect::<Vec<_>>();
        self.codebook_rules(settings, RULES);
        self.exclude(paths(&settings["ignore_paths"]));
        self.check_only(paths(&settings["include_paths"]));
        for rules in items(&settings["overrides"]) {
            self.takes_only(rules, "overrides.", &[&RULES[..], &EXTRA_RULES, &["paths"]].concat());
            self.for_paths(paths(&rules["paths"]), |import| {
                import.codebook_rules(rules, RULES);
                import.codebook_rules(rules, EXTRA_RULES);
            });
        }
    }

    fn codebook_rules(&mut self, rules: &Value, [words, flag_words, patterns]: [&str; 3]) {
        self.values.words.extend(strings(&rules[words]).map(str::to_owned));
        strings(&rules[flag_words]).for_each(|word| self.values.forbid(word, []));
        let patterns = self.parsed(strings(&rules[patterns]).map(|pattern| format!("(?mR){pattern}")));
        self.values.ignore_patterns.extend(patterns);
    }
}
