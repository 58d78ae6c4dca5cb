//! Fixes one file if asked, and renders the findings that are left.

use std::borrow::Cow;
use std::path::Path;

use super::interactive::Session;
use super::outcome::Outcome;
use super::plan::Shape;
use super::targets::{Target, Workspace};
use super::{Run, diff};
use crate::check::Finding;
use crate::check::fix::edit::{self, Edit};
use crate::cli::report::rows;
use crate::text::Format;
use crate::workspace::index::TextSummary;
use crate::workspace::{self, Document, MAX_FINDINGS, Problem, Unread, WriteError};

/// A file as it was read, with its findings.
pub struct Checked<'a> {
    pub bytes: Cow<'a, [u8]>,
    pub document: Document,
    pub findings: Vec<Finding>,
}

pub fn examine(run: &Run, target: &Target, session: Option<&mut Session>) -> Outcome {
    let mut examination = Examination { run, target, outcome: Outcome::default() };
    examination.name();
    match target.text.as_ref().map(|summary| examination.text(summary)) {
        Ok(Ok(Some(checked))) => examination.settle(checked, session),
        Ok(Ok(None)) => {}
        Ok(Err(unread)) => examination.pass_over(&unread),
        Err(unread) => examination.pass_over(unread),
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
        let Target { name_findings, history, .. } = self.target;
        if !name_findings.is_empty() && history.as_ref().is_none_or(|history| history.has_new_name(self.path())) {
            self.report(&self.path().file_name().unwrap_or_default().to_string_lossy(), name_findings, 0);
        }
    }

    /// Says why the text is not checked.
    fn pass_over(&mut self, unread: &Unread) {
        match unread {
            // The name promises text, so silence would pass for a clean file.
            Unread::Binary if Format::is_promised_by(self.path()) => {
                self.warn("has NUL bytes (is it UTF-16 without a byte order mark?), so it is not checked");
            }
            _ if unread.is_silent() => {}
            // A large file that nobody named is no reason to fail a whole run.
            Unread::TooLarge if !self.target.is_explicit => self.warn(format!("{unread}, so it is not checked")),
            _ => self.outcome.problems.push(Problem::error(&self.target.named.given, unread)),
        }
    }

    /// Reads the text that the findings are in; `None` if there are none.
    fn text(&mut self, summary: &TextSummary) -> Result<Option<Checked<'a>>, Unread> {
        self.outcome.tally.checked = 1;
        summary.warnings().for_each(|message| self.warn(message));
        if self.target.findings.is_empty() {
            return Ok(None);
        }
        let Workspace { settings, checker, .. } = self.target.workspace;
        let is_stdin = self.target.named.shape == Shape::Stdin;
        let path = Some(self.path()).filter(|_| !is_stdin || self.run.args.stdin_filename.is_some());
        let bytes = if is_stdin { Cow::from(&self.run.stdin) } else { workspace::read_bytes(self.path())?.into() };
        let document = Document::from_bytes(path, &bytes)?;
        let mut findings = if summary.describes(&document.text) {
            self.target.findings.clone()
        } else {
            checker.check(&document.text, document.format, &settings.options(path))
        };
        if let Some(history) = &self.target.history
            && let Err(error) = history.retain_changed(self.path(), &document.text, &mut findings)
        {
            self.outcome.problems.push(Problem::error(&self.target.named.given, format!("{error:#}")));
            return Ok(None);
        }
        Ok((!findings.is_empty()).then_some(Checked { bytes, document, findings }))
    }

    /// Applies the fixes that are wanted, and reports the rest.
    fn settle(&mut self, mut checked: Checked, session: Option<&mut Session>) {
        let args = &self.run.args;
        let mut edits = if args.fix || args.diff { edit::safe_edits(&checked.findings) } else { Vec::new() };
        let wants_to_write = !edits.is_empty() || session.is_some();
        if wants_to_write && checked.document.encode(&checked.document.text) != *checked.bytes {
            self.warn("cannot be written back exactly, so it is left alone");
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
        self.outcome.tally.left += findings.len();
        self.outcome.tally.safe += findings.iter().filter(|finding| finding.safe).count();
        let args = &self.run.args;
        // A patch has no place for findings, and a user who was asked has seen them.
        if findings.is_empty() || args.diff || args.interactive && first_line > 0 {
            return;
        }
        if findings.len() > MAX_FINDINGS {
            self.warn(format!("has {} findings; the limit is to show the first {MAX_FINDINGS}", findings.len()));
        }
        let severity = self.target.workspace.settings.severity(Some(self.path()));
        let rows = rows(&self.target.shown, severity, text, findings, first_line).take(MAX_FINDINGS);
        self.outcome.entries.extend(rows.map(|row| args.format.render(&row, &self.run.here)));
    }

    fn warn(&mut self, message: impl std::fmt::Display) {
        self.outcome.problems.push(Problem::warning(&self.target.named.given, message));
    }
}
