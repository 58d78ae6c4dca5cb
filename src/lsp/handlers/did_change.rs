//! `textDocument/didChange`

use std::sync::Arc;

use tower_lsp::lsp_types::DidChangeTextDocumentParams;

use crate::lsp::session::Session;

pub fn handle(session: &Session, params: DidChangeTextDocumentParams) {
    let DidChangeTextDocumentParams { text_document, content_changes } = params;
    session.update(|next| {
        let Some(open) = next.documents.get_mut(&text_document.uri) else { return };
        open.document = Arc::new(open.document.changed(text_document.version, &content_changes));
        open.changed.notify_one();
        next.end_typing(|other| other.uri != text_document.uri);
    });
}
