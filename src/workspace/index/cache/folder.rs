//! The folder of saved indexes. They hold users' words, so it is private and bounded.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use etcetera::BaseStrategy;

use crate::workspace::real_path;

/// For all workspaces together. An index is about a third of the size of its text.
pub(super) const MAX_BYTES: u64 = 1 << 30;
/// Bounds the cost of eviction where every run is in a new folder.
const MAX_FILES: usize = 200;
const UNUSED_FOR: Duration = Duration::from_secs(30 * 24 * 3600);
/// No run takes this long, so an older temporary file was left by one that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

pub(super) fn create() -> io::Result<PathBuf> {
    let folder = etcetera::choose_base_strategy().map_err(io::Error::other)?.cache_dir().join("spelt").join("index");
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&folder)?;
    real_path(folder)
}

/// Removes the files that are past a limit, those unused for longest first, but never `kept`.
pub(super) fn evict(folder: &Path, kept: &Path) {
    // Where release 0.1 kept its counts.
    _ = fs::remove_dir_all(folder.with_file_name("counts"));
    let describe = |entry: fs::DirEntry| {
        let metadata = entry.metadata().ok().filter(fs::Metadata::is_file)?;
        Some((entry.path(), metadata.len(), metadata.modified().ok()?))
    };
    let mut files: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().filter_map(describe).collect();
    files.sort_by_key(|(path, _, used)| (path != kept, Reverse(*used)));
    let mut bytes = 0;
    for (place, (path, size, used)) in files.into_iter().enumerate() {
        bytes += size;
        let is_temporary = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        let is_old = used.elapsed().is_ok_and(|age| age > if is_temporary { ABANDONED_AFTER } else { UNUSED_FOR });
        if place > 0 && (is_old || bytes > MAX_BYTES || place >= MAX_FILES) {
            _ = fs::remove_file(path);
        }
    }
}
