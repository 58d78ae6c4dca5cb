//! Lines, and what their shapes show in any format.

use std::ops::Range;

use super::prefix;

const TAB_WIDTH: usize = 8;

/// A line without the white space at its ends.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Of `text`, in the whole text.
    pub start: usize,
    pub text: &'a str,
    /// In columns.
    pub indent: usize,
}

/// The lines of a piece of text that starts at `start`.
pub fn split(text: &str, mut start: usize) -> Vec<Line<'_>> {
    let line = |text| {
        let line = Line::new(text, start);
        start += text.len() + 1;
        line
    };
    text.split('\n').map(line).collect()
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str, start: usize) -> Self {
        let space = prefix(text, |c| c == ' ' || c == '\t');
        let indent = space.bytes().map(|byte| if byte == b'\t' { TAB_WIDTH } else { 1 }).sum();
        Self { start: start + space.len(), text: text[space.len()..].trim_end(), indent }
    }

    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end()
    }

    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    /// What follows the first `length` bytes, indented from there.
    pub fn after(&self, length: usize) -> Self {
        Self::new(&self.text[length..], self.start + length)
    }

    /// The text of a list item, at its own column.
    pub fn item(&self) -> Option<Self> {
        let marker = prefix(self.text, |c| !c.is_whitespace());
        let number = marker.strip_suffix(['.', ')']).map(|number| number.trim_start_matches('('));
        let is_number = |number: &str| number == "#" || (number.len() <= 3 && number.parse::<u16>().is_ok());
        let rest = self.after(marker.len());
        ((matches!(marker, "-" | "*" | "+" | "•") || number.is_some_and(is_number)) && !rest.is_blank())
            .then(|| Self { indent: self.indent + marker.chars().count() + rest.indent, ..rest })
    }

    /// A row of one punctuation mark, as under a title or a part of the line above.
    pub fn is_rule(&self) -> bool {
        let first = self.text.chars().next().filter(char::is_ascii_punctuation);
        self.text.len() >= 2 && self.text.chars().all(|c| Some(c) == first || c == ' ')
    }

    /// Whether it starts a session at a shell or an interpreter, so that output follows.
    pub fn is_prompt(&self) -> bool {
        let first = prefix(self.text, |c| c != ' ');
        matches!(first, "$" | "%" | "In" if first != "In" || self.text.starts_with("In ["))
            || (first.ends_with('>') && !first.contains('<') && !matches!(first, "->" | "=>" | "-->"))
    }

    /// Whether it has columns, which a longer or shorter word would push out of line.
    pub fn has_columns(&self) -> bool {
        let is_gap = |(at, _): (usize, &str)| !self.text[..at].ends_with(['.', '!', '?', ':', ')', '"']);
        self.text.contains(|c| matches!(c, '|' | '\t' | '\u{2500}'..='\u{257f}'))
            || (self.text.contains("  ") && (self.text.contains("   ") || self.text.match_indices("  ").any(is_gap)))
    }
}
