//! The diagnostics of files on disk. An open buffer hides its file's, and closing it shows them again.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use tower_lsp::lsp_types::{Diagnostic, Url};

use super::output::Output;

/// Neovim makes a buffer for every file that has diagnostics.
pub const MAX_FILES: usize = 2000;
pub const MAX_DIAGNOSTICS: usize = 50_000;

pub struct Board {
    output: Output,
    posted: HashMap<PathBuf, (Url, Vec<Diagnostic>)>,
    diagnostics: usize,
    /// How many buffers each open file has: links give one file several URIs.
    open: HashMap<PathBuf, usize>,
}

impl Board {
    pub fn new(output: Output) -> Self {
        Self { output, posted: HashMap::new(), diagnostics: 0, open: HashMap::new() }
    }

    /// Publishes a file's diagnostics if they have changed. Returns false if a limit leaves them out.
    pub fn post(&mut self, path: &Path, uri: Url, diagnostics: Vec<Diagnostic>) -> bool {
        let same_uri = self.posted.get(path).filter(|(old_uri, _)| *old_uri == uri).map(|(_, old)| old);
        if same_uri == Some(&diagnostics) {
            return true;
        }
        let (old_files, old_diagnostics) = same_uri.map_or((0, 0), |old| (1, old.len()));
        let fits = self.posted.len() - old_files < MAX_FILES
            && self.diagnostics - old_diagnostics + diagnostics.len() <= MAX_DIAGNOSTICS;
        if same_uri.is_none() || !fits || diagnostics.is_empty() {
            self.remove(path);
        }
        if fits && !diagnostics.is_empty() {
            if !self.open.contains_key(path) {
                self.output.publish(&uri, None, &diagnostics);
            }
            self.diagnostics = self.diagnostics + diagnostics.len() - old_diagnostics;
            self.posted.insert(path.to_owned(), (uri, diagnostics));
            return true;
        }
        diagnostics.is_empty()
    }

    pub fn remove(&mut self, path: &Path) {
        if let Some((uri, diagnostics)) = self.posted.remove(path) {
            self.diagnostics -= diagnostics.len();
            if !self.open.contains_key(path) {
                self.output.publish(&uri, None, &[]);
            }
        }
    }

    pub fn paths(&self) -> HashSet<PathBuf> {
        self.posted.keys().cloned().collect()
    }

    pub fn opened(&mut self, path: &Path, uri: &Url) {
        let buffers = self.open.entry(path.to_owned()).or_default();
        *buffers += 1;
        if let Some((posted_uri, _)) =
            self.posted.get(path).filter(|(posted_uri, _)| *buffers == 1 && posted_uri != uri)
        {
            self.output.publish(posted_uri, None, &[]);
        }
    }

    pub fn closed(&mut self, path: Option<&Path>, uri: &Url) {
        let mut on_disk = None;
        if let Some(path) = path {
            match self.open.remove(path) {
                Some(buffers @ 2..) => _ = self.open.insert(path.to_owned(), buffers - 1),
                _ => on_disk = self.posted.get(path),
            }
        }
        if on_disk.is_none_or(|(posted_uri, _)| posted_uri != uri) {
            self.output.publish(uri, None, &[]);
        }
        if let Some((posted_uri, diagnostics)) = on_disk {
            self.output.publish(posted_uri, None, diagnostics);
        }
    }
}
