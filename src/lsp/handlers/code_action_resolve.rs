//! `codeAction/resolve`

use std::sync::Arc;

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::CodeAction;

use crate::lsp::actions::fix_all::{self, Deferred};
use crate::lsp::actions::menu::Menu;
use crate::lsp::session::Session;
use crate::lsp::snapshot::Snapshot;

/// Only fix-all comes without its edit.
pub async fn handle(session: &Arc<Session>, action: CodeAction) -> Result<CodeAction> {
    let Some(Ok((uri, extent))) = action.data.clone().map(serde_json::from_value::<Deferred>) else {
        return Ok(action);
    };
    let resolve =
        move |snapshot: &Snapshot| fix_all::action(&Menu::new(snapshot, snapshot.documents.get(&uri)?)?, extent)?.edit;
    let edit = session.read(resolve).await?;
    if edit.is_none() {
        session.output.warn("none of these findings is safe to fix without a look at it");
    }
    Ok(CodeAction { edit, ..action })
}
