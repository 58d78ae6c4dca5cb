//! An index that stays in memory and is updated file by file.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::text::{read, reading_key};
use crate::check::analysis::{Analysis, PartReader, Source};
use crate::check::counts::Delta;
use crate::check::counts::evidence::{self, Key};
use crate::check::rules::filter;
use crate::check::{Checker, Counts, Finding, Kind, Options, Unknowns};
use crate::text::Format;
use crate::workspace::{Document, File, Listing, Problem, Settings, check_name};

/// An edit costs reading two parts in their old and their new form, which at this size takes about 2 ms.
const PART_BYTES: usize = 16 << 10;

/// The saved files of one workspace, with their texts. It works on the calling thread only.
///
/// [`read`](Self::read) the files that have changed, [`commit`](Self::commit), and then [`check`](Self::check)
/// those that are [`stale`](Self::stale). The findings are those of a fresh `spelt check`.
pub struct Index {
    settings: Arc<Settings>,
    /// Ahead of the checker's only by what no decision can see.
    counts: Counts,
    checker: Checker,
    entries: BTreeMap<Arc<Path>, Entry>,
    /// The files that are checked but not counted.
    uncounted: HashSet<PathBuf>,
    /// What has been read since the last commit. The reader goes with it, so that its lexicon stays small.
    pending: Option<(PartReader, Delta)>,
    /// How many commits have changed any evidence.
    commits: u64,
    text_bytes: usize,
    /// The options last used, and the same without hints.
    quiet_options: Option<(Arc<Options>, Arc<Options>)>,
}

struct Entry {
    file: File,
    /// Its [`reading_key`] when it was read.
    reading: u64,
    /// `None` for a file that is not checked.
    text: Option<Text>,
}

struct Text {
    document: Arc<Document>,
    is_counted: bool,
    analysis: Analysis,
    /// What the findings in the file's name rest on.
    name_reads: Vec<Key>,
    staleness: Option<Staleness>,
}

/// Why a file must be checked again, most urgent first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Staleness {
    Text,
    /// In the order in which they went stale, so that a file that never stops changing cannot starve the others.
    Evidence {
        since: u64,
    },
}

/// How a new listing differs from the index.
#[derive(Debug, Default)]
pub struct Relisted {
    /// These have been removed.
    pub gone: Vec<Arc<Path>>,
    /// These are new or have changed, and wait to be read.
    pub changed: Vec<PathBuf>,
}

/// A file with its findings.
pub struct Checked {
    pub document: Arc<Document>,
    /// None is `safe`: confirming that reads the whole text again, and fixes are made in open documents only.
    pub findings: Vec<Finding>,
    /// Their ranges are in the file's name.
    pub name_findings: Vec<Finding>,
}

impl Index {
    /// An index with no files.
    pub fn new(settings: Arc<Settings>) -> Self {
        Self {
            checker: Checker::new(settings.model(), Counts::default()),
            settings,
            counts: Counts::default(),
            entries: BTreeMap::new(),
            uncounted: HashSet::new(),
            pending: None,
            commits: 0,
            text_bytes: 0,
            quiet_options: None,
        }
    }

    /// Takes new settings for the same model, which makes every file stale. [`relist`](Self::relist) next: they
    /// may exclude files, or change how they are read.
    pub fn set_settings(&mut self, settings: Arc<Settings>) {
        self.settings = settings;
        for (path, entry) in &mut self.entries {
            let Some(text) = &mut entry.text else { continue };
            let options = self.settings.options(Some(path));
            text.analysis.parts.iter_mut().for_each(|part| part.change_options(&options));
            text.staleness.get_or_insert(Staleness::Evidence { since: self.commits });
        }
    }

    /// Removes the files that a listing lacks, and says which of its files are to be read.
    pub fn relist(&mut self, listing: &Listing) -> Relisted {
        let gone: Vec<_> = self.entries.keys().filter(|path| !listing.holds(path)).cloned().collect();
        gone.iter().for_each(|path| self.remove(path));
        self.uncounted = listing.files.iter().filter(|file| !file.is_counted).map(|file| file.path.clone()).collect();
        let is_changed = |file: &&File| {
            self.entries
                .get(&*file.path)
                .is_none_or(|entry| entry.file != **file || entry.reading != reading_key(&self.settings, &file.path))
        };
        Relisted { gone, changed: listing.files.iter().filter(is_changed).map(|file| file.path.clone()).collect() }
    }

    /// Reads a file that is new, has changed or is gone, and gives any warnings about it. Of a text that was read
    /// before, only the parts that changed are analysed.
    pub fn read(&mut self, path: &Path) -> Vec<Problem> {
        let _span = tracing::debug_span!("read", path = %path.display()).entered();
        let Some(metadata) = path.symlink_metadata().ok().filter(|found| found.is_file()) else {
            self.remove(path);
            return Vec::new();
        };
        let file = File { is_counted: !self.uncounted.contains(path), ..File::new(path.to_owned(), &metadata) };
        let reading = reading_key(&self.settings, path);
        let document = match read(&self.settings, path) {
            Ok(document) => document,
            Err(unread) => {
                tracing::debug!("skipped: it {unread}");
                self.remove(path);
                self.entries.insert(path.into(), Entry { file, reading, text: None });
                return Vec::from_iter(
                    (!unread.is_silent() && !unread.is_missing()).then(|| Problem::warning(path, unread)),
                );
            }
        };
        // A commit message says nothing of how the workspace writes.
        let is_counted = file.is_counted && document.format != Format::COMMIT_MESSAGE;
        if self.text(path).is_some_and(|old| (old.document.format, old.is_counted) != (document.format, is_counted)) {
            self.remove(path);
        }
        let entry = self.entries.entry(path.into()).or_insert(Entry { file: file.clone(), reading, text: None });
        (entry.file, entry.reading) = (file, reading);
        if entry.text.as_ref().is_some_and(|old| old.document.text == document.text) {
            return Vec::new();
        }
        let (options, model) = (self.settings.options(Some(path)), self.checker.model());
        let options = without_hints(&mut self.quiet_options, options);
        let (reader, delta) = self.pending.get_or_insert_with(|| (PartReader::new(model), Delta::default()));
        let source = source(&document, is_counted, &self.checker, Some(&options));
        let mut analysis = Analysis::default();
        match &mut entry.text {
            Some(old) => {
                old.analysis.update(&old.document.text, &source, reader, delta);
                analysis = std::mem::take(&mut old.analysis);
                self.text_bytes -= old.document.text.len();
            }
            None => analysis.update("", &source, reader, delta),
        }
        self.text_bytes += document.text.len();
        let warnings = Document::warnings(document.malformed, analysis.is_too_deep());
        let (document, staleness) = (Arc::new(document), Some(Staleness::Text));
        entry.text = Some(Text { document, is_counted, analysis, name_reads: Vec::new(), staleness });
        warnings.map(|message| Problem::warning(path, message)).collect()
    }

    /// Takes a file out, with its counts.
    pub fn remove(&mut self, path: &Path) {
        let Some(mut old) = self.entries.remove(path).and_then(|entry| entry.text) else { return };
        self.text_bytes -= old.document.text.len();
        let model = self.checker.model();
        let (reader, delta) = self.pending.get_or_insert_with(|| (PartReader::new(model), Delta::default()));
        let nothing = Source { text: "", ..source(&old.document, old.is_counted, &self.checker, None) };
        old.analysis.update(&old.document.text, &nothing, reader, delta);
    }

    /// Brings the counts of the files that were read into force. Returns whether there is a new checker: there is
    /// none if nothing that a decision could read has changed.
    pub fn commit(&mut self) -> bool {
        let _span = tracing::debug_span!("commit").entered();
        let Some((_, delta)) = self.pending.take() else { return false };
        let changes = self.counts.apply(delta);
        if changes.is_empty() {
            return false;
        }
        self.commits += 1;
        self.checker = self.checker.with_counts(self.counts.clone());
        for text in self.entries.values_mut().filter_map(|entry| entry.text.as_mut()) {
            if text.analysis.invalidate(&changes) || changes.touches(&text.name_reads) {
                text.staleness.get_or_insert(Staleness::Evidence { since: self.commits });
            }
        }
        true
    }

    /// The model with the counts of the last commit.
    pub fn checker(&self) -> &Checker {
        &self.checker
    }

    /// The files whose findings may differ from those of their last check. Those that were just read come first.
    pub fn stale(&self) -> Vec<Arc<Path>> {
        let stale = self.entries.iter().filter_map(|(path, entry)| Some((entry.text.as_ref()?.staleness?, path)));
        let mut stale: Vec<_> = stale.collect();
        stale.sort_by_key(|&(staleness, _)| staleness);
        stale.into_iter().map(|(_, path)| Arc::clone(path)).collect()
    }

    /// The findings of a file, without hints; `None` if it is not checked. Only suspects whose evidence has changed
    /// since the last call are classified.
    pub fn check(&mut self, path: &Path) -> Option<Checked> {
        let _span = tracing::debug_span!("check", path = %path.display()).entered();
        let text = self.entries.get_mut(path)?.text.as_mut()?;
        text.staleness = None;
        let options = without_hints(&mut self.quiet_options, self.settings.options(Some(path)));
        let document = Arc::clone(&text.document);
        let decisions = text.analysis.decisions(&source(&document, text.is_counted, &self.checker, Some(&options)));
        let mut findings = filter::findings(decisions, &document.text, document.format, &options);
        findings.iter_mut().for_each(|finding| finding.safe = false);
        let mut name_findings;
        (name_findings, text.name_reads) = evidence::record(|| check_name(&self.checker, &self.settings, path));
        name_findings.retain(|finding| finding.kind != Kind::Unknown || options.unknowns == Unknowns::Everywhere);
        Some(Checked { document, findings, name_findings })
    }

    /// Whether the file has been read, even if it is not checked.
    pub fn contains(&self, path: &Path) -> bool {
        self.entries.contains_key(path)
    }

    /// The text of a file that is checked.
    pub fn document(&self, path: &Path) -> Option<&Arc<Document>> {
        self.text(path).map(|text| &text.document)
    }

    /// How many files have been read.
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    /// The size of all the texts that it keeps.
    pub fn text_bytes(&self) -> usize {
        self.text_bytes
    }

    fn text(&self, path: &Path) -> Option<&Text> {
        self.entries.get(path)?.text.as_ref()
    }
}

fn source<'a>(document: &'a Document, counts: bool, checker: &'a Checker, options: Option<&'a Options>) -> Source<'a> {
    let Document { text, format, .. } = document;
    Source { text, format: *format, checker, options, counts, part_bytes: PART_BYTES }
}

/// Hints are for open documents only. Most files share their options, so the last are remembered.
fn without_hints(last: &mut Option<(Arc<Options>, Arc<Options>)>, options: Arc<Options>) -> Arc<Options> {
    if options.unknowns != Unknowns::AsHints {
        return options;
    }
    last.take_if(|(given, _)| !Arc::ptr_eq(given, &options));
    let quiet =
        || (Arc::clone(&options), Arc::new(Options { unknowns: Unknowns::Nowhere, ..Options::clone(&options) }));
    Arc::clone(&last.get_or_insert_with(quiet).1)
}
