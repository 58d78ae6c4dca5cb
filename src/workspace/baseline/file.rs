//! The text of `.spelt-baseline`: a header, and then sorted lines of a path, a mark, a word and its neighbours.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use percent_encoding::percent_decode_str;

use crate::workspace::Problem;

const HEADER: &str = "# spelt baseline, format ";
const VERSION: u32 = 1;
const SAMPLE: &str = "file";

/// Why an entry was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// It was a finding.
    Found,
    /// It was nearly one. Such an entry holds only while its line is unchanged.
    Near,
    /// The user said that it is right.
    Right,
    /// It is in the file's name.
    Name,
}

impl Mark {
    const ALL: [Self; 4] = [Self::Found, Self::Near, Self::Right, Self::Name];

    fn name(self) -> &'static str {
        match self {
            Self::Found => "found",
            Self::Near => "near",
            Self::Right => "right",
            Self::Name => "name",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub mark: Mark,
    pub word: String,
    /// An [`super::anchor::Anchor`] as text. Few are ever parsed.
    pub anchor: String,
}

/// What the baseline holds for one file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub(super) entries: Vec<Entry>,
    /// See [`super::anchor::sample`].
    pub(super) sample: Vec<u32>,
}

/// By [`path_key`].
pub type Records = BTreeMap<String, Record>;

/// A path under the root as the file has it: with `/` on every platform, and nothing that would break a line.
pub fn path_key(root: &Path, path: &Path) -> Option<String> {
    let parts: Vec<_> = path.strip_prefix(root).ok()?.iter().map(|part| part.to_string_lossy()).collect();
    let escape = |c: char| if c == '%' || c.is_ascii_control() { format!("%{:02X}", u32::from(c)) } else { c.into() };
    Some(parts.join("/").chars().map(escape).collect())
}

/// The path that a key stands for, unless it would leave the root.
pub fn path_of(root: &Path, key: &str) -> Option<PathBuf> {
    let relative = PathBuf::from(percent_decode_str(key).decode_utf8_lossy().into_owned());
    relative.components().all(|part| matches!(part, Component::Normal(_))).then(|| root.join(relative))
}

/// The entries in any order, and the first line that is not one. A file that is not spelt's to rewrite is an error.
pub fn parse(path: &Path, text: &str) -> Result<(Records, Option<Problem>), Problem> {
    let text = text.replace("\r\n", "\n");
    let lines = || text.split(['\n', '\r']);
    match lines().find_map(|line| line.strip_prefix(HEADER)?.trim().parse::<u32>().ok()) {
        Some(..=VERSION) => {}
        Some(version) => return Err(Problem::error(path, format!("has format {version}, which needs a newer spelt"))),
        None if text.trim().is_empty() => {}
        None => return Err(Problem::error(path, format!("does not begin with `{HEADER}{VERSION}`"))),
    }
    let (mut records, mut flaw) = (Records::new(), None);
    for (index, line) in lines().enumerate() {
        let is_comment = line.trim().is_empty() || line.starts_with('#') && !line.contains('\t');
        if !is_comment && add_line(&mut records, line).is_none() && flaw.is_none() {
            let message = "is not an entry; after a merge, keep the lines of both sides and remove git's markers";
            flaw = Some(Problem::error(path, message).on_line(Some(index + 1)));
        }
    }
    Ok((records, flaw))
}

fn add_line(records: &mut Records, line: &str) -> Option<()> {
    let mut fields = line.split('\t');
    let (path, mark, value) = (fields.next()?, fields.next()?, fields.next()?);
    if mark == SAMPLE {
        let sample = value.split_whitespace().map(|hash| u32::from_str_radix(hash, 16).ok()).collect::<Option<_>>()?;
        records.entry(path.to_owned()).or_default().sample = sample;
    } else {
        let mark = Mark::ALL.into_iter().find(|known| known.name() == mark)?;
        let entry = Entry { mark, word: value.to_owned(), anchor: fields.next().unwrap_or_default().to_owned() };
        records.entry(path.to_owned()).or_default().entries.push(entry);
    }
    Some(())
}

pub fn print(records: &Records) -> String {
    let mut lines = Vec::new();
    for (path, Record { entries, sample }) in records.iter().filter(|(_, record)| !record.entries.is_empty()) {
        let hashes: Vec<_> = sample.iter().map(|hash| format!("{hash:08x}")).collect();
        lines.extend((!hashes.is_empty()).then(|| format!("{path}\t{SAMPLE}\t{}\n", hashes.join(" "))));
        lines.extend(entries.iter().map(|Entry { mark, word, anchor }| {
            let tab = if anchor.is_empty() { "" } else { "\t" };
            format!("{path}\t{}\t{word}{tab}{anchor}\n", mark.name())
        }));
    }
    lines.sort_unstable();
    format!("{HEADER}{VERSION}\n{}", lines.concat())
}
