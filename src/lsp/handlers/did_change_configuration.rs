//! `workspace/didChangeConfiguration`

use std::sync::Arc;

use serde_json::Value;
use tower_lsp::lsp_types::{ConfigurationItem, DidChangeConfigurationParams};

use crate::lsp::protocol::names::SPELT;
use crate::lsp::protocol::uri::Folder;
use crate::lsp::session::Session;
use crate::lsp::session::event::Event;
use crate::lsp::snapshot::editor_settings::{EditorSettings, Section, Source};

pub fn handle(session: &Arc<Session>, mut params: DidChangeConfigurationParams) {
    let snapshot = session.snapshot();
    if let Some(values) = params.settings.get_mut(SPELT) {
        set(session, EditorSettings::new(values.take()), Source::Pushed);
    } else if snapshot.capabilities.configuration {
        pull(session);
    } else if params.settings.is_null() {
        set(session, snapshot.editor_source.cleared(), snapshot.editor_source.clone());
    }
}

/// Asks for the settings of the window, and of each folder if there are several. Nothing waits for the answer.
pub fn pull(session: &Arc<Session>) {
    let (session, snapshot) = (Arc::clone(session), session.snapshot());
    if !snapshot.capabilities.configuration {
        return;
    }
    let folders = if snapshot.folders.len() > 1 { snapshot.folders.to_vec() } else { Vec::new() };
    let scopes = [None].into_iter().chain(folders.iter().map(|folder| Some(folder.uri.clone())));
    let items = scopes.map(|scope_uri| ConfigurationItem { scope_uri, section: Some(SPELT.into()) }).collect();
    tokio::spawn(async move {
        if let Ok(answers) = session.client.configuration(items).await {
            let source = session.snapshot().editor_source.clone();
            set(&session, from_answers(answers, folders, &source), source);
        }
    });
}

fn from_answers(answers: Vec<Value>, folders: Vec<Folder>, source: &Source) -> EditorSettings {
    let mut answers = answers.into_iter().map(|answer| Some(answer).filter(Value::is_object));
    let mut settings = answers.next().flatten().map_or_else(|| source.cleared(), EditorSettings::new);
    let of_folders = folders.into_iter().zip(answers);
    settings.folders.extend(of_folders.filter_map(|(folder, answer)| Some((folder.path, Section::new(answer?)))));
    settings
}

fn set(session: &Arc<Session>, settings: EditorSettings, source: Source) {
    let settings = Arc::new(settings);
    let has_changed = session.update(|next| {
        next.editor_source = source;
        std::mem::replace(&mut next.editor, Arc::clone(&settings)) != settings
    });
    if has_changed {
        session.tell_scan(Event::Snapshot);
        let session = Arc::clone(session);
        tokio::task::spawn_blocking(move || session.reload());
    }
}
