//! Fixes as a unified diff.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use similar::TextDiff;

use super::is_coloured;
use crate::cli::console::{BOLD, printable};
use crate::cli::paths;
use crate::workspace::Document;

/// After this long a comparison settles for larger hunks, so that its cost stays bounded.
pub const PATIENCE: Duration = Duration::from_secs(2);

/// A patch for `git apply` or `patch -p1`, without its final line end. For people to read, it is escaped.
///
/// Those tools cannot patch UTF-16, and would refuse the other files with it. Its changes are given as comments.
pub fn patch(path: &Path, document: &Document, corrected: &str) -> String {
    // To apply, a patch of a UTF-8 file must hold the file's byte order mark.
    let as_saved = |text: &str| String::from_utf8(document.encode(text)).unwrap_or_else(|_| text.to_owned());
    let (old, new) = (as_saved(&document.text), as_saved(corrected));
    let [old, new] = [&old, &new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let diff = TextDiff::configure().timeout(PATIENCE).newline_terminated(true).diff_slices(&old, &new);
    let path = paths::portable(path);
    let mut lines = vec![format!("--- {}", quoted("a/", &path)), format!("+++ {}", quoted("b/", &path))];
    for hunk in diff.unified_diff().iter_hunks() {
        lines.push(hunk.header().to_string());
        for change in hunk.iter_changes() {
            let line = change.value().strip_suffix('\n');
            lines.push(format!("{}{}", change.tag(), line.unwrap_or(change.value())));
            lines.extend(line.is_none().then(|| r"\ No newline at end of file".to_owned()));
        }
    }
    let is_utf16 = str::from_utf8(&document.encode("")).is_err();
    if is_utf16 {
        let note = format!("{} is UTF-16, which a patch cannot change. `--fix` makes these changes:", printable(&path));
        let changes = lines.drain(2..).map(|line| line.trim_end_matches('\r').to_owned());
        lines = [note].into_iter().chain(changes).map(|line| format!("# {line}")).collect();
    }
    if is_coloured() || io::stdout().is_terminal() {
        lines = lines.iter().enumerate().map(|(index, line)| for_people(line, index < 2 && !is_utf16)).collect();
    }
    lines.join("\n")
}

fn for_people(line: &str, is_header: bool) -> String {
    let style = match line.bytes().next() {
        _ if !is_coloured() => Style::new(),
        _ if is_header => BOLD,
        Some(b'-') => AnsiColor::Red.on_default(),
        Some(b'+') => AnsiColor::Green.on_default(),
        Some(b'@') => AnsiColor::Cyan.on_default(),
        _ => Style::new(),
    };
    format!("{style}{}{style:#}", printable(&line.trim_end_matches('\r').replace('\t', "    ")))
}

/// A name as git writes it in a patch.
fn quoted(side: &str, path: &str) -> String {
    if !path.contains(|c: char| c.is_control() || matches!(c, '"' | '\\')) {
        return format!("{side}{path}{}", if path.contains(' ') { "\t" } else { "" });
    }
    let escaped = path.bytes().map(|byte| match byte {
        b'"' | b'\\' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).into(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{side}{}\"", escaped.collect::<String>())
}
