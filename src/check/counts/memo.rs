//! A cache of results that depend on the counts, which stays valid as the counts change.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;
use foldhash::fast::FixedState;

use super::Counts;
use super::evidence::{self, Changes, Key};

/// Enough that threads seldom wait for each other.
const SHARDS: usize = 16;
/// A full shard is emptied. All shards together hold the distinct suspects of a workspace of 30 MB.
const ENTRIES_PER_SHARD: usize = 2048;
/// An entry that has gone unused for this many changes is computed again, which is then as quick as validating it.
const REMEMBERED_CHANGES: usize = 32;

/// Names one state of the counts, and knows how it came from the states before.
#[derive(Clone)]
pub(super) struct Version {
    id: u64,
    /// The id of each earlier state with the changes that ended it, newest first.
    history: Vec<(u64, Arc<Changes>)>,
}

impl Default for Version {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self { id: NEXT.fetch_add(1, Ordering::Relaxed), history: Vec::new() }
    }
}

impl Version {
    pub fn after(&self, changes: &Arc<Changes>) -> Self {
        let history = [(self.id, Arc::clone(changes))].into_iter().chain(self.history.iter().cloned());
        Self { history: history.take(REMEMBERED_CHANGES).collect(), ..Self::default() }
    }

    /// Whether these facts are the same now as in the state `id`.
    fn agrees_with(&self, id: u64, reads: &[Key]) -> bool {
        let mut untouched = self.history.iter().take_while(|(_, changes)| !changes.touches(reads));
        id == self.id || untouched.any(|&(earlier, _)| earlier == id)
    }
}

struct Entry<V> {
    value: Arc<V>,
    /// `None` if nobody was recording when the value was computed. It then serves only the same state.
    reads: Option<Box<[Key]>>,
    /// The last state of the counts in which the value was known to hold.
    version: u64,
}

/// A bounded cache. A hit notes the reads behind the value, as if it had been computed. Clones share their entries.
pub(crate) struct Memo<K, V>(Arc<[Shard<K, V>; SHARDS]>);

type Shard<K, V> = Mutex<HashMap<K, Entry<V>>>;

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<K, V> Clone for Memo<K, V> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<K: Eq + Hash, V> Memo<K, V> {
    /// The value for `key`. `compute` may depend only on the key, the model and `counts`.
    pub fn get(&self, counts: &Counts, key: K, compute: impl FnOnce() -> V) -> Arc<V> {
        let shard = &self.0[FixedState::default().hash_one(&key) as usize % SHARDS];
        let lock = || shard.lock().unwrap_or_else(PoisonError::into_inner);
        let (version, is_recording) = (&counts.version, evidence::is_recording());
        let serves = |entry: &&mut Entry<V>| match &entry.reads {
            Some(reads) => version.agrees_with(entry.version, reads),
            None => entry.version == version.id && !is_recording,
        };
        if let Some(entry) = lock().get_mut(&key).filter(serves) {
            entry.version = version.id;
            evidence::replay(entry.reads.as_deref().unwrap_or_default());
            return Arc::clone(&entry.value);
        }
        let (value, reads) = evidence::record_if(is_recording, || Arc::new(compute()));
        let mut entries = lock();
        if entries.len() >= ENTRIES_PER_SHARD {
            entries.clear();
        }
        entries.insert(
            key,
            Entry { value: Arc::clone(&value), reads: is_recording.then(|| reads.into()), version: version.id },
        );
        value
    }
}
