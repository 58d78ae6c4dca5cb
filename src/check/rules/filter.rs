//! Turns decisions into findings: leaves out what the user has accepted, and fits suggestions to the text.

use std::ops::Range;

use foldhash::HashSet;

use crate::check::classify::Decision;
use crate::check::rules::directives::Directives;
use crate::check::{Finding, Kind, Options, Unknowns, fold};
use crate::text::{self, Format, Place};

/// How far back to look for the quote that opens a string.
const QUOTE_REACH: usize = 400;

pub(crate) fn findings(mut decisions: Vec<Decision>, text: &str, format: Format, options: &Options) -> Vec<Finding> {
    let own: HashSet<u32> =
        decisions.iter().filter_map(|one| one.identifier).filter(|id| id.1).map(|id| id.0).collect();
    decisions.retain_mut(|Decision { finding, identifier, .. }| {
        let is_borrowed = identifier.is_some_and(|(key, _)| !own.contains(&key));
        if is_borrowed {
            finding.kind = Kind::Unknown;
        }
        (!is_borrowed || options.unknowns == Unknowns::Everywhere) && options.kinds.contains(&finding.kind)
    });
    if decisions.is_empty() {
        return Vec::new();
    }
    decisions.sort_by_key(|decision| decision.finding.range.start);
    let directives = Directives::read(text);
    drop_skipped(&mut decisions, text, &directives, options);
    if !(options.accepted.is_empty() && directives.words.is_empty() && directives.words_on_lines.is_empty()) {
        drop_accepted(&mut decisions, text, format, |folded, at| {
            directives.accepts(folded, at)
                || (options.accepted.contains(folded) && !options.forbidden.contains_key(folded))
        });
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
    let matches =
        options.ignored_patterns.iter().flat_map(|pattern| pattern.find_iter(text)).map(|found| found.range());
    let skipped = merged(matches.chain(directives.skipped.iter().cloned()).collect());
    decisions.retain(|Decision { finding: Finding { range, .. }, .. }| {
        let next = skipped.get(skipped.partition_point(|skipped| skipped.end <= range.start));
        next.is_none_or(|skipped| skipped.start >= range.end)
    });
}

/// `accepts` takes a folded word or identifier, and its place.
fn drop_accepted(decisions: &mut Vec<Decision>, text: &str, format: Format, accepts: impl Fn(&str, usize) -> bool) {
    // Remembered, since one identifier may have any number of parts.
    let (mut identifier, mut is_identifier_accepted) = (0..0, false);
    decisions.retain(|Decision { finding, respelled, .. }| {
        let range = &finding.range;
        if finding.place == Place::Code && range.end > identifier.end {
            identifier = text::identifier_around(format, text, range.clone());
            is_identifier_accepted = accepts(&fold(&text[identifier.clone()]), range.start);
        }
        let word = respelled.as_deref().map_or_else(|| fold(&text[range.clone()]), str::to_owned);
        let has_accepted_half =
            finding.kind == Kind::Misspelling && word.split(' ').any(|half| accepts(half, range.start));
        !(has_accepted_half
            || accepts(&word, range.start)
            || (is_identifier_accepted && identifier.contains(&range.start)))
    });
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
