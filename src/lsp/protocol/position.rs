//! The protocol's positions: lines that end in LF, CRLF or CR, and columns in UTF-16 units.

use std::ops::Range;

use memchr::{memchr_iter, memchr2, memrchr2};
use ropey::Rope;
use tower_lsp::lsp_types::{self as lsp, Position};

/// Turns byte offsets into positions. Ascending offsets cost one pass over the text in all.
pub struct Positions<'a> {
    text: &'a str,
    origin: Position,
    offset: usize,
    position: Position,
}

impl<'a> Positions<'a> {
    /// `after_mark` says that the client's text has a byte order mark before `text`.
    pub fn new(text: &'a str, after_mark: bool) -> Self {
        let origin = Position::new(0, after_mark.into());
        Self { text, origin, offset: 0, position: origin }
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    pub fn range(&mut self, range: &Range<usize>) -> lsp::Range {
        lsp::Range::new(self.at(range.start), self.at(range.end))
    }

    fn at(&mut self, offset: usize) -> Position {
        if offset < self.offset {
            (self.offset, self.position) = (0, self.origin);
        }
        let bytes = self.text.as_bytes();
        let mut passed = &self.text[self.offset..offset];
        if let Some(last_break) = memrchr2(b'\n', b'\r', passed.as_bytes()) {
            let feeds = memchr_iter(b'\n', passed.as_bytes()).count();
            let returns = memchr_iter(b'\r', passed.as_bytes());
            let lone_returns = returns.filter(|at| bytes.get(self.offset + at + 1) != Some(&b'\n')).count();
            self.position = Position::new(self.position.line + (feeds + lone_returns) as u32, 0);
            passed = &passed[last_break + 1..];
        }
        self.position.character += if passed.is_ascii() { passed.len() } else { passed.encode_utf16().count() } as u32;
        self.offset = offset;
        self.position
    }
}

/// The line that holds `offset`, without its end.
pub fn line_around(text: &str, offset: usize) -> Range<usize> {
    let (before, after) = text.as_bytes().split_at(offset);
    memrchr2(b'\n', b'\r', before).map_or(0, |at| at + 1)..offset + memchr2(b'\n', b'\r', after).unwrap_or(after.len())
}

/// A position past the end of its line or of the text means that end.
pub fn char_index(rope: &Rope, position: Position) -> usize {
    let Some(line) = rope.get_line(position.line as usize) else { return rope.len_chars() };
    let line_end = line.chars_at(line.len_chars()).reversed().take_while(|c| matches!(c, '\n' | '\r')).count();
    let column = (position.character as usize).min(line.len_utf16_cu() - line_end);
    rope.line_to_char(position.line as usize) + line.utf16_cu_to_char(column)
}

/// How many bytes of whole characters two texts share at their starts, and then at their ends.
pub fn unchanged_ends(old: &str, new: &str) -> (usize, usize) {
    let (prefix, suffix) = crate::check::analysis::unchanged_ends(old.as_bytes(), new.as_bytes());
    (new.floor_char_boundary(prefix), new.len() - new.ceil_char_boundary(new.len() - suffix))
}

/// Where a range of an old text stands in a new one, given their [`unchanged_ends`]; `None` if the edit lies in it.
pub fn moved(
    range: Range<usize>,
    (prefix, suffix): (usize, usize),
    old_length: usize,
    length: usize,
) -> Option<Range<usize>> {
    if range.end <= prefix {
        return Some(range);
    }
    (range.start >= old_length - suffix).then(|| range.start + length - old_length..range.end + length - old_length)
}
