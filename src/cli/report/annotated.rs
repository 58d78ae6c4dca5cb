//! A finding shown under its line of text.

use std::io::{self, IsTerminal};
use std::sync::LazyLock;

use anstyle::{AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Row;
use crate::cli::console::{BOLD, printable};
use crate::cli::paths;

const GUTTER: Style = AnsiColor::BrightBlue.on_default().bold();

/// The columns that a line of text may take.
static WIDTH: LazyLock<usize> = LazyLock::new(|| {
    let terminal = io::stdout().is_terminal().then(crossterm::terminal::window_size).and_then(Result::ok);
    terminal.map(|size| usize::from(size.columns)).filter(|&columns| columns > 40).map_or(120, |columns| columns - 12)
});

/// Always in colour: the stream that it goes to takes the colour out where none is wanted.
///
/// `label` stands beside the marks, and is already printable.
pub fn annotated(row: &Row, label: &str) -> String {
    let mark = row.level([AnsiColor::BrightRed, AnsiColor::Yellow, AnsiColor::BrightCyan]).on_default().bold();
    let margin = row.end.line.to_string().len();
    let gutter = |number: &str| format!("{GUTTER}{number:>margin$} |{GUTTER:#}");
    let place = if row.is_in_name() { String::new() } else { format!(":{}:{}", row.start.line, row.start.column) };
    let mut lines = vec![
        format!("{mark}{}{mark:#}: {BOLD}{}{BOLD:#}", row.finding.kind.name(), printable(&row.message())),
        format!("{GUTTER}{:margin$}-->{GUTTER:#} {}{place}", "", printable(&paths::portable(row.path))),
    ];
    // A repeated or split word can run over a line end.
    let word = row.word().replace("\r\n", "\n");
    let parts: Vec<_> = word.split(['\n', '\r']).collect();
    for (index, part) in parts.iter().enumerate() {
        let is_last = index + 1 == parts.len();
        let before = if index == 0 { &row.text[..row.finding.range.start] } else { "" };
        let after = if is_last { &row.text[row.finding.range.end..] } else { "" };
        let [before, part, after] = excerpt(before, part, after);
        let number = if row.is_in_name() { String::new() } else { (row.start.line + index).to_string() };
        let marks = format!("{} {}", "^".repeat(part.width()), if is_last { label } else { "" });
        lines.push(format!("{} {before}{mark}{part}{mark:#}{}", gutter(&number), after.trim_end()));
        lines.push(format!("{} {}{mark}{}{mark:#}", gutter(""), " ".repeat(before.width()), marks.trim_end()));
    }
    lines.join("\n")
}

/// The suggestions that the message does not name.
pub fn alternatives(row: &Row) -> String {
    let others: Vec<_> = row.finding.suggestions.iter().skip(1).take(2).map(|other| format!("`{other}`")).collect();
    if others.is_empty() { String::new() } else { format!("or {}", printable(&others.join(", "))) }
}

/// As much of the line around a word as fits. What stands before it comes first, but leaves room for the label.
fn excerpt(before: &str, word: &str, after: &str) -> [String; 3] {
    let word = shown(within(word.chars(), *WIDTH).into_iter());
    let before = shown(within(before.chars().rev(), WIDTH.saturating_sub(word.width()) * 2 / 3).into_iter().rev());
    let after = shown(within(after.chars(), WIDTH.saturating_sub(before.width() + word.width())).into_iter());
    [before, word, after]
}

/// The characters up to a line end, or as many as fill `columns` and then an ellipsis.
fn within(characters: impl Iterator<Item = char>, mut columns: usize) -> Vec<char> {
    let mut taken = Vec::new();
    for c in characters.take_while(|c| !matches!(c, '\n' | '\r')) {
        let width = if c == '\t' { 4 } else { c.width().unwrap_or(1).max(1) };
        if width > columns {
            taken.push('…');
            break;
        }
        columns -= width;
        taken.push(c);
    }
    taken
}

fn shown(characters: impl Iterator<Item = char>) -> String {
    printable(&characters.collect::<String>().replace('\t', "    ")).into_owned()
}
