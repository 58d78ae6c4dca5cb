//! Splits identifiers into their parts.

use std::ops::Range;

use super::{MAX_LETTERS, name, nonword};
use crate::text::reader::Reader;
use crate::text::scan::{
    DIGIT, LETTER, LOWER, NAME, Scan, UNDERSCORE, UPPER, WIDE, class, classes, is, is_letter, skip_run,
};
use crate::text::{Case, Gap, Place, english};

/// Shorter parts are too ambiguous to judge.
const MIN_LETTERS: usize = 3;
/// A shorter name with no digit is not taken for a random key.
const KEY_BYTES: usize = 20;

/// Where the part that starts with the capital at `at` ends, where the next may start, and the part's case.
///
/// The identifier starts at `first`.
fn capitalised_part(bytes: &[u8], first: usize, at: usize) -> (usize, usize, Case) {
    let capitals = bytes.skip(at + 1, UPPER);
    let end = bytes.skip(capitals, LOWER);
    if capitals == at + 1 {
        return (end, end, Case::Title);
    }
    let is_ending = match &bytes[capitals..end] {
        b"" => true,
        b"s" => capitals - at < 4 || !is(bytes.at(end), UPPER) || !matches!(bytes[capitals - 1], b'I' | b'A'),
        // A variable in a name that is otherwise in capitals, as in `SYSCALL_DEFINEx`.
        [_] if end == bytes.len() && at > first + 1 && bytes[at - 1] == b'_' && is(bytes[at - 2], UPPER) => true,
        b"v" => is(bytes.at(end), DIGIT),
        _ => name::is_acronym_ending(&bytes[capitals..]) && bytes[capitals] == b'e' && end == bytes.len(),
    };
    if is_ending { (capitals, end, Case::Upper) } else { (capitals - 1, capitals - 1, Case::Upper) }
}

impl Reader<'_> {
    /// Emits the parts of one identifier.
    #[inline]
    pub fn identifier(&mut self, range: Range<usize>, declared: bool) {
        self.edge();
        if range.len() < MIN_LETTERS {
            return;
        }
        let bytes = self.until(range.end);
        let is_all = |classes| skip_run(self.bytes, range.start, range.end, classes) == range.end;
        let is_short = range.len() < KEY_BYTES;
        if is_all(LOWER) {
            self.part(range, Case::Lower, declared);
        } else if is_all(LETTER | UNDERSCORE) && (is_short || !is_all(LETTER)) {
            self.ascii_parts(bytes, range.start, declared);
        } else {
            self.odd_identifier(range, declared);
        }
        self.edge();
    }

    /// One that is long, or has more than ASCII letters and underscores, and so may be a key.
    fn odd_identifier(&mut self, range: Range<usize>, declared: bool) {
        let name = &self.bytes[range.clone()];
        let classes = classes(name);
        if classes.contains(WIDE) {
            self.wide_parts(range, declared);
        } else if !classes.contains(DIGIT) && (name.len() < KEY_BYTES || classes.contains(UNDERSCORE))
            || !nonword::is_key(name)
        {
            self.ascii_parts(self.until(range.end), range.start, declared);
        }
    }

    #[inline]
    fn ascii_parts(&mut self, bytes: &[u8], mut at: usize, declared: bool) {
        let first = at;
        while at < bytes.len() {
            let (end, next, case) = match class(bytes[at]) {
                LOWER => {
                    let end = skip_run(self.bytes, at + 1, bytes.len(), LOWER);
                    (end, end, Case::Lower)
                }
                UPPER if is(bytes.at(at + 1), LOWER) => {
                    let end = skip_run(self.bytes, at + 1, bytes.len(), LOWER);
                    (end, end, Case::Title)
                }
                UPPER => capitalised_part(bytes, first, at),
                other => {
                    if other == DIGIT {
                        self.opaque();
                    }
                    at += 1;
                    continue;
                }
            };
            self.part(at..end, case, declared);
            at = next + usize::from(bytes.at(next) == b'_');
        }
    }

    #[inline(always)]
    fn part(&mut self, range: Range<usize>, case: Case, declared: bool) {
        if (MIN_LETTERS..=MAX_LETTERS).contains(&range.len()) {
            self.join(Gap::Joint);
            self.word(range, Place::Code, case, declared);
        } else {
            self.opaque();
        }
    }

    fn wide_parts(&mut self, range: Range<usize>, declared: bool) {
        let Some(name) = self.text.get(range.clone()) else { return };
        if name.contains(char::REPLACEMENT_CHARACTER) {
            return;
        }
        let (mut start, mut capitals, mut letters) = (0, 0, 0);
        for (at, c) in name.char_indices().chain([(name.len(), ' ')]) {
            let starts_part =
                c.is_uppercase() && (capitals < letters || name[at..].chars().nth(1).is_some_and(char::is_lowercase));
            if letters > 0 && (starts_part || !is_letter(c)) {
                let part = &name[start..at];
                if (MIN_LETTERS..=MAX_LETTERS).contains(&letters) {
                    let case = [Case::Lower, Case::Title, Case::Upper][usize::min(capitals, 2)];
                    self.join(Gap::Joint);
                    self.word(range.start + start..range.start + at, Place::Code, case, declared);
                    if !part.is_ascii() {
                        self.block.respell(range.start + start, part.chars());
                    }
                } else {
                    self.opaque();
                }
                (capitals, letters) = (0, 0);
            }
            if is_letter(c) && c.is_alphabetic() {
                start = if letters == 0 { at } else { start };
                letters += 1;
                capitals += usize::from(c.is_uppercase());
            }
        }
    }

    /// Emits every identifier in code whose language is not known.
    pub fn identifiers(&mut self, range: Range<usize>, declared: bool) {
        let bytes = self.until(range.end);
        let (mut at, mut examined) = (range.start, range.start);
        while at < range.end {
            if !is(bytes[at], NAME | WIDE) {
                let before = if at == range.start && bytes[at] == b'-' { b' ' } else { self.before(at) };
                at = match nonword::long_flag(bytes, at, before) {
                    Some(name) => name.start,
                    None => nonword::marked(bytes, at, before).unwrap_or(at + 1),
                };
                continue;
            }
            if let Some(end) = nonword::url(bytes, at) {
                at = end;
                continue;
            }
            if at >= examined {
                examined = nonword::chunk_end(bytes, at);
                if nonword::is_nonword(&bytes[at..examined]) {
                    at = examined;
                    continue;
                }
            }
            let end = bytes.skip(at, NAME | WIDE);
            let is_contraction =
                bytes.has(end, english::NEGATION) && !is(bytes.at(end + english::NEGATION.len()), LETTER);
            if !is(bytes[at], DIGIT) && !is_contraction {
                self.identifier(at..end, declared);
            }
            at = end;
        }
    }

    /// Reads a file's name, without its extensions, as one declared identifier.
    pub fn file_name(&mut self, range: Range<usize>) {
        let bytes = self.until(range.end);
        let start = bytes.skip_while(range.start, |byte| byte == b'.');
        let end = bytes.find(start, b".").unwrap_or(range.end);
        if !nonword::is_nonword(&bytes[start..end]) {
            self.identifier(start..end, true);
        }
    }
}
