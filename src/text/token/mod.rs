//! The tokenizer: turns a span of prose, a comment or a string into words and the gaps between them.

mod citation;
pub mod fragment;
mod identifier;
mod letter;
mod name;
pub mod nonword;
mod punctuation;

use std::ops::Range;

use super::code::Literal;
use super::reader::Reader;
use super::scan::{BLANK, DIGIT, LETTER, LOWER, NEWLINE, Scan, UNDERSCORE, UPPER, WHITE, WIDE};
use super::scan::{class, is, is_letter, skip_run};
use super::{Case, Gap, Place};

/// Longer runs of letters are not words.
const MAX_LETTERS: usize = 64;

/// A line shorter than this was probably not broken for lack of room.
pub const SHORT_LINE: usize = 40;

/// The inline markup of a span.
pub struct Syntax {
    /// Reads the construct that starts at a punctuation mark, and returns its end.
    pub mark: fn(&mut Reader, usize, &Span) -> Option<usize>,
    /// Reads markup that can stand inside a word, given the word's start and the markup's.
    pub piece: fn(&[u8], usize, usize) -> Option<Piece>,
}

pub fn no_piece(_: &[u8], _: usize, _: usize) -> Option<Piece> {
    None
}

/// Markup inside a word, and the characters that it stands for.
pub struct Piece {
    pub end: usize,
    pub letter: Option<char>,
    pub accent: Option<char>,
}

impl Piece {
    pub fn letter(letter: char, end: usize) -> Self {
        Self { end, letter: Some(letter), accent: None }
    }

    pub fn invisible(end: usize) -> Self {
        Self { end, letter: None, accent: None }
    }

    /// The piece as a reader sees it: soft hyphens are invisible, and all apostrophes are alike.
    pub fn seen(self) -> Self {
        match self.letter {
            Some('\u{ad}' | '\u{2060}' | '\u{200d}') => Self::invisible(self.end),
            Some('’' | 'ʼ') => Self::letter('\'', self.end),
            _ => self,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Span {
    pub place: Place,
    pub syntax: &'static Syntax,
    pub end: usize,
    /// A construct that starts before `end` may run on to here.
    pub limit: usize,
    /// The string literal that this span is the inside of.
    pub literal: Option<Literal>,
}

impl Span {
    pub fn new(place: Place, syntax: &'static Syntax, end: usize) -> Self {
        Self { place, syntax, end, limit: end, literal: None }
    }
}

impl Reader<'_> {
    /// Reads from `at` to the end of the span, or of a construct that passes it, and returns where it stopped.
    pub fn prose(&mut self, mut at: usize, span: &Span) -> usize {
        let bytes = self.until(span.end);
        let mut line_start = at;
        while at < bytes.len() {
            at = match class(bytes[at]) {
                first @ (LOWER | UPPER) => {
                    let end = skip_run(self.bytes, at + 1, bytes.len(), LOWER);
                    let next = bytes.at(end);
                    let is_plain = is(next, WHITE) || matches!(next, b',' | b'.') && is(bytes.at(end + 1), WHITE);
                    if is_plain && end == at + 1 && self.is_variable(bytes, at, span.place) {
                        self.opaque_until(end)
                    } else if is_plain && end - at <= MAX_LETTERS && !nonword::is_hash(&bytes[at..end]) {
                        self.word(at..end, span.place, if first == LOWER { Case::Lower } else { Case::Title }, false);
                        end + usize::from(next == b' ' && is(bytes.at(end + 1), LETTER))
                    } else {
                        self.token(at, span)
                    }
                }
                BLANK => self.blanks(bytes, at),
                NEWLINE => {
                    let is_short = at - line_start < SHORT_LINE && span.place == Place::String;
                    if std::mem::take(&mut self.has_columns) || is_short || at == line_start {
                        self.edge();
                    }
                    line_start = bytes.skip(bytes.next_line(at), BLANK);
                    line_start
                }
                DIGIT | UNDERSCORE => self.token(at, span),
                WIDE => self.wide(at, span),
                _ => (span.syntax.mark)(self, at, span).unwrap_or_else(|| self.punctuation(at, span)),
            };
        }
        at
    }

    /// Reads part of a span as a span of its own.
    pub fn phrase(&mut self, range: Range<usize>, span: &Span) {
        self.nested(range, |reader, range| {
            reader.examined = range.start;
            reader.prose(range.start, &Span { end: range.end, limit: range.end, ..*span });
        });
    }

    /// Reads text whose words have no neighbours outside it.
    pub fn passage(&mut self, range: Range<usize>, place: Place, syntax: &'static Syntax) {
        self.edge();
        self.phrase(range.clone(), &Span::new(place, syntax, range.end));
        self.edge();
    }

    /// Reads inline code, which fills one word's slot. Returns `end`, moved past an ending such as `'s`.
    pub fn inline_code(&mut self, code: Range<usize>, end: usize, span: &Span) -> usize {
        self.opaque();
        self.quoting(true, |reader| reader.identifiers(code, false));
        self.slot(end, span)
    }

    /// Marks a word's slot as filled up to `end`, and skips an ending that is attached to it.
    pub fn slot(&mut self, end: usize, span: &Span) -> usize {
        self.opaque_until(nonword::ending(self.until(span.limit), end))
    }

    /// Skips a non-word, which the recognisers have followed up to `end` or to its first accented letter.
    fn nonword(&mut self, mut end: usize, span: &Span) -> usize {
        while let Some(letter) = self.wide_letter(end, span) {
            end = nonword::chunk_end(self.until(span.end), end + letter.len_utf8());
        }
        self.opaque_until(end)
    }

    #[inline]
    fn wide_letter(&self, at: usize, span: &Span) -> Option<char> {
        is(self.until(span.end).at(at), WIDE).then(|| self.char_at(at).filter(|&c| is_letter(c)))?
    }

    /// Wide space aligns columns, so the words on either side are not neighbours.
    fn blanks(&mut self, bytes: &[u8], at: usize) -> usize {
        let end = bytes.skip(at + 1, BLANK);
        if (end > at + 1 || bytes[at] == b'\t') && !is(bytes.at(end), NEWLINE) && self.is_in_sentence() {
            self.has_columns = true;
            if end == at + 2 { self.pause() } else { self.edge() }
        }
        end
    }

    fn wide(&mut self, at: usize, span: &Span) -> usize {
        let Some(c) = self.char_at(at) else { return at + 1 };
        if is_letter(c) || c == char::REPLACEMENT_CHARACTER {
            return self.token(at, span);
        }
        if matches!(c, '’' | '‘')
            && let Some(end) = self.clipped_start(at + c.len_utf8(), span)
        {
            return self.opaque_until(end);
        }
        self.symbol(c, at);
        at + c.len_utf8()
    }

    /// Notes the gap that a character other than a letter makes, however it was written.
    pub fn symbol(&mut self, c: char, at: usize) {
        if matches!(c, '\u{2010}' | '\u{ad}') {
            self.line_end_hyphen(at..at + c.len_utf8());
        }
        match c {
            '\u{2010}' | '\u{2011}' if self.word_ending_at(at).is_some() => self.join(Gap::Hyphen),
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            '…' | '。' | '！' | '？' | '•' | '¶' | '\u{2028}' | '\u{2029}' | '─'..='◿' => self.edge(),
            '\u{2010}'..='\u{201f}' | '«' | '»' | '¿' | '¡' | '、' | '，' | 'ʼ' | '"' | '\'' => self.pause(),
            _ if c.is_whitespace() => {}
            _ => self.opaque(),
        }
    }

    /// Reads a name that its surroundings show to be code.
    pub fn inline_name(&mut self, at: usize, span: &Span) -> usize {
        let end = self.qualified_end(at, span);
        self.opaque();
        self.identifier(at..end, false);
        self.slot(end, span)
    }
}
