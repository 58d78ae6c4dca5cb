//! Byte classes and small searches that every reader uses.

use unicode_normalization::char::is_combining_mark;
use wide::u8x16;

bitflags::bitflags! {
    /// Kinds of byte. A byte is of one kind at most.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct Class: u8 {
        const LOWER = 1;
        const UPPER = 1 << 1;
        const DIGIT = 1 << 2;
        const UNDERSCORE = 1 << 3;
        const BLANK = 1 << 4;
        const NEWLINE = 1 << 5;
        const LINK = 1 << 6;
        const WIDE = 1 << 7;
    }
}

pub const LOWER: Class = Class::LOWER;
pub const UPPER: Class = Class::UPPER;
pub const DIGIT: Class = Class::DIGIT;
pub const UNDERSCORE: Class = Class::UNDERSCORE;
/// Space and tab.
pub const BLANK: Class = Class::BLANK;
pub const NEWLINE: Class = Class::NEWLINE;
/// Punctuation that paths, addresses and keys are made of.
pub const LINK: Class = Class::LINK;
/// Any byte of a character outside ASCII.
pub const WIDE: Class = Class::WIDE;
pub const LETTER: Class = LOWER.union(UPPER);
pub const ALNUM: Class = LETTER.union(DIGIT);
pub const NAME: Class = ALNUM.union(UNDERSCORE);
pub const WHITE: Class = BLANK.union(NEWLINE);

static CLASSES: [Class; 256] = {
    let mut classes = [Class::empty(); 256];
    let mut byte = 0;
    while byte < 256 {
        classes[byte] = match byte as u8 {
            b'a'..=b'z' => LOWER,
            b'A'..=b'Z' => UPPER,
            b'0'..=b'9' => DIGIT,
            b'_' => UNDERSCORE,
            b' ' | b'\t' => BLANK,
            b'\n' | b'\r' => NEWLINE,
            b'.' | b'/' | b'-' | b'+' | b'@' | b'~' => LINK,
            128.. => WIDE,
            _ => Class::empty(),
        };
        byte += 1;
    }
    classes
};

#[inline]
pub fn class(byte: u8) -> Class {
    CLASSES[byte as usize]
}

#[inline]
pub fn is(byte: u8, classes: Class) -> bool {
    class(byte).intersects(classes)
}

/// The kinds of all these bytes.
#[inline]
pub fn classes(bytes: &[u8]) -> Class {
    bytes.iter().fold(Class::empty(), |classes, &byte| classes | class(byte))
}

/// The end of the run of these kinds that starts at `at`, up to `end`. It is [`Scan::skip`] for where most time goes:
/// it reads sixteen bytes at once, so no branch depends on how long a word is. `text` may go on past `end`.
#[inline(always)]
pub fn skip_run(text: &[u8], mut at: usize, end: usize, classes: Class) -> usize {
    while let Some(&chunk) = text[at..].first_chunk() {
        let length = members(chunk, classes).trailing_ones() as usize;
        at += length;
        if length < chunk.len() || at >= end {
            return at.min(end);
        }
    }
    text[..end].skip(at, classes)
}

/// A bit for each byte that is of one of the kinds.
#[inline(always)]
fn members(chunk: [u8; 16], classes: Class) -> u32 {
    let bytes = u8x16::from_array(chunk);
    let within = |first: u8, last: u8| bytes.max(u8x16::splat(first)).min(u8x16::splat(last)).simd_eq(bytes);
    let any_of = |marks: &[u8]| marks.iter().fold(u8x16::ZERO, |any, &mark| any | bytes.simd_eq(u8x16::splat(mark)));
    let of = |class: Class, members: u8x16| if classes.contains(class) { members } else { u8x16::ZERO };
    let names = of(LOWER, within(b'a', b'z')) | of(UPPER, within(b'A', b'Z')) | of(DIGIT, within(b'0', b'9'));
    let marks = of(UNDERSCORE, any_of(b"_")) | of(LINK, any_of(b"./-+@~")) | of(WIDE, within(128, 255));
    (names | marks | of(BLANK, any_of(b" \t")) | of(NEWLINE, any_of(b"\n\r"))).to_bitmask()
}

/// A letter or accent of a script that puts spaces between its words.
pub fn is_letter(c: char) -> bool {
    let unspaced = matches!(c as u32,
        0x0E00..=0x109F | 0x1100..=0x11FF | 0x1780..=0x17FF | 0x2000..=0x2BFF | 0x2E80..=0xA4CF | 0xA960..=0xA97F
        | 0xAC00..=0xFAFF | 0xFE00..=0xFE6F | 0xFF00..=0xFFFF | 0x1B000..=0x1E7FF | 0x1F000..);
    !unspaced && !matches!(c, 'ª' | 'º' | 'µ' | 'ʼ') && (c.is_alphabetic() || is_combining_mark(c))
}

/// Searches by position. A slice ends where its span does, and reading past it gives a line break.
pub trait Scan {
    fn bytes(&self) -> &[u8];

    #[inline]
    fn at(&self, at: usize) -> u8 {
        self.bytes().get(at).copied().unwrap_or(b'\n')
    }

    #[inline]
    fn rest(&self, at: usize) -> &[u8] {
        self.bytes().get(at..).unwrap_or_default()
    }

    #[inline]
    fn has(&self, at: usize, prefix: &str) -> bool {
        let rest = self.rest(at);
        rest.len() >= prefix.len() && prefix.bytes().zip(rest).all(|(wanted, &byte)| wanted == byte)
    }

    fn has_any_case(&self, at: usize, prefix: &[u8]) -> bool {
        self.rest(at).get(..prefix.len()).is_some_and(|head| head.eq_ignore_ascii_case(prefix))
    }

    #[inline]
    fn skip_while(&self, mut at: usize, keep: impl Fn(u8) -> bool) -> usize {
        let bytes = self.bytes();
        while at < bytes.len() && keep(bytes[at]) {
            at += 1;
        }
        at
    }

    #[inline]
    fn skip(&self, at: usize, classes: Class) -> usize {
        self.skip_while(at, |byte| is(byte, classes))
    }

    /// The end of the run of the byte at `at`.
    fn run_end(&self, at: usize) -> usize {
        let first = self.at(at);
        self.skip_while(at, |byte| byte == first)
    }

    /// The end of a name that may hold any of `also`.
    fn name_end(&self, at: usize, also: &[u8]) -> usize {
        self.skip_while(at, |byte| is(byte, NAME) || also.contains(&byte))
    }

    #[inline]
    fn line_end(&self, at: usize) -> usize {
        memchr::memchr2(b'\n', b'\r', self.rest(at)).map_or(self.bytes().len(), |offset| at + offset)
    }

    /// The start of the line after the one that ends at `end`.
    #[inline]
    fn next_line(&self, end: usize) -> usize {
        (end + 1 + usize::from(self.has(end, "\r\n"))).min(self.bytes().len())
    }

    fn find(&self, mut at: usize, needle: &[u8]) -> Option<usize> {
        loop {
            at += memchr::memchr(*needle.first()?, self.rest(at))?;
            if self.rest(at).starts_with(needle) {
                return Some(at);
            }
            at += 1;
        }
    }

    fn holds(&self, needle: &str) -> bool {
        self.find(0, needle.as_bytes()).is_some()
    }

    /// The bracket that closes the one at `at`.
    fn matching(&self, at: usize) -> Option<usize> {
        let open = self.at(at);
        let close = closer(open);
        let mut depth = 0;
        let offset = self.rest(at).iter().position(|&byte| {
            depth += i32::from(byte == open) - i32::from(byte == close);
            depth == 0
        })?;
        Some(at + offset)
    }

    /// Whether these bytes are one of the words of `list`, which single spaces separate.
    fn is_in(&self, list: &str) -> bool {
        let word = self.bytes();
        let list = list.as_bytes();
        word.first().is_some_and(|&first| {
            memchr::memchr_iter(first, list).any(|at| {
                (at == 0 || list[at - 1] == b' ') && is(list.at(at + word.len()), WHITE) && list[at..].starts_with(word)
            })
        }) && !word.contains(&b' ')
    }
}

impl Scan for [u8] {
    #[inline]
    fn bytes(&self) -> &[u8] {
        self
    }
}

/// The closing form of a bracket; any other delimiter closes itself.
pub fn closer(open: u8) -> u8 {
    match open {
        b'(' => b')',
        b'[' => b']',
        b'{' => b'}',
        b'<' => b'>',
        _ => open,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_ends_at_the_same_place_however_it_is_read() {
        for classes in Class::all().iter().chain([NAME | WIDE, LETTER | UNDERSCORE]) {
            for byte in 0..=255 {
                let text = [[byte; 40].as_slice(), b"!", &[byte; 20]].concat();
                for (at, end) in [(0, 61), (3, 10), (20, 36), (30, 61), (41, 61), (50, 61), (61, 61)] {
                    assert_eq!(skip_run(&text, at, end, classes), text[..end].skip(at, classes), "{byte} from {at}");
                }
            }
        }
    }
}
