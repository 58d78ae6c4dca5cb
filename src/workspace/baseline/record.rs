//! Writing the baseline: all of it, or one finding that the user says is right.

use std::collections::HashSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::anchor::{self, Anchor};
use super::file::{self, Entry, Mark, Record, Records};
use super::{BASELINE_FILE, Baseline};
use crate::workspace::{Problem, words};

/// What a check says of one file today.
#[derive(Default)]
pub struct Sighting<'a> {
    pub text: &'a str,
    pub findings: Vec<Range<usize>>,
    /// What other counts could turn into findings. It may repeat them.
    pub near_misses: Vec<Range<usize>>,
    /// The words of the file's name that are findings or near misses.
    pub in_name: Vec<String>,
}

impl Record {
    /// The number of entries.
    pub fn size(&self) -> usize {
        self.entries.len()
    }
}

impl Entry {
    fn new(mark: Mark, text: &str, range: &Range<usize>) -> Self {
        let anchor = match mark {
            Mark::Found | Mark::Right => Anchor::around(text, range).to_string(),
            Mark::Near => Anchor::around(text, range).line().to_string(),
            Mark::Name => String::new(),
        };
        Self { mark, word: anchor::key(&text[range.clone()]), anchor }
    }
}

impl Baseline {
    /// The entries of one file, brought up to date. What the user called right stays while its text does. With
    /// `only_known`, nothing is added that the baseline lacks.
    pub fn record(&self, path: &Path, sighting: &Sighting, only_known: bool) -> Record {
        let text = sighting.text;
        let mut marked: Vec<_> = sighting.findings.iter().map(|range| (range.clone(), Some(Mark::Found))).collect();
        marked.extend(sighting.near_misses.iter().map(|range| (range.clone(), Some(Mark::Near))));
        let old = self.entries_for(path, text);
        let right: HashSet<_> = old.iter().filter(|old| old.mark == Mark::Right).map(|old| &old.word).collect();
        marked.extend(right.into_iter().flat_map(|word| occurrences(text, word)).map(|range| (range, None)));
        let mut seen = HashSet::new();
        marked.retain(|(range, _)| seen.insert(range.clone()));

        let ranges: Vec<_> = marked.iter().map(|(range, _)| range.clone()).collect();
        let entries = marked.iter().zip(super::marks(&old, text, &ranges)).filter_map(|((range, today), old)| {
            let mark = if only_known || old == Some(Mark::Right) { old } else { *today };
            Some(Entry::new(mark?, text, range))
        });
        let mut in_name: Vec<_> = sighting.in_name.iter().map(|word| anchor::key(word)).collect();
        in_name.retain(|word| !only_known || self.has_in_name(path, word));
        in_name.sort();
        in_name.dedup();
        let names = in_name.into_iter().map(|word| Entry { mark: Mark::Name, word, anchor: String::new() });
        let entries: Vec<_> = entries.chain(names).collect();
        let sample = if entries.is_empty() { Vec::new() } else { anchor::sample(text) };
        Record { entries, sample }
    }
}

/// Where a key's words stand, in any letter case.
fn occurrences(text: &str, key: &str) -> Vec<Range<usize>> {
    let pattern = regex::escape(key).replace(' ', r"\s\W*").replace('\'', "['’]");
    let found = regex::RegexBuilder::new(&pattern).case_insensitive(true).build();
    found.map(|pattern| pattern.find_iter(text).map(|found| found.range()).collect()).unwrap_or_default()
}

/// Replaces the baseline of a root with the records of its files.
pub fn save(root: &Path, records: Vec<(PathBuf, Record)>) -> Result<(), Problem> {
    let keyed = records.into_iter().filter_map(|(path, record)| Some((file::path_key(root, &path)?, record)));
    rewrite(root, |_, _| Ok(keyed.collect()))
}

/// Records that the finding at `range` is right, and no other. `text` is the file's text, saved or not, or its name
/// for a finding there. Reload the settings afterwards.
pub fn dismiss(root: &Path, path: &Path, text: &str, range: Range<usize>) -> Result<(), Problem> {
    let key = file::path_key(root, path).ok_or_else(|| Problem::error(path, "is outside the workspace"))?;
    rewrite(root, |mut records, flaw| {
        let is_name = path.file_name().is_some_and(|name| name == text);
        let record = records.entry(key).or_default();
        record.entries.push(Entry::new(if is_name { Mark::Name } else { Mark::Right }, text, &range));
        if record.sample.is_empty() && !is_name {
            record.sample = anchor::sample(text);
        }
        flaw.map_or(Ok(records), Err)
    })
}

/// `change` takes the entries, and any line that could not be read.
fn rewrite(
    root: &Path,
    change: impl FnOnce(Records, Option<Problem>) -> Result<Records, Problem>,
) -> Result<(), Problem> {
    let path = root.join(BASELINE_FILE);
    words::rewrite(&path, Some(root), |old| {
        let (records, flaw) = file::parse(&path, old)?;
        Ok(file::print(&change(records, flaw)?).replace('\n', words::line_end(old)))
    })
}
