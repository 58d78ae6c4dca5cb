//! Files of messages and their translations: gettext, Fluent, and those that are written in XML.

use super::{Line, Markup, Page, comment, html, plain};
use crate::text::code::ESCAPED;
use crate::text::reader::Reader;
use crate::text::scan::{LETTER, Scan, is};
use crate::text::token::{Span, Syntax};
use crate::text::{Format, Place};

pub static GETTEXT: Markup = Markup::strings(gettext_line, &ESCAPED);
pub static FLUENT: Markup = Markup::strings(fluent_line, &FLUENT_SYNTAX).comments("#", "");
/// XLIFF, Qt Linguist, .NET resources and Android's.
pub static XML: Markup =
    Markup::strings(|reader, page, line| page.prose(reader, line), &XML_SYNTAX).comments("<!--", "-->");
static FLUENT_SYNTAX: Syntax = Syntax { mark: fluent_mark, piece: html::piece };
static XML_SYNTAX: Syntax = Syntax { mark: xml_mark, piece: ESCAPED.piece };

// spelt:off
/// Elements that hold no message, or an old one.
const SKIPPED: &str = "name context-group alt-trans seg-source oldsource originalData header resheader xsd:schema \
    metadata style color dimen bool integer declare-styleable";
/// Elements that stand for a value or for markup, in the middle of a message.
const PLACEHOLDERS: &str = "x ph bpt ept it bx ex sc ec xliff:g";
// spelt:on

/// Reads the messages and the notes for translators.
fn gettext_line(reader: &mut Reader, page: &mut Page, line: Line) {
    let (all, content) = (reader.bytes, line.content(reader.bytes));
    let rest = page.take_while(reader, |line| line.content(all).has(0, "\""));
    let message = || line.text + content.name_end(0, b"[]")..rest.end;
    let is_header = || ["\"Language:", "\"Content-Type:"].iter().any(|key| all[message()].holds(key));
    if content.has(0, "#.") {
        reader.passage(line.text + 2..line.end, Place::Comment, &plain::SYNTAX);
    } else if content.has(0, "msgid") {
        Format::named("json").embed(reader, message());
    } else if content.has(0, "msgstr") && reader.reads_translations && !is_header() {
        reader.translation(message(), |reader, message| Format::named("json").embed(reader, message));
    }
}

fn fluent_line(reader: &mut Reader, page: &mut Page, line: Line) {
    let bytes = reader.until(line.end);
    if bytes[line.text] == b'#' && line.indent() == 0 {
        return comment::run(reader, page, line, "#");
    }
    let name_end = bytes.name_end(line.text, b".-");
    let sign = line.from(bytes, name_end).text;
    let variant = line.text + usize::from(bytes[line.text] == b'*');
    let mut text = line.text;
    if bytes.at(sign) == b'=' && (line.indent() == 0 || bytes[line.text] == b'.') {
        reader.identifier(line.text..name_end, line.indent() == 0);
        text = sign + 1;
    } else if bytes.at(variant) == b'[' {
        reader.edge();
        text = bytes.find(variant, b"]").map_or(line.end, |close| close + 1);
    }
    page.prose(reader, line.from(bytes, text));
}

/// A value in braces, or the head of a choice between the variants on the next lines.
fn fluent_mark(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let bytes = reader.until(span.end);
    match bytes[at] {
        b'{' => Some(reader.slot((bytes.skip_while(at, |byte| byte != b'}') + 1).min(span.end), span)),
        b'<' => html::tag(reader, at, span, false),
        _ => None,
    }
}

fn xml_mark(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let bytes = reader.until(span.limit);
    match bytes[at] {
        b'<' => element(reader, at, span).or_else(|| html::tag(reader, at, span, true)),
        // A tag of the message's own markup.
        b'&' if bytes.has(at, "&lt;") && (is(bytes.at(at + 4), LETTER) || b"/!".contains(&bytes.at(at + 4))) => {
            let close = reader.near(at, span.limit, |bytes| bytes.find(at, b"&gt;"))?;
            Some(reader.slot(close + "&gt;".len(), span))
        }
        // A reference to another of Android's resources.
        b'@' if reader.before(at) == b'>' => Some(reader.opaque_until(bytes.name_end(at + 1, b":/."))),
        _ => (ESCAPED.mark)(reader, at, span),
    }
}

/// Reads a translation, or skips an element that holds no message.
fn element(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let bytes = reader.until(span.limit);
    let name = &bytes[at + 1..bytes.name_end(at + 1, b":-")];
    let (is_translation, is_placeholder) = (name.is_in("target translation"), name.is_in(PLACEHOLDERS));
    if !is_translation && !is_placeholder && !name.is_in(SKIPPED) && name != b"data" {
        return None;
    }
    let open = reader.near(at, span.limit, |bytes| bytes.find(at, b">"))?;
    // A .NET resource that has a type is no string, and one whose name starts with `>>` is the designer's.
    if name == b"data" && !bytes[at..open].holds("type=") && !bytes[at..open].holds("\"&gt;&gt;") {
        return None;
    }
    let mut end = open + 1;
    if bytes[open - 1] != b'/' {
        let close = reader.seek(open, span.limit, |bytes| html::element_end(bytes, name, open))?;
        if is_translation {
            reader.translation(open + 1..close, |reader, text| reader.passage(text, span.place, span.syntax));
        }
        end = close + "</".len() + name.len();
        end += usize::from(bytes.at(end) == b'>');
    }
    if is_placeholder {
        reader.opaque()
    } else {
        reader.edge()
    }
    Some(end)
}
