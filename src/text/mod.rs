//! Formats mark spans; one tokenizer turns spans into words with byte ranges.

mod word;

use std::ops::Range;
use std::path::Path;

pub use word::{Block, Case, Gap, Place, Word};

/// The most text that is read from one file, in bytes.
pub const MAX_TEXT_BYTES: usize = 32 << 20;

/// How a document is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format(u8);

impl Format {
    pub const PLAIN: Self = Self(0);
    pub const COMMIT_MESSAGE: Self = Self(1);
    /// A file's name, without its folder.
    pub const FILE_NAME: Self = Self(2);

    /// Chooses by language id, then file name, then shebang.
    pub fn choose(_language_id: Option<&str>, _path: Option<&Path>, _text: &str) -> Self {
        Self::PLAIN
    }

    /// The marks that open and close a comment on one line; `None` where the format has no comments.
    pub fn comment_marks(self) -> Option<(&'static str, &'static str)> {
        None
    }
}

/// Replaces the contents of `block` with the words from `start` to the next restart point, and returns that point.
///
/// `start` is 0 or a value that an earlier call returned. The result depends only on `format`, on whether
/// `start` is 0, and on the text from `start` to the end of the *following* block. So after an edit it is
/// enough to read again from one block before it, until a block ends where an old one did.
pub fn read_block(_format: Format, text: &str, _start: usize, block: &mut Block) -> usize {
    block.words.clear();
    text.len()
}

/// The whole identifier around `range`.
pub fn identifier_around(_format: Format, _text: &str, range: Range<usize>) -> Range<usize> {
    range
}

/// Whether the name alone shows a lock file, or a minified or generated one.
pub fn is_generated_name(_path: &Path) -> bool {
    false
}

/// Whether the text shows a minified or generated file.
pub fn is_generated_text(_format: Format, _text: &str) -> bool {
    false
}

/// A file's bytes as text, without its byte order mark.
#[derive(Debug)]
pub struct Decoded<'a> {
    pub text: std::borrow::Cow<'a, str>,
    pub encoding: &'static encoding_rs::Encoding,
    /// Some bytes were not valid, and stand in `text` as U+FFFD.
    pub malformed: bool,
}

/// Decodes a file; `None` for a binary one.
pub fn decode(bytes: &[u8]) -> Option<Decoded<'_>> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    (!text.contains('\0')).then_some(Decoded { text, encoding, malformed })
}
