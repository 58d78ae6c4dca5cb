//! The scores that are already known, in memory and in a disposable file.
//!
//! A score depends only on its sentence, so one file serves every workspace. It holds hashes, never text. Any failure
//! to read or write it only means scoring again.

use std::collections::HashMap;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tracing::debug;

use super::Question;
use super::question::PIECES;
use crate::workspace::overwrite;

/// The file is read whole at each start. This many scores take 3 MB, and cover about 800 MB of projects.
const MAX_SCORES: usize = 250_000;
const KEY_BYTES: usize = size_of::<Key>();
const RECORD_BYTES: usize = KEY_BYTES + size_of::<f32>();

type Key = u64;

pub struct Cache {
    path: Option<PathBuf>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// From the file, and not yet asked for.
    stored: HashMap<Key, f32>,
    used: HashMap<Key, f32>,
    has_unsaved: bool,
}

impl Cache {
    /// Without a path, the scores last as long as the process.
    pub fn open(path: Option<PathBuf>) -> Self {
        let stored = path.as_deref().and_then(read).unwrap_or_default().into_iter().collect();
        Self { path, state: Mutex::new(State { stored, ..State::default() }) }
    }

    /// The score of each reading, if all are known.
    pub fn get(&self, question: &Question) -> Option<Vec<f32>> {
        let keys: Vec<_> = keys(question).collect();
        let mut state = self.state();
        let score = |key| {
            if let Some(score) = state.stored.remove(&key) {
                state.used.insert(key, score);
            }
            state.used.get(&key).copied()
        };
        keys.into_iter().map(score).collect()
    }

    pub fn insert(&self, question: &Question, scores: Vec<f32>) {
        let mut state = self.state();
        state.used.extend(keys(question).zip(scores));
        state.has_unsaved = true;
    }

    /// Writes the scores that were used, and then as many as fit of those in the file, which others may have added to.
    pub fn save(&self) {
        let Some(path) = &self.path else { return };
        let mut state = self.state();
        if !std::mem::take(&mut state.has_unsaved) {
            return;
        }
        let used = state.used.clone();
        drop(state);
        let older = read(path).unwrap_or_default().into_iter().filter(|(key, _)| !used.contains_key(key));
        let mut bytes = Vec::new();
        for (key, score) in used.iter().map(|(&key, &score)| (key, score)).chain(older).take(MAX_SCORES) {
            bytes.extend(key.to_le_bytes().into_iter().chain(score.to_le_bytes()));
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        if let Err(error) = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| overwrite(path, &bytes)) {
            debug!("{}: scores are not cached: {error}", path.display());
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A key for each reading. Another release may score differently, so it has other keys.
fn keys(question: &Question) -> impl Iterator<Item = Key> {
    let hasher = BuildHasherDefault::<DefaultHasher>::new();
    let gap =
        hasher.hash_one((env!("CARGO_PKG_VERSION"), super::MODEL_FILE, PIECES, &question.before, &question.after));
    question.readings.iter().map(move |reading| hasher.hash_one((gap, reading)))
}

/// The records of a file that is whole, the most recently used first.
fn read(path: &Path) -> Option<Vec<(Key, f32)>> {
    let bytes = fs::read(path).ok()?;
    let (records, checksum) = bytes.split_last_chunk()?;
    (crc32fast::hash(records).to_le_bytes() == *checksum).then_some(())?;
    let parse = |record: &[u8; RECORD_BYTES]| {
        Some((Key::from_le_bytes(*record.first_chunk()?), f32::from_le_bytes(*record.last_chunk()?)))
    };
    records.as_chunks().0.iter().map(parse).collect()
}
