//! The document that actions are made for, and how their edits are sent.

use std::sync::Arc;

use tower_lsp::lsp_types::{
    CodeAction, DocumentChanges, OneOf, OptionalVersionedTextDocumentIdentifier, TextDocumentEdit, TextEdit, Url,
    WorkspaceEdit,
};

use crate::check::fix::edit::Edit;
use crate::lsp::protocol::position::Positions;
use crate::lsp::snapshot::analysis::Analysis;
use crate::lsp::snapshot::document::Document;
use crate::lsp::snapshot::{OpenDocument, Snapshot};

pub struct Menu<'a> {
    pub snapshot: &'a Snapshot,
    pub open: &'a OpenDocument,
    pub document: &'a Document,
    pub analysis: Arc<Analysis>,
}

/// The edits to one document or file.
pub struct FileEdit {
    uri: Url,
    /// `None` for a file that is not open.
    version: Option<i32>,
    edits: Vec<TextEdit>,
}

impl FileEdit {
    pub fn new(uri: Url, version: Option<i32>, mut positions: Positions, edits: Vec<Edit>) -> Self {
        let edits = edits.into_iter().map(|edit| TextEdit::new(positions.range(&edit.range), edit.text));
        Self { uri, version, edits: edits.collect() }
    }
}

impl<'a> Menu<'a> {
    /// `None` if the document is not checked.
    pub fn new(snapshot: &'a Snapshot, open: &'a OpenDocument) -> Option<Self> {
        Some(Self { snapshot, open, document: &open.document, analysis: snapshot.analysis(open)? })
    }

    pub fn file_edit(&self, edits: Vec<Edit>) -> FileEdit {
        FileEdit::new(self.document.uri.clone(), Some(self.document.version), self.analysis.positions(), edits)
    }

    /// An action that changes this document.
    pub fn action(&self, title: String, edits: Vec<Edit>) -> CodeAction {
        self.action_in_files(title, vec![self.file_edit(edits)])
    }

    pub fn action_in_files(&self, title: String, files: Vec<FileEdit>) -> CodeAction {
        let edit = if self.snapshot.capabilities.versioned_edits {
            let edits = files.into_iter().map(|FileEdit { uri, version, edits }| TextDocumentEdit {
                text_document: OptionalVersionedTextDocumentIdentifier { uri, version },
                edits: edits.into_iter().map(OneOf::Left).collect(),
            });
            WorkspaceEdit { document_changes: Some(DocumentChanges::Edits(edits.collect())), ..Default::default() }
        } else {
            WorkspaceEdit::new(files.into_iter().map(|file| (file.uri, file.edits)).collect())
        };
        CodeAction { title, edit: Some(edit), ..Default::default() }
    }
}
