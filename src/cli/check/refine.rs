//! Takes the index's findings to those that are reported: only the new ones, and which are safe.

use rayon::prelude::*;

use super::Run;
use super::plan::Shape;
use super::targets::{Target, Workspace};
use crate::check::Finding;
use crate::deep::DeepError;
use crate::text::Format;
use crate::workspace::fix::{Buffer, Dependencies, Texts, spellings};
use crate::workspace::{Document, Problem, commit, is_commit_message};

/// Refines the targets of one workspace. It must come before any file is written.
pub fn refine(run: &Run, workspace: &Workspace, targets: &mut [Target]) -> Result<(), DeepError> {
    let refined = targets.par_iter_mut().with_max_len(4).map(|target| target.refine(run));
    let spellings: Vec<_> = refined.collect::<Result<_, _>>()?;
    if !workspace.confirms_fixes {
        return Ok(());
    }

    // A word that the counts show in code or a string needs no search to be left alone.
    let (vocabulary, counts) = (&workspace.checker.model().vocabulary, workspace.checker.counts());
    let may_be_free = |word: &String| {
        let usage = counts.exact_usage(vocabulary.token(word));
        let is_only_in_prose = usage.total() == usage.prose;
        if !is_only_in_prose {
            tracing::debug!("`{word}` is not safe to fix: the workspace has it in code or a string");
        }
        is_only_in_prose
    };
    let spellings = spellings.into_iter().flatten().filter(may_be_free);
    let stdin = targets.iter().find(|target| target.named.shape == Shape::Stdin);
    let stdin = stdin.and_then(|target| Some((target.path(run), target.read(run).ok()?.1)));
    let buffers = stdin.iter().map(|(path, it)| Buffer { path: *path, format: it.format, text: &it.text }).collect();
    let texts = Texts::new(&workspace.settings, workspace.starts.clone(), buffers);
    _ = workspace.dependencies.set(Dependencies::find(&texts, spellings));
    Ok(())
}

impl Target {
    /// Settles which findings are reported, and gives the spellings that their safe fixes would change.
    fn refine(&mut self, run: &Run) -> Result<Vec<String>, DeepError> {
        let _span = tracing::debug_span!("file", path = %self.named.real.display()).entered();
        self.retain_new_in_name();
        let Ok(mut summary) = self.text else { return Ok(Vec::new()) };
        if let Some(history) = self.history.as_ref().filter(|_| self.named.shape == Shape::File) {
            match history.staged_bytes(&self.named.real) {
                Ok(staged) => self.staged = staged,
                Err(error) => self.problem = Some(self.failure(error)),
            }
        }
        // The index does not know git's mark for comments, and gives standard input no second opinion.
        let lacks_opinion = self.workspace.deep.is_some() && self.named.shape == Shape::Stdin;
        let index_suffices = !lacks_opinion && !is_commit_message(&self.named.real);
        if index_suffices && self.staged.is_none() && self.findings.is_empty() {
            return Ok(Vec::new());
        }
        let document = match self.read(run) {
            Ok((_, document)) => document,
            Err(unread) => {
                self.findings.clear();
                self.problem = (!unread.is_silent()).then(|| Problem::error(&self.named.given, unread));
                return Ok(Vec::new());
            }
        };
        let mut findings = std::mem::take(&mut self.findings);
        if !(index_suffices && summary.describes(&document.text)) {
            findings = self.check(run, &document)?;
            summary.update(&document.text);
            self.text = Ok(summary);
        }
        match self.only_new(&document, findings) {
            Ok(findings) => self.findings = findings,
            Err(problem) => self.problem = Some(problem),
        }
        Ok(if is_apart(&document) { Vec::new() } else { spellings(&document.text, &self.findings) })
    }

    /// Checks a text that the index has not seen, or that needs the pretrained model.
    pub fn check(&self, run: &Run, document: &Document) -> Result<Vec<Finding>, DeepError> {
        let Workspace { settings, checker, deep, .. } = self.workspace;
        let options = settings.options(self.path(run));
        let text = commit::as_git_reads(&self.named.real, &document.text);
        match deep {
            Some(deep) => deep.check(checker, &text, document.format, &options),
            None => Ok(checker.check(&text, document.format, &options)),
        }
    }

    /// Leaves out the findings that the baseline holds, and those on lines that have not changed.
    pub fn only_new(&self, document: &Document, mut findings: Vec<Finding>) -> Result<Vec<Finding>, Problem> {
        let path = &self.named.real;
        self.workspace.settings.baseline().retain_new(path, &document.text, &mut findings);
        if let Some(history) = &self.history {
            history.retain_changed(path, &document.text, &mut findings).map_err(|error| self.failure(error))?;
        }
        Ok(findings)
    }

    /// Clears `safe` where the rest of the workspace does not vouch for a fix.
    pub fn confirm(&self, run: &Run, document: &Document, findings: &mut [Finding]) {
        let Workspace { settings, dependencies, .. } = self.workspace;
        if self.workspace.confirms_fixes && !is_apart(document) {
            dependencies.get_or_init(Default::default).confirm(settings, self.path(run), &document.text, findings);
        }
    }

    fn failure(&self, error: anyhow::Error) -> Problem {
        Problem::error(&self.named.given, format!("{error:#}"))
    }

    fn retain_new_in_name(&mut self) {
        let path = &self.named.real;
        self.workspace.settings.baseline().retain_new_in_name(path, &mut self.name_findings);
        if !self.name_findings.is_empty() && self.history.as_ref().is_some_and(|history| !history.has_new_name(path)) {
            self.name_findings.clear();
        }
    }
}

/// Nothing in the workspace depends on a commit message, so it is not searched for one's spellings.
fn is_apart(document: &Document) -> bool {
    document.format == Format::COMMIT_MESSAGE
}
