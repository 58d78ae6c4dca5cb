//! What the client can do, resolved once, and what the server offers.

use serde_json::{Value, json};
use tower_lsp::lsp_types::*;

use super::names;

/// The client's capabilities that spelt acts on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Capabilities {
    /// It takes code actions, and not only commands.
    pub action_literals: bool,
    /// It asks for an action's edit once the action is chosen.
    pub resolves_edits: bool,
    pub apply_edit: bool,
    pub versioned_edits: bool,
    pub markdown_hover: bool,
    pub progress: bool,
    pub file_watching: bool,
    pub configuration: bool,
}

/// Moves the capabilities in the parameters of `initialize` to where they are not decoded. The protocol says that
/// unknown values must be ignored, but one of them would fail the whole request.
pub fn shield(params: &mut Value) {
    if let Some(params) = params.as_object_mut() {
        let declared = params.remove("capabilities");
        params.insert("capabilities".into(), json!({ "experimental": declared }));
        params.remove("trace");
    }
}

impl Capabilities {
    /// Reads parameters that have been through [`shield`].
    pub fn resolve(params: &InitializeParams) -> Self {
        let declared = |pointer: &str| params.capabilities.experimental.as_ref()?.pointer(pointer);
        let has = |pointer: &str| declared(pointer) == Some(&Value::Bool(true));
        let lists = |pointer: &str, item: &str| {
            declared(pointer).and_then(Value::as_array).is_some_and(|all| all.contains(&json!(item)))
        };
        // Helix offers to watch files, but reports only what it writes itself.
        let is_helix = params.client_info.as_ref().is_some_and(|info| info.name == "helix");
        Self {
            action_literals: declared("/textDocument/codeAction/codeActionLiteralSupport")
                .is_some_and(Value::is_object),
            resolves_edits: lists("/textDocument/codeAction/resolveSupport/properties", "edit"),
            apply_edit: has("/workspace/applyEdit"),
            versioned_edits: has("/workspace/workspaceEdit/documentChanges"),
            markdown_hover: lists("/textDocument/hover/contentFormat", "markdown"),
            progress: has("/window/workDoneProgress"),
            file_watching: !is_helix && has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
            configuration: has("/workspace/configuration"),
        }
    }

    /// What the server offers this client. Diagnostics are only pushed: a client that could also pull them would
    /// show each twice.
    pub fn offer(self) -> ServerCapabilities {
        let action_kinds = CodeActionOptions {
            code_action_kinds: Some(vec![CodeActionKind::QUICKFIX, names::FIX_ALL, names::FIX_NOTEBOOK]),
            resolve_provider: Some(true),
            ..Default::default()
        };
        ServerCapabilities {
            position_encoding: Some(PositionEncodingKind::UTF16),
            text_document_sync: Some(TextDocumentSyncCapability::Options(TextDocumentSyncOptions {
                open_close: Some(true),
                change: Some(TextDocumentSyncKind::INCREMENTAL),
                save: Some(TextDocumentSyncSaveOptions::Supported(true)),
                ..Default::default()
            })),
            hover_provider: Some(true.into()),
            code_action_provider: Some(if self.action_literals { action_kinds.into() } else { true.into() }),
            execute_command_provider: Some(ExecuteCommandOptions {
                commands: names::COMMANDS.iter().map(|&name| name.into()).collect(),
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
}
