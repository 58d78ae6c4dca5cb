//! Turns decisions into findings: leaves out what the user has accepted, and fits suggestions to the text.

use std::cell::LazyCell;
use std::ops::Range;

use foldhash::HashSet;

use crate::check::classify::Decision;
use crate::check::rules::Subject;
use crate::check::rules::directives::Directives;
use crate::check::{Finding, Kind, Options, Sensitivity, Unknowns, fold};
use crate::text::{self, Format, Place};

/// How far back to look for the quote that opens a string.
const QUOTE_REACH: usize = 400;

pub(crate) fn findings(mut decisions: Vec<Decision>, text: &str, format: Format, options: &Options) -> Vec<Finding> {
    let own: HashSet<u32> =
        decisions.iter().filter_map(|one| one.identifier).filter(|id| id.1).map(|id| id.0).collect();
    decisions.retain_mut(|Decision { finding, identifier, .. }| {
        // Whose name it is depends on the counts, so a borrowed one is a near miss.
        let is_borrowed =
            options.sensitivity != Sensitivity::NearMisses && identifier.is_some_and(|(key, _)| !own.contains(&key));
        if is_borrowed {
            finding.kind = Kind::Unknown;
        }
        (!is_borrowed || options.unknowns == Unknowns::Everywhere) && options.kinds.contains(&finding.kind)
    });
    if decisions.is_empty() {
        return Vec::new();
    }
    decisions.sort_by_key(|decision| decision.finding.range.start);
    let directives = if options.directives { Directives::read(text, format) } else { Directives::default() };
    drop_skipped(&mut decisions, text, &directives, options);
    drop_matching(&mut decisions, text, format, options);
    if !options.accepted.is_empty() || directives.has_words() {
        drop_accepted(&mut decisions, text, format, options, &directives);
    }
    let mut findings: Vec<Finding> = decisions.into_iter().map(|decision| decision.finding).collect();
    findings.dedup_by(|later, kept| {
        let are_confusions = later.range.start < kept.range.end || explain_each_other(kept, later, text);
        if are_confusions && precedence(later) > precedence(kept) {
            std::mem::swap(later, kept);
        }
        are_confusions
    });
    findings.iter_mut().for_each(|finding| fit_to_text(finding, text));
    findings
}

fn drop_skipped(decisions: &mut Vec<Decision>, text: &str, directives: &Directives, options: &Options) {
    let mut skipped = directives.skipped.clone();
    let lines = LazyCell::new(|| lines_of(decisions, text));
    for pattern in options.ignored_patterns.iter().chain(&directives.patterns) {
        if pattern.subject() == Subject::Text {
            pattern.find(text, &lines, &mut skipped);
        }
    }
    drop(lines);
    let skipped = merged(skipped);
    decisions.retain(|Decision { finding: Finding { range, .. }, .. }| {
        let next = skipped.get(skipped.partition_point(|skipped| skipped.end <= range.start));
        next.is_none_or(|skipped| skipped.start >= range.end)
    });
}

/// The lines that hold the decisions, which are in order, each with its line feed.
fn lines_of(decisions: &[Decision], text: &str) -> Vec<Range<usize>> {
    let (bytes, mut lines) = (text.as_bytes(), Vec::<Range<usize>>::new());
    for range in decisions.iter().map(|decision| &decision.finding.range) {
        let done = lines.last().map_or(0, |line| line.end);
        if range.end > done {
            let before = &bytes[done..range.start.max(done)];
            let start = memchr::memrchr(b'\n', before).map_or(done, |at| done + at + 1);
            lines.push(start..memchr::memchr(b'\n', &bytes[range.end..]).map_or(bytes.len(), |at| range.end + at + 1));
        }
    }
    lines
}

/// Applies the patterns that are for one word or identifier.
fn drop_matching(decisions: &mut Vec<Decision>, text: &str, format: Format, options: &Options) {
    for pattern in &options.ignored_patterns {
        match pattern.subject() {
            Subject::Text => {}
            Subject::Word => decisions.retain(|decision| !pattern.is_match(&text[decision.finding.range.clone()])),
            Subject::Identifier => {
                let mut is_match = by_identifier(text, format, |identifier, _| pattern.is_match(identifier));
                decisions.retain(|decision| !is_match(&decision.finding.range));
            }
        }
    }
}

/// Tests the identifier around each range, in order. It asks once for each, since one may have any number of parts.
fn by_identifier(text: &str, format: Format, test: impl Fn(&str, usize) -> bool) -> impl FnMut(&Range<usize>) -> bool {
    let (mut identifier, mut holds) = (0..0, false);
    move |range| {
        if range.end > identifier.end {
            identifier = text::identifier_around(format, text, range.clone());
            holds = test(&text[identifier.clone()], range.start);
        }
        holds
    }
}

fn drop_accepted(
    decisions: &mut Vec<Decision>,
    text: &str,
    format: Format,
    options: &Options,
    directives: &Directives,
) {
    let accepts = |folded: &str, at: usize| {
        directives.accepts(folded, at) || (options.accepted.contains(folded) && !options.forbidden.contains_key(folded))
    };
    let mut accepts_identifier = by_identifier(text, format, |identifier, at| accepts(&fold(identifier), at));
    decisions.retain(|Decision { finding, respelled, .. }| {
        let range = &finding.range;
        let word = respelled.as_deref().map_or_else(|| fold(&text[range.clone()]), str::to_owned);
        if finding.kind == Kind::WrongWord && options.everyday.contains(&word) {
            return !directives.accepts(&word, range.start);
        }
        let is_split = finding.kind == Kind::Misspelling && !options.forbidden.contains_key(&word);
        !(accepts(&word, range.start)
            || is_split && word.split(' ').any(|half| accepts(half, range.start))
            || finding.place == Place::Code && accepts_identifier(range))
    });
}

/// The entries of a word list, any of which would accept a finding.
pub fn accepted_as(text: &str, format: Format, finding: &Finding) -> Vec<String> {
    let word = fold(&text[finding.range.clone()]);
    let mut entries: Vec<_> = word.split(' ').map(str::to_owned).collect();
    if finding.place == Place::Code {
        entries.push(fold(&text[text::identifier_around(format, text, finding.range.clone())]));
    }
    entries.push(word);
    entries
}

/// Sorted, with overlapping ranges joined.
fn merged(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.retain(|range| !range.is_empty());
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|later, kept| {
        let overlaps = later.start <= kept.end;
        if overlaps {
            kept.end = kept.end.max(later.end);
        }
        overlaps
    });
    ranges
}

/// A real word that goes badly with its neighbour is not to blame if the neighbour is wrong.
fn explain_each_other(first: &Finding, second: &Finding, text: &str) -> bool {
    let kinds = [first.kind, second.kind];
    kinds.contains(&Kind::WrongWord)
        && !kinds.contains(&Kind::Unknown)
        && text[first.range.end..second.range.start].trim().is_empty()
}

/// A slip beats an unknown word, and a finding that explains two words beats one that explains one of them.
fn precedence(finding: &Finding) -> (bool, bool, usize, u32) {
    let breadth = if finding.kind == Kind::WrongWord { 0 } else { finding.range.len() };
    (finding.kind != Kind::Unknown, finding.kind != Kind::WrongWord, breadth, finding.confidence.to_bits())
}

pub(crate) fn fit_to_text(finding: &mut Finding, text: &str) {
    let written = &text[finding.range.clone()];
    if finding.kind == Kind::RepeatedWord {
        finding.suggestions = written.split_whitespace().take(1).map(str::to_owned).collect();
        return;
    }
    // A fix would take any markup inside the word with it.
    finding.safe &=
        written.chars().all(|c| !c.is_ascii() || c.is_ascii_alphabetic() || c == '\'') && !written.contains('\u{ad}');
    // After a sigil or an operator the word may be a name, or only the tail of a word.
    finding.safe &= !text[..finding.range.start].ends_with(['\\', '$', '%', '@', '&', '=', '+', '^', '~', ']']);
    if finding.suggestions.iter().any(|suggestion| suggestion.contains('\'')) {
        let apostrophe = apostrophe_for(finding, text);
        finding.suggestions.iter_mut().for_each(|suggestion| *suggestion = suggestion.replace('\'', apostrophe));
    }
    if !written.chars().all(char::is_alphabetic) {
        finding.suggestions.iter_mut().for_each(|one| *one = text::keep_dividers(text, finding.range.clone(), one));
    }
}

/// The apostrophe that the word already has. A plain one would end a string in single quotes, in any language.
fn apostrophe_for<'a>(finding: &Finding, text: &'a str) -> &'a str {
    let written = &text[finding.range.clone()];
    let before = text.as_bytes()[..finding.range.start].iter().rev().take(QUOTE_REACH);
    let mut quotes = before.filter(|byte| matches!(byte, b'\'' | b'"'));
    match ["’", "\\'", "''", "'"].into_iter().find(|apostrophe| written.contains(apostrophe)) {
        Some(apostrophe) => apostrophe,
        None if finding.place == Place::String && quotes.next() != Some(&b'"') => "’",
        None => "'",
    }
}
