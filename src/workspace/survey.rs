//! One parallel pass over a workspace's files, for its counts and the suspects of the files to be checked.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::{File, Unread, cache, read};
use crate::check::{Counts, Learner, Suspects};
use crate::model::Model;
use crate::text::Format;

/// Smaller workspaces are counted afresh each time.
const CACHED_FROM_BYTES: u64 = 64 << 20;

pub struct Survey<'a> {
    model: &'a Model,
    pub(super) files: &'a [File],
    wanted: &'a [bool],
    progress: &'a (dyn Fn(&File) + Sync),
    suspects: Vec<OnceLock<Option<Suspects>>>,
}

impl<'a> Survey<'a> {
    /// `wanted` says of each file whether it will be checked. `progress` hears of each file that is read.
    pub fn new(model: &'a Model, files: &'a [File], wanted: &'a [bool], progress: &'a (dyn Fn(&File) + Sync)) -> Self {
        Self { model, files, wanted, progress, suspects: files.iter().map(|_| OnceLock::new()).collect() }
    }

    /// The counts of all files, and each file's suspects. A wanted file without suspects has something to be said
    /// about it, or is a commit message: read it again and check its text.
    ///
    /// With `cached_root`, a large workspace keeps its counts in the user's cache folder. The result is the same.
    pub fn run(self, cached_root: Option<&Path>) -> (Counts, Vec<Option<Suspects>>) {
        let bytes = self.files.iter().map(File::readable_size).sum::<u64>();
        let everything = 0..self.files.len();
        let cache =
            cached_root.filter(|_| bytes > CACHED_FROM_BYTES).and_then(|root| cache::Cache::open(root, self.model));
        let counts = match cache.and_then(|cache| cache.counts(&self, bytes)) {
            Some(counts) => {
                self.learn_all(
                    everything.filter(|&index| self.wanted[index] && self.suspects[index].get().is_none()).collect(),
                );
                counts
            }
            None => self.learn_all(everything.collect()).into_par_iter().reduce_with(sum).unwrap_or_default(),
        };
        (counts, self.suspects.into_iter().map(|suspects| suspects.into_inner().flatten()).collect())
    }

    /// The counts of each thread.
    fn learn_all(&self, mut indexes: Vec<usize>) -> Vec<Counts> {
        // Large files first, so that no thread is left alone with one at the end.
        indexes.sort_by_key(|&index| Reverse(self.files[index].size));
        let next = AtomicUsize::new(0);
        let counts = rayon::broadcast(|_| {
            let mut turns =
                std::iter::from_fn(|| indexes.get(next.fetch_add(1, Ordering::Relaxed)).copied()).peekable();
            turns.peek()?;
            Some(self.learn(turns).0)
        });
        counts.into_iter().flatten().collect()
    }

    /// The counts of some files, and whether all of them could be read.
    pub(super) fn learn(&self, indexes: impl Iterator<Item = usize>) -> (Counts, bool) {
        let (mut learner, mut complete) = (Learner::new(self.model), true);
        for index in indexes {
            let suspects = match read(&self.files[index].path) {
                Ok(document) if document.format == Format::COMMIT_MESSAGE => None,
                Ok(document) if self.wanted[index] && !document.malformed => {
                    Some(learner.learn(&document.text, document.format))
                }
                Ok(document) => {
                    learner.count(&document.text, document.format);
                    None
                }
                Err(unread) => {
                    complete &= !matches!(unread, Unread::Io(_));
                    None
                }
            };
            _ = self.suspects[index].set(suspects);
            (self.progress)(&self.files[index]);
        }
        (learner.finish(), complete)
    }

    /// Whether most of the workspace has to be read in any case.
    pub(super) fn wants_most_of(&self, bytes: u64) -> bool {
        let wanted = self.files.iter().zip(self.wanted).filter(|&(_, &wanted)| wanted);
        wanted.map(|(file, _)| file.readable_size()).sum::<u64>() > bytes / 2
    }
}

fn sum(mut total: Counts, more: Counts) -> Counts {
    total.add(&more);
    total
}
