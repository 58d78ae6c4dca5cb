//! Records what a computation reads from the counts, and tells whether a change to the counts touches that.
//!
//! Every accessor of [`Counts`](super::Counts) notes a [`Key`], so a new feature of the classifier is tracked
//! without further work. Keys are hashes: a collision only means that something is computed again.

use std::cell::{Cell, RefCell};

use foldhash::HashSet;
use serde::{Deserialize, Serialize};

use crate::model::Token;
use crate::model::table::mix;

/// Stands for one fact in the counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Key(u32);

impl Key {
    /// The workspace's size and text profile.
    pub(super) const PROFILE: Self = Self(0);

    #[inline]
    fn new(table: u64, value: u64) -> Self {
        Self((mix(mix(value) ^ table) >> 32) as u32)
    }

    /// A word's usage and spelling.
    #[inline]
    pub fn word(token: Token) -> Self {
        Self::new(1, token.0.into())
    }

    #[inline]
    pub(super) fn pair([first, second]: [Token; 2]) -> Self {
        Self::new(2, u64::from(first.0) << 32 | u64::from(second.0))
    }

    pub(super) fn declaration(identifier: u32) -> Self {
        Self::new(3, identifier.into())
    }

    pub(super) fn neighbours(token: Token) -> Self {
        Self::new(4, token.0.into())
    }

    /// Which words a group of the workspace's jargon holds.
    pub(super) fn jargon(group: u64) -> Self {
        Self::new(5, group)
    }

    pub(super) fn mentions(identifier: u32) -> Self {
        Self::new(6, identifier.into())
    }
}

thread_local! {
    /// How many calls of [`record`] are under way.
    static DEPTH: Cell<u32> = const { Cell::new(0) };
    static READS: RefCell<Vec<Key>> = const { RefCell::new(Vec::new()) };
}

/// Whether this thread is inside [`record`].
#[inline]
pub(super) fn is_recording() -> bool {
    DEPTH.get() > 0
}

/// Records that a fact was read. It costs next to nothing outside [`record`].
#[inline]
pub(super) fn note(key: impl FnOnce() -> Key) {
    if is_recording() {
        READS.with_borrow_mut(|reads| reads.push(key()));
    }
}

/// Notes the reads behind a result that was computed earlier and is used again.
pub(crate) fn replay(keys: &[Key]) {
    if is_recording() {
        READS.with_borrow_mut(|reads| reads.extend_from_slice(keys));
    }
}

/// Runs `work`, and gives the distinct facts that it read on this thread. An enclosing call sees them too.
pub(crate) fn record<T>(work: impl FnOnce() -> T) -> (T, Vec<Key>) {
    /// Ends the recording even if `work` panics.
    struct Recording;
    impl Drop for Recording {
        fn drop(&mut self) {
            DEPTH.set(DEPTH.get() - 1);
        }
    }
    let start = READS.with_borrow_mut(|reads| {
        if DEPTH.get() == 0 {
            reads.clear();
        }
        reads.len()
    });
    DEPTH.set(DEPTH.get() + 1);
    let recording = Recording;
    let result = work();
    drop(recording);
    let mut keys = READS.with_borrow_mut(|reads| reads.drain(start..).collect::<Vec<_>>());
    keys.sort_unstable();
    keys.dedup();
    replay(&keys);
    (result, keys)
}

/// Like [`record`], if `is_wanted`. Otherwise it only runs `work`.
pub(crate) fn record_if<T>(is_wanted: bool, work: impl FnOnce() -> T) -> (T, Vec<Key>) {
    if is_wanted { record(work) } else { (work(), Vec::new()) }
}

/// The facts that differ between two states of the counts.
#[derive(Debug, Default)]
pub(crate) struct Changes {
    keys: HashSet<Key>,
    /// Any fact may differ.
    is_total: bool,
}

impl Changes {
    pub fn total() -> Self {
        Self { keys: HashSet::default(), is_total: true }
    }

    pub fn is_total(&self) -> bool {
        self.is_total
    }

    pub fn is_empty(&self) -> bool {
        !self.is_total && self.keys.is_empty()
    }

    pub(super) fn insert(&mut self, key: Key) {
        if !self.is_total {
            self.keys.insert(key);
        }
    }

    /// Whether a computation that read these facts may now give another result.
    pub fn touches(&self, reads: &[Key]) -> bool {
        if self.is_total { !reads.is_empty() } else { reads.iter().any(|key| self.keys.contains(key)) }
    }
}
