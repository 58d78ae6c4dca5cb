//! Which files belong to a workspace.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};
use std::{fs, io};

use rayon::prelude::*;

use super::ignores::{IGNORE_FILES, Ignores};
use super::root::{VERSION_CONTROL, is_root};
use super::{Problem, SETTINGS_FILE, Settings, write};
use crate::text::{self, MAX_TEXT_BYTES};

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

#[derive(Debug, Default)]
pub struct Listing {
    /// In path order.
    pub files: Vec<File>,
    /// Every folder that was read, for watching.
    pub folders: Vec<PathBuf>,
    /// Folders that are roots of their own. They were not entered: each has its own settings and counts.
    pub nested_roots: Vec<PathBuf>,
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
    pub(super) fn extend(&mut self, other: Self) {
        if !other.files.is_empty() {
            self.files.extend(other.files);
            self.sort();
        }
        self.folders.extend(other.folders);
        self.nested_roots.extend(other.nested_roots);
        self.problems.extend(other.problems);
        self.exceeded = self.exceeded.take().or(other.exceeded);
    }

    fn sort(&mut self) {
        self.files.sort_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
        self.files.dedup_by(|a, b| a.path == b.path);
    }
}

/// Lists the regular files in the folders `starts`, which lie in the workspace.
///
/// It honours ignore files and `exclude`, includes dotfiles and follows no links. It leaves out version-control
/// folders, settings, word lists, and files whose names show that they are generated. The result does not depend
/// on timing. A start that is itself ignored is walked as if nothing enclosed it.
pub fn walk(settings: &Settings, starts: &[PathBuf], limits: Limits) -> Listing {
    let mut filter = PathFilter::new(settings);
    let mut level: Vec<_> =
        starts.iter().map(|start| (start.clone(), filter.around(start).unwrap_or_default())).collect();
    let (mut listing, mut bytes) = (Listing::default(), 0);
    'walk: for depth in 0.. {
        let mut deeper = Vec::new();
        for batch in level.chunks(BATCH) {
            let contents: Vec<_> = batch
                .par_iter()
                .map(|(folder, ignores)| read_folder(settings, folder, ignores, depth, limits))
                .collect();
            for ((folder, _), contents) in batch.iter().zip(contents) {
                match contents {
                    Ok(Contents::NestedRoot) => listing.nested_roots.push(folder.clone()),
                    Ok(Contents::Entries { files, folders }) => {
                        bytes += files.iter().map(File::readable_size).sum::<u64>();
                        listing.files.extend(files);
                        listing.folders.push(folder.clone());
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
    Entries { files: Vec<File>, folders: Vec<(PathBuf, Ignores)> },
}

fn read_folder(
    settings: &Settings,
    folder: &Path,
    outer: &Ignores,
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
    if depth > 0 && (holds(&VERSION_CONTROL) || holds(&[SETTINGS_FILE])) {
        return Ok(Contents::NestedRoot);
    }
    let ignores = if holds(&IGNORE_FILES) { outer.inside(folder) } else { outer.clone() };
    let (mut files, mut folders) = (Vec::new(), Vec::new());
    for (_, entry) in entries {
        let (path, kind) = (entry.path(), entry.file_type().map_err(unreadable)?);
        if !(kind.is_dir() || kind.is_file()) || is_left_out(settings, &ignores, &path, kind.is_dir()) {
            continue;
        }
        if kind.is_dir() {
            folders.push((path, ignores.clone()));
        } else {
            match entry.metadata() {
                Ok(metadata) => files.push(File::new(path, &metadata)),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => return Err(unreadable(error)),
            }
        }
    }
    Ok(Contents::Entries { files, folders })
}

fn is_among(name: &OsStr, names: &[&str]) -> bool {
    names.iter().any(|candidate| name == *candidate)
}

/// Whether an entry of a folder that is walked is passed over.
fn is_left_out(settings: &Settings, ignores: &Ignores, path: &Path, is_folder: bool) -> bool {
    let name = path.file_name().unwrap_or_default();
    is_among(name, &VERSION_CONTROL)
        || ignores.matches(path, is_folder)
        || settings.excludes_entry(path, is_folder)
        || !is_folder && (text::is_generated_name(path) || write::is_temporary(name))
}

/// Whether creating, changing or removing this file can change what [`walk`] lists elsewhere.
pub fn affects_walk(path: &Path) -> bool {
    path.file_name().is_some_and(|name| is_among(name, &IGNORE_FILES) || name == SETTINGS_FILE)
}

/// Says of single paths whether [`walk`] would reach them. It remembers ignore files, so make one for each batch.
pub struct PathFilter<'a> {
    settings: &'a Settings,
    /// The rules for the entries of each folder; `None` where the walk does not enter.
    folders: HashMap<PathBuf, Option<Ignores>>,
}

impl<'a> PathFilter<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self { settings, folders: HashMap::new() }
    }

    /// Whether a walk from the root lists this file, or enters this folder. The path need not exist.
    pub fn includes(&mut self, path: &Path, is_folder: bool) -> bool {
        if is_folder { self.inside(path).is_some() } else { self.reach(path, false).is_some() }
    }

    /// Whether a walk from the root comes to this folder, even if it is a root of its own.
    pub fn reaches(&mut self, folder: &Path) -> bool {
        self.around(folder).is_some()
    }

    /// The rules from outside a folder, if the walk comes to it.
    fn around(&mut self, folder: &Path) -> Option<Ignores> {
        if Some(folder) == self.settings.root() { Some(Ignores::above(folder)) } else { self.reach(folder, true) }
    }

    fn reach(&mut self, path: &Path, is_folder: bool) -> Option<Ignores> {
        let root = self.settings.root()?;
        let ignores = self.inside(path.parent().filter(|parent| parent.starts_with(root))?)?;
        let is_irregular = path.symlink_metadata().is_ok_and(|found| !(found.is_file() || found.is_dir()));
        (!is_irregular && !is_left_out(self.settings, &ignores, path, is_folder)).then_some(ignores)
    }

    fn inside(&mut self, folder: &Path) -> Option<Ignores> {
        if let Some(known) = self.folders.get(folder) {
            return known.clone();
        }
        let around = self.around(folder).filter(|_| Some(folder) == self.settings.root() || !is_root(folder));
        let ignores = around.map(|ignores| ignores.inside(folder));
        self.folders.insert(folder.to_owned(), ignores.clone());
        ignores
    }
}
