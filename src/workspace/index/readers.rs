//! Reads files on every core.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use crate::check::analysis::{Analysis, PartReader, ReadAhead, Source};
use crate::check::counts::Delta;
use crate::check::counts::part::PartCounts;
use crate::model::Model;

/// A share of a file that is worth a thread: some milliseconds of work, of which the first part may be wasted.
const BYTES_PER_THREAD: usize = 256 << 10;

/// What one thread keeps from file to file.
pub(super) struct Worker {
    pub reader: PartReader,
    pub delta: Delta,
}

/// The workers that are not in use.
pub(super) struct Readers<'a> {
    model: &'a Model,
    idle: Mutex<Vec<Worker>>,
}

impl<'a> Readers<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, idle: Mutex::default() }
    }

    /// Lends a worker. `work` must not wait for other threads, or there would be more workers than threads.
    pub fn with<T>(&self, work: impl FnOnce(&mut Worker) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let lent = idle().pop();
        let mut worker =
            lent.unwrap_or_else(|| Worker { reader: PartReader::new(self.model), delta: Delta::default() });
        let result = work(&mut worker);
        idle().push(worker);
        result
    }

    /// Reads a text, on several threads if it is long and `may_share` allows.
    pub fn read(&self, source: &Source, may_share: bool) -> (Analysis, Vec<PartCounts>) {
        let threads = rayon::current_num_threads().min(source.text.len() / BYTES_PER_THREAD);
        let ahead = if may_share && threads > 1 { self.read_ahead(source, threads) } else { ReadAhead::new() };
        self.with(|worker| Analysis::read(source, &mut worker.reader, ahead))
    }

    /// Reads stretches of a text side by side.
    fn read_ahead(&self, source: &Source, threads: usize) -> ReadAhead {
        let read_stretch = |share: usize| self.with(|worker| worker.reader.read_share(source, share, threads));
        (0..threads).into_par_iter().flat_map_iter(read_stretch).collect()
    }

    /// The sum of what the workers have counted.
    pub fn finish(self) -> Delta {
        let workers = self.idle.into_inner().unwrap_or_else(PoisonError::into_inner);
        // The readers' memory is freed first, for the sum to use.
        let deltas: Vec<_> = workers.into_iter().map(|worker| worker.delta).collect();
        deltas.into_iter().reduce(Delta::merge).unwrap_or_default()
    }
}
