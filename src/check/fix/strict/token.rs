//! Splits prose at white space and dashes.

use std::ops::Range;

/// No word is longer, in bytes, with the punctuation around it.
pub const LONGEST: usize = 200;

/// What may stand directly before and after a word of a sentence.
const OPENERS: [char; 2] = ['(', '*'];
const CLOSERS: [char; 9] = [')', '*', '.', ',', ';', ':', '!', '?', '…'];

/// A run of text between spaces.
pub struct Token<'a> {
    pub range: Range<usize>,
    /// Letters, with any hyphens and apostrophes between them. Empty if the token is anything but a word.
    pub word: &'a str,
    before: &'a str,
    /// The punctuation that follows.
    pub after: &'a str,
    pub starts_line: bool,
}

impl Token<'_> {
    pub fn word_range(&self) -> Range<usize> {
        let start = self.range.start + self.before.len();
        start..start + self.word.len()
    }

    pub fn ends_sentence(&self) -> bool {
        self.after.contains(['.', '!', '?'])
    }

    /// Whether the words from this one to `last` have italics of their own, or this one has any marks of its own.
    pub fn is_set_off(&self, last: &Self) -> bool {
        match self.range == last.range {
            true => !self.before.is_empty() && self.after.contains(['*', ')']),
            false => self.before == "*" && self.after.is_empty() && last.after.matches('*').count() == 1,
        }
    }
}

pub fn split(mask: &[u8], range: Range<usize>) -> impl Iterator<Item = Token<'_>> {
    let (mask, mut at) = (&mask[..range.end], range.start);
    std::iter::from_fn(move || {
        let mut starts_line = false;
        while let length @ 1.. = separator(mask, at) {
            starts_line |= mask[at] == b'\n';
            at += length;
        }
        let start = at;
        while at < mask.len() && separator(mask, at) == 0 {
            at += 1;
        }
        (start < at).then(|| token(mask, start..at, starts_line))
    })
}

/// The length of the space or dash at `at`.
fn separator(mask: &[u8], at: usize) -> usize {
    match &mask[at..] {
        [b' ' | b'\t' | b'\n', ..] => 1,
        // An en dash or an em dash.
        [0xe2, 0x80, 0x93 | 0x94, ..] => 3,
        [b'-', b'-', b'-', ..] => 3,
        _ => 0,
    }
}

fn token(mask: &[u8], range: Range<usize>, starts_line: bool) -> Token<'_> {
    let text = str::from_utf8(&mask[range.clone()]).unwrap_or_default();
    let (body, after) = text.split_at(text.trim_end_matches(CLOSERS).len());
    let (before, word) = body.split_at(body.len() - body.trim_start_matches(OPENERS).len());
    let is_letters = |part: &str| !part.is_empty() && part.chars().all(char::is_alphabetic);
    let is_word = word.len() < LONGEST && word.split(['-', '\'', '’']).all(is_letters) && !after.contains("::");
    Token { range, word: if is_word { word } else { "" }, before, after, starts_line }
}
