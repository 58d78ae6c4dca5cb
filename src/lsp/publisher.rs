//! Keeps the diagnostics of open documents up to date, with one task for each.

use std::sync::Arc;

use tokio::sync::Notify;
use tower_lsp::lsp_types::Url;

use super::diagnostics::{problems, render, typing};
use super::session::Session;
use super::session::event::Job;
use super::sync::guard;

/// Publishes a document's diagnostics now and whenever `changed` is notified, until the document is closed.
/// Changes that come during a check cost one more check, however many they are.
pub async fn follow(session: Arc<Session>, uri: Arc<Url>, changed: Arc<Notify>) {
    loop {
        let target = Arc::clone(&uri);
        let _ = session.blocking(move |session| publish(session, &target)).await;
        let open = session.snapshot().documents.get(&uri).filter(|it| Arc::ptr_eq(&it.changed, &changed)).cloned();
        let Some(pause) = open.map(|open| open.document.typing.as_ref().map(|typing| typing.until)) else { return };
        match pause {
            Some(until) if tokio::time::timeout_at(until.into(), changed.notified()).await.is_err() => {
                session.update(|next| {
                    next.end_typing(|document| document.typing.as_ref().is_some_and(|it| it.until <= until))
                });
            }
            Some(_) => {}
            None => changed.notified().await,
        }
    }
}

/// Checks until the client has the diagnostics of a document's latest text. Those of older texts are dropped.
pub fn publish(session: &Session, uri: &Url) {
    loop {
        let snapshot = session.loaded();
        let Some(open) = snapshot.documents.get(uri) else { return };
        let (document, before) = (&open.document, session.diagnostics().shown(uri));
        let rendered = guard(document, || {
            let analysis = snapshot.analysis(open)?;
            let (visible, shown) = typing::visible(&analysis, document.typing.as_ref(), &before);
            Some((shown, render::all(&analysis.file, analysis.positions(), &visible)))
        });
        let (shown, mut diagnostics) = rendered.unwrap_or_default();
        diagnostics.extend(problems::in_document(&snapshot, document));
        // Tested under the lock, so that nothing older can follow something newer.
        let mut store = session.diagnostics();
        if session.snapshot().agrees_on(uri, &snapshot) {
            store.set_open(document, shown, diagnostics);
            // An opinion on half a sentence, or without the workspace's words, might have to be taken back.
            let root = snapshot.root(open).filter(|root| root.settings.deep() && root.is_learned);
            if root.is_some_and(|root| document.typing.is_none() && open.analyzer.note_asked(document, root)) {
                session.ask_second_opinion(Job::Document(uri.clone()));
            }
            return;
        }
    }
}
