//! Holds the latest snapshot, and the ways to reach the client and the background threads.

pub mod event;

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard};

use tokio::sync::oneshot;
use tower_lsp::Client;
use tower_lsp::jsonrpc::{Error, Result};

use super::diagnostics::problems;
use super::diagnostics::store::Store;
use super::protocol::output::Output;
use super::snapshot::Snapshot;
use super::snapshot::opinion::Opinion;
use super::snapshot::root::Root;
use super::snapshot::root_id::RootId;
use super::sync::lock;
use crate::workspace::Problem;
use event::{Event, Inboxes, Job, Status};

pub struct Session {
    pub client: Client,
    pub output: Output,
    pub scan: Sender<Event>,
    second_opinion: Sender<Job>,
    /// Wins over the `model` setting.
    model: Option<PathBuf>,
    /// Held only to copy or replace the `Arc`.
    snapshot: Mutex<Arc<Snapshot>>,
    diagnostics: Mutex<Store>,
    /// The second opinions on saved files. A document that is opened starts with its file's.
    opinions: Mutex<HashMap<Arc<Path>, Arc<Opinion>>>,
    /// The problems with settings that the user has been shown. It is held while settings load, so that loads take
    /// turns, and the handlers' thread never takes it.
    told: Mutex<BTreeSet<Problem>>,
    is_shut_down: AtomicBool,
}

impl Session {
    pub fn new(client: Client, output: Output, model: Option<PathBuf>) -> (Arc<Self>, Inboxes) {
        let ((scan, events), (second_opinion, jobs)) = (mpsc::channel(), mpsc::channel());
        let diagnostics = Mutex::new(Store::new(output.clone()));
        let (snapshot, opinions, told, is_shut_down) = Default::default();
        let session =
            Self { client, output, scan, second_opinion, model, snapshot, diagnostics, opinions, told, is_shut_down };
        (Arc::new(session), Inboxes { scan: events, second_opinion: jobs })
    }

    pub fn snapshot(&self) -> Arc<Snapshot> {
        Arc::clone(&lock(&self.snapshot))
    }

    /// Replaces the snapshot with a changed copy. `change` must be quick, since typing waits for it.
    pub fn update<T>(&self, change: impl FnOnce(&mut Snapshot) -> T) -> T {
        let mut latest = lock(&self.snapshot);
        let mut next = Snapshot::clone(&latest);
        let result = change(&mut next);
        let old = std::mem::replace(&mut *latest, Arc::new(next));
        // The old snapshot may be the last owner of a whole workspace, which is slow to free.
        drop(latest);
        drop(old);
        result
    }

    /// Answers a request from one snapshot, on a thread that may block.
    pub async fn read<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Snapshot) -> T + Send + 'static,
    ) -> Result<T> {
        self.blocking(|session| work(&session.loaded())).await
    }

    pub async fn blocking<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> T + Send + 'static,
    ) -> Result<T> {
        let session = Arc::clone(self);
        tokio::task::spawn_blocking(move || work(&session)).await.map_err(|_| Error::internal_error())
    }

    /// The latest snapshot, with the settings of every open document loaded. It may block.
    pub fn loaded(&self) -> Arc<Snapshot> {
        loop {
            let snapshot = self.snapshot();
            match snapshot.documents.values().find(|open| snapshot.root(open).is_none()) {
                Some(open) => _ = self.root(&open.root_id),
                None => return snapshot,
            }
        }
    }

    /// The latest state of a root. It blocks the first time, to load the settings.
    pub fn root(&self, id: &RootId) -> Arc<Root> {
        let known = || self.snapshot().roots.get(id).cloned();
        known().unwrap_or_else(|| {
            let mut told = lock(&self.told);
            known().unwrap_or_else(|| {
                let root = Arc::new(Root::load(id, &self.snapshot().editor, self.model.as_deref(), None));
                self.update(|next| Arc::make_mut(&mut next.roots).insert(id.clone(), Arc::clone(&root)));
                self.show_problems(&mut told);
                root
            })
        })
    }

    /// Reads all settings and word lists again, and brings whatever changed into force. It blocks.
    pub fn reload(&self) {
        let mut told = lock(&self.told);
        let snapshot = self.snapshot();
        for (id, old) in snapshot.roots.iter() {
            let new = Root::load(id, &snapshot.editor, self.model.as_deref(), Some(old));
            if !new.has_settings_of(old) {
                self.update_root(id, |old| if old.is_learned { new.with_learned(&old.checker) } else { new });
                self.tell_scan(Event::Snapshot);
            }
        }
        self.show_problems(&mut told);
    }

    /// Replaces a root that is loaded, and has its open documents checked again.
    pub fn update_root(&self, id: &RootId, change: impl FnOnce(&Root) -> Root) {
        self.update(|next| {
            if let Some(root) = Arc::make_mut(&mut next.roots).get_mut(id) {
                *root = Arc::new(change(root));
            }
            next.documents.values().filter(|open| *open.root_id == *id).for_each(|open| open.changed.notify_one());
        });
    }

    /// Forgets the roots that are not wanted, with what they have learned.
    pub fn retain_roots(&self, is_wanted: impl Fn(&RootId) -> bool) {
        if !self.snapshot().roots.keys().all(&is_wanted) {
            let mut told = lock(&self.told);
            self.update(|next| Arc::make_mut(&mut next.roots).retain(|id, _| is_wanted(id)));
            self.show_problems(&mut told);
        }
    }

    /// Moves each open document to the root that now holds it, after folders, roots or settings have come or gone.
    pub fn reassign_documents(&self) {
        let snapshot = self.snapshot();
        for (uri, open) in &snapshot.documents {
            let id = snapshot.root_id(&open.document.origin);
            if id != *open.root_id {
                self.update(|next| next.documents.get_mut(uri).map(|open| open.root_id = Arc::new(id)));
                open.changed.notify_one();
            }
        }
    }

    /// Underlines the problems with the settings, and shows each in a message once for as long as it stands.
    fn show_problems(&self, told: &mut BTreeSet<Problem>) {
        let snapshot = self.snapshot();
        let standing = snapshot.problems();
        standing.difference(told).for_each(|problem| self.output.warn(&problem.to_string()));
        self.diagnostics().set_problems(problems::in_saved_files(&snapshot));
        // The user's own settings file lies in none of the roots that it belongs to.
        for path in standing.symmetric_difference(told).filter_map(|problem| problem.path.as_deref()) {
            let open = snapshot.documents.values().filter(|open| open.document.origin.file() == Some(path));
            open.for_each(|open| open.changed.notify_one());
        }
        *told = standing;
    }

    pub fn diagnostics(&self) -> MutexGuard<'_, Store> {
        lock(&self.diagnostics)
    }

    pub fn opinion(&self, path: &Path) -> Option<Arc<Opinion>> {
        lock(&self.opinions).get(path).cloned()
    }

    /// Keeps the second opinion on a saved file, and returns whether it differs from the last.
    pub fn set_opinion(&self, path: &Path, opinion: Option<Opinion>) -> bool {
        let (mut opinions, new) = (lock(&self.opinions), opinion.map(Arc::new));
        let old = opinions.remove(path);
        opinions.extend(new.clone().map(|new| (path.into(), new)));
        old != new
    }

    pub fn ask_second_opinion(&self, job: Job) {
        let _ = self.second_opinion.send(job);
    }

    pub fn tell_scan(&self, event: Event) {
        let _ = self.scan.send(event);
    }

    /// Waits until the scan has nothing left to do.
    pub async fn scanned(&self) -> Result<Status> {
        let (reply, status) = oneshot::channel();
        self.tell_scan(Event::Ask(reply));
        status.await.map_err(|_| Error::internal_error())
    }

    pub fn shut_down(&self) {
        self.is_shut_down.store(true, Ordering::Relaxed);
    }

    /// The protocol asks for 0 after `shutdown`, and else 1.
    pub fn exit_status(&self) -> u8 {
        u8::from(!self.is_shut_down.load(Ordering::Relaxed))
    }
}
