//! A fix to an identifier in every file that uses it. It is offered whole or not at all.

use std::path::Path;

use memchr::memmem;
use tower_lsp::lsp_types::{CodeAction, Url};

use super::rename::Rename;
use super::{FileEdit, Menu, text_edits};
use crate::lsp::diagnostics::quote;
use crate::lsp::document::Document;
use crate::lsp::position::Positions;
use crate::text::Format;
use crate::workspace;

impl Menu<'_> {
    pub(super) fn across_files(&self, rename: &Rename, fix: &str) -> Option<CodeAction> {
        let own_path = self.document.origin.file()?;
        let saved = self.analysis.basis.saved.as_ref().filter(|it| it.complete && it.files.contains_key(own_path))?;
        let (documents, old_name) = (self.session.documents(), memmem::Finder::new(rename.old));
        let own_places = rename.places(self.analysis.format, &self.analysis.text);
        let mut files = vec![self.file_edit(own_places.into_iter().map(|place| (place, fix)))];
        for (path, learned) in saved.files.iter().filter(|(path, _)| path.as_os_str() != own_path) {
            let open =
                documents.iter().find(|it| it.origin.file().is_some_and(|it| it.as_os_str() == path.as_os_str()));
            if open.is_none() && old_name.find(learned.text.as_bytes()).is_none() {
                continue;
            }
            let (uri, version, text) = self.latest(path, open.map(|it| &**it))?;
            let format = Format::choose(None, Some(path), &text);
            let places = rename.places(format, &text);
            if places.is_empty() {
                continue;
            }
            if rename.collides(format, &text) {
                return None;
            }
            let edits = text_edits(Positions::new(&text, false), places.into_iter().map(|place| (place, fix)));
            files.push(FileEdit { uri, version, edits });
        }
        let title = format!("Replace in {} files: {} to {}", files.len(), quote(rename.old), quote(&rename.new));
        (files.len() > 1).then(|| self.action_in_files(title, files))
    }

    /// A file as the editor will find it: its buffer, or else what is on disk now, without a byte order mark.
    fn latest(&self, path: &Path, open: Option<&Document>) -> Option<(Url, Option<i32>, String)> {
        if let Some(document) = open {
            let (rope, version) = document.contents();
            return Some((document.uri.clone(), Some(version), rope.into()));
        }
        // An editor that saves a malformed file loses the bytes that it could not read.
        let on_disk = workspace::read(path).ok().filter(|it| !it.malformed)?;
        Some((self.session.uri_of(path).or_else(|| Url::from_file_path(path).ok())?, None, on_disk.text))
    }
}
