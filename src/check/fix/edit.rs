//! Edits to a text.

use std::ops::Range;

use crate::check::Finding;

/// Lists of edits are in order and do not overlap.
#[derive(Clone, Debug)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

pub fn safe_edits(findings: &[Finding]) -> Vec<Edit> {
    let safe = findings.iter().filter(|finding| finding.safe);
    safe.filter_map(|finding| Some(Edit { range: finding.range.clone(), text: finding.suggestions.first()?.clone() }))
        .collect()
}

/// Whether any of the edits changes a part of `range`.
pub fn touches(edits: &[Edit], range: &Range<usize>) -> bool {
    let first_not_before = edits.partition_point(|edit| edit.range.end <= range.start);
    edits.get(first_not_before).is_some_and(|edit| edit.range.start < range.end)
}

/// Adds an edit, unless its place is taken.
pub fn insert(edits: &mut Vec<Edit>, edit: Edit) {
    if !touches(edits, &edit.range) {
        edits.insert(edits.partition_point(|other| other.range.start < edit.range.start), edit);
    }
}

pub fn apply(text: &str, edits: &[Edit]) -> String {
    let (mut result, mut done) = (String::with_capacity(text.len()), 0);
    for edit in edits {
        result.extend([&text[done..edit.range.start], &edit.text]);
        done = edit.range.end;
    }
    result + &text[done..]
}

/// The findings that the edits leave alone, at their places in the edited text.
pub fn remaining(findings: &[Finding], edits: &[Edit]) -> Vec<Finding> {
    let mut earlier = edits.iter().peekable();
    let (mut added, mut removed) = (0, 0);
    let untouched = findings.iter().filter(|finding| !touches(edits, &finding.range));
    untouched
        .map(|finding| {
            while let Some(edit) = earlier.next_if(|edit| edit.range.end <= finding.range.start) {
                (added, removed) = (added + edit.text.len(), removed + edit.range.len());
            }
            let Range { start, end } = finding.range;
            Finding { range: start + added - removed..end + added - removed, ..finding.clone() }
        })
        .collect()
}
