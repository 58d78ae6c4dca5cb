//! The names that spelt adds to the protocol. docs/editors.md lists them.

use tower_lsp::lsp_types::CodeActionKind;

/// The section of the editor's settings, and the source of diagnostics.
pub const SPELT: &str = "spelt";

/// A request that is answered once all diagnostics are up to date.
pub const STATUS: &str = "spelt/status";
/// A request for the paths and words of the two dictionaries.
pub const WORD_LISTS: &str = "spelt/wordLists";

pub const FIX_ALL: CodeActionKind = CodeActionKind::new("source.fixAll.spelt");
/// VS Code asks for this once for a whole notebook.
pub const FIX_NOTEBOOK: CodeActionKind = CodeActionKind::new("notebook.source.fixAll.spelt");

/// Takes a word and the URI of a document, whose workspace gets the word.
pub const ADD_TO_WORKSPACE: &str = "spelt.addToWorkspace";
/// Takes a word.
pub const ADD_TO_USER: &str = "spelt.addToUser";
/// These take what the two above take.
pub const REMOVE_FROM_WORKSPACE: &str = "spelt.removeFromWorkspace";
pub const REMOVE_FROM_USER: &str = "spelt.removeFromUser";
/// Takes the URI of an open document, and the range and text of a finding in it.
pub const DISMISS: &str = "spelt.dismiss";
/// Takes a workspace edit. It stands in for an action where the client can only show commands.
pub const APPLY_EDIT: &str = "spelt.applyEdit";
pub const RESCAN: &str = "spelt.rescan";
pub const COMMANDS: &[&str] =
    &[ADD_TO_WORKSPACE, ADD_TO_USER, REMOVE_FROM_WORKSPACE, REMOVE_FROM_USER, DISMISS, APPLY_EDIT, RESCAN];
