//! Lists and checks what was asked of one workspace.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};

use super::Run;
use super::plan::{Named, Plan, Shape};
use super::since::Histories;
use super::skipped::Skipped;
use super::targets::{Target, Workspace};
use crate::check::{Checker, Options};
use crate::cli::paths;
use crate::deep::Deep;
use crate::workspace::index::{self, CacheUse};
use crate::workspace::{self, Document, EXCLUDED, File, Limits, Problem, Settings, Skip, find_root};

/// Searching this much takes about as long as the rest of a check of one file.
const QUICKLY_SEARCHED_BYTES: u64 = 8 << 20;
const DISABLED: &str = "has `enabled = false`";

/// What was asked of one workspace, less what its settings exclude.
pub struct Request<'a> {
    run: &'a Run,
    root: &'a Path,
    /// The root has a mark, so that all its files count and not only those that were named.
    is_whole: bool,
    /// By their real paths, which are quicker to hash as strings.
    named: HashMap<OsString, Named>,
    has_folders: bool,
    stdin: Option<Named>,
}

impl<'a> Request<'a> {
    pub fn new(
        run: &'a Run,
        root: &'a Path,
        settings: &Settings,
        mut named: Vec<Named>,
        skipped: &mut Skipped,
    ) -> Self {
        named.retain(|named| {
            let path = named.path(run);
            let reason = match named.shape {
                Shape::Folder => settings.excludes_folder(&named.real).then_some(EXCLUDED),
                _ if path.is_some_and(|path| settings.is_excluded(path)) => Some(EXCLUDED),
                _ => (!settings.is_enabled(path)).then_some(DISABLED),
            };
            reason.inspect(|reason| skipped.name(&named.given, named.shape == Shape::Folder, reason)).is_none()
        });
        let (mut stdin, named): (Vec<_>, _) = named.into_iter().partition(|named| named.shape == Shape::Stdin);
        let has_folders = named.iter().any(|named| named.shape == Shape::Folder);
        let named = named.into_iter().map(|named| (named.real.clone().into(), named)).collect();
        Self { run, root, is_whole: find_root(root).is_some(), named, has_folders, stdin: stdin.pop() }
    }

    /// The nearest named path at or above `path`.
    fn covering(&self, path: &Path) -> Option<&Named> {
        match self.named.get(self.root.as_os_str()) {
            Some(root) if self.named.len() == 1 => Some(root),
            _ if self.has_folders => path.ancestors().find_map(|path| self.named.get(path.as_os_str())),
            _ => self.named.get(path.as_os_str()),
        }
    }

    fn paths(&self, shape: Shape) -> Vec<PathBuf> {
        self.named.values().filter(|named| named.shape == shape).map(|named| named.real.clone()).collect()
    }

    /// Lists the workspace's files, and adds to the plan the workspaces nested in the named folders.
    /// `None` if nothing is to be checked.
    pub fn list(
        &self,
        settings: &Settings,
        plan: &mut Plan,
        problems: &mut Vec<Problem>,
        skipped: &mut Skipped,
    ) -> Option<Vec<File>> {
        if self.named.is_empty() && self.stdin.is_none() {
            return None;
        }
        let listing = workspace::list(settings, &self.paths(Shape::Folder), &self.paths(Shape::File), Limits::COMMAND);
        if let Some(limit) = &listing.exceeded {
            let message = format!("holds {limit}, which is the limit for one workspace");
            if !listing.is_narrowed || self.named.contains_key(self.root.as_os_str()) {
                problems.push(Problem::error(self.root, message));
                return None;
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
        let is_new =
            |skip: &&Skip| self.covering(&skip.path).is_some() && !self.named.contains_key(skip.path.as_os_str());
        listing.skipped.iter().filter(is_new).for_each(|skip| skipped.count(skip.is_folder));
        Some(listing.files)
    }

    /// Runs the index over the listed files, and gives a target for each that was asked for.
    pub fn check(
        &self,
        settings: Settings,
        deep: Option<Arc<Deep>>,
        files: &[File],
        histories: Option<&Histories>,
        skipped: &mut Skipped,
    ) -> (&'static Workspace, Vec<Target>) {
        let run = self.run;
        let history = |path: &Path| histories.and_then(|histories| histories.of(path));
        let is_asked =
            |path: &Path| self.covering(path).is_some() && history(path).is_none_or(|it| it.may_have_changed(path));
        let (wanted, disabled): (HashSet<_>, HashSet<_>) = (files.iter().map(|file| file.path.as_os_str()))
            .filter(|path| is_asked(path.as_ref()))
            .partition(|path| settings.is_enabled(Some(path.as_ref())));
        for path in disabled {
            tracing::debug!(path = %path.display(), "skipped: it {DISABLED}");
            skipped.count(false);
        }
        let is_wanted = |path: &Path| wanted.contains(path.as_os_str());
        let steps = |file: &File| file.readable_size() * (1 + u64::from(is_wanted(&file.path)));
        run.progress.begin("Checking", files.iter().map(steps).sum(), true);
        let (unknown, kinds) = (run.args.unknown, run.args.flags.flags().kinds);
        let arguments = (unknown, deep.is_some(), kinds);
        let arguments = (arguments != Default::default()).then(|| index::hash(format!("{arguments:?}")));
        let second_opinion = |checker: &Checker, document: &Document, options: &Options| {
            deep.as_ref()?.check(checker, &document.text, document.format, options).ok()
        };
        let cache = CacheUse { started: run.started, arguments };
        let survey = index::check_files(&index::Request {
            settings: &settings,
            files,
            is_wanted: &is_wanted,
            cache: (self.is_whole && run.args.uses_cache()).then_some(cache),
            second_opinion: deep.is_some().then_some(&second_opinion),
            progress: &|file| run.progress.advance(file.readable_size()),
        });
        let stdin = self.stdin.clone().map(|named| {
            let options = settings.options(named.path(run));
            let checked =
                named.decode(run, &settings, &run.stdin).map(|document| survey.check_text(&document, &options));
            (named, checked)
        });
        let starts =
            if self.is_whole { vec![self.root.to_owned()] } else { self.named.keys().map(PathBuf::from).collect() };
        let others: u64 = files.iter().filter(|file| !is_wanted(&file.path)).map(File::readable_size).sum();
        let confirms_fixes = run.args.uses_safety() || (!run.args.quiet && others <= QUICKLY_SEARCHED_BYTES);
        let workspace = &*Box::leak(Box::new(Workspace {
            settings,
            checker: survey.checker,
            starts,
            deep,
            confirms_fixes,
            dependencies: OnceLock::new(),
        }));

        let target = |named: Named, is_explicit, text, findings, name_findings| Target {
            shown: paths::relative(&run.here, &named.given),
            history: history(&named.real),
            named,
            is_explicit,
            workspace,
            text,
            findings,
            name_findings,
            staged: None,
            problem: None,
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
        (workspace, files.chain(stdin).collect())
    }
}
