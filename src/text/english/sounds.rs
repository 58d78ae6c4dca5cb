//! How English spellings sound, roughly.

// spelt:off

use crate::text::scan::Scan;

/// Whether two words have the same consonant sounds in the same order.
pub fn sounds_alike(a: &str, b: &str) -> bool {
    consonants(a.as_bytes()).eq(consonants(b.as_bytes()))
}

fn consonants(word: &[u8]) -> impl Iterator<Item = u8> {
    let mut last = 0;
    let sounds = (0..word.len()).map(|at| match &word[at..] {
        [b'a' | b'e' | b'i' | b'o' | b'u' | b'y', ..] => 0,
        [b'h' | b'w', ..] if at > 0 => 0,
        [b'\'', ..] | [b'g', b'h', ..] => 0,
        [b'p', b'h', ..] => b'f',
        [b'c', b'e' | b'i' | b'y' | b'h', ..] | [b't', b'i', b'a' | b'o', ..] | [b'z', ..] => b's',
        [b'c' | b'q', ..] => b'k',
        [b'g', b'e' | b'i' | b'y', ..] => b'j',
        [letter, ..] => *letter,
        [] => 0,
    });
    sounds.filter(move |&sound| std::mem::replace(&mut last, sound) != sound && sound != 0)
}

/// The other indefinite article.
pub fn other_article(word: &str) -> Option<&'static str> {
    match word {
        "a" => Some("an"),
        "an" => Some("a"),
        _ => None,
    }
}

/// The indefinite article that goes before a word as it is written, or `None` where people say it both ways.
///
/// `is_plain` says that a dictionary has the word in lower case, so that it is spoken and not spelt out.
pub fn article_before(written: &str, is_plain: bool) -> Option<&'static str> {
    let word = written.to_ascii_lowercase();
    let is_capitals = written.len() == 1 || written.bytes().all(|letter| letter.is_ascii_uppercase());
    let starts = |starts: &[&str]| starts.iter().any(|start| word.starts_with(start));
    let is_vowel = |letter: &u8| b"aeiouy".contains(letter);
    let starts_with_vowel = match *word.as_bytes() {
        [b'b' | b'c' | b'd' | b'g' | b'j' | b'k' | b'p' | b'q' | b't' | b'v' | b'w' | b'y' | b'z', ..] => false,
        [b'u'] => false,
        [letter] if letter.is_ascii() => true,
        _ if starts(&["eu", "ewe", "once"]) || word == "one" => false,
        _ if starts(&["one", "ou"]) && !is_plain || starts(&["herb", "histor", "homage", "sql"]) => return None,
        [b'a' | b'e' | b'i' | b'o', ..] => true,
        _ if starts(&["hour", "honest", "honor", "honour", "heir"]) => true,
        [b'u', b'i', ..] => return None,
        [b'u', ..] if is_capitals && !is_plain && word.len() <= 4 => false,
        [b'u', ..] if !is_plain => return None,
        [b'u', ..] if starts(&["unanim", "unary", "unidi", "unimo"]) => false,
        [b'u', ..] if starts(&["unid", "unim", "unin", "upon"]) => true,
        [b'u', b'n', next, ..] => next != b'i',
        [b'u', _, next, ..] => !is_vowel(&next),
        [b'u', ..] => true,
        [b'x', ..] if is_capitals && !is_plain => true,
        [b'x', ..] => return None,
        _ if !is_capitals && !word.bytes().any(|letter| is_vowel(&letter)) => return None,
        [b'f' | b'h' | b'l' | b'm' | b'n' | b'r' | b's', ..] if is_plain && (!is_capitals || word.len() > 3) => false,
        // No word starts so, so the letters are named.
        [b'f' | b'h' | b'l' | b'm' | b'n' | b'r' | b's', second, third, ..]
            if is_capitals
                && !is_vowel(&second)
                && !is_vowel(&third)
                && word.len() <= 5
                && !starts(&["str", "scr", "spl"]) =>
        {
            true
        }
        _ => return None,
    };
    Some(if starts_with_vowel { "an" } else { "a" })
}

/// Whether the wrong article may be meant before a word: some say `haitch`, or `earl` for `URL`, and `a` may be a
/// variable, as in `a or b` and `A executes`.
pub fn excuses_article(written: &str) -> bool {
    let is_acronym = written.len() > 1 && !written.bytes().any(|letter| letter.is_ascii_lowercase());
    is_acronym && written.starts_with(['H', 'U'])
        || written.len() == 1
        || written.ends_with("es")
        || follows_variable(written)
}

/// Whether `a` before this word is a variable, unless the word is code or starts a compound such as `in-memory`.
pub fn follows_variable(written: &str) -> bool {
    written.as_bytes().is_in("a an and are as at else equals if in into is it of on or")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_article_goes_by_sound() {
        for (article, plain, others) in [
            (Some("an"), "hour update unknown unimportant elephant", "XML LLVM API x iframe"),
            (Some("a"), "user unit house one European year", "URL UTF PDF u gzip"),
            (None, "historic ssh ui", "SQL FAQ uint xterm msg"),
        ] {
            plain.split(' ').for_each(|word| assert_eq!(article_before(word, true), article, "{word}"));
            others.split(' ').for_each(|word| assert_eq!(article_before(word, false), article, "{word}"));
        }
    }
}
