//! `workspace/didChangeWorkspaceFolders`

use std::sync::Arc;

use tower_lsp::lsp_types::DidChangeWorkspaceFoldersParams;

use super::did_change_configuration;
use crate::lsp::protocol::uri::Folder;
use crate::lsp::session::Session;
use crate::lsp::session::event::Event;
use crate::lsp::snapshot::editor_settings::Source;

pub fn handle(session: &Arc<Session>, params: DidChangeWorkspaceFoldersParams) {
    let [added, removed] = [params.event.added, params.event.removed].map(Folder::all);
    session.update(|next| {
        let folders = Arc::make_mut(&mut next.folders);
        folders.retain(|old| !removed.iter().chain(&added).any(|it| it.uri == old.uri || it.path == old.path));
        folders.extend(added);
    });
    session.tell_scan(Event::Rescan);
    if !matches!(session.snapshot().editor_source, Source::Pushed) {
        did_change_configuration::pull(session);
    }
}
