//! Finds misspellings where something may depend on them: in a link, a label, a string, code or data.

use std::borrow::Borrow;
use std::cell::LazyCell;
use std::ops::Range;

use aho_corasick::AhoCorasick;
use foldhash::HashSet;

use super::strict::Prose;
use crate::text::Format;

/// Some words, ready to be looked for in any letter case, all in one pass.
pub struct Spellings {
    words: Vec<String>,
    searcher: AhoCorasick,
}

impl Spellings {
    /// `None` if there are no words.
    pub fn new(mut words: Vec<String>) -> Option<Self> {
        if words.is_empty() {
            return None;
        }
        words.sort_unstable();
        words.dedup();
        let searcher = AhoCorasick::builder().ascii_case_insensitive(true).build(&words).ok()?;
        Some(Self { words, searcher })
    }

    /// Each word once.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// The words that the text has anywhere but in plain prose. `format` is asked only if it has one at all, and
    /// gives `None` for a text that is data throughout.
    pub fn depended_on(&self, text: &str, format: impl FnOnce() -> Option<Format>) -> HashSet<&str> {
        self.outside(text, || format().map(|format| Prose::read(format, text)))
    }

    pub(super) fn outside<P: Borrow<Prose>>(&self, text: &str, read: impl FnOnce() -> Option<P>) -> HashSet<&str> {
        let prose = LazyCell::new(read);
        let is_prose = |range: &Range<usize>| prose.as_ref().is_some_and(|prose| prose.borrow().holds(range));
        (self.searcher.find_overlapping_iter(text))
            .filter(|found| is_word(text.as_bytes(), found.range()) && !is_prose(&found.range()))
            .map(|found| self.words[found.pattern().as_usize()].as_str())
            .collect()
    }
}

/// Whether the range is a whole word, or a whole part of an identifier.
fn is_word(text: &[u8], range: Range<usize>) -> bool {
    let is_boundary = |at: usize| match (&text[..at], &text[at..]) {
        // The letter belongs to an escape, as in `\n` and `%2F`.
        ([.., b'\\', _] | [.., b'%', _, _], _) if at == range.start => true,
        ([.., a], [b, rest @ ..]) if a.is_ascii_alphabetic() && b.is_ascii_alphabetic() => {
            b.is_ascii_uppercase() && (a.is_ascii_lowercase() || rest.first().is_some_and(u8::is_ascii_lowercase))
        }
        _ => true,
    };
    is_boundary(range.start) && is_boundary(range.end)
}
