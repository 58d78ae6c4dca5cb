//! reStructuredText, whose blocks and roles also appear in docstrings.

use super::{Line, Markup, Page, comment, inline, plain};
use crate::text::Format;
use crate::text::reader::Reader;
use crate::text::scan::{ALNUM, BLANK, LETTER, NAME, Scan, WHITE, is};
use crate::text::token::{SHORT_LINE, Span, Syntax, no_piece};

/// A comment needs blank lines around it, so none can be added on one line.
pub static RST: Markup = Markup::prose(line, &SYNTAX);
static SYNTAX: Syntax = Syntax { mark, piece: no_piece };

pub const CODE_DIRECTIVES: &str =
    "code code-block sourcecode parsed-literal doctest testcode testsetup testoutput plot ipython";
pub const SKIPPED_DIRECTIVES: &str = "math toctree autosummary graphviz digraph productionlist index raw";
/// Directives whose argument is a title or the start of their text.
pub const PROSE_DIRECTIVES: &str = "admonition attention caution contents csv-table danger deprecated error hint important \
    list-table note replace rubric seealso sidebar table tip title todo topic versionadded versionchanged \
    versionremoved warning";
/// Fields whose value is code, a path or a setting.
const CODE_FIELDS: &str = "type rtype vartype class name target members exclude-members language file widths align \
    start-after end-before pyobject meta";

fn line(reader: &mut Reader, page: &mut Page, line: Line) {
    if structure(reader, page, line) {
        return;
    }
    let bytes = reader.bytes;
    let next = page.peek(reader);
    if next.is_rule(bytes) && line.indent() <= next.indent() + 1 {
        // A fix would change the title's length, which its underline must match.
        return reader.quoting(true, |reader| page.heading(reader, line));
    }
    paragraph(reader, page, line);
}

/// Reads a line of running text, and the literal block that it may introduce.
pub fn paragraph(reader: &mut Reader, page: &mut Page, line: Line) {
    let bytes = reader.bytes;
    let item = line.list_marker(bytes).map_or(line, |end| line.from(bytes, end));
    let previous = page.previous;
    let is_definition = line.indent() > previous.indent() && previous.end - previous.text < SHORT_LINE;
    if is_definition && previous.list_marker(bytes).is_none() && !b".:".contains(&bytes[previous.text]) {
        reader.edge();
    }
    page.prose(reader, item);
    if line.content(bytes).ends_with(b"::") {
        let code = page.take_indented(reader, item.indent());
        page.code(reader, page.examples, code);
    }
}

/// Reads a rule, a directive, a field or a doctest, if the line starts one.
pub fn structure(reader: &mut Reader, page: &mut Page, line: Line) -> bool {
    let bytes = reader.until(line.end);
    match bytes[line.text] {
        b'.' if bytes.has(line.text, ".. ") => explicit(reader, page, line),
        b'>' if bytes.has(line.text, ">>> ") => doctest(reader, page, line),
        b':' => return field(reader, page, line),
        b'_' if bytes.has(line.text, "__ ") => reader.edge(),
        b'=' | b'+' if line.content(bytes).iter().all(|byte| b"=+- ".contains(byte)) => reader.edge(),
        _ if line.is_rule(bytes) => reader.edge(),
        _ => return false,
    }
    true
}

fn doctest(reader: &mut Reader, page: &mut Page, line: Line) {
    let rest = page.take_while(reader, |line| !line.is_blank());
    let python = Format::named("python");
    python.quote(reader, line.text..line.end);
    page.code(reader, python, rest);
}

/// A target, a footnote, a directive or a comment.
fn explicit(reader: &mut Reader, page: &mut Page, line: Line) {
    let bytes = reader.until(line.end);
    let mut rest = line.from(bytes, line.text + 2);
    reader.edge();
    match bytes.at(rest.text) {
        b'_' => {
            let label = rest.text + 1..bytes.name_end(rest.text, b"-.");
            if bytes.rest(label.end) == b":" {
                reader.quoting(true, |reader| reader.identifiers(label, false));
                reader.edge();
            }
            page.take_while(reader, |next| !next.is_blank() && next.indent() > line.indent());
            return;
        }
        open @ (b'[' | b'|') => {
            let close = bytes.find(rest.text + 1, if open == b'[' { b"]" } else { b"|" });
            rest = line.from(bytes, close.map_or(line.end, |close| close + 1));
        }
        _ => {}
    }
    let name_end = bytes.name_end(rest.text, b"-:");
    let Some(name) = bytes[rest.text..name_end].strip_suffix(b"::") else {
        if bytes.at(line.from(bytes, line.text + 2).text) == b'[' {
            return page.prose(reader, rest);
        }
        let body = page.take_indented(reader, line.indent());
        return comment::read(reader, rest.text..body.end, page.leader, page.examples);
    };
    let argument = line.from(bytes, name_end);
    if name.is_in(PROSE_DIRECTIVES) {
        page.prose(reader, argument);
        if !name.is_in("note warning tip important hint caution seealso") {
            reader.edge();
        }
    } else if name.is_in(SKIPPED_DIRECTIVES) {
        page.take_indented(reader, line.indent());
    } else if name.is_in(CODE_DIRECTIVES) {
        let all = reader.bytes;
        page.take_while(reader, |option| option.content(all).has(0, ":") && option.indent() > line.indent());
        let code = page.take_indented(reader, line.indent());
        page.code(reader, Format::tagged(argument.content(bytes)).unwrap_or(page.examples), code);
    } else {
        reader.quoting(true, |reader| reader.identifiers(argument.text..line.end, false));
    }
}

/// `:name: text`, or `:param name: text`.
fn field(reader: &mut Reader, page: &mut Page, line: Line) -> bool {
    let bytes = reader.until(line.end);
    let start = line.text + 1;
    let close = bytes.skip_while(start, |byte| byte != b':' && byte != b'`');
    if !is(bytes.at(start), LETTER) || bytes.at(close) != b':' || !is(bytes.at(close + 1), WHITE) {
        return false;
    }
    let is_code = bytes[start..bytes.name_end(start, b"-")].is_in(CODE_FIELDS) && !bytes[close..].contains(&b'`');
    reader.quoting(true, |reader| reader.identifiers(start..if is_code { line.end } else { close }, false));
    reader.edge();
    if !is_code {
        page.prose(reader, line.from(bytes, close + 1));
    }
    true
}

fn mark(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let bytes = reader.until(span.end);
    match bytes[at] {
        b'`' => backticks(reader, at, span),
        b':' => role(reader, at, span),
        b'*' => inline::emphasis(reader, at, span),
        b'\\' => escaped_space(reader, at, span),
        b'|' | b'[' => {
            let close = bytes.name_end(at + 1, b"-#*");
            let is_label = close > at + 1 && (bytes.has(close, "]_") || bytes[at] == b'|' && bytes.at(close) == b'|');
            is_label.then(|| reader.opaque_until(close + 1))
        }
        _ => plain::mark(reader, at, span),
    }
}

/// `\ `, which lets markup start or end inside a word. A docstring may double the backslash.
pub fn escaped_space(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let bytes = reader.until(span.end);
    let space = bytes.run_end(at);
    if bytes.at(space) != b' ' || is(reader.before(at), WHITE) {
        return (space > at + 2).then(|| reader.opaque_until(space));
    }
    let stars = bytes[reader.start..at].iter().rev().take(2).take_while(|&&byte| byte == b'*').count();
    reader.fragments(at - stars, bytes.skip_while(space + 1, |byte| byte == b'*'));
    Some(reader.opaque_until(space + 1))
}

/// A literal, or the text of a link.
pub fn backticks(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let bytes = reader.until(span.limit);
    if bytes.at(at + 1) != b'`'
        && let Some(close) = reader.near(at, span.limit, |bytes| bytes.find(at + 1, b"`"))
        && bytes.at(close + 1) == b'_'
        && !is(bytes.at(bytes.run_end(close + 1)), ALNUM)
    {
        let target = target_start(bytes, at + 1, close);
        // With one underscore the text is also a name that other links may use.
        let is_name = target.is_none() || bytes.at(close + 2) != b'_';
        reader.quoting(is_name, |reader| reader.phrase(at + 1..target.unwrap_or(close), span));
        return Some(bytes.run_end(close + 1));
    }
    inline::backticks(reader, at, span)
}

fn target_start(bytes: &[u8], start: usize, close: usize) -> Option<usize> {
    let open = start + bytes[start..close].iter().rposition(|&byte| byte == b'<')?;
    (bytes[close - 1] == b'>' && (open == start || is(bytes[open - 1], WHITE))).then_some(open)
}

/// `` :role:`content` ``, where the content may be `title <target>`.
pub fn role(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let bytes = reader.until(span.limit);
    let open = bytes[..bytes.len().min(at + 40)].name_end(at + 1, b":-+");
    if is(reader.before(at), NAME) || bytes.at(open) != b'`' || open < at + 3 || bytes[open - 1] != b':' {
        return None;
    }
    role_content(reader, &bytes[at + 1..open - 1], open, span)
}

/// Reads what stands between the backticks of the role `name`. The first is at `open`.
pub fn role_content(reader: &mut Reader, name: &[u8], open: usize, span: &Span) -> Option<usize> {
    let bytes = reader.until(span.limit);
    let close = reader.near(open, span.limit, |bytes| bytes.find(open + 1, b"`"))?;
    let content = open + 1..close;
    if let Some(target) = target_start(bytes, content.start, close).filter(|_| name != b"math") {
        let is_phrase = bytes[content.start..target].trim_ascii_end().iter().any(|&byte| is(byte, BLANK));
        if is_phrase || name.is_in("ref doc term") {
            reader.phrase(content.start..target, span);
            return Some(close + 1);
        }
    }
    if name.is_in("term dfn abbr emphasis strong guilabel menuselection title") {
        reader.quoting(true, |reader| reader.phrase(content, span));
        return Some(close + 1);
    }
    Some(match name.is_in("math ref doc download eq numref") || name.holds("cite") {
        true => reader.slot(close + 1, span),
        false => reader.inline_code(content, close + 1, span),
    })
}
