//! A disposable cache of a large workspace's counts.
//!
//! The files are dealt into shards. A shard's counts are stored under a key made of its files' paths, sizes and
//! times, the program and the model, so that a stale entry is never asked for. One more file holds a sum of shards
//! with their keys: a run takes the shards that have changed out of it, and adds their successors. Every file has
//! a checksum, and any failure only means counting again.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use etcetera::BaseStrategy;
use rayon::prelude::*;

use super::File;
use super::survey::Survey;
use crate::check::Counts;
use crate::model::Model;

const SHARD_BYTES: u64 = 16 << 20;
/// A folder's files share a shard, since they share words and tend to change together, unless it is this large.
const SCATTERED_FOLDER_BYTES: u64 = 4 << 20;
/// The sum is slow to write, so it may lag by this many shards.
const MAX_LAG: usize = 3;
const UNUSED_FOR: Duration = Duration::from_secs(30 * 24 * 3600);
const SUM: &str = "sum";
const SUM_KEYS: &str = "sum-keys";

type Key = u64;

pub(super) struct Cache {
    folder: PathBuf,
    /// Stands for the program and the model.
    salt: u64,
}

struct Shard {
    files: Vec<usize>,
    key: Key,
}

impl Cache {
    pub fn open(root: &Path, model: &Model) -> Option<Self> {
        let workspaces = etcetera::choose_base_strategy().ok()?.cache_dir().join("spelt").join("counts");
        let folder = workspaces.join(name(hash(root)));
        fs::create_dir_all(&folder).ok()?;
        remove_where(&workspaces, |other| other != folder && is_unused(other));
        // Builds between two releases share a version.
        let program = std::env::current_exe().and_then(fs::metadata).ok()?;
        let salt = hash((env!("CARGO_PKG_VERSION"), program.len(), program.modified().ok(), model.checksum()));
        Some(Self { folder, salt })
    }

    /// The counts of all the survey's files, or `None` if a plain pass is the quicker way to them.
    pub fn counts(&self, survey: &Survey, bytes: u64) -> Option<Counts> {
        let shards = self.deal(survey.files, (bytes / SHARD_BYTES).next_power_of_two().clamp(16, 256) as usize);
        let stored = self.read(SUM_KEYS, 0).unwrap_or_default();
        let stored: Vec<_> = stored.as_chunks().0.iter().copied().map(Key::from_le_bytes).collect();
        let is_summed = |index: usize| stored.len() == shards.len() && stored[index] == shards[index].key;
        let lag = (0..shards.len()).filter(|&index| !is_summed(index)).count();
        if lag <= MAX_LAG && survey.wants_most_of(bytes) {
            return None;
        }
        let base = (lag <= shards.len() / 3).then(|| self.sum_without(&stored, |index| !is_summed(index))).flatten();
        let has_base = base.is_some();
        let total = Mutex::new(base.unwrap_or_default());
        let add = |(index, shard): (usize, &Shard)| {
            if has_base && is_summed(index) {
                return shard.key;
            }
            let (counts, key) = self.shard_counts(survey, shard);
            total.lock().unwrap_or_else(PoisonError::into_inner).add(&counts);
            key
        };
        let keys: Vec<_> = shards.par_iter().with_max_len(1).enumerate().map(add).collect();
        let total = total.into_inner().unwrap_or_else(PoisonError::into_inner);
        let summed = if has_base && lag <= MAX_LAG { &stored } else { self.write_sum(&keys, &total) };
        let names = keys.iter().chain(summed).map(|&key| name(key)).chain([SUM.into(), SUM_KEYS.into()]);
        let needed: HashSet<_> = names.map(|name| self.folder.join(name)).collect();
        remove_where(&self.folder, |path| !needed.contains(path));
        Some(total)
    }

    fn deal(&self, files: &[File], count: usize) -> Vec<Shard> {
        let mut folder_bytes = HashMap::new();
        for file in files {
            *folder_bytes.entry(folder_of(file)).or_insert(0) += file.readable_size();
        }
        let mut dealt = vec![Vec::new(); count];
        for (index, file) in files.iter().enumerate() {
            let scattered = folder_bytes[folder_of(file)] > SCATTERED_FOLDER_BYTES;
            dealt[hash(if scattered { file.path.as_os_str() } else { folder_of(file) }) as usize % count].push(index);
        }
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        let shard = |indexes: Vec<usize>| {
            let files = indexes.iter().map(|&index| &files[index]);
            let states: Vec<_> =
                files.clone().map(|file| (file.path.as_os_str(), file.size, file.changed, file.modified)).collect();
            let settled = files.clone().all(|file| is_settled(file, now));
            Shard { key: if settled { hash((self.salt, states)) } else { unmatched_key() }, files: indexes }
        };
        dealt.into_iter().map(shard).collect()
    }

    /// The stored sum of the shards `keys`, less some of them.
    fn sum_without(&self, keys: &[Key], is_stale: impl Fn(usize) -> bool) -> Option<Counts> {
        let mut sum = Counts::from_bytes(&self.read(SUM, hash(keys))?)?;
        for (_, &key) in keys.iter().enumerate().filter(|&(index, _)| is_stale(index)) {
            sum.subtract(&self.read_shard(key)?);
        }
        Some(sum)
    }

    fn write_sum<'a>(&self, keys: &'a [Key], sum: &Counts) -> &'a [Key] {
        _ = self.write(SUM, hash(keys), &sum.to_bytes());
        _ = self.write(SUM_KEYS, 0, &keys.iter().flat_map(|key| key.to_le_bytes()).collect::<Vec<_>>());
        keys
    }

    /// A shard's counts, and the key that they are stored under.
    fn shard_counts(&self, survey: &Survey, shard: &Shard) -> (Counts, Key) {
        if let Some(counts) = self.read_shard(shard.key) {
            return (counts, shard.key);
        }
        let (counts, complete) = survey.learn(shard.files.iter().copied());
        let key = if complete { shard.key } else { unmatched_key() };
        _ = self.write(&name(key), key, &counts.to_bytes());
        (counts, key)
    }

    fn read_shard(&self, key: Key) -> Option<Counts> {
        Counts::from_bytes(&self.read(&name(key), key)?)
    }

    /// The contents of a file, if they are whole and were written for `key`.
    fn read(&self, name: &str, key: Key) -> Option<Vec<u8>> {
        let mut bytes = fs::read(self.folder.join(name)).ok()?;
        let stored = bytes.split_off(bytes.len().checked_sub(size_of::<u64>())?);
        (stored == self.seal(key, &bytes)).then_some(bytes)
    }

    fn write(&self, name: &str, key: Key, bytes: &[u8]) -> io::Result<()> {
        // A temporary file is private to its owner, as the words of private files should be.
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        file.write_all(bytes)?;
        file.write_all(&self.seal(key, bytes))?;
        file.persist(self.folder.join(name))?;
        Ok(())
    }

    fn seal(&self, key: Key, bytes: &[u8]) -> [u8; 8] {
        hash((self.salt, key, bytes.len(), crc32fast::hash(bytes))).to_le_bytes()
    }
}

fn folder_of(file: &File) -> &std::ffi::OsStr {
    file.path.parent().unwrap_or(&file.path).as_os_str()
}

/// Whether a further change would show in the file's time, which moves in ticks of up to two seconds.
fn is_settled(file: &File, now: u128) -> bool {
    const SECOND: u128 = 1_000_000_000;
    let tick = if file.changed.is_multiple_of(SECOND / 100) { 2 * SECOND } else { SECOND / 20 };
    file.changed + tick < now
}

/// A key that no later run asks for, except to take the shard out of the sum.
fn unmatched_key() -> Key {
    fastrand::u64(..)
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn name(key: Key) -> String {
    format!("{key:016x}")
}

fn is_unused(folder: &Path) -> bool {
    let written = fs::metadata(folder).and_then(|metadata| metadata.modified());
    written.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > UNUSED_FOR))
}

fn remove_where(folder: &Path, is_spent: impl Fn(&Path) -> bool) {
    for path in
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).filter(|path| is_spent(path))
    {
        _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
    }
}
