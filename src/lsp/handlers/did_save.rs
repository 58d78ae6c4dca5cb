//! `textDocument/didSave`

use tower_lsp::lsp_types::DidSaveTextDocumentParams;

use crate::lsp::session::Session;
use crate::lsp::session::event::Event;

pub fn handle(session: &Session, params: DidSaveTextDocumentParams) {
    let uri = params.text_document.uri;
    session.update(|next| next.end_typing(|document| document.uri == uri));
    session.tell_scan(Event::Uris(vec![uri]));
}
