//! Messages on standard error, and users' text made harmless to a terminal.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};

use super::paths;
use crate::workspace::{Level, Problem};

pub const BOLD: Style = Style::new().bold();

/// The text with a visible escape for each character that would move the cursor, start a line or turn the text round.
pub fn printable(text: &str) -> Cow<'_, str> {
    escape_hidden(text, |c| c.escape_default().to_string())
}

/// The same for a line of JSON, whose own rules let some of those characters through.
pub fn printable_json(json: &str) -> String {
    escape_hidden(json, |c| format!("\\u{:04x}", u32::from(c))).into_owned()
}

fn escape_hidden(text: &str, escape: impl Fn(char) -> String) -> Cow<'_, str> {
    let is_hidden = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_hidden) {
        return text.into();
    }
    text.chars().map(|c| if is_hidden(c) { escape(c) } else { c.into() }).collect()
}

pub fn say(line: &str) {
    // With standard error gone there is nobody left to tell.
    _ = writeln!(anstream::stderr(), "{line}");
}

pub fn error(message: &str) {
    labelled(Level::Error, message);
}

/// Shows a problem, with its path as seen from `here`.
pub fn problem(problem: &Problem, here: &Path) {
    let path = problem.path.as_deref().map(|path| paths::brief(here, path));
    labelled(problem.level, &Problem { path, ..problem.clone() }.to_string());
}

/// A line that only `--verbose` shows.
pub fn note(message: &str) {
    print_labelled("note", AnsiColor::Cyan, message);
}

fn labelled(level: Level, message: &str) {
    match level {
        Level::Error => print_labelled("error", AnsiColor::Red, message),
        Level::Warning => print_labelled("warning", AnsiColor::Yellow, message),
    }
}

fn print_labelled(label: &str, color: AnsiColor, message: &str) {
    let style = color.on_default().bold();
    say(&format!("{style}{label}{style:#}: {}", printable(message)));
}

pub fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// "1 file", "2 files".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
