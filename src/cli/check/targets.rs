//! Learns each workspace, and lists the files that are to be reported.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::Run;
use super::plan::{Named, Plan, Shape, plan};
use super::since::{Histories, History};
use crate::check::{Checker, Suspects, Unknowns};
use crate::cli::paths;
use crate::workspace::{self, File, Limits, Listing, PathFilter, Problem, Settings, Sources, Survey, find_root};

const LIMITS: Limits = Limits { entries: 1_000_000, bytes: 8 << 30 };

pub struct Workspace {
    pub settings: Settings,
    pub checker: Checker,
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
    pub suspects: Option<Suspects>,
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
            match request.list(&settings, &mut plan, problems) {
                Ok(files) => targets.extend(request.learn(run, settings, files)),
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

struct Files {
    counted: Vec<File>,
    /// Files that were asked for although they are ignored. They add nothing to the counts.
    uncounted: Vec<PathBuf>,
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

    fn paths(&self, shape: Shape) -> impl Iterator<Item = &PathBuf> {
        self.named.values().filter(move |named| named.shape == shape).map(|named| &named.real)
    }

    /// Walks the workspace, and adds to the plan the workspaces nested in the named folders.
    fn list(&self, settings: &Settings, plan: &mut Plan, problems: &mut Vec<Problem>) -> Result<Files, Problem> {
        if self.named.is_empty() && self.stdin.is_none() {
            return Ok(Files { counted: Vec::new(), uncounted: Vec::new() });
        }
        let walk = |mut starts: Vec<PathBuf>| {
            starts.sort();
            let listing = workspace::walk(settings, &starts, LIMITS, &AtomicBool::new(false));
            match &listing.exceeded {
                Some(limit) => {
                    Err(Problem::error(self.root, format!("holds {limit}, which is the limit for one workspace")))
                }
                None => Ok(listing),
            }
        };
        let mut take_files = |listing: Listing, problems: &mut Vec<Problem>| {
            let is_asked = |problem: &Problem| problem.path.as_deref().and_then(|path| self.covering(path)).is_some();
            problems.extend(listing.problems.into_iter().filter(is_asked));
            for root in listing.nested_roots {
                if let Some(named) = self.covering(&root) {
                    plan.entry(root.clone()).or_default().push(named.descend(&root, Shape::Folder));
                }
            }
            listing.files
        };
        match self.is_whole.then(|| walk(vec![self.root.to_owned()])) {
            Some(Ok(listing)) => {
                let counted = take_files(listing, problems);
                let mut filter = PathFilter::new(settings);
                let ignored =
                    walk(self.paths(Shape::Folder).filter(|folder| !filter.includes(folder, true)).cloned().collect())?;
                let mut uncounted: HashSet<_> =
                    take_files(ignored, problems).into_iter().map(|file| file.path).collect();
                uncounted.extend(self.paths(Shape::File).filter(|path| !holds(&counted, path)).cloned());
                return Ok(Files { counted, uncounted: uncounted.into_iter().collect() });
            }
            Some(Err(problem)) if self.named.contains_key(self.root) => return Err(problem),
            Some(Err(problem)) => {
                let message = format!("{}, so only the paths given are learned from", problem.message);
                problems.push(Problem::warning(self.root, message));
            }
            None => {}
        }
        let mut counted = take_files(walk(self.paths(Shape::Folder).cloned().collect())?, problems);
        let mut uncounted = Vec::new();
        let unlisted: Vec<_> = self.paths(Shape::File).filter(|path| !holds(&counted, path)).collect();
        for path in unlisted {
            match path.metadata() {
                Ok(metadata) => counted.push(File::new(path.clone(), &metadata)),
                Err(_) => uncounted.push(path.clone()),
            }
        }
        counted.sort_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
        Ok(Files { counted, uncounted })
    }

    fn learn(&self, run: &Run, settings: Settings, Files { counted, uncounted }: Files) -> Vec<Target> {
        let wanted: Vec<_> = counted.iter().map(|file| self.covering(&file.path).is_some()).collect();
        let model = settings.model();
        run.progress.begin("Reading", counted.iter().map(File::readable_size).sum(), true);
        let progress = |file: &File| run.progress.advance(file.readable_size());
        let cached_root = (self.is_whole && !run.args.no_cache).then_some(self.root);
        let (counts, suspects) = Survey::new(&model, &counted, &wanted, &progress).run(cached_root);
        let workspace = &*Box::leak(Box::new(Workspace { settings, checker: Checker::new(model, counts) }));

        let target = |named: Named, is_explicit, suspects| Target {
            shown: paths::relative(&run.here, &named.given),
            named,
            is_explicit,
            workspace,
            suspects,
            history: None,
        };
        let counted = counted
            .into_iter()
            .map(|file| file.path)
            .zip(suspects)
            .zip(wanted)
            .filter_map(|(file, wanted)| wanted.then_some(file));
        let files = counted.chain(uncounted.into_iter().map(|path| (path, None))).filter_map(|(path, suspects)| {
            let covering = self.covering(&path)?;
            Some(target(covering.descend(&path, Shape::File), covering.shape == Shape::File, suspects))
        });
        files.chain(self.stdin.clone().map(|stdin| target(stdin, true, None))).collect()
    }
}

/// Whether a listing, which is in order, has a file.
fn holds(files: &[File], path: &Path) -> bool {
    files.binary_search_by(|file| file.path.as_os_str().cmp(path.as_os_str())).is_ok()
}
