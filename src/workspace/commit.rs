//! Commit messages whose comments begin with another mark than `#`, by git's `core.commentChar`.

use std::borrow::Cow;
use std::path::Path;

use super::{git, is_commit_message};

/// The marks that git chooses from under `auto`.
const AUTOMATIC: &str = "#;@!$%^&|:";

/// A file's text for the checker, with every offset unchanged. Only a commit message can differ from `text`.
pub fn as_git_reads<'a>(path: &Path, text: &'a str) -> Cow<'a, str> {
    with_mark(text, &comment_mark(path))
}

/// The setting that holds for a commit message, and `#` for any other file. It runs git.
pub fn comment_mark(path: &Path) -> String {
    let top = git::top(path).filter(|_| is_commit_message(path));
    let mark = top.and_then(|top| git::core_settings(top).remove("commentchar"));
    mark.filter(|mark| !mark.is_empty()).unwrap_or_else(|| "#".into())
}

/// The text with `#` in place of each comment's `mark`. A line that starts with `#` is then part of the message.
pub fn with_mark<'a>(text: &'a str, mark: &str) -> Cow<'a, str> {
    let mark = if mark.eq_ignore_ascii_case("auto") { chosen_mark(text) } else { mark };
    if mark == "#" {
        return text.into();
    }
    let lines =
        text.split_inclusive(['\n', '\r']).map(|line| match (line.strip_prefix(mark), line.strip_prefix('#')) {
            (Some(rest), _) => format!("{:1$}{rest}", "#", mark.len()),
            (None, Some(rest)) => format!(" {rest}"),
            (None, None) => line.to_owned(),
        });
    lines.collect()
}

/// git's own comments come last, or just above the diff.
fn chosen_mark(text: &str) -> &str {
    let lines = text.lines().filter(|line| !line.is_empty());
    let comment = lines.clone().find(|line| line.contains("-- >8 --")).or_else(|| lines.clone().next_back());
    comment.and_then(|line| line.get(..1)).filter(|mark| AUTOMATIC.contains(mark)).unwrap_or("#")
}
