//! What the incremental checker remembers of each block, and how many blocks are read or classified at once.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::thread;

use memchr::memmem;

use crate::check::classify::Decision;
use crate::check::detect::Detector;
use crate::check::detect::profile::TextProfile;
use crate::check::detect::reader::Reader;
use crate::check::detect::suspect::Suspects;
use crate::check::rules::{self, RuleResults};
use crate::check::{Checker, Options};
use crate::text::Format;

/// A share of the work that is worth a thread.
const BYTES_PER_THREAD: usize = 64 << 10;
const BLOCKS_PER_THREAD: usize = 100;
const MOST_THREADS: usize = 4;

pub(crate) struct Block {
    pub start: usize,
    pub length: usize,
    /// Where the block began when it was read. Its ranges have not moved since.
    read_at: usize,
    pub suspects: Suspects,
    rule_results: RuleResults,
    pub decisions: Option<Vec<Decision>>,
}

impl Block {
    pub fn moved_decisions(&self) -> impl Iterator<Item = Decision> {
        self.decisions.iter().flatten().cloned().map(|mut decision| {
            let range = &mut decision.finding.range;
            *range = range.start + self.start - self.read_at..range.end + self.start - self.read_at;
            decision
        })
    }
}

/// A text, and all that decides how it is read.
pub(crate) struct Source<'a> {
    pub text: &'a str,
    pub format: Format,
    pub checker: &'a Checker,
    pub options: &'a Options,
}

impl Source<'_> {
    pub fn read(&self, reader: &mut Reader, detector: &mut Detector, start: usize) -> Block {
        let length = reader.read(self.format, self.text, start) - start;
        let (mut suspects, mut rule_results) = (Suspects::new(self.format), RuleResults::default());
        detector.detect(reader, self.text, &mut suspects);
        rules::dictionaries::consult(self.options, reader, self.text, &mut suspects);
        rules::apply(self.checker.finder(), self.options, reader, self.text, &mut rule_results);
        Block { start, length, read_at: start, suspects, rule_results, decisions: None }
    }

    /// Reads the parts of a long text side by side, each from a blank line. That is only a guess at where a block
    /// starts, so a block counts once the one before it is known to end there.
    pub fn read_ahead(&self) -> BTreeMap<usize, Block> {
        let (bytes, threads) = (self.text.as_bytes(), threads_for(self.text.len() / BYTES_PER_THREAD));
        let after_blank_line = |from: usize| {
            let find = |blank: &str| memmem::find(&bytes[from..], blank.as_bytes()).map(|at| from + at + blank.len());
            find("\n\n").or_else(|| find("\n\r\n"))
        };
        let guesses: Vec<usize> = (1..threads).filter_map(|at| after_blank_line(bytes.len() / threads * at)).collect();
        if guesses.is_empty() {
            return BTreeMap::new();
        }
        let edges = [&[0][..], &guesses, &[bytes.len()]].concat();
        let mut parts: Vec<_> = edges.windows(2).map(|part| (part[0]..part[1], Vec::new())).collect();
        share_out(&mut parts, threads, |(range, blocks)| {
            let (mut reader, mut detector) = (Reader::new(self.checker.model()), Detector::new(self.options.scope()));
            while range.start < range.end {
                let block = self.read(&mut reader, &mut detector, range.start);
                range.start += block.length;
                blocks.push(block);
            }
        });
        parts.into_iter().flat_map(|(_, blocks)| blocks).map(|block| (block.start, block)).collect()
    }
}

pub(crate) fn classify_all(checker: &Checker, options: &Options, profile: TextProfile, mut blocks: Vec<&mut Block>) {
    let threads = threads_for(blocks.len() / BLOCKS_PER_THREAD);
    share_out(&mut blocks, threads, |block| {
        block.decisions = Some(block.rule_results.apply(checker.decisions(&block.suspects, options, profile)))
    });
}

fn threads_for(shares: usize) -> usize {
    if shares < 2 { 1 } else { thread::available_parallelism().map_or(1, usize::from).min(shares).min(MOST_THREADS) }
}

/// Uses threads of its own, since the shared pool may be busy with a whole workspace.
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
