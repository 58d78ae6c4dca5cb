//! MyST's labels, roles and directives, which bring reStructuredText's into Markdown.

use std::ops::Range;

use super::{Line, Page, rst};
use crate::text::Format;
use crate::text::reader::Reader;
use crate::text::scan::{LETTER, NAME, Scan, is};
use crate::text::token::Span;

/// Directives whose argument is a path or a label, and whose body is prose.
const CAPTIONED: &str = "figure figure-md image glossary epigraph margin grid tab-set div only";
/// Directives of common extensions whose argument is a title.
const TITLED: &str = "dropdown card grid-item-card tab-item tab exercise";

/// Whether the line is a label such as `(name)=`.
pub fn is_target(content: &[u8]) -> bool {
    content.ends_with(b")=")
}

/// `` {role}`content` ``.
pub fn role(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let bytes = reader.until(span.end);
    let close = bytes.name_end(at + 1, b":-+");
    if close == at + 1 || !bytes.has(close, "}`") || bytes.at(close + 2) == b'`' || is(reader.before(at), NAME) {
        return None;
    }
    rst::role_content(reader, &bytes[at + 1..close], close + 1, span)
}

/// How the body of a directive is read.
pub enum Directive {
    Prose(Format),
    Code(Format),
    Skipped,
}

impl Directive {
    /// Reads the title and the options, if the rest of a fence's line names a directive.
    pub fn open(reader: &mut Reader, page: &mut Page, info: Line) -> Option<Self> {
        let bytes = reader.until(info.end);
        let close = bytes.name_end(info.text + 1, b":-");
        if bytes.at(info.text) != b'{' || bytes.at(close) != b'}' {
            return None;
        }
        let (name, argument) = (&bytes[info.text + 1..close], info.from(bytes, close + 1));
        let is_titled = name.is_in(rst::PROSE_DIRECTIVES) || name.is_in(TITLED);
        let directive = match name {
            b"eval-rst" => Self::Prose(Format::named("rst")),
            _ if is_titled || name.is_in(CAPTIONED) => Self::Prose(Format::named("markdown")),
            _ if name.is_in(rst::SKIPPED_DIRECTIVES) => Self::Skipped,
            _ if name.is_in(rst::CODE_DIRECTIVES) || name == b"code-cell" => {
                Self::Code(Format::tagged(argument.content(bytes)).unwrap_or(Format::GENERAL))
            }
            _ => return None,
        };
        if is_titled {
            reader.passage(argument.text..argument.end, page.span(info.end).place, page.span(info.end).syntax);
        }
        loop {
            let option = page.peek(reader);
            let content = option.content(reader.bytes);
            if content.at(0) != b':' || !is(content.at(1), LETTER) {
                return Some(directive);
            }
            page.at = option.next;
            if content[..content.name_end(1, b"-")].is_in(":alt :caption") {
                rst::structure(reader, page, option);
                reader.edge();
            }
        }
    }

    pub fn read(self, reader: &mut Reader, page: &Page, body: Range<usize>) {
        match self {
            Self::Prose(format) => format.embed(reader, body),
            Self::Code(format) => page.code(reader, format, body),
            Self::Skipped => {}
        }
    }
}

/// Reads a directive between lines of colons, if the line opens one.
pub fn colon_fence(reader: &mut Reader, page: &mut Page, line: Line) -> bool {
    let fence = &reader.bytes[line.text..reader.bytes.run_end(line.text)];
    let Some(directive) = Directive::open(reader, page, line.from(reader.bytes, line.text + fence.len())) else {
        return false;
    };
    let body = page.take_closed(reader, |line, bytes| (line.content(bytes) == fence).then_some(true));
    directive.read(reader, page, body);
    reader.edge();
    true
}
