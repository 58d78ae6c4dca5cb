//! Manual pages, in roff or in Perl's POD.

use super::{Line, Markup, Page, comment, inline};
use crate::text::reader::Reader;
use crate::text::scan::{ALNUM, BLANK, LETTER, NAME, Scan, UPPER, is};
use crate::text::token::{Piece, Span, Syntax, no_piece};
use crate::text::{Format, Place};

pub static ROFF: Markup = Markup::prose(roff_line, &ROFF_SYNTAX).comments(".\\\"", "");
pub static POD: Markup = Markup::prose(pod_line, &POD_SYNTAX);
pub static ROFF_SYNTAX: Syntax = Syntax { mark: roff_mark, piece: roff_piece };
static POD_SYNTAX: Syntax = Syntax { mark: pod_mark, piece: no_piece };

fn roff_line(reader: &mut Reader, page: &mut Page, line: Line) {
    let bytes = reader.until(line.end);
    if line.indent() > 0 || !b".'".contains(&bytes[line.text]) {
        return page.prose(reader, line);
    }
    let name_end = bytes.skip(line.text + 1, ALNUM);
    let (name, arguments) = (&bytes[line.text + 1..name_end], line.from(bytes, name_end));
    if name.is_empty() || name.is_in("SH SS Sh Ss Nd IP") {
        page.heading(reader, arguments);
    } else if name.is_in("B I BI BR IB IR RB RI Em Sy") {
        // Bold and italic words are mostly the names of commands and arguments.
        reader.inline_code(arguments.text..line.end, line.end, &page.span(line.end));
    } else if name.is_in("nf EX") {
        let code = page.take_closed(reader, |line, bytes| line.content(bytes).is_in(".fi .EE").then_some(true));
        reader.quoting(true, |reader| reader.passage(code, Place::Prose, &ROFF_SYNTAX));
    } else {
        reader.edge();
    }
}

fn roff_mark(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let bytes = reader.until(span.end);
    if bytes[at] != b'\\' {
        return None;
    }
    let name_end = |at: usize| match bytes.at(at) {
        b'(' => at + 3,
        b'[' => bytes.name_end(at + 1, b"-") + 1,
        _ => at + 1,
    };
    let end = match bytes.at(at + 1) {
        b'"' => {
            reader.edge();
            comment::block(reader, at + 2..span.end);
            span.end
        }
        b'f' => {
            let (start, end) = (name_end(at + 2), bytes.skip(name_end(at + 2), LETTER));
            // One bold or italic word is mostly the name of a command or an argument.
            let is_name = b"BI".contains(&bytes.at(at + 2)) && bytes.has(end, "\\f");
            if is_name {
                reader.quoting(true, |reader| reader.phrase(start..end, span));
            }
            if is_name { end } else { start }
        }
        b's' => bytes.skip_while(at + 2, |byte| b"+-0123456789".contains(&byte)),
        b'&' | b' ' | b'~' | b'c' | b',' | b'/' | b'|' | b'^' => at + 2,
        b'-' if !is(reader.before(at), NAME) || bytes[..at].ends_with(b"\\fB") => {
            let mut end = at;
            while bytes.has(end, "\\-") {
                end = bytes.name_end(end + 2, b"-");
            }
            reader.opaque_until(end)
        }
        b'-' => {
            reader.pause();
            at + 2
        }
        b'*' | b'n' => reader.opaque_until(name_end(at + 2)),
        _ => reader.opaque_until(name_end(at + 1)),
    };
    Some(until_line_break(bytes, at, end))
}

/// An escape that is cut short ends with its line.
fn until_line_break(bytes: &[u8], at: usize, end: usize) -> usize {
    bytes[..end.min(bytes.len())].line_end(at)
}

fn roff_piece(bytes: &[u8], _: usize, at: usize) -> Option<Piece> {
    if let Some(apostrophe) = ["\\(aq", "\\(cq", "\\[aq]", "\\*(Aq"].iter().find(|escape| bytes.has(at, escape)) {
        return Some(Piece::letter('\'', at + apostrophe.len()));
    }
    (bytes.has(at, "\\%") || bytes.has(at, "\\&")).then(|| Piece::invisible(at + 2))
}

fn pod_line(reader: &mut Reader, page: &mut Page, line: Line) {
    let bytes = reader.until(line.end);
    if line.indent() > 0 {
        Format::named("perl").quote(reader, line.text..line.end);
    } else if bytes[line.text] == b'=' {
        page.heading(reader, line.from(bytes, bytes.skip_while(line.text, |byte| !is(byte, BLANK))));
    } else {
        page.prose(reader, line);
    }
}

/// The brackets of `C<code>`, `L<link>` and `B<bold>`.
fn pod_mark(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let code = reader.before(at);
    if reader.bytes[at] != b'<' || !is(code, UPPER) {
        return None;
    }
    let close = inline::closing(reader, at, span)?;
    reader.retract(at);
    if b"BIS".contains(&code) {
        reader.phrase(at + 1..close, span);
        return Some(close + 1);
    }
    Some(reader.inline_code(at + 1..close, close + 1, span))
}
