//! Comments that tell a spell checker what to leave alone: spelt's, cspell's, codespell's and Emacs's.

mod placement;
mod syntax;

use std::collections::HashSet;
use std::ops::Range;

pub use placement::ignore_in_file;
use placement::{Standing, standings};
use syntax::Order;

use super::patterns::IgnorePattern;
use crate::check::{Finding, fold};
use crate::text::Format;

/// Each pattern costs a pass over the text, so a file gets no more than this many.
const MOST_PATTERNS: usize = 32;

struct Directive {
    /// The prefix and the order's name.
    name: Range<usize>,
    /// Where its list of words or its pattern ends.
    end: usize,
    effect: Effect,
}

enum Effect {
    /// Folded words, throughout the file.
    Accept(Vec<String>),
    AcceptOn(Range<usize>, Vec<String>),
    Skip(Range<usize>),
    SkipMatches(IgnorePattern),
    None,
}

/// What the directives of one text add up to.
#[derive(Default)]
pub(crate) struct Directives {
    /// Folded.
    words: HashSet<String>,
    /// Folded words that are accepted on one line, each with the start of that line.
    words_on_lines: HashSet<(usize, String)>,
    /// Those lines, in order.
    lines: Vec<Range<usize>>,
    pub skipped: Vec<Range<usize>>,
    pub patterns: Vec<IgnorePattern>,
}

impl Directives {
    pub fn read(text: &str, format: Format) -> Self {
        let mut all = Self::default();
        for Directive { name, end, effect } in read_all(text, format) {
            all.skipped.push(name.start..end);
            match effect {
                Effect::Accept(words) => all.words.extend(words),
                Effect::AcceptOn(line, words) => {
                    all.words_on_lines.extend(words.into_iter().map(|word| (line.start, word)));
                    all.lines.push(line);
                }
                Effect::Skip(range) => all.skipped.push(range),
                Effect::SkipMatches(pattern) => all.patterns.push(pattern),
                Effect::None => {}
            }
        }
        all.lines.sort_by_key(|line| line.start);
        all
    }

    pub fn has_words(&self) -> bool {
        !(self.words.is_empty() && self.lines.is_empty())
    }

    pub fn accepts(&self, folded: &str, at: usize) -> bool {
        let line = self.lines.get(self.lines.partition_point(|line| line.end <= at)).filter(|line| line.contains(&at));
        self.words.contains(folded)
            || line.is_some_and(|line| self.words_on_lines.contains(&(line.start, folded.to_owned())))
    }
}

/// The directives of a text, in order. One in a string does nothing, and one in an example reaches no further than
/// the next line.
fn read_all(text: &str, format: Format) -> Vec<Directive> {
    let (names, orders): (Vec<_>, Vec<_>) = syntax::find_all(text).into_iter().unzip();
    if names.is_empty() {
        return Vec::new();
    }
    let mut list: Vec<Directive> = Vec::new();
    let (mut line, mut following, mut off, mut patterns) = (0..0, [None, None], None::<usize>, 0);
    for (index, standing) in standings(text, format, 0, &names).into_iter().enumerate() {
        let (name, order) = (names[index].clone(), orders[index]);
        if name.start >= line.end {
            (line, following) = (line_around(text, name.start), [None, None]);
        }
        let mut next_line = |past_blanks: bool| -> Range<usize> {
            following[usize::from(past_blanks)].get_or_insert_with(|| line_after(text, line.end, past_blanks)).clone()
        };
        let rest = &text[name.end..names.get(index + 1).map_or(line.end, |next| next.start.min(line.end))];
        let words: Vec<_> = words_in(rest).collect();
        let is_local = !matches!(order, Order::AcceptWords | Order::SkipMatches | Order::Off | Order::On);
        let effect = match order {
            _ if standing == Standing::String || standing == Standing::Example && !is_local => Effect::None,
            Order::AcceptWords => Effect::Accept(words),
            Order::AcceptOnLine if !words.is_empty() => Effect::AcceptOn(line.clone(), words),
            Order::AcceptOnNextLine if !words.is_empty() => Effect::AcceptOn(next_line(false), words),
            Order::SkipLine | Order::AcceptOnLine => Effect::Skip(line.clone()),
            Order::SkipNextLine | Order::AcceptOnNextLine => Effect::Skip(next_line(false)),
            Order::SkipNextText => Effect::Skip(next_line(true)),
            Order::SkipMatches => {
                patterns += 1;
                let pattern = (patterns <= MOST_PATTERNS).then(|| pattern_in(rest)).flatten();
                pattern.map_or(Effect::None, Effect::SkipMatches)
            }
            Order::Off if off.is_none() => {
                off = Some(list.len());
                Effect::Skip(name.start..text.len())
            }
            Order::Off => Effect::None,
            Order::On => {
                if let Some(Effect::Skip(range)) = off.take().map(|at| &mut list[at].effect) {
                    range.end = name.end;
                }
                Effect::None
            }
        };
        let takes_rest = standing != Standing::String
            && matches!(order, Order::AcceptWords | Order::AcceptOnLine | Order::AcceptOnNextLine | Order::SkipMatches);
        list.push(Directive { end: name.end + if takes_rest { rest.len() } else { 0 }, name, effect });
    }
    list
}

/// A directive that silences nothing.
#[derive(Debug)]
pub struct Unused {
    /// Its prefix and name.
    pub range: Range<usize>,
    /// The word of its list that is of no use; `None` for the whole directive.
    pub word: Option<String>,
}

/// The directives, and words in them, that none of the findings needs. `findings` come from a check under
/// [`crate::check::Options::directives`] `false`, and are in order of their starts.
pub fn unused_directives(text: &str, format: Format, findings: &[Finding]) -> Vec<Unused> {
    let list = read_all(text, format);
    let is_listed =
        |at: usize| list.get(list.partition_point(|one| one.end <= at)).is_some_and(|one| one.name.start <= at);
    let findings: Vec<_> = findings.iter().filter(|finding| !is_listed(finding.range.start)).collect();
    let within = |range: &Range<usize>| {
        let first = findings.partition_point(|finding| finding.range.end <= range.start);
        let end = range.end;
        findings[first..].iter().take_while(move |finding| finding.range.start < end)
    };
    let names = |range: &Range<usize>| -> HashSet<String> {
        within(range).flat_map(|finding| super::filter::accepted_as(text, format, finding)).collect()
    };
    let (anywhere, mut unused) = (names(&(0..text.len())), Vec::new());
    for Directive { name, effect, .. } in &list {
        let idle = |words: &[String], used: &HashSet<String>| -> Vec<_> {
            words.iter().filter(|word| !used.contains(*word)).cloned().map(Some).collect()
        };
        let words = match effect {
            Effect::Accept(words) => idle(words, &anywhere),
            Effect::AcceptOn(line, words) => idle(words, &names(line)),
            Effect::Skip(range) if within(range).next().is_none() => vec![None],
            _ => Vec::new(),
        };
        unused.extend(words.into_iter().map(|word| Unused { range: name.clone(), word }));
    }
    unused
}

fn line_around(text: &str, at: usize) -> Range<usize> {
    let (before, after) = text.as_bytes().split_at(at);
    let start = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1);
    start..at + memchr::memchr2(b'\n', b'\r', after).unwrap_or(after.len())
}

fn line_after(text: &str, line_end: usize, past_blanks: bool) -> Range<usize> {
    let rest = &text[line_end..];
    let gap =
        if past_blanks { rest.len() - rest.trim_start().len() } else { 1 + usize::from(rest.starts_with("\r\n")) };
    line_around(text, text.len().min(line_end + gap))
}

fn words_in(list: &str) -> impl Iterator<Item = String> {
    let is_separator = |c: char| c.is_ascii() && !c.is_ascii_alphanumeric() && !matches!(c, '\'' | '_');
    list.split(is_separator).map(|word| fold(word.trim_matches('\''))).filter(|word| !word.is_empty())
}

/// The pattern of `cspell:ignoreRegExp`: between slashes, or else up to the first space.
fn pattern_in(rest: &str) -> Option<IgnorePattern> {
    let rest = rest.trim().trim_end_matches("*/").trim_end_matches("-->").trim_end();
    let end = match rest.rfind('/').filter(|&slash| slash > 0 && rest.starts_with('/')) {
        Some(slash) => rest.len() - rest[slash + 1..].trim_start_matches(char::is_alphabetic).len(),
        None => rest.find(char::is_whitespace).unwrap_or(rest.len()),
    };
    IgnorePattern::from_javascript(&rest[..end]).ok()
}
