//! One recogniser for each kind of token that is made of letters and yet is no word.
//!
//! A function that takes a position returns the end of what it finds there.

use std::ops::Range;

use crate::text::english;
use crate::text::scan::{ALNUM, Class, DIGIT, LETTER, LINK, LOWER, NAME, Scan, UPPER, WIDE, class, classes, is};

/// The end of the run that might be one path, address or key, without trailing punctuation.
pub fn chunk_end(bytes: &[u8], at: usize) -> usize {
    let end = bytes.skip(at, NAME | LINK);
    end - bytes[at..end].iter().rev().take_while(|byte| matches!(byte, b'.' | b'-')).count()
}

pub fn is_nonword(chunk: &[u8]) -> bool {
    let classes = classes(chunk);
    if !classes.intersects(LINK | UPPER | DIGIT) {
        return is_hash(chunk);
    }
    classes.contains(LINK)
        && (is_email(chunk) || is_host(chunk) || is_relative_path(chunk) || is_uuid(chunk) || is_serial(chunk))
        || classes.intersects(UPPER | DIGIT) && is_key(chunk)
}

/// Whether a name is a hash, encoded data or a random key.
pub fn is_key(name: &[u8]) -> bool {
    // Random text has many capitals or digits. Most names have fewer than two, which is cheap to find out.
    let is_mixed = || name.iter().filter(|&&byte| is(byte, UPPER | DIGIT)).nth(1).is_some();
    name.len() >= 6 && (is_hash(name) || is_mixed() && (is_random(name) || is_base64(name)))
}

/// A non-word that starts with a punctuation mark, which follows the byte `before`.
pub fn marked(bytes: &[u8], at: usize, before: u8) -> Option<usize> {
    let starts_token = !is(before, NAME | WIDE) && !b")]}`*".contains(&before);
    match bytes[at] {
        b'-' if starts_token && before != b'-' => flag(bytes, at),
        b'/' | b'.' | b'~' if starts_token && before != b'/' || before == b'}' => rooted_path(bytes, at),
        b'#' => colour(bytes, at).or_else(|| anchor(bytes, at)),
        b'%' => between_percents(bytes, at)
            .or_else(|| parameter_entity(bytes, at))
            .or_else(|| percent_encoded(bytes, at, before))
            .or_else(|| printf_placeholder(bytes, at)),
        b'\\' => command(bytes, at),
        b'[' => character_class(bytes, at, before),
        0x1b => terminal_colour(bytes, at + 1),
        _ => None,
    }
}

/// A URL, or a Windows path with a drive.
pub fn url(bytes: &[u8], at: usize) -> Option<usize> {
    let colon = bytes.skip(at, ALNUM);
    if !matches!(bytes.at(colon), b':' | b'.') {
        return None;
    }
    let is_drive = colon == at + 1 && is(bytes[at], UPPER) && bytes.has(colon, ":\\");
    let is_url = match bytes.at(colon) {
        b':' if is(bytes.at(colon + 1), ALNUM) => bytes[at..colon].is_in("mailto data urn doi arn tel magnet"),
        b':' => bytes.has(colon, "://") || is_drive,
        b'.' => &bytes[at..colon] == b"www",
        _ => false,
    };
    if !is_url {
        return None;
    }
    let (mut end, mut depth) = (colon, 0);
    loop {
        match bytes.at(end) {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' if depth > 0 => depth -= 1,
            b'\\' if is_drive || matches!(bytes.at(end + 1), b'_' | b'/' | b'&' | b'#' | b'%') => {}
            // The last are the first bytes of general punctuation and of CJK text.
            ..=b' ' | b')' | b']' | b'}' | b'<' | b'>' | b'"' | b'`' | b'\\' | b'|' | 0xE2 | 0xE3 | 0xEF => break,
            _ => {}
        }
        end += 1;
    }
    Some(end - bytes[colon + 1..end].iter().rev().take_while(|byte| b".,;:!?'*".contains(byte)).count())
}

fn is_email(chunk: &[u8]) -> bool {
    chunk.contains(&b'@')
}

/// Whether what looks like an address is a word and a command of Texinfo: `word@footnote{`, `caf@'e` or `hy@-phen`.
pub fn holds_command(chunk: &[u8], rest: &[u8]) -> bool {
    let is_mark = chunk.ends_with(b"@") && b"`'^=\",*:.".contains(&rest.at(0));
    is_email(chunk) && (is_mark || chunk.holds("@-") || rest.at(0) == b'{' && !chunk.ends_with(b"@"))
}

/// `<name@host>`.
pub fn is_bracketed_email(bytes: &[u8], at: usize) -> bool {
    let end = chunk_end(bytes, at + 1);
    bytes.at(end) == b'>' && is_email(&bytes[at + 1..end])
}

/// The `owner/name` before the `#12` of an issue.
pub fn is_repository(chunk: &[u8], rest: &[u8]) -> bool {
    rest.at(0) == b'#' && is(rest.at(1), DIGIT) && chunk.contains(&b'/')
}

/// Three or more groups of one length with a digit among them, as in licence keys and advisories.
fn is_serial(chunk: &[u8]) -> bool {
    let length = chunk.skip(0, ALNUM);
    length >= 4
        && chunk.len() >= 3 * length + 2
        && chunk.split(|&byte| byte == b'-').all(|group| group.len() == length)
        && chunk.iter().any(u8::is_ascii_digit)
}

fn is_host(chunk: &[u8]) -> bool {
    let domain = chunk.iter().rposition(|&byte| byte == b'.').map(|dot| &chunk[dot + 1..]);
    domain.is_some_and(|domain| domain.is_in("com org net edu gov io dev co uk de fr eu cn jp ru local"))
}

/// Words joined by slashes are a path only with an extension, a final slash or a well-known first folder.
fn is_relative_path(chunk: &[u8]) -> bool {
    const FIRST: &str = "src lib bin usr etc var tmp pkg cmd dist docs tests node_modules refs origin application";
    chunk
        .find(0, b"/")
        .is_some_and(|slash| chunk.contains(&b'.') || chunk.ends_with(b"/") || chunk[..slash].is_in(FIRST))
}

fn rooted_path(bytes: &[u8], at: usize) -> Option<usize> {
    let slash = ["/", "./", "../", "~/"].iter().find(|root| bytes.has(at, root)).map(|root| at + root.len())?;
    let first = bytes.at(slash);
    (is(first, NAME) || b".:".contains(&first)).then(|| {
        let end = bytes.name_end(slash, b"./-+@~:%?=&#");
        end - bytes[slash..end].iter().rev().take_while(|byte| b".:?".contains(byte)).count()
    })
}

fn flag(bytes: &[u8], at: usize) -> Option<usize> {
    let name = at + 1 + usize::from(bytes.at(at + 1) == b'-');
    let end = is(bytes.at(name), LETTER).then(|| bytes.name_end(name, b"-="))?;
    // The rest of its name may follow in brackets, as in `-v(erbose)`.
    let close = bytes.skip(end + 1, LOWER);
    let has_rest = matches!([bytes.at(end), bytes.at(close)], [b'(', b')'] | [b'[', b']']);
    Some(if has_rest { close + 1 } else { end })
}

/// The name of a flag with two hyphens, which is made of words.
pub fn long_flag(bytes: &[u8], at: usize, before: u8) -> Option<Range<usize>> {
    let is_flag =
        bytes.has(at, "--") && is(bytes.at(at + 2), LOWER) && !is(before, NAME | WIDE) && !b"-)]}`*".contains(&before);
    is_flag.then(|| at + 2..bytes.name_end(at + 2, b"-")).filter(|name| !b"([".contains(&bytes.at(name.end)))
}

/// A constant, a register or a Perl hash, such as `%false`. A shorter one is taken for a placeholder.
pub fn percent_name(bytes: &[u8], at: usize) -> Option<usize> {
    (bytes[at] == b'%' && bytes.skip(at + 1, LOWER) > at + 4).then(|| bytes.skip(at + 1, NAME))
}

/// A lone letter after the number that ends at `at`, as in `5 s`.
pub fn unit(bytes: &[u8], at: usize) -> Option<usize> {
    let letter = at + [" ", "\u{a0}", "\u{202f}"].iter().find(|space| bytes.has(at, space))?.len();
    let next = bytes.at(letter + 1);
    let is_lone = is(bytes.at(letter), LETTER) && !is(next, NAME | WIDE) && !b"'-(&\\".contains(&next);
    let starts_name = next == b'.' && is(bytes.at(letter + 2), LETTER);
    let is_word = b"aI".contains(&bytes.at(letter)) && next == b' ';
    (is_lone && !starts_name && !is_word && is(bytes[at - 1], DIGIT)).then_some(letter + 1)
}

#[inline]
pub fn is_hash(name: &[u8]) -> bool {
    name.len() >= 6
        && name.iter().all(u8::is_ascii_hexdigit)
        && (name.len() >= 8 || name.iter().any(u8::is_ascii_digit))
}

fn is_uuid(chunk: &[u8]) -> bool {
    chunk.len() >= 32 && chunk.iter().all(|&byte| byte.is_ascii_hexdigit() || byte == b'-')
}

/// Random text changes between capitals, small letters and digits far more often than names do.
fn is_random(name: &[u8]) -> bool {
    let (mut case_changes, mut digit_changes) = (0, 0);
    let (mut second_last, mut last) = (Class::empty(), Class::empty());
    for &byte in name {
        let next = class(byte) & ALNUM;
        case_changes +=
            usize::from(last == LOWER && next == UPPER || [second_last, last, next] == [UPPER, UPPER, LOWER]);
        digit_changes += usize::from(!last.is_empty() && !next.is_empty() && (last == DIGIT) != (next == DIGIT));
        (second_last, last) = (last, next);
    }
    let changes = case_changes + digit_changes;
    changes >= 4 && changes * 10 >= name.len() * 3 || digit_changes >= 5 && changes * 5 >= name.len()
}

fn is_base64(name: &[u8]) -> bool {
    name.len() >= 60
        && name.iter().all(|&byte| is(byte, ALNUM) || byte == b'+' || byte == b'/')
        && name.iter().any(u8::is_ascii_digit)
        && name.iter().filter(|&&byte| is(byte, UPPER | DIGIT)).count() * 3 >= name.len()
}

fn colour(bytes: &[u8], at: usize) -> Option<usize> {
    let end = bytes.skip(at + 1, NAME);
    (matches!(end - at - 1, 3 | 4 | 6 | 8) && bytes[at + 1..end].iter().all(u8::is_ascii_hexdigit)).then_some(end)
}

/// The `[1;31m` after an escape character.
pub fn terminal_colour(bytes: &[u8], at: usize) -> Option<usize> {
    let end = bytes.skip_while(at + 1, |byte| is(byte, DIGIT) || byte == b';');
    (bytes.at(at) == b'[' && b"mKJH".contains(&bytes.at(end))).then_some(end + 1)
}

/// A link's fragment, a selector, a channel or a preprocessor directive.
fn anchor(bytes: &[u8], at: usize) -> Option<usize> {
    is(bytes.at(at + 1), LOWER).then(|| bytes.name_end(at + 1, b"-"))
}

fn percent_encoded(bytes: &[u8], at: usize, before: u8) -> Option<usize> {
    let (high, low) = (bytes.at(at + 1), bytes.at(at + 2));
    let is_code = high.is_ascii_hexdigit() && low.is_ascii_hexdigit() && !is(high, LOWER) && !is(low, LOWER);
    (is_code && (is(before, ALNUM) || !is(low, DIGIT) || high == b'2')).then(|| bytes.name_end(at, b"%"))
}

/// A parameter such as `%name%` or `%%name%%`.
fn between_percents(bytes: &[u8], at: usize) -> Option<usize> {
    let name = at + 1 + usize::from(bytes.at(at + 1) == b'%');
    let close = bytes.name_end(name, b".");
    let end = close + name - at;
    let is_closed = bytes.get(close..end) == Some(&bytes[at..name]) && !is(bytes.at(end), ALNUM);
    (is(bytes.at(name), LETTER) && close > name + 2 && is_closed).then_some(end)
}

/// A name such as `%section;` or `%section.title`, which is no placeholder with a word after it.
fn parameter_entity(bytes: &[u8], at: usize) -> Option<usize> {
    let end = bytes.skip(at + 1, LOWER);
    let is_name = bytes.at(end) == b';' || (bytes.at(end) == b'.' && is(bytes.at(end + 1), LOWER));
    (end > at + 4 && is_name).then(|| bytes.name_end(at + 1, b".-"))
}

/// `%s`, `%-8.3lld`, `%1$s`, `%(name)s`, `%NAME%` and `%name`.
fn printf_placeholder(bytes: &[u8], at: usize) -> Option<usize> {
    let mut end = at + 1;
    let name = bytes.skip(end + usize::from(bytes.at(end) == b'('), NAME);
    match (bytes.at(end), bytes.at(name)) {
        (b'(', b')') => end = name + 1,
        (_, b'%') if name > end + 2 && !bytes[end..name].iter().any(u8::is_ascii_lowercase) => return Some(name + 1),
        _ => {}
    }
    // A constant, as kernel-doc marks one: `%SIZE_MAX`.
    if is(bytes.at(at + 1), UPPER) && bytes.skip_while(at + 1, |byte| is(byte, LETTER) || byte == b'_') > at + 3 {
        return Some(name);
    }
    end = bytes.skip_while(end, |byte| is(byte, DIGIT) || b"-+#.*$".contains(&byte));
    let kind = bytes.skip_while(end, |byte| b"hlzj".contains(&byte));
    // A word may follow `%s` or `%n` at once. After another letter it is the rest of a name, as in `%default`.
    if is(bytes.at(kind), LOWER) && !b"sn".contains(&bytes.at(kind)) && is(bytes.at(kind + 1), LOWER) {
        return Some(bytes.skip(kind, LOWER));
    }
    (kind > end || is(bytes.at(kind), LETTER)).then(|| ending(bytes, kind + usize::from(is(bytes.at(kind), LETTER))))
}

/// A TeX command, a class in a regular expression, or the rest of a Windows path.
fn command(bytes: &[u8], at: usize) -> Option<usize> {
    is(bytes.at(at + 1), LETTER).then(|| bytes.skip(at + 1, NAME))
}

/// A word written as a pattern, such as `[Ww]ord`, or a range such as `[a-z]`.
fn character_class(bytes: &[u8], at: usize, before: u8) -> Option<usize> {
    let close = bytes.name_end(at + 1, b"-^");
    let inside = &bytes[at + 1..close];
    let is_range = inside.holds("a-z") || inside.holds("A-Z") || inside.holds("0-9");
    let is_in_word = inside.len() <= 4 && (is(bytes.at(close + 1), LOWER) || is(before, LOWER));
    (bytes.at(close) == b']' && (is_range || is_in_word)).then(|| bytes.skip(close + 1, LOWER))
}

/// A number, with its unit or ordinal ending.
pub fn number(bytes: &[u8], mut at: usize) -> usize {
    loop {
        at = bytes.skip(at, ALNUM);
        if bytes.has(at, "µ") || bytes.has(at, "μ") {
            at += 2;
        } else if b".,:_".contains(&bytes.at(at)) && is(bytes.at(at + 1), DIGIT) {
            at += 1;
        } else {
            return at;
        }
    }
}

/// `nth`, `i'th` and the like.
pub fn is_symbolic_ordinal(word: &[u8]) -> bool {
    matches!(word.strip_suffix(english::ORDINAL_ENDING.as_bytes()), Some([b'i' | b'j' | b'k'] | [_, b'\'']))
}

/// The start of a string with a prefix, such as `b'abc'`.
pub fn is_prefixed_literal(word: &[u8]) -> bool {
    matches!(word, [b'b' | b'r' | b'u' | b'f', b'\'', _, _, ..])
}

/// A short ending attached to code, a number or a placeholder, as in `%dth` or `Vec`'s; `at` if there is none.
pub fn ending(bytes: &[u8], at: usize) -> usize {
    let mark = ["'", "’", "-"].iter().find(|mark| bytes.has(at, mark)).map_or(0, |mark| mark.len());
    let end = bytes.skip(at + mark, LOWER);
    let letters = bytes.get(at + mark..end).unwrap_or_default();
    let is_ending = match bytes.at(at) {
        b'-' => letters.is_in(english::HYPHENATED_ENDINGS),
        _ => (1..=3).contains(&letters.len()) || letters.is_in(english::LONG_ENDINGS),
    };
    if is_ending && !is(bytes.at(end), NAME) { end } else { at }
}

/// The `(s)` of `file(s)`, or the `-th` of `n-th`.
pub fn optional_ending(bytes: &[u8], at: usize) -> Option<usize> {
    let letters = bytes.skip(at + 1, LOWER);
    let ending = bytes.get(at + 1..letters)?;
    let end = match bytes.at(at) {
        b'(' if bytes.at(letters) == b')' && ending.is_in(english::OPTIONAL_ENDINGS) => letters + 1,
        b'-' if ending == english::ORDINAL_ENDING.as_bytes() => letters,
        _ => return None,
    };
    (!is(bytes.at(end), NAME)).then_some(end)
}
