//! What the client can do, resolved once, and what the server offers.

use tower_lsp::lsp_types::*;

use super::actions::FIX_ALL;
use super::commands;

#[derive(Clone, Copy, Debug, Default)]
pub struct Abilities {
    pub versioned_edits: bool,
    pub markdown_hover: bool,
    pub progress: bool,
    pub file_watching: bool,
    pub configuration: bool,
}

impl Abilities {
    pub fn of(params: &InitializeParams) -> Self {
        let client = &params.capabilities;
        // Helix offers to watch files, but reports only what it writes itself.
        let is_helix = params.client_info.as_ref().is_some_and(|info| info.name == "helix");
        let workspace = client.workspace.as_ref();
        let hover_formats = client.text_document.as_ref().and_then(|text| text.hover.as_ref()?.content_format.as_ref());
        Self {
            versioned_edits: workspace.and_then(|it| it.workspace_edit.as_ref()?.document_changes) == Some(true),
            markdown_hover: hover_formats.is_some_and(|formats| formats.contains(&MarkupKind::Markdown)),
            progress: client.window.as_ref().and_then(|it| it.work_done_progress) == Some(true),
            file_watching: !is_helix
                && workspace.and_then(|it| it.did_change_watched_files?.dynamic_registration) == Some(true),
            configuration: workspace.and_then(|it| it.configuration) == Some(true),
        }
    }
}

/// Diagnostics are only pushed: a client that could also pull them would show each twice.
pub fn offered() -> ServerCapabilities {
    ServerCapabilities {
        position_encoding: Some(PositionEncodingKind::UTF16),
        text_document_sync: Some(TextDocumentSyncCapability::Options(TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::INCREMENTAL),
            save: Some(TextDocumentSyncSaveOptions::Supported(true)),
            ..Default::default()
        })),
        hover_provider: Some(true.into()),
        code_action_provider: Some(CodeActionProviderCapability::Options(CodeActionOptions {
            code_action_kinds: Some(vec![CodeActionKind::QUICKFIX, FIX_ALL]),
            ..Default::default()
        })),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: commands::ALL.map(String::from).to_vec(),
            ..Default::default()
        }),
        workspace: Some(WorkspaceServerCapabilities {
            workspace_folders: Some(WorkspaceFoldersServerCapabilities {
                supported: Some(true),
                change_notifications: Some(OneOf::Left(true)),
            }),
            file_operations: None,
        }),
        ..Default::default()
    }
}
