//! `spelt/status`

use std::sync::Arc;

use tokio::sync::oneshot;
use tower_lsp::jsonrpc::Result;

use crate::lsp::publisher;
use crate::lsp::session::Session;
use crate::lsp::session::event::{Job, Status};

pub async fn handle(session: &Arc<Session>) -> Result<Status> {
    // Changes to the editor's settings may still be on their way.
    session.blocking(Session::reload).await?;
    let status = published(session).await?;
    if !session.snapshot().roots.values().any(|root| root.settings.deep()) {
        return Ok(status);
    }
    let (reply, failure) = oneshot::channel();
    session.ask_second_opinion(Job::Ask(reply));
    let failure = failure.await.ok().flatten();
    let mut status = published(session).await?;
    status.problems.extend(failure.map(|error| error.to_string()));
    Ok(status)
}

async fn published(session: &Arc<Session>) -> Result<Status> {
    let status = session.scanned().await?;
    let publish_all =
        |session: &Session| session.snapshot().documents.keys().for_each(|uri| publisher::publish(session, uri));
    session.blocking(publish_all).await?;
    Ok(status)
}
