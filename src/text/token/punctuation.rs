//! What a punctuation mark does to the words beside it, where it is no markup.

use super::{Span, fragment, nonword};
use crate::text::reader::Reader;
use crate::text::scan::{ALNUM, LETTER, NAME, NEWLINE, Scan, UNDERSCORE, UPPER, WHITE, WIDE, is, is_letter};
use crate::text::{Gap, Place, english};

impl Reader<'_> {
    /// Reads the mark at `at` and any non-word that it starts, and returns their end.
    pub(super) fn punctuation(&mut self, at: usize, span: &Span) -> usize {
        let bytes = self.until(span.end);
        let (mark, next) = (bytes[at], bytes.at(at + 1));
        // Only a string runs a placeholder into a word.
        if let Some(end) = nonword::percent_name(bytes, at).filter(|_| span.place != Place::String) {
            return self.nonword(end, span);
        }
        if !is(next, WHITE) {
            if let Some(name) = nonword::long_flag(bytes, at, self.before(at)) {
                return self.inline_code(name.clone(), bytes.name_end(name.end, b"-="), span);
            }
            if let Some(end) = nonword::marked(bytes, at, self.before(at)) {
                if mark == b'%' {
                    self.tail(end, span);
                }
                return self.nonword(end, span);
            }
            if (span.syntax.piece)(bytes, at, at).is_some_and(|piece| piece.letter.is_some_and(is_letter)) {
                return self.token(at, span);
            }
        }
        match mark {
            b'-' => self.line_end_hyphen(at..at + 1),
            // The marks of a menu's access key.
            b'&' | b'~' if mark == b'&' || span.place == Place::String => self.divided_by(at..at + 1),
            _ => {}
        }
        match mark {
            b'.' if matches!(next, b' ' | b'~')
                && is(bytes.at(at + 2), UPPER)
                && let Some(end) = self.journal_end(bytes, at) =>
            {
                self.stem(at);
                return self.opaque_until(end);
            }
            b'.' if is(next, UPPER) && self.word_ending_at(at).is_some() => {
                // It may be a qualified name after all.
                self.quote_last_words(1);
                self.edge();
                return self.quoting(true, |reader| reader.token(at + 1, span));
            }
            b'\'' if let Some(end) = self.clipped_start(at + 1, span) => return self.opaque_until(end),
            b'(' if let Some(end) = fragment::bracketed_start(bytes, at) => return self.opaque_until(end),
            b')' | b']' | b'>' | b'"'
                if !is(self.before(at), WHITE)
                    && !is(next, WHITE)
                    && let Some(end) = fragment::ending_after_mark(bytes, at + 1) =>
            {
                return self.opaque_until(end);
            }
            b'.' if self.is_abbreviation(bytes, at) => self.pause(),
            b'@' if is(next, LETTER) => {
                let handle = at + 1..bytes.name_end(at + 1, b"-/");
                return self.inline_code(handle.clone(), handle.end, span);
            }
            b'<' if nonword::is_bracketed_email(bytes, at) => {
                // The words before an address are a person's name.
                self.quote_last_words(4);
                self.opaque();
            }
            b'.' | b'$' if is(next, LETTER | UNDERSCORE) && self.before(at) != b'.' => {
                return self.inline_name(at + 1, span);
            }
            b'.' | b'!' | b'?' | b'|' | 0..=0x1f => self.edge(),
            b'-' if is(next, ALNUM | WIDE | NEWLINE) && is(self.before(at), ALNUM | WIDE) => self.join(Gap::Hyphen),
            b',' | b';' | b':' | b'-' | b'/' | b'(' | b')' | b'[' | b']' | b'"' | b'\'' | b'*' | b'`' => self.pause(),
            b'=' if is(next, LETTER) && is(self.before(at), NAME) => {
                self.opaque();
                return self.quoting(true, |reader| reader.token(at + 1, span));
            }
            _ => self.opaque(),
        }
        at + 1
    }

    fn is_abbreviation(&self, bytes: &[u8], stop: usize) -> bool {
        self.word_ending_at(stop).is_some_and(|word| match word {
            english::ET_CETERA => !(bytes.at(stop + 1) == b' ' && is(bytes.at(stop + 2), UPPER)),
            [initial] => is(*initial, UPPER) && *initial != english::PRONOUN_I && !is(bytes.at(stop + 1), NEWLINE),
            _ => word.len() <= 6 && word.is_in(english::ABBREVIATIONS),
        })
    }
}
