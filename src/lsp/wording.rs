//! Pieces of the messages that users read.

const MAX_QUOTED_CHARS: usize = 60;

/// The user's text on one short line.
pub fn quote(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len().min(MAX_QUOTED_CHARS) + 2);
    quoted.push('"');
    let mut chars = text.chars();
    quoted.extend(chars.by_ref().take(MAX_QUOTED_CHARS).map(|c| if c.is_control() { ' ' } else { c }));
    quoted.push_str(if chars.next().is_some() { "…\"" } else { "\"" });
    quoted
}

/// "1 file", "2 files".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
