//! Typst.

use super::{Line, Markup, Page, comment, inline, markdown};
use crate::text::reader::Reader;
use crate::text::scan::{LETTER, NAME, Scan, WHITE, is};
use crate::text::token::{Span, Syntax};
use crate::text::{Format, Place};

pub static TYPST: Markup = Markup::prose(line, &SYNTAX).comments("//", "");
static SYNTAX: Syntax = Syntax { mark, piece: inline::stars_in_word };

fn line(reader: &mut Reader, page: &mut Page, line: Line) {
    let bytes = reader.until(line.end);
    match bytes[line.text] {
        b'`' if markdown::fence(reader, page, line) => {}
        b'/' if bytes.has(line.text, "//") => comment::run(reader, page, line, "//"),
        b'=' => page.heading(reader, line.from(bytes, bytes.run_end(line.text))),
        _ => page.prose(reader, line),
    }
}

fn mark(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let bytes = reader.until(span.end);
    let next = bytes.at(at + 1);
    match bytes[at] {
        b'`' => inline::backticks(reader, at, span),
        b'*' => inline::emphasis(reader, at, span),
        b'~' => Some(at + 1),
        b'\\' if next.is_ascii_punctuation() => Some(reader.opaque_until(at + 2)),
        b'$' => {
            let close = reader.seek(at, span.limit, |bytes| bytes.find(at + 1, b"$"))?;
            // Maths has space inside both signs or neither; otherwise the first sign was left open.
            (is(next, WHITE) == is(reader.bytes[close - 1], WHITE)).then(|| reader.slot(close + 1, span))
        }
        b'<' | b'@' if is(next, LETTER) => Some(reader.opaque_until(label_end(bytes, at + 1))),
        b'/' if next == b'/' => {
            comment::trailing(reader, at..span.end, "//");
            Some(span.end)
        }
        b'/' if next == b'*' => {
            let close = reader.seek(at, span.limit, |bytes| bytes.find(at + 2, b"*/"))?;
            reader.passage(at + 2..close, Place::Comment, &SYNTAX);
            Some(close + 2)
        }
        b'#' if is(next, LETTER) || matches!(next, b'(' | b'{') => Some(expression(reader, at + 1, span)),
        _ => None,
    }
}

fn label_end(bytes: &[u8], mut at: usize) -> usize {
    loop {
        at = bytes.name_end(at, b"-");
        if !b".:".contains(&bytes.at(at)) || !is(bytes.at(at + 1), NAME) {
            return at;
        }
        at += 1;
    }
}

/// Reads the code after a `#`. Content in square brackets that follows it is left to be read as markup.
fn expression(reader: &mut Reader, start: usize, span: &Span) -> usize {
    let bytes = reader.until(span.limit);
    let mut end = label_end(bytes, start);
    let is_statement = bytes[start..end].is_in("let set show import include if for while");
    loop {
        if is_statement {
            end = bytes.skip_while(end, |byte| !b"({[\r\n".contains(&byte));
        }
        let is_open = matches!(bytes.at(end), b'(' | b'{');
        match is_open.then(|| reader.seek(end, span.limit, |bytes| bytes.matching(end))).flatten() {
            Some(close) => end = close + 1,
            None => break,
        }
    }
    reader.opaque();
    let (code, mut at) = (&bytes[..end], start);
    while let Some(open) = code.find(at, b"[")
        && let Some(close) = reader.seek(open, end, |bytes| bytes.matching(open))
    {
        Format::named("typst-code").embed(reader, at..open);
        reader.passage(open + 1..close, span.place, &SYNTAX);
        at = close + 1;
    }
    Format::named("typst-code").embed(reader, at..end);
    reader.opaque_until(end)
}
