//! Regular expressions for text that is not to be reported.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use memchr::memmem;
use regex::Regex;
use regex_syntax::hir::literal::Extractor;
use regex_syntax::hir::{Class, Hir, HirKind};

/// A shorter pattern without counted repeats cannot reach the regex crate's size limit, even if it is all `\w`.
const SURE_TO_COMPILE: usize = 200;
/// With more possible beginnings than this, looking for each costs more than running the pattern.
const MOST_PREFIXES: usize = 8;

/// What a pattern is matched against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The whole text. Nothing that touches a match is reported.
    Text,
    /// The reported word alone.
    Word,
    /// The identifier that the reported word is part of.
    Identifier,
}

/// A valid pattern. Cheap to clone. Compiling takes longer than checking a file, so it waits until it might match.
#[derive(Clone, Debug)]
pub struct IgnorePattern(Arc<Parts>);

#[derive(Clone, Debug)]
struct Parts {
    source: String,
    subject: Subject,
    crosses_lines: bool,
    /// Every match starts with one of these.
    prefixes: Option<Vec<Vec<u8>>>,
    regex: OnceLock<Option<Regex>>,
}

impl IgnorePattern {
    /// The error says what is wrong with the pattern.
    pub fn new(source: &str, subject: Subject) -> Result<Self, String> {
        let invalid = |error: &dyn std::fmt::Display| {
            let error = error.to_string();
            let reason = error.lines().last().unwrap_or_default().trim_start_matches("error: ");
            format!("`{source}` is not a valid regular expression: {reason}")
        };
        let hir = regex_syntax::parse(source).map_err(|error| invalid(&error))?;
        let regex = OnceLock::new();
        if source.len() > SURE_TO_COMPILE || source.contains('{') {
            _ = regex.set(Some(Regex::new(source).map_err(|error| invalid(&error))?));
        }
        let prefixes = Extractor::new().limit_class(2).extract(&hir);
        let prefixes = prefixes.literals().filter(|all| all.len() <= MOST_PREFIXES);
        let prefixes = prefixes.map(|all| all.iter().map(|prefix| prefix.as_bytes().to_vec()).collect());
        let crosses_lines = crosses_lines(&hir);
        Ok(Self(Arc::new(Parts { source: source.to_owned(), subject, crosses_lines, prefixes, regex })))
    }

    /// A pattern as cspell takes it: `/source/flags`, or a bare source that holds in any letter case.
    pub fn from_javascript(pattern: &str) -> Result<Self, String> {
        let literal = pattern.trim().strip_prefix('/').and_then(|rest| rest.rsplit_once('/'));
        let literal = literal.filter(|(_, flags)| flags.chars().all(|flag| "gimsuxy".contains(flag)));
        let (source, flags) = literal.unwrap_or((pattern, "im"));
        let flags: String = flags.chars().filter(|flag| "imsx".contains(*flag)).collect();
        Self::new(&format!("(?R{flags}){}", Self::escape_literals(&source.replace("[^]", r"[\s\S]"))), Subject::Text)
    }

    /// Escapes what JavaScript and Python take literally: a `[` in a class, and a brace that is no repeat.
    pub fn escape_literals(source: &str) -> String {
        let (mut result, mut in_class, mut letters) = (String::new(), false, source.char_indices());
        while let Some((at, letter)) = letters.next() {
            let is_repeat = || source[at + 1..].starts_with(|c: char| c.is_ascii_digit());
            match letter {
                '\\' => match letters.next().map(|(_, escaped)| escaped) {
                    Some(bracket @ ('<' | '>')) => result.push(bracket),
                    escaped => result.extend([letter].into_iter().chain(escaped)),
                },
                '[' if in_class => result.push_str(r"\["),
                '{' if !is_repeat() && ![r"\p", r"\P", r"\u"].iter().any(|class| result.ends_with(class)) => {
                    result.push_str(r"\{");
                }
                _ => {
                    in_class = letter == '[' || in_class && letter != ']';
                    result.push(letter);
                }
            }
        }
        result
    }

    /// The same pattern, matched against one line at a time.
    pub fn within_lines(mut self) -> Self {
        Arc::make_mut(&mut self.0).crosses_lines = false;
        self
    }

    pub fn source(&self) -> &str {
        &self.0.source
    }

    pub fn subject(&self) -> Subject {
        self.0.subject
    }

    /// The compiled pattern, unless it plainly has no match in `text`.
    fn regex_for(&self, text: &str) -> Option<&Regex> {
        let Parts { source, prefixes, regex, .. } = &*self.0;
        let holds = |prefix: &Vec<u8>| memmem::find(text.as_bytes(), prefix).is_some();
        let may_match = regex.get().is_some() || prefixes.as_ref().is_none_or(|all| all.iter().any(holds));
        may_match.then(|| regex.get_or_init(|| Regex::new(source).ok()).as_ref())?
    }

    pub(super) fn is_match(&self, token: &str) -> bool {
        self.regex_for(token).is_some_and(|regex| regex.is_match(token))
    }

    /// Adds the matches that can touch `lines`, which are whole lines in order, each with its line feed.
    pub(super) fn find(&self, text: &str, lines: &[Range<usize>], matches: &mut Vec<Range<usize>>) {
        if self.0.crosses_lines {
            let end = lines.last().map_or(0, |line| line.end);
            let found = self.regex_for(text).into_iter().flat_map(|regex| regex.find_iter(text));
            return matches.extend(found.map(|found| found.range()).take_while(|found| found.start < end));
        }
        for line in lines {
            let Some(regex) = self.regex_for(&text[line.clone()]) else { continue };
            let mut at = line.start;
            while let Some(found) = (at < line.end).then(|| regex.find_at(&text[..line.end], at)).flatten() {
                at = text.ceil_char_boundary(found.end().max(found.start() + 1).min(line.end));
                matches.push(found.range());
            }
        }
    }
}

impl PartialEq for IgnorePattern {
    fn eq(&self, other: &Self) -> bool {
        (self.source(), self.subject()) == (other.source(), other.subject())
    }
}

/// Whether a match can hold a line feed.
fn crosses_lines(hir: &Hir) -> bool {
    match hir.kind() {
        HirKind::Literal(literal) => literal.0.contains(&b'\n'),
        HirKind::Class(Class::Unicode(class)) => {
            class.iter().any(|range| (range.start()..=range.end()).contains(&'\n'))
        }
        HirKind::Class(Class::Bytes(class)) => class.iter().any(|range| (range.start()..=range.end()).contains(&b'\n')),
        other => other.subs().iter().any(crosses_lines),
    }
}
