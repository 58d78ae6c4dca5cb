//! YAML: keys are identifiers, and values are strings whether or not they have quotes.

use std::ops::Range;

use super::{Line, Markup, Page, comment, plain};
use crate::text::code::{ESCAPED, keys};
use crate::text::reader::Reader;
use crate::text::scan::{BLANK, NAME, Scan, WHITE, is};
use crate::text::{Format, Place};

pub static YAML: Markup = Markup::strings(line, &plain::SYNTAX).comments("#", "");

const COMMAND_KEYS: &str = "run script command commands cmd entry entrypoint shell before_script after_script";
/// Keys whose value names something elsewhere.
const REFERENCE_KEYS: &str = "uses image repo rev";

fn line(reader: &mut Reader, page: &mut Page, mut line: Line) {
    let bytes = reader.until(line.end);
    if bytes[line.text] == b'#' {
        return comment::run(reader, page, line, "#");
    }
    while bytes.has(line.text, "- ") {
        line = line.from(bytes, line.text + 1);
    }
    let colon = key_end(bytes, line.text);
    let key = &bytes[line.text..colon.unwrap_or(line.text)];
    let mut value = colon.map_or(line, |colon| line.from(bytes, colon + 1));
    if colon.is_some() {
        keys::read(reader, line.text..line.text + key.len(), value.content(bytes));
        reader.edge();
    }
    while matches!(bytes.at(value.text), b'&' | b'*' | b'!') {
        value = line.from(bytes, bytes.skip_while(value.text, |byte| !is(byte, BLANK)));
    }
    let end = value_end(bytes, value.text);
    let scalar = value.text..end;
    match bytes.at(value.text) {
        b'|' | b'>' if bytes[scalar.clone()].trim_ascii().len() <= 3 => {
            comment::trailing(reader, end..line.end, "#");
            let indent = if colon.is_some() { line.indent() } else { line.indent().saturating_sub(2) };
            let block = page.take_indented(reader, indent);
            return read_value(reader, key, block);
        }
        b'"' | b'\'' if !key.is_in(COMMAND_KEYS) => reader.passage(scalar, Place::String, &ESCAPED),
        // A plain scalar may run on from the line before.
        _ if colon.is_none() => reader.phrase(scalar, &page.span(end)),
        _ => read_value(reader, key, scalar),
    }
    comment::trailing(reader, end..line.end, "#");
}

fn read_value(reader: &mut Reader, key: &[u8], value: Range<usize>) {
    if key.is_in(COMMAND_KEYS) {
        Format::named("sh").embed(reader, value);
    } else if !key.is_in(REFERENCE_KEYS) {
        reader.passage(value, Place::String, &plain::SYNTAX);
    }
}

/// The colon after a key.
fn key_end(bytes: &[u8], at: usize) -> Option<usize> {
    let end = match bytes.at(at) {
        quote @ (b'"' | b'\'') => bytes.find(at + 1, &[quote])? + 1,
        _ => bytes.name_end(at, b"-./$<"),
    };
    (bytes.at(end) == b':' && is(bytes.at(end + 1), WHITE)).then_some(end)
}

/// Where the comment after a value starts, or else the end of the line.
fn value_end(bytes: &[u8], start: usize) -> usize {
    let mut quote = None;
    for at in start..bytes.len() {
        match (bytes[at], quote) {
            (b'#', None) if is(bytes[at - 1], BLANK) => return at,
            (mark @ (b'"' | b'\''), None) if at == start || !is(bytes[at - 1], NAME) => quote = Some(mark),
            (mark, Some(open)) if mark == open && bytes[at - 1] != b'\\' && !is(bytes.at(at + 1), NAME) => quote = None,
            _ => {}
        }
    }
    bytes.len()
}
