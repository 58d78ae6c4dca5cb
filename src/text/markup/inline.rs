//! Inline constructs that several formats share.

use super::template;
use crate::text::reader::{INLINE_REACH, Reader};
use crate::text::scan::{ALNUM, LETTER, LOWER, NAME, Scan, UPPER, WHITE, WIDE, is};
use crate::text::token::{Piece, Span, fragment};
use crate::text::{Place, english};

/// Code between equal runs of backticks, or between a backtick and an apostrophe.
pub fn backticks(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let bytes = reader.until(span.limit);
    let start = bytes.run_end(at);
    let ticks = start - at;
    let name = bytes.name_end(start, b"-./()");
    if name > start && bytes.at(name) == b'\'' && !is(bytes.at(name + 1), NAME) && bytes.at(name + 1) != b'`' {
        return Some(reader.inline_code(start..name, name + 1, span));
    }
    let close = reader.near(start, span.limit, |bytes| {
        let mut close = bytes.find(start, b"`")?;
        while bytes.run_end(close) - close != ticks {
            close = bytes.find(bytes.run_end(close), b"`")?;
        }
        Some(close)
    });
    let opens_other_code = |close: usize| is(bytes[close - 1], WHITE) && is(bytes.at(close + ticks), NAME);
    Some(match close.filter(|&close| !opens_other_code(close)) {
        Some(close) => reader.inline_code(start..close, close + ticks, span),
        None => {
            reader.pause();
            start
        }
    })
}

/// A run of emphasis marks, which counts as white space when it touches text on exactly one side.
pub fn emphasis(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let bytes = reader.until(span.end);
    let end = bytes.run_end(at);
    let (before, after) = (reader.before(at), bytes.at(end));
    if is(before, WHITE) && is(after, WHITE) || is(before, ALNUM) && is(after, ALNUM) {
        reader.divided_by(at..end);
        reader.opaque();
    }
    // A possessive may follow the closing marks.
    match after == b'\'' && !is(before, WHITE) {
        true => Some(fragment::ending_after_mark(bytes, end).map_or(end, |end| reader.opaque_until(end))),
        false => Some(end),
    }
}

/// Stars inside a word, where another run of them in the same token shows emphasis.
pub fn stars_in_word(bytes: &[u8], start: usize, at: usize) -> Option<Piece> {
    if bytes[at] != b'*' || at == start {
        return None;
    }
    let end = bytes.run_end(at);
    let is_closing = start > 0 && bytes[start - 1] == b'*' || bytes[start..at].iter().rev().any(|&byte| byte == b'*');
    (is_closing || bytes.at(bytes.skip(end, LETTER | WIDE)) == b'*').then(|| Piece::invisible(end))
}

/// Maths between dollar signs. A price is not maths: the signs must hug their content.
pub fn dollar_maths(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let bytes = reader.until(span.limit);
    if bytes.has(at, "$$") {
        return enclosed(reader, at + 2, "$$", span);
    }
    if is(bytes.at(at + 1), WHITE) || bytes.at(at + 1) == b'{' {
        return None;
    }
    let close = reader.near(at, span.limit, |bytes| bytes.find(at + 1, b"$"))?;
    let is_maths = !is(bytes[close - 1], WHITE)
        && (!is(bytes.at(close + 1), ALNUM) || bytes.has(close + 1, english::ORDINAL_ENDING))
        && !bytes[at..close].contains(&b'`');
    is_maths.then(|| reader.slot(close + 1, span))
}

/// Skips from `start` past a `close` that is near.
pub fn enclosed(reader: &mut Reader, start: usize, close: &str, span: &Span) -> Option<usize> {
    let end = reader.near(start, span.limit, |bytes| bytes.find(start, close.as_bytes()))?;
    Some(reader.slot(end + close.len(), span))
}

/// The bracket that closes the one at `at`, if it is near.
pub fn closing(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    reader.near(at, span.limit, |bytes| bytes.matching(at))
}

/// A template's `{{ value }}`, `{% statement %}` or `{#id}`, or a `{placeholder}` with no spaces.
pub fn braces(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let bytes = reader.until(span.limit);
    let close = match ["{{<", "{{%", "{% "].iter().any(|open| bytes.has(at, open)) {
        // A shortcode may have a line for each argument.
        true => reader.seek(at, span.limit.min(at + INLINE_REACH), |bytes| bytes.matching(at)),
        false => closing(reader, at, span),
    }?;
    if span.place == Place::String && is_variant(&bytes[reader.start..at], &bytes[at + 1..close]) {
        return None;
    }
    let is_code = matches!(bytes[at + 1], b'{' | b'%' | b':' | b'.') || !bytes[at..close].contains(&b' ');
    if span.literal.is_none() && matches!(bytes[at + 1], b'{' | b'%' | b'#') && bytes[at..close].contains(&b' ') {
        return template::tag(reader, at..close + 1, span);
    }
    is_code.then(|| {
        reader.tail(close + 1, span);
        reader.inline_code(at + 1..close, close + 1, span)
    })
}

/// Whether a word in braces is a variant of an ICU message, as in `{n, plural, one{File} other{Files}}`.
fn is_variant(before: &[u8], inside: &[u8]) -> bool {
    const MESSAGE: usize = 200;
    let is_choice = |line: &[u8]| line.holds("plural,") || line.holds("select,");
    is(inside.at(0), UPPER)
        && is(inside.at(1), LOWER)
        && before[before.len().saturating_sub(MESSAGE)..]
            .rsplit(|byte| b"\r\n".contains(byte))
            .next()
            .is_some_and(is_choice)
}
