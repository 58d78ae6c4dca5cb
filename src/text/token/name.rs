//! Tokens that are more than a run of letters between spaces: is each a word, an identifier or neither?

use std::ops::Range;

use super::{MAX_LETTERS, Piece, Span, fragment, nonword};
use crate::text::reader::Reader;
use crate::text::scan::{ALNUM, DIGIT, LETTER, LOWER, NAME, Scan, UNDERSCORE, UPPER, WHITE, WIDE, is, is_letter};
use crate::text::{Case, Gap, Place, english};

/// Whether an argument list or a value follows the name that ends at `end`. A remark in brackets is neither.
fn is_used_as_code(bytes: &[u8], end: usize) -> bool {
    match bytes.at(end) {
        b'(' => {
            let inside = bytes.skip(end + 1, LETTER);
            !(inside > end + 1 && bytes.at(inside) == b' ' || nonword::optional_ending(bytes, end).is_some())
        }
        next => next == b'=',
    }
}

/// Whether the word at `at`, directly after a full stop, starts a sentence rather than names a member.
///
/// Comments name members all the time, as in `calls fmt.Errorf with`, so outside prose the next word must show it.
fn starts_sentence(bytes: &[u8], at: usize, follows_prose: bool) -> bool {
    let end = bytes.skip(at + 1, LOWER);
    if !is(bytes.at(at), UPPER) || end == at + 1 {
        return false;
    }
    let space = end + usize::from(b",.!?".contains(&bytes.at(end)));
    let follower = bytes.get(space + 1..bytes.skip(space + 1, NAME)).unwrap_or_default();
    is(bytes.at(space), WHITE) && (follows_prose || space == end && follower.is_in(english::DETERMINERS))
}

/// Whether a name is an abbreviation such as `e.g` or `U.S.A`.
fn is_initialism(name: &[u8]) -> bool {
    name.len() >= 3 && name.chunks(2).all(|pair| is(pair[0], LETTER) && pair.get(1).is_none_or(|&stop| stop == b'.'))
}

/// The case of a word, judged by what stands before any apostrophe; `None` if it is mixed.
fn case_of(spelling: impl Iterator<Item = char>) -> Option<Case> {
    let mut letters = spelling.take_while(|&c| c != '\'');
    let first = letters.next()?.is_uppercase();
    let (upper, lower) =
        letters.fold((false, false), |(upper, lower), c| (upper || c.is_uppercase(), lower || c.is_lowercase()));
    match (first, upper, lower) {
        (false, false, _) => Some(Case::Lower),
        (true, false, _) => Some(Case::Title),
        (true, true, false) => Some(Case::Upper),
        _ => None,
    }
}

impl Reader<'_> {
    /// Reads the token at `at`, and returns its end.
    pub fn token(&mut self, at: usize, span: &Span) -> usize {
        let bytes = self.until(span.end);
        if let Some(end) = nonword::url(bytes, at) {
            return self.opaque_until(end);
        }
        if at >= self.examined {
            self.examined = nonword::chunk_end(bytes, at);
            let chunk = &bytes[at..self.examined];
            let rest = bytes.rest(self.examined);
            if nonword::is_nonword(chunk) && !nonword::holds_command(chunk, rest) || nonword::is_repository(chunk, rest)
            {
                return self.nonword(self.examined, span);
            }
        }
        if is(bytes[at], DIGIT) {
            let end = self.nonword(nonword::number(bytes, at), span);
            return self.slot(nonword::unit(bytes, end).unwrap_or(end), span);
        }
        let start = bytes.skip(at, UNDERSCORE);
        let end = self.word_end(start, span);
        let name_end = bytes.skip(end, UNDERSCORE);
        if end == start && start > at && !is(bytes.at(end), DIGIT) {
            return start;
        }
        if let Some(end) = self.incomplete_word(start..end, span) {
            return self.opaque_until(end);
        }
        let follows_prose = span.place == Place::Prose && self.gap() == Gap::Space && is(bytes[at], LOWER);
        let runs_on = bytes.at(end) == b'.'
            && bytes.skip(at + 1, if is(bytes.at(at + 1), UPPER) { UPPER } else { LOWER }) == end
            && starts_sentence(bytes, end + 1, follows_prose);
        let qualified = if runs_on { end } else { self.qualified_end(name_end, span) };
        if is_initialism(&bytes[at..qualified]) {
            self.opaque();
            self.pause();
            return qualified + usize::from(bytes.at(qualified) == b'.');
        }
        let is_emphasis = start - at == 1 && name_end - end == 1;
        let has_underscores = (start > at || name_end > end) && !is_emphasis;
        let is_access_key =
            span.place == Place::String && start == at + 1 && name_end == end && is(bytes.at(start), UPPER);
        // In prose, underscores around a longer word are more often emphasis than a name such as `__repr__`.
        let is_special_method = start == at + 2 && name_end == end + 2 && end - start <= 4;
        let is_private = has_underscores && span.place != Place::Prose && !is_access_key || is_special_method;
        if qualified > name_end || is_used_as_code(bytes, name_end) || is_private {
            return self.name_in_text(at..qualified, span);
        }
        if end == start {
            return self.opaque_until(at + 1);
        }
        let end = self.late_apostrophe(start..end, span);
        let name_end = name_end.max(end);
        let is_word = self
            .quoting(has_underscores || b"[{".contains(&bytes.at(end)), |reader| reader.spelled_word(start..end, span));
        if !is_word {
            return self.name_in_text(at..name_end, span);
        }
        if fragment::is_completed_at(self.bytes, end, span.place) {
            self.stem(end);
        } else if fragment::ends_with_ligature(&bytes[start..end]) && bytes.at(end) == b' ' {
            self.divided_by(end..end + 1);
        }
        nonword::optional_ending(bytes, name_end).unwrap_or(name_end)
    }

    /// The end of the token, if the letters at `word` are only a part of a word, or a variable with an ending.
    fn incomplete_word(&self, word: Range<usize>, span: &Span) -> Option<usize> {
        let bytes = self.until(span.end);
        match bytes.at(word.end) {
            _ if word.is_empty() => None,
            b'(' | b'[' | b'/' => fragment::bracketed_rest(bytes, word.start, word.end),
            b'-' if word.len() == 1 => nonword::optional_ending(bytes, word.end),
            b'\'' | 0xE2 if span.place == Place::Prose && self.is_clipped_end(word.clone(), span) => Some(word.end),
            _ => None,
        }
    }

    /// The end of a name such as `a.b`, `a::b` or `a->b`.
    pub(super) fn qualified_end(&self, mut at: usize, span: &Span) -> usize {
        let bytes = self.until(span.end);
        loop {
            at = bytes.skip(at, NAME);
            let joint = match bytes.at(at) {
                b'.' => 1,
                _ if bytes.has(at, "::") || bytes.has(at, "->") => 2,
                _ => 0,
            };
            at += match self.wide_letter(at, span) {
                Some(letter) => letter.len_utf8(),
                None if joint > 0 && is(bytes.at(at + joint), LETTER | UNDERSCORE) => joint,
                None => return at,
            };
        }
    }

    fn name_in_text(&mut self, range: Range<usize>, span: &Span) -> usize {
        let name = &self.bytes[range.clone()];
        self.opaque();
        // Entities and commands inside a name would be split into false parts.
        if !name.iter().any(|byte| matches!(byte, b'&' | b'\\' | b'<' | b'*')) {
            self.identifier(range.clone(), false);
        }
        let bytes = self.until(span.end);
        if bytes.at(range.end) == b'(' {
            let close = bytes.name_end(range.end + 1, b".,-");
            if bytes.at(close) == b')' {
                return self.inline_code(range.end + 1..close, close + 1, span);
            }
        }
        self.slot(range.end, span)
    }

    /// The character or markup at `at`, in a word that starts at `start`.
    fn piece(&self, start: usize, at: usize, span: &Span) -> Option<Piece> {
        let bytes = self.until(span.end);
        let piece = match *bytes.get(at)? {
            b'\'' => (span.syntax.piece)(bytes, start, at).unwrap_or(Piece::letter('\'', at + 1)),
            byte if is(byte, LETTER) => Piece::letter(byte as char, at + 1),
            b'`' | 0xC2 | 0xE2 if let Some(apostrophe) = fragment::false_apostrophe(bytes, at) => apostrophe,
            byte if is(byte, WIDE) => self.char_at(at).map(|c| Piece::letter(c, at + c.len_utf8()))?,
            _ => (span.syntax.piece)(bytes, start, at)?,
        };
        let is_in_word = |c: char| is_letter(c) || matches!(c, '\'' | '\u{200c}' | char::REPLACEMENT_CHARACTER);
        Some(piece.seen()).filter(|piece| piece.letter.is_none_or(is_in_word))
    }

    /// The end of the letters at `start`, with the apostrophes and markup between them.
    fn word_end(&self, start: usize, span: &Span) -> usize {
        let bytes = self.until(span.end);
        let mut end = bytes.skip(start, LETTER);
        let (mut at, mut after_apostrophe) = (end, false);
        while let Some(piece) = self.piece(start, at, span) {
            at = piece.end;
            match piece.letter {
                Some('\'') if after_apostrophe || end == start => break,
                Some('\'') => after_apostrophe = true,
                Some(_) => (end, after_apostrophe) = (at, false),
                None if at - end > MAX_LETTERS => break,
                None => {}
            }
        }
        end
    }

    /// Emits a word, or drops a broken one. Returns false if its case shows an identifier.
    fn spelled_word(&mut self, range: Range<usize>, span: &Span) -> bool {
        let source = &self.bytes[range.clone()];
        // Most words are in small letters. Those of three letters may be ordinals, such as `kth`.
        if (4..=MAX_LETTERS).contains(&source.len()) && is(source[0], LETTER) && source.skip(1, LOWER) == source.len() {
            self.word(range, span.place, if is(source[0], LOWER) { Case::Lower } else { Case::Title }, false);
            return true;
        }
        if source.iter().all(|&byte| is(byte, LETTER) || byte == b'\'') && !source.holds("''") {
            return self.ascii_word(range, span);
        }
        let mut letters = ['\0'; 2 * MAX_LETTERS];
        let (mut length, mut at, mut is_split) = (0, range.start, false);
        while at < range.end
            && length + 2 <= letters.len()
            && let Some(piece) = self.piece(range.start, at, span)
        {
            is_split |= piece.letter.is_none() && matches!(self.bytes[at], b'*' | b'<' | b'{' | b'}' | b'@');
            for c in piece.letter.into_iter().chain(piece.accent) {
                letters[length] = c;
                length += 1;
            }
            at = piece.end;
        }
        let letters = &letters[..length];
        if length > MAX_LETTERS || letters.contains(&char::REPLACEMENT_CHARACTER) || !letters[0].is_alphabetic() {
            self.opaque();
            return true;
        }
        let Some(case) = case_of(letters.iter().copied()) else { return false };
        // A fix would drop half of a pair of marks, or write a bare apostrophe into a string.
        let is_fragile = is_split || source.iter().any(|byte| b"\\{".contains(byte)) || source.holds("''");
        self.quoting(is_fragile, |reader| reader.word(range.clone(), span.place, case, false));
        self.block.respell(range.start, letters.iter().copied());
        true
    }

    fn ascii_word(&mut self, range: Range<usize>, span: &Span) -> bool {
        let word = &self.bytes[range.clone()];
        let capitals = word.skip(0, UPPER);
        if word.len() > MAX_LETTERS || nonword::is_symbolic_ordinal(word) || nonword::is_prefixed_literal(word) {
            self.opaque();
        } else if let Some(case) = case_of(word.iter().map(|&byte| byte as char)) {
            self.word(range, span.place, case, false);
        } else if capitals >= 2 && is_acronym_ending(&word[capitals..]) {
            self.word(range.start..range.start + capitals, span.place, Case::Upper, false);
        } else {
            return false;
        }
        true
    }
}

/// Whether lower-case letters inflect the acronym before them, as in `URLs` and `XORed`.
pub fn is_acronym_ending(rest: &[u8]) -> bool {
    let end = rest.skip(0, LOWER);
    rest[..end].is_in(english::ACRONYM_ENDINGS) && !is(rest.at(end), ALNUM)
}
