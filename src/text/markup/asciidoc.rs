//! AsciiDoc.

use super::{Line, Markup, Page, comment, html, inline, markdown};
use crate::text::Format;
use crate::text::reader::Reader;
use crate::text::scan::{LOWER, NAME, Scan, WHITE, is};
use crate::text::token::{Span, Syntax};

pub static ASCIIDOC: Markup = Markup::prose(line, &SYNTAX).comments("//", "");
static SYNTAX: Syntax = Syntax { mark, piece: inline::stars_in_word };

fn line(reader: &mut Reader, page: &mut Page, line: Line) {
    let bytes = reader.until(line.end);
    let content = line.content(bytes);
    match content[0] {
        b'`' if markdown::fence(reader, page, line) => {}
        _ if line.is_rule(bytes) => delimited(reader, page, line, b""),
        b'/' if content.has(0, "//") => comment::run(reader, page, line, "//"),
        b'[' if content.ends_with(b"]") => {
            let next = page.peek(reader);
            reader.edge();
            if next.is_rule(reader.bytes) {
                page.at = next.next;
                delimited(reader, page, next, content);
            }
        }
        b':' if content.at(content.name_end(1, b"-!")) == b':' => {
            let value = line.from(bytes, bytes.name_end(line.text + 1, b"-!") + 1);
            reader.quoting(true, |reader| page.heading(reader, value));
        }
        b'=' | b'.' | b'*' if is(content.at(content.run_end(0)), WHITE) || content[0] == b'.' => {
            let text = line.from(bytes, bytes.run_end(line.text));
            reader.edge();
            page.prose(reader, text);
            if content[0] == b'=' || text.text == line.text + 1 {
                reader.edge();
            }
        }
        _ if line.indent() > 0 && page.previous.is_blank() && line.list_marker(bytes).is_none() => {
            let rest = page.take_while(reader, |line| !line.is_blank());
            page.code(reader, Format::GENERAL, line.start..rest.end);
        }
        _ => page.prose(reader, line),
    }
}

/// Reads a listing, literal, passthrough or comment block. Other blocks hold ordinary text.
fn delimited(reader: &mut Reader, page: &mut Page, line: Line, attributes: &[u8]) {
    let delimiter = line.content(reader.bytes);
    reader.edge();
    let is_underline = attributes.is_empty() && page.previous.end - page.previous.text == delimiter.len();
    if delimiter.len() < 4 || !b"-.+/".contains(&delimiter[0]) || is_underline {
        return;
    }
    let block = page.take_closed(reader, |line, bytes| (line.content(bytes) == delimiter).then_some(true));
    let language = attributes.split(|byte| b",]".contains(byte)).nth(1).map(<[u8]>::trim_ascii);
    match delimiter[0] {
        b'/' => comment::block(reader, block),
        b'+' => {}
        _ => page.code(reader, language.and_then(Format::tagged).unwrap_or(Format::GENERAL), block),
    }
}

fn mark(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let bytes = reader.until(span.end);
    let next = bytes.at(at + 1);
    match bytes[at] {
        b'`' => inline::backticks(reader, at, span),
        b'*' | b'#' => inline::emphasis(reader, at, span),
        b'{' => inline::braces(reader, at, span),
        b'&' => html::reference(reader, at, span),
        b'+' if is(next, NAME) && !is(reader.before(at), NAME) => inline::enclosed(reader, at + 1, "+", span),
        b'[' if matches!(next, b'[' | b'#' | b'.') => inline::enclosed(reader, at, "]", span),
        // The label of a cross reference, which its text may follow.
        b'<' if next == b'<' => Some(reader.opaque_until(bytes.name_end(at + 2, b"-.#/:"))),
        b':' => {
            let name = reader.word_ending_at(at).filter(|name| is(name[0], LOWER) && !is(next, WHITE))?;
            if name.is_in("stem latexmath asciimath pass kbd") {
                reader.retract(at);
                return inline::enclosed(reader, at, "]", span);
            }
            let open = bytes[..bytes.len().min(at + 256)].name_end(at, b":/.-#{}");
            (bytes.at(open) == b'[').then(|| {
                reader.retract(at);
                reader.opaque_until(open + 1)
            })
        }
        _ => None,
    }
}
