//! Org.

use super::{Line, Markup, Page, comment, inline};
use crate::text::Format;
use crate::text::reader::Reader;
use crate::text::scan::{ALNUM, BLANK, NAME, Scan, WHITE, is};
use crate::text::token::{Span, Syntax, no_piece};

pub static ORG: Markup = Markup::prose(line, &SYNTAX).comments("#", "");
static SYNTAX: Syntax = Syntax { mark, piece: no_piece };

fn line(reader: &mut Reader, page: &mut Page, line: Line) {
    let bytes = reader.until(line.end);
    let content = line.content(bytes);
    match [content[0], content.at(1)] {
        [b'#', b'+'] => keyword(reader, page, line),
        [b'#', b' ' | b'\n'] => comment::run(reader, page, line, "#"),
        [b':', b' '] => Format::GENERAL.quote(reader, line.text + 1..line.end),
        // A drawer or a property.
        [b':', _] if content.at(content.name_end(1, b"-+")) == b':' => reader.edge(),
        [b'*', _] if line.indent() == 0 && content.at(content.run_end(0)) == b' ' => {
            let last = content.iter().rposition(|&byte| is(byte, BLANK)).unwrap_or(0);
            let has_tags = content[last + 1] == b':' && content.ends_with(b":");
            let title = Line { end: if has_tags { line.text + last } else { line.end }, ..line };
            page.heading(reader, title.from(bytes, bytes.run_end(line.text)));
        }
        [b'\\', _] if content.has(0, "\\begin{") => {
            reader.edge();
            page.take_closed(reader, |line, bytes| line.content(bytes).has(0, "\\end{").then_some(true));
        }
        _ => page.prose(reader, line),
    }
}

fn keyword(reader: &mut Reader, page: &mut Page, line: Line) {
    let bytes = reader.until(line.end);
    let end = bytes.skip(line.text + 2, NAME);
    let is_any =
        |names: &[&str]| names.iter().any(|name| bytes[line.text + 2..end].eq_ignore_ascii_case(name.as_bytes()));
    let rest = line.from(bytes, end + 1);
    reader.edge();
    if is_any(&["title", "subtitle", "caption", "description"]) {
        page.heading(reader, rest);
    } else if is_any(&["begin_src", "begin_example", "begin_export"]) {
        let code = page.take_closed(reader, |line, bytes| {
            let content = line.content(bytes);
            let is_end = content.has_any_case(0, b"#+end_");
            (is_end || content.has_any_case(0, b"#+begin_")).then_some(is_end)
        });
        let language = Format::tagged(&bytes[rest.text..bytes.name_end(rest.text, b"+-")]);
        page.code(reader, language.unwrap_or(Format::GENERAL), code);
    }
}

fn mark(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let bytes = reader.until(span.limit);
    let (mark, next) = (bytes[at], bytes.at(at + 1));
    let opens = !is(reader.before(at), ALNUM) && !is(next, WHITE);
    match mark {
        b'=' | b'~' | b'/' | b'+' if opens => {
            let close = reader.near(at, span.limit, |bytes| {
                let mut marks = memchr::memchr_iter(mark, bytes.rest(at + 2)).map(|offset| at + 2 + offset);
                marks.find(|&close| !is(bytes[close - 1], WHITE) && !is(bytes.at(close + 1), ALNUM))
            })?;
            if matches!(mark, b'=' | b'~') {
                return Some(reader.inline_code(at + 1..close, close + 1, span));
            }
            // A path has a second slash within its first token.
            let first = bytes.name_end(at + 1, b".-");
            (first == close || bytes.at(first) != b'/').then(|| {
                reader.phrase(at + 1..close, span);
                close + 1
            })
        }
        b'*' => inline::emphasis(reader, at, span),
        b'$' => inline::dollar_maths(reader, at, span),
        b'\\' if next == b'(' => inline::enclosed(reader, at, "\\)", span),
        b'\\' if next == b'[' => inline::enclosed(reader, at, "\\]", span),
        b'<' if next == b'<' => inline::enclosed(reader, at, ">>", span),
        b'[' if bytes.has(at, "[fn:") => Some(reader.opaque_until(bytes.name_end(at + 4, b"-"))),
        b'[' if bytes.has(at, "[cite") => inline::enclosed(reader, at, "]", span),
        b'[' if next == b'[' => {
            let target_end = inline::closing(reader, at + 1, span)?;
            if bytes.at(target_end + 1) != b'[' {
                return Some(reader.opaque_until(target_end + 1));
            }
            let text_end = inline::closing(reader, target_end + 1, span)?;
            reader.phrase(target_end + 2..text_end, span);
            Some(text_end + 1 + usize::from(bytes.at(text_end + 1) == b']'))
        }
        _ => None,
    }
}
