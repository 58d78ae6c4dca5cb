//! One lexer for every programming language. A language is a row of `table`.

mod declarations;
mod jsx;
pub mod keys;
mod language;
mod oddities;
mod punctuation;
mod strings;
pub mod table;

use std::ops::Range;

use declarations::Context;
pub use language::{Habit, Language};
pub use strings::{ESCAPED, Literal};

use super::markup::{Leader, Line, comment};
use super::reader::Reader;
use super::scan::{BLANK, DIGIT, LOWER, NAME, NEWLINE, Scan, UNDERSCORE, UPPER, WHITE, WIDE, class, is, skip_run};
use super::token::nonword;

/// A run of line comments is divided at its first paragraph break after this many bytes.
const LONG_COMMENT: usize = 2048;

/// Past this length a block ends even inside brackets.
const LONG_BLOCK: usize = 8192;

pub struct Lexer<'r, 'a> {
    reader: &'r mut Reader<'a>,
    /// The text up to the end of the code.
    bytes: &'a [u8],
    language: &'static Language,
    context: Context,
    line_start: usize,
}

/// Reads to the end of `range` or of the block, and returns that point.
pub fn read(reader: &mut Reader, language: &'static Language, range: Range<usize>) -> usize {
    reader.edge();
    let bytes = reader.until(range.end);
    Lexer { reader, bytes, language, context: Context::default(), line_start: range.start }.run(range.start)
}

impl Lexer<'_, '_> {
    fn run(&mut self, mut at: usize) -> usize {
        let bytes = self.bytes;
        let mut blank_until = None;
        while at < bytes.len() {
            let byte = bytes[at];
            if self.language.openers[byte as usize]
                && let Some(end) = self.opening(at)
            {
                self.reader.edge();
                at = end;
                continue;
            }
            at = match class(byte) {
                BLANK => bytes.skip(at + 1, BLANK),
                LOWER | UPPER | UNDERSCORE | WIDE => self.name(at),
                DIGIT => {
                    self.context.value();
                    nonword::number(bytes, at)
                }
                NEWLINE => {
                    let next = bytes.next_line(at);
                    let first = skip_run(bytes, next, bytes.len(), BLANK);
                    self.context.line_break();
                    if is(bytes.at(first), NEWLINE) {
                        self.context = Context::default();
                        blank_until = Some(first);
                    } else if (self.context.is_initial() || next - self.reader.start > LONG_BLOCK)
                        && self.reader.ends_block(next, blank_until == Some(at))
                    {
                        return next;
                    }
                    self.line_start = next;
                    first
                }
                _ => self.punctuation(at),
            };
            // Most tokens have one space or none after them, and this takes no branch.
            at += usize::from(bytes.at(at) == b' ');
        }
        bytes.len()
    }

    #[inline]
    fn name(&mut self, at: usize) -> usize {
        let mut end = skip_run(self.bytes, at, self.bytes.len(), NAME | WIDE);
        if self.language.has(Habit::BARE_ARGUMENTS)
            && let Some(end) = self.bare_argument(at)
        {
            return end;
        }
        if self.language.has(Habit::HYPHENATED_NAMES) {
            end = self.bytes.skip_while(end, |byte| is(byte, NAME | WIDE) || byte == b'-');
        }
        if end == at + 1 {
            self.reader.variable(self.bytes[at]);
        }
        match self.language.role(&self.bytes[at..end]) {
            Some(role) if self.keyword(role, at..end) => {}
            _ => {
                let declared = self.declares(at..end);
                self.reader.identifier(at..end, declared);
            }
        }
        end
    }

    fn bare_argument(&mut self, at: usize) -> Option<usize> {
        let end = nonword::url(self.bytes, at).or_else(|| {
            let is_new = at >= self.reader.examined;
            if is_new {
                self.reader.examined = nonword::chunk_end(self.bytes, at);
            }
            (is_new && nonword::is_nonword(&self.bytes[at..self.reader.examined])).then_some(self.reader.examined)
        })?;
        self.context.value();
        Some(end)
    }

    /// Reads the oddity, comment or string that starts at `at`.
    fn opening(&mut self, at: usize) -> Option<usize> {
        let (bytes, language) = (self.bytes, self.language);
        for (starts, oddity) in &language.oddities {
            if starts.bytes().any(|start| start == bytes[at])
                && let Some(end) = oddity(self, at)
            {
                return Some(end);
            }
        }
        if let Some(&(open, close)) = language.block_comments.iter().find(|(open, _)| bytes.has(at, open)) {
            return Some(self.block_comment(at, open, close));
        }
        if let Some(mark) = language.line_comments.iter().find(|mark| bytes.has(at, mark))
            && (!language.has(Habit::BARE_ARGUMENTS)
                || at == self.line_start
                || matches!(self.reader.before(at), 0..=b' ' | b';'))
        {
            return Some(self.line_comments(at, mark));
        }
        let quote = language.quotes.iter().find(|quote| bytes.has(at, quote.open))?;
        Some(self.string(at + quote.open.len(), *quote))
    }

    /// Reads a line comment together with those that line up below it.
    fn line_comments(&mut self, at: usize, mark: &'static str) -> usize {
        let bytes = self.bytes;
        let mut end = bytes.line_end(at);
        if at == 0 && bytes.has(0, "#!") {
            return end;
        }
        let marks = bytes.run_end(at) - at;
        let mut is_fenced = false;
        loop {
            let next = bytes.next_line(end);
            let first = bytes.skip(next, BLANK);
            if first - next != at - self.line_start || !bytes.has(first, mark) || bytes.run_end(first) - first != marks
            {
                break;
            }
            let text = bytes.skip(first + marks + usize::from(bytes.at(first + marks) == b'!'), BLANK);
            is_fenced ^= bytes.has(text, "```");
            end = bytes.line_end(first);
            if text == end && !is_fenced && end - at > LONG_COMMENT {
                break;
            }
        }
        self.comment(at..end, Leader::Mark(mark));
        self.context.documented = marks == 3;
        end
    }

    /// A comment that is not closed is half typed, and ends with its line.
    fn block_comment(&mut self, at: usize, open: &str, close: &str) -> usize {
        let start = at + open.len();
        let nests = self.language.has(Habit::NESTED_COMMENTS);
        let found = self.reader.look(start, self.bytes.len(), |bytes| comment_end(bytes, start, open, close, nests));
        let end = found.unwrap_or_else(|| self.bytes.line_end(start));
        let bytes = &self.bytes[..end];
        let second_line = Line::at(bytes, bytes.next_line(bytes.line_end(start)), Leader::None);
        let leader = if bytes.at(second_line.text) == b'*' { Leader::Star } else { Leader::None };
        self.comment(bytes.skip_while(start, |byte| b"*!<|".contains(&byte))..end, leader);
        found.map_or(end, |end| end + close.len())
    }

    fn comment(&mut self, range: Range<usize>, leader: Leader) {
        comment::read(self.reader, range, leader, self.language.format);
    }

    /// Reads code that lies inside a string or markup.
    fn embedded(&mut self, range: Range<usize>) {
        self.language.format.embed(self.reader, range);
    }
}

fn comment_end(bytes: &[u8], start: usize, open: &str, close: &str, nests: bool) -> Result<usize, usize> {
    let mut depth = 0;
    let mut from = start;
    for at in memchr::memchr2_iter(open.as_bytes()[0], close.as_bytes()[0], bytes.rest(start)).map(|at| start + at) {
        if at >= from && bytes.has(at, close) {
            if depth == 0 {
                return Ok(at);
            }
            (depth, from) = (depth - 1, at + close.len());
        } else if at >= from && bytes.has(at, open) {
            if nests {
                (depth, from) = (depth + 1, at + open.len());
            } else if is(bytes[at - 1], NEWLINE) && is(bytes.at(bytes.run_end(at + open.len() - 1)), WHITE) {
                // Another comment starts a line, so this one was never closed.
                return Err(at);
            }
        }
    }
    Err(bytes.len())
}
