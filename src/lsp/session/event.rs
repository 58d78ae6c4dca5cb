//! What the scan is told, and what it answers.

use std::path::PathBuf;

use serde::Serialize;
use tokio::sync::oneshot;
use tower_lsp::lsp_types::Url;

pub enum Event {
    /// These may have been created, changed or removed.
    Paths(Vec<PathBuf>),
    Uris(Vec<Url>),
    /// The snapshot has other documents or other settings.
    Snapshot,
    /// Anything may have changed.
    Rescan,
    ClientCannotWatch,
    /// Answered when there is nothing left to do.
    Ask(oneshot::Sender<Status>),
}

/// The answer to `spelt/status`.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub roots: Vec<RootStatus>,
    /// The limits that have been reached.
    pub limits: Vec<String>,
    /// What is wrong with the settings.
    pub problems: Vec<String>,
    /// Whether the model for deep checking is there.
    pub model_installed: bool,
}

#[derive(Clone, Serialize)]
pub struct RootStatus {
    pub path: String,
    pub files: usize,
}
