//! The literals that are more than text between two quotes: raw strings, patterns, here-documents and data sections.

use super::{Lexer, Step, end_of, prefix};
use crate::check::fix::strict::is_among;

/// After one of these a value is due, so `/` starts a pattern and does not divide.
const BEFORE_VALUE: &str = "return typeof case in of delete void throw yield await else do default \
    if elsif unless while until when and or not split grep map scan match sub gsub";

fn is_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

impl Lexer<'_> {
    fn expects_value(&self) -> bool {
        let is_operator = self.last.len() == 1 && self.last.starts_with(|c| "([{,;:=!&|?+-*%<>~^".contains(c));
        self.last.is_empty() || is_operator || is_among(self.last, BEFORE_VALUE)
    }

    /// Whether a mark has a space before it and none after, as the argument of a call without brackets has.
    fn starts_argument(&self) -> bool {
        self.before().ends_with([' ', '\n']) && !self.rest()[1..].starts_with([' ', '='])
    }

    /// To the end of the first `mark` after `skip` bytes.
    fn through(&self, skip: usize, mark: &str) -> Step {
        end_of(self.text, self.at + skip, mark).into()
    }

    /// Past a mark and the character after it.
    fn pair(&self) -> Step {
        Step::To(self.at + self.rest().chars().take(2).map(char::len_utf8).sum::<usize>())
    }

    /// Notes a here-document, if `rest` names the word that ends it.
    fn heredoc(&mut self, skip: usize, allows_space: bool) -> Step {
        let rest = self.rest()[skip..].trim_start_matches(['-', '~']);
        let rest = if allows_space { rest.trim_start_matches([' ', '\t']) } else { rest };
        let (word, length) = match rest.chars().next() {
            Some(quote @ ('"' | '\'' | '`')) => {
                let word = prefix(&rest[1..], |c| c != quote && c != '\n');
                (word, word.len() + 1 + usize::from(rest[word.len() + 1..].starts_with(quote)))
            }
            _ => {
                let word = prefix(rest, |c| is_name(c) || c == '\\');
                (word.trim_start_matches('\\'), word.len())
            }
        };
        if length == 0 && !allows_space {
            return Step::To(self.at + skip);
        }
        self.heredocs.push(word);
        if length == 0 { Step::Lost } else { Step::To(self.text.len() - rest.len() + length) }
    }
}

/// The end of text between the delimiter at `start` and its partner. Brackets nest.
fn delimited(text: &str, start: usize) -> Option<usize> {
    let open = *text.as_bytes().get(start).filter(|byte| byte.is_ascii_punctuation())?;
    let close = b"([{<".iter().position(|&bracket| bracket == open).map_or(open, |at| b")]}>"[at]);
    let (mut depth, mut bytes) = (1, text.bytes().enumerate().skip(start + 1));
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            _ if byte == close && depth == 1 => return Some(at + 1),
            _ if byte == close => depth -= 1,
            _ if byte == open => depth += 1,
            _ => {}
        }
    }
    None
}

pub fn c(lexer: &mut Lexer) -> Step {
    let rest = lexer.rest();
    if rest.starts_with(|c: char| c.is_ascii_digit()) {
        return Step::To(lexer.at + prefix(rest, |c| is_name(c) || c == '\'').len());
    }
    match rest.trim_start_matches(['L', 'u', 'U', '8']).strip_prefix("R\"") {
        Some(raw) => lexer.through(rest.len() - raw.len(), &format!("){}\"", prefix(raw, |c| c != '('))),
        None => Step::Pass,
    }
}

pub fn rust(lexer: &mut Lexer) -> Step {
    let rest = lexer.rest();
    if let Some(quoted) = rest.strip_prefix('\'') {
        return match quoted.chars().take(2).collect::<Vec<_>>()[..] {
            ['\\', _] => lexer.through(3, "'"),
            [character, '\''] => Step::To(lexer.at + 2 + character.len_utf8()),
            _ => Step::Pass,
        };
    }
    let Some(raw) = ["r", "br", "cr"].iter().find_map(|mark| rest.strip_prefix(mark)) else { return Step::Pass };
    let hashes = prefix(raw, |c| c == '#');
    match raw[hashes.len()..].strip_prefix('"') {
        Some(body) => lexer.through(rest.len() - body.len(), &format!("\"{hashes}")),
        None => Step::Pass,
    }
}

pub fn csharp(lexer: &mut Lexer) -> Step {
    let rest = lexer.rest();
    if rest.starts_with("\"\"\"") {
        let quotes = prefix(rest, |c| c == '"');
        return lexer.through(quotes.len(), quotes);
    }
    let Some(mark) = ["@\"", "@$\""].iter().find(|mark| rest.starts_with(*mark)) else { return Step::Pass };
    let mut end = end_of(lexer.text, lexer.at + mark.len(), "\"");
    while let Some(doubled) = end.filter(|&end| lexer.text[end..].starts_with('"')) {
        end = end_of(lexer.text, doubled + 1, "\"");
    }
    end.into()
}

pub fn swift(lexer: &mut Lexer) -> Step {
    if ["#\"", "##", "#/"].iter().any(|raw| lexer.rest().starts_with(raw)) { Step::Lost } else { Step::Pass }
}

pub fn zig(lexer: &mut Lexer) -> Step {
    if lexer.rest().starts_with("\\\\") { Step::To(lexer.line_end()) } else { Step::Pass }
}

/// A pattern between slashes, on one line.
pub fn regex(lexer: &mut Lexer) -> Step {
    let rest = lexer.rest();
    if !rest.starts_with('/') || rest[1..].starts_with(['/', '*']) || !lexer.expects_value() {
        return Step::Pass;
    }
    let (mut in_class, mut bytes) = (false, rest.bytes().enumerate().skip(1));
    while let Some((at, byte)) = bytes.next().filter(|(_, byte)| *byte != b'\n') {
        match byte {
            b'\\' => _ = bytes.next(),
            b'[' | b']' => in_class = byte == b'[',
            b'/' if !in_class => return Step::To(lexer.at + at + 1),
            _ => {}
        }
    }
    Step::Lost
}

/// The text of an element may look like a comment, so all is passed over up to the end of the top-level block.
pub fn jsx(lexer: &mut Lexer) -> Step {
    let is_tag = lexer.rest().strip_prefix('<').is_some_and(|rest| rest.starts_with(|c| is_name(c) || c == '>'));
    if is_tag && lexer.expects_value() && lexer.last != "<" { lexer.through(0, "\n}") } else { regex(lexer) }
}

pub fn php(lexer: &mut Lexer) -> Step {
    match lexer.rest() {
        rest if lexer.last.is_empty() || rest.starts_with("?>") => lexer.through(0, "<?php"),
        rest if rest.starts_with("<<<") => lexer.heredoc(3, true),
        rest if rest.starts_with("#[") => lexer.pair(),
        rest if rest.starts_with("__halt_compiler") => Step::Lost,
        // `?>` ends the code even in a comment.
        rest if (rest.starts_with("//") || rest.starts_with('#'))
            && lexer.text[lexer.at..lexer.line_end()].contains("?>") =>
        {
            Step::Lost
        }
        _ => Step::Pass,
    }
}

/// What Ruby and Perl share. `pod_end` closes documentation that starts with `=` at the margin.
fn perlish(lexer: &mut Lexer, pod_end: &str) -> Step {
    match lexer.rest().as_bytes() {
        [b'_', b'_', rest @ ..] if rest.starts_with(b"END__") || rest.starts_with(b"DATA__") => Step::Lost,
        [b'=', b'a'..=b'z', ..] if lexer.starts_line() => lexer.through(0, pod_end),
        [b'$', b'#' | b'\'' | b'"' | b'`' | b'/', ..] => lexer.pair(),
        [b'<', b'<', ..] => lexer.heredoc(2, false),
        [b'/', ..] if lexer.expects_value() || lexer.starts_argument() => delimited(lexer.text, lexer.at).into(),
        _ => Step::Pass,
    }
}

pub fn ruby(lexer: &mut Lexer) -> Step {
    let is_value = || lexer.expects_value() || lexer.starts_argument();
    match lexer.rest().as_bytes() {
        [b'?', b'#' | b'\'' | b'"' | b'`' | b'/', ..] if !lexer.before().ends_with(is_name) => lexer.pair(),
        [b'%', kind, mark, ..] if b"qQwWiIrsx".contains(kind) && mark.is_ascii_punctuation() && is_value() => {
            delimited(lexer.text, lexer.at + 2).into()
        }
        [b'%', mark, ..] if mark.is_ascii_punctuation() && is_value() => delimited(lexer.text, lexer.at + 1).into(),
        _ => perlish(lexer, "\n=end"),
    }
}

pub fn perl(lexer: &mut Lexer) -> Step {
    let (text, word) = (lexer.text, prefix(lexer.rest(), is_name));
    let next = |from: usize| text.len() - text[from..].trim_start().len();
    let is_operator = matches!(word, "q" | "qq" | "qw" | "qr" | "qx" | "m" | "s" | "tr" | "y")
        && !lexer.before().ends_with(['$', '@', '%', '&', '>', '-', ':'])
        && !text[next(lexer.at + word.len())..].starts_with(['=', '}', ',', ';', ')']);
    if word == "format" && lexer.starts_line() {
        return lexer.through(0, "\n.");
    } else if !is_operator {
        return perlish(lexer, "\n=cut");
    }
    let start = next(lexer.at + word.len());
    let end = delimited(text, start);
    if !matches!(word, "s" | "tr" | "y") {
        return end.into();
    }
    let is_bracket = text[start..].starts_with(['(', '[', '{', '<']);
    end.and_then(|end| delimited(text, if is_bracket { next(end) } else { end - 1 })).into()
}

pub fn shell(lexer: &mut Lexer) -> Step {
    match lexer.rest().as_bytes() {
        [b'\\', b'\n', ..] => Step::Pass,
        [b'\\', ..] => lexer.pair(),
        [b'#', ..] if lexer.at > 0 && !lexer.before().ends_with(char::is_whitespace) => Step::To(lexer.at + 1),
        [b'$', b'{', ..] => delimited(lexer.text, lexer.at + 1).into(),
        [b'<', b'<', b'<', ..] => Step::To(lexer.at + 3),
        [b'<', b'<', ..] => lexer.heredoc(2, true),
        // A script that exits at its top level may have data after it.
        [b'e', b'x', b'i', b't', b' ' | b'\n', ..] if lexer.starts_line() => Step::Lost,
        _ => Step::Pass,
    }
}

pub fn terraform(lexer: &mut Lexer) -> Step {
    match lexer.rest().as_bytes() {
        [b'<', b'<', ..] => lexer.heredoc(2, false),
        // One of Nix's strings.
        [b'\'', b'\'', ..] => Step::Lost,
        _ => Step::Pass,
    }
}

/// The `[==[ ... ]==]` of Lua and CMake, as a string or a comment.
pub fn long_bracket(lexer: &mut Lexer) -> Step {
    let rest = lexer.rest();
    let unmarked = rest.strip_prefix("--").or(rest.strip_prefix('#')).unwrap_or(rest);
    let Some(level) = unmarked.strip_prefix('[') else { return Step::Pass };
    let signs = prefix(level, |c| c == '=');
    if level[signs.len()..].starts_with('[') { lexer.through(0, &format!("]{signs}]")) } else { Step::Pass }
}

pub fn sql(lexer: &mut Lexer) -> Step {
    let rest = lexer.rest();
    if let Some(tag) = rest.strip_prefix('$').map(|rest| prefix(rest, is_name))
        && rest[1 + tag.len()..].starts_with('$')
    {
        return lexer.through(tag.len() + 2, &rest[..tag.len() + 2]);
    }
    // Dialects differ on whether a backslash escapes a quote, and rows of data follow `FROM stdin`.
    let is_ambiguous = rest.starts_with('\'') && prefix(&rest[1..], |c| c != '\'').ends_with('\\');
    if is_ambiguous || prefix(rest, is_name).eq_ignore_ascii_case("stdin") { Step::Lost } else { Step::Pass }
}
