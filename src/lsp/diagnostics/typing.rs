//! Holds back the findings that are only due to a word not being finished.

use std::ops::Range;
use std::sync::Arc;

use crate::check::{Finding, Kind};
use crate::lsp::protocol::position::unchanged_ends;
use crate::lsp::snapshot::analysis::Analysis;
use crate::lsp::snapshot::document::{Typing, is_word_char};

/// What the editor was given for one text.
#[derive(Default)]
pub struct Shown {
    text: Arc<String>,
    /// The words that were being typed.
    words: Vec<Range<usize>>,
    /// All findings in order, and whether each was visible.
    findings: Vec<(Range<usize>, Kind, bool)>,
}

impl Shown {
    /// Whether a finding was visible; `None` if there was no such finding.
    fn visibility(&self, range: Range<usize>, kind: Kind) -> Option<bool> {
        let at = self.findings.binary_search_by_key(&range.start, |(range, ..)| range.start).ok()?;
        let (old_range, old_kind, is_visible) = &self.findings[at];
        (*old_range == range && *old_kind == kind).then_some(*is_visible)
    }
}

/// The findings to show while the user types, and the record to pass as `before` next time.
pub fn visible<'a>(analysis: &'a Analysis, typing: Option<&Typing>, before: &Shown) -> (Vec<&'a Finding>, Shown) {
    let cursors = typing.iter().flat_map(|typing| &typing.cursors);
    let words: Vec<_> = cursors.map(|&cursor| word_around(&analysis.text, analysis.offset(cursor))).collect();
    let visibility =
        if words.is_empty() { vec![true; analysis.findings.len()] } else { hold(analysis, &words, before) };
    let all = analysis.findings.iter().zip(visibility);
    let findings = all.clone().map(|(it, is_visible)| (it.range.clone(), it.kind, is_visible)).collect();
    let visible = all.filter_map(|(finding, is_visible)| is_visible.then_some(finding)).collect();
    (visible, Shown { text: Arc::clone(&analysis.text), words, findings })
}

/// Whether each finding is visible while `words` are being typed.
fn hold(analysis: &Analysis, words: &[Range<usize>], before: &Shown) -> Vec<bool> {
    let text = analysis.text.as_str();
    let (prefix, suffix) = unchanged_ends(&before.text, text);
    // What was held back for another word is now due.
    let is_same_word =
        *before.text == text || before.words.iter().any(|word| (word.start..=word.end).contains(&prefix));
    let stood = |range, kind| before.visibility(range, kind).is_some_and(|was_visible| was_visible || !is_same_word);
    let is_visible = |finding: &Finding| {
        let Range { start, end } = finding.range;
        if words.iter().any(|word| start < word.end && word.start < end) {
            return false;
        }
        // A finding that is new in text that has not changed was caused by the unfinished word.
        if end < prefix {
            return stood(start..end, finding.kind);
        }
        if start > text.len() - suffix {
            let old = |at: usize| at + before.text.len() - text.len();
            return stood(old(start)..old(end), finding.kind);
        }
        // Several keys can come at once. Of the words that they finished, only a real one depends on its neighbour.
        let is_beside = |word: &Range<usize>| {
            text.get(end.min(word.end)..start.max(word.start)).is_some_and(|gap| gap.chars().all(char::is_whitespace))
        };
        matches!(finding.kind, Kind::Misspelling | Kind::Unknown) || !words.iter().any(is_beside)
    };
    analysis.findings.iter().map(is_visible).collect()
}

/// The word or identifier that a cursor touches. It is empty once its last letter has been deleted.
fn word_around(text: &str, cursor: usize) -> Range<usize> {
    let (before, after) = text.split_at(cursor);
    before.trim_end_matches(is_word_char).len()..text.len() - after.trim_start_matches(is_word_char).len()
}
