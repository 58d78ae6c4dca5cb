//! What the handlers, the checks and the scan share.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};

use serde_json::Value;
use tokio::runtime::Handle;
use tower_lsp::lsp_types::{TextDocumentItem, Url};

use super::basis::Basis;
use super::board::Board;
use super::document::Document;
use super::lock;
use super::output::Output;
use super::roots::{Root, Roots, Scope};
use super::scan::Event;
use super::uri::{Folder, Origin};

pub struct Session {
    pub output: Output,
    pub runtime: Handle,
    pub shut_down: AtomicBool,
    pub folders: Mutex<Vec<Folder>>,
    pub editor_settings: Mutex<Value>,
    /// Held while settings load, so the handlers' thread never takes it.
    pub roots: Mutex<Roots>,
    pub board: Mutex<Board>,
    pub scan: Sender<Event>,
    documents: Mutex<HashMap<Url, Arc<Document>>>,
}

impl Session {
    /// Also gives the events for the scan.
    pub fn new(output: Output, runtime: Handle, model: Option<PathBuf>) -> (Arc<Self>, Receiver<Event>) {
        let (scan, events) = mpsc::channel();
        let session = Self {
            roots: Mutex::new(Roots::new(model, output.clone())),
            board: Mutex::new(Board::new(output.clone())),
            output,
            runtime,
            shut_down: AtomicBool::new(false),
            folders: Mutex::default(),
            editor_settings: Mutex::default(),
            scan,
            documents: Mutex::default(),
        };
        (Arc::new(session), events)
    }

    pub fn tell_scan(&self, event: Event) {
        let _ = self.scan.send(event);
    }

    pub fn open(self: &Arc<Self>, item: TextDocumentItem) {
        let Some(origin) = Origin::of(&item.uri) else { return };
        self.close(&item.uri);
        if let Some(path) = origin.file() {
            lock(&self.board).opened(path, &item.uri);
        }
        let session = Arc::clone(self);
        let find_basis = Box::new(move |origin: &Origin| session.basis(origin));
        let document = Arc::new(Document::new(item, origin, find_basis, self.output.clone()));
        lock(&self.documents).insert(document.uri.clone(), Arc::clone(&document));
        self.runtime.spawn_blocking(move || document.settle());
        self.tell_scan(Event::Scopes);
    }

    pub fn close(&self, uri: &Url) {
        let Some(document) = lock(&self.documents).remove(uri) else { return };
        document.close();
        lock(&self.board).closed(document.origin.file(), uri);
        self.tell_scan(Event::Scopes);
    }

    pub fn document(&self, uri: &Url) -> Option<Arc<Document>> {
        lock(&self.documents).get(uri).cloned()
    }

    pub fn documents(&self) -> Vec<Arc<Document>> {
        lock(&self.documents).values().cloned().collect()
    }

    pub fn folders(&self) -> Vec<Folder> {
        lock(&self.folders).clone()
    }

    /// The URI of a file, if it lies in one of the editor's folders.
    pub fn uri_of(&self, path: &Path) -> Option<Url> {
        lock(&self.folders).iter().find_map(|folder| folder.uri_of(path))
    }

    pub fn root(&self, scope: &Scope) -> Root {
        let mut roots = lock(&self.roots);
        let editor = lock(&self.editor_settings).clone();
        roots.get(scope, &editor)
    }

    pub fn root_of(&self, origin: &Origin) -> Root {
        self.root(&Scope::of(origin, &self.folders()))
    }

    fn basis(&self, origin: &Origin) -> Option<Basis> {
        let root = self.root_of(origin);
        (!origin.holder().is_some_and(|path| root.settings.is_excluded(path))).then(|| Basis::new(&root, origin))
    }

    /// Reads all settings and word lists again, and brings whatever changed into force.
    pub fn reload(&self) {
        let mut roots = lock(&self.roots);
        let editor = lock(&self.editor_settings).clone();
        if roots.reload(&editor) {
            self.recheck_documents();
            self.tell_scan(Event::Settings);
        }
    }

    pub fn recheck_documents(&self) {
        let documents = self.documents();
        documents.iter().for_each(|document| document.rebase());
        // By way of the handlers' thread: a thread that the scan started would inherit its low priority.
        self.runtime.spawn(async move {
            tokio::task::spawn_blocking(move || documents.iter().for_each(|document| document.settle()));
        });
    }
}
