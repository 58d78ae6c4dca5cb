//! `textDocument/codeAction`

use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{
    CodeAction, CodeActionKind, CodeActionOrCommand, CodeActionParams, CodeActionResponse, CodeActionTriggerKind,
    Command,
};

use crate::lsp::actions::fix_all::{self, Extent};
use crate::lsp::actions::menu::Menu;
use crate::lsp::actions::quick_fixes;
use crate::lsp::protocol::capabilities::Capabilities;
use crate::lsp::protocol::names::{APPLY_EDIT, FIX_ALL, FIX_NOTEBOOK};
use crate::lsp::session::Session;
use crate::lsp::snapshot::Snapshot;

/// How long a fix-all waits for the workspace's own words. It often holds up a save.
const FIX_ALL_PATIENCE: Duration = Duration::from_secs(3);

pub async fn handle(session: &Arc<Session>, params: CodeActionParams) -> Result<CodeActionResponse> {
    let wants = |kind| is_wanted(&params, &kind);
    // Editors apply these unseen, and until the workspace is learned its jargon can look like a slip.
    if !wants(CodeActionKind::QUICKFIX) && (wants(FIX_ALL) || wants(FIX_NOTEBOOK)) {
        let snapshot = session.snapshot();
        let root = snapshot.documents.get(&params.text_document.uri).and_then(|open| snapshot.root(open));
        if root.is_none_or(|root| !root.is_learned) {
            let _ = tokio::time::timeout(FIX_ALL_PATIENCE, session.scanned()).await;
        }
    }
    session
        .read(move |snapshot| {
            let actions = actions(snapshot, &params).unwrap_or_default();
            actions.into_iter().filter_map(|action| for_client(action, snapshot.capabilities)).collect()
        })
        .await
}

fn actions(snapshot: &Snapshot, params: &CodeActionParams) -> Option<Vec<CodeAction>> {
    let menu = Menu::new(snapshot, snapshot.documents.get(&params.text_document.uri)?)?;
    let extents = [(FIX_ALL, Extent::Document), (FIX_NOTEBOOK, Extent::Notebook)];
    let extents = extents.into_iter().filter_map(|(kind, extent)| is_wanted(params, &kind).then_some(extent));
    if !is_wanted(params, &CodeActionKind::QUICKFIX) {
        return Some(extents.filter_map(|extent| fix_all::action(&menu, extent)).collect());
    }
    // A light bulb would give away the finding that is being held back.
    let is_in_word = menu.document.typing.as_ref().is_some_and(|typing| !typing.cursors.is_empty());
    if is_in_word && params.context.trigger_kind == Some(CodeActionTriggerKind::AUTOMATIC) {
        return None;
    }
    // This is a menu, even if it names every kind, and a clean line has none.
    let mut actions = Some(quick_fixes(&menu, params.range)).filter(|actions| !actions.is_empty())?;
    if snapshot.capabilities.resolves_edits {
        actions.extend(extents.filter_map(|extent| fix_all::deferred(&menu, extent)));
    } else if params.context.only.is_some() {
        actions.extend(extents.filter_map(|extent| fix_all::action(&menu, extent)));
    }
    Some(actions)
}

/// Kinds are dotted paths, and asking for one asks for all below it.
fn is_wanted(params: &CodeActionParams, kind: &CodeActionKind) -> bool {
    let is_within = |outer: &CodeActionKind| {
        let rest = kind.as_str().strip_prefix(outer.as_str());
        outer.as_str().is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    params.context.only.as_ref().is_none_or(|only| only.iter().any(is_within))
}

/// A client that knows only commands gets each edit as a command, if it lets the server make edits.
fn for_client(action: CodeAction, capabilities: Capabilities) -> Option<CodeActionOrCommand> {
    if capabilities.action_literals {
        return Some(action.into());
    }
    let edit = action.edit.filter(|_| capabilities.apply_edit);
    let apply = edit.map(|edit| Command::new(action.title, APPLY_EDIT.into(), Some(vec![json!(edit)])));
    apply.or(action.command).map(Into::into)
}
