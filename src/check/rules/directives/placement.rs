//! Whether a directive stands where it is meant to be obeyed, and where a new one can go.

use std::ops::Range;

use super::{Effect, read_all, syntax};
use crate::check::fix::edit::Edit;
use crate::text::{Blocks, Format, Place};

/// What a directive is written in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Comment,
    /// Prose, or text that the reader passes over.
    Other,
    /// A code block or inline code.
    Example,
    String,
}

/// The standing of each range, which are in order. It reads the text from `restart` as far as the last.
pub fn standings(text: &str, format: Format, restart: usize, ranges: &[Range<usize>]) -> Vec<Standing> {
    // To a reader a directive looks like an identifier, so plain words take its place.
    let mut probe = text.to_owned();
    for range in ranges {
        let words: String = "the and ".chars().cycle().take(range.len() - 1).chain(['s']).collect();
        probe.replace_range(range.clone(), &words);
    }
    let mut standings = vec![Standing::Other; ranges.len()];
    let (mut blocks, mut next) = (Blocks::starting_at(format, &probe, restart), 0);
    while let Some(block) = (next < ranges.len()).then(|| blocks.next_block()).flatten() {
        while let Some(range) = ranges.get(next).filter(|range| range.start < block.range.end) {
            // The first word may run together with what stands before it.
            let word = block.words.get(block.words.partition_point(|word| (word.start as usize) <= range.start));
            standings[next] = match word.filter(|word| (word.start as usize) < range.end) {
                Some(word) if word.place == Place::String && !format.is_prose() => Standing::String,
                Some(word) if word.quoted => Standing::Example,
                Some(word) if word.place == Place::Comment => Standing::Comment,
                _ => Standing::Other,
            };
            next += 1;
        }
    }
    standings
}

/// The edit that accepts a word throughout one file: it extends a `spelt:ignore` comment, or adds one at the end,
/// where it cannot displace a shebang or front matter. `None` if no comment fits there. `restart` is 0, or to
/// save time a later point at which a reader can start.
pub fn ignore_in_file(text: &str, format: Format, restart: usize, word: &str) -> Option<Edit> {
    const DIRECTIVE: &str = "spelt:ignore";
    let word = super::words_in(word).collect::<Vec<_>>().join(" ");
    let is_own_list = |directive: &&super::Directive| {
        text[directive.name.clone()].eq_ignore_ascii_case(DIRECTIVE) && matches!(directive.effect, Effect::Accept(_))
    };
    if let Some(end) = read_all(text, format).iter().find(is_own_list).map(|directive| directive.name.end) {
        return Some(Edit { range: end..end, text: format!(" {word}") });
    }
    let (open, close) = format.comment_marks()?;
    let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
    // The blank line keeps the comment out of a last paragraph, table or continued line.
    let gap = line_end.repeat(if text.ends_with(['\n', '\r']) { 1 } else { 2 });
    let comment = format!("{} {DIRECTIVE} {word} {}", open.trim_end(), close.trim());
    let added = format!("{gap}{}{line_end}", comment.trim_end());
    let longer = [text, &added].concat();
    let (name, _) = syntax::find_all(&longer).pop().filter(|(name, _)| name.start > text.len())?;
    (standings(&longer, format, restart, &[name]) == [Standing::Comment])
        .then_some(Edit { range: text.len()..text.len(), text: added })
}
