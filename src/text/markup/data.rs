//! Line-based data: settings, tables, patches and lists of patterns.

use super::{Line, Markup, Page, comment, plain};
use crate::text::code::{ESCAPED, keys};
use crate::text::reader::Reader;
use crate::text::scan::Scan;
use crate::text::{Format, Place};

pub static INI: Markup = data(ini_line).comments("#", "");
pub static TABLE: Markup = data(table_line);
pub static PATCH: Markup = data(patch_line);
pub static PATTERNS: Markup = data(pattern_line).comments("#", "");

const fn data(line: fn(&mut Reader, &mut Page, Line)) -> Markup {
    Markup::strings(line, &ESCAPED)
}

fn ini_line(reader: &mut Reader, page: &mut Page, line: Line) {
    let bytes = reader.until(line.end);
    match bytes[line.text] {
        b'#' => comment::run(reader, page, line, "#"),
        b';' => comment::run(reader, page, line, ";"),
        b'[' => reader.identifiers(line.text..line.end, bytes.at(bytes.name_end(line.text + 1, b"-")) == b']'),
        _ => {
            let sign = bytes.name_end(line.text, b" \t.-[]@");
            let value = if matches!(bytes.at(sign), b'=' | b':') { sign } else { line.text };
            keys::read(reader, line.text..value, bytes.rest(value + 1));
            // A key such as `Name[de]` holds a translation.
            if !bytes[line.text..value].trim_ascii_end().ends_with(b"]") {
                page.heading(reader, line.from(bytes, value + usize::from(value > line.text)));
            }
        }
    }
}

fn table_line(reader: &mut Reader, _: &mut Page, line: Line) {
    let (mut start, mut in_quotes) = (line.text, false);
    for at in line.text..=line.end {
        let byte = reader.until(line.end).at(at);
        in_quotes ^= byte == b'"';
        if at == line.end || !in_quotes && b",;\t".contains(&byte) {
            reader.passage(start..at, Place::String, &plain::SYNTAX);
            start = at + 1;
        }
    }
}

/// Only added lines are the author's own, and a fix to any line could stop the patch from applying.
fn patch_line(reader: &mut Reader, _: &mut Page, line: Line) {
    let content = line.content(reader.bytes);
    if line.indent() > 0 || content.has(0, "+++ ") || b"-@\\".contains(&content[0]) || content.has(0, "diff ") {
        return;
    }
    Format::GENERAL.quote(reader, line.text + usize::from(content[0] == b'+')..line.end);
}

fn pattern_line(reader: &mut Reader, page: &mut Page, line: Line) {
    if reader.bytes[line.text] == b'#' {
        comment::run(reader, page, line, "#");
    }
}
