//! Every text of a workspace that a fix could break.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use crate::text::Format;
use crate::workspace::baseline::BASELINE_FILE;
use crate::workspace::ignores::Ignores;
use crate::workspace::root::VERSION_CONTROL;
use crate::workspace::saved_report::is_report;
use crate::workspace::{MAX_DEPTH, PathFilter, Settings, write};

/// A text that is not on disk as it stands: an editor's buffer, a notebook's cell, or standard input.
#[derive(Clone, Copy)]
pub struct Buffer<'a> {
    /// The saved file that it stands in for. The cells of a notebook share one.
    pub path: Option<&'a Path>,
    pub format: Format,
    pub text: &'a str,
}

/// Where a text came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// An index into the buffers that [`Texts::new`] was given.
    Buffer(usize),
    File(PathBuf),
}

/// The buffers and files of a workspace. Nothing is read until it is searched.
///
/// Excluded and generated files are among them, since a fix can break those too. Files that git ignores are not.
pub struct Texts<'a> {
    pub(super) settings: &'a Settings,
    starts: Vec<PathBuf>,
    pub(super) buffers: Vec<Buffer<'a>>,
    /// Shared, since it runs git when it is first asked.
    filter: Mutex<PathFilter<'a>>,
}

impl<'a> Texts<'a> {
    /// `starts` is the root, or the files and folders that were named where no root is marked.
    pub fn new(settings: &'a Settings, starts: Vec<PathBuf>, buffers: Vec<Buffer<'a>>) -> Self {
        Self { settings, starts, buffers, filter: Mutex::new(PathFilter::new(settings)) }
    }

    /// Whether a file lies in the workspace, but a check of the workspace would pass over it.
    pub(super) fn is_left_out(&self, path: &Path) -> bool {
        self.settings.root().is_some_and(|root| path.starts_with(root))
            && !self.filter.lock().unwrap_or_else(PoisonError::into_inner).includes(path, false)
    }

    /// The files that no buffer stands in for, in order. A folder that cannot be read is listed as a file.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let under = |start: &PathBuf| match start.is_dir() {
            true => list(start, &Ignores::above(start), 0),
            false => vec![start.clone()],
        };
        let mut files: Vec<_> = self.starts.iter().flat_map(under).collect();
        files.retain(|file| !self.buffers.iter().any(|buffer| buffer.path == Some(file)));
        files.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
        files.dedup();
        files
    }
}

/// Whether the text is spelt's own record of misspellings, which depends on none of them.
pub(super) fn lists_findings(path: Option<&Path>, text: &str) -> bool {
    path.is_some_and(|path| path.ends_with(BASELINE_FILE)) || is_report(text)
}

pub(super) fn format_of(settings: &Settings, path: Option<&Path>, text: &str) -> Format {
    path.and_then(|path| settings.format(path)).unwrap_or_else(|| Format::choose(None, path, text))
}

/// A path from the root of the workspace, or its name alone if it lies elsewhere.
pub(super) fn relative<'a>(settings: &Settings, path: &'a Path) -> &'a Path {
    let inside = settings.root().and_then(|root| path.strip_prefix(root).ok());
    inside.or(path.file_name().map(Path::new)).unwrap_or(path)
}

/// Follows no links, and enters no other checkout.
fn list(folder: &Path, outer: &Ignores, depth: usize) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else { return vec![folder.to_owned()] };
    let (marks, entries): (Vec<_>, Vec<_>) =
        entries.flatten().partition(|entry| VERSION_CONTROL.iter().any(|name| entry.file_name() == *name));
    if depth > MAX_DEPTH || (depth > 0 && !marks.is_empty()) {
        return Vec::new();
    }
    let ignores = outer.inside(folder);
    let listed = |entry: fs::DirEntry| match (entry.path(), entry.file_type()) {
        (path, Ok(kind)) if ignores.matches(&path, kind.is_dir()) => Vec::new(),
        (path, Ok(kind)) if kind.is_dir() => list(&path, &ignores, depth + 1),
        (path, Ok(kind)) if kind.is_file() && !write::is_temporary(&entry.file_name()) => vec![path],
        _ => Vec::new(),
    };
    entries.into_par_iter().flat_map_iter(listed).collect()
}
