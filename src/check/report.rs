//! Turns verdicts into findings: leaves out what the user has accepted, and fits suggestions to the text.

use std::ops::Range;

use foldhash::HashSet;

use super::directives::Directives;
use super::judge::Verdict;
use super::{Finding, Kind, Options, fold};
use crate::text::{self, Format, Place};

/// How far back to look for the quote that opens a string.
const QUOTE_REACH: usize = 400;

pub(super) fn findings(verdicts: Vec<Verdict>, text: &str, format: Format, options: &Options) -> Vec<Finding> {
    if verdicts.is_empty() {
        return Vec::new();
    }
    let own: HashSet<u32> = verdicts.iter().filter_map(|one| one.identifier).filter(|id| id.1).map(|id| id.0).collect();
    let verdicts = verdicts.into_iter().filter_map(|Verdict { finding, identifier }| match identifier {
        Some((key, _)) if !own.contains(&key) => {
            (options.unknowns == super::Unknowns::Everywhere).then_some(Finding { kind: Kind::Unknown, ..finding })
        }
        _ => Some(finding),
    });
    let mut findings: Vec<Finding> = verdicts.filter(|finding| options.kinds.contains(&finding.kind)).collect();
    findings.sort_by_key(|finding| finding.range.start);

    let directives = Directives::read(text);
    let matches =
        options.ignored_patterns.iter().flat_map(|pattern| pattern.find_iter(text)).map(|found| found.range());
    let skipped = merged(matches.chain(directives.skipped.iter().cloned()).collect());
    let has_words =
        !(options.accepted.is_empty() && directives.words.is_empty() && directives.words_on_lines.is_empty());
    let mut identifier = (0..0, false);
    findings.retain(|finding| {
        let range = &finding.range;
        let accepts = |word: &str| {
            let folded = fold(word);
            directives.accepts(&folded, range.start)
                || (options.accepted.contains(&folded) && !options.forbidden.contains_key(&folded))
        };
        if has_words && finding.place == Place::Code && range.end > identifier.0.end {
            let whole = text::identifier_around(format, text, range.clone());
            identifier = (whole.clone(), accepts(&text[whole]));
        }
        let written = &text[range.clone()];
        let is_accepted = || match finding.kind {
            Kind::RepeatedWord => accepts(written),
            _ => written.split(' ').any(accepts) || (identifier.1 && identifier.0.contains(&range.start)),
        };
        let touched = skipped.get(skipped.partition_point(|skipped| skipped.end <= range.start));
        !(touched.is_some_and(|skipped| skipped.start < range.end) || (has_words && is_accepted()))
    });
    findings.dedup_by(|later, kept| {
        let are_rivals = later.range.start < kept.range.end || explain_each_other(kept, later, text);
        if are_rivals && precedence(later) > precedence(kept) {
            std::mem::swap(later, kept);
        }
        are_rivals
    });
    findings.iter_mut().for_each(|finding| fit_to_text(finding, text));
    findings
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

pub(super) fn fit_to_text(finding: &mut Finding, text: &str) {
    let written = &text[finding.range.clone()];
    if finding.kind == Kind::RepeatedWord {
        finding.suggestions = written.split_whitespace().take(1).map(str::to_owned).collect();
        return;
    }
    // A fix would take any markup inside the word with it.
    finding.safe &=
        written.chars().all(|c| !c.is_ascii() || c.is_ascii_alphabetic() || c == '\'') && !written.contains('\u{ad}');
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
