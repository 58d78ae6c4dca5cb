//! Reads a dictionary's two files into text that spellbook can parse.

use std::path::Path;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use regex::Regex;

use crate::workspace::{read_bytes, real_path};

/// Above the numbers that Hunspell allows a dictionary, and below those that it keeps for itself.
const SPARE_FLAG: u16 = 65_001;

pub struct Files {
    /// The `.aff` file.
    pub rules: String,
    /// The `.dic` file.
    pub words: String,
}

impl Files {
    /// Reads a `.dic` file and the `.aff` beside it, if there is one.
    pub fn read(dic: &Path) -> Result<Self, String> {
        let (aff, words) = (dic.with_extension("aff"), read(dic)?);
        if aff.symlink_metadata().is_err() {
            return Ok(Self::of_word_list(&words));
        }
        let rules = read(&aff)?;
        let encoding = declared_encoding(&rules)
            .map_err(|label| format!("{} is in the encoding {label}, which spelt cannot read", aff.display()))?;
        let [rules, words] = [rules, words].map(|bytes| encoding.decode(&bytes).0.into_owned());
        Ok(Self { rules, words }.without_flag_zero())
    }

    /// A list with no rules declares no encoding, and often lacks the count that should be its first line.
    fn of_word_list(bytes: &[u8]) -> Self {
        let (list, _, malformed) = UTF_8.decode(bytes);
        let list = if malformed { WINDOWS_1252.decode(bytes).0 } else { list };
        let has_count = list.lines().next().is_some_and(|first| first.trim().parse::<usize>().is_ok());
        let words = if has_count { list.into_owned() } else { format!("{}\n{list}", list.lines().count()) };
        Self { rules: String::new(), words }
    }

    /// Hunspell lets numbered flags start at 0, as the Turkish dictionary's do. spellbook does not.
    fn without_flag_zero(self) -> Self {
        let has_zero = ["PFX", "SFX"].iter().flat_map(|key| self.values(key)).any(|fields| fields[0] == "0");
        if !has_zero || self.value("FLAG") != Some("num") {
            return self;
        }
        let zero = Regex::new(r"(?m)(^[PS]FX[ \t]+|[/,])0(?-u:\b)").expect("the pattern is valid");
        let [rules, words] =
            [self.rules, self.words].map(|text| zero.replace_all(&text, format!("${{1}}{SPARE_FLAG}")).into_owned());
        Self { rules, words }
    }

    /// The fields after `key`, at least one, of each rule that starts with it.
    pub fn values<'a>(&'a self, key: &str) -> impl Iterator<Item = Vec<&'a str>> {
        values(&self.rules, key)
    }

    pub fn value(&self, key: &str) -> Option<&str> {
        self.values(key).next().map(|fields| fields[0])
    }
}

fn values<'a>(rules: &'a str, key: &str) -> impl Iterator<Item = Vec<&'a str>> {
    let rests = rules.lines().filter_map(move |line| line.trim_start().strip_prefix(key)?.strip_prefix([' ', '\t']));
    rests.map(|rest| rest.split_whitespace().collect::<Vec<_>>()).filter(|fields| !fields.is_empty())
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    // Suggestions show what is in the file, so a link must not pass off just any file as a dictionary.
    if real_path(path).is_ok_and(|real| real.extension() != path.extension()) {
        return Err(format!("{} is a link to a file of another kind", path.display()));
    }
    read_bytes(path).map_err(|unread| format!("{} {unread}", path.display()))
}

/// The encoding on the `SET` line, or Hunspell's default. The error is a label that is not known.
fn declared_encoding(rules: &[u8]) -> Result<&'static Encoding, String> {
    let rules = WINDOWS_1252.decode(rules).0;
    let label = values(&rules, "SET").next().map_or("ISO8859-1", |fields| fields[0]);
    let usual_label = label.trim_start_matches("microsoft-").replace("TIS620-2533", "tis-620");
    Encoding::for_label(usual_label.as_bytes()).ok_or_else(|| label.to_owned())
}
