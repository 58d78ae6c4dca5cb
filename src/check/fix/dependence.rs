//! Finds misspellings where something may depend on them: in a link, a label, a string, code or data.

use std::ops::Range;

use foldhash::HashSet;
use regex::bytes::{Regex, RegexBuilder};

use super::strict::Prose;
use crate::text::Format;

/// Some words in lower case, ready to be looked for in any letter case, all in one pass.
pub struct Spellings {
    words: Vec<String>,
    searcher: Regex,
}

/// The places where a text has any of the [`Spellings`], as a word or as a part of an identifier.
pub struct Occurrences<'a>(Vec<(&'a str, Range<usize>)>);

impl Spellings {
    /// `None` if there are no words.
    pub fn new(mut words: Vec<String>) -> Option<Self> {
        if words.is_empty() {
            return None;
        }
        words.sort_unstable();
        words.dedup();
        // Backwards, a word comes before its prefixes, so the longest matches. A pattern in one letter case gets a
        // vectorised search.
        let pattern = words.iter().rev().map(|word| regex::escape(word)).collect::<Vec<_>>().join("|");
        let searcher = RegexBuilder::new(&pattern).size_limit(usize::MAX).build().ok()?;
        Some(Self { words, searcher })
    }

    /// Each word once.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    pub fn find(&self, text: &str) -> Occurrences<'_> {
        let (lower, mut found, mut from) = (text.as_bytes().to_ascii_lowercase(), Vec::new(), 0);
        while let Some(longest) = self.searcher.find(&lower[from..]) {
            let start = from + longest.start();
            // The longest match may run on into the next part of an identifier.
            for end in (start + 1..=from + longest.end()).filter(|&end| is_word(text.as_bytes(), start..end)) {
                let word = self.words.binary_search_by(|word| word.as_bytes().cmp(&lower[start..end]));
                found.extend(word.ok().map(|word| (self.words[word].as_str(), start..end)));
            }
            from = start + 1;
        }
        Occurrences(found)
    }
}

impl<'a> Occurrences<'a> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn words(&self) -> HashSet<&'a str> {
        self.0.iter().map(|(word, _)| *word).collect()
    }

    /// The words that stand anywhere but in what a strict reading of the text calls prose.
    pub fn outside_prose(&self, format: Format, text: &str) -> HashSet<&'a str> {
        self.outside(&self.prose(format, text))
    }

    /// A strict reading of the text, as far as these places need it.
    pub(super) fn prose(&self, format: Format, text: &str) -> Prose {
        Prose::read(format, text, &self.0.iter().map(|(_, range)| range.start).collect::<Vec<_>>())
    }

    pub(super) fn outside(&self, prose: &Prose) -> HashSet<&'a str> {
        self.0.iter().filter(|(_, range)| !prose.holds(range)).map(|(word, _)| *word).collect()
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
