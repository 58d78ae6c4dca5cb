//! Keeps an index of each root's saved files on one thread of low priority, and follows them as they change.

mod indexer;
mod layout;
mod limits;
mod progress;
mod watch;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use super::process;
use super::protocol::uri;
use super::session::Session;
use super::session::event::{Event, RootStatus, Status};
use super::snapshot::editor_settings::EditorSettings;
use super::snapshot::root_id::RootId;
use super::sync::guard;
use crate::workspace::{Scope, Settings};
use indexer::Indexer;
use limits::{Limit, MAX_ROOTS, Notices, Usage};
use progress::Progress;
use watch::Watch;

/// A save or a branch switch is many events. Work starts after a pause in them, or else after `LONGEST_BURST`.
const PAUSE: Duration = Duration::from_millis(30);
const LONGEST_BURST: Duration = Duration::from_millis(500);
/// How long the scan works before it looks at events again.
const SLICE: Duration = Duration::from_millis(100);
const POLL_SETTINGS: Duration = Duration::from_millis(500);
const POLL_UNWATCHED: Duration = Duration::from_secs(60);

/// Must be called on the handlers' thread.
pub fn start(session: Arc<Session>, events: Receiver<Event>) {
    session.tell_scan(Event::Snapshot);
    let snapshot = session.snapshot();
    let mut scan = Scan {
        indexers: BTreeMap::new(),
        order: Vec::new(),
        editor: Arc::clone(&snapshot.editor),
        watch: Watch::new(session.scan.clone()),
        client_watches: snapshot.capabilities.file_watching,
        progress: Progress::new(snapshot.capabilities.progress.then(|| session.client.clone()), session.output.clone()),
        notices: Notices::new(session.output.clone()),
        askers: Vec::new(),
        polled: Instant::now(),
        listed: Instant::now(),
        session,
    };
    std::thread::spawn(move || {
        process::lower_thread_priority();
        loop {
            // A panic outside any one file leaves the counts in doubt: start again at the next event.
            let turn = || {
                scan.turn(&events);
                Some(())
            };
            if guard("the workspace", turn).is_none() {
                scan.indexers.clear();
                scan.session.retain_roots(|_| false);
            }
        }
    });
}

struct Scan {
    session: Arc<Session>,
    indexers: BTreeMap<RootId, Indexer>,
    /// The keys of `indexers`, those of open documents first.
    order: Vec<RootId>,
    /// The settings by which files were shared out among the indexers.
    editor: Arc<EditorSettings>,
    watch: Watch,
    client_watches: bool,
    progress: Progress,
    notices: Notices,
    askers: Vec<oneshot::Sender<Status>>,
    polled: Instant,
    listed: Instant,
}

impl Scan {
    fn turn(&mut self, events: &Receiver<Event>) {
        let mut batch: Vec<_> = events.try_iter().collect();
        if !self.is_busy() {
            batch.extend(batch.is_empty().then(|| events.recv_timeout(POLL_SETTINGS).ok()).flatten());
            let start = Instant::now();
            while !batch.is_empty() && start.elapsed() < LONGEST_BURST {
                let Ok(event) = events.recv_timeout(PAUSE) else { break };
                batch.push(event);
            }
        }
        if self.polled.elapsed() >= POLL_SETTINGS {
            self.poll();
        }
        // The editor's watch on a folder that was deleted may have gone with it.
        if self.watch.poll_tops(self.session.snapshot().folder_paths()) {
            batch.push(Event::ClientCannotWatch);
        }
        if !batch.is_empty() {
            self.take(batch);
        }
        self.work();
        if !self.is_busy() {
            self.progress.end();
            if !self.askers.is_empty() {
                let status = self.status();
                self.askers.drain(..).for_each(|asker| _ = asker.send(status.clone()));
            }
        }
    }

    fn is_busy(&self) -> bool {
        self.indexers.values().any(|indexer| indexer.needs_listing || indexer.work_left() > 0)
    }

    /// Looks for the changes that no watch reports.
    fn poll(&mut self) {
        self.polled = Instant::now();
        if self.watch.poll_files() {
            self.session.reload();
        }
        if self.watch.is_partial && self.listed.elapsed() >= POLL_UNWATCHED {
            self.listed = Instant::now();
            self.indexers.values_mut().for_each(|indexer| indexer.needs_listing = true);
        }
    }

    fn take(&mut self, batch: Vec<Event>) {
        let (mut paths, mut rescan) = (BTreeSet::new(), false);
        for event in batch {
            match event {
                Event::Paths(changed) => paths.extend(changed),
                Event::Uris(changed) => paths.extend(changed.iter().filter_map(uri::file_path)),
                Event::Snapshot => {}
                Event::Rescan => rescan = true,
                Event::ClientCannotWatch => (self.client_watches, rescan) = (false, true),
                Event::Opinion(id, path) => self.indexers.get_mut(&id).into_iter().for_each(|it| it.revise(&path)),
                Event::Ask(asker) => self.askers.push(asker),
            }
        }
        self.askers.retain(|asker| !asker.is_closed());
        rescan |= std::mem::replace(&mut self.editor, Arc::clone(&self.session.snapshot().editor)) != self.editor;
        let upsets = |settings: &Settings| {
            paths.iter().any(|path| settings.watches(path))
                || settings.watched_files().iter().any(|file| file.parent().is_some_and(|it| paths.contains(it)))
        };
        if rescan || self.indexers.values().any(|indexer| upsets(&indexer.root.settings)) {
            self.session.reload();
        }
        paths.iter().for_each(|path| self.watch.forget(path));
        self.indexers.retain(|_, indexer| indexer.refresh());
        for indexer in self.indexers.values_mut() {
            if rescan { indexer.review() } else { indexer.notice(&paths) }
        }
        if rescan {
            self.notices.reached.clear();
        }
        self.choose_roots();
    }

    /// Keeps an indexer for each open document, each of the editor's folders, and each root inside those.
    fn choose_roots(&mut self) {
        self.session.reassign_documents();
        let snapshot = self.session.snapshot();
        let of_documents = snapshot.documents.values().map(|open| RootId::clone(&open.root_id));
        let mut order = Vec::new();
        for id in of_documents.chain(snapshot.folders.iter().filter_map(|folder| snapshot.root_id_around(&folder.path)))
        {
            if !order.contains(&id) {
                order.push(id);
            }
        }
        for next in 0.. {
            let Some(id) = order.get(next) else { break };
            let nested = self.indexers.get(id).into_iter().flat_map(|indexer| &indexer.layout.nested_roots);
            for root in nested.filter(|root| snapshot.is_in_folders(root)) {
                let id = RootId::new(Scope::Folder(root.clone()), root, &snapshot.editor);
                if order.len() >= MAX_ROOTS {
                    self.notices.reached(Limit::Roots);
                } else if !order.contains(&id) {
                    order.push(id);
                }
            }
        }
        let before = self.indexers.len();
        self.indexers.retain(|id, _| order.contains(id));
        let has_dropped = self.indexers.len() < before;
        // A document may have been opened since the snapshot was taken.
        let latest = self.session.snapshot();
        self.session.retain_roots(|id| order.contains(id) || latest.documents.values().any(|it| *it.root_id == *id));
        for id in &order {
            self.indexers.entry(id.clone()).or_insert_with(|| Indexer::new(id.clone(), Arc::clone(&self.session)));
        }
        self.order = order;
        if has_dropped {
            self.watch_folders();
        }
    }

    fn work(&mut self) {
        let (start, mut steps) = (Instant::now(), 0);
        while start.elapsed() < SLICE {
            // Listings go first: they settle which root each file belongs to.
            let first =
                |test: fn(&Indexer) -> bool| self.order.iter().find(|id| self.indexers.get(id).is_some_and(test));
            let Some(id) = first(|it| it.needs_listing).or_else(|| first(|it| it.work_left() > 0)).cloned() else {
                break;
            };
            let others = self.indexers.iter().filter(|(other, _)| **other != id);
            let others = others.fold(Usage::default(), |sum, (_, indexer)| sum + indexer.usage());
            let Some(indexer) = self.indexers.get_mut(&id) else { break };
            if !indexer.is_learned && indexer.root.switch.allows_any() && matches!(id.scope, Scope::Folder(_)) {
                self.progress.begin();
            }
            if indexer.needs_listing {
                indexer.list(others, &mut self.notices);
                if !self.indexers.values().any(|indexer| indexer.needs_listing) {
                    self.choose_roots();
                    self.watch_folders();
                }
                continue;
            }
            while indexer.work_left() > 0 && start.elapsed() < SLICE {
                indexer.work(others, &mut self.notices);
                steps += 1;
            }
        }
        let left = self.indexers.values().map(Indexer::work_left).sum();
        self.progress.advance(steps, left, self.indexers.values().map(Indexer::files).sum());
    }

    fn watch_folders(&mut self) {
        let snapshot = self.session.snapshot();
        let folders = self.indexers.values().flat_map(|indexer| &indexer.layout.folders).map(PathBuf::as_path);
        let unreported = folders.filter(|folder| !(self.client_watches && snapshot.is_in_folders(folder)));
        for folder in self.watch.cover(unreported.collect()) {
            let owners = self.indexers.values_mut().filter(|indexer| indexer.layout.folders.contains(&folder));
            owners.for_each(|indexer| indexer.needs_listing = true);
        }
        let files = self.indexers.values().flat_map(|indexer| {
            let is_seen =
                |file: &PathBuf| !file.exists() && file.ancestors().any(|it| indexer.layout.folders.contains(it));
            indexer.root.settings.watched_files().iter().filter(move |file| !is_seen(file))
        });
        if self.watch.follow(files) {
            self.session.reload();
        }
    }

    fn status(&self) -> Status {
        let roots = self.indexers.iter().filter_map(|(id, indexer)| {
            let (Scope::Folder(path) | Scope::Lone(path)) = &id.scope else { return None };
            Some(RootStatus { path: path.display().to_string(), files: indexer.files() })
        });
        let limits = self.notices.reached.iter().map(|limit| limit.describe()).collect();
        let problems = self.session.snapshot().problems().iter().map(ToString::to_string).collect();
        Status { roots: roots.collect(), limits, problems, model_installed: crate::deep::is_installed() }
    }
}
