//! Rich Text Format.

use std::ops::Range;

use super::{Line, Markup, Page};
use crate::text::reader::Reader;
use crate::text::scan::{DIGIT, LETTER, NEWLINE, Scan, is, is_letter};
use crate::text::token::{Piece, Span, Syntax};

pub static RTF: Markup = Markup::prose(line, &SYNTAX);
static SYNTAX: Syntax = Syntax { mark, piece };

// spelt:off
/// Groups that hold no text of the document.
const SKIPPED: &str = "fonttbl colortbl stylesheet info pict object listtable listoverridetable revtbl fldinst \
    listtext pntext filetbl";
const BREAKS: &str = "par pard line tab cell row sect page bullet footnote";
const PAUSES: &str = "lquote rquote ldblquote rdblquote emdash endash";
// spelt:on

/// How much formatting may stand between two pieces of a word, in bytes. Word writes about 200.
const LONGEST_FORMATTING: usize = 512;

/// A line break means nothing, and may fall inside a word.
fn line(reader: &mut Reader, page: &mut Page, line: Line) {
    page.prose(reader, line);
    let bytes = reader.until(page.end);
    let end =
        page.at - bytes[reader.start..page.at].iter().rev().take(2).take_while(|&&byte| is(byte, NEWLINE)).count();
    divide(reader, end, page.end);
}

/// The name of the control word at `at`, and the end of its number and the space after it.
fn control_word(bytes: &[u8], at: usize) -> (Range<usize>, usize) {
    let name = at + 1..bytes.skip(at + 1, LETTER);
    let sign = usize::from(bytes.at(name.end) == b'-' && is(bytes.at(name.end + 1), DIGIT));
    let end = bytes.skip(name.end + sign, DIGIT);
    (name, end + usize::from(bytes.at(end) == b' '))
}

/// Leaves alone a word that ends at `at`, if only formatting parts it from more letters.
fn divide(reader: &mut Reader, at: usize, limit: usize) {
    if reader.word_ending_at(at).is_none() {
        return;
    }
    let rest = reader.look(at, limit, |bytes| {
        let (mut end, mut lines) = (at, 0);
        while end < bytes.len() && end - at < LONGEST_FORMATTING && lines < 2 {
            end = match bytes[end] {
                b'{' | b'}' => end + 1,
                b'\r' | b'\n' => {
                    lines += 1;
                    bytes.next_line(end)
                }
                b'\\' => match control_word(bytes, end) {
                    (name, _)
                        if name.is_empty()
                            || bytes[name.clone()].is_in(BREAKS)
                            || bytes[name.clone()].is_in(PAUSES) =>
                    {
                        break;
                    }
                    (_, end) => end,
                },
                _ => return Ok(end),
            };
        }
        Err(end)
    });
    if let Some(rest) = rest {
        reader.divided_by(at..rest);
    }
}

fn mark(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let bytes = reader.until(span.end);
    if !b"{}\\".contains(&bytes[at]) {
        return None;
    }
    if let Some(piece) = piece(bytes, at, at) {
        if piece.letter.is_some_and(is_letter) {
            return Some(reader.token(at, span));
        }
        reader.symbol(piece.letter.unwrap_or(' '), at);
        return Some(piece.end);
    }
    divide(reader, at, span.limit);
    match [bytes[at], bytes.at(at + 1)] {
        [b'{', b'\\'] if bytes.at(at + 2) == b'*' || bytes[control_word(bytes, at + 1).0].is_in(SKIPPED) => {
            let close = reader.seek(at, span.limit, |bytes| bytes.matching(at));
            Some(close.unwrap_or(at) + 1)
        }
        [b'\\', next] if is(next, LETTER) => {
            let (name, end) = control_word(bytes, at);
            if bytes[name.clone()].is_in(BREAKS) {
                reader.edge();
            } else if bytes[name].is_in(PAUSES) {
                reader.pause();
            }
            Some(end)
        }
        [b'\\', b'\n'] => {
            reader.edge();
            Some(at + 1)
        }
        [b'\\', b'~'] => Some(at + 2),
        [b'\\', next] => Some(reader.opaque_until(at + 1 + usize::from(next.is_ascii_punctuation()))),
        _ => Some(at + 1),
    }
}

/// A character by its number, an apostrophe or a soft hyphen. Bytes are taken to be in Windows-1252.
fn piece(bytes: &[u8], _: usize, at: usize) -> Option<Piece> {
    if bytes[at] != b'\\' {
        return None;
    }
    let text = |range: Range<usize>| str::from_utf8(bytes.get(range)?).ok();
    let (name, end) = control_word(bytes, at);
    match &bytes[name.clone()] {
        b"" if bytes.at(at + 1) == b'-' => Some(Piece::invisible(at + 2)),
        b"" if bytes.at(at + 1) == b'\'' => {
            let byte = [u8::from_str_radix(text(at + 2..at + 4)?, 16).ok()?];
            let letter = encoding_rs::WINDOWS_1252.decode_without_bom_handling(&byte).0.chars().next()?;
            Some(Piece::letter(letter, at + 4))
        }
        b"rquote" => Some(Piece::letter('’', end)),
        // Says how many characters stand in for the next, as TextEdit does before each.
        b"uc" if bytes.has(end, "\\u") && is(bytes.at(end + 2), DIGIT) => piece(bytes, end, end),
        b"u" => {
            let code = text(name.end..end)?.trim_end().parse::<i32>().ok()?.rem_euclid(1 << 16);
            let stand_in = if bytes.has(end, "\\'") { 4 } else { usize::from(bytes.at(end) == b'?') };
            let stand_in = if bytes.get(end..end + stand_in).is_some_and(<[u8]>::is_ascii) { stand_in } else { 0 };
            Some(Piece::letter(char::from_u32(code as u32).unwrap_or('…'), end + stand_in))
        }
        _ => None,
    }
}
