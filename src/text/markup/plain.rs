//! Plain text, commit messages, and text of no known format.

use super::{Line, Markup, Page, inline, markdown};
use crate::text::Format;
use crate::text::reader::Reader;
use crate::text::scan::{LETTER, LOWER, NAME, Scan, UPPER, is};
use crate::text::token::{Span, Syntax, no_piece};

pub static PLAIN: Markup = Markup { loose_lines: true, ..Markup::prose(line, &SYNTAX) };
pub static COMMIT_MESSAGE: Markup = Markup::prose(commit_line, &SYNTAX);
pub static GENERAL: Markup = Markup { line: general_line, ..PLAIN };
pub static SYNTAX: Syntax = Syntax { mark, piece: no_piece };

fn line(reader: &mut Reader, page: &mut Page, line: Line) {
    let bytes = reader.until(line.end);
    if bytes[line.text] == b'`' && markdown::fence(reader, page, line) {
        return;
    }
    if line.is_rule(bytes) {
        return reader.edge();
    }
    let start = line.list_marker(bytes).unwrap_or_else(|| bytes.skip_while(line.text, |byte| byte == b'>'));
    page.prose(reader, line.from(bytes, start));
}

fn commit_line(reader: &mut Reader, page: &mut Page, first: Line) {
    let content = first.content(reader.bytes);
    let is_comment = first.indent() == 0 && content[0] == b'#';
    if is_comment && content.holds("-- >8 --") || content.has(0, "diff --git ") {
        page.at = page.end;
    } else if is_comment || is_trailer(content) && first.start > 0 {
        reader.edge();
    } else if first.indent() >= 4 && page.previous.is_blank() {
        let rest = page.take_while(reader, |line| line.indent() >= 4);
        page.code(reader, page.examples, first.start..rest.end);
    } else if first.start == 0 {
        // The `scope:` or `type(scope):` before a subject names a part of the project.
        let prefix = content.name_end(0, b"()/-.,!");
        let subject = if content.has(prefix, ": ") { first.text + prefix } else { first.text };
        reader.identifiers(first.text..subject, false);
        page.prose(reader, first.from(reader.bytes, subject));
    } else {
        line(reader, page, first);
    }
}

fn is_trailer(content: &[u8]) -> bool {
    let key = &content[..content.name_end(0, b"-")];
    let is_key = is(key.at(0), UPPER) && key.contains(&b'-')
        || key.ends_with(b"-by")
        || key.is_in("Cc CC Fixes Closes Refs Link");
    is_key && content.has(key.len(), ": ")
}

/// Lines that read like sentences are prose, and the rest is code. Nothing is known to be safe to fix.
fn general_line(reader: &mut Reader, page: &mut Page, line: Line) {
    let content = line.content(reader.bytes);
    let words = longest_phrase(content);
    let is_titled = is(content[0], UPPER) && is(content.at(1), LOWER) || content.ends_with(b".");
    let is_only_words = || content.iter().all(|&byte| is(byte, LETTER) || b" ,.'!?:-".contains(&byte));
    let has_syntax = !is(content[0], NAME) || content.iter().any(|byte| b"=#{$".contains(byte)) || content.holds("//");
    let is_template = ["{#", "{%", "{{"].iter().any(|open| content.has(0, open));
    reader.quoting(true, |reader| {
        if is_template || !has_syntax && (words >= 5 || words >= 2 && is_titled && is_only_words()) {
            reader.phrase(line.text..line.end, &page.span(line.end));
        } else {
            Format::UNKNOWN_CODE.embed(reader, line.text..line.end);
        }
    });
}

/// The greatest number of plain words in a row.
pub fn longest_phrase(content: &[u8]) -> usize {
    let is_word = |token: &[u8]| {
        let letters = token.skip_while(0, |byte| is(byte, LETTER) || byte == b'\'');
        letters > 0 && matches!(&token[letters..], b"" | b"," | b"." | b":" | b"!" | b"?")
    };
    let runs = content.split(|&byte| byte == b' ').scan(0, |run, token| {
        *run = if is_word(token) { *run + 1 } else { 0 };
        Some(*run)
    });
    runs.max().unwrap_or(0)
}

pub fn mark(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    match reader.bytes[at] {
        b'`' => inline::backticks(reader, at, span),
        b'*' => inline::emphasis(reader, at, span),
        b'{' => inline::braces(reader, at, span),
        _ => None,
    }
}

/// One word between quotes, which may be a name or a value that must stay as it is.
pub fn mention(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let bytes = reader.until(span.end);
    let end = bytes.skip(at + 1, LETTER);
    if end == at + 1 || bytes.at(end) != bytes[at] || is(reader.before(at), NAME) {
        return None;
    }
    reader.pause();
    reader.quoting(true, |reader| reader.phrase(at + 1..end, span));
    Some(end)
}
