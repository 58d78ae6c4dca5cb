//! Learns and checks saved files on one thread of low priority, and follows them as they change.

mod index;
mod layout;
mod limits;
mod progress;
mod watch;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use serde::Serialize;
use tokio::sync::oneshot;
use tower_lsp::Client;
use tower_lsp::lsp_types::Url;

use super::capabilities::Abilities;
use super::roots::Scope;
use super::session::Session;
use super::{lock, process, uri};
use index::Index;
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

pub enum Event {
    /// These may have been created, changed or removed.
    Paths(Vec<PathBuf>),
    Uris(Vec<Url>),
    /// A document was opened or closed.
    Scopes,
    /// The session has reloaded settings.
    Settings,
    /// Anything may have changed.
    Rescan,
    ClientCannotWatch,
    /// Answered when there is nothing left to do.
    Ask(oneshot::Sender<Status>),
}

#[derive(Clone, Serialize)]
pub struct Status {
    roots: Vec<RootStatus>,
    /// The limits that have been reached.
    limits: Vec<String>,
    /// What is wrong with the settings.
    problems: Vec<String>,
}

#[derive(Clone, Serialize)]
struct RootStatus {
    path: String,
    files: usize,
}

pub fn start(session: Arc<Session>, events: Receiver<Event>, client: Client, abilities: Abilities) {
    session.tell_scan(Event::Scopes);
    std::thread::spawn(move || {
        process::lower_thread_priority();
        let output = session.output.clone();
        let mut scan = Scan {
            indexes: BTreeMap::new(),
            scopes: Vec::new(),
            watch: Watch::new(session.scan.clone()),
            client_watches: abilities.file_watching,
            progress: Progress::new(&session.runtime, abilities.progress.then_some(client), output.clone()),
            notices: Notices::new(output.clone()),
            askers: Vec::new(),
            polled: Instant::now(),
            listed: Instant::now(),
            session,
        };
        loop {
            // A panic outside any one file leaves the counts in suspect: start again at the next event.
            let turn = || {
                scan.turn(&events);
                Some(())
            };
            if output.guard("the workspace", turn).is_none() {
                scan.indexes.clear();
                lock(&scan.session.roots).retain(|_| false);
            }
        }
    });
}

struct Scan {
    session: Arc<Session>,
    indexes: BTreeMap<Scope, Index>,
    /// The keys of `indexes`, those of open documents first.
    scopes: Vec<Scope>,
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
        self.indexes.values().any(|index| index.needs_listing || index.work_left() > 0)
    }

    fn poll(&mut self) {
        self.polled = Instant::now();
        if self.watch.poll() {
            self.session.reload();
        }
        if self.watch.is_partial && self.listed.elapsed() >= POLL_UNWATCHED {
            self.listed = Instant::now();
            self.indexes.values_mut().for_each(|index| index.needs_listing = true);
        }
    }

    fn take(&mut self, batch: Vec<Event>) {
        let (mut paths, mut rescan) = (BTreeSet::new(), false);
        for event in batch {
            match event {
                Event::Paths(changed) => paths.extend(changed),
                Event::Uris(changed) => paths.extend(changed.iter().filter_map(uri::file_path)),
                Event::Scopes | Event::Settings => {}
                Event::Rescan => rescan = true,
                Event::ClientCannotWatch => (self.client_watches, rescan) = (false, true),
                Event::Ask(asker) => self.askers.push(asker),
            }
        }
        self.askers.retain(|asker| !asker.is_closed());
        let mut settings_files = self.indexes.values().flat_map(|index| index.root.settings.watched_files());
        let is_above_settings =
            |file: &PathBuf| paths.contains(file) || file.parent().is_some_and(|it| paths.contains(it));
        if rescan || settings_files.any(is_above_settings) {
            self.session.reload();
        }
        paths.iter().for_each(|path| self.watch.forget(path));
        self.indexes.retain(|_, index| index.refresh());
        for index in self.indexes.values_mut() {
            if rescan { index.review() } else { index.notice(&paths) }
        }
        if rescan {
            self.notices.reached.clear();
            self.session.recheck_documents();
        }
        self.choose_scopes();
    }

    /// Keeps an index for each open document, each of the editor's folders, and each root inside those.
    fn choose_scopes(&mut self) {
        let folders = self.session.folders();
        let documents = self.session.documents();
        let of_documents = documents.iter().map(|document| Scope::of(&document.origin, &folders));
        let mut scopes = Vec::new();
        for scope in of_documents.chain(folders.iter().filter_map(|it| Scope::around(&it.path, &folders))) {
            if !scopes.contains(&scope) {
                scopes.push(scope);
            }
        }
        for next in 0.. {
            let Some(scope) = scopes.get(next) else { break };
            let nested = self.indexes.get(scope).into_iter().flat_map(|index| &index.layout.nested_roots);
            for scope in nested.filter(|root| self.session.uri_of(root).is_some()).cloned().map(Scope::Folder) {
                if scopes.len() >= MAX_ROOTS {
                    self.notices.reached(Limit::Roots);
                } else if !scopes.contains(&scope) {
                    scopes.push(scope);
                }
            }
        }
        let before = self.indexes.len();
        self.indexes.retain(|scope, _| scopes.contains(scope));
        lock(&self.session.roots).retain(|scope| scopes.contains(scope));
        let dropped = self.indexes.len() < before;
        for scope in &scopes {
            self.indexes.entry(scope.clone()).or_insert_with(|| Index::new(scope.clone(), Arc::clone(&self.session)));
        }
        self.scopes = scopes;
        if dropped {
            self.session.recheck_documents();
            self.watch_folders();
        }
    }

    fn work(&mut self) {
        let (start, mut steps) = (Instant::now(), 0);
        while start.elapsed() < SLICE {
            // Listings go first: they settle which scope each file belongs to.
            let first = |test: fn(&Index) -> bool| self.scopes.iter().find(|it| self.indexes.get(it).is_some_and(test));
            let Some(scope) = first(|it| it.needs_listing).or_else(|| first(|it| it.work_left() > 0)).cloned() else {
                break;
            };
            let others = self.indexes.iter().filter(|(other, _)| **other != scope);
            let others = others.fold(Usage::default(), |sum, (_, index)| sum + index.usage());
            let Some(index) = self.indexes.get_mut(&scope) else { break };
            if index.root.saved.is_none() && matches!(scope, Scope::Folder(_)) {
                self.progress.begin();
            }
            if index.needs_listing {
                index.list(others, &mut self.notices);
                if !self.indexes.values().any(|index| index.needs_listing) {
                    self.choose_scopes();
                    self.watch_folders();
                }
                continue;
            }
            while index.work_left() > 0 && start.elapsed() < SLICE {
                index.work(others, &mut self.notices);
                steps += 1;
            }
        }
        let left = self.indexes.values().map(Index::work_left).sum();
        self.progress.advance(steps, left, self.indexes.values().map(Index::files).sum());
    }

    fn watch_folders(&mut self) {
        let reported = if self.client_watches { self.session.folders() } else { Vec::new() };
        let folders = self.indexes.values().flat_map(|index| &index.layout.folders).map(PathBuf::as_path);
        let unreported = folders.filter(|folder| !reported.iter().any(|it| folder.starts_with(&it.path)));
        for folder in self.watch.cover(unreported.collect()) {
            let owners = self.indexes.values_mut().filter(|index| index.layout.folders.contains(&folder));
            owners.for_each(|index| index.needs_listing = true);
        }
        let files = self.indexes.values().flat_map(|index| {
            let is_seen =
                |file: &PathBuf| !file.exists() && file.ancestors().any(|it| index.layout.folders.contains(it));
            index.root.settings.watched_files().iter().filter(move |file| !is_seen(file))
        });
        if self.watch.follow(files) {
            self.session.reload();
        }
    }

    fn status(&self) -> Status {
        let roots = self.indexes.iter().filter_map(|(scope, index)| {
            let (Scope::Folder(path) | Scope::Lone(path)) = scope else { return None };
            Some(RootStatus { path: path.display().to_string(), files: index.files() })
        });
        let limits = self.notices.reached.iter().map(|limit| limit.describe()).collect();
        Status { roots: roots.collect(), limits, problems: lock(&self.session.roots).problems() }
    }
}
