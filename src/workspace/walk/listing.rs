//! What a walk finds.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use crate::text::MAX_TEXT_BYTES;
use crate::workspace::Problem;

/// A file, in the state in which it was listed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub path: PathBuf,
    pub size: u64,
    /// When the file last changed, in nanoseconds since 1970.
    pub changed: u128,
    pub modified: SystemTime,
    /// Its words are among the workspace's counts. One that is checked only because it was asked for is not.
    pub is_counted: bool,
}

impl File {
    pub fn new(path: PathBuf, metadata: &fs::Metadata) -> Self {
        let modified = metadata.modified().unwrap_or(UNIX_EPOCH);
        // Unlike the modification time, the status time cannot be set back.
        #[cfg(unix)]
        let changed = {
            use std::os::unix::fs::MetadataExt;
            metadata.ctime().max(0) as u128 * 1_000_000_000 + metadata.ctime_nsec() as u128
        };
        #[cfg(not(unix))]
        let changed = modified.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        Self { path, size: metadata.len(), changed, modified, is_counted: true }
    }

    /// How many of its bytes a check may have to read.
    pub fn readable_size(&self) -> u64 {
        if self.size > MAX_TEXT_BYTES as u64 { 0 } else { self.size }
    }
}

/// A file or folder that spelt passes over of its own accord, as generated or vendored.
#[derive(Debug)]
pub struct Skip {
    pub path: PathBuf,
    pub is_folder: bool,
}

/// The files of some folders.
#[derive(Debug, Default)]
pub struct Listing {
    /// In path order.
    pub files: Vec<File>,
    /// Every folder that was read, for watching.
    pub folders: Vec<PathBuf>,
    /// Folders that are roots of their own. They were not entered: each has its own settings and counts.
    pub nested_roots: Vec<PathBuf>,
    /// Not what is ignored or excluded, which the user knows of.
    pub skipped: Vec<Skip>,
    /// Folders that could not be read.
    pub problems: Vec<Problem>,
    /// The limit that ended the walk, such as "more than 1000 files and folders". Shallow files are listed first.
    pub exceeded: Option<String>,
    /// The whole workspace was past a limit, so this is a complete listing of only what was asked for.
    pub is_narrowed: bool,
}

impl Listing {
    /// Whether a file is listed.
    pub fn holds(&self, path: &Path) -> bool {
        self.files.binary_search_by(|file| file.path.as_os_str().cmp(path.as_os_str())).is_ok()
    }

    /// Adds another listing. A file in both stays as it is in this one.
    pub(in crate::workspace) fn extend(&mut self, other: Self) {
        if !other.files.is_empty() {
            self.files.extend(other.files);
            self.sort();
        }
        self.folders.extend(other.folders);
        self.nested_roots.extend(other.nested_roots);
        self.skipped.extend(other.skipped);
        self.problems.extend(other.problems);
        self.exceeded = self.exceeded.take().or(other.exceeded);
    }

    pub(super) fn sort(&mut self) {
        self.files.sort_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
        self.files.dedup_by(|a, b| a.path == b.path);
    }
}
