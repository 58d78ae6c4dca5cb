//! SARIF 2.1.0, in pieces so that results can be written as they are found.

use std::path::Path;

use serde_json::{Value, json};

use super::{Row, ci};
use crate::check::Kind;
use crate::cli::paths;
use crate::workspace::Problem;

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// GitHub's code scanning refuses a log with more.
pub const MOST_RESULTS: usize = 25_000;

/// The warning for a log that cannot hold all findings.
pub fn cut_short(findings: usize) -> Option<Problem> {
    let message = format!(
        "the SARIF log has only the first {MOST_RESULTS} of {findings} findings, which is code scanning's limit"
    );
    (findings > MOST_RESULTS).then(|| Problem::general(message).into_warning())
}

/// Everything before the first result.
pub fn opening() -> String {
    let rules = Kind::ALL.map(|kind| {
        let description = match kind {
            Kind::Misspelling => "A misspelled or forbidden word",
            Kind::WrongWord => "A real word where the context calls for another",
            Kind::RepeatedWord => "The same word twice in a row",
            Kind::LetterCase => "A day, month, language or country without its capital",
            Kind::Unknown => "A word that neither the vocabulary nor the workspace has",
        };
        json!({ "id": kind.name(), "shortDescription": { "text": description } })
    });
    let tool = json!({ "driver": { "name": "spelt", "version": env!("CARGO_PKG_VERSION"), "rules": rules } });
    format!(
        r#"{{"$schema":"{SCHEMA}","version":"2.1.0","runs":[{{"tool":{tool},"columnKind":"unicodeCodePoints","results":["#
    )
}

pub fn result(row: &Row, here: &Path) -> Value {
    let path = ci::path_from_top(row, here);
    let artifact = json!({ "uri": paths::uri(&path) });
    // Code scanning shows only results that have a line.
    let region = if row.is_in_name() {
        json!({ "startLine": 1 })
    } else {
        let (start, end) = (row.start, row.end);
        json!({ "startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column })
    };
    let fixes = row.finding.suggestions.iter().filter(|_| !row.is_in_name()).map(|suggestion| {
        let replacement = json!({ "deletedRegion": region, "insertedContent": { "text": suggestion } });
        json!({
            "description": message(&format!("Change to `{suggestion}`")),
            "artifactChanges": [{ "artifactLocation": artifact, "replacements": [replacement] }],
        })
    });
    json!({
        "ruleId": row.finding.kind.name(),
        "level": row.level(["error", "warning", "note"]),
        "message": message(&row.message()),
        "locations": [{ "physicalLocation": { "artifactLocation": artifact, "region": region } }],
        "partialFingerprints": { "spelt/v1": ci::fingerprint(&path, row) },
        "fixes": fixes.collect::<Vec<_>>(),
        "properties": { "confidence": row.confidence(), "safe": row.finding.safe },
    })
}

/// Everything after the last result.
pub fn closing(problems: &[Problem], here: &Path) -> String {
    let notifications = problems.iter().map(|problem| {
        let text = super::describe(problem, here);
        json!({ "level": if problem.is_error() { "error" } else { "warning" }, "message": message(&text) })
    });
    let invocation = json!({
        "executionSuccessful": !problems.iter().any(Problem::is_error),
        "toolExecutionNotifications": notifications.collect::<Vec<_>>(),
    });
    format!(r#"],"invocations":[{invocation}]}}]}}"#)
}

/// In a message, braces mark a placeholder and brackets a link.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}").replace('[', r"\[").replace(']', r"\]") })
}
