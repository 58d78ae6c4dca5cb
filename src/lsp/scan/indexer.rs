//! Feeds one root's index with the files that change, a step at a time, and publishes what comes out.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tracing::debug;

use super::layout::Layout;
use super::limits::{Limit, Notices, Usage};
use crate::lsp::diagnostics::render;
use crate::lsp::protocol::position::Positions;
use crate::lsp::session::Session;
use crate::lsp::session::event::{Job, SavedText};
use crate::lsp::snapshot::Snapshot;
use crate::lsp::snapshot::file::FileSnapshot;
use crate::lsp::snapshot::root::Root;
use crate::lsp::snapshot::root_id::RootId;
use crate::lsp::sync::guard;
use crate::workspace::{self, Checked, Index, Limits, Listing, PathFilter, Scope};

pub struct Indexer {
    id: RootId,
    session: Arc<Session>,
    /// The settings that the index has.
    pub root: Arc<Root>,
    index: Index,
    pub layout: Layout,
    /// A limit has left files out.
    is_cut: bool,
    pub needs_listing: bool,
    /// Shallow files first, so that they are the ones that a limit keeps.
    to_read: BTreeSet<(usize, PathBuf)>,
    needs_commit: bool,
    /// The snapshot has been given this index's counts.
    pub is_learned: bool,
    to_check: VecDeque<Arc<Path>>,
    /// Files that have a new second opinion.
    to_revise: Vec<Arc<Path>>,
    /// The files for which the client has diagnostics from this index.
    published: HashSet<Arc<Path>>,
}

impl Indexer {
    pub fn new(id: RootId, session: Arc<Session>) -> Self {
        let root = session.root(&id);
        Self {
            index: Index::new(Arc::clone(&root.settings)),
            id,
            session,
            root,
            layout: Layout::default(),
            is_cut: false,
            needs_listing: true,
            to_read: BTreeSet::new(),
            needs_commit: true,
            is_learned: false,
            to_check: VecDeque::new(),
            to_revise: Vec::new(),
            published: HashSet::new(),
        }
    }

    pub fn usage(&self) -> Usage {
        Usage { entries: self.index.len() + self.layout.folders.len(), text_bytes: self.index.text_bytes() }
    }

    pub fn files(&self) -> usize {
        self.index.len()
    }

    /// How many steps of [`Self::work`] are left, at most.
    pub fn work_left(&self) -> usize {
        if self.needs_commit {
            2 * self.to_read.len() + 1 + self.index.len()
        } else {
            self.to_check.len() + self.to_revise.len()
        }
    }

    /// Takes the root's latest settings. Returns false if its model has changed, so that all must be learned anew.
    pub fn refresh(&mut self) -> bool {
        let latest = self.session.root(&self.id);
        let same_model = latest.checker.model().checksum() == self.root.checker.model().checksum();
        if !same_model || self.is_learned && !latest.is_learned {
            return false;
        }
        if !Arc::ptr_eq(&std::mem::replace(&mut self.root, latest).settings, &self.root.settings) {
            self.review();
        }
        true
    }

    /// Lists and checks everything again.
    pub fn review(&mut self) {
        self.index.set_settings(Arc::clone(&self.root.settings));
        (self.needs_listing, self.needs_commit) = (true, true);
        // At once, since another index may be about to publish these files.
        let snapshot = self.session.snapshot();
        let lost: Vec<_> = self.published.iter().filter(|path| !self.shows(&snapshot, path)).cloned().collect();
        lost.iter().for_each(|path| self.unpublish(path));
    }

    /// Queues the work that changes at these paths call for.
    pub fn notice(&mut self, paths: &BTreeSet<PathBuf>) {
        let (Scope::Folder(top) | Scope::Lone(top)) = &self.id.scope else { return };
        let mut filter = PathFilter::new(&self.root.settings);
        for path in paths.iter().filter(|path| path.starts_with(top)) {
            let is_in_folder = path.parent().is_some_and(|parent| self.layout.folders.contains(parent));
            if self.index.contains(path) || is_in_folder && path.is_file() && filter.includes(path, false) {
                self.to_read.insert((0, path.clone()));
                self.needs_commit = true;
            }
            // The filter knows nothing of a folder that the root ignores but the user has opened.
            let is_beyond_filter = is_in_folder && !path.parent().is_some_and(|parent| filter.includes(parent, true));
            self.needs_listing = self.needs_listing
                || path == top
                || is_beyond_filter
                || (is_in_folder || !self.is_cut) && self.layout.is_upset_by(path, &mut filter);
        }
    }

    /// Finds the files that are new, changed or gone. `others` is what the other roots use.
    pub fn list(&mut self, others: Usage, notices: &mut Notices) {
        let (snapshot, limits) = (self.session.snapshot(), Limits { entries: others.entries_left(), bytes: u64::MAX });
        let listing = match self.root.switch.allows_any() {
            true => self.id.scope.list(&self.root.settings, &snapshot.folder_paths(), limits),
            false => Listing::default(),
        };
        listing.problems.iter().for_each(|problem| notices.log(problem));
        (self.needs_listing, self.needs_commit, self.is_cut) = (false, true, listing.exceeded.is_some());
        if self.is_cut {
            notices.reached(Limit::Entries);
        }
        let relisted = self.index.relist(&listing);
        relisted.gone.iter().for_each(|path| self.forget(path));
        let listed: HashSet<_> = listing.files.iter().map(|file| file.path.as_path()).collect();
        self.to_read.retain(|(_, path)| listed.contains(path.as_path()));
        for path in relisted.changed {
            let rank = path.components().count() + usize::from(!snapshot.is_in_folders(&path)) * workspace::MAX_DEPTH;
            self.to_read.insert((rank, path));
        }
        self.layout = Layout {
            folders: listing.folders.into_iter().collect(),
            nested_roots: listing.nested_roots.into_iter().collect(),
        };
    }

    /// Takes one step.
    pub fn work(&mut self, others: Usage, notices: &mut Notices) {
        if let Some((_, path)) = self.to_read.pop_first() {
            if guard(path.display(), || self.read(&path, others, notices)).is_none() {
                self.index.remove(&path);
            }
            if self.index.document(&path).is_none() {
                self.forget(&path);
            }
        } else if std::mem::take(&mut self.needs_commit) {
            self.commit();
        } else if let Some(path) = self.to_check.pop_front() {
            self.publish(&path, notices);
            if let Some(document) = self.index.document(&path).filter(|_| self.root.settings.deep()).cloned() {
                self.session.ask_second_opinion(Job::File(SavedText { root_id: self.id.clone(), path, document }));
            }
        } else if let Some(path) = self.to_revise.pop().filter(|path| self.shows(&self.session.snapshot(), path)) {
            self.publish(&path, notices);
        }
    }

    /// Has a file published again, with its new second opinion.
    pub fn revise(&mut self, path: &Arc<Path>) {
        self.to_revise.push(Arc::clone(path));
    }

    fn publish(&mut self, path: &Arc<Path>, notices: &mut Notices) {
        if guard(path.display(), || self.check(path, notices)).is_none() {
            self.unpublish(path);
        }
    }

    /// `None` if a limit leaves the file out.
    fn read(&mut self, path: &Path, others: Usage, notices: &mut Notices) -> Option<()> {
        if let Some(limit) = (others + self.usage()).limit().filter(|_| !self.index.contains(path)) {
            debug!("{} is not read: the workspace is past the limit of {}", path.display(), limit.describe());
            self.is_cut = true;
            notices.reached(limit);
            return None;
        }
        self.index.read(path).iter().for_each(|problem| notices.log(problem));
        Some(())
    }

    /// Brings the new counts into force, in open documents first.
    fn commit(&mut self) {
        let has_changed = self.index.commit();
        if self.root.switch.allows_any() && (has_changed || !self.is_learned) {
            self.session.update_root(&self.id, |root| root.with_learned(self.index.checker()));
            self.is_learned = true;
        }
        let snapshot = self.session.snapshot();
        self.to_check = self.index.stale().into_iter().filter(|path| self.shows(&snapshot, path)).collect();
    }

    /// Whether this index is the one to publish a file's findings.
    fn shows(&self, snapshot: &Snapshot, path: &Path) -> bool {
        self.root.settings.workspace_diagnostics()
            && snapshot.is_in_folders(path)
            && snapshot.editor.owner(path) == self.id.section.as_deref()
    }

    /// `None` if nothing is to be shown for the file.
    fn check(&mut self, path: &Arc<Path>, notices: &mut Notices) -> Option<()> {
        let Checked { document, mut findings, name_findings } = self.index.check(path)?;
        if let Some(opinion) = self.session.opinion(path).filter(|_| self.root.settings.deep()) {
            opinion.carried_to(&Arc::new(document.text.clone())).apply(&mut findings);
        }
        if findings.is_empty() && name_findings.is_empty() || !self.root.switch.allows(None, document.format) {
            return None;
        }
        let file = FileSnapshot::saved(&self.root, path, name_findings);
        file.settings.baseline().retain_new(path, &document.text, &mut findings);
        let diagnostics = render::all(&file, Positions::new(&document.text, false), &Vec::from_iter(&findings));
        let uri = self.session.snapshot().uri_of(path)?;
        self.published.insert(Arc::clone(path));
        if !self.session.diagnostics().set(path, uri, diagnostics) {
            notices.reached(Limit::Diagnostics);
        }
        Some(())
    }

    /// For a file that is gone, or is no longer text.
    fn forget(&mut self, path: &Path) {
        self.session.set_opinion(path, None);
        self.unpublish(path);
    }

    fn unpublish(&mut self, path: &Path) {
        if self.published.remove(path) {
            self.session.diagnostics().remove(path);
        }
    }
}

impl Drop for Indexer {
    fn drop(&mut self) {
        self.published.iter().for_each(|path| self.session.diagnostics().remove(path));
    }
}
