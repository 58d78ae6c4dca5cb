//! Has the model for deep checking read open documents, and then saved files, on threads of low priority.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use rayon::ThreadPoolBuilder;
use tokio::sync::oneshot;
use tower_lsp::lsp_types::Url;
use tracing::error;

use super::process::{self, file_state};
use super::session::Session;
use super::session::event::{Event, Job, SavedText};
use super::snapshot::opinion::Opinion;
use super::snapshot::root::Root;
use super::snapshot::root_id::RootId;
use super::sync::guard;
use crate::deep::{self, Deep, DeepError};
use crate::text::Format;
use crate::workspace::File;

/// More would take too much of the machine for work that nobody waits for.
const MAX_THREADS: usize = 4;
/// An edit waits for one batch at most, which takes about 15 ms for each question and thread.
const QUESTIONS_PER_THREAD: usize = 2;
/// How often a missing model is looked for, and how long a rest must last before the scores are saved.
const POLL: Duration = Duration::from_secs(1);

/// Starts no further thread, and reads no model, until there is a job.
pub fn start(session: Arc<Session>, jobs: Receiver<Job>) {
    std::thread::spawn(move || {
        let Ok(first) = jobs.recv() else { return };
        let (documents, files, askers) = Default::default();
        let mut worker = Worker { session, jobs, documents, files, askers, failure: None };
        worker.take(first);
        let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
        match ThreadPoolBuilder::new().num_threads(threads).start_handler(|_| process::lower_thread_priority()).build()
        {
            Ok(pool) => pool.install(move || worker.run()),
            Err(cause) => error!("deep checking cannot start: {cause}"),
        }
    });
}

struct Worker {
    session: Arc<Session>,
    jobs: Receiver<Job>,
    /// The last changed is last, and goes first.
    documents: Vec<Url>,
    files: BTreeMap<(RootId, Arc<Path>), SavedText>,
    askers: Vec<oneshot::Sender<Option<DeepError>>>,
    /// Why there is no model, and the state of its file at the time.
    failure: Option<(DeepError, Option<File>)>,
}

/// The work was put down for a document that has changed.
struct Interrupted;

impl Worker {
    fn run(&mut self) {
        let mut deep = None;
        loop {
            self.take_waiting();
            let has_work = !(self.documents.is_empty() && self.files.is_empty());
            if has_work && deep.is_none() {
                deep = self.open();
            }
            if let Some(deep) = deep.as_ref().filter(|_| has_work) {
                guard("a text with the deep model", || self.step(deep));
                continue;
            }
            let failure = self.failure.as_ref().filter(|_| has_work).map(|(error, _)| error);
            self.askers.drain(..).for_each(|asker| _ = asker.send(failure.cloned()));
            match self.jobs.recv_timeout(POLL) {
                Ok(job) => self.take(job),
                Err(_) => deep.iter().for_each(Deep::save),
            }
        }
    }

    /// Returns whether a document has changed.
    fn take_waiting(&mut self) -> bool {
        let jobs: Vec<_> = self.jobs.try_iter().collect();
        let has_document = jobs.iter().any(|job| matches!(job, Job::Document(_)));
        jobs.into_iter().for_each(|job| self.take(job));
        has_document
    }

    fn take(&mut self, job: Job) {
        match job {
            Job::Document(uri) => {
                self.documents.retain(|other| *other != uri);
                self.documents.push(uri);
            }
            Job::File(file) => _ = self.files.insert((file.root_id.clone(), Arc::clone(&file.path)), file),
            Job::Ask(asker) => self.askers.push(asker),
        }
    }

    /// Reads the model. After a failure, which the user is told of, it tries again only once the file has changed.
    fn open(&mut self) -> Option<Deep> {
        let file = deep::model_path().and_then(|path| file_state(&path));
        if self.failure.as_ref().is_some_and(|(_, last)| *last == file) {
            return None;
        }
        let opened = Deep::open(true).and_then(|deep| deep.load().map(|_| ()).map(|()| deep));
        self.failure = opened.as_ref().err().map(|error| (error.clone(), file));
        opened.inspect_err(|error| self.session.output.warn(&error.to_string())).ok()
    }

    fn step(&mut self, deep: &Deep) -> Option<()> {
        if let Some(uri) = self.documents.pop() {
            if self.read_document(deep, &uri)?.is_err() && !self.documents.contains(&uri) {
                self.documents.insert(0, uri);
            }
            return Some(());
        }
        let (key, file) = self.files.pop_first()?;
        let root = self.session.snapshot().roots.get(&file.root_id).filter(|root| root.settings.deep()).cloned()?;
        match self.opinion(deep, &root, Some(&file.path), &file.document.text, file.document.format) {
            Err(Interrupted) => _ = self.files.entry(key).or_insert(file),
            Ok(opinion) => {
                if self.session.set_opinion(&file.path, opinion) {
                    self.session.tell_scan(Event::Opinion(file.root_id, file.path));
                }
            }
        }
        Some(())
    }

    fn read_document(&mut self, deep: &Deep, uri: &Url) -> Option<Result<(), Interrupted>> {
        let snapshot = self.session.snapshot();
        let open = snapshot.documents.get(uri).filter(|open| open.document.typing.is_none())?;
        let analysis = snapshot.analysis(open)?;
        let opinion =
            self.opinion(deep, &analysis.file.root, open.document.origin.holder(), &analysis.text, analysis.format);
        Some(opinion.map(|opinion| {
            self.session.update(|next| {
                // A text that has changed since will have its own turn.
                let latest =
                    next.documents.get_mut(uri).filter(|it| Arc::ptr_eq(&it.document.rope, &open.document.rope));
                if let Some(latest) = latest.filter(|latest| latest.opinion.is_some() || opinion.is_some()) {
                    latest.opinion = opinion.map(Arc::new);
                    latest.changed.notify_one();
                }
            });
        }))
    }

    /// The scores of an interrupted text stay cached.
    fn opinion(
        &mut self,
        deep: &Deep,
        root: &Root,
        path: Option<&Path>,
        text: &str,
        format: Format,
    ) -> Result<Option<Opinion>, Interrupted> {
        let options = root.settings.options(path);
        let (mut findings, questions) = deep.check_cached(&root.checker, text, format, &options);
        for batch in questions.chunks(QUESTIONS_PER_THREAD * rayon::current_num_threads()) {
            if self.take_waiting() {
                return Err(Interrupted);
            }
            // It can fail only in reading the model, which has been done.
            let _ = deep.answer(batch);
        }
        if !questions.is_empty() {
            findings = deep.check_cached(&root.checker, text, format, &options).0;
        }
        let plain = if findings.is_empty() { Vec::new() } else { root.checker.check(text, format, &options) };
        Ok(Opinion::new(text, &plain, findings))
    }
}
