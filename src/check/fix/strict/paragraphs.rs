//! Finds the paragraphs in text whose structure is its indentation: reStructuredText, plain text and comments.
//!
//! A line is prose if it stands at the margin of the text, of a list item, or of a body that is known to be prose.
//! Whatever is indented further is an example or a quotation.

use std::ops::Range;

use super::comment::{self, Verdict};
use super::line::Line;
use super::{Prose, is_among, prefix};

/// The directives of docutils and Sphinx whose bodies are prose.
const PROSE_DIRECTIVES: &str = "admonition attention caution danger error hint important note tip warning seealso \
    sidebar topic todo versionadded versionchanged versionremoved deprecated function class method attribute data \
    exception module property classmethod staticmethod decorator macro member type struct option envvar confval \
    describe autoclass autofunction automodule automethod";
/// The fields and tags of documentation comments whose text is prose: those that name something first, and the rest.
const NAMING_TAGS: &str = "param tparam arg argument keyword key var ivar cvar property prop throws throw raises \
    raise exception retval template";
const PLAIN_TAGS: &str = "return returns yield yields brief details description desc note remark remarks warning \
    deprecated todo";
/// Headings of a docstring under which prose is indented.
const SECTIONS: &str =
    "keyword other args arguments parameters params attributes returns return yields raises note notes warning";
/// What opens an example in a comment or plain text, and what closes it.
const FENCES: [(&str, &str); 9] = [
    ("<pre", "</pre>"),
    ("<code", "</code>"),
    ("<example", "</example>"),
    ("<blockquote", "</blockquote>"),
    ("@code", "@endcode"),
    ("\\code", "\\endcode"),
    ("@verbatim", "@endverbatim"),
    ("\\verbatim", "\\endverbatim"),
    ("{{{", "}}}"),
];

/// In a comment, a rule this long runs across the page and underlines nothing.
const BANNER: usize = 60;

/// How many list markers may start one line. It keeps the cost linear.
const MOST_MARKERS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Text,
    Rst,
    Comment,
    Docstring,
}

/// Whether the lines read so far let prose be indented further.
#[derive(Clone, Copy, PartialEq)]
enum Body {
    No,
    /// On the very next line.
    Hanging,
    /// Also after blank lines.
    Block,
}

struct Reader<'a, 'p> {
    prose: &'p mut Prose,
    style: Style,
    /// The lines that are still to be read.
    rest: &'a [Line<'a>],
    /// The indents at which prose stands, innermost last.
    margins: Vec<usize>,
    body: Body,
    paragraph: Vec<Line<'a>>,
    /// Parts of the paragraph that are no prose. They stay in it until its end, since they may open a quotation.
    holes: Vec<Range<usize>>,
}

pub fn read<'a>(prose: &mut Prose, lines: &'a [Line<'a>], style: Style) {
    let (paragraph, holes) = (Vec::new(), Vec::new());
    let mut reader = Reader { prose, style, rest: lines, margins: vec![0], body: Body::No, paragraph, holes };
    while let Some(line) = reader.rest.split_off_first() {
        reader.line(*line);
    }
    reader.flush();
}

impl<'a> Reader<'a, '_> {
    fn line(&mut self, mut line: Line<'a>) {
        if line.is_blank() {
            self.body = if self.body == Body::Block { Body::Block } else { Body::No };
            return self.flush();
        }
        let body = std::mem::replace(&mut self.body, Body::No);
        if self.skip_fenced(line) || !self.is_at_margin(line, body) {
            return self.flush();
        }
        let indent = line.indent;
        // In reStructuredText a list cannot interrupt a paragraph.
        let continues = self.style == Style::Rst && self.paragraph.first().is_some_and(|first| first.indent == indent);
        for _ in 0..MOST_MARKERS {
            let Some(item) = line.item().filter(|_| !continues && !line.is_rule()) else { break };
            self.flush();
            self.margins.push(item.indent);
            line = item;
        }
        if line.is_rule() {
            self.rule(line);
        } else if line.is_prompt() {
            self.skip_paragraph();
        } else if let Some(directive) = line.text.strip_prefix("..").filter(|rest| !rest.starts_with('.')) {
            // With no blank line before it, this is more of the paragraph.
            if !self.paragraph.is_empty() && line.text.ends_with("::") {
                return self.skip_literal(indent);
            }
            self.flush();
            let name = directive.trim_start().strip_suffix("::").or_else(|| Some(directive.split_once(":: ")?.0));
            if name.is_some_and(|name| is_among(name.rsplit([':', ' ']).next().unwrap_or(name), PROSE_DIRECTIVES))
                && line.text.matches("::").count() == 1
            {
                self.body = Body::Block;
            }
            return;
        } else if line.text.starts_with([':', '@', '\\']) && !is_role(line.text) {
            self.field(line);
        } else {
            self.text(line);
        }
        if line.text.ends_with("::") {
            self.skip_literal(indent);
        }
    }

    fn is_at_margin(&mut self, line: Line, body: Body) -> bool {
        while self.margins.pop_if(|margin| *margin > line.indent).is_some() {}
        // People align comments by eye.
        let slack = usize::from(self.style == Style::Comment);
        if line.indent <= self.margins.last().unwrap_or(&0) + slack {
            return true;
        }
        if body != Body::No {
            if let [term] = self.paragraph[..]
                && matches!(self.style, Style::Rst | Style::Docstring)
                && self.holes.is_empty()
                && (!term.text.contains(": ") || term.text.contains(" : "))
            {
                self.holes.push(term.range());
                self.flush();
            }
            self.margins.push(line.indent);
        }
        body != Body::No
    }

    fn text(&mut self, line: Line<'a>) {
        let is_comment = matches!(self.style, Style::Comment | Style::Docstring);
        if is_comment
            && line.text.strip_suffix(':').is_some_and(|title| title.split(' ').all(|word| is_among(word, SECTIONS)))
        {
            self.body = Body::Hanging;
            return self.flush();
        }
        let is_nested = self.margins.len() > 1;
        match is_comment.then(|| comment::verdict(line, self.paragraph.last(), is_nested)) {
            Some(Verdict::EndsComment) => return self.rest = &[],
            Some(Verdict::EndsParagraph) => return self.skip_paragraph(),
            Some(Verdict::Code) => self.holes.push(line.range()),
            Some(Verdict::Prose) | None => {}
        }
        let may_start = |c: char| c.is_alphanumeric() || !c.is_ascii() || "([\"'`*_<{:".contains(c);
        if line.has_columns() || (self.paragraph.is_empty() && !line.text.starts_with(may_start)) {
            self.holes.push(line.range());
        }
        // Text hangs under a term, a label or a list's marker. Under anything else it is an example.
        let hangs = is_nested || matches!(self.style, Style::Rst | Style::Docstring) || line.text.contains(": ");
        if hangs && line.text.starts_with(may_start) && !line.text.ends_with([':', '{', '(', '[', '\\']) {
            self.body = Body::Hanging;
        }
        self.paragraph.push(line);
    }

    /// `:param name: text`, `@param name text` and the like.
    fn field(&mut self, line: Line<'a>) {
        self.flush();
        let tag = prefix(&line.text[1..], |c| c.is_ascii_alphabetic());
        let names = is_among(tag, NAMING_TAGS);
        if !names && !is_among(tag, PLAIN_TAGS) {
            // A tag lasts until the next one, and a field as far as it is indented.
            if !line.text.starts_with(':') && self.style != Style::Rst {
                self.skip_while(|next| !next.text.starts_with(['@', '\\']));
            }
            return;
        }
        let head = match line.text.strip_prefix(':') {
            Some(field) => field.find(": ").map_or(line.text.len(), |end| end + 2),
            None => {
                let start = line.text.rfind("} ").map_or(0, |end| end + 2);
                let words = usize::from(start == 0) + usize::from(names);
                let words = line.text[start..].split_inclusive(' ').take(words);
                start + words.map(str::len).sum::<usize>()
            }
        };
        self.holes.push(line.start..line.start + head);
        self.paragraph.push(line);
        if head == line.text.len() || !line.text.ends_with(':') {
            self.body = Body::Hanging;
        }
    }

    /// The line above a rule is a title, whose width matters. A rule with gaps starts a table.
    fn rule(&mut self, line: Line) {
        let is_banner = self.style == Style::Comment && line.text.len() >= BANNER && !line.text.contains(' ');
        self.holes.extend(
            self.paragraph.last().filter(|above| !is_banner || above.text.len() == line.text.len()).map(Line::range),
        );
        self.flush();
        if line.text.contains(' ') && line.text.starts_with("==") {
            let is_end = |pair: &[Line]| pair[0].is_rule() && pair[1].is_blank();
            self.rest = &self.rest[self.rest.windows(2).position(is_end).map_or(self.rest.len(), |at| at + 1)..];
        }
    }

    /// Passes over a fenced example, if the line opens one.
    fn skip_fenced(&mut self, line: Line) -> bool {
        if self.style == Style::Rst {
            return false;
        }
        let text = line.item().unwrap_or(line).text;
        let fence = prefix(text, |c| c == '`' || c == '~');
        let underlines = fence == text && fence.starts_with('~') && self.style == Style::Docstring;
        if fence.len() >= 3 && !underlines {
            // It may underline a title instead.
            self.holes.extend(self.paragraph.last().filter(|_| fence.len() > 4).map(Line::range));
            self.skip_while(|next| !(next.text.starts_with(fence) && next.is_rule()));
        } else if let Some((_, close)) = FENCES.iter().find(|(open, close)| opens(text, open, close)) {
            self.skip_while(|next| !next.text.contains(close));
        } else {
            return false;
        }
        self.rest.split_off_first();
        true
    }

    /// Passes over the literal block that `::` announces.
    fn skip_literal(&mut self, indent: usize) {
        self.flush();
        self.body = Body::No;
        self.skip_while(Line::is_blank);
        match self.rest.first() {
            Some(first) if first.indent > indent => {
                self.skip_while(|next| next.is_blank() || next.indent >= first.indent)
            }
            Some(first) if !first.text.starts_with(char::is_alphanumeric) => self.skip_paragraph(),
            _ => {}
        }
    }

    fn skip_paragraph(&mut self) {
        self.flush();
        while let Some(line) = self.rest.first().filter(|line| !line.is_blank()) {
            self.rest = &self.rest[1..];
            self.skip_fenced(*line);
        }
    }

    fn skip_while(&mut self, passes: impl Fn(&Line<'a>) -> bool) {
        self.rest = &self.rest[self.rest.iter().take_while(|line| passes(line)).count()..];
    }

    fn flush(&mut self) {
        self.prose.add(&self.paragraph);
        self.paragraph.clear();
        self.holes.drain(..).for_each(|hole| self.prose.hide(hole));
    }
}

/// Whether the text starts with a role, such as ``:class:`Name` ``, and not with a field.
fn is_role(text: &str) -> bool {
    text.starts_with(':') && prefix(text, |c| c != ' ').contains(":`")
}

fn opens(text: &str, open: &str, close: &str) -> bool {
    // `{@code name}` is Javadoc's inline code.
    memchr::memchr(open.as_bytes()[0], text.as_bytes())
        .and_then(|_| text.rfind(open))
        .is_some_and(|at| !text[at..].contains(close) && !text[..at].ends_with(['{', '`']))
}
