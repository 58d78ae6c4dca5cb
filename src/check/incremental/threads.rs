//! Shares the first reading of a long text among threads of its own, since the shared pool may be busy with a whole
//! workspace.

use std::sync::Mutex;
use std::thread;

use crate::check::analysis::{Analysis, PartReader, ReadAhead, Source};

/// A share of the work that is worth a thread: about two milliseconds.
const BYTES_PER_THREAD: usize = 64 << 10;
const MOST_THREADS: usize = 4;

/// Reads a text. If it is long, its suspects are classified too.
pub(super) fn analyse(source: &Source, reader: &mut PartReader) -> Analysis {
    let shares = (source.text.len() / BYTES_PER_THREAD).min(MOST_THREADS);
    let threads = if shares < 2 { 1 } else { thread::available_parallelism().map_or(1, usize::from).min(shares) };
    let Some(options) = source.options.filter(|_| threads > 1) else {
        return Analysis::read(source, reader, ReadAhead::new()).0;
    };
    let mut stretches: Vec<_> = (0..threads).map(|share| (share, Vec::new())).collect();
    share_out(&mut stretches, threads, |(share, parts)| {
        *parts = PartReader::new(source.checker.model()).read_share(source, *share, threads);
    });
    let (mut analysis, _) = Analysis::read(source, reader, stretches.into_iter().flat_map(|(_, it)| it).collect());
    let profile = analysis.profile();
    share_out(&mut analysis.parts, threads, |part| _ = part.decide(source.checker, options, profile));
    analysis
}

fn share_out<T: Send>(items: &mut [T], threads: usize, work: impl Fn(&mut T) + Sync) {
    let items = Mutex::new(items.iter_mut());
    let take_turns = || {
        while let Some(item) = items.lock().ok().and_then(|mut items| items.next()) {
            work(item);
        }
    };
    thread::scope(|scope| {
        (1..threads).for_each(|_| _ = scope.spawn(take_turns));
        take_turns();
    });
}
