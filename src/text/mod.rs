//! Formats mark spans; one tokenizer turns spans into words with byte ranges.
//!
//! `markup` reads documents and comments line by line, `code` lexes source code, and both hand their spans to
//! `token`. All three write through a `Reader`, which keeps the gaps between words and the restart points.

mod blocks;
mod code;
mod declared;
mod dividers;
pub(crate) mod english;
mod format;
mod generated;
mod markup;
mod reader;
mod scan;
mod sniff;
mod token;
mod word;

use std::ops::Range;

pub use blocks::Blocks;
pub use declared::{Declared, LanguageSpan, file_languages};
pub use dividers::keep_dividers;
pub use format::Format;
pub use generated::{is_generated_name, is_generated_text};
pub use reader::MAX_NESTING;
pub use word::{Block, Case, Gap, Place, Word};

/// The most text that is read from one file, in bytes.
pub const MAX_TEXT_BYTES: usize = 32 << 20;

/// Replaces the contents of `block` with the words from `start` to the next restart point, and returns that point.
///
/// `start` is 0 or a value that an earlier call returned. The result depends only on `format`, on whether
/// `start` is 0, and on the text from `start` to the end of the *following* block. So after an edit it is
/// enough to read again from one block before it, until a block ends where an old one did.
pub fn read_block(format: Format, text: &str, start: usize, block: &mut Block) -> usize {
    block.clear();
    let mut reader = reader::Reader::new(format, text, start, block);
    let end = format.read(&mut reader, start..text.len());
    reader.match_variables();
    block.drop_left_alone();
    block.range = start..end;
    end
}

/// The whole identifier around `range`: letters, digits and underscores, and hyphens where names have them.
pub fn identifier_around(format: Format, text: &str, range: Range<usize>) -> Range<usize> {
    let hyphens = format.has_hyphenated_names();
    let in_name = |c: &char| matches!(c, '0'..='9' | '_') || scan::is_letter(*c) || hyphens && *c == '-';
    let before: usize = text[..range.start].chars().rev().take_while(in_name).map(char::len_utf8).sum();
    let after: usize = text[range.end..].chars().take_while(in_name).map(char::len_utf8).sum();
    range.start - before..range.end + after
}

/// A file's bytes as text, without its byte order mark.
#[derive(Debug)]
pub struct Decoded<'a> {
    pub text: std::borrow::Cow<'a, str>,
    /// Some bytes were not valid, and stand in `text` as U+FFFD.
    pub malformed: bool,
}

/// Decodes a file; `None` for a binary one.
pub fn decode(bytes: &[u8]) -> Option<Decoded<'_>> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    // WordPad ends its files with a zero byte.
    let content = if text.starts_with("{\\rtf") { text.trim_end_matches('\0') } else { &text };
    memchr::memchr(0, content.as_bytes()).is_none().then_some(Decoded { text, malformed })
}
