//! Checks each workspace, and lists the files that are to be reported.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Run;
use super::plan::{Named, Plan, Shape, plan};
use super::since::{Histories, History};
use crate::check::{Checker, Finding, Unknowns};
use crate::cli::paths;
use crate::workspace::index::{self, CacheUse, TextSummary};
use crate::workspace::{self, Document, File, Limits, Problem, Settings, Sources, Unread, find_root};

const LIMITS: Limits = Limits { entries: 1_000_000, bytes: 8 << 30 };

pub struct Workspace {
    pub settings: Settings,
    pub checker: Checker,
    /// The files and folders that make it up.
    #[allow(dead_code)]
    pub starts: Vec<PathBuf>,
}

/// A file to report on.
pub struct Target {
    pub named: Named,
    /// As seen from the current folder.
    pub shown: PathBuf,
    /// The user asked for this very file.
    pub is_explicit: bool,
    /// Lasts as long as the process, which ends sooner for not freeing it.
    pub workspace: &'static Workspace,
    pub text: Result<TextSummary, Unread>,
    pub findings: Vec<Finding>,
    pub name_findings: Vec<Finding>,
    pub history: Option<Arc<History>>,
}

/// The targets in path order. Nothing is checked in a workspace whose settings are in error.
pub fn gather(run: &Run, problems: &mut Vec<Problem>) -> anyhow::Result<Vec<Target>> {
    let mut plan = plan(run, problems);
    let histories =
        run.args.since.as_deref().map(|revision| Histories::open(revision, plan.values().flatten())).transpose()?;
    let (mut targets, mut said) = (Vec::new(), HashSet::new());
    while let Some((root, named)) = plan.pop_first() {
        let settings = Settings::load(Sources {
            root: Some(root.clone()),
            model: run.args.model.as_deref().map(|model| workspace::absolute(&run.here, model)),
            unknowns: if run.args.unknown { Unknowns::Everywhere } else { Unknowns::Nowhere },
            ..Sources::default()
        });
        problems.extend(settings.problems().iter().filter(|&problem| said.insert(problem.clone())).cloned());
        if !settings.problems().iter().any(Problem::is_error) {
            let request = Request::new(&root, &settings, named);
            if request.named.is_empty() && request.stdin.is_none() {
                continue;
            }
            match request.list(&settings, &mut plan, problems) {
                Ok(files) => targets.extend(request.check(run, settings, files)),
                Err(problem) => problems.push(problem),
            }
        }
    }
    for target in &mut targets {
        target.history = histories.as_ref().and_then(|histories| histories.of(&target.named.real));
    }
    targets.sort_by(|a, b| a.shown.as_os_str().cmp(b.shown.as_os_str()));
    Ok(targets)
}

/// What was asked of one workspace, less what its settings exclude.
struct Request<'a> {
    root: &'a Path,
    /// The root has a mark, so that all its files count and not only those that were named.
    is_whole: bool,
    named: HashMap<PathBuf, Named>,
    stdin: Option<Named>,
}

impl<'a> Request<'a> {
    fn new(root: &'a Path, settings: &Settings, named: Vec<Named>) -> Self {
        let is_excluded = |named: &Named| match named.shape {
            Shape::Folder => settings.excludes_folder(&named.real),
            Shape::Stdin if named.real.ends_with("-") => false,
            Shape::File | Shape::Stdin => settings.is_excluded(&named.real),
        };
        let (mut stdin, named): (Vec<_>, _) =
            named.into_iter().filter(|named| !is_excluded(named)).partition(|named| named.shape == Shape::Stdin);
        let named = named.into_iter().map(|named| (named.real.clone(), named)).collect();
        Self { root, is_whole: find_root(root).is_some(), named, stdin: stdin.pop() }
    }

    /// The nearest named path at or above `path`.
    fn covering(&self, path: &Path) -> Option<&Named> {
        match self.named.get(self.root) {
            Some(root) if self.named.len() == 1 => Some(root),
            _ => path.ancestors().find_map(|path| self.named.get(path)),
        }
    }

    fn paths(&self, shape: Shape) -> Vec<PathBuf> {
        self.named.values().filter(|named| named.shape == shape).map(|named| named.real.clone()).collect()
    }

    /// Lists the workspace's files, and adds to the plan the workspaces nested in the named folders.
    fn list(&self, settings: &Settings, plan: &mut Plan, problems: &mut Vec<Problem>) -> Result<Vec<File>, Problem> {
        let listing = workspace::list(settings, &self.paths(Shape::Folder), &self.paths(Shape::File), LIMITS);
        if let Some(limit) = &listing.exceeded {
            let message = format!("holds {limit}, which is the limit for one workspace");
            if !listing.is_narrowed || self.named.contains_key(self.root) {
                return Err(Problem::error(self.root, message));
            }
            problems.push(Problem::warning(self.root, format!("{message}, so only the paths given are learned from")));
        }
        let is_asked = |problem: &Problem| problem.path.as_deref().and_then(|path| self.covering(path)).is_some();
        problems.extend(listing.problems.into_iter().filter(is_asked));
        for root in listing.nested_roots {
            if let Some(named) = self.covering(&root) {
                plan.entry(root.clone()).or_default().push(named.descend(&root, Shape::Folder));
            }
        }
        Ok(listing.files)
    }

    fn check(&self, run: &Run, settings: Settings, files: Vec<File>) -> Vec<Target> {
        let is_wanted = |path: &Path| self.covering(path).is_some();
        let steps = |file: &File| file.readable_size() * (1 + u64::from(is_wanted(&file.path)));
        run.progress.begin("Checking", files.iter().map(steps).sum(), true);
        let cache = CacheUse { started: run.started, arguments: index::hash((run.args.unknown,)) };
        let survey = index::check_files(&index::Request {
            settings: &settings,
            files: &files,
            is_wanted: &is_wanted,
            cache: (self.is_whole && !run.args.no_cache).then_some(cache),
            progress: &|file| run.progress.advance(file.readable_size()),
        });
        let stdin = self.stdin.clone().map(|named| {
            let path = run.args.stdin_filename.as_ref().map(|_| &*named.real);
            let checked =
                Document::from_bytes(path, &run.stdin).map(|it| survey.check_text(&it, &settings.options(path)));
            (named, checked)
        });
        let starts = if self.is_whole { vec![self.root.to_owned()] } else { self.named.keys().cloned().collect() };
        let workspace = &*Box::leak(Box::new(Workspace { settings, checker: survey.checker, starts }));

        let target = |named: Named, is_explicit, text, findings, name_findings| Target {
            shown: paths::relative(&run.here, &named.given),
            named,
            is_explicit,
            workspace,
            text,
            findings,
            name_findings,
            history: None,
        };
        let files = survey.files.into_iter().filter_map(|checked| {
            let covering = self.covering(&checked.file.path)?;
            let named = covering.descend(&checked.file.path, Shape::File);
            Some(target(named, covering.shape == Shape::File, checked.text, checked.findings, checked.name_findings))
        });
        let stdin = stdin.map(|(named, checked)| match checked {
            Ok((text, findings)) => target(named, true, Ok(text), findings, Vec::new()),
            Err(unread) => target(named, true, Err(unread), Vec::new(), Vec::new()),
        });
        files.chain(stdin).collect()
    }
}
