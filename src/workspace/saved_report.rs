//! Recognises a saved report of spelt's own. Learning from one would establish the very typos that it lists.

use std::sync::LazyLock;

use regex::Regex;

use crate::check::Kind;

/// How much of the first line tells the formats that are one document.
const HEAD_BYTES: usize = 1024;
/// The most lines that the summary of a run has after its first.
const SUMMARY_LINES: usize = 3;

/// Whether the text is nothing but spelt's output. A page that quotes a finding, even in its first line, is not.
pub(super) fn is_report(text: &str) -> bool {
    let head = text[..text.floor_char_boundary(HEAD_BYTES)].lines().next().unwrap_or_default();
    let opens = |start: &str, mark: &str| head.starts_with(start) && head.contains(mark);
    opens("{\"", r#""driver":{"name":"spelt""#)
        || opens(r#"[{"description":"#, r#","check_name":"spelt/"#)
        || opens("<?xml ", r#"?><testsuites name="spelt""#)
        // These keep nearly every file away from the patterns.
        || (head.contains(": `") || opens("{\"path\":", ",\"line\":") || is_message(head)) && lists_findings(text)
}

/// A line of standard error, which `2>&1` puts among the findings.
fn is_message(line: &str) -> bool {
    line.starts_with("warning: ") || line.starts_with("error: ")
}

fn lists_findings(text: &str) -> bool {
    static PATTERNS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
        let kind = format!("(?:{})", Kind::ALL.map(Kind::name).join("|"));
        let short = format!(r".+:[0-9]+:[0-9]+: {kind}: `");
        let json = format!(r#"\{{"path":.+,"kind":"{kind}",.*"safe":.*"suggestions":\["#);
        let github = format!("::[a-z]+ file=.+,title=spelt {kind}::");
        [format!("^(?:{short}|{json}|{github})"), format!("^{kind}: `"), "^ +--> ".into(), r"^ *[0-9]* \|".into()]
            .map(|pattern| Regex::new(&pattern).expect("the pattern is valid"))
    });
    let [one_line, heading, place, excerpt] = &*PATTERNS;
    let mut lines = text.lines().filter(|line| !line.is_empty() && !is_message(line)).peekable();
    let mut has_findings = false;
    while let Some(line) = lines.next() {
        if line.starts_with("Checked ") {
            return has_findings && lines.nth(SUMMARY_LINES).is_none();
        }
        if heading.is_match(line) && lines.next_if(|line| place.is_match(line)).is_some() {
            while lines.next_if(|line| excerpt.is_match(line)).is_some() {}
        } else if !one_line.is_match(line) {
            return false;
        }
        has_findings = true;
    }
    has_findings
}
