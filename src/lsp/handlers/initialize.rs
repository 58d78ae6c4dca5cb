//! `initialize`

use std::sync::Arc;

use tower_lsp::lsp_types::{InitializeParams, InitializeResult, ServerInfo};

use crate::lsp::process;
use crate::lsp::protocol::capabilities::Capabilities;
use crate::lsp::protocol::names::SPELT;
use crate::lsp::protocol::uri::Folder;
use crate::lsp::session::Session;
use crate::lsp::snapshot::editor_settings::{EditorSettings, Source};

pub fn handle(session: &Session, params: InitializeParams) -> InitializeResult {
    let capabilities = Capabilities::resolve(&params);
    let folders = match params.workspace_folders {
        Some(folders) if !folders.is_empty() => Folder::all(folders),
        _ => Vec::from_iter(params.root_uri.and_then(Folder::new)),
    };
    let options = params.initialization_options.unwrap_or_default();
    let initial = Arc::new(EditorSettings::new(options.get(SPELT).cloned().unwrap_or(options)));
    session.update(|next| {
        (next.capabilities, next.folders, next.editor) = (capabilities, Arc::new(folders), Arc::clone(&initial));
        next.editor_source = Source::Initial(initial);
    });
    if let Some(client) = params.process_id {
        process::end_with(client);
    }
    let server_info = ServerInfo { name: SPELT.into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
    InitializeResult { capabilities: capabilities.offer(), server_info: Some(server_info) }
}
