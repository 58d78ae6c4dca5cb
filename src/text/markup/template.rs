//! The tags of templates and shortcodes: Jinja, Django, Liquid, Twig, Handlebars and Hugo.

use std::ops::Range;

use super::{comment, html, plain};
use crate::text::reader::Reader;
use crate::text::scan::{LETTER, LOWER, NAME, Scan, UPPER, is};
use crate::text::token::Span;
use crate::text::{Format, Place};

/// What opens and closes a comment, inside the outer braces and the marks that trim white space.
const COMMENTS: [(&str, &str); 4] = [("#", "#"), ("{!--", "--}"), ("{!", "}"), ("{/*", "*/}")];

/// Tags and functions whose string is shown to people.
const TRANSLATORS: &str = "trans translate _ gettext";

/// Reads the tag at `tag`, which includes its braces, and returns its end.
pub fn tag(reader: &mut Reader, tag: Range<usize>, span: &Span) -> Option<usize> {
    let bytes = reader.until(tag.end - 1);
    let inside = &bytes[tag.start + 1..];
    let is_comment = |(open, close): &&(&str, &str)| {
        inside.len() >= open.len() + close.len() && inside.has(0, open) && inside.ends_with(close.as_bytes())
    };
    if let Some((open, close)) = COMMENTS.iter().find(is_comment) {
        comment::block(reader, tag.start + 1 + open.len()..bytes.len() - close.len());
        return Some(tag.end);
    }
    if inside[0] == b'#' {
        return None;
    }
    reader.opaque();
    let (mut code, mut at) = (tag.start + 1, tag.start + 1);
    while let Some(open) = memchr::memchr2(b'"', b'\'', bytes.rest(at)).map(|offset| at + offset)
        && let Some(close) = bytes.find(open + 1, &[bytes[open]])
    {
        if is_shown(&bytes[at..open], &bytes[open + 1..close]) {
            reader.quoting(true, |reader| reader.identifiers(code..open, false));
            reader.passage(open + 1..close, Place::String, &html::SYNTAX);
            code = close + 1;
        }
        at = close + 1;
    }
    let end = reader.inline_code(code..bytes.len(), tag.end, span);
    Some(listing(reader, inside, tag.end, span).unwrap_or(end))
}

/// Whether people read a string, given the code before it.
fn is_shown(before: &[u8], string: &[u8]) -> bool {
    let mut names = before.rsplit(|&byte| !is(byte, NAME) && byte != b'-');
    let name = names.find(|name| !name.is_empty()).unwrap_or_default();
    let is_titled = is(string.at(0), UPPER) && is(string.at(1), LOWER);
    name.is_in(TRANSLATORS)
        || before.ends_with(b"=") && html::is_prose_attribute(name)
        || !name.is_in("class style date") && plain::longest_phrase(string) >= if is_titled { 2 } else { 3 }
}

/// Reads the code after a `highlight` tag, and returns where its closing tag starts.
fn listing(reader: &mut Reader, tag: &[u8], start: usize, span: &Span) -> Option<usize> {
    let mut words = tag.split(|&byte| !is(byte, LETTER) && byte != b'/').filter(|word| !word.is_empty());
    words.next().filter(|&name| name == b"highlight")?;
    let closer: &[u8] = if tag[0] == b'%' { b"endhighlight" } else { b"/highlight" };
    let name = reader.seek(start, span.limit, |bytes| bytes.find(start, closer))?;
    let end = start + reader.bytes[start..name].iter().rposition(|&byte| byte == b'{')?;
    let end = end - usize::from(end > start && reader.bytes[end - 1] == b'{');
    words.next().and_then(Format::tagged).unwrap_or(Format::GENERAL).quote(reader, start..end);
    Some(end)
}
