//! Reports for CI services: GitHub's workflow commands, GitLab's Code Quality, and JUnit.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::Row;
use crate::cli::console::printable;
use crate::cli::paths;
use crate::workspace::{Problem, absolute, git};

/// A row's path from the top of the repository. CI services take it from there, whatever folder the job runs in.
pub fn path_from_top(row: &Row, here: &Path) -> PathBuf {
    let path = absolute(here, row.path);
    let named = ["GITHUB_WORKSPACE", "CI_PROJECT_DIR"].into_iter().filter_map(std::env::var_os).map(PathBuf::from);
    let mut tops = git::top(here).map(Path::to_owned).into_iter().chain(named);
    let inner = tops.find_map(|top| Some(path.strip_prefix(top).ok()?.to_owned()));
    inner.or_else(|| Some(path.strip_prefix(git::top(&path)?).ok()?.to_owned())).unwrap_or_else(|| row.path.to_owned())
}

/// `path:line:column`. A finding in a name counts as the file's first character.
pub fn place(path: &Path, row: &Row) -> String {
    let (line, column) = if row.is_in_name() { (1, 1) } else { (row.start.line, row.start.column) };
    format!("{}:{line}:{column}", paths::portable(path))
}

/// GitHub's log shows only the message, and makes annotations of only ten, so the message has the place too.
pub fn github(row: &Row, here: &Path) -> String {
    let data = |text: &str| printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned();
    let path = path_from_top(row, here);
    let file = data(&paths::portable(&path)).replace(':', "%3A").replace(',', "%2C");
    let (start, end) = (row.start, row.end);
    let region = match (row.is_in_name(), start.line == end.line) {
        (true, _) => String::new(),
        (false, true) => format!(",line={},col={},endColumn={}", start.line, start.column, end.column - 1),
        (false, false) => format!(",line={},endLine={}", start.line, end.line),
    };
    let (level, kind) = (row.level(["error", "warning", "notice"]), row.finding.kind.name());
    let message = data(&format!("{}: {}", place(&path, row), row.message()));
    format!("::{level} file={file}{region},title=spelt {kind}::{message}")
}

/// Tells a finding from all others, and stays the same while lines move.
pub fn fingerprint(path: &Path, row: &Row) -> String {
    let [path, word] = [&paths::portable(path), row.word()].map(|part| crc32fast::hash(part.as_bytes()));
    format!("{path:08x}{word:08x}{}{:x}", u8::from(row.is_in_name()), row.earlier_copies)
}

pub fn gitlab(row: &Row, here: &Path) -> String {
    let (path, text) = (path_from_top(row, here), |text: String| Value::from(text));
    let lines = json!({ "begin": row.start.line.max(1), "end": row.end.line.max(1) });
    // The first two keys tell a saved report from other JSON.
    format!(
        r#"{{"description":{},"check_name":"spelt/{}","fingerprint":"{}","severity":"{}","location":{}}}"#,
        text(row.message()),
        row.finding.kind.name(),
        fingerprint(&path, row),
        row.level(["major", "minor", "info"]),
        json!({ "path": paths::portable(&path), "lines": lines }),
    )
}

/// A failed test case.
pub fn junit(row: &Row, here: &Path) -> String {
    let path = path_from_top(row, here);
    let (file, place, message) = (xml(&paths::portable(&path)), xml(&place(&path, row)), xml(&row.message()));
    let (line, kind) = (row.start.line.max(1), row.finding.kind.name());
    let name = format!("{place} {}", xml(row.word()));
    format!(
        r#"<testcase classname="{file}" name="{name}" file="{file}" line="{line}"><failure type="{kind}" message="{message}">{place}: {message}</failure></testcase>"#
    )
}

/// The whole document. A clean run has one case that passes, since some services refuse an empty report.
pub fn junit_suite(failures: &[String], problems: &[Problem], here: &Path) -> String {
    let errors = problems.iter().filter(|problem| problem.is_error()).map(|problem| {
        let message = xml(&super::describe(problem, here));
        format!(r#"<testcase classname="spelt" name="{message}"><error message="{message}"/></testcase>"#)
    });
    let mut cases: Vec<_> = failures.iter().cloned().chain(errors).collect();
    let counts = format!(
        r#"tests="{}" failures="{}" errors="{}""#,
        cases.len().max(1),
        failures.len(),
        cases.len() - failures.len()
    );
    cases.extend(cases.is_empty().then(|| r#"<testcase classname="spelt" name="spelling"/>"#.to_owned()));
    let head = format!(r#"<?xml version="1.0" encoding="UTF-8"?><testsuites name="spelt" {counts}>"#);
    format!("{head}\n<testsuite name=\"spelt\" {counts}>\n{}\n</testsuite>\n</testsuites>", cases.join("\n"))
}

fn xml(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
