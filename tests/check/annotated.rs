//! Tests as annotated text: under a line, `#` and carets mark a finding, its kind and its first suggestion.

use spelt::internals::check::{Finding, Options};

use crate::{checker_of, format_of};

/// Checks a file that is alone in its workspace.
#[track_caller]
pub fn check(name: &str, annotated: &str) {
    check_among(&[], &Options::default(), name, annotated);
}

#[track_caller]
pub fn check_among(others: &[(&str, &str)], options: &Options, name: &str, annotated: &str) {
    let indent = annotated.lines().nth(1).map_or(0, |line| line.len() - line.trim_start().len());
    let lines: Vec<&str> = annotated.trim_end().lines().skip(1).map(|line| line.get(indent..).unwrap_or("")).collect();
    let is_note = |line: &&str| line.starts_with('#') && line[1..].trim_start().starts_with('^');
    let text: String = lines.iter().filter(|line| !is_note(line)).map(|line| format!("{line}\n")).collect();
    let files: Vec<_> = others.iter().copied().chain([(name, text.as_str())]).collect();
    let findings = checker_of(&files).check(&text, format_of(name), options);
    let (actual, expected) = (annotate(&text, &findings), lines.join("\n"));
    assert!(actual == expected, "\nExpected:\n{expected}\n\nFound:\n{actual}\n");
}

/// A finding in the first column has its first caret hidden by the `#`.
fn annotate(text: &str, findings: &[Finding]) -> String {
    let (mut lines, mut start) = (Vec::new(), 0);
    for line in text.lines() {
        lines.push(line.to_owned());
        let end = start + line.len();
        for finding in findings.iter().filter(|finding| (start..=end).contains(&finding.range.start)) {
            let column = text[start..finding.range.start].chars().count();
            let carets = "^".repeat(text[finding.range.start..finding.range.end.min(end)].chars().count());
            let fix = finding.suggestions.first().map_or(String::new(), |fix| format!(": {fix}"));
            lines.push(format!("#{} {}{fix}", &(" ".repeat(column) + &carets)[1..], finding.kind.name()));
        }
        start = end + 1;
    }
    lines.join("\n")
}
