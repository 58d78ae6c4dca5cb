//! The diagnostics that the client has. An open document hides those of its saved file until it is closed.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tower_lsp::lsp_types::{Diagnostic, Url};

use super::typing::Shown;
use crate::lsp::protocol::output::Output;
use crate::lsp::snapshot::document::Document;

/// Neovim makes a buffer for every file that has diagnostics.
pub const MAX_FILES: usize = 2000;
pub const MAX_DIAGNOSTICS: usize = 50_000;

pub struct Store {
    output: Output,
    /// The findings of saved files, and how many those are in all.
    saved: HashMap<PathBuf, (Url, Vec<Diagnostic>)>,
    total: usize,
    /// How many documents each open file has: a notebook has its cells, and links give a file several URIs.
    open: HashMap<PathBuf, usize>,
    /// The faults in saved settings files. Such a file can have findings too.
    problems: BTreeMap<PathBuf, (Url, Vec<Diagnostic>)>,
    documents: HashMap<Url, Published>,
}

/// What was last sent for an open document.
struct Published {
    version: i32,
    diagnostics: Vec<Diagnostic>,
    shown: Arc<Shown>,
}

impl Store {
    pub fn new(output: Output) -> Self {
        Self {
            output,
            saved: HashMap::new(),
            total: 0,
            open: HashMap::new(),
            problems: BTreeMap::new(),
            documents: HashMap::new(),
        }
    }

    /// Publishes a saved file's diagnostics if they have changed. Returns false if a limit leaves them out.
    pub fn set(&mut self, path: &Path, uri: Url, diagnostics: Vec<Diagnostic>) -> bool {
        let same_uri = self.saved.get(path).filter(|(old_uri, _)| *old_uri == uri).map(|(_, old)| old);
        if same_uri == Some(&diagnostics) {
            return true;
        }
        let (old_files, old_diagnostics) = same_uri.map_or((0, 0), |old| (1, old.len()));
        let fits = self.saved.len() - old_files < MAX_FILES
            && self.total - old_diagnostics + diagnostics.len() <= MAX_DIAGNOSTICS;
        if same_uri.is_none() || !fits || diagnostics.is_empty() {
            self.remove(path);
        }
        if fits && !diagnostics.is_empty() {
            self.total = self.total + diagnostics.len() - old_diagnostics;
            self.saved.insert(path.to_owned(), (uri.clone(), diagnostics));
            self.publish(path, &uri);
            return true;
        }
        diagnostics.is_empty()
    }

    pub fn remove(&mut self, path: &Path) {
        if let Some((uri, diagnostics)) = self.saved.remove(path) {
            self.total -= diagnostics.len();
            self.publish(path, &uri);
        }
    }

    /// Replaces the faults of all settings files.
    pub fn set_problems(&mut self, problems: BTreeMap<PathBuf, (Url, Vec<Diagnostic>)>) {
        let old = std::mem::replace(&mut self.problems, problems);
        let gone = old.iter().filter(|(path, (uri, _))| self.problems.get(*path).is_none_or(|(new, _)| new != uri));
        let changed = self.problems.iter().filter(|&(path, new)| old.get(path) != Some(new));
        gone.chain(changed).for_each(|(path, (uri, _))| self.publish(path, uri));
    }

    /// Publishes an open document's diagnostics, unless the client has them for this version.
    pub fn set_open(&mut self, document: &Document, shown: Shown, diagnostics: Vec<Diagnostic>) {
        let Document { uri, version, .. } = document;
        if self.documents.get(uri).is_none_or(|old| old.version != *version || old.diagnostics != diagnostics) {
            self.output.publish(uri, Some(*version), &diagnostics);
        }
        self.documents.insert(uri.clone(), Published { version: *version, diagnostics, shown: Arc::new(shown) });
    }

    pub fn shown(&self, uri: &Url) -> Arc<Shown> {
        self.documents.get(uri).map(|published| Arc::clone(&published.shown)).unwrap_or_default()
    }

    pub fn opened(&mut self, document: &Document) {
        let Some(path) = document.origin.holder() else { return };
        let documents = self.open.entry(path.to_owned()).or_default();
        *documents += 1;
        if *documents == 1
            && let Some(uri) = self.uri(path).filter(|uri| **uri != document.uri)
        {
            self.output.publish(uri, None, &[]);
        }
    }

    pub fn closed(&mut self, document: &Document) {
        self.documents.remove(&document.uri);
        let mut path = document.origin.holder();
        if let Some((holder, documents @ 2..)) = path.and_then(|path| self.open.remove_entry(path)) {
            self.open.insert(holder, documents - 1);
            path = None;
        }
        let saved = path.and_then(|path| Some((path, self.uri(path)?)));
        if saved.is_none_or(|(_, uri)| *uri != document.uri) {
            self.output.publish(&document.uri, None, &[]);
        }
        if let Some((path, uri)) = saved {
            self.publish(path, uri);
        }
    }

    /// The URI under which a saved file has diagnostics.
    fn uri(&self, path: &Path) -> Option<&Url> {
        self.saved.get(path).or(self.problems.get(path)).map(|(uri, _)| uri)
    }

    fn publish(&self, path: &Path, uri: &Url) {
        if !self.open.contains_key(path) {
            let parts = [self.problems.get(path), self.saved.get(path)].into_iter().flatten();
            let all: Vec<_> = parts.filter(|(own, _)| own == uri).flat_map(|(_, part)| part).cloned().collect();
            self.output.publish(uri, None, &all);
        }
    }
}
