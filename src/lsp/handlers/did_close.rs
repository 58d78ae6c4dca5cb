//! `textDocument/didClose`

use tower_lsp::lsp_types::{DidCloseTextDocumentParams, Url};

use crate::lsp::session::Session;
use crate::lsp::session::event::Event;

pub fn handle(session: &Session, params: DidCloseTextDocumentParams) {
    close(session, &params.text_document.uri);
    session.tell_scan(Event::Uris(vec![params.text_document.uri]));
}

/// Nothing is published for the document after this returns.
pub fn close(session: &Session, uri: &Url) {
    if let Some(open) = session.update(|next| next.documents.remove(uri)) {
        session.diagnostics().closed(&open.document);
        open.changed.notify_one();
    }
}
