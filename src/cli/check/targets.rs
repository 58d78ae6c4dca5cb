//! Checks each workspace, and lists the files that are to be reported.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::Run;
use super::plan::{Named, Shape, plan};
use super::refine::refine;
use super::request::Request;
use super::since::History;
use super::skipped::Skipped;
use crate::check::{Checker, Finding, Unknowns};
use crate::deep::Deep;
use crate::text::Format;
use crate::workspace::fix::Dependencies;
use crate::workspace::index::TextSummary;
use crate::workspace::{self, Document, Problem, Settings, Sources, Unread};

pub struct Workspace {
    pub settings: Settings,
    pub checker: Checker,
    /// The files and folders that make it up.
    pub starts: Vec<PathBuf>,
    /// If its settings ask for the pretrained model.
    pub deep: Option<Arc<Deep>>,
    /// Whether the workspace is searched for what depends on a safe fix. If not, `safe` serves only the summary.
    pub confirms_fixes: bool,
    pub dependencies: OnceLock<Dependencies>,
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
    /// The bytes that are being committed, if they are not the file's. They are checked in its place.
    pub staged: Option<Vec<u8>>,
    /// What is to be said about the file in its turn.
    pub problem: Option<Problem>,
}

impl Target {
    /// The path whose settings hold. Standard input has none, unless it was given a name.
    pub fn path(&self, run: &Run) -> Option<&Path> {
        self.named.path(run)
    }

    /// Its bytes as they now are, and its text.
    pub fn read<'a>(&'a self, run: &'a Run) -> Result<(Cow<'a, [u8]>, Document), Unread> {
        let given = self.staged.as_ref().or(Some(&run.stdin).filter(|_| self.named.shape == Shape::Stdin));
        let bytes = given.map_or_else(|| workspace::read_bytes(&self.named.real).map(Cow::from), |it| Ok(it.into()))?;
        let document = self.named.decode(run, &self.workspace.settings, &bytes)?;
        Ok((bytes, document))
    }

    /// Counts whatever of its text is not checked, and sets its problem if the user must hear of that.
    fn note_skip(&mut self, skipped: &mut Skipped) {
        if let Some(language) = self.text.as_ref().ok().and_then(|text| text.unchecked_language) {
            tracing::debug!(path = %self.named.given.display(), "has text in {}, which is not checked", language.name());
            skipped.count_language(language);
        }
        let (Err(unread), given) = (&self.text, &self.named.given) else { return };
        let reason = match unread {
            // The name promises text, so silence would pass for a clean file.
            Unread::Binary if Format::is_promised_by(&self.named.real) => {
                "has NUL bytes (is it UTF-16 without a byte order mark?)".to_owned()
            }
            _ if unread.is_silent() && self.is_explicit => return skipped.name(given, false, unread),
            _ if unread.is_silent() => {
                tracing::debug!(path = %given.display(), "skipped: it {unread}");
                return skipped.count(false);
            }
            // A large file that nobody named is no reason to fail a whole run.
            Unread::TooLarge if !self.is_explicit => unread.to_string(),
            _ => return self.problem = Some(Problem::error(given, unread)),
        };
        skipped.count(false);
        self.problem = Some(Problem::warning(given, format!("{reason}, so it is not checked")));
    }
}

impl Named {
    pub fn path(&self, run: &Run) -> Option<&Path> {
        Some(&*self.real).filter(|_| self.shape != Shape::Stdin || run.args.stdin_filename.is_some())
    }

    pub fn decode(&self, run: &Run, settings: &Settings, bytes: &[u8]) -> Result<Document, Unread> {
        let path = self.path(run);
        Document::from_bytes_as(path, path.and_then(|path| settings.format(path)), bytes)
    }
}

/// The targets in path order. Nothing is checked in a workspace whose settings are faulty.
pub fn gather(run: &Run, problems: &mut Vec<Problem>, skipped: &mut Skipped) -> anyhow::Result<Vec<Target>> {
    let mut plan = plan(run, problems, skipped);
    let histories = run.args.changes.open(plan.values().flatten())?;
    let (mut targets, mut said, mut deep) = (Vec::new(), HashSet::new(), None);
    while let Some((root, named)) = plan.pop_first() {
        let sources = Sources {
            root: Some(root.clone()),
            model: run.args.model.as_deref().map(|model| workspace::absolute(&run.here, model)),
            unknowns: if run.args.unknown { Unknowns::Everywhere } else { Unknowns::Nowhere },
            ..Sources::default()
        };
        let settings = Settings::load_with(sources, run.args.flags.flags());
        problems.extend(settings.problems().iter().filter(|&problem| said.insert(problem.clone())).cloned());
        if settings.is_faulty() {
            continue;
        }
        if settings.deep() && deep.is_none() {
            deep = Some(Arc::new(Deep::open(!run.args.no_cache)?));
        }
        let request = Request::new(run, &root, &settings, named, skipped);
        let Some(files) = request.list(&settings, &mut plan, problems, skipped) else { continue };
        let deep = deep.clone().filter(|_| settings.deep());
        let (workspace, mut found) = request.check(settings, deep, &files, histories.as_ref(), skipped);
        workspace.deep.as_deref().map_or(Ok(()), Deep::is_sound)?;
        found.iter_mut().for_each(|target| target.note_skip(skipped));
        refine(run, workspace, &mut found)?;
        targets.extend(found);
    }
    deep.inspect(|deep| deep.save());
    targets.sort_by(|a, b| a.shown.as_os_str().cmp(b.shown.as_os_str()));
    Ok(targets)
}
