//! Which files belong to a workspace.

mod filter;
mod listing;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

pub use filter::{EXCLUDED, PathFilter, affects_walk};
use filter::{LeftOut, Rules};
pub use listing::{File, Listing, Skip};
use rayon::prelude::*;

use super::root::{PYPROJECT_FILE, VERSION_CONTROL};
use super::{Problem, SETTINGS_FILE, Settings, has_pyproject_table};

/// The deepest nesting of folders that is walked.
pub const MAX_DEPTH: usize = 128;

/// How many folders are read between two looks at the limits.
const BATCH: usize = 64;

/// Where a walk gives up.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Files and folders together.
    pub entries: usize,
    /// The size of all files that are small enough to be read.
    pub bytes: u64,
}

impl Limits {
    /// For a command that was asked to read a workspace. They stop a run in `/` before it fills the memory.
    pub const COMMAND: Self = Self { entries: 1_000_000, bytes: 8 << 30 };
}

/// Lists the regular files in the folders `starts`, which lie in the workspace.
///
/// It honours ignore files and `exclude`, includes dotfiles and follows no links. It leaves out version-control
/// folders, settings, word lists, vendored folders, and files whose names or attributes show that they are
/// generated. The result does not depend on timing. A start that is itself left out is walked as if nothing enclosed it.
pub fn walk(settings: &Settings, starts: &[PathBuf], limits: Limits) -> Listing {
    let mut filter = PathFilter::new(settings);
    let mut level: Vec<_> =
        starts.iter().map(|start| (start.clone(), filter.around(start).unwrap_or_default())).collect();
    let (mut listing, mut bytes) = (Listing::default(), 0);
    'walk: for depth in 0.. {
        let mut deeper = Vec::new();
        for batch in level.chunks(BATCH) {
            let contents: Vec<_> =
                batch.par_iter().map(|(folder, rules)| read_folder(settings, folder, rules, depth, limits)).collect();
            for ((folder, _), contents) in batch.iter().zip(contents) {
                match contents {
                    Ok(Contents::NestedRoot) => listing.nested_roots.push(folder.clone()),
                    Ok(Contents::Entries { files, folders, skipped }) => {
                        bytes += files.iter().map(File::readable_size).sum::<u64>();
                        listing.files.extend(files);
                        listing.folders.push(folder.clone());
                        listing.skipped.extend(skipped);
                        deeper.extend(folders);
                    }
                    Err(problem) => listing.problems.push(problem),
                }
                if listing.files.len() + listing.folders.len() > limits.entries {
                    listing.exceeded = Some(format!("more than {} files and folders", limits.entries));
                } else if bytes > limits.bytes {
                    listing.exceeded = Some(format!("more than {} MiB of files", limits.bytes >> 20));
                }
                if listing.exceeded.is_some() {
                    break 'walk;
                }
            }
        }
        if deeper.is_empty() {
            break;
        }
        level = deeper;
    }
    listing.sort();
    listing
}

enum Contents {
    NestedRoot,
    Entries { files: Vec<File>, folders: Vec<(PathBuf, Rules)>, skipped: Vec<Skip> },
}

fn read_folder(
    settings: &Settings,
    folder: &Path,
    outer: &Rules,
    depth: usize,
    limits: Limits,
) -> Result<Contents, Problem> {
    if depth > MAX_DEPTH {
        return Err(Problem::warning(folder, format!("is past the limit of {MAX_DEPTH} nested folders")));
    }
    let unreadable = |error: io::Error| Problem::error(folder, format!("cannot be read: {error}"));
    let entries = fs::read_dir(folder).map_err(unreadable)?.take(limits.entries.saturating_add(1));
    let entries = entries.map(|entry| entry.map(|entry| (entry.file_name(), entry)));
    let mut entries = entries.collect::<io::Result<Vec<_>>>().map_err(unreadable)?;
    entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    let holds = |names: &[&str]| entries.iter().any(|(name, _)| is_among(name, names));
    let has_settings = || holds(&[SETTINGS_FILE]) || holds(&[PYPROJECT_FILE]) && has_pyproject_table(folder);
    if depth > 0 && (holds(&VERSION_CONTROL) || has_settings()) {
        return Ok(Contents::NestedRoot);
    }
    let rules = outer.inside(folder, holds);
    let (mut files, mut folders, mut skipped) = (Vec::new(), Vec::new(), Vec::new());
    for (_, entry) in entries {
        let (path, kind) = (entry.path(), entry.file_type().map_err(unreadable)?);
        let left_out = if kind.is_dir() || kind.is_file() {
            rules.left_out(settings, &path, kind.is_dir())
        } else {
            Some(LeftOut::Asked("is a link, pipe, socket or device"))
        };
        if let Some(left_out) = left_out {
            if let LeftOut::Asked(reason) | LeftOut::Skipped(reason) = left_out {
                tracing::debug!(path = %path.display(), "skipped: it {reason}");
            }
            skipped.extend(matches!(left_out, LeftOut::Skipped(_)).then(|| Skip { path, is_folder: kind.is_dir() }));
        } else if kind.is_dir() {
            let rules = rules.descend(&path);
            folders.push((path, rules));
        } else {
            match entry.metadata() {
                Ok(metadata) => files.push(File::new(path, &metadata)),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => return Err(unreadable(error)),
            }
        }
    }
    Ok(Contents::Entries { files, folders, skipped })
}

fn is_among(name: &OsStr, names: &[&str]) -> bool {
    names.iter().any(|candidate| name == *candidate)
}
