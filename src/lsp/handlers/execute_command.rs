//! `workspace/executeCommand`. Commands run in the server, so that they work in every editor.

use std::path::PathBuf;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{ExecuteCommandParams, Range, Url, WorkspaceEdit};

use crate::lsp::actions::dismiss::is_word;
use crate::lsp::protocol::names;
use crate::lsp::protocol::uri::Origin;
use crate::lsp::session::Session;
use crate::lsp::session::event::Event;
use crate::lsp::wording::quote;
use crate::workspace::{WordList, add_words, baseline, remove_words};

pub async fn handle(session: &Arc<Session>, params: ExecuteCommandParams) -> Result<()> {
    if params.command == names::APPLY_EDIT {
        let (edit,): (WorkspaceEdit,) = arguments(&params, "a workspace edit")?;
        // Some clients do not read a request until their own has been answered.
        let client = session.client.clone();
        tokio::spawn(async move { client.apply_edit(edit).await });
        return Ok(());
    }
    session.blocking(move |session| run(session, &params)).await?
}

fn run(session: &Session, params: &ExecuteCommandParams) -> Result<()> {
    let command = params.command.as_str();
    let failure = match command {
        names::ADD_TO_WORKSPACE | names::REMOVE_FROM_WORKSPACE => {
            let (word, uri) = arguments(params, "a word and a URI")?;
            let root = root_of(session, &uri).ok_or_else(|| usage(params, "the URI of a document in the workspace"))?;
            change_list(WordList::Workspace(&root), word, command == names::ADD_TO_WORKSPACE)?
        }
        names::ADD_TO_USER | names::REMOVE_FROM_USER => {
            let (word,) = arguments(params, "a word")?;
            change_list(WordList::User, word, command == names::ADD_TO_USER)?
        }
        names::DISMISS => {
            let (uri, range, word) = arguments(params, "a URI, a range and a word")?;
            dismiss(session, &uri, range, word).err().map(|cause| format!("the finding was not dismissed: {cause}"))
        }
        names::RESCAN => {
            session.tell_scan(Event::Rescan);
            return Ok(());
        }
        _ => return Err(Error::invalid_params(format!("there is no command {}", quote(command)))),
    };
    // Some editors drop a command's error unseen.
    failure.inspect(|failure| session.output.warn(failure));
    session.reload();
    Ok(())
}

fn arguments<T: DeserializeOwned>(params: &ExecuteCommandParams, takes: &str) -> Result<T> {
    serde_json::from_value(params.arguments.clone().into()).map_err(|_| usage(params, takes))
}

fn usage(params: &ExecuteCommandParams, takes: &str) -> Error {
    Error::invalid_params(format!("{} takes {takes}", params.command))
}

/// Where the word list is for a document that is open or lies in one of the editor's folders.
fn root_of(session: &Session, uri: &Url) -> Option<PathBuf> {
    let (snapshot, origin) = (session.snapshot(), Origin::of(uri)?);
    let is_in_folder = origin.file().is_some_and(|path| snapshot.is_in_folders(path));
    snapshot.settings_folder(&origin).filter(|_| is_in_folder || snapshot.documents.contains_key(uri))
}

/// Gives what the user must be told, if the list could not be changed.
fn change_list(list: WordList, word: String, is_added: bool) -> Result<Option<String>> {
    Ok(match is_added {
        true if !is_word(&word) => return Err(Error::invalid_params(format!("{} is not a word", quote(&word)))),
        true => add_words(list, &[word]).err().map(|problem| format!("the word was not added: {problem}")),
        false => remove_words(list, &[word]).err().map(|problem| format!("the word was not removed: {problem}")),
    })
}

/// Records one finding in the baseline. An empty range stands for a finding in the file's name.
fn dismiss(session: &Session, uri: &Url, range: Range, word: String) -> std::result::Result<(), String> {
    let snapshot = session.loaded();
    let open = snapshot.documents.get(uri).ok_or("its document is not open")?;
    let analysis = snapshot.analysis(open).ok_or("its document is not checked")?;
    let (root, path) = analysis.file.baseline_place(&open.document.origin).ok_or("its document has no workspace")?;
    let (text, findings) = match range.start == range.end {
        true => (&analysis.file.name, &analysis.file.name_findings[..]),
        false => (&*analysis.text, analysis.findings_at(range)),
    };
    let finding = findings.iter().find(|it| text[it.range.clone()] == word).ok_or("the text has changed")?;
    baseline::dismiss(root, path, text, finding.range.clone()).map_err(|problem| problem.to_string())
}
