//! Fixes one file if asked, and renders the findings that are left.

use std::borrow::Cow;
use std::path::Path;

use super::interactive::Session;
use super::outcome::Outcome;
use super::plan::Shape;
use super::targets::Target;
use super::{Run, diff};
use crate::check::fix::edit::{self, Edit};
use crate::check::{Finding, Kind};
use crate::cli::report::rows;
use crate::workspace::index::TextSummary;
use crate::workspace::{self, Document, MAX_FINDINGS, Problem, WriteError};

/// A file as it was read, with its findings.
pub struct Checked<'a> {
    pub bytes: Cow<'a, [u8]>,
    pub document: Document,
    pub findings: Vec<Finding>,
}

pub fn examine(run: &Run, target: &Target, session: Option<&mut Session>) -> Outcome {
    let mut examination = Examination { run, target, outcome: Outcome::default() };
    examination.name();
    examination.outcome.problems.extend(target.problem.clone());
    if let Ok(summary) = &target.text {
        match examination.text(summary) {
            Ok(Some(checked)) => examination.settle(checked, session),
            Ok(None) => {}
            Err(problem) => examination.outcome.problems.push(problem),
        }
    }
    let mut outcome = examination.outcome;
    outcome.tally.files = usize::from(outcome.tally.left > 0);
    outcome
}

struct Examination<'a> {
    run: &'a Run,
    target: &'a Target,
    outcome: Outcome,
}

impl<'a> Examination<'a> {
    fn path(&self) -> &'a Path {
        &self.target.named.real
    }

    fn name(&mut self) {
        self.report(&self.path().file_name().unwrap_or_default().to_string_lossy(), &self.target.name_findings, 0);
    }

    /// Reads the text that the findings are in; `None` if there are none.
    fn text(&mut self, summary: &TextSummary) -> Result<Option<Checked<'a>>, Problem> {
        let (run, target) = (self.run, self.target);
        self.outcome.tally.checked = 1;
        summary.warnings().for_each(|message| self.warn(message));
        if target.findings.is_empty() {
            return Ok(None);
        }
        let _span = tracing::debug_span!("file", path = %self.path().display()).entered();
        let (bytes, document) = target.read(run).map_err(|unread| Problem::error(&target.named.given, unread))?;
        // It may have changed since it was checked, as by a rename in an earlier file.
        let mut findings = if summary.describes(&document.text) {
            target.findings.clone()
        } else {
            target.only_new(&document, target.check(run, &document).map_err(Problem::general)?)?
        };
        target.confirm(run, &document, &mut findings);
        Ok((!findings.is_empty()).then_some(Checked { bytes, document, findings }))
    }

    /// Applies the fixes that are wanted, and reports the rest.
    fn settle(&mut self, mut checked: Checked, session: Option<&mut Session>) {
        let args = &self.run.args;
        let mut edits = if args.fix || args.diff { edit::safe_edits(&checked.findings) } else { Vec::new() };
        let wants_to_write = !edits.is_empty() || session.is_some();
        let obstacle = || match self.target.staged {
            Some(_) => Some("has changes that are not staged"),
            None => (checked.document.encode(&checked.document.text) != *checked.bytes)
                .then_some("cannot be written back exactly"),
        };
        if let Some(obstacle) = wants_to_write.then(obstacle).flatten() {
            self.warn(format!("{obstacle}, so it is left alone"));
            checked.findings.iter_mut().for_each(|finding| finding.safe = false);
            return self.report(&checked.document.text, &checked.findings, 1);
        }
        if let Some(session) = session
            && let Err(problem) = session.walk_through(self.target, &mut checked, &mut edits)
        {
            self.outcome.problems.push(problem);
        }
        let Checked { bytes, document, findings } = &checked;
        if edits.is_empty() {
            return self.report(&document.text, findings, 1);
        }
        let corrected = edit::apply(&document.text, &edits);
        if args.diff {
            self.outcome.entries.push(diff::patch(&self.target.shown, document, &corrected));
            return self.report(&document.text, findings, 1);
        }
        match self.write(bytes, document.encode(&corrected)) {
            Ok(()) => self.report_after(&edits, &corrected, findings),
            Err(error) => {
                let problem = Problem::error(&self.target.named.given, format!("{error}, so it is left alone"));
                self.outcome.problems.push(problem);
                self.report(&document.text, findings, 1);
            }
        }
    }

    fn write(&mut self, old: &[u8], new: Vec<u8>) -> Result<(), WriteError> {
        if self.target.named.shape == Shape::Stdin {
            self.outcome.corrected_stdin = Some(new);
            return Ok(());
        }
        workspace::replace(self.path(), old, &new)
    }

    fn report_after(&mut self, edits: &[Edit], corrected: &str, findings: &[Finding]) {
        let left = edit::remaining(findings, edits);
        self.outcome.tally.fixed = findings.len() - left.len();
        self.report(corrected, &left, 1);
    }

    fn report(&mut self, text: &str, findings: &[Finding], first_line: usize) {
        if findings.is_empty() {
            return;
        }
        let settings = &self.target.workspace.settings;
        let kinds = Kind::ALL.into_iter().filter(|&kind| settings.fails_on(self.target.path(self.run), kind));
        let failing: Vec<_> = kinds.collect();
        self.outcome.tally.failing += findings.iter().filter(|finding| failing.contains(&finding.kind)).count();
        self.outcome.tally.without_baseline += if settings.baseline().exists() { 0 } else { findings.len() };
        self.outcome.tally.left += findings.len();
        self.outcome.tally.is_safe_unconfirmed = !self.target.workspace.confirms_fixes;
        self.outcome.tally.safe += findings.iter().filter(|finding| finding.safe).count();
        let args = &self.run.args;
        // A patch has no place for findings, and a user who was asked has seen them.
        if args.diff || args.interactive && first_line > 0 {
            return;
        }
        if findings.len() > MAX_FINDINGS {
            self.warn(format!("has {} findings; the limit is to show the first {MAX_FINDINGS}", findings.len()));
        }
        let severity = settings.severity(Some(self.path()));
        let rows = rows(&self.target.shown, severity, text, findings, first_line).take(MAX_FINDINGS);
        self.outcome.entries.extend(rows.map(|row| args.format.render(&row, &self.run.here)));
    }

    fn warn(&mut self, message: impl std::fmt::Display) {
        self.outcome.problems.push(Problem::warning(&self.target.named.given, message));
    }
}
