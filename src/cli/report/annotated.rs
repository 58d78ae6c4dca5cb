//! A finding shown under its line of text.

use std::io::{self, IsTerminal};
use std::sync::LazyLock;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::Row;
use crate::cli::console::printable;
use crate::cli::paths;

/// How many characters are shown on each side of a finding.
const REACH: usize = 72;

static WIDTH: LazyLock<usize> = LazyLock::new(|| {
    let terminal = io::stdout().is_terminal().then(crossterm::terminal::window_size).and_then(Result::ok);
    terminal.map(|size| size.columns.into()).filter(|&width| width > 0).unwrap_or(3 * REACH)
});

/// Always in colour: the stream that it goes to takes the colour out where none is wanted.
pub fn annotated(row: &Row, notes: &[String]) -> String {
    let is_break = |c: &char| matches!(c, '\n' | '\r');
    let range = &row.finding.range;
    let before: Vec<_> = row.text[..range.start].chars().rev().take_while(|c| !is_break(c)).take(REACH + 1).collect();
    let after: Vec<_> = row.text[range.end..].chars().take_while(|c| !is_break(c)).take(REACH + 1).collect();
    let before = shown(&clipped(before).rev().collect::<String>());
    let word = row.word().replace("\r\n", "\n").split(['\n', '\r']).map(shown).collect::<Vec<_>>().join("\n");
    let span = before.len()..before.len() + word.len();
    let source = [before, word, shown(&clipped(after).collect::<String>())].concat();

    let others: Vec<_> =
        row.finding.suggestions.iter().skip(1).map(|other| format!("`{}`", printable(other))).collect();
    let label = (!others.is_empty() && notes.is_empty()).then(|| format!("or {}", others.join(", ")));
    let snippet = Snippet::source(source).line_start(row.start.line).line_numbering(!row.is_in_name());
    let origin = Origin::path(printable(&paths::portable(row.path)).into_owned());
    let origin = if row.is_in_name() { origin } else { origin.line(row.start.line).char_column(row.start.column) };
    let level = row.level([Level::ERROR, Level::WARNING, Level::INFO]).with_name(row.finding.kind.name());
    let group = Group::with_title(level.primary_title(printable(&row.message()).into_owned()))
        .element(origin)
        .element(snippet.annotation(AnnotationKind::Primary.span(span).label(label)))
        .elements(notes.iter().map(|note| Level::NOTE.no_name().message(note)));
    Renderer::styled().term_width(*WIDTH).render(&[group])
}

/// Characters going away from the finding, with an ellipsis for those out of reach.
fn clipped(characters: Vec<char>) -> impl DoubleEndedIterator<Item = char> {
    characters.into_iter().enumerate().map(|(distance, c)| if distance == REACH { '…' } else { c })
}

fn shown(text: &str) -> String {
    printable(&text.replace('\t', "    ")).into_owned()
}
