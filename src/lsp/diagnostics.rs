//! Findings as diagnostics. All of a document's go out after every edit, so they are few and small.

use std::collections::HashSet;

use tower_lsp::lsp_types::{Diagnostic, DiagnosticSeverity, NumberOrString, Range};

use super::basis::Basis;
use super::position::Positions;
use crate::check::{Finding, Kind, fold};

const MAX_FINDINGS: usize = 1000;
const MAX_HINTS: usize = 50;
const MAX_QUOTED_CHARS: usize = 60;

/// The diagnostics of one file: those of its name, then those of its text.
pub fn render(basis: &Basis, text: &str, after_mark: bool, findings: &[Finding]) -> Vec<Diagnostic> {
    let mut diagnostics: Vec<_> = basis.name_findings.iter().map(|finding| in_name(basis, finding)).collect();
    let mut positions = Positions::new(text, after_mark);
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
        let mut diagnostic = diagnostic(basis, text, finding, positions.range(&finding.range));
        diagnostic.message.extend(note);
        diagnostics.push(diagnostic);
    }
    diagnostics
}

pub fn diagnostic(basis: &Basis, text: &str, finding: &Finding, range: Range) -> Diagnostic {
    Diagnostic {
        range,
        severity: Some(if finding.kind == Kind::Unknown { DiagnosticSeverity::HINT } else { basis.severity }),
        code: Some(NumberOrString::String(finding.kind.name().into())),
        source: Some("spelt".into()),
        message: message(basis, &text[finding.range.clone()], finding),
        ..Default::default()
    }
}

/// A finding in the file's name stands before its first character.
pub fn in_name(basis: &Basis, finding: &Finding) -> Diagnostic {
    let mut diagnostic = diagnostic(basis, &basis.name, finding, Range::default());
    diagnostic.message.insert_str(0, "In the file's name: ");
    diagnostic
}

pub fn is_forbidden(basis: &Basis, word: &str) -> bool {
    !basis.options.forbidden.is_empty() && basis.options.forbidden.contains_key(&fold(word))
}

fn message(basis: &Basis, written: &str, finding: &Finding) -> String {
    let word = quote(written);
    match (finding.kind, finding.suggestions.first().map(|fix| quote(fix))) {
        (Kind::Unknown, _) => format!("Unknown word {word}"),
        (Kind::RepeatedWord, first) => format!("{} is repeated", first.unwrap_or(word)),
        (_, Some(fix)) if is_forbidden(basis, written) => format!("{word} is forbidden: use {fix}"),
        (_, None) if is_forbidden(basis, written) => format!("{word} is forbidden"),
        (Kind::WrongWord, Some(fix)) => format!("{word} may be the wrong word: did you mean {fix}?"),
        (_, Some(fix)) => format!("{word} may be a misspelling of {fix}"),
        (_, None) => format!("{word} may be a misspelling"),
    }
}

/// The user's text on one short line.
pub fn quote(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len().min(MAX_QUOTED_CHARS) + 2);
    quoted.push('"');
    let mut chars = text.chars();
    quoted.extend(chars.by_ref().take(MAX_QUOTED_CHARS).map(|c| if c.is_control() { ' ' } else { c }));
    quoted.push_str(if chars.next().is_some() { "…\"" } else { "\"" });
    quoted
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
