//! Commands run in the server, so that they work in every editor.

use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{Command, Url};
use unicode_normalization::char::is_combining_mark;

use super::diagnostics::quote;
use super::scan::Event;
use super::session::Session;
use super::uri::Origin;
use crate::workspace::{WordList, add_words};

/// Takes a word and the URI of a document, whose workspace gets the word.
const ADD_TO_WORKSPACE: &str = "spelt.addToWorkspace";
/// Takes a word.
const ADD_TO_USER: &str = "spelt.addToUser";
const RESCAN: &str = "spelt.rescan";
pub const ALL: [&str; 3] = [ADD_TO_WORKSPACE, ADD_TO_USER, RESCAN];

const MAX_WORD_BYTES: usize = 200;

pub fn add_to_workspace(word: &str, document: &Url) -> Command {
    let title = format!("Add {} to workspace dictionary", quote(word));
    Command::new(title, ADD_TO_WORKSPACE.into(), Some(vec![json!(word), json!(document)]))
}

pub fn add_to_user(word: &str) -> Command {
    Command::new(format!("Add {} to user dictionary", quote(word)), ADD_TO_USER.into(), Some(vec![json!(word)]))
}

/// Nothing that a word list would read as a comment, a mark or a second entry.
pub fn is_word(text: &str) -> bool {
    text.len() <= MAX_WORD_BYTES
        && text.starts_with(char::is_alphanumeric)
        && text.chars().all(|c| c.is_alphanumeric() || is_combining_mark(c) || matches!(c, '\'' | '’' | '_' | '-'))
}

pub fn run(session: &Session, command: &str, arguments: Vec<Value>) -> Result<()> {
    let usage = |takes: &str| Error::invalid_params(format!("{command} takes {takes}"));
    match command {
        ADD_TO_WORKSPACE => {
            let (word, uri): (String, Url) =
                serde_json::from_value(arguments.into()).map_err(|_| usage("a word and a URI"))?;
            let is_known = |origin: &Origin| {
                session.document(&uri).is_some() || origin.file().is_some_and(|path| session.uri_of(path).is_some())
            };
            let origin =
                Origin::of(&uri).filter(is_known).ok_or_else(|| usage("the URI of a document in the workspace"))?;
            let settings = session.root_of(&origin).settings;
            add(
                session,
                WordList::Workspace(settings.root().ok_or_else(|| usage("a document that has a folder"))?),
                word,
            )
        }
        ADD_TO_USER => {
            let (word,): (String,) = serde_json::from_value(arguments.into()).map_err(|_| usage("a word"))?;
            add(session, WordList::User, word)
        }
        RESCAN => {
            session.tell_scan(Event::Rescan);
            Ok(())
        }
        _ => Err(Error::invalid_params(format!("there is no command {}", quote(command)))),
    }
}

fn add(session: &Session, list: WordList, word: String) -> Result<()> {
    if !is_word(&word) {
        return Err(Error::invalid_params(format!("{} is not a word", quote(&word))));
    }
    // Some editors drop a command's error unseen.
    if let Err(problem) = add_words(list, &[word]) {
        session.output.warn(&format!("the word was not added: {problem}"));
    }
    session.reload();
    Ok(())
}
