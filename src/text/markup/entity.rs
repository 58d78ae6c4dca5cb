//! Character references in HTML, XML and Markdown.

use crate::text::scan::{ALNUM, Scan};
use crate::text::token::Piece;

const ACCENTS: [(&str, char); 8] = [
    ("grave", '\u{300}'),
    ("acute", '\u{301}'),
    ("circ", '\u{302}'),
    ("tilde", '\u{303}'),
    ("uml", '\u{308}'),
    ("ring", '\u{30a}'),
    ("caron", '\u{30c}'),
    ("cedil", '\u{327}'),
];

/// The reference at `at`. One that is neither a letter, a space nor punctuation reads as a symbol.
pub fn entity(bytes: &[u8], at: usize) -> Option<Piece> {
    let is_numeric = bytes.at(at + 1) == b'#';
    let start = at + 1 + usize::from(is_numeric);
    let stop = bytes.skip(start, ALNUM);
    if bytes[at] != b'&' || stop == start || bytes.at(stop) != b';' {
        return None;
    }
    let name = str::from_utf8(&bytes[start..stop]).ok()?;
    if is_numeric {
        let code = name.strip_prefix(['x', 'X']).map_or_else(|| name.parse(), |hex| u32::from_str_radix(hex, 16));
        return Some(Piece::letter(char::from_u32(code.ok()?)?, stop + 1));
    }
    if let Some(&(_, accent)) = ACCENTS.iter().find(|(suffix, _)| name[1..] == **suffix) {
        return Some(Piece { end: stop + 1, letter: name.chars().next(), accent: Some(accent) });
    }
    let letter = match name {
        "apos" | "rsquo" => '’',
        "shy" | "zwj" => '\u{ad}',
        "nbsp" | "ensp" | "emsp" | "thinsp" => ' ',
        "quot" | "lsquo" | "ldquo" | "rdquo" | "laquo" | "raquo" | "ndash" | "mdash" => '"',
        "hellip" | "bull" => '…',
        "szlig" => 'ß',
        "aelig" => 'æ',
        "AElig" => 'Æ',
        "oelig" => 'œ',
        "OElig" => 'Œ',
        "oslash" => 'ø',
        "Oslash" => 'Ø',
        "eth" => 'ð',
        "thorn" => 'þ',
        _ => '&',
    };
    Some(Piece::letter(letter, stop + 1))
}

pub fn piece(bytes: &[u8], _word_start: usize, at: usize) -> Option<Piece> {
    entity(bytes, at)
}
