//! Subtitles: SubRip and WebVTT, and SubStation Alpha.

use super::{Line, Markup, Page, comment, html};
use crate::text::Format;
use crate::text::reader::Reader;
use crate::text::scan::{DIGIT, LETTER, NEWLINE, Scan, is};
use crate::text::token::{Piece, Span, Syntax};

pub static CUES: Markup = Markup::prose(cue_line, &SYNTAX);
pub static SUBSTATION: Markup = Markup::prose(event_line, &SYNTAX).comments(";", "");
pub static SYNTAX: Syntax = Syntax { mark, piece };

/// The fields of an event before its text.
const EVENT_FIELDS: usize = 9;

/// The most bytes that a tag or a group of overrides may have.
const LONGEST_TAG: usize = 512;

fn cue_line(reader: &mut Reader, page: &mut Page, line: Line) {
    let bytes = reader.bytes;
    let content = line.content(bytes);
    let keyword = &content[..content.skip(0, LETTER)];
    let is_timing = |line: Line| is(line.content(bytes).at(0), DIGIT) && line.content(bytes).holds("-->");
    let starts_paragraph = page.previous.is_blank();
    if starts_paragraph && keyword.is_in("WEBVTT NOTE STYLE REGION") {
        let rest = page.take_while(reader, |line| !line.is_blank() && !is_timing(line));
        match keyword {
            b"NOTE" => comment::block(reader, line.text + keyword.len()..rest.end),
            b"STYLE" => Format::named("css").embed(reader, rest),
            _ => {}
        }
    } else if is_timing(line) || starts_paragraph && is_timing(page.peek(reader)) {
        // The line before the times is the cue's number or name.
        reader.edge();
    } else {
        // A dash shows another speaker.
        let text = bytes.skip_while(line.text, |byte| byte == b'-' || byte == b'>');
        if text > line.text {
            reader.edge();
        }
        page.prose(reader, line.from(bytes, text));
    }
}

fn event_line(reader: &mut Reader, page: &mut Page, line: Line) {
    let content = line.content(reader.bytes);
    if content[0] == b';' {
        return comment::run(reader, page, line, ";");
    }
    let is_drawing = content.windows(3).any(|tag| matches!(tag, [b'\\', b'p', b'1'..=b'9']));
    if content.has(0, "Dialogue:")
        && !is_drawing
        && let Some(comma) = memchr::memchr_iter(b',', content).nth(EVENT_FIELDS - 1)
    {
        page.heading(reader, line.from(reader.bytes, line.text + comma + 1));
    }
}

/// The end of a tag such as `<v Name>`, or of overrides such as `{\i1}`.
fn tag_end(bytes: &[u8], at: usize) -> Option<usize> {
    let close = match [bytes[at], bytes.at(at + 1)] {
        [b'{', _] => b'}',
        [b'<', next] if next.is_ascii_alphanumeric() || next == b'/' => b'>',
        _ => return None,
    };
    let near = &bytes[..bytes.len().min(at + LONGEST_TAG)];
    let end = near.skip_while(at + 1, |byte| byte != close && byte != bytes[at] && !is(byte, NEWLINE));
    (near.at(end) == close).then_some(end + 1)
}

fn mark(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let bytes = reader.until(span.end);
    match [bytes[at], bytes.at(at + 1)] {
        [b'\\', b'N' | b'n' | b'h'] => Some(at + 2),
        [b'&', _] => html::reference(reader, at, span),
        _ => tag_end(bytes, at),
    }
}

/// A style or a time may be given to a part of a word.
fn piece(bytes: &[u8], start: usize, at: usize) -> Option<Piece> {
    let tag = tag_end(bytes, at).filter(|&end| at > start && bytes.at(end).is_ascii_lowercase());
    tag.map(Piece::invisible).or_else(|| super::entity::entity(bytes, at))
}
