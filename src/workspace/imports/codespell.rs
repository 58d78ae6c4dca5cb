//! codespell's settings.

use std::path::Path;

use serde_json::{Map, Value, json};

use super::{Import, globs, strings};
use crate::check::{IgnorePattern, Subject};
use crate::workspace::{Problem, absolute, words};

const KEYS: [&str; 6] =
    ["ignore-words-list", "ignore-words", "skip", "ignore-regex", "ignore-multiline-regex", "exclude-file"];
/// Keeps the pattern for an `exclude-file` well within the regex crate's size limit.
const LINES_PER_PATTERN: usize = 500;

impl Import<'_> {
    pub fn codespell(&mut self, settings: &Value) {
        self.takes_only(settings, "", &KEYS);
        let listed = |key: &str| {
            let entries = strings(&settings[key]).flat_map(words::entries).flat_map(|line| line.split(','));
            entries.map(|entry| entry.trim().trim_matches(['"', '\''])).filter(|entry| !entry.is_empty())
        };
        self.values.words.extend(listed("ignore-words-list").flat_map(str::split_whitespace).map(str::to_owned));
        self.values.word_files.extend(listed("ignore-words").map(Into::into));
        self.exclude(listed("skip").flat_map(globs::from_fnmatch));

        let python = |flags: &str, source: &str| {
            IgnorePattern::new(&format!("(?{flags}){}", IgnorePattern::escape_literals(source.trim())), Subject::Text)
        };
        for source in strings(&settings["ignore-regex"]) {
            self.ignore(python("mR", source).map(IgnorePattern::within_lines));
        }
        strings(&settings["ignore-multiline-regex"]).for_each(|source| self.ignore(python("s", source)));
        for name in listed("exclude-file") {
            let text = self.read_list(&absolute(self.root, Path::new(name)));
            let lines = text.split(['\n', '\r']).map(str::trim_end).filter(|line| !line.is_empty());
            for some in lines.map(regex::escape).collect::<Vec<_>>().chunks(LINES_PER_PATTERN) {
                self.ignore(IgnorePattern::new(&format!(r"(?mR)^(?:{})[ \t]*$", some.join("|")), Subject::Text));
            }
        }
    }
}

/// The `[codespell]` section of a file in the syntax of Python's `configparser`.
pub fn parse_ini(path: &Path, text: &str) -> Result<Value, Problem> {
    let mut keys: Vec<(String, String)> = Vec::new();
    let (mut section, mut key_indent) = (None, usize::MAX);
    for (index, line) in text.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
        let (content, indent) = (line.split(" ;").next().unwrap_or(line).trim(), line.len() - line.trim_start().len());
        let is_ours = section == Some(true);
        if content.is_empty() || content.starts_with(['#', ';']) {
            continue;
        } else if indent > key_indent {
            keys.last_mut().filter(|_| is_ours).into_iter().for_each(|(_, value)| value.extend(["\n", content]));
        } else if let Some((name, _)) = content.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            (section, key_indent) = (Some(name == "codespell"), usize::MAX);
        } else if let (Some((key, value)), Some(_)) = (content.split_once(['=', ':']), section) {
            key_indent = indent;
            keys.extend(is_ours.then(|| (key.trim().to_lowercase().replace('_', "-"), value.to_owned())));
        } else if section != Some(false) {
            return Err(Problem::error(path, "expected `[codespell]` and then `key = value`").on_line(Some(index + 1)));
        }
    }
    Ok(json!({ "codespell": keys.into_iter().map(|(key, value)| (key, value.into())).collect::<Map<_, _>>() }))
}
