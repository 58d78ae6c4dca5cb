//! Pieces of words. Where markup shows that they make one word they are joined, and otherwise they are left alone.

use std::ops::Range;

use super::{Piece, Span, nonword};
use crate::text::reader::Reader;
use crate::text::scan::{ALNUM, BLANK, LETTER, LOWER, NAME, NEWLINE, Scan, UPPER, WIDE, is};
use crate::text::{Place, english};

/// How far the rest of a word, or an opening quote, is looked for, in bytes: a long line.
const REACH: usize = 200;

impl Reader<'_> {
    /// Leaves alone the word that ends at `end` and the one that starts at `rest`, since together they are one word.
    pub fn fragments(&mut self, end: usize, rest: usize) {
        self.stem(end);
        self.leave_alone(rest);
    }

    /// Leaves alone the word that ends at `end`, which something other than letters completes.
    pub fn stem(&mut self, end: usize) {
        if let Some(word) = self.word_ending_at(end) {
            self.leave_alone(end - word.len());
        }
    }

    /// Notes a hyphen that ends a line. It may be the word's own (`well-known`) or not, so the halves are not joined.
    pub fn line_end_hyphen(&mut self, hyphen: Range<usize>) {
        let bytes = self.until(self.bytes.len().min(hyphen.end + REACH));
        // Past the right side of a box around a comment.
        let border = bytes.skip(hyphen.end, BLANK);
        let line_end =
            if border > hyphen.end { bytes.skip_while(border, |byte| b"*#|/".contains(&byte)) } else { border };
        let next_line = match bytes.at(line_end) {
            b'\\' if bytes.at(line_end + 1) == b'n' => line_end + 2,
            byte if is(byte, NEWLINE) => bytes.next_line(line_end),
            _ => return,
        };
        // Past the indentation, and the leader of a comment or a quotation.
        let rest = bytes.skip_while(next_line, |byte| b" \t#/*;%>!|'\"-".contains(&byte));
        if self.word_ending_at(hyphen.start).is_some_and(|word| continues(word, bytes, rest)) {
            self.fragments(hyphen.start, rest);
        }
    }

    /// Leaves alone the letters on both sides of `mark`, if they can be one word.
    pub fn divided_by(&mut self, mark: Range<usize>) {
        if self.word_ending_at(mark.start).is_some_and(|word| continues(word, self.bytes, mark.end)) {
            self.fragments(mark.start, mark.end);
        }
    }

    /// Leaves alone the small letters after a placeholder that ends at `end`, as in `%sabled`.
    pub fn tail(&mut self, end: usize, span: &Span) {
        if span.place == Place::String && is(self.until(span.end).at(end), LOWER) {
            self.leave_alone(end);
        }
    }

    /// Whether an apostrophe that opens a quotation stands before `at` on its line, and is not yet closed.
    fn is_in_single_quotes(&self, at: usize, span: &Span) -> bool {
        let from = self.start.max(at.saturating_sub(REACH));
        let line = (from..at).rev().take_while(|&at| !is(self.bytes[at], NEWLINE));
        let is_quote = |&at: &usize| self.bytes[at] == b'\'' || self.bytes.has(at, "‘");
        let mut openers = line.filter(is_quote).filter(|&at| !is(self.before(at), LETTER));
        openers.any(|open| !self.is_clipped_start(open + 1..self.until(span.end).skip(open + 1, LETTER)))
    }

    /// The end of a word, moved past an apostrophe that was typed too late, as in `doesnt'`.
    pub(super) fn late_apostrophe(&self, word: Range<usize>, span: &Span) -> usize {
        let Some(end) = apostrophe_after(self.until(span.end), word.end) else { return word.end };
        let is_bare = self.bytes[word.clone()].to_ascii_lowercase().is_in(english::BARE_CONTRACTIONS);
        if is_bare && !self.is_in_single_quotes(word.start, span) { end } else { word.end }
    }

    /// The end of the word at `at`, if it is dialect in prose whose first letters are left out.
    pub(super) fn clipped_start(&self, at: usize, span: &Span) -> Option<usize> {
        let end = self.until(span.end).skip(at, LETTER);
        (span.place == Place::Prose && end > at && self.is_clipped_start(at..end)).then_some(end)
    }

    /// Whether an apostrophe stands for the word's first letters, as in `'cause`.
    fn is_clipped_start(&self, word: Range<usize>) -> bool {
        let before = &self.bytes[self.start..word.start];
        let opens = |mark: &str| {
            before.strip_suffix(mark.as_bytes()).is_some_and(|rest| !rest.last().is_some_and(|&b| is(b, ALNUM)))
        };
        opens("’")
            || (opens("'") || opens("‘"))
                && self.bytes.at(word.end) != b'\''
                && self.bytes[word].to_ascii_lowercase().is_in(english::CLIPPED_STARTS)
    }

    /// Whether an apostrophe stands for the word's last letters, as in `goin'`.
    pub(super) fn is_clipped_end(&self, word: Range<usize>, span: &Span) -> bool {
        let letters = &self.bytes[word.clone()];
        apostrophe_after(self.until(span.end), word.end).is_some()
            && (letters.ends_with(english::CLIPPED_PARTICIPLE) || letters.is_in(english::CLIPPED_ENDS))
            && !self.is_in_single_quotes(word.start, span)
    }
}

/// Whether the letters at `rest` are in the right case to be the rest of `word`.
fn continues(word: &[u8], bytes: &[u8], rest: usize) -> bool {
    let is_upper = |letters: &[u8]| letters.len() > 1 && letters.iter().all(|&byte| is(byte, UPPER));
    // The last are the first bytes of accented Latin, Greek and Cyrillic letters.
    matches!(bytes.at(rest), b'a'..=b'z' | 0xC3..=0xD3)
        || is_upper(word) && bytes.get(rest..bytes.skip(rest, LETTER)).is_some_and(is_upper)
}

/// The end of an apostrophe at `at` that no letter follows.
fn apostrophe_after(bytes: &[u8], at: usize) -> Option<usize> {
    let end = at + ["'", "’"].iter().find(|mark| bytes.has(at, mark))?.len();
    (!is(bytes.at(end), ALNUM) && bytes.at(end) != b'\'').then_some(end)
}

/// A backtick or an accent that stands for the apostrophe of a contraction.
pub fn false_apostrophe(bytes: &[u8], at: usize) -> Option<Piece> {
    let end = at + ["`", "´", "‘", "′"].iter().find(|mark| bytes.has(at, mark))?.len();
    let ending = bytes.skip(end, LETTER);
    let is_ending = bytes[end..ending].to_ascii_lowercase().is_in(english::CONTRACTION_ENDINGS);
    let is_code = is(bytes.at(ending), NAME) || b"`(".contains(&bytes.at(ending));
    (is_ending && !is_code).then(|| Piece::letter('\'', end))
}

/// Whether a placeholder at `at` completes the word before it, as in `librar{ending}` and `categor%s`.
pub fn is_completed_at(bytes: &[u8], at: usize, place: Place) -> bool {
    let name = |from: usize| {
        let start = bytes.skip_while(from, |byte| byte == b' ' || byte == b'-');
        bytes.get(start..bytes.skip(start, NAME)).unwrap_or_default()
    };
    match [bytes.at(at), bytes.at(at + 1)] {
        [b'{', b'%'] => name(at + 2) == b"if",
        [b'{', b'{'] => !b"/<%!".contains(&bytes.at(at + 2)) && !name(at + 2).is_in("else end"),
        [b'{', next] => is(next, NAME) || b"}$ ('\"".contains(&next),
        [b'%', next] => next != b'n' && (is(next, ALNUM) || b"(@{".contains(&next)),
        [b'$', next] => place == Place::String && (is(next, NAME) || b"{(".contains(&next)),
        [b'#', b'{'] | [b'\\', b'('] => place == Place::String,
        [b'<', b'%' | b'?'] => bytes.at(at + 2) == b'=',
        _ => false,
    }
}

/// The end of a word whose letters up to `at` are not a word without the brackets there.
///
/// `categor(ies)`, `propert(y/ies)`, `colo(u)r`, `q(uit)` and `sub[stitute]` are such words.
pub fn bracketed_rest(bytes: &[u8], start: usize, at: usize) -> Option<usize> {
    let close = match bytes.at(at) {
        b'(' => b')',
        b'[' => b']',
        b'/' => {
            let end = bytes.skip(at + 1, LETTER);
            return (end > at + 2 && bytes[at + 1..end].is_in(english::STEM_ENDINGS)).then_some(end);
        }
        _ => return None,
    };
    let end = bytes.skip_while(at + 1, |byte| is(byte, LOWER) || b"/|-".contains(&byte));
    if bytes.at(end) != close || end == at + 1 || b"([".contains(&bytes.at(end + 1)) {
        return None;
    }
    let inside = &bytes[at + 1..end];
    let has_stem_ending = inside.split(|&byte| !is(byte, LOWER)).any(|ending| ending.is_in(english::STEM_ENDINGS));
    let is_part = close == b']' || at == start + 1 || is(bytes.at(end + 1), LOWER) || inside.contains(&b'/');
    (has_stem_ending || is_part && !inside.is_in(english::OPTIONAL_ENDINGS)).then(|| bytes.skip(end + 1, LOWER))
}

/// A word whose first letters are set off, as in `(a)bort`. The bracket is at `at`.
pub fn bracketed_start(bytes: &[u8], at: usize) -> Option<usize> {
    let close = bytes.skip(at + 1, LETTER);
    let start = &bytes[at + 1..close];
    let is_piece = (1..=3).contains(&start.len()) && bytes.at(close) == b')' && is(bytes.at(close + 1), LOWER);
    (is_piece && !start.is_in(english::OPTIONAL_PREFIXES)).then(|| bytes.skip(close + 1, LOWER))
}

/// The end of an ending that is attached to a closing mark, as in `<ref>s` and `(n+1)th`. It starts at `at`.
pub fn ending_after_mark(bytes: &[u8], at: usize) -> Option<usize> {
    let end = nonword::ending(bytes, at);
    let letters = bytes.get(bytes[..end.min(bytes.len())].skip_while(at, |byte| !is(byte, LETTER))..end)?;
    (letters.is_in(english::ACRONYM_ENDINGS) || letters == english::ORDINAL_ENDING.as_bytes())
        .then_some(end)
        .filter(|&end| !is(bytes.at(end), WIDE) || bytes.at(end) == 0xE2)
}

/// Whether a word ends with a ligature after which text copied from a PDF often has a false space.
pub fn ends_with_ligature(word: &[u8]) -> bool {
    matches!(word, [.., 0xEF, 0xAC, 0x81..=0x84])
}
