//! A fix inside an identifier, which has to be made wherever that identifier stands.

use std::ops::Range;

use memchr::memmem;

use crate::text::{Block, Format, Place, identifier_around, read_block};

pub struct Rename<'a> {
    pub old: &'a str,
    pub new: String,
    /// The misspelt part of `old`.
    part: Range<usize>,
}

impl<'a> Rename<'a> {
    /// `None` if `fix` would not leave one identifier.
    pub fn new(format: Format, text: &'a str, part: &Range<usize>, fix: &str) -> Option<Self> {
        let whole = identifier_around(format, text, part.clone());
        let new = [&text[whole.start..part.start], fix, &text[part.end..whole.end]].concat();
        let part = part.start - whole.start..part.end - whole.start;
        let old = &text[whole];
        let is_joiner = |c: char| c == '-' && old.contains('-');
        fix.chars().all(|c| is_name_char(c) || is_joiner(c)).then_some(Self { old, new, part })
    }

    /// The misspelt part of each use of the old name.
    pub fn places(&self, format: Format, text: &str) -> Vec<Range<usize>> {
        uses(format, text, self.old).map(|at| at + self.part.start..at + self.part.end).collect()
    }

    /// Whether the new name is in use, so that renaming could make two things one.
    /// The same letters as a word of a sentence are no use of it.
    pub fn collides(&self, format: Format, text: &str) -> bool {
        let (mut block, mut block_end) = (Block::default(), 0);
        uses(format, text, &self.new).any(|at| {
            while block_end <= at {
                block_end = read_block(format, text, block_end, &mut block);
            }
            let word = block.words.get(block.words.partition_point(|word| word.range().start < at));
            word.is_none_or(|word| word.range() != (at..at + self.new.len()) || word.place == Place::Code)
        })
    }
}

/// Where `name` stands as a whole identifier, outside any URL.
fn uses<'a>(format: Format, text: &'a str, name: &'a str) -> impl Iterator<Item = usize> + 'a {
    memmem::find_iter(text.as_bytes(), name).filter(move |&at| {
        let (before, end) = (&text[..at], at + name.len());
        !before.ends_with(is_name_char)
            && !text[end..].starts_with(is_name_char)
            && identifier_around(format, text, at..end) == (at..end)
            && !ends_in_url(before)
    })
}

fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || unicode_normalization::char::is_combining_mark(c)
}

fn ends_in_url(text: &str) -> bool {
    const LONGEST_URL: usize = 2048;
    let in_url = |byte: &u8| byte.is_ascii_alphanumeric() || b"-._~/:?#&=%@+".contains(byte);
    let length = text.bytes().rev().take(LONGEST_URL).take_while(in_url).count();
    text[text.len() - length..].contains("://")
}
