//! `initialized`

use std::sync::Arc;

use serde_json::json;
use tower_lsp::lsp_types::Registration;

use super::did_change_configuration;
use crate::lsp::session::Session;
use crate::lsp::session::event::{Event, Inboxes};
use crate::lsp::snapshot::editor_settings::EditorSettings;
use crate::lsp::{scan, second_opinion};

pub fn handle(session: &Arc<Session>, inboxes: Inboxes) {
    let snapshot = session.snapshot();
    scan::start(Arc::clone(session), inboxes.scan);
    second_opinion::start(Arc::clone(session), inboxes.second_opinion);
    if snapshot.capabilities.file_watching {
        tokio::spawn(ask_for_file_events(Arc::clone(session)));
    }
    if *snapshot.editor == EditorSettings::default() {
        did_change_configuration::pull(session);
    }
}

async fn ask_for_file_events(session: Arc<Session>) {
    let method = String::from("workspace/didChangeWatchedFiles");
    let register_options = Some(json!({ "watchers": [{ "globPattern": "**/*" }] }));
    let registration = Registration { id: method.clone(), method, register_options };
    if session.client.register_capability(vec![registration]).await.is_err() {
        session.tell_scan(Event::ClientCannotWatch);
    }
}
