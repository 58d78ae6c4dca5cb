//! Recognising an occurrence of a word after its file has changed.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;

use crate::check::fold;

/// How many words and line breaks are kept on each side. Enough to tell sentences apart, and short to read.
const NEIGHBOURS: usize = 5;
/// How many characters are looked at on each side, which bounds the cost on a very long line.
const REACH: usize = 160;
/// The share of neighbours that an edited occurrence keeps. Unrelated sentences that have only an article in common
/// score about a quarter, and one in which every second word has changed scores a half.
const LEAST_SIMILARITY: f32 = 0.4;
/// Edited occurrences of one word are compared with this many entries, so that the cost stays linear.
const MOST_COMPARED: usize = 64;

const LINE_BREAK: &str = "|";
const PLACE: &str = "_";

/// The words around an occurrence, nearest first. Punctuation, numbers and white space do not count.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Anchor {
    before: Vec<String>,
    after: Vec<String>,
}

/// The text of a finding as entries name it, wherever its lines were wrapped.
pub fn key(written: &str) -> String {
    let parts = written.split(|c: char| c.is_whitespace() || c.is_control());
    fold(&parts.filter(|part| part.contains(char::is_alphanumeric)).collect::<Vec<_>>().join(" "))
}

impl Anchor {
    pub fn around(text: &str, range: &Range<usize>) -> Self {
        // A CRLF counts once, so that the reach is the same however the file is saved.
        let counts = |side: &str, at: usize| !side[at..].starts_with("\r\n");
        let (head, tail) = (&text[..range.start], &text[range.end..]);
        let start = head.char_indices().rev().filter(|&(at, _)| counts(head, at)).nth(REACH).map_or(0, |(at, _)| at);
        let end = tail.char_indices().filter(|&(at, _)| counts(tail, at)).nth(REACH).map_or(tail.len(), |(at, _)| at);
        let (mut before, mut after) = (tokens(&head[start..]), tokens(&tail[..end]));
        before.reverse();
        for side in [&mut before, &mut after] {
            side.truncate(NEIGHBOURS);
            side.pop_if(|token| token == LINE_BREAK);
        }
        Self { before, after }
    }

    /// Reads what [`fmt::Display`] wrote.
    pub fn parse(text: &str) -> Self {
        let (before, after) = text.split_once(PLACE).unwrap_or_default();
        let before = before.split_whitespace().rev().map(str::to_owned).collect();
        Self { before, after: after.split_whitespace().map(str::to_owned).collect() }
    }

    /// The part that is on the occurrence's own line.
    pub fn line(&self) -> Self {
        let cut = |side: &[String]| side.iter().take_while(|token| *token != LINE_BREAK).cloned().collect();
        Self { before: cut(&self.before), after: cut(&self.after) }
    }

    /// Dice's coefficient over the words of each side.
    fn similarity(&self, other: &Self) -> f32 {
        let (mut shared, mut all) = (0, 0);
        for (ours, theirs) in [(&self.before, &other.before), (&self.after, &other.after)] {
            let words = |side: &'_ [String]| side.iter().filter(|token| *token != LINE_BREAK).count();
            let common = |a: &[String], b: &[String]| a.iter().filter(|w| *w != LINE_BREAK && b.contains(w)).count();
            shared += common(ours, theirs).min(common(theirs, ours));
            all += words(ours) + words(theirs);
        }
        2.0 * shared as f32 / all.max(1) as f32
    }
}

impl fmt::Display for Anchor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.before.iter().rev().try_for_each(|token| write!(f, "{token} "))?;
        f.write_str(PLACE)?;
        self.after.iter().try_for_each(|token| write!(f, " {token}"))
    }
}

/// Words and line breaks. `\n` is a break too, so that a notebook's cell and its JSON have the same tokens.
fn tokens(text: &str) -> Vec<String> {
    let mut tokens = Vec::new();
    for (index, line) in fold(text).replace("\\n", "\n").split(['\n', '\r']).enumerate() {
        if index > 0 && tokens.last().is_none_or(|last| last != LINE_BREAK) {
            tokens.push(LINE_BREAK.to_owned());
        }
        tokens.extend(line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_owned));
    }
    tokens
}

/// For each of today's occurrences of a word, the index of the entry that stands for it. No entry stands for two, so
/// a new copy is left over. An entry comes with whether it holds after an edit to its line.
pub fn pair(entries: &[(Anchor, bool)], occurrences: &[Anchor]) -> Vec<Option<usize>> {
    let mut pairs = vec![None; occurrences.len()];
    let mut is_taken = vec![false; entries.len()];
    for view in [Anchor::clone, Anchor::line] {
        let mut free: HashMap<Anchor, Vec<usize>> = HashMap::new();
        for index in (0..entries.len()).rev().filter(|&index| !is_taken[index]) {
            free.entry(view(&entries[index].0)).or_default().push(index);
        }
        for (pair, anchor) in pairs.iter_mut().zip(occurrences).filter(|(pair, _)| pair.is_none()) {
            *pair = free.get_mut(&view(anchor)).and_then(Vec::pop).inspect(|&index| is_taken[index] = true);
        }
    }
    let free = (0..entries.len()).filter(|&index| entries[index].1 && !is_taken[index]).take(MOST_COMPARED);
    let free: Vec<_> = free.map(|index| (index, &entries[index].0, entries[index].0.line())).collect();
    let mut alike = Vec::new();
    for (at, anchor) in occurrences.iter().enumerate().filter(|&(at, _)| pairs[at].is_none()) {
        let line = anchor.line();
        let scores = free
            .iter()
            .map(|(index, old, old_line)| (anchor.similarity(old).max(line.similarity(old_line)), at, *index));
        alike.extend(scores.filter(|&(similarity, ..)| similarity >= LEAST_SIMILARITY));
    }
    alike.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (_, at, index) in alike {
        if pairs[at].is_none() && !std::mem::replace(&mut is_taken[index], true) {
            pairs[at] = Some(index);
        }
    }
    pairs
}

/// A hash of each line that has a letter.
pub fn line_hashes(text: &str) -> impl Iterator<Item = u32> {
    let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| line.contains(char::is_alphabetic));
    lines.map(|line| crc32fast::hash(line.as_bytes()))
}

/// A sample of a file's lines by which to know it under another name: the lowest hashes, as in MinHash.
pub fn sample(text: &str) -> Vec<u32> {
    /// A file that keeps four lines in five keeps half of this many in 99 cases of 100.
    const SIZE: usize = 8;
    let mut hashes: Vec<_> = line_hashes(text).collect();
    hashes.sort_unstable();
    hashes.dedup();
    hashes.truncate(SIZE);
    hashes
}
