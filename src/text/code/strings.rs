//! String literals: where they end, and the escapes, placeholders and code inside them.

use std::ops::Range;

use super::declarations::Previous;
use super::language::{Habit, Quote};
use super::{Lexer, keys};
use crate::text::markup::{Leader, html, inline, plain};
use crate::text::reader::Reader;
use crate::text::scan::{ALNUM, BLANK, Class, DIGIT, LETTER, LINK, LOWER, NAME, NEWLINE, Scan, WIDE, is};
use crate::text::token::{Piece, Span, Syntax, nonword};
use crate::text::{Format, Place};

const UNKNOWN: char = char::REPLACEMENT_CHARACTER;

/// How far after a string the one that is joined to it is looked for, in bytes: past a deep indentation.
const JOIN_REACH: usize = 120;

/// The bytes that never close a string or start an escape or code in it.
const ORDINARY: Class = NAME.union(BLANK).union(LINK).union(WIDE);

/// The inside of a string.
pub static ESCAPED: Syntax = Syntax { mark, piece };

/// What the tokenizer needs to know about the string that it is in.
#[derive(Clone, Copy)]
pub struct Literal {
    format: Format,
    quote: Quote,
}

impl Lexer<'_, '_> {
    /// Reads a string whose content starts at `start`. One that is not closed ends with its line.
    pub(super) fn string(&mut self, start: usize, quote: Quote) -> usize {
        let found = self.string_end(start, quote);
        let close = found.unwrap_or_else(|| self.bytes.line_end(start));
        let end = found.map_or(close, |close| close + quote.close.len());
        let stands_alone = self.context.previous == Previous::Start && self.context.parens == 0;
        if quote.close.len() == 3 && stands_alone && self.language.has(Habit::DOCSTRINGS) {
            self.comment(start..close, Leader::None);
        } else if self.language.has(Habit::QUOTED_KEYS)
            && self.bytes.at(self.bytes.skip(end, BLANK)) == b':'
            && !self.bytes[start..close].contains(&b' ')
        {
            keys::read(self.reader, start..close, self.bytes.rest(self.bytes.skip(end, BLANK) + 1));
        } else {
            self.string_content(start..close, quote);
            if is(self.bytes.at(close.wrapping_sub(1)), LETTER) {
                self.concatenation(close, end);
            }
        }
        end
    }

    /// Leaves alone a word that is divided between the string that ends at `end` and what is joined to it.
    fn concatenation(&mut self, close: usize, end: usize) {
        let bytes = &self.bytes[..self.bytes.len().min(end + JOIN_REACH)];
        if matches!(bytes.at(end), b',' | b')' | b';' | b']' | b'}' | b':')
            || self.language.has(Habit::BARE_ARGUMENTS | Habit::HYPHENATED_NAMES)
        {
            return;
        }
        let is_joiner = |byte| {
            is(byte, BLANK) || matches!(byte, b'+' | b'.' | b'&' | b'\\' | b'<' | b'~' | b'^' | b'_' | b'/' | b'|')
        };
        let line_end = bytes.skip_while(end, is_joiner);
        let wraps = is(bytes.at(line_end), NEWLINE);
        let next = if wraps { bytes.skip_while(bytes.next_line(line_end), is_joiner) } else { line_end };
        let joiner = bytes[end..next].trim_ascii();
        let open = next + usize::from(b"fLu@$".contains(&bytes.at(next)));
        if b"\"'".contains(&bytes.at(open))
            && (wraps || !joiner.is_empty() || self.language.has(Habit::TYPE_FIRST | Habit::DOCSTRINGS))
        {
            let is_comment = self.language.line_comments.iter().any(|mark| joiner.holds(mark) || bytes.has(open, mark));
            if !is_comment && !joiner.holds("||") && !joiner.holds("&&") {
                self.reader.divided_by(close..open + 1);
            }
        } else if bytes.at(next) == b'(' && matches!(joiner, b"+" | b"." | b".." | b"<<") {
            // As in `"librar" + (one ? "y" : "ies")`.
            self.reader.stem(close);
        }
    }

    pub(super) fn string_content(&mut self, content: Range<usize>, quote: Quote) {
        let is_module = self.context.importing || self.context.previous == Previous::Importer;
        self.context.value();
        if !is_module && !is_regex(&self.bytes[content.clone()]) {
            let literal = Literal { format: self.language.format, quote };
            let span = Span { literal: Some(literal), ..Span::new(Place::String, &ESCAPED, content.end) };
            self.reader.edge();
            self.reader.phrase(content, &span);
        }
    }

    pub(super) fn string_end(&mut self, start: usize, quote: Quote) -> Option<usize> {
        if !quote.multiline && quote.interpolation.is_none() {
            return closing_quote(self.bytes, start, quote).ok();
        }
        self.reader.look(start, self.bytes.len(), |bytes| {
            let close = closing_quote(bytes, start, quote)?;
            let spans_lines = bytes[..close].line_end(start) < close;
            if spans_lines && opens_another(bytes, close, quote) { Err(close) } else { Ok(close) }
        })
    }
}

pub fn closing_quote(bytes: &[u8], mut at: usize, quote: Quote) -> Result<usize, usize> {
    let close = quote.close.as_bytes()[0];
    let code = quote.interpolation.map_or(close, |open| open.as_bytes()[0]);
    loop {
        at = match quote.multiline {
            true => memchr::memchr3(close, b'\\', code, bytes.rest(at)).map_or(bytes.len(), |offset| at + offset),
            false => bytes.skip_while(at, |byte| {
                is(byte, ORDINARY) || byte != close && byte != b'\\' && byte != code && !is(byte, NEWLINE)
            }),
        };
        if is(bytes.at(at), NEWLINE) {
            return Err(at.min(bytes.len()));
        }
        if bytes.has(at, quote.close) {
            // Where there are no escapes, a doubled quote stands for itself.
            if quote.escapes || quote.close != "'" || bytes.at(at + 1) != close {
                return Ok(at);
            }
            at += 2;
        } else if let Some(open) = quote.interpolation.filter(|open| open.len() > 1 && bytes.has(at, open)) {
            let bracket = at + open.len() - 1;
            at = bytes.matching(bracket).ok_or(bytes.len())? + 1;
            if !quote.multiline && bytes[..at].line_end(bracket) < at {
                return Err(at);
            }
        } else if bytes[at] == b'\\' && quote.escapes {
            at += 2 + usize::from(bytes.has(at + 1, "\r\n"));
        } else {
            at += 1;
        }
    }
}

/// Whether the quote at `at` looks like the start of a string, which means that an earlier one was left open.
fn opens_another(bytes: &[u8], at: usize, quote: Quote) -> bool {
    let after = at + quote.close.len();
    let near = &bytes[..bytes.len().min(after + 200)];
    let rest = &near[after..near.line_end(after)];
    if quote.close.len() > 1 {
        let before = bytes[..at].trim_ascii_end();
        let follows_signature = before.ends_with(b"):") && is(bytes[before.len()], NEWLINE);
        return is(rest.at(0), ALNUM)
            || follows_signature
            || before.ends_with(b" =") && &bytes[before.len()..at] == b" ";
    }
    let code = &rest[..rest.find(0, b" //").or(rest.find(0, b" #")).unwrap_or(rest.len())];
    let quotes = code.iter().filter(|&&byte| byte == bytes[at]).count();
    is(rest.at(0), ALNUM) || quotes % 2 == 1
}

/// Whether a string is a regular expression with no sentence in it.
fn is_regex(content: &[u8]) -> bool {
    let is_syntax = |at: usize| match content[at] {
        b'\\' => b"dwsbDWS.".contains(&content.at(at + 1)),
        b'[' => content.at(at + 1) == b'^' || is(content.at(at + 1), ALNUM) && content.at(at + 2) == b'-',
        _ => content.at(at + 1) == b'?',
    };
    (content.starts_with(b"^") || memchr::memchr3_iter(b'\\', b'[', b'(', content).any(is_syntax))
        && plain::longest_phrase(content) < 2
}

fn mark(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let bytes = reader.until(span.end);
    if let Some(Literal { format, quote }) = span.literal
        && let Some(open) = quote.interpolation
        && bytes.has(at, open)
        && let Some(close) = reader.seek(at, span.end, |bytes| bytes.matching(at + open.len() - 1))
    {
        reader.opaque();
        format.embed(reader, at + open.len()..close);
        reader.tail(close + 1, span);
        return Some(reader.slot(close + 1, span));
    }
    match bytes[at] {
        b'\\' if piece(bytes, at, at).is_none_or(|piece| !piece.letter.is_some_and(char::is_alphabetic)) => {
            Some(escape(reader, at, span))
        }
        b'\\' => Some(reader.token(at, span)),
        b'{' => inline::braces(reader, at, span),
        b'`' => inline::backticks(reader, at, span),
        b'<' => html::tag(reader, at, span, false),
        b'&' => html::reference(reader, at, span),
        _ => None,
    }
}

fn escape(reader: &mut Reader, at: usize, span: &Span) -> usize {
    let bytes = reader.until(span.end);
    let digits = |count: usize| bytes[..bytes.len().min(at + 2 + count)].skip_while(at + 2, |b| b.is_ascii_hexdigit());
    let is_verbatim = span.literal.is_some_and(|literal| literal.quote.verbatim);
    let end = match bytes.at(at + 1) {
        // A path, or TeX.
        b'a'..=b'z' if is_verbatim && is(bytes.at(at + 2), LOWER) => bytes.skip(at + 1, NAME),
        b'\n' | b'\r' => {
            let next = bytes.next_line(at + 1);
            reader.divided_by(at..next);
            return bytes.skip(next, BLANK);
        }
        b'n' | b'r' | b't' | b'f' | b'v' => {
            reader.edge();
            return at + 2;
        }
        b'"' | b'\'' => {
            reader.pause();
            return at + 2;
        }
        b'\\' => bytes.skip(at + 2, NAME),
        b'u' | b'x' | b'N' | b'p' if bytes.at(at + 2) == b'{' => bytes.name_end(at + 3, b" -"),
        b'x' => digits(2),
        b'u' => digits(4),
        b'U' if digits(8) == at + 10 => at + 10,
        b'0'..=b'9' => bytes.skip(at + 1, DIGIT),
        b'a' | b'b' | b'e' => at + 2,
        // No escape, so this is a path or a command of some other language.
        _ => bytes.skip(at + 1, NAME).max(at + 2),
    };
    reader.opaque_until(nonword::terminal_colour(bytes, end).unwrap_or(end))
}

/// An escaped apostrophe or letter, or an accelerator's `&`.
fn piece(bytes: &[u8], start: usize, at: usize) -> Option<Piece> {
    let coded = |digits: Range<usize>, end: usize| {
        let code = u32::from_str_radix(str::from_utf8(bytes.get(digits)?).ok()?, 16).ok()?;
        Some(Piece::letter(char::from_u32(code).filter(|c| !c.is_ascii() || *c == '\'')?, end))
    };
    match [bytes[at], bytes.at(at + 1)] {
        [b'\\' | b'\'', b'\''] => Some(Piece::letter('\'', at + 2)),
        [b'\\', b'u'] if bytes.at(at + 2) == b'{' => {
            let close = bytes.skip(at + 3, ALNUM);
            coded(at + 3..close, close + 1).filter(|_| bytes.at(close) == b'}')
        }
        [b'\\', b'u'] => coded(at + 2..at + 6, at + 6),
        // Bytes in an unknown encoding.
        [b'\\', b'x'] if at > start => coded(at + 2..at + 4, at + 4).map(|piece| Piece::letter(UNKNOWN, piece.end)),
        [b'&', next] => html::piece(bytes, start, at).or_else(|| {
            let end = bytes.skip(at + 1, LETTER);
            let is_label = at > start && is(next, LOWER) && bytes[start].is_ascii_uppercase();
            (is_label && bytes.at(end) != b'=').then(|| Piece::invisible(at + 1))
        }),
        _ => None,
    }
}
