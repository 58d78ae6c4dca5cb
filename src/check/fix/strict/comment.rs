//! The text of comments and docstrings, less the comments that a tool reads.

use super::code::{Comment, Kind};
use super::line::{self, Line};
use super::paragraphs::{self, Style};
use super::{Prose, is_among, prefix};

/// Labels and capitals that address a person. Any other may address a tool.
const REMARKS: &str = "todo fixme xxx hack note notes nb caution important safety invariant bug tip see deprecated \
    precondition postcondition optimization complexity a i";
/// After a label with one of these, the rest of a comment is what a program prints or parses.
const OUTPUT_LABELS: &str = "output outputs stdout stderr expect expected expects result results prints usage options \
    errors grammar";
/// In lower case at the start of a comment, these speak to a linter or a test runner.
const DIRECTIVES: &str = "global globals exported eslint jshint jslint istanbul want noqa nolint nosec noinspection \
    shellcheck pragma expect expected prints outputs error warning region endregion language";
/// From a paragraph with one of these on, a comment is a legal notice.
const LEGAL_WORDS: &str = "copyright warranty warranties redistribution redistributions licensed sublicense";
/// A line that starts with one of these and ends in a colon, or is very short, is code that was commented out.
const KEYWORDS: &str = "if elif for while with def class except return raise import from assert del yield";

/// How many comments, spread over a file, are enough to show its language.
const SAMPLED_COMMENTS: usize = 40;

/// What a line of a comment is.
pub enum Verdict {
    Prose,
    Code,
    /// The lines up to the next blank one may be read by a tool.
    EndsParagraph,
    /// So may all that follow.
    EndsComment,
}

pub fn read(prose: &mut Prose, text: &str, comments: &[Comment], wanted: &[usize]) {
    let continues = |a: &Comment, b: &Comment| {
        let gap = &text[a.body.end..b.start];
        a.kind == Kind::Line && b.kind == Kind::Line && gap.trim().is_empty() && gap.matches('\n').count() == 1
    };
    let runs: Vec<_> = comments.chunk_by(continues).collect();
    for (index, run) in runs.iter().enumerate() {
        let next_wanted = wanted.get(wanted.partition_point(|&at| at < run[0].start));
        let is_wanted = next_wanted.is_some_and(|&at| at < run[run.len() - 1].body.end);
        if !is_wanted && !index.is_multiple_of(runs.len().div_ceil(SAMPLED_COMMENTS)) {
            continue;
        }
        let mut lines = match run[0].kind {
            Kind::Line => run.iter().map(|comment| line_comment(text, comment)).collect(),
            Kind::Block | Kind::Docstring => block(text, &run[0]),
        };
        let is_legal = |line: &Line| {
            line.text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 7 && is_among(word, LEGAL_WORDS))
        };
        if let Some(notice) = lines.iter().position(is_legal) {
            lines.truncate(lines[..notice].iter().rposition(Line::is_blank).unwrap_or(0));
        }
        paragraphs::read(prose, &lines, if run[0].kind == Kind::Docstring { Style::Docstring } else { Style::Comment });
    }
}

/// Without the rest of a leader such as `///`, `//!` or `#:`, and the space after it.
fn line_comment<'a>(text: &'a str, comment: &Comment) -> Line<'a> {
    let (body, mark) = (&text[comment.body.clone()], &text[comment.start..comment.body.start]);
    let documents = matches!((mark, body.as_bytes()), ("//", [b'!', ..]) | ("#", [b':', b' ', ..] | [b':']));
    let leader = if documents { 1 } else { prefix(body, |c| mark.ends_with(c)).len() };
    let line = Line::new(&body[leader..], comment.body.start + leader);
    Line { indent: line.indent.saturating_sub(1), ..line }
}

/// Without any column of stars, and indented from the comment's own margin.
fn block<'a>(text: &'a str, comment: &Comment) -> Vec<Line<'a>> {
    let mut lines = line::split(&text[comment.body.clone()], comment.body.start);
    let Some((first, rest)) = lines.split_first_mut() else { return lines };
    if comment.kind == Kind::Block {
        *first = first.after(prefix(first.text, |c| c == '*' || c == '!').len());
        if rest.iter().all(|line| line.is_blank() || line.text.starts_with('*')) {
            for line in rest.iter_mut().filter(|line| !line.is_blank()) {
                *line = line.after(1);
                line.indent = line.indent.saturating_sub(1);
            }
            first.indent = 0;
            return lines;
        }
    }
    // Lines that are all indented past the opening mark are an example.
    let before = &text[..comment.body.start];
    let opening = before.bytes().rev().take(200).take_while(|&byte| byte != b'\n');
    let column = opening.map(|byte| if byte == b'\t' { 8 } else { 1 }).sum::<usize>() + first.indent;
    let margin = rest.iter().filter(|line| !line.is_blank()).map(|line| line.indent).min().unwrap_or(0);
    let margin = margin.min(column + if first.is_blank() { 2 } else { 0 });
    first.indent = 0;
    rest.iter_mut().for_each(|line| line.indent = line.indent.saturating_sub(margin));
    lines
}

/// `previous` is the line before it in its paragraph. A nested line is in a list or under a heading.
pub fn verdict(line: Line, previous: Option<&Line>, is_nested: bool) -> Verdict {
    let text = line.text;
    let first = prefix(text, |c| !c.is_whitespace());
    let may_open = previous.is_none_or(|previous| previous.text.ends_with(['.', ':', '!', '?']));
    let is_remark = is_among(prefix(first, char::is_alphabetic), REMARKS);
    let announces = |text: &str| text.split(' ').any(|word| is_among(word, "output prints stdout stderr"));
    if text.strip_suffix(':').is_some_and(announces) {
        return Verdict::EndsComment;
    }
    if let Some(label) = label(text).filter(|_| !is_remark) {
        let is_word = |word: &str| word.chars().all(char::is_alphabetic) && word.contains(char::is_lowercase);
        if label.split([' ', '-']).any(|word| is_among(word, OUTPUT_LABELS)) && !is_nested {
            return Verdict::EndsComment;
        } else if !is_nested && label.contains('_') && label.len() + 1 < text.len() {
            return Verdict::Code;
        } else if !is_nested && (may_open || !label.split(' ').all(is_word)) {
            return Verdict::EndsParagraph;
        }
    }
    let is_directive = || {
        let is_lower = first.starts_with(char::is_lowercase);
        let is_shouted = prefix(first, |c| c.is_ascii_uppercase()).len() > 3 && !first.contains(char::is_lowercase);
        is_shouted || (is_lower && (is_among(first, DIRECTIVES) || first.contains(['-', ':'])))
    };
    let is_marked = text.starts_with(['~', '^', '=', '!', '+', '?', '→', '⇒']) || text.starts_with("->");
    if is_marked || (may_open && !is_nested && !is_remark && is_directive()) {
        return Verdict::EndsParagraph;
    }
    let is_statement = first.starts_with(char::is_lowercase)
        && is_among(first, KEYWORDS)
        && may_open
        && (text.ends_with(':') || text.split(' ').count() <= 4);
    let is_code =
        text.ends_with([';', '{', '\\']) || [" = ", " := ", " ::= ", " => "].iter().any(|sign| text.contains(sign));
    if is_statement || is_code { Verdict::Code } else { Verdict::Prose }
}

/// The one or two words before a colon that start a line.
fn label(text: &str) -> Option<&str> {
    let label = prefix(text, |c| c.is_alphanumeric() || " -_()+.".contains(c));
    let rest = text[label.len()..].strip_prefix(':')?;
    let is_label = label.ends_with(|c| c != ' ') && label.split(' ').count() <= 2;
    (is_label && !rest.starts_with([':', '/'])).then_some(label)
}
