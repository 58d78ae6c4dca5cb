//! Comments that tell a spell checker what to leave alone: spelt's, cspell's, codespell's and Emacs's.

use std::collections::HashSet;
use std::ops::Range;

use crate::check::fold;

#[derive(Clone, Copy)]
enum Order {
    AcceptWords,
    SkipLine,
    SkipNextLine,
    /// The whole line if no words follow.
    SkipWordsOnLine,
    Off,
    On,
}

const SPELT: &[(&str, Order)] = &[
    ("ignore", Order::AcceptWords),
    ("ignore-line", Order::SkipLine),
    ("ignore-next-line", Order::SkipNextLine),
    ("off", Order::Off),
    ("on", Order::On),
];
const CSPELL: &[(&str, Order)] = &[
    ("ignore", Order::AcceptWords),
    ("ignoreWords", Order::AcceptWords),
    ("word", Order::AcceptWords),
    ("words", Order::AcceptWords),
    ("disable-line", Order::SkipLine),
    ("disable-next", Order::SkipNextLine),
    ("disable-next-line", Order::SkipNextLine),
    ("disable", Order::Off),
    ("enable", Order::On),
];
const CODESPELL: &[(&str, Order)] = &[("ignore", Order::SkipWordsOnLine), ("ignore-next-line", Order::SkipNextLine)];

/// What stands before the colon, and the orders that may follow it. Emacs's words follow at once.
const PREFIXES: [(&str, &[(&str, Order)]); 6] = [
    ("spelt", SPELT),
    ("cspell", CSPELL),
    ("spell-checker", CSPELL),
    ("spellchecker", CSPELL),
    ("codespell", CODESPELL),
    ("LocalWords", &[]),
];

#[derive(Default)]
pub(crate) struct Directives {
    /// Folded.
    pub words: HashSet<String>,
    pub skipped: Vec<Range<usize>>,
    /// Folded words that are accepted on one line, in the order of their lines.
    pub words_on_lines: Vec<(Range<usize>, HashSet<String>)>,
}

impl Directives {
    pub fn read(text: &str) -> Self {
        let mut directives = Self::default();
        let (mut off_since, mut line, mut listed_until) = (None, 0..0, 0);
        for colon in memchr::memchr_iter(b':', text.as_bytes()) {
            let Some((own, order)) = directive_at(text, colon) else { continue };
            if colon >= line.end {
                line = line_around(text, colon);
            }
            // A line's first list of words takes in any later one.
            let mut listed = || {
                let start = own.end.max(std::mem::replace(&mut listed_until, line.end)).min(line.end);
                words_in(&text[start..line.end])
            };
            match order {
                Order::AcceptWords => directives.words.extend(listed()),
                Order::SkipLine => directives.skipped.push(line.clone()),
                Order::SkipNextLine if directives.skipped.last().is_some_and(|last| last.start > line.end) => {}
                Order::SkipNextLine => {
                    directives.skipped.extend([own, next_line(text, line.end)]);
                    continue;
                }
                Order::SkipWordsOnLine => match listed().collect::<HashSet<_>>() {
                    words if words.is_empty() => directives.skipped.push(line.clone()),
                    words => directives.words_on_lines.push((line.clone(), words)),
                },
                Order::Off => off_since = off_since.or(Some(own.start)),
                Order::On => directives.skipped.extend(off_since.take().map(|start| start..own.end)),
            }
            directives.skipped.push(own);
        }
        directives.skipped.extend(off_since.map(|start| start..text.len()));
        directives
    }

    pub fn accepts(&self, folded: &str, at: usize) -> bool {
        let on_line = self.words_on_lines.get(self.words_on_lines.partition_point(|(line, _)| line.end <= at));
        self.words.contains(folded) || on_line.is_some_and(|(line, words)| line.contains(&at) && words.contains(folded))
    }
}

/// The range of the prefix and the order's name, and the order.
#[inline]
fn directive_at(text: &str, colon: usize) -> Option<(Range<usize>, Order)> {
    let before = &text.as_bytes()[..colon];
    let ends_with = |prefix: &str| {
        before.len().checked_sub(prefix.len()).is_some_and(|at| before[at..].eq_ignore_ascii_case(prefix.as_bytes()))
    };
    let (prefix, orders) = PREFIXES.iter().find(|(prefix, _)| ends_with(prefix))?;
    let start = colon - prefix.len();
    // In inline code or a string, a directive is being talked about.
    let is_quoted =
        before[..start].ends_with(b"`") || before[..start].ends_with(b"(\"") || before[..start].ends_with(b" \"");
    if is_quoted || before[..start].last().is_some_and(u8::is_ascii_alphanumeric) {
        return None;
    }
    if orders.is_empty() {
        return Some((start..colon + 1, Order::AcceptWords));
    }
    let after = text[colon + 1..].trim_start_matches([' ', '\t']);
    let is_spaced = after.len() < text.len() - colon - 1;
    let name = after[..after.find(|c: char| !c.is_ascii_alphabetic() && c != '-').unwrap_or(after.len())]
        .trim_end_matches('-');
    let (_, order) = orders.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    // `spelt` is an ordinary word too: "it is spelt: off".
    let is_prose =
        is_spaced && *prefix == "spelt" && text[..start].trim_end_matches(' ').ends_with(char::is_alphabetic);
    (!is_prose).then_some((start..text.len() - after.len() + name.len(), *order))
}

fn line_around(text: &str, at: usize) -> Range<usize> {
    let (before, after) = text.as_bytes().split_at(at);
    let start = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1);
    start..at + memchr::memchr2(b'\n', b'\r', after).unwrap_or(after.len())
}

fn next_line(text: &str, line_end: usize) -> Range<usize> {
    let line_break = if text[line_end..].starts_with("\r\n") { 2 } else { 1 };
    line_around(text, text.len().min(line_end + line_break))
}

fn words_in(list: &str) -> impl Iterator<Item = String> {
    let is_separator = |c: char| c.is_ascii() && !c.is_ascii_alphanumeric() && !matches!(c, '\'' | '_');
    list.split(is_separator).map(|word| fold(word.trim_matches('\''))).filter(|word| !word.is_empty())
}
