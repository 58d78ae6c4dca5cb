//! `spelt/wordLists`

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::Url;

use crate::lsp::protocol::uri::Origin;
use crate::lsp::session::Session;
use crate::workspace::{WordList, list_words};

#[derive(Deserialize)]
pub struct Params {
    /// A document of the workspace in question. Without one, the first folder is meant.
    uri: Option<Url>,
}

#[derive(Serialize)]
pub struct Lists {
    workspace: Option<List>,
    user: Option<List>,
}

#[derive(Serialize)]
struct List {
    /// It need not exist yet.
    path: PathBuf,
    words: Vec<String>,
}

pub async fn handle(session: &Arc<Session>, params: Params) -> Result<Lists> {
    let origin = params.uri.as_ref().and_then(Origin::of).unwrap_or(Origin::Elsewhere);
    session
        .blocking(move |session| {
            let read = |list: WordList| {
                let words = list_words(list).inspect_err(|problem| session.output.warn(&problem.to_string()));
                Some(List { path: list.path().ok()?, words: words.ok()? })
            };
            let root = session.snapshot().settings_folder(&origin);
            Lists { workspace: root.and_then(|root| read(WordList::Workspace(&root))), user: read(WordList::User) }
        })
        .await
}
