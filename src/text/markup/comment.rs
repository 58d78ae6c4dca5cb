//! Comments and docstrings: prose with the markup of any documentation tool.

use std::ops::Range;

use super::{Leader, Line, Markup, Page, html, inline, markdown, plain, rst};
use crate::text::reader::Reader;
use crate::text::scan::{ALNUM, BLANK, LETTER, LOWER, NAME, Scan, UPPER, WHITE, is};
use crate::text::token::{Span, Syntax};
use crate::text::{Format, Place, english};

static COMMENT: Markup = Markup { place: Place::Comment, loose_lines: true, ..Markup::prose(line, &SYNTAX) };
static SYNTAX: Syntax = Syntax { mark, piece: super::entity::piece };

/// Tags that a name follows, after any type in braces.
const NAMING_TAGS: &str = "param tparam arg argument property prop throws exception raise see typedef template member \
    callback retval var field extends implements memberof alias name function method class module type ref";
const UNCHECKED_TAGS: &str = "author copyright license since version package import";

/// Reads a comment whose code blocks are in the format `examples`.
pub fn read(reader: &mut Reader, range: Range<usize>, leader: Leader, examples: Format) {
    reader.edge();
    reader.nested(range, |reader, range| {
        Page { leader, examples, ..Page::new(&COMMENT, range) }.read(reader);
    });
    reader.edge();
}

/// Reads the inside of a block comment in a document.
pub fn block(reader: &mut Reader, range: Range<usize>) {
    read(reader, range, Leader::None, Format::GENERAL);
}

/// Reads the comment at the end of a line in a document, if there is one.
pub fn trailing(reader: &mut Reader, range: Range<usize>, mark: &'static str) {
    if !range.is_empty() {
        read(reader, range, Leader::Mark(mark), Format::GENERAL);
    }
}

/// Reads a paragraph of line comments in a document.
pub fn run(reader: &mut Reader, page: &mut Page, first: Line, mark: &'static str) {
    let bytes = reader.bytes;
    let rest = page.take_while(reader, |line| line.content(bytes).has(0, mark) && line.end - line.text > mark.len());
    trailing(reader, first.text..rest.end, mark);
}

fn line(reader: &mut Reader, page: &mut Page, line: Line) {
    let bytes = reader.until(line.end);
    let content = line.content(bytes);
    let is_read = match content[0] {
        b'`' => markdown::fence(reader, page, line),
        b'~' if !line.is_rule(bytes) || opens_tilde_fence(reader, page, line) => markdown::fence(reader, page, line),
        b'[' => markdown::definition(reader, page, line),
        b'@' | b'\\' => tag(reader, page, line),
        b'#' if is(content.at(content.run_end(0)), BLANK) => {
            page.heading(reader, line.from(bytes, bytes.run_end(line.text)));
            true
        }
        first if is(first, NAME) => is_pragma(content) || parameter(reader, page, line),
        _ => rst::structure(reader, page, line),
    };
    if is_read {
        return;
    }
    if is_statement(content) {
        return page.examples.quote(reader, line.text..line.end);
    }
    // Text that is set far in, after a blank line or a colon, is an example more often than not.
    let previous = page.previous;
    if line.indent() <= page.list_indent || line.list_marker(bytes).is_some() {
        page.list_indent = 0;
    } else if previous.is_blank() && previous.next > 0 && page.leader != Leader::None && is_set_in(line, bytes) {
        page.list_indent = line.indent() - 1;
    }
    let names_people = content.has(0, "Copyright") || content.has(0, "Author");
    reader.quoting(page.list_indent > 0 || names_people, |reader| rst::paragraph(reader, page, line));
}

/// A line of tildes more often underlines a title, or points at the code above it.
fn opens_tilde_fence(reader: &mut Reader, page: &Page, rule: Line) -> bool {
    let tildes = &reader.bytes[rule.start..rule.end];
    page.previous.is_blank()
        && page.find_line(reader, |line, bytes| (&bytes[line.start..line.end] == tildes).then_some(true)).is_some()
}

fn is_set_in(line: Line, bytes: &[u8]) -> bool {
    line.indent() > 4 || line.indent() > 0 && bytes[line.start] == b'\t'
}

/// Whether the line instructs a tool.
fn is_pragma(content: &[u8]) -> bool {
    const PREFIXES: &[&str] = &[
        "LANGUAGE ",
        "OPTIONS_GHC",
        "eslint-",
        "noqa",
        "type: ignore",
        "pylint:",
        "pyright:",
        "mypy:",
        "ruff:",
        "pragma:",
        "go:",
        "nolint",
        "NOLINT",
        "shellcheck ",
        "rubocop:",
        "SPDX-",
        "vim:",
    ];
    PREFIXES.iter().any(|prefix| content.has(0, prefix))
}

/// Whether the line is code that was commented out.
fn is_statement(content: &[u8]) -> bool {
    let has_syntax = || content.holds(" = ") || content.windows(2).any(|pair| is(pair[0], NAME) && pair[1] == b'(');
    let first = content.skip(0, LETTER);
    let starts_with_word = content.at(first) == b' ' && content.at(first + 1) != b'=';
    let may_be_code = match content.last() {
        Some(b';' | b'{') => !starts_with_word || is(content[0], LOWER),
        Some(b')' | b']') => !starts_with_word,
        _ => false,
    };
    may_be_code && has_syntax() && plain::longest_phrase(content) < 3
}

/// `name : type`, as NumPy's docstrings have it, or `name (type): text`, as Google's do.
fn parameter(reader: &mut Reader, page: &mut Page, line: Line) -> bool {
    let bytes = reader.until(line.end);
    let name_end = bytes.skip(line.text, NAME);
    let colon = match bytes.at(name_end + 1) {
        _ if bytes.at(name_end) != b' ' => None,
        b':' => Some(name_end + 1),
        b'(' => bytes.matching(name_end + 1).map(|close| close + 1).filter(|&colon| bytes.at(colon) == b':'),
        _ => None,
    };
    let Some(colon) = colon.filter(|&colon| is(bytes.at(colon + 1), WHITE)) else {
        let is_named = is(bytes[line.text], LOWER) && bytes.has(name_end, ": ") && line.indent() > 1;
        if is_named {
            reader.pause();
            reader.quoting(true, |reader| reader.phrase(line.text..name_end, &page.span(name_end)));
            page.prose(reader, Line { text: name_end, ..line });
        }
        return is_named;
    };
    reader.quoting(true, |reader| reader.identifiers(line.text..colon, false));
    reader.edge();
    let is_type = colon == name_end + 1;
    reader.quoting(is_type, |reader| page.prose(reader, line.from(bytes, colon + 1)));
    if is_type {
        reader.edge();
    }
    true
}

/// A tag of Javadoc, JSDoc or Doxygen.
fn tag(reader: &mut Reader, page: &mut Page, line: Line) -> bool {
    let (all, bytes) = (reader.bytes, reader.until(line.end));
    let mut at = bytes.name_end(line.text + 1, b"-");
    let name = &bytes[line.text + 1..at];
    if name.is_empty() {
        return false;
    }
    reader.edge();
    if name.is_in("example code verbatim") {
        // An example runs to the next tag or, if it is indented, to the first line that is not.
        let indent = page.peek(reader).indent().min(line.indent() + 1);
        let code = page.take_while(reader, |line| {
            line.is_blank() || line.indent() >= indent && !matches!(all[line.text], b'@' | b'\\' | b'`')
        });
        page.code(reader, page.examples, code);
    } else if !name.is_in(UNCHECKED_TAGS) {
        let start = at;
        if bytes.at(at) == b'[' {
            at = bytes.matching(at).map_or(at, |close| close + 1);
        }
        at = bytes.skip(at, BLANK);
        if bytes.at(at) == b'{' {
            at = bytes.matching(at).map_or(line.end, |close| bytes.skip(close + 1, BLANK));
        }
        let word = &bytes[at..bytes.skip(at, NAME)];
        let is_echoed = bytes.rest(at + word.len() + 1).starts_with(word) && !word.is_in(english::DETERMINERS);
        if name.is_in(NAMING_TAGS) || is_echoed && !word.is_empty() {
            at = described_name_end(bytes, at);
        }
        reader.quoting(true, |reader| reader.identifiers(start..at, false));
        reader.edge();
        page.prose(reader, line.from(bytes, at));
    }
    true
}

/// The end of the name at `at` that a tag describes. A type may stand before it, as in `int count count of…`.
fn described_name_end(bytes: &[u8], at: usize) -> usize {
    let token = |at: usize| {
        let start = bytes.skip(at, BLANK);
        start..bytes.skip_while(start, |byte| !is(byte, BLANK))
    };
    let first = token(at);
    let (second, third) = (token(first.end), token(token(first.end).end));
    let is_repeated = bytes[second.clone()].eq_ignore_ascii_case(&bytes[third]);
    if is_repeated && !bytes[second.clone()].is_in(english::DETERMINERS) { second.end } else { first.end }
}

/// The name after a `@param` in the middle of a line.
fn parameter_tag(bytes: &[u8], at: usize) -> Option<Range<usize>> {
    let end = bytes.skip(at + 1, LETTER);
    (bytes[at + 1..end].is_in("param tparam arg") && bytes.at(end) == b' ').then(|| end..described_name_end(bytes, end))
}

fn mark(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let bytes = reader.until(span.end);
    match bytes[at] {
        b'`' => rst::backticks(reader, at, span),
        b':' => rst::role(reader, at, span),
        b'*' => inline::emphasis(reader, at, span),
        b'[' if !is(reader.before(at), ALNUM) => markdown::link(reader, at, span),
        b'<' => html::tag(reader, at, span, false),
        b'&' => html::reference(reader, at, span),
        b'$' => inline::dollar_maths(reader, at, span),
        b'{' if bytes.at(at + 1) == b'@' => {
            let close = inline::closing(reader, at, span)?;
            Some(reader.inline_code(bytes.skip(at + 2, LETTER)..close, close + 1, span))
        }
        b'{' => inline::braces(reader, at, span),
        b'\\' | b'@' if matches!(bytes.at(at + 1), b'p' | b'c' | b'a') && bytes.at(at + 2) == b' ' => {
            Some(reader.inline_name(at + 3, span))
        }
        b'\\' if bytes.at(at + 1) == b'n' && (!is(reader.before(at), NAME | WHITE) || is(bytes.at(at + 2), UPPER)) => {
            reader.edge();
            Some(at + 2)
        }
        b'\\' | b'@'
            if is(reader.before(at), WHITE)
                && let Some(name) = parameter_tag(bytes, at) =>
        {
            reader.edge();
            Some(reader.inline_code(name.clone(), name.end, span))
        }
        b'\\' => rst::escaped_space(reader, at, span),
        b'\'' | b'"' => plain::mention(reader, at, span),
        _ => None,
    }
}
