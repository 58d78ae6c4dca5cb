//! A finding with its place in lines and columns.

use std::collections::HashMap;
use std::path::Path;

use crate::check::{Finding, Kind};
use crate::workspace::Severity;

/// Both count from 1, and columns count characters. A file's name is line 0.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// As seen from the current folder.
    pub path: &'a Path,
    pub severity: Severity,
    /// The text, or the name, that the finding's range is in.
    pub text: &'a str,
    pub finding: &'a Finding,
    pub start: Position,
    pub end: Position,
    /// How many findings before it have the same text.
    pub earlier_copies: usize,
}

/// Places findings, which are in order, in one pass over the text. `first_line` is 1, or 0 for a name.
pub fn rows<'a>(
    path: &'a Path,
    severity: Severity,
    text: &'a str,
    findings: &'a [Finding],
    first_line: usize,
) -> impl Iterator<Item = Row<'a>> {
    let (mut offset, mut position) = (0, Position { line: first_line, column: 1 });
    let mut advance = move |to: usize| {
        let mut line_start = offset;
        for at in memchr::memchr2_iter(b'\n', b'\r', &text.as_bytes()[offset..to]).map(|at| offset + at) {
            if first_line > 0 && !text[at..].starts_with("\r\n") {
                (position, line_start) = (Position { line: position.line + 1, column: 1 }, at + 1);
            }
        }
        position.column += text[line_start..to].chars().count();
        offset = to;
        position
    };
    let mut copies = HashMap::<&str, usize>::new();
    findings.iter().map(move |finding| {
        let earlier_copies = *copies.entry(&text[finding.range.clone()]).and_modify(|seen| *seen += 1).or_default();
        let (start, end) = (advance(finding.range.start), advance(finding.range.end));
        Row { path, severity, text, finding, start, end, earlier_copies }
    })
}

impl Row<'_> {
    pub fn word(&self) -> &str {
        &self.text[self.finding.range.clone()]
    }

    pub fn is_in_name(&self) -> bool {
        self.start.line == 0
    }

    pub fn confidence(&self) -> f64 {
        (f64::from(self.finding.confidence) * 1000.0).round() / 1000.0
    }

    /// One of a report's words for a grave, an ordinary and a slight finding.
    pub fn level<T>(&self, [grave, ordinary, slight]: [T; 3]) -> T {
        match (self.finding.kind, self.severity) {
            (Kind::Unknown, _) | (_, Severity::Hint) => slight,
            (_, Severity::Error) => grave,
            _ => ordinary,
        }
    }

    pub fn message(&self) -> String {
        // A phrase that is wrapped has the next line's comment mark in it.
        let is_wrapped = self.start.line < self.end.line;
        let parts = self.word().split_whitespace().filter(|part| !is_wrapped || part.contains(char::is_alphanumeric));
        let word = parts.collect::<Vec<_>>().join(" ");
        let place = if self.is_in_name() { " in the file name" } else { "" };
        match (self.finding.kind, self.finding.suggestions.first()) {
            (Kind::RepeatedWord, Some(once)) => format!("`{once}` is repeated{place}"),
            (Kind::Unknown, Some(nearest)) => {
                format!("`{word}`{place} is not a known word; the nearest is `{nearest}`")
            }
            (Kind::Unknown, None) => format!("`{word}`{place} is not a known word"),
            (_, Some(best)) => format!("`{word}`{place} should be `{best}`"),
            (_, None) => format!("`{word}`{place} is not accepted"),
        }
    }
}
