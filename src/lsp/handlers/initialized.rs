//! `initialized`

use std::sync::Arc;
use std::sync::mpsc::Receiver;

use serde_json::json;
use tower_lsp::lsp_types::Registration;

use super::did_change_configuration;
use crate::lsp::scan;
use crate::lsp::session::Session;
use crate::lsp::session::event::Event;
use crate::lsp::snapshot::editor_settings::EditorSettings;

pub fn handle(session: &Arc<Session>, events: Receiver<Event>) {
    let snapshot = session.snapshot();
    scan::start(Arc::clone(session), events);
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
