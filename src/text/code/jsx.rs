//! Elements inside JavaScript and TypeScript.

use super::Lexer;
use crate::text::Place;
use crate::text::markup::html;
use crate::text::scan::{BLANK, LETTER, NEWLINE, Scan, WHITE, is};

/// Reads an element with its children. A closing bracket that starts a line ends one that is half typed.
pub fn element(lexer: &mut Lexer, mut at: usize) -> Option<usize> {
    let bytes = lexer.bytes;
    let name_end = bytes.name_end(at + 1, b".-:");
    let is_tag = bytes.at(at + 1) == b'>' || is(bytes.at(at + 1), LETTER) && b" \t\r\n/>".contains(&bytes.at(name_end));
    let is_type = bytes.has(name_end, " extends ") || bytes.has(name_end, ">(");
    if !lexer.context.expects_operand() || !is_tag || is_type || lexer.reader.before(at) == b'<' {
        return None;
    }
    let mut depth = 0;
    loop {
        match bytes.at(at) {
            b'<' => {
                let is_closing = bytes.at(at + 1) == b'/';
                at = tag(lexer, at);
                depth += if is_closing { -1 } else { i32::from(!bytes[..at].ends_with(b"/>")) };
                if depth <= 0 {
                    break;
                }
            }
            b'{' => at = expression(lexer, at),
            _ if at >= bytes.len() || matches!(bytes[at], b')' | b'}') => break,
            _ => {
                let end = text_end(bytes, at);
                lexer.reader.passage(at..end, Place::Prose, &html::SYNTAX);
                at = end;
            }
        }
    }
    lexer.context.value();
    Some(at)
}

fn text_end(bytes: &[u8], mut at: usize) -> usize {
    loop {
        at = bytes.skip_while(at, |byte| byte != b'<' && byte != b'{' && !is(byte, NEWLINE));
        if at == bytes.len() || !is(bytes[at], NEWLINE) {
            return at;
        }
        at = bytes.skip(at + 1, BLANK);
        if matches!(bytes.at(at), b')' | b'}') {
            return at;
        }
    }
}

fn expression(lexer: &mut Lexer, open: usize) -> usize {
    let Some(close) = lexer.reader.seek(open, lexer.bytes.len(), |bytes| bytes.matching(open)) else { return open + 1 };
    lexer.embedded(open + 1..close);
    close + 1
}

/// Reads one tag, and returns its end.
fn tag(lexer: &mut Lexer, open: usize) -> usize {
    let bytes = lexer.bytes;
    let mut at = open + 1;
    let mut name = at..at;
    loop {
        at = bytes.skip(at, WHITE);
        at = match bytes.at(at) {
            b'>' => return at + 1,
            b'{' => expression(lexer, at),
            quote @ (b'"' | b'\'') => {
                let close = bytes.skip_while(at + 1, |byte| byte != quote && !is(byte, NEWLINE));
                if html::is_prose_attribute(&bytes[name.clone()]) {
                    lexer.reader.passage(at + 1..close, Place::String, &html::SYNTAX);
                }
                (close + 1).min(bytes.len())
            }
            b'/' if bytes.has(at, "//") => lexer.line_comments(at, "//"),
            b'/' if bytes.has(at, "/*") => lexer.block_comment(at, "/*", "*/"),
            b'/' | b'=' => at + 1,
            first if is(first, LETTER) => {
                name = at..bytes.name_end(at, b"-.:");
                lexer.reader.identifier(name.clone(), false);
                name.end
            }
            _ => return at,
        };
    }
}
