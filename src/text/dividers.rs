//! Keeps the markup that divides a word when the word is replaced.

use std::ops::Range;

use super::code::ESCAPED;
use super::markup::{latex, manual, markdown, subtitles, texinfo};
use super::token::{Piece, Syntax};

/// Every syntax in which markup can stand inside a word.
static SYNTAXES: [&Syntax; 6] =
    [&markdown::SYNTAX, &ESCAPED, &latex::SYNTAX, &manual::ROFF_SYNTAX, &subtitles::SYNTAX, &texinfo::SYNTAX];

/// `replacement` with the markup that divides the word at `word`: `Te&mplate` for `Te&mplte`.
///
/// Each mark keeps its distance from the start or the end of the word, whichever the replacement leaves as it is.
pub fn keep_dividers(text: &str, word: Range<usize>, replacement: &str) -> String {
    let bytes = &text.as_bytes()[..word.end];
    let (mut letters, mut dividers, mut at) = (Vec::new(), Vec::new(), word.start);
    while let Some(c) = text.get(at..word.end).and_then(|rest| rest.chars().next()) {
        let markup = || SYNTAXES.iter().find_map(|syntax| (syntax.piece)(bytes, word.start, at));
        let piece =
            c.is_ascii_punctuation().then(markup).flatten().unwrap_or(Piece::letter(c, at + c.len_utf8())).seen();
        match piece.letter {
            Some(letter) => letters.push(letter),
            None => dividers.push((letters.len(), text.get(at..piece.end).unwrap_or_default())),
        }
        at = piece.end;
    }
    let new: Vec<char> = replacement.chars().collect();
    let prefix = letters.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let suffix = letters.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    let (mut result, mut done) = (String::new(), 0);
    for (before, divider) in dividers {
        let after = letters.len() - before;
        let place = if before > prefix && after <= suffix { new.len() - after } else { before };
        let place = place.min(new.len().saturating_sub(1)).max(done);
        result.extend(&new[done..place]);
        result.push_str(divider);
        done = place;
    }
    result.extend(&new[done..]);
    result
}
