//! The open documents, as the texts that stand in for their saved files when the workspace is searched.

use std::sync::Arc;

use super::menu::{FileEdit, Menu};
use crate::check::fix::edit::Edit;
use crate::lsp::protocol::position::Positions;
use crate::lsp::snapshot::document::Document;
use crate::text::Format;
use crate::workspace::Scope;
use crate::workspace::fix::{Buffer, Texts};

pub struct Buffers<'a> {
    menu: &'a Menu<'a>,
    /// The menu's own document comes first.
    all: Vec<Text<'a>>,
}

struct Text<'a> {
    document: &'a Document,
    format: Format,
    text: Arc<String>,
    after_mark: bool,
}

impl<'a> Buffers<'a> {
    /// The menu's document, and the others of its workspace. One that is no part of a file stands alone.
    pub fn new(menu: &'a Menu<'a>) -> Self {
        let own = menu.document;
        let is_other = |document: &Document| {
            // Links can give one file two documents, and editing both would make the change twice.
            let is_twin = document.origin.file().is_some() && document.origin == own.origin;
            document.uri != own.uri && !is_twin && document.origin.holder().and(own.origin.holder()).is_some()
        };
        let others = menu
            .snapshot
            .documents
            .values()
            .filter(|it| it.root_id.scope == menu.open.root_id.scope && is_other(&it.document));
        let mut others: Vec<_> = others.map(|it| &*it.document).collect();
        others.sort_by_key(|document| &document.uri);
        let read = |document: &'a Document| {
            let (text, after_mark) = document.text();
            let format = document.format(&menu.analysis.file.settings, &text);
            Text { document, format, text: Arc::new(text), after_mark }
        };
        Self { menu, all: [own].into_iter().chain(others).map(read).collect() }
    }

    pub fn texts(&self) -> Texts<'_> {
        let Menu { snapshot, open, document, analysis } = self.menu;
        let mut starts = Vec::new();
        if let (Scope::Folder(top) | Scope::Lone(top), Some(_)) = (&open.root_id.scope, document.origin.holder()) {
            // A folder that the user has opened is searched even if its root ignores it.
            starts = snapshot.folder_paths();
            starts.retain(|folder| folder != top && folder.starts_with(top));
            starts.push(top.clone());
        }
        let buffers =
            self.all.iter().map(|it| Buffer { path: it.document.origin.holder(), format: it.format, text: &it.text });
        Texts::new(&analysis.file.settings, starts, buffers.collect())
    }

    /// `index` counts the buffers of [`Self::texts`].
    pub fn file_edit(&self, index: usize, edits: Vec<Edit>) -> FileEdit {
        let Text { document, text, after_mark, .. } = &self.all[index];
        FileEdit::new(document.uri.clone(), Some(document.version), Positions::new(text, *after_mark), edits)
    }

    pub fn is_cell(&self, index: usize) -> bool {
        self.all[index].document.origin.is_cell()
    }
}
