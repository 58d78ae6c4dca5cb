//! The files that a run passes over.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use crate::cli::console::counted;
use crate::workspace::Problem;

/// A commit hook may name hundreds of files that are skipped, and a few show what kind they are.
const MOST_WARNINGS: usize = 3;

#[derive(Default)]
pub struct Skipped {
    files: usize,
    folders: usize,
    /// Those that the user named, each with the reason.
    named: Vec<(PathBuf, String)>,
}

impl Skipped {
    /// Counts what a walk came upon.
    pub fn count(&mut self, is_folder: bool) {
        *if is_folder { &mut self.folders } else { &mut self.files } += 1;
    }

    /// Counts a path that the user named. `reason` follows it in a sentence: "is excluded".
    pub fn name(&mut self, path: &Path, is_folder: bool, reason: impl Display) {
        tracing::debug!(path = %path.display(), "skipped: it {reason}");
        self.count(is_folder);
        self.named.push((path.to_owned(), reason.to_string()));
    }

    /// Silence about a named path would pass for a clean result.
    pub fn warnings(&mut self) -> Vec<Problem> {
        self.named.sort();
        let shown = if self.named.len() > MOST_WARNINGS + 1 { MOST_WARNINGS } else { self.named.len() };
        let (shown, rest) = self.named.split_at(shown);
        let more = format!("{} more of the named paths are not checked; --verbose lists them", rest.len());
        let each = shown.iter().map(|(path, reason)| Problem::warning(path, format!("{reason}, so it is not checked")));
        each.chain((!rest.is_empty()).then(|| Problem::general(more).into_warning())).collect()
    }

    /// A sentence for the summary.
    pub fn summary(&self, is_verbose: bool) -> Option<String> {
        let counts = [(self.files, "file"), (self.folders, "folder")].into_iter().filter(|&(count, _)| count > 0);
        let counts: Vec<_> = counts.map(|(count, noun)| counted(count, noun)).collect();
        let hint = if is_verbose { "" } else { " (--verbose says why)" };
        (!counts.is_empty()).then(|| format!("Skipped {}{hint}.", counts.join(" and ")))
    }
}
