//! Readers of text that is laid out in lines: documents, comments and line-based data files.

mod asciidoc;
mod bibtex;
pub mod comment;
mod data;
mod entity;
pub mod html;
pub mod inline;
pub mod latex;
pub mod manual;
pub mod markdown;
mod messages;
mod myst;
mod org;
pub mod plain;
mod rst;
mod rtf;
pub mod subtitles;
pub mod table;
mod template;
pub mod texinfo;
mod typst;
mod yaml;

use std::ops::Range;

use super::reader::Reader;
use super::scan::{BLANK, DIGIT, LOWER, Scan, UPPER, WHITE, is};
use super::token::{SHORT_LINE, Span, Syntax};
use super::{Format, Place};

/// A line-based format.
pub struct Markup {
    /// Reads a line that is not blank, and any that belong to it.
    pub line: fn(&mut Reader, &mut Page, Line),
    pub syntax: &'static Syntax,
    pub place: Place,
    pub comment_marks: Option<(&'static str, &'static str)>,
    /// A line break may end a sentence that has no full stop.
    pub loose_lines: bool,
}

impl Markup {
    pub const fn prose(line: fn(&mut Reader, &mut Page, Line), syntax: &'static Syntax) -> Self {
        Self { line, syntax, place: Place::Prose, comment_marks: None, loose_lines: false }
    }

    /// A format whose text is the values of data.
    pub const fn strings(line: fn(&mut Reader, &mut Page, Line), syntax: &'static Syntax) -> Self {
        Self { place: Place::String, ..Self::prose(line, syntax) }
    }

    pub const fn comments(self, open: &'static str, close: &'static str) -> Self {
        Self { comment_marks: Some((open, close)), ..self }
    }
}

/// What begins each line of a comment.
#[derive(Clone, Copy, PartialEq)]
pub enum Leader {
    None,
    /// The mark of a line comment.
    Mark(&'static str),
    /// The optional `*` inside a block comment.
    Star,
}

#[derive(Clone, Copy, Default)]
pub struct Line {
    /// After the leader.
    pub start: usize,
    /// After the indentation.
    pub text: usize,
    /// Before trailing white space.
    pub end: usize,
    /// The start of the next line.
    pub next: usize,
}

impl Line {
    pub fn at(bytes: &[u8], at: usize, leader: Leader) -> Self {
        let end = bytes.line_end(at);
        let next = bytes.next_line(end);
        let line = &bytes[..at + bytes[at..end].trim_ascii_end().len()];
        let first = line.skip(at, BLANK);
        let start = match leader {
            Leader::Mark(mark) if line.has(first, mark) => {
                let end = line.run_end(first + mark.len() - 1);
                end + usize::from(
                    matches!(line.at(end), b'!' | b'<' | b':' | b'|' | b'\'') && is(line.at(end + 1), WHITE),
                )
            }
            Leader::Star if line.at(first) == b'*' => line.run_end(first),
            _ => at,
        };
        Self { start, text: line.skip(start.max(first), BLANK), end: line.len(), next }
    }

    pub fn is_blank(self) -> bool {
        self.text == self.end
    }

    pub fn indent(self) -> usize {
        self.text - self.start
    }

    pub fn content(self, bytes: &[u8]) -> &[u8] {
        &bytes[self.text..self.end]
    }

    /// The same line, with its text starting at the first mark from `at` on.
    pub fn from(self, bytes: &[u8], at: usize) -> Self {
        Self { text: bytes[..self.end].skip(at.min(self.end), BLANK), ..self }
    }

    /// The end of a bullet or an item's number.
    pub fn list_marker(self, bytes: &[u8]) -> Option<usize> {
        let bytes = &bytes[..self.end];
        let digits = bytes.skip(self.text, DIGIT);
        let end = match bytes.at(digits) {
            b'-' | b'*' | b'+' if digits == self.text => digits + 1,
            b'.' | b')' if (1..=3).contains(&(digits - self.text)) => digits + 1,
            _ => return None,
        };
        is(bytes.at(end), WHITE).then_some(end)
    }

    /// Whether the line is one punctuation mark, three times or more.
    pub fn is_rule(self, bytes: &[u8]) -> bool {
        let content = self.content(bytes);
        content.len() >= 3 && content[0].is_ascii_punctuation() && content.run_end(0) == content.len()
    }
}

/// A run of lines being read.
pub struct Page {
    /// The start of the next line.
    pub at: usize,
    pub end: usize,
    pub leader: Leader,
    /// How a code block that names no language is read.
    pub examples: Format,
    pub previous: Line,
    /// The column at which the text of the current list item starts.
    pub list_indent: usize,
    markup: &'static Markup,
}

impl Page {
    pub fn new(markup: &'static Markup, range: Range<usize>) -> Self {
        Self {
            at: range.start,
            end: range.end,
            leader: Leader::None,
            examples: Format::GENERAL,
            previous: Line::default(),
            list_indent: 0,
            markup,
        }
    }

    /// Reads to the end of the page or of the block, and returns that point.
    pub fn read(mut self, reader: &mut Reader) -> usize {
        let bytes = reader.until(self.end);
        while self.at < self.end {
            let line = Line::at(bytes, self.at, self.leader);
            if std::mem::take(&mut reader.has_columns)
                || line.is_blank()
                || reader.is_overlong(self.at)
                || line.list_marker(bytes).is_some()
                || self.markup.loose_lines && !wraps(self.previous.content(bytes), line.content(bytes))
            {
                reader.edge();
            }
            if line.is_blank() {
                self.at = line.next;
            } else {
                let is_fresh = line.indent() == 0 || self.list_indent == 0;
                if is_fresh && reader.ends_block(self.at, self.previous.is_blank()) {
                    return self.at;
                }
                self.at = line.next;
                (self.markup.line)(reader, &mut self, line);
            }
            self.previous = line;
        }
        self.end
    }

    /// The next line, without moving on to it.
    pub fn peek(&self, reader: &Reader) -> Line {
        Line::at(reader.until(self.end), self.at, self.leader)
    }

    pub fn span(&self, end: usize) -> Span {
        Span { limit: self.end, ..Span::new(self.markup.place, self.markup.syntax, end) }
    }

    /// Reads the line as running text, and any lines that a construct in it runs on to.
    pub fn prose(&mut self, reader: &mut Reader, line: Line) {
        let mut at = reader.prose(line.text, &self.span(line.end));
        while at >= self.at && self.at < self.end {
            let rest = self.resume(reader, at);
            at = reader.prose(at, &self.span(rest.end));
        }
    }

    /// Moves on to the line that a construct has run on to, and returns what is left of it from `at`.
    pub fn resume(&mut self, reader: &Reader, at: usize) -> Line {
        let rest = Line::at(reader.until(self.end), at, Leader::None);
        self.at = rest.next;
        rest
    }

    /// Reads the line as text whose words have no neighbours on other lines.
    pub fn heading(&mut self, reader: &mut Reader, line: Line) {
        reader.edge();
        self.prose(reader, line);
        reader.edge();
    }

    /// Looks for the first line that `judge` accepts or refuses, and returns the start of an accepted one.
    pub fn find_line(&self, reader: &mut Reader, mut judge: impl FnMut(Line, &[u8]) -> Option<bool>) -> Option<usize> {
        let mut at = self.at;
        reader.look(at, self.end, |bytes| {
            while at < bytes.len() {
                let line = Line::at(bytes, at, self.leader);
                match judge(line, bytes) {
                    Some(true) => return Ok(at),
                    Some(false) => break,
                    None => at = line.next,
                }
            }
            Err(at)
        })
    }

    /// Moves past the lines that `belongs` accepts, and returns them.
    pub fn take_while(&mut self, reader: &Reader, mut belongs: impl FnMut(Line) -> bool) -> Range<usize> {
        let start = self.at;
        while self.at < self.end {
            let line = self.peek(reader);
            if !belongs(line) {
                break;
            }
            self.at = line.next;
        }
        start..self.at
    }

    /// Moves past the lines that are blank or indented by more than `indent`, and returns them.
    pub fn take_indented(&mut self, reader: &Reader, indent: usize) -> Range<usize> {
        self.take_while(reader, |line| line.is_blank() || line.indent() > indent)
    }

    /// Moves past a block and the line that closes it, and returns the block.
    ///
    /// A block that is not closed is half typed, and ends at the first blank line.
    pub fn take_closed(&mut self, reader: &mut Reader, judge: impl FnMut(Line, &[u8]) -> Option<bool>) -> Range<usize> {
        let Some(end) = self.find_line(reader, judge) else { return self.take_while(reader, |line| !line.is_blank()) };
        let start = std::mem::replace(&mut self.at, end);
        self.at = self.peek(reader).next;
        start..end
    }

    /// Reads whole lines as a code block.
    pub fn code(&self, reader: &mut Reader, format: Format, mut lines: Range<usize>) {
        if self.leader == Leader::None {
            return format.quote(reader, lines);
        }
        while !lines.is_empty() {
            let line = Line::at(reader.until(lines.end), lines.start, self.leader);
            format.quote(reader, line.text..line.end);
            lines.start = line.next;
        }
    }
}

/// Whether a sentence may run from one line on to the next.
fn wraps(line: &[u8], next: &[u8]) -> bool {
    let starts_sentence = is(next.at(0), UPPER) && is(next.at(1), LOWER);
    line.len() >= SHORT_LINE || !starts_sentence && (line.contains(&b' ') || next.contains(&b' '))
}
