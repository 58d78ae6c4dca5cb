//! Where a comment that ignores a line can go.
//!
//! Comment marks mean nothing inside a string, JSX text or front matter, and there they would change the
//! user's data. So each place is tried on the reader first, and taken only if what lands there is a comment.

use crate::check::Finding;
use crate::check::fix::edit::Edit;
use crate::lsp::protocol::position::line_around;
use crate::lsp::snapshot::analysis::Analysis;
use crate::text::{Blocks, Format, Place};

/// Plain words that stand in for the directive in a trial, since every reader reports them.
const TRIAL: &str = "these are words";
/// How far past the line a trial reads, in bytes.
const TRIAL_REACH: usize = 2048;

/// Text to insert at an offset: `before`, the directive, `after`.
struct Insertion {
    at: usize,
    before: String,
    directive: &'static str,
    after: String,
}

/// Inserts a comment that makes spelt ignore the finding's line, if one fits anywhere.
pub fn comment(analysis: &Analysis, finding: &Finding) -> Option<Edit> {
    let start = analysis.inspector.restart_before(line_around(&analysis.text, finding.range.start).start);
    insertions(analysis.format, &analysis.text, finding)
        .into_iter()
        .find(|insertion| lands_in_comment(analysis.format, &analysis.text, start, insertion))
        .map(|Insertion { at, before, directive, after }| Edit { range: at..at, text: before + directive + &after })
}

/// The places to try, best first.
fn insertions(format: Format, text: &str, finding: &Finding) -> Vec<Insertion> {
    let line = line_around(text, finding.range.start);
    let (earlier, content) = (&text[..line.start], text[line.clone()].trim_end());
    let line_end = ["\r\n", "\r"].into_iter().find(|end| earlier.ends_with(end) || text[line.end..].starts_with(end));
    let line_end = line_end.filter(|end| *end == "\r\n" || !earlier.ends_with('\n')).unwrap_or("\n");
    let previous = earlier.strip_suffix(line_end).map_or("", |it| text[line_around(text, it.len())].trim_end());

    let trailing = |before: String, after: String| {
        let insertion = Insertion { at: line.start + content.len(), before, directive: "spelt:ignore-line", after };
        (!content.ends_with('\\')).then_some(insertion)
    };
    let inside = trailing(" ".into(), String::new()).filter(|_| finding.place == Place::Comment);
    let Some((open, close)) = format.comment_marks() else { return Vec::from_iter(inside) };
    let (open, close) = (format!("{} ", open.trim_end()), format!(" {}", close.trim()).trim_end().to_owned());

    // A new line must not come before a shebang, nor part a line from one that continues into it or speaks of it.
    let speaks_of_next = previous.to_lowercase().replace(['-', '_'], "").contains("nextline");
    let above = (!content.starts_with("#!") && !previous.ends_with('\\') && !speaks_of_next).then(|| Insertion {
        at: line.start,
        before: format!("{}{open}", &content[..content.len() - content.trim_start().len()]),
        directive: "spelt:ignore-next-line",
        after: format!("{close}{line_end}"),
    });
    // In markup a comment on a line of its own would split a paragraph or a table.
    let is_markup = !close.is_empty();
    let beside = trailing(format!(" {open}"), close);
    if is_markup { [inside, beside, above] } else { [above, inside, beside] }.into_iter().flatten().collect()
}

/// Whether the insertion reads as a comment, and leaves every other word in the place that it had.
fn lands_in_comment(format: Format, text: &str, start: usize, insertion: &Insertion) -> bool {
    let end = text.floor_char_boundary(line_around(text, insertion.at).end + TRIAL_REACH);
    let (head, tail) = (&text[start..insertion.at], &text[insertion.at..end]);
    let inserted = [&insertion.before, TRIAL, &insertion.after].concat();
    let mut expected = words(format, start, &[head, tail].concat());
    let following = expected.split_off(expected.partition_point(|(at, _)| *at < head.len()));
    let trial_start = head.len() + insertion.before.len();
    expected.extend(TRIAL.split(' ').map(|word| (trial_start + TRIAL.find(word).unwrap_or(0), Place::Comment)));
    expected.extend(following.into_iter().map(|(at, place)| (at + inserted.len(), place)));
    words(format, start, &[head, &inserted, tail].concat()) == expected
}

/// The offset and place of each word in an excerpt that begins at the restart point `start`.
fn words(format: Format, start: usize, excerpt: &str) -> Vec<(usize, Place)> {
    let lead = start.min(1);
    let text = "\n".repeat(lead) + excerpt;
    let (mut words, mut blocks) = (Vec::new(), Blocks::starting_at(format, &text, lead));
    while let Some(block) = blocks.next_block() {
        words.extend(block.words.iter().map(|word| (word.start as usize - lead, word.place)));
    }
    words
}
