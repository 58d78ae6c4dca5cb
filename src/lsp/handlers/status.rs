//! `spelt/status`

use std::sync::Arc;

use tower_lsp::jsonrpc::Result;

use crate::lsp::publisher;
use crate::lsp::session::Session;
use crate::lsp::session::event::Status;

pub async fn handle(session: &Arc<Session>) -> Result<Status> {
    // Changes to the editor's settings may still be on their way.
    session.blocking(Session::reload).await?;
    let status = session.scanned().await?;
    let publish_all =
        |session: &Session| session.snapshot().documents.keys().for_each(|uri| publisher::publish(session, uri));
    session.blocking(publish_all).await?;
    Ok(status)
}
