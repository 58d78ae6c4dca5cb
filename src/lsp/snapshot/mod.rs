//! All that the server knows at one moment. A snapshot never changes: the session replaces it with a changed copy.

pub mod analysis;
pub mod document;
pub mod editor_settings;
pub mod file;
pub mod opinion;
pub mod root;
pub mod root_id;

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tokio::sync::Notify;
use tower_lsp::lsp_types::Url;

use super::protocol::capabilities::Capabilities;
use super::protocol::uri::{Folder, Origin};
use crate::workspace::Problem;
use analysis::{Analysis, Analyzer};
use document::Document;
use editor_settings::{EditorSettings, Source};
use opinion::Opinion;
use root::Root;
use root_id::RootId;

/// A copy costs a few reference counts for each open document.
#[derive(Clone, Default)]
pub struct Snapshot {
    pub capabilities: Capabilities,
    pub folders: Arc<Vec<Folder>>,
    pub editor: Arc<EditorSettings>,
    pub editor_source: Source,
    /// The roots whose settings have been loaded.
    pub roots: Arc<HashMap<RootId, Arc<Root>>>,
    pub documents: HashMap<Arc<Url>, OpenDocument>,
}

/// The latest version of a document, and what all of its versions share.
#[derive(Clone)]
pub struct OpenDocument {
    pub document: Arc<Document>,
    pub root_id: Arc<RootId>,
    /// The latest second opinion, which may be about an older version.
    pub opinion: Option<Arc<Opinion>>,
    pub analyzer: Arc<Analyzer>,
    /// Wakes the task that publishes its diagnostics.
    pub changed: Arc<Notify>,
}

impl Snapshot {
    /// The findings of a document; `None` if it is not checked. It blocks unless they are already known.
    pub fn analysis(&self, open: &OpenDocument) -> Option<Arc<Analysis>> {
        open.analyzer.analysis(&open.document, self.root(open)?, open.opinion.as_ref())
    }

    /// `None` until the document's settings have been loaded.
    pub fn root(&self, open: &OpenDocument) -> Option<&Arc<Root>> {
        self.roots.get(&*open.root_id)
    }

    /// Looks on disk for the root that holds a document.
    pub fn root_id(&self, origin: &Origin) -> RootId {
        RootId::of(origin, &self.folder_paths(), &self.editor)
    }

    pub fn root_id_around(&self, folder: &Path) -> Option<RootId> {
        RootId::around(folder, &self.folder_paths(), &self.editor)
    }

    pub fn folder_paths(&self) -> Vec<PathBuf> {
        self.folders.iter().map(|folder| folder.path.clone()).collect()
    }

    pub fn is_in_folders(&self, path: &Path) -> bool {
        self.folders.iter().any(|folder| path.starts_with(&folder.path))
    }

    /// Where the word list of a document's workspace is.
    pub fn settings_folder(&self, origin: &Origin) -> Option<PathBuf> {
        self.root_id(origin).scope.settings_folder()
    }

    /// What is wrong with the settings of all roots.
    pub fn problems(&self) -> BTreeSet<Problem> {
        self.roots.values().flat_map(|root| root.settings.problems()).cloned().collect()
    }

    /// Whether a document has the same findings to show in both snapshots.
    pub fn agrees_on(&self, uri: &Url, other: &Self) -> bool {
        let identity = |snapshot: &Self| {
            let open = snapshot.documents.get(uri)?;
            Some((
                Arc::as_ptr(&open.document),
                Arc::as_ptr(snapshot.root(open)?),
                open.opinion.as_ref().map(Arc::as_ptr),
            ))
        };
        identity(self) == identity(other)
    }

    /// Counts the word being typed as finished in the chosen documents.
    pub fn end_typing(&mut self, is_chosen: impl Fn(&Document) -> bool) {
        for open in self.documents.values_mut().filter(|it| it.document.typing.is_some() && is_chosen(&it.document)) {
            Arc::make_mut(&mut open.document).typing = None;
            open.changed.notify_one();
        }
    }

    /// The URI of a file, if it lies in one of the editor's folders.
    pub fn uri_of(&self, path: &Path) -> Option<Url> {
        self.folders.iter().find_map(|folder| folder.uri_of(path))
    }
}
