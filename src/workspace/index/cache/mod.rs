//! The saved form of a workspace's index: its counts, and for each file its own counts, findings and evidence.
//!
//! A run starts from the saved counts, takes out those of the files that have changed or gone, and adds the new
//! ones. Saved findings hold while the settings are the same and none of their evidence has changed. The file is
//! written anew only once that catching up costs about as much as writing. Any failure only means reading again.

mod folder;
mod store;

use std::collections::hash_map::Entry;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::UNIX_EPOCH;

use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use store::{Blob, Store};

use super::text::reading_key;
use super::{CacheUse, TextSummary, hash};
use crate::check::counts::evidence::{Changes, Key};
use crate::check::counts::part::PartCounts;
use crate::check::counts::{Delta, Table};
use crate::check::detect::profile::ProfileSums;
use crate::check::{Counts, Finding, Kind};
use crate::text::Place;
use crate::workspace::baseline::BASELINE_FILE;
use crate::workspace::{File, Settings, Unread};

/// Saving takes about as long as checking this share of the workspace again.
const SAVING_SHARE: u64 = 64;
/// Opening a file takes about as long as checking this many bytes.
const BYTES_PER_FILE: u64 = 256;

pub(super) struct Cache<'a> {
    settings: &'a Settings,
    folder: PathBuf,
    store: Store,
    /// When the run began, in nanoseconds since 1970.
    started: u128,
    /// Stands for everything but the text and the counts that a finding depends on.
    options: u64,
    /// The bytes of the files that this run read, and a newer cache would have spared it.
    missed: AtomicU64,
    is_restored: AtomicBool,
}

#[derive(Serialize, Deserialize)]
struct Manifest<R> {
    options: u64,
    profile: ProfileSums,
    tables: Vec<Blob>,
    records: Vec<R>,
}

/// What is saved of one file.
#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    /// A hash of its path, size and times.
    key: u64,
    /// Its [`reading_key`].
    reading: u64,
    /// What it takes to read, in bytes.
    cost: u64,
    pub text: Result<TextSummary, Unread>,
    /// Its [`PartCounts`].
    counts: Option<Blob>,
    /// Once it has been checked: its evidence, and its findings if it has any.
    checked: Option<(Blob, Option<Blob>)>,
}

impl Record {
    /// For a file that has just been counted.
    pub fn new(cache: Option<&Cache>, file: &File, text: Result<TextSummary, Unread>, counts: &[PartCounts]) -> Self {
        let Some(cache) = cache else { return Self { key: 0, reading: 0, cost: 0, text, counts: None, checked: None } };
        let cost = BYTES_PER_FILE + if text.is_ok() { file.size } else { 0 };
        cache.missed.fetch_add(cost, Relaxed);
        let counts = (!counts.is_empty()).then(|| cache.store.put(&counts));
        Self {
            key: cache.key(file),
            reading: reading_key(cache.settings, &file.path),
            cost,
            text,
            counts,
            checked: None,
        }
    }
}

impl<'a> Cache<'a> {
    /// `None` where there is no cache folder to use.
    pub fn open(settings: &'a Settings, usage: CacheUse) -> Option<Self> {
        let folder = folder::create().inspect_err(|error| tracing::debug!("no cache: {error}")).ok()?;
        // Builds between two releases share a version.
        let program = std::env::current_exe().and_then(std::fs::metadata).ok()?;
        let version = (env!("CARGO_PKG_VERSION"), program.len(), program.modified().ok(), settings.model().checksum());
        let store = Store::open(folder.join(format!("{:016x}", hash(settings.root()?))), hash(version));
        let started = usage.started.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        let mut cache =
            Self { settings, folder, store, started, options: 0, missed: 0.into(), is_restored: false.into() };
        let state = |path: &PathBuf| path.metadata().ok().map(|found| cache.key(&File::new(path.clone(), &found)));
        // The baseline is applied to the findings afterwards.
        let sources = settings.watched_files().iter().filter(|path| !path.ends_with(BASELINE_FILE));
        cache.options = hash((usage.arguments, sources.map(state).collect::<Vec<_>>()));
        Some(cache)
    }

    /// Whether a file is part of the cache, as it is where the cache folder lies inside the workspace.
    pub fn holds(&self, file: &File) -> bool {
        file.path.parent().is_some_and(|folder| folder.as_os_str() == self.folder)
    }

    /// The saved counts, what must be taken out of them, and the record of each file that has not changed.
    /// `None` if there is no cache worth starting from.
    pub fn restore(&self, files: &[&File]) -> Option<(Counts, Delta, Vec<Option<Record>>)> {
        let _span = tracing::debug_span!("restore").entered();
        let manifest: Manifest<Record> = self.store.manifest()?;
        let mut spent: HashMap<_, _> = manifest.records.into_iter().map(|record| (record.key, record)).collect();
        let same_options = manifest.options == self.options;
        let mut take = |file: &File| {
            let Entry::Occupied(slot) = spent.entry(self.key(file)) else { return None };
            let is_read_alike = same_options || slot.get().reading == reading_key(self.settings, &file.path);
            let record = is_read_alike.then(|| slot.remove())?;
            Some(Record { checked: record.checked.filter(|_| same_options), ..record })
        };
        let records: Vec<_> = files.iter().map(|file| take(file)).collect();
        let spent_cost: u64 = spent.values().map(|record| record.cost).sum();
        // Taking a file out is about four times as quick as reading it.
        if spent_cost > 4 * records.iter().flatten().map(|record| record.cost).sum::<u64>() {
            return None;
        }
        let mut removed = Delta::default();
        for blob in spent.values().filter_map(|record| record.counts) {
            removed.remove_file(&self.store.get::<Vec<PartCounts>>(blob)?);
        }
        let tables = manifest.tables.par_iter().map(|&blob| self.store.get::<Table>(blob).map(Arc::new));
        let counts = Counts::from_tables(manifest.profile, tables.collect::<Option<_>>()?)?;
        self.is_restored.store(true, Relaxed);
        Some((counts, removed, records))
    }

    /// The saved findings in a file's text and in its name, if they still hold.
    pub fn findings(&self, record: &mut Record, changes: &Changes) -> Option<[Vec<Finding>; 2]> {
        self.invalidate(record, changes);
        let Some(blob) = record.checked?.1 else { return Some(Default::default()) };
        let [text, name] = self
            .store
            .get::<[Vec<SavedFinding>; 2]>(blob)?
            .map(|saved| saved.into_iter().map(SavedFinding::restore).collect::<Option<Vec<_>>>());
        Some([text?, name?])
    }

    /// Notes the findings of a file that has just been checked, and the evidence that they rest on.
    pub fn keep_findings(&self, record: &mut Record, findings: &[Vec<Finding>; 2], mut reads: Vec<Key>) {
        reads.sort_unstable();
        reads.dedup();
        let saved = findings.each_ref().map(|findings| findings.iter().map(SavedFinding::new).collect::<Vec<_>>());
        let has_any = findings.iter().any(|findings| !findings.is_empty());
        record.checked = Some((self.store.put(&reads), has_any.then(|| self.store.put(&saved))));
        if record.counts.is_none_or(|blob| !blob.is_new()) {
            self.missed.fetch_add(record.cost, Relaxed);
        }
    }

    /// Saves the index if that is worth its cost. Each record comes with whether this run has checked its file.
    pub fn save(self, counts: &Counts, changes: &Changes, mut records: Vec<(&mut Record, bool)>) {
        let _span = tracing::debug_span!("save").entered();
        let total: u64 = records.iter().map(|(record, _)| record.cost).sum();
        if self.is_restored.load(Relaxed) && self.missed.load(Relaxed) <= total / SAVING_SHARE {
            return;
        }
        // A file that could not be read must be tried again. If it was counted first, the counts cannot be saved.
        let is_unreadable = |record: &Record| record.text.as_ref().is_err_and(|unread| !unread.is_skip());
        if records.iter().any(|(record, _)| is_unreadable(record) && record.counts.is_some()) {
            return;
        }
        records.retain(|(record, _)| !is_unreadable(record));
        for (record, is_checked) in &mut records {
            if !*is_checked {
                self.invalidate(record, changes);
            }
            let checked = record.checked.iter_mut().flat_map(|(reads, findings)| findings.iter_mut().chain([reads]));
            record.counts.iter_mut().chain(checked).for_each(|blob| self.store.carry_over(blob));
        }
        let tables = counts.tables().par_iter().map(|table| self.store.put(&**table)).collect();
        let records = records.into_iter().map(|(record, _)| &*record).collect();
        match self.store.finish(&Manifest { options: self.options, profile: counts.profile, tables, records }) {
            Ok(path) => folder::evict(&self.folder, &path),
            Err(error) => tracing::debug!("the cache was not saved: {error}"),
        }
    }

    /// Forgets findings whose evidence has changed since they were saved.
    fn invalidate(&self, record: &mut Record, changes: &Changes) {
        let is_touched = |blob| self.store.get::<Vec<Key>>(blob).is_none_or(|reads| changes.touches(&reads));
        record.checked.take_if(|(reads, _)| changes.is_total() || (!changes.is_empty() && is_touched(*reads)));
    }

    /// Stands for a file in one state. A file that has only just changed could change again without a new time,
    /// which moves in ticks of up to two seconds, so it gets a key that no later run asks for.
    fn key(&self, file: &File) -> u64 {
        const SECOND: u128 = 1_000_000_000;
        let tick = if file.changed.is_multiple_of(SECOND / 100) { 2 * SECOND } else { SECOND / 20 };
        if file.changed + tick >= self.started {
            return fastrand::u64(..);
        }
        hash((file.path.as_os_str(), file.size, file.changed, file.modified, file.is_counted))
    }
}

/// A [`Finding`], with its kind and place by their positions in [`Kind::ALL`] and [`PLACES`].
#[derive(Serialize, Deserialize)]
struct SavedFinding(Range<usize>, Option<usize>, Option<usize>, f32, bool, Vec<String>);

const PLACES: [Place; 4] = [Place::Prose, Place::Comment, Place::String, Place::Code];

impl SavedFinding {
    fn new(finding: &Finding) -> Self {
        let Finding { range, kind, place, confidence, safe, suggestions } = finding.clone();
        let (kind, place) = (Kind::ALL.iter().position(|&it| it == kind), PLACES.iter().position(|&it| it == place));
        Self(range, kind, place, confidence, safe, suggestions)
    }

    fn restore(self) -> Option<Finding> {
        let Self(range, kind, place, confidence, safe, suggestions) = self;
        Some(Finding {
            range,
            kind: *Kind::ALL.get(kind?)?,
            place: *PLACES.get(place?)?,
            confidence,
            safe,
            suggestions,
        })
    }
}
