//! The spelling of each checker's directives.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    AcceptWords,
    SkipLine,
    SkipNextLine,
    /// The next line that is not blank.
    SkipNextText,
    /// These two take the whole line if no words follow.
    AcceptOnLine,
    AcceptOnNextLine,
    SkipMatches,
    Off,
    On,
}

type Orders = &'static [(&'static str, Order)];

const SPELT: Orders = &[
    ("ignore", Order::AcceptWords),
    ("ignore-line", Order::SkipLine),
    ("ignore-next-line", Order::SkipNextLine),
    ("off", Order::Off),
    ("on", Order::On),
];
const CSPELL: Orders = &[
    ("ignore", Order::AcceptWords),
    ("ignoreWord", Order::AcceptWords),
    ("ignoreWords", Order::AcceptWords),
    ("ignore-word", Order::AcceptWords),
    ("ignore-words", Order::AcceptWords),
    ("word", Order::AcceptWords),
    ("words", Order::AcceptWords),
    ("ignoreRegExp", Order::SkipMatches),
    ("disable-line", Order::SkipLine),
    ("disable-next", Order::SkipNextText),
    ("disable-next-line", Order::SkipNextText),
    ("disable", Order::Off),
    ("enable", Order::On),
];
const CODESPELL: Orders = &[("ignore", Order::AcceptOnLine), ("ignore-next-line", Order::AcceptOnNextLine)];

/// What stands before the colon, and the orders that may follow it. Emacs's words follow at once.
const PREFIXES: [(&str, Orders); 7] = [
    ("spelt", SPELT),
    ("cspell", CSPELL),
    ("spell-checker", CSPELL),
    ("spellchecker", CSPELL),
    ("codespell", CODESPELL),
    ("spell", CSPELL),
    ("LocalWords", &[]),
];

/// The range of each directive's prefix and name, and its order.
pub fn find_all(text: &str) -> Vec<(Range<usize>, Order)> {
    memchr::memchr_iter(b':', text.as_bytes()).filter_map(|colon| directive_at(text, colon)).collect()
}

#[inline]
fn directive_at(text: &str, colon: usize) -> Option<(Range<usize>, Order)> {
    let before = &text.as_bytes()[..colon];
    let ends_with = |prefix: &str| {
        before.len().checked_sub(prefix.len()).is_some_and(|at| before[at..].eq_ignore_ascii_case(prefix.as_bytes()))
    };
    let (prefix, orders) = PREFIXES.iter().find(|(prefix, _)| ends_with(prefix))?;
    let start = colon - prefix.len();
    // Between quotation marks, a directive is being talked about.
    let is_quoted = ["`", "(\"", " \""].iter().any(|mark| text[..start].ends_with(mark));
    if is_quoted || before[..start].last().is_some_and(u8::is_ascii_alphanumeric) {
        return None;
    }
    if orders.is_empty() {
        return Some((start..colon + 1, Order::AcceptWords));
    }
    let after = &text[colon + 1..];
    let after = after.strip_prefix(':').filter(|_| *orders == CSPELL).unwrap_or(after);
    let is_spaced = after.starts_with([' ', '\t']);
    let after = after.trim_start_matches([' ', '\t']);
    let name = after[..after.find(|c: char| !c.is_ascii_alphabetic() && c != '-').unwrap_or(after.len())]
        .trim_end_matches('-');
    let (_, order) = orders.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    // Two prefixes are ordinary words too: "it is spelt: off". One is also a module's name: `spell::ignore`.
    let is_word = ["spelt", "spell"].contains(prefix);
    let is_prose = is_spaced && text[..start].trim_end_matches(' ').ends_with(char::is_alphabetic);
    let is_meant = !(is_word && (is_prose || text[colon..].starts_with("::")));
    is_meant.then_some((start..text.len() - after.len() + name.len(), *order))
}
