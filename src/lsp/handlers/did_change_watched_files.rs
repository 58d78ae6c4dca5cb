//! `workspace/didChangeWatchedFiles`

use tower_lsp::lsp_types::DidChangeWatchedFilesParams;

use crate::lsp::session::Session;
use crate::lsp::session::event::Event;

pub fn handle(session: &Session, params: DidChangeWatchedFilesParams) {
    session.tell_scan(Event::Uris(params.changes.into_iter().map(|change| change.uri).collect()));
}
