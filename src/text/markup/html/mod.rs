//! HTML and XML, and the tags that Markdown and comments may hold.

mod attributes;

use std::ops::Range;

pub use attributes::{element_end, is_prose_attribute, root_language};

use super::entity::entity;
use super::{Markup, comment, inline};
use crate::text::reader::Reader;
use crate::text::scan::{LETTER, NEWLINE, Scan, WHITE, is, is_letter};
use crate::text::token::{Piece, Span, Syntax, fragment};
use crate::text::{Format, Place};

pub static HTML: Markup = Markup::prose(|reader, page, line| page.prose(reader, line), &SYNTAX).comments("<!--", "-->");
/// The text of an XML element is as often data as prose.
pub static XML: Markup = Markup { place: Place::String, ..HTML };
pub static SYNTAX: Syntax = Syntax { mark, piece };

// spelt:off
/// Elements that a sentence runs through.
const INLINE: &str = "a abbr b big cite del dfn em emphasis font i ins mark q s small span strong tspan u wbr";
const INLINE_CODE: &str = "c code kbd samp tt var literal filename command";
const BLOCK: &str = "blockquote br dd details div dl dt h1 h2 h3 h4 h5 h6 hr img li ol p para pre remarks returns \
    summary table tbody td th thead tr ul";
// spelt:on

fn mark(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    match reader.bytes[at] {
        b'<' => tag(reader, at, span, true),
        b'&' => reference(reader, at, span),
        b'{' => inline::braces(reader, at, span),
        _ => None,
    }
}

/// An entity, or a tag that styles part of a word.
pub fn piece(bytes: &[u8], start: usize, at: usize) -> Option<Piece> {
    if bytes[at] != b'<' {
        return entity(bytes, at);
    }
    let name = at + 1 + usize::from(bytes.at(at + 1) == b'/');
    let name_end = bytes.skip(name, LETTER);
    let close = name_end + usize::from(bytes.at(name_end) == b'/');
    let is_style = at > start && bytes.at(close) == b'>' && bytes[name..name_end].is_in("b i u em strong mark wbr");
    let meets_tag = bytes.at(close + 1) == b'<';
    (is_style && !meets_tag).then(|| Piece::invisible(close + 1))
}

/// An entity that does not start a word.
pub fn reference(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let piece = entity(reader.until(span.end), at)?;
    let symbol = piece.letter.filter(|&c| !is_letter(c))?;
    match &reader.bytes[at..piece.end] {
        // The mark of a menu's access key.
        b"&amp;" => reader.divided_by(at..piece.end),
        b"&gt;" if let Some(end) = fragment::ending_after_mark(reader.until(span.end), piece.end) => {
            return Some(reader.opaque_until(end));
        }
        _ => {}
    }
    reader.symbol(symbol, at);
    Some(piece.end)
}

/// Reads the tag at `at`, and the content of an element that holds code.
///
/// Outside HTML itself, an unknown tag is a placeholder or a type's parameter.
pub fn tag(reader: &mut Reader, at: usize, span: &Span, is_html: bool) -> Option<usize> {
    let bytes = reader.until(span.limit);
    if !is(bytes.at(at + 1), LETTER) && bytes.at(at + 1) != b'/' {
        return special(reader, at, span);
    }
    let is_closing = bytes[at + 1] == b'/';
    let start = at + 1 + usize::from(is_closing);
    let name_end = bytes.name_end(start, b"-:.");
    if name_end == start
        || !is(bytes.at(name_end), WHITE) && !matches!(bytes[name_end], b'>' | b'/')
        || bytes.has(name_end, "//")
    {
        return None;
    }
    let close = reader.look(at, span.limit, |bytes| tag_end(bytes, name_end))?;
    let mut lower = [0; 16];
    let name = &mut lower[..(name_end - start).min(16)];
    name.copy_from_slice(&bytes[start..start + name.len()]);
    name.make_ascii_lowercase();
    let name = &*name;
    let has_values = bytes[name_end..close].contains(&b'=');
    let is_block = !is_html && name.is_in(BLOCK);
    let is_inline = name.is_in(INLINE);
    let is_known = is_html || is_block || is_inline;
    if !is_html && !has_attributes(&bytes[name_end..close], is_known) {
        return None;
    }
    let is_break = is_block || is_html && !name.is_in("sub sup see paramref xref");
    if has_values {
        if !is_inline && !is_break {
            reader.inline_code(start..name_end, name_end, span);
        }
        attributes::read(reader, start..name_end, close, span.place, span.limit);
    }
    if !is_closing
        && bytes[close - 1] != b'/'
        && let Some(end) = code_element(reader, name, at..close + 1, span, is_html)
    {
        return Some(end);
    }
    // An element that is only named may take an ending, as in `<div>s`.
    if !is_html
        && !has_values
        && let Some(end) = fragment::ending_after_mark(bytes, close + 1).filter(|&end| bytes.at(end) != b'<')
    {
        return Some(reader.opaque_until(end));
    }
    if is_inline {
        // Two elements that touch are items of a menu, say, rather than words of a sentence.
        if is_closing && bytes.at(bytes.skip(close + 1, WHITE)) == b'<' || !is_closing && is(reader.before(at), LETTER)
        {
            reader.pause();
        }
    } else if is_break {
        reader.edge();
    } else if has_values {
        return Some(reader.slot(close + 1, span));
    } else {
        return Some(reader.inline_code(start..name_end, close + 1, span));
    }
    Some(close + 1)
}

/// Whether what follows a tag's name is a list of attributes, rather than a sentence with a `<` in it.
fn has_attributes(rest: &[u8], is_known: bool) -> bool {
    let rest = rest.strip_suffix(b"/").unwrap_or(rest).trim_ascii();
    let value = rest.find(0, b"=").map(|sign| rest.at(sign + 1));
    rest.is_empty() || value.is_some_and(|first| b"\"'{\\".contains(&first)) || is_known && !rest.contains(&b' ')
}

/// The `>` of a tag. Another `<`, or a value that is not closed, shows that the tag is half typed.
fn tag_end(bytes: &[u8], mut at: usize) -> Result<usize, usize> {
    while at < bytes.len() {
        match bytes[at] {
            b'>' => return Ok(at),
            b'<' if !matches!(bytes.at(at + 1), b'?' | b'%') => return Err(at),
            b'<' => at = bytes.find(at, b">").ok_or(bytes.len())?,
            b'{' if bytes[at - 1] == b'=' => at = bytes.matching(at).ok_or(bytes.len())?,
            quote @ (b'"' | b'\'') if bytes[at - 1] == b'=' => {
                at = bytes.find(at + 1, &[quote]).ok_or(bytes.len())?;
                if bytes[at - 1] == b'=' && is(bytes.at(at + 1), LETTER) {
                    return Err(at);
                }
            }
            _ => {}
        }
        at += 1;
    }
    Err(bytes.len())
}

/// Reads the content of an element that holds code or maths, and returns the end of its closing tag.
fn code_element(reader: &mut Reader, name: &[u8], tag: Range<usize>, span: &Span, is_html: bool) -> Option<usize> {
    let is_inline = name.is_in(INLINE_CODE);
    if !is_inline && !name.is_in("script style pre math programlisting") {
        return None;
    }
    let closing_tag = |bytes: &[u8]| {
        let mut at = bytes.find(tag.end, b"</")?;
        while !bytes.has_any_case(at + 2, name) || bytes.at(at + 2 + name.len()) != b'>' {
            at = bytes.find(at + 2, b"</")?;
        }
        Some(at)
    };
    // A sentence may mention an element that some later example closes.
    let is_mention = !is_html && !is(reader.before(tag.start), NEWLINE) && reader.bytes.at(tag.end) == b' ';
    let close = match is_inline || is_mention {
        true => reader.near(tag.end, span.limit, closing_tag),
        false => reader.seek(tag.end, span.limit, closing_tag),
    }?;
    let (content, end) = (tag.end..close, close + name.len() + 3);
    let opening = &reader.bytes[tag.start..reader.until(close).line_end(tag.end).min(tag.end + 80)];
    let named = |key: &str| {
        let start = opening.find(0, key.as_bytes())? + key.len();
        Format::tagged(&opening[start..opening.skip(start, LETTER)])
    };
    match name {
        _ if is_inline => return Some(reader.inline_code(content, end, span)),
        b"math" => reader.opaque(),
        b"script" if opening.holds("template") || opening.holds("text/html") => return None,
        b"script" => named("lang=\"").or(Format::tagged(b"js"))?.embed(reader, content),
        b"style" => named("lang=\"").or(Format::tagged(b"css"))?.embed(reader, content),
        _ => named("language-").unwrap_or(Format::GENERAL).quote(reader, content),
    }
    Some(end)
}

/// Comments, character data, declarations, and the code of server-side templates.
fn special(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    const KINDS: [(&str, &str); 7] =
        [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?php", "?>"), ("<?=", "?>"), ("<?", ">"), ("<%", "%>"), ("<!", ">")];
    let bytes = reader.until(span.limit);
    let &(open, close) = KINDS.iter().find(|(open, _)| bytes.has(at, open))?;
    let start = at + open.len();
    let found = reader.seek(start, span.limit, |bytes| bytes.find(start, close.as_bytes()));
    let Some(end) = found.or((open == "<?php").then_some(span.limit)) else { return Some(start) };
    match open {
        "<!--" => comment::block(reader, start..end),
        "<![CDATA[" => reader.passage(start..end, Place::String, &SYNTAX),
        "<?php" | "<?=" => Format::tagged(b"php")?.embed(reader, start..end),
        "<%" => Format::GENERAL.quote(reader, start..end),
        _ => {}
    }
    reader.edge();
    Some((end + close.len()).min(span.limit))
}
