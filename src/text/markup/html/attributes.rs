//! The attributes of a tag: those that people read, and the one that names a language.

use std::ops::Range;

use super::{SYNTAX, tag_end};
use crate::text::reader::Reader;
use crate::text::scan::{LETTER, LOWER, Scan, UPPER, WHITE, is};
use crate::text::{Declared, Place, declared};

/// The last words of the names of attributes that people read, as in `aria-label`, `android:hint` and `ToolTip`.
const PROSE_ENDINGS: &str = "alt title subtitle placeholder label summary description roledescription caption tooltip \
    tip text valuetext hint header heading message watermark confirm";

/// Other attributes that people read.
const PROSE_ATTRIBUTES: &str =
    "Content AutomationProperties.Name android:textOn android:textOff android:summaryOn android:summaryOff";

/// What starts the name of an attribute whose value is an expression, or that only a program reads.
const NOT_PROSE: [&str; 8] = [":", "@", "v-", "x-", "ng-", "th:", "inkscape:", "xmlns"];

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
                let mut end = bytes.find(name_end + 2, &[quote]).unwrap_or(bytes.len());
                if bytes.at(name_end + 2) == b'{' {
                    end = value_end(bytes, name_end + 2, quote);
                }
                at = end + 1;
                return Some((&bytes[start..name_end], name_end + 2..end));
            }
        }
        None
    })
}

/// Whether people read the value of this attribute.
pub fn is_prose_attribute(name: &[u8]) -> bool {
    let tail = name.iter().rev().take_while(|&&byte| is(byte, LOWER)).count();
    let has_capital = tail < name.len() && is(name[name.len() - tail - 1], UPPER);
    let last = &name[name.len() - tail - usize::from(has_capital)..];
    let is_prose = match has_capital {
        true => last.len() > 2 && last.to_ascii_lowercase().is_in(PROSE_ENDINGS) || name.is_in(PROSE_ATTRIBUTES),
        false => last.len() > 2 && last.is_in(PROSE_ENDINGS),
    };
    is_prose && !NOT_PROSE.iter().any(|start| name.has(0, start))
}

/// Reads the attributes of the tag whose name is at `name` and which ends at `close`.
pub fn read(reader: &mut Reader, name: Range<usize>, close: usize, place: Place, limit: usize) {
    let bytes = reader.until(close);
    let all = &bytes[name.end..];
    let (mut is_description, mut is_button) = (None, None);
    for (key, value) in pairs(bytes, name.end) {
        let is_shown = match key {
            b"content" => *is_description.get_or_insert_with(|| all.holds("description\"") || all.holds("title\"")),
            b"value" => *is_button.get_or_insert_with(|| {
                pairs(bytes, name.end).any(|(key, value)| key == b"type" && bytes[value].is_in("submit button reset"))
            }),
            _ => is_prose_attribute(key),
        };
        if is_shown && !is_reference(&bytes[value.clone()]) {
            // A fix with an apostrophe would end the value.
            reader.quoting(bytes[value.start - 1] == b'\'', |reader| reader.passage(value, place, &SYNTAX));
        } else if let Some(tag) = language(key, &bytes[value]) {
            declare(reader, name.clone(), close, limit, tag);
        }
    }
}

/// Whether a value only names a resource or a binding, as `@string/name` and `{Binding Name}` do.
fn is_reference(value: &[u8]) -> bool {
    b"@?".contains(&value.at(0)) && !value.contains(&b' ')
        || value.at(0) == b'{' && is(value.at(1), LETTER) && value.ends_with(b"}")
}

/// The quote that closes a value. The tags of a template inside it may have quotes of their own.
fn value_end(bytes: &[u8], start: usize, quote: u8) -> usize {
    let mut depth = 0;
    let length = bytes.rest(start).iter().position(|&byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}' && depth > 0);
        byte == quote && depth == 0
    });
    length.map_or(bytes.len(), |length| start + length)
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
