//! Finds the comments of source code, with a lexer that stops at the first thing that it cannot account for.

mod languages;
mod lines;
mod literals;

use std::ops::Range;

use languages::{Quote, Syntax};

use super::{end_of, prefix};

/// How deep strings and the code within them may nest.
const MAX_NESTING: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Line,
    Block,
    Docstring,
}

pub struct Comment {
    pub kind: Kind,
    /// Of the opening mark.
    pub start: usize,
    /// Between the marks.
    pub body: Range<usize>,
}

/// The comments that are certain, in order. A language that is not known here has none.
pub fn comments(language: &str, text: &str) -> Vec<Comment> {
    let mut comments = match (language, languages::syntax(language)) {
        ("yaml", _) => lines::yaml(text),
        ("makefile" | "dockerfile" | "ini" | "ignore", _) => lines::at_margin(text),
        // Perl shares its extensions with Prolog and with transcripts of shell sessions.
        ("perl", _) if !(text.starts_with("#!") || text.starts_with("use ") || text.contains("\nuse ")) => Vec::new(),
        (_, Some(syntax)) => {
            let mut lexer = Lexer { text, syntax, ..Lexer::default() };
            lexer.code(None, 0);
            lexer.comments
        }
        _ => Vec::new(),
    };
    // The comment before `import "C"` is a C program.
    if language == "go"
        && let Some(import) = text.find("import \"C\"").or_else(|| text.find("\t\"C\""))
    {
        comments.retain(|comment| comment.start > import);
    }
    // Whether a line that continues another can be a comment differs from tool to tool.
    comments.retain(|comment| {
        let before = text[..comment.start].trim_end_matches([' ', '\t']);
        !before.strip_suffix('\n').is_some_and(|before| before.trim_end_matches(' ').ends_with('\\'))
    });
    comments
}

/// What a language's own rule makes of the text at the lexer's place.
enum Step {
    /// The rule does not apply.
    Pass,
    /// A literal ends here.
    To(usize),
    Lost,
}

impl From<Option<usize>> for Step {
    fn from(end: Option<usize>) -> Self {
        end.map_or(Self::Lost, Self::To)
    }
}

#[derive(Default)]
struct Lexer<'a> {
    text: &'a str,
    syntax: Syntax,
    at: usize,
    /// The last token, and the first two of its statement.
    last: &'a str,
    statement: [&'a str; 2],
    /// No token has been read since a line ended outside brackets.
    starts_statement: bool,
    brackets: usize,
    /// The words that end the here-documents which start on the next line.
    heredocs: Vec<&'a str>,
    comments: Vec<Comment>,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn before(&self) -> &'a str {
        &self.text[..self.at]
    }

    fn starts_line(&self) -> bool {
        self.at == 0 || self.before().ends_with('\n')
    }

    fn line_end(&self) -> usize {
        self.rest().find('\n').map_or(self.text.len(), |length| self.at + length)
    }

    /// Reads past `closer`, or to the end of the text. `None` once it is lost.
    fn code(&mut self, closer: Option<char>, nesting: usize) -> Option<()> {
        let outer = self.brackets;
        while let Some(next) = self.rest().chars().next() {
            if next.is_whitespace() {
                self.at += next.len_utf8();
                if next == '\n' {
                    self.starts_statement |=
                        self.brackets == 0 && !self.text[..self.at - 1].trim_end_matches(' ').ends_with('\\');
                    self.skip_heredocs()?;
                }
            } else if Some(next) == closer && self.brackets == outer {
                self.at += 1;
                return Some(());
            } else {
                self.token(next, nesting)?;
            }
        }
        closer.is_none().then_some(())
    }

    fn token(&mut self, next: char, nesting: usize) -> Option<()> {
        let (start, rest) = (self.at, self.rest());
        match (self.syntax.literal)(self) {
            Step::Lost => return None,
            Step::To(end) => self.at = end,
            Step::Pass if next.is_alphanumeric() || next == '_' => {
                self.at += prefix(rest, |c| c.is_alphanumeric() || c == '_').len();
            }
            Step::Pass => {
                if self.comment(nesting)? {
                    return Some(());
                } else if let Some(quote) =
                    self.syntax.quotes.iter().copied().find(|quote| rest.starts_with(quote.open))
                {
                    self.string(quote, nesting)?;
                    self.note_docstring(start, quote);
                } else {
                    self.at += next.len_utf8();
                    self.brackets += usize::from("([{".contains(next));
                    self.brackets = self.brackets.saturating_sub(")]}".contains(next).into());
                }
            }
        }
        let token = &self.text[start..self.at];
        // The prefix of a raw docstring is no token of its own.
        if self.syntax.has_docstrings && token == "r" && self.rest().starts_with(['"', '\'']) {
            return Some(());
        }
        if std::mem::take(&mut self.starts_statement) || self.last.is_empty() {
            self.statement = [token, ""];
        } else if self.statement[1].is_empty() {
            self.statement[1] = token;
        }
        self.last = token;
        Some(())
    }

    /// Whether a comment was read.
    fn comment(&mut self, nesting: usize) -> Option<bool> {
        let (start, rest) = (self.at, self.rest());
        let stands_free = start == 0 || self.before().ends_with(char::is_whitespace);
        let (kind, body) = if let Some((open, close)) = self.syntax.block.filter(|(open, _)| rest.starts_with(open)) {
            self.at = self.block_end(open, close)?;
            (Kind::Block, start + open.len()..self.at - close.len())
        } else if let Some(mark) = self.syntax.line.iter().find(|mark| rest.starts_with(*mark)) {
            self.at = self.line_end();
            (Kind::Line, start + mark.len()..self.at)
        } else {
            return Some(false);
        };
        if stands_free && nesting == 0 {
            self.comments.push(Comment { kind, start, body });
        }
        Some(true)
    }

    fn block_end(&self, open: &str, close: &str) -> Option<usize> {
        let (mut at, mut depth) = (self.at + open.len(), 1);
        while depth > 0 {
            let end = end_of(self.text, at, close)?;
            depth += if self.syntax.nests { self.text[at..end - close.len()].matches(open).count() } else { 0 };
            (at, depth) = (end, depth - 1);
        }
        Some(at)
    }

    fn string(&mut self, quote: Quote, nesting: usize) -> Option<()> {
        self.at += quote.open.len();
        loop {
            let rest = self.rest();
            let mut chars = rest.chars();
            let next = chars.next().filter(|&next| quote.multiline || next != '\n')?;
            if rest.starts_with(quote.close) {
                self.at += quote.close.len();
                return Some(());
            } else if let Some(open) = quote.interpolation.filter(|open| rest.starts_with(open)) {
                self.at += open.len();
                self.last = "(";
                (nesting < MAX_NESTING).then_some(())?;
                self.code(Some(if open.ends_with('(') { ')' } else { '}' }), nesting + 1)?;
            } else if next == '\\' && quote.escapes {
                // A line end that was CRLF has a space before it.
                self.at += if rest.starts_with("\\ \n") { 3 } else { 1 + chars.next()?.len_utf8() };
            } else {
                self.at += next.len_utf8();
            }
        }
    }

    /// A string is a docstring if it is the whole first statement of a module, a class or a function.
    fn note_docstring(&mut self, start: usize, quote: Quote) {
        if !self.syntax.has_docstrings || quote.open.len() < 3 {
            return;
        }
        let [keyword, name] = self.statement;
        // PLY takes its grammar from the docstrings of functions with these prefixes.
        let is_rule = name.starts_with("p_") || name.starts_with("t_");
        let is_defined = matches!([keyword, name], ["def" | "class", _] | ["async", "def"]) && !is_rule;
        let is_first = self.last.is_empty() || (self.starts_statement && self.last == ":" && is_defined);
        let is_alone = self.rest().trim_start_matches([' ', '\t']).chars().next().is_none_or(|c| c == '\n' || c == '#');
        let is_read = self.last.is_empty() && self.text.contains("__doc__");
        if is_first && is_alone && !is_read {
            self.comments.push(Comment { kind: Kind::Docstring, start, body: start + 3..self.at - 3 });
        }
    }

    fn skip_heredocs(&mut self) -> Option<()> {
        for word in std::mem::take(&mut self.heredocs) {
            loop {
                let line = &self.text[self.at..self.line_end()];
                self.at = Some(self.line_end() + 1).filter(|&next| next <= self.text.len())?;
                if line.trim().trim_end_matches([';', ',', ')']) == word {
                    break;
                }
            }
        }
        Some(())
    }
}
