//! Hides the code, markup and quotations within a passage, in the ways that any format marks them.

use memchr::memmem;

use super::{EMPHASIS, HIDDEN, html};

/// How far to look for the partner of a mark that may also stand alone, such as `$`. It keeps the cost linear.
const REACH: usize = 400;

/// Marks that always open something. What is never closed is hidden to the end of the passage.
const PAIRS: [(&str, &str); 12] = [
    ("“", "”"),
    ("‘", "’"),
    ("«", "»"),
    ("„", "“"),
    ("「", "」"),
    ("&quot;", "&quot;"),
    ("&ldquo;", "&rdquo;"),
    ("&lsquo;", "&rsquo;"),
    ("&#", ";"),
    ("\\(", "\\)"),
    ("<<", ">>"),
    ("$$", "$$"),
];

enum Span {
    Hidden(usize),
    Emphasis(usize),
    /// The text of a link, and the length of the whole link.
    Link(usize, usize),
    /// A closing mark with no opening one: the passage began inside something.
    Stray,
}

pub fn hide(passage: &mut [u8]) {
    let mut at = 0;
    while at < passage.len() {
        if passage[at].is_ascii_alphanumeric() || passage[at] == b' ' {
            at += 1;
            continue;
        }
        let starts_word = at == 0 || matches!(passage[at - 1], b' ' | b'\n' | b'(' | b'[' | EMPHASIS | HIDDEN);
        let follows_letter = at > 0 && passage[at - 1].is_ascii_alphanumeric();
        match span(&passage[at..], starts_word, follows_letter) {
            None => at += 1,
            Some(Span::Stray) => return passage.fill(HIDDEN),
            Some(Span::Link(text, whole)) => {
                passage[at] = EMPHASIS;
                passage[at + text..at + whole].fill(EMPHASIS);
            }
            Some(span @ (Span::Hidden(length) | Span::Emphasis(length))) => {
                passage[at..at + length].fill(if matches!(span, Span::Hidden(_)) { HIDDEN } else { EMPHASIS });
                at += length;
            }
        }
    }
}

fn span(rest: &[u8], starts_word: bool, follows_letter: bool) -> Option<Span> {
    if let Some((open, close)) = PAIRS.iter().find(|(open, _)| rest.starts_with(open.as_bytes())) {
        return Some(Span::Hidden(closed(rest, open.len(), close.as_bytes()).unwrap_or(rest.len())));
    }
    let near = &rest[..rest.len().min(REACH)];
    match rest {
        [b'`' | b'"', ..] if follows_letter => Some(Span::Stray),
        [b'`', ..] => Some(code(rest).map_or(Span::Stray, Span::Hidden)),
        [b'"', ..] => Some(Span::Hidden(closed(rest, 1, b"\"").unwrap_or(rest.len()))),
        [b'}' | b']', ..] | [0xe2, 0x80, 0x9d, ..] => Some(Span::Stray),
        [b'{', ..] => Some(Span::Hidden(balanced(rest, b'{', b'}').unwrap_or(rest.len()))),
        [b'[', ..] => Some(brackets(rest)),
        // The arguments of a call.
        [b'(', ..] if follows_letter => Some(Span::Hidden(balanced(rest, b'(', b')').unwrap_or(rest.len()))),
        [b'<', b'/' | b'a'..=b'z' | b'A'..=b'Z', ..] => element(rest, near),
        [b'\'', next, ..] if starts_word && *next != b' ' => {
            Some(Span::Hidden(closed(rest, 1, b"'").unwrap_or(rest.len())))
        }
        [mark @ (b'$' | b'=' | b'~' | b'+' | b'|' | b'%'), next, ..] if starts_word && *next != b' ' => {
            closed(near, 2, &[*mark]).map(Span::Hidden)
        }
        _ => None,
    }
}

/// The end of the first `close` from `from` on. An apostrophe inside a word closes nothing.
fn closed(text: &[u8], from: usize, close: &[u8]) -> Option<usize> {
    let is_apostrophe = close == b"'" || close == "’".as_bytes();
    let mut ends = memmem::find_iter(text.get(from..)?, close).map(|at| from + at + close.len());
    ends.find(|&end| !(is_apostrophe && text.get(end).is_some_and(u8::is_ascii_alphabetic)))
}

/// The length of a code span, or of a quotation in the style of TeX.
fn code(text: &[u8]) -> Option<usize> {
    let ticks = text.iter().take_while(|&&byte| byte == b'`').count();
    closed(text, ticks, &text[..ticks]).or_else(|| closed(text, ticks, b"'"))
}

fn balanced(text: &[u8], open: u8, close: u8) -> Option<usize> {
    let mut depth = 0;
    let is_end = |&byte: &u8| {
        depth += i32::from(byte == open) - i32::from(byte == close);
        depth == 0
    };
    text.iter().position(is_end).map(|at| at + 1)
}

/// Text in brackets is a label, unless its target follows.
fn brackets(text: &[u8]) -> Span {
    let Some(end) = balanced(text, b'[', b']') else { return Span::Hidden(text.len()) };
    if text.get(end) != Some(&b'(') {
        return Span::Hidden(end);
    }
    match balanced(&text[end..], b'(', b')') {
        Some(target) if !text[1..end].contains(&b'[') => Span::Link(end - 1, end + target),
        Some(target) => Span::Hidden(end + target),
        None => Span::Hidden(text.len()),
    }
}

/// A tag, with the whole of its element unless that is known to hold prose.
fn element(text: &[u8], near: &[u8]) -> Option<Span> {
    let Some(end) = closed(near, 1, b">") else { return Some(Span::Hidden(text.len())) };
    let name = text[1..end].split(|byte| b" \n/>".contains(byte)).find(|name| !name.is_empty())?;
    if html::holds_prose(str::from_utf8(name).ok()?) {
        return Some(Span::Emphasis(end));
    }
    if text[1] == b'/' {
        return Some(Span::Stray);
    }
    Some(Span::Hidden(closed(near, end, &[b"</", name, b">"].concat()).unwrap_or(end)))
}
