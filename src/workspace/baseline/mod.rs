//! The findings that a workspace has accepted for now, so that only new ones are reported.
//!
//! An entry has no line number. It is known by its word and the words around it, and a renamed file by a sample of
//! its lines. The baseline is part of the [`super::Settings`].

mod anchor;
mod file;
mod record;

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anchor::Anchor;
pub use file::Record;
use file::{Entry, Mark, Records};
pub use record::{Sighting, dismiss, save};

use super::Problem;
use super::document::read_settings;
use crate::check::Finding;

/// The baseline's name, at the root of its workspace.
pub const BASELINE_FILE: &str = ".spelt-baseline";

/// One workspace's baseline. The default is none, under which every finding is new.
#[derive(Debug, Default, PartialEq)]
pub struct Baseline {
    /// `None` if there is no file.
    root: Option<PathBuf>,
    records: Records,
}

impl Baseline {
    /// Reads a root's baseline, and gives the first line that is not an entry.
    pub fn read(root: &Path) -> Result<(Self, Option<Problem>), Problem> {
        let path = root.join(BASELINE_FILE);
        let Some(document) = read_settings(&path, Some(root))? else { return Ok((Self::default(), None)) };
        let (records, flaw) = file::parse(&path, &document.text)?;
        Ok((Self { root: Some(root.to_owned()), records }, document.flaw(&path).or(flaw)))
    }

    pub fn exists(&self) -> bool {
        self.root.is_some()
    }

    /// The number of entries.
    pub fn size(&self) -> usize {
        self.records.values().map(Record::size).sum()
    }

    /// Drops the findings in a file's text that the baseline holds.
    ///
    /// If the file's own entries cover them, the cost depends only on their number. Otherwise the text is read once,
    /// to see whether it is that of a recorded file which is gone.
    pub fn retain_new(&self, path: &Path, text: &str, findings: &mut Vec<Finding>) {
        if findings.is_empty() || self.records.is_empty() {
            return;
        }
        let ranges: Vec<_> = findings.iter().map(|finding| finding.range.clone()).collect();
        let own: Vec<_> = self.own(path).collect();
        let mut known = marks(&own, text, &ranges);
        if known.contains(&None) {
            let all = self.entries_for(path, text);
            if all.len() > own.len() {
                known = marks(&all, text, &ranges);
            }
        }
        let mut known = known.into_iter();
        findings.retain(|_| known.next().flatten().is_none());
    }

    /// Drops the findings in a file's name that the baseline holds. A file may move, but a new name is new.
    pub fn retain_new_in_name(&self, path: &Path, findings: &mut Vec<Finding>) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        findings.retain(|finding| !self.has_in_name(path, &anchor::key(&name[finding.range.clone()])));
    }

    fn has_in_name(&self, path: &Path, word: &str) -> bool {
        let Some(key) = self.key(path) else { return false };
        let holds = |record: &Record| record.entries.iter().any(|entry| entry.mark == Mark::Name && entry.word == word);
        let is_namesake = |other: &str| other.rsplit('/').next() == key.rsplit('/').next();
        self.records.get(&key).is_some_and(holds)
            || self.records.iter().any(|(other, record)| is_namesake(other) && holds(record) && self.is_gone(other))
    }

    fn key(&self, path: &Path) -> Option<String> {
        file::path_key(self.root.as_deref()?, path)
    }

    fn own(&self, path: &Path) -> impl Iterator<Item = &Entry> {
        self.key(path).and_then(|key| self.records.get(&key)).into_iter().flat_map(|record| &record.entries)
    }

    /// A file's own entries, and those that it had under another name.
    fn entries_for(&self, path: &Path, text: &str) -> Vec<&Entry> {
        let Some(key) = self.key(path) else { return Vec::new() };
        let lines: foldhash::HashSet<u32> = anchor::line_hashes(text).collect();
        // Like git, take a file that keeps half of its lines for the same file.
        let is_alike = |sample: &[u32]| {
            !sample.is_empty() && 2 * sample.iter().filter(|hash| lines.contains(hash)).count() >= sample.len()
        };
        let former = self
            .records
            .iter()
            .filter(|&(other, record)| *other != key && is_alike(&record.sample) && self.is_gone(other));
        self.own(path).chain(former.flat_map(|(_, record)| &record.entries)).collect()
    }

    fn is_gone(&self, key: &str) -> bool {
        let path = self.root.as_deref().and_then(|root| file::path_of(root, key));
        path.is_some_and(|path| !path.symlink_metadata().is_ok_and(|found| found.is_file()))
    }
}

/// For each range of the text, the mark of the entry that stands for it.
fn marks(entries: &[&Entry], text: &str, ranges: &[Range<usize>]) -> Vec<Option<Mark>> {
    let mut by_word: HashMap<&str, (Vec<&Entry>, Vec<usize>)> = HashMap::new();
    for entry in entries.iter().filter(|entry| entry.mark != Mark::Name) {
        by_word.entry(&entry.word).or_default().0.push(entry);
    }
    for (index, range) in ranges.iter().enumerate() {
        if let Some((_, indexes)) = by_word.get_mut(anchor::key(&text[range.clone()]).as_str()) {
            indexes.push(index);
        }
    }
    let mut marks = vec![None; ranges.len()];
    for (entries, indexes) in by_word.into_values().filter(|(_, indexes)| !indexes.is_empty()) {
        let old: Vec<_> =
            entries.iter().map(|entry| (Anchor::parse(&entry.anchor), entry.mark != Mark::Near)).collect();
        let new: Vec<_> = indexes.iter().map(|&index| Anchor::around(text, &ranges[index])).collect();
        for (index, pair) in indexes.into_iter().zip(anchor::pair(&old, &new)) {
            marks[index] = pair.map(|at| entries[at].mark);
        }
    }
    marks
}
