//! Findings as diagnostics. All of a document's go out after every edit, so they are few and small.

use std::collections::HashSet;

use tower_lsp::lsp_types::{Diagnostic, DiagnosticSeverity, NumberOrString, Range};

use crate::check::{Finding, Kind};
use crate::lsp::protocol::names::SPELT;
use crate::lsp::protocol::position::Positions;
use crate::lsp::snapshot::file::FileSnapshot;
use crate::lsp::wording::quote;
use crate::workspace::Severity;

/// VS Code shows no more than this for a file.
const MAX_FINDINGS: usize = 1000;
const MAX_HINTS: usize = 50;

/// The diagnostics of one file: those of its name, then those of its text.
pub fn all(file: &FileSnapshot, mut positions: Positions, findings: &[&Finding]) -> Vec<Diagnostic> {
    let text = positions.text();
    let mut diagnostics: Vec<_> = file.name_findings.iter().map(|finding| in_name(file, finding)).collect();
    let (mut hinted, mut shown) = (HashSet::new(), 0);
    for finding in findings {
        let note = if finding.kind == Kind::Unknown {
            if hinted.len() == MAX_HINTS || !hinted.insert(&text[finding.range.clone()]) {
                continue;
            }
            (hinted.len() == MAX_HINTS)
                .then(|| format!(" (only a document's first {MAX_HINTS} unknown words are marked)"))
        } else {
            shown += 1;
            if shown > MAX_FINDINGS {
                continue;
            }
            let left = || findings.iter().filter(|it| it.kind != Kind::Unknown).count() - MAX_FINDINGS;
            (shown == MAX_FINDINGS && left() > 0)
                .then(|| format!(" ({} more follow: only a file's first {MAX_FINDINGS} findings are marked)", left()))
        };
        let mut diagnostic = one(file, text, finding, positions.range(&finding.range));
        diagnostic.message.extend(note);
        diagnostics.push(diagnostic);
    }
    diagnostics
}

pub fn one(file: &FileSnapshot, text: &str, finding: &Finding, range: Range) -> Diagnostic {
    let severity = match file.severity {
        _ if finding.kind == Kind::Unknown => DiagnosticSeverity::HINT,
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
        Severity::Information => DiagnosticSeverity::INFORMATION,
        Severity::Hint => DiagnosticSeverity::HINT,
    };
    diagnostic(range, severity, finding.kind.name(), message(file, &text[finding.range.clone()], finding))
}

/// A finding in the file's name stands before its first character.
pub fn in_name(file: &FileSnapshot, finding: &Finding) -> Diagnostic {
    let mut diagnostic = one(file, &file.name, finding, Range::default());
    diagnostic.message.insert_str(0, "In the file's name: ");
    diagnostic
}

pub fn diagnostic(range: Range, severity: DiagnosticSeverity, code: &str, message: String) -> Diagnostic {
    let code = Some(NumberOrString::String(code.into()));
    Diagnostic { range, severity: Some(severity), code, source: Some(SPELT.into()), message, ..Default::default() }
}

fn message(file: &FileSnapshot, written: &str, finding: &Finding) -> String {
    let word = quote(written);
    match (finding.kind, finding.suggestions.first().map(|fix| quote(fix))) {
        (Kind::Unknown, _) => format!("Unknown word {word}"),
        (Kind::RepeatedWord, first) => format!("{} is repeated", first.unwrap_or(word)),
        (_, Some(fix)) if file.forbids(written) => format!("{word} is forbidden: use {fix}"),
        (_, None) if file.forbids(written) => format!("{word} is forbidden"),
        (Kind::LetterCase, Some(fix)) => format!("{word} needs a capital: {fix}"),
        (Kind::WrongWord, Some(fix)) => format!("{word} may be the wrong word: did you mean {fix}?"),
        (_, Some(fix)) => format!("{word} may be a misspelling of {fix}"),
        (_, None) => format!("{word} may be a misspelling"),
    }
}
