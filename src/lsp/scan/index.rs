//! The saved files of one scope. Each keeps its text, from which its counts can be taken out again, and its
//! suspects, from which it can be judged again.

use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::layout::{self, Layout};
use super::limits::{Limit, Notices, Usage};
use crate::check::{Learner, Options, Suspects, Unknowns};
use crate::lsp::basis::Basis;
use crate::lsp::roots::{Root, Saved, Scope};
use crate::lsp::session::Session;
use crate::lsp::uri::Origin;
use crate::lsp::{diagnostics, lock};
use crate::text::Format;
use crate::workspace::{self, Document, File, PathFilter, Problem};

pub struct Index {
    scope: Scope,
    session: Arc<Session>,
    pub root: Root,
    pub layout: Layout,
    files: BTreeMap<Arc<Path>, Entry>,
    text_bytes: usize,
    /// A limit has left files out.
    is_cut: bool,
    pub needs_listing: bool,
    /// Shallow files first, so that they are the ones that a limit keeps.
    to_read: BTreeSet<(usize, PathBuf)>,
    /// Counts that the checker does not have yet: those to add, and those to take out.
    pending: Option<(Learner, Learner)>,
    to_judge: VecDeque<Arc<Path>>,
    /// The options last used, and the same without hints.
    quiet_options: Option<(Arc<Options>, Options)>,
}

struct Entry {
    state: File,
    /// `None` for a file that is not checked.
    document: Option<Arc<Document>>,
    /// `None` for a file that is not counted: a commit message says nothing of how the workspace writes.
    suspects: Option<Suspects>,
    /// Read since it was last judged.
    is_fresh: bool,
}

impl Index {
    pub fn new(scope: Scope, session: Arc<Session>) -> Self {
        Self {
            root: session.root(&scope),
            scope,
            session,
            layout: Layout::default(),
            files: BTreeMap::new(),
            text_bytes: 0,
            is_cut: false,
            needs_listing: true,
            to_read: BTreeSet::new(),
            pending: None,
            to_judge: VecDeque::new(),
            quiet_options: None,
        }
    }

    pub fn usage(&self) -> Usage {
        Usage { entries: self.files.len() + self.layout.folders.len(), text_bytes: self.text_bytes }
    }

    pub fn files(&self) -> usize {
        self.files.len()
    }

    /// How many steps of [`Self::work`] are left, as far as is known.
    pub fn work_left(&self) -> usize {
        let to_judge = if self.is_learning() { 1 + self.files.len() + self.to_read.len() } else { self.to_judge.len() };
        self.to_read.len() + to_judge
    }

    /// Takes the scope's latest settings. Returns false if its model has changed, so that all must be learned anew.
    pub fn refresh(&mut self) -> bool {
        let latest = self.session.root(&self.scope);
        let same_model = latest.checker.model().checksum() == self.root.checker.model().checksum();
        if !same_model || latest.saved.is_none() && self.root.saved.is_some() {
            return false;
        }
        if !Arc::ptr_eq(&latest.settings, &self.root.settings) {
            self.root.settings = latest.settings;
            self.review();
        }
        true
    }

    /// Lists and judges everything again.
    pub fn review(&mut self) {
        self.needs_listing = true;
        if self.root.saved.is_some() {
            self.to_judge.clear();
            self.judge_all();
        }
    }

    pub fn notice(&mut self, paths: &BTreeSet<PathBuf>) {
        let (Scope::Folder(top) | Scope::Lone(top)) = &self.scope else { return };
        let mut filter = PathFilter::new(&self.root.settings);
        for path in paths.iter().filter(|path| path.starts_with(top)) {
            let is_in_folder = path.parent().is_some_and(|parent| self.layout.folders.contains(parent));
            if self.files.contains_key(path.as_path()) || is_in_folder && path.is_file() && filter.includes(path, false)
            {
                self.to_read.insert((0, path.clone()));
            }
            // The filter knows nothing of a folder that the root ignores but the user has opened.
            let is_beyond_filter = is_in_folder && !path.parent().is_some_and(|parent| filter.includes(parent, true));
            self.needs_listing = self.needs_listing
                || path == top
                || is_beyond_filter
                || (is_in_folder || !self.is_cut) && self.layout.is_upset_by(path, &mut filter);
        }
    }

    /// Finds the files that are new, changed or gone. `others` is what the other scopes use.
    pub fn list(&mut self, others: Usage, notices: &mut Notices) {
        self.needs_listing = false;
        let listing = layout::list(&self.scope, &self.root.settings, &self.session.folders(), others.entries_left());
        listing.problems.iter().for_each(|problem| notices.log(problem));
        self.is_cut = listing.exceeded.is_some();
        if self.is_cut {
            notices.reached(Limit::Entries);
        }
        self.layout = Layout {
            folders: listing.folders.into_iter().collect(),
            nested_roots: listing.nested_roots.into_iter().collect(),
        };
        let listed: BTreeSet<_> = listing.files.iter().map(|file| file.path.as_path()).collect();
        self.to_read.retain(|(_, path)| listed.contains(path.as_path()));
        let gone: Vec<_> = self.files.keys().filter(|path| !listed.contains(&***path)).cloned().collect();
        gone.iter().for_each(|path| self.remove(path));
        for file in &listing.files {
            if self.files.get(file.path.as_path()).is_none_or(|entry| entry.state != *file) {
                let is_outside = self.session.uri_of(&file.path).is_none();
                let rank = file.path.components().count() + usize::from(is_outside) * workspace::MAX_DEPTH;
                self.to_read.insert((rank, file.path.clone()));
            }
        }
    }

    /// Takes one step.
    pub fn work(&mut self, others: Usage, notices: &mut Notices) {
        let output = self.session.output.clone();
        if let Some((_, path)) = self.to_read.pop_first() {
            if output.guard(path.display(), || self.read(&path, others, notices)).is_none() {
                self.remove(&path);
            }
        } else if self.is_learning() {
            self.commit();
        } else if let Some(path) = self.to_judge.pop_front()
            && output.guard(path.display(), || self.judge(&path, notices)).is_none()
        {
            lock(&self.session.board).remove(&path);
        }
    }

    fn is_learning(&self) -> bool {
        self.pending.is_some() || self.root.saved.is_none() || !self.to_read.is_empty()
    }

    /// `None` if the file does not belong in the index.
    fn read(&mut self, path: &Path, others: Usage, notices: &mut Notices) -> Option<()> {
        let state = File::new(path.to_owned(), &path.symlink_metadata().ok().filter(|it| it.is_file())?);
        let old = self.files.get(path).map(|entry| entry.document.clone());
        let usage = others + self.usage();
        let limit =
            if usage.entries_left() == 0 { Some(Limit::Entries) } else { usage.is_full().then_some(Limit::Text) };
        if let Some(limit) = limit.filter(|_| old.is_none()) {
            self.is_cut = true;
            notices.reached(limit);
            return None;
        }
        let document = workspace::read(path);
        match &document {
            Ok(document) if document.malformed => notices.log(&Problem::warning(path, Document::MALFORMED)),
            Err(unread) if !unread.is_silent() && !unread.is_missing() => notices.log(&Problem::warning(path, unread)),
            _ => {}
        }
        if let (Ok(new), Some(Some(old))) = (&document, &old)
            && new.text == old.text
        {
            self.files.get_mut(path)?.state = state;
            return Some(());
        }
        self.unlearn(path);
        let document = document.ok().map(Arc::new);
        let counted = document.as_ref().filter(|it| it.format != Format::COMMIT_MESSAGE);
        let suspects = counted.map(|it| self.learners().0.learn(&it.text, it.format));
        if suspects.as_ref().is_some_and(|suspects| suspects.too_deep) {
            notices.log(&Problem::warning(path, Document::TOO_DEEP));
        }
        match &document {
            Some(document) => self.text_bytes += document.text.len(),
            None => lock(&self.session.board).remove(path),
        }
        self.files.insert(path.into(), Entry { state, document, suspects, is_fresh: true });
        Some(())
    }

    fn remove(&mut self, path: &Path) {
        self.unlearn(path);
        lock(&self.session.board).remove(path);
    }

    fn unlearn(&mut self, path: &Path) {
        let Some(Entry { document: Some(document), suspects, .. }) = self.files.remove(path) else { return };
        self.text_bytes -= document.text.len();
        if suspects.is_some() {
            self.learners().1.count(&document.text, document.format);
        }
    }

    fn learners(&mut self) -> &mut (Learner, Learner) {
        let model = self.root.checker.model();
        self.pending.get_or_insert_with(|| (Learner::new(model), Learner::new(model)))
    }

    /// Brings the new counts into force, in open documents first.
    fn commit(&mut self) {
        if let Some((added, removed)) = self.pending.take() {
            let mut counts = added.finish();
            if self.root.saved.is_some() {
                let added = std::mem::replace(&mut counts, self.root.checker.counts().clone());
                counts.add(&added);
            }
            counts.subtract(&removed.finish());
            self.root.checker = self.root.checker.with_counts(counts);
        }
        let files = self.files.iter().filter_map(|(path, entry)| Some((Arc::clone(path), entry.document.clone()?)));
        self.root.saved = Some(Arc::new(Saved { files: files.collect(), complete: !self.is_cut }));
        lock(&self.session.roots).learned(&self.scope, &self.root);
        self.session.recheck_documents();
        self.judge_all();
    }

    /// Changed files go first. Then come those that the last round did not reach, so that a file that never stops
    /// changing cannot starve them, and then those that have findings.
    fn judge_all(&mut self) {
        let waiting: HashSet<_> = self.to_judge.drain(..).collect();
        let posted = lock(&self.session.board).paths();
        let mut files: Vec<_> = self.files.iter().filter(|(_, entry)| entry.document.is_some()).collect();
        files.sort_by_cached_key(|(path, entry)| {
            (!entry.is_fresh, !waiting.contains(*path), !posted.contains(&***path))
        });
        self.to_judge = files.into_iter().map(|(path, _)| Arc::clone(path)).collect();
    }

    /// `None` if nothing is to be shown for the file.
    fn judge(&mut self, path: &Path, notices: &mut Notices) -> Option<()> {
        let entry = self.files.get_mut(path)?;
        entry.is_fresh = false;
        let document = entry.document.as_ref()?;
        let uri = self.session.uri_of(path).filter(|_| self.root.settings.workspace_diagnostics())?;
        let basis = Basis::new(&self.root, &Origin::File(path.to_owned()));
        self.quiet_options.take_if(|(options, _)| !Arc::ptr_eq(options, &basis.options));
        let quiet =
            || (Arc::clone(&basis.options), Options { unknowns: Unknowns::Nowhere, ..Options::clone(&basis.options) });
        let (_, options) = self.quiet_options.get_or_insert_with(quiet);
        let findings = match entry.suspects.as_ref().map(|suspects| basis.checker.classify(suspects, options)) {
            Some(decisions) if decisions.is_clean() => Vec::new(),
            Some(decisions) => basis.checker.findings(decisions, &document.text, options),
            None => basis.checker.check(&document.text, document.format, options),
        };
        let diagnostics = diagnostics::render(&basis, &document.text, false, &findings);
        if !lock(&self.session.board).post(path, uri, diagnostics) {
            notices.reached(Limit::Diagnostics);
        }
        Some(())
    }
}

impl Drop for Index {
    fn drop(&mut self) {
        self.files.keys().for_each(|path| lock(&self.session.board).remove(path));
    }
}
