//! The attributes of a tag: those that people read, and the one that names a language.

use std::ops::Range;

use super::{SYNTAX, tag_end};
use crate::text::reader::Reader;
use crate::text::scan::{LETTER, Scan, WHITE, is};
use crate::text::{Declared, Place, declared};

const PROSE_ATTRIBUTES: &str =
    "alt title placeholder label summary aria-label aria-description description caption tooltip";

/// Elements that hold the whole document. Their language is the file's, since a block need not hold them whole.
const ROOTS: &str = "html body article book topic concept task svg";

/// The name and the value of each attribute whose value is in quotes, from `at` to the end of `bytes`.
pub fn pairs(bytes: &[u8], mut at: usize) -> impl Iterator<Item = (&[u8], Range<usize>)> {
    std::iter::from_fn(move || {
        while at < bytes.len() {
            let (start, name_end) = (at, bytes.name_end(at, b"-:@."));
            let quote = bytes.at(name_end + 1);
            at = name_end + 1;
            if bytes.at(name_end) == b'=' && matches!(quote, b'"' | b'\'') {
                let end = bytes.find(name_end + 2, &[quote]).unwrap_or(bytes.len());
                at = end + 1;
                return Some((&bytes[start..name_end], name_end + 2..end));
            }
        }
        None
    })
}

/// Whether people read the value of this attribute.
pub fn is_prose_attribute(name: &[u8]) -> bool {
    name.is_in(PROSE_ATTRIBUTES)
}

/// Reads the attributes of the tag whose name is at `name` and which ends at `close`.
pub fn read(reader: &mut Reader, name: Range<usize>, close: usize, place: Place, limit: usize) {
    let bytes = reader.until(close);
    let all = &bytes[name.end..];
    let is_description = all.holds("description\"") || all.holds("title\"");
    for (key, value) in pairs(bytes, name.end) {
        if is_prose_attribute(key) || key == b"content" && is_description || key.ends_with(b":text") {
            // A fix with an apostrophe would end the value.
            reader.quoting(bytes[value.start - 1] == b'\'', |reader| reader.passage(value, place, &SYNTAX));
        } else if let Some(tag) = language(key, &bytes[value]) {
            declare(reader, name.clone(), close, limit, tag);
        }
    }
}

fn language(key: &[u8], value: &[u8]) -> Option<String> {
    matches!(key, b"lang" | b"xml:lang").then(|| declared::tag(value))?
}

/// Gives an element its language. One that is not closed has it to the end of its line.
fn declare(reader: &mut Reader, name: Range<usize>, close: usize, limit: usize, tag: String) {
    let element = &reader.bytes[name.clone()];
    // On these, `lang` names a programming language.
    if element.is_in("script style template pre code i18n") || element.is_in(ROOTS) && element != b"article" {
        return;
    }
    let is_empty = reader.bytes[close - 1] == b'/' || element.is_in("img input meta link area");
    let end =
        if is_empty { Some(close) } else { reader.seek(close, limit, |bytes| element_end(bytes, element, close)) };
    let end = end.unwrap_or_else(|| reader.until(limit).line_end(close));
    reader.declare(name.start..end, Declared::Tag(tag));
}

/// Where the closing tag starts, of the element whose opening tag ends at `at`.
pub fn element_end(bytes: &[u8], name: &[u8], mut at: usize) -> Option<usize> {
    let mut depth = 0;
    loop {
        let open = bytes.find(at, b"<")?;
        let is_closing = bytes.at(open + 1) == b'/';
        at = open + 1 + usize::from(is_closing);
        let after = bytes.at(at + name.len());
        if bytes.has_any_case(at, name) && (after == b'>' || is(after, WHITE)) {
            if is_closing && depth == 0 {
                return Some(open);
            }
            depth += if is_closing { -1 } else { 1 };
        }
    }
}

/// The language of the element that holds the whole document.
pub fn root_language(head: &[u8]) -> Option<String> {
    let tags = memchr::memchr_iter(b'<', head).filter(|&open| is(head.at(open + 1), LETTER)).enumerate();
    let roots = tags.filter_map(|(index, open)| {
        let name_end = head.name_end(open + 1, b"-:.");
        let name = &head[open + 1..name_end];
        (name.is_in(ROOTS) && (index == 0 || name == b"body")).then_some(name_end)
    });
    let languages = roots.take(2).filter_map(|name_end| {
        let tag = &head[..tag_end(head, name_end).ok()?];
        pairs(tag, name_end).find_map(|(key, value)| language(key, &tag[value]))
    });
    languages.last()
}
