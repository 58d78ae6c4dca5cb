//! Notices changes on disk that the editor does not report.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::time::SystemTime;

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::lsp::process::file_state;
use crate::lsp::session::event::Event;
use crate::workspace::File;

/// Linux watches each folder by itself, so ignored trees can be left out. Elsewhere a whole tree is one watch.
const WATCHES_TREES: bool = !cfg!(target_os = "linux");
/// All of a user's programs share one allowance of watches.
const MAX_WATCHES: usize = 8000;

pub struct Watch {
    events: Sender<Event>,
    watcher: Option<RecommendedWatcher>,
    watched: BTreeSet<PathBuf>,
    /// Some folders have no watch, so they must be listed again from time to time.
    pub is_partial: bool,
    polled: HashMap<PathBuf, Option<File>>,
    /// When each of the editor's folders was made; `None` while it does not exist.
    tops: HashMap<PathBuf, Option<SystemTime>>,
}

impl Watch {
    pub fn new(events: Sender<Event>) -> Self {
        Self {
            events,
            watcher: None,
            watched: BTreeSet::new(),
            is_partial: false,
            polled: HashMap::new(),
            tops: HashMap::new(),
        }
    }

    /// Watches these folders and no others. Returns those that are new: they may have changed unseen.
    pub fn cover(&mut self, folders: BTreeSet<&Path>) -> Vec<PathBuf> {
        let is_needed = |folder: &&Path| !WATCHES_TREES || !folder.parent().is_some_and(|it| folders.contains(it));
        let needed: BTreeSet<_> = folders.iter().copied().filter(is_needed).collect();
        self.unwatch(|folder| !needed.contains(folder));
        let mut new = Vec::new();
        self.is_partial = false;
        for folder in needed {
            if self.watched.contains(folder) {
                continue;
            }
            if self.watched.len() < MAX_WATCHES && self.watch(folder).is_ok() {
                self.watched.insert(folder.to_owned());
                new.push(folder.to_owned());
            } else {
                self.is_partial = true;
            }
        }
        new
    }

    /// A folder that was removed or renamed has lost its watches, even if another now has its name.
    pub fn forget(&mut self, path: &Path) {
        if !WATCHES_TREES && self.watched.contains(path) {
            self.unwatch(|folder| folder.starts_with(path));
        }
    }

    fn unwatch(&mut self, unwanted: impl Fn(&Path) -> bool) {
        for folder in self.watched.extract_if(.., |folder| unwanted(folder)) {
            let _ = self.watcher.as_mut().map(|watcher| watcher.unwatch(&folder));
        }
    }

    fn watch(&mut self, folder: &Path) -> notify::Result<()> {
        let watcher = match &mut self.watcher {
            Some(watcher) => watcher,
            None => {
                let events = self.events.clone();
                let relay = move |event: notify::Result<notify::Event>| {
                    let paths = event.ok().filter(|event| !event.need_rescan()).map(|event| event.paths);
                    let _ = events.send(paths.map_or(Event::Rescan, Event::Paths));
                };
                let config = Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
                self.watcher.insert(RecommendedWatcher::new(relay, config)?)
            }
        };
        watcher.watch(folder, if WATCHES_TREES { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive })
    }

    /// Chooses the files for [`Self::poll_files`], and returns whether any is new. Settings are polled because they are
    /// few, and are often links or in folders that do not exist yet.
    pub fn follow<'a>(&mut self, files: impl Iterator<Item = &'a PathBuf>) -> bool {
        let old = std::mem::take(&mut self.polled);
        self.polled =
            files.map(|file| (file.clone(), old.get(file).cloned().unwrap_or_else(|| file_state(file)))).collect();
        self.polled.keys().any(|file| !old.contains_key(file))
    }

    /// Whether a followed file has changed since the last call.
    pub fn poll_files(&mut self) -> bool {
        let mut changed = false;
        for (file, last) in &mut self.polled {
            changed |= std::mem::replace(last, file_state(file)) != *last;
        }
        changed
    }

    /// Whether any of the editor's folders has gone or been made anew since the last call. Nothing watches their parents.
    pub fn poll_tops(&mut self, folders: Vec<PathBuf>) -> bool {
        let old = std::mem::take(&mut self.tops);
        let mut has_changed = false;
        for folder in folders {
            // Not every file system keeps the time, and then only a folder that was seen missing counts as new.
            let made = folder.metadata().ok().map(|it| it.created().unwrap_or(SystemTime::UNIX_EPOCH));
            if old.get(&folder).is_some_and(|last| *last != made) {
                self.unwatch(|watched| watched.starts_with(&folder));
                has_changed = true;
            }
            self.tops.insert(folder, made);
        }
        has_changed
    }
}
