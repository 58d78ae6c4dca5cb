//! Lone letters that stand for variables.

use std::ops::Range;

use crate::text::reader::Reader;
use crate::text::scan::{BLANK, DIGIT, LETTER, NAME, NEWLINE, Scan, is};
use crate::text::{Place, english};

/// The letters that name variables by convention.
const CONVENTIONAL: &[u8] = b"ijkmnpqxyz";

const OPERATORS: &str = "= == != < > <= >= + += -= -> := ^ %";

/// The longest connective or operator, in bytes.
const LONGEST_LINK: usize = 6;

impl Reader<'_> {
    /// Whether the tokens beside the letter at `at` show a variable.
    ///
    /// If they do not, a letter in a comment is still left alone when the block's code has a variable of that name.
    pub(super) fn is_variable(&mut self, bytes: &[u8], at: usize, place: Place) -> bool {
        let letter = bytes[at];
        let next = token_after(bytes, at + 1);
        let is_letter =
            |token: &[u8]| matches!(token, [one] if is(*one, LETTER) && !english::ONE_LETTER_WORDS.contains(one));
        let is_linked = |link: Range<usize>| {
            is(bytes.at(link.end), BLANK)
                && !is(bytes.at(link.end + 2), NAME)
                && is_letter(&bytes[token_after(bytes, link.end)])
                && bytes[link].is_in(english::CONNECTIVES)
        };
        if english::ONE_LETTER_WORDS.contains(&letter) {
            return letter != english::PRONOUN_I && next.len() <= LONGEST_LINK && is_linked(next);
        }
        let near = &self.bytes[self.start.max(at.saturating_sub(2 * LONGEST_LINK))..at];
        let line = near.rsplit(|&byte| is(byte, NEWLINE)).next().unwrap_or_default();
        let mut earlier = line.rsplit(|&byte| is(byte, BLANK));
        let (previous, before_that) = (earlier.nth(1).unwrap_or_default(), earlier.next().unwrap_or_default());
        let word = &bytes[next.clone()];
        let is_in_formula = word.is_in(OPERATORS)
            || previous.is_in(OPERATORS)
            || is_letter(word)
            || is_letter(previous.strip_suffix(b",").unwrap_or(previous))
            || is_linked(next)
            || previous.is_in(english::CONNECTIVES) && matches!(before_that, [one] if is(*one, LETTER));
        // The pronoun `i` takes no verb that ends in `s`, but for these.
        let is_subject = word.ends_with(b"s") && !word.ends_with(b"ss") && !word.is_in(english::AFTER_PRONOUN_I)
            || place == Place::Comment && word.is_in(english::MODALS);
        if place == Place::Comment {
            self.block.lone_letters.push(at as u32);
        }
        is_in_formula || CONVENTIONAL.contains(&letter) && (is_subject || is(word.at(0), DIGIT))
    }

    /// Notes a name of one letter in code.
    #[inline]
    pub fn variable(&mut self, letter: u8) {
        self.variables |= bit(letter);
    }

    /// Leaves alone the lone letters of the block's comments that its code has as names.
    pub fn match_variables(&mut self) {
        let (bytes, variables) = (self.bytes, self.variables);
        let named = self.block.lone_letters.iter().filter(|&&at| variables & bit(bytes[at as usize]) != 0);
        self.block.left_alone.extend(named);
    }
}

fn bit(letter: u8) -> u64 {
    1 << (letter & 63)
}

/// The name or the run of marks after the space at `at`; empty if there is no space.
fn token_after(bytes: &[u8], at: usize) -> Range<usize> {
    if !is(bytes.at(at), BLANK) {
        return at..at;
    }
    let start = at + 1;
    match bytes.skip(start, NAME) {
        end if end > start => start..if bytes.at(end) == b'\'' { bytes.skip(end + 1, NAME) } else { end },
        _ => start..bytes.skip_while(start, |byte| byte.is_ascii_punctuation()),
    }
}
