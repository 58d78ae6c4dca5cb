//! `textDocument/didOpen`

use std::sync::Arc;

use tower_lsp::lsp_types::DidOpenTextDocumentParams;

use super::did_close;
use crate::lsp::protocol::uri::Origin;
use crate::lsp::publisher;
use crate::lsp::session::Session;
use crate::lsp::session::event::Event;
use crate::lsp::snapshot::OpenDocument;
use crate::lsp::snapshot::analysis::Analyzer;
use crate::lsp::snapshot::document::Document;

pub fn handle(session: &Arc<Session>, params: DidOpenTextDocumentParams) {
    let uri = Arc::new(params.text_document.uri.clone());
    let Some(origin) = Origin::of(&uri) else { return };
    did_close::close(session, &uri);
    let open = OpenDocument {
        root_id: Arc::new(session.snapshot().root_id(&origin)),
        opinion: origin.file().and_then(|path| session.opinion(path)),
        document: Arc::new(Document::new(params.text_document, origin)),
        analyzer: Arc::new(Analyzer::new(session.output.clone())),
        changed: Arc::default(),
    };
    session.diagnostics().opened(&open.document);
    tokio::spawn(publisher::follow(Arc::clone(session), Arc::clone(&uri), Arc::clone(&open.changed)));
    session.update(|next| next.documents.insert(uri, open));
    session.tell_scan(Event::Snapshot);
}
