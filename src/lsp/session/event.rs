//! What the background threads are told, and what they answer.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use serde::Serialize;
use tokio::sync::oneshot;
use tower_lsp::lsp_types::Url;

use crate::deep::DeepError;
use crate::lsp::snapshot::root_id::RootId;
use crate::workspace::Document;

/// What the background threads will receive on, until they start.
pub struct Inboxes {
    pub scan: Receiver<Event>,
    pub second_opinion: Receiver<Job>,
}

/// For the scan.
pub enum Event {
    /// These may have been created, changed or removed.
    Paths(Vec<PathBuf>),
    Uris(Vec<Url>),
    /// The snapshot has other documents or other settings.
    Snapshot,
    /// Anything may have changed.
    Rescan,
    ClientCannotWatch,
    /// A saved file has another second opinion.
    Opinion(RootId, Arc<Path>),
    /// Answered when there is nothing left to do.
    Ask(oneshot::Sender<Status>),
}

/// For the second opinion.
pub enum Job {
    Document(Url),
    File(SavedText),
    /// Answered when nothing more can be done, with the reason if work is left.
    Ask(oneshot::Sender<Option<DeepError>>),
}

pub struct SavedText {
    pub root_id: RootId,
    pub path: Arc<Path>,
    pub document: Arc<Document>,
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
