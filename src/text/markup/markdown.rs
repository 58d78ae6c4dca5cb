//! Markdown and MDX.

use super::{Line, Markup, Page, html, inline, myst, rst};
use crate::text::Format;
use crate::text::reader::Reader;
use crate::text::scan::{ALNUM, BLANK, LETTER, NAME, Scan, WHITE, is};
use crate::text::token::{Piece, Span, Syntax, fragment};

pub static MARKDOWN: Markup = Markup::prose(line, &SYNTAX).comments("<!--", "-->");
pub static MDX: Markup = Markup::prose(mdx_line, &MDX_SYNTAX).comments("{/*", "*/}");
pub static SYNTAX: Syntax = Syntax { mark, piece };
static MDX_SYNTAX: Syntax = Syntax { mark: mdx_mark, piece };

const CODE_INDENT: usize = 4;

fn line(reader: &mut Reader, page: &mut Page, line: Line) {
    let bytes = reader.bytes;
    let columns = |line: Line| line.indent() + 3 * bytes[line.start..line.text].iter().filter(|&&b| b == b'\t').count();
    if page.previous.is_blank() {
        page.list_indent = page.list_indent.min(columns(line));
    }
    let code_indent = page.list_indent + CODE_INDENT;
    if columns(line) >= code_indent && page.previous.is_blank() && !matches!(bytes[line.text], b'<' | b'`') {
        let rest = page.take_while(reader, |line| line.is_blank() || columns(line) >= code_indent);
        return page.code(reader, Format::GENERAL, line.start..rest.end);
    }
    block(reader, page, line);
}

/// MDX has no indented code, but has imports and exports.
fn mdx_line(reader: &mut Reader, page: &mut Page, line: Line) {
    let content = line.content(reader.bytes);
    if line.indent() == 0 && page.previous.is_blank() && (content.has(0, "import ") || content.has(0, "export ")) {
        let rest = page.take_while(reader, |line| !line.is_blank());
        return Format::named("js").embed(reader, line.start..rest.end);
    }
    block(reader, page, line);
}

fn block(reader: &mut Reader, page: &mut Page, mut line: Line) {
    let bytes = reader.until(line.end);
    if line.start == 0 && front_matter(reader, page, line) {
        return;
    }
    if bytes[line.text] == b'>' && page.previous.content(bytes).at(0) != b'>' {
        reader.edge();
    }
    loop {
        if let Some(end) = line.list_marker(bytes) {
            reader.edge();
            line = line.from(bytes, end);
            page.list_indent = line.indent();
        } else if bytes.at(line.text) == b'>' {
            let quote = line.text + 1;
            line = line.from(bytes, quote);
            if line.text - quote > CODE_INDENT && page.list_indent == 0 {
                return Format::GENERAL.quote(reader, line.text..line.end);
            }
        } else {
            break;
        }
    }
    let content = line.content(bytes);
    match content.at(0) {
        b'\n' => reader.edge(),
        b'`' | b'~' if fence(reader, page, line) => {}
        b'$' if content == b"$$" => {
            reader.opaque();
            page.take_closed(reader, |line, bytes| line.content(bytes).ends_with(b"$$").then_some(true));
        }
        b'#' if is(content.at(content.run_end(0)), WHITE) => {
            page.heading(reader, line.from(bytes, bytes.run_end(line.text)))
        }
        b'(' if myst::is_target(content) => reader.edge(),
        b':' if content.run_end(0) >= 3 && myst::colon_fence(reader, page, line) => {}
        b'[' if definition(reader, page, line) => {}
        // The body of an admonition or a tab is indented like a list item's.
        b'!' | b'?' | b':' | b'=' if content.run_end(0) >= 3 && !line.is_rule(bytes) => {
            page.list_indent = line.indent() + CODE_INDENT;
            let kind = line.from(bytes, bytes.run_end(line.text));
            page.heading(reader, line.from(bytes, bytes.skip(kind.text, NAME)));
        }
        _ if line.is_rule(bytes) => reader.edge(),
        _ if content.holds(" | ") => page.heading(reader, line),
        _ => {
            page.prose(reader, line);
            if content.ends_with(b"\\") || reader.bytes.has(line.end, "  ") {
                reader.pause();
            }
        }
    }
}

fn front_matter(reader: &mut Reader, page: &mut Page, line: Line) -> bool {
    let (mark, format) = match line.content(reader.bytes) {
        mark @ b"---" => (mark, "yaml"),
        mark @ b"+++" => (mark, "toml"),
        _ => return false,
    };
    let first = page.peek(reader).content(reader.bytes);
    if !first.iter().any(|byte| b":=#[".contains(byte)) {
        return false;
    }
    let matter = page.take_closed(reader, |line, bytes| [mark, b"..."].contains(&line.content(bytes)).then_some(true));
    Format::named(format).embed(reader, matter);
    true
}

/// Reads a fenced code block, if the line opens one.
pub fn fence(reader: &mut Reader, page: &mut Page, line: Line) -> bool {
    let content = line.content(reader.bytes);
    let (fence, info) = content.split_at(content.run_end(0));
    if fence.len() < 3 || info.contains(&b'`') {
        return false;
    }
    let directive = myst::Directive::open(reader, page, line.from(reader.bytes, line.text + fence.len()));
    let code = page.take_closed(reader, |line, bytes| {
        let content = line.content(bytes);
        let content = &content[content.skip_while(0, |byte| byte == b'>' || byte == b' ')..];
        // A fence that names a language opens the next block, so this one was never closed.
        let is_bare = content.run_end(0) == content.len();
        (content.starts_with(fence) && (is_bare || content.run_end(0) == fence.len())).then_some(is_bare)
    });
    let start = info.skip_while(0, |byte| !is(byte, ALNUM));
    let tag = &info[start..info.name_end(start, b"+#-")];
    if let Some(directive) = directive {
        directive.read(reader, page, code);
    } else if !tag.is_in("math mermaid") {
        page.code(reader, Format::tagged(tag).unwrap_or(page.examples), code);
    }
    reader.edge();
    true
}

/// Reads a footnote or the definition of a link, if the line is one.
pub fn definition(reader: &mut Reader, page: &mut Page, line: Line) -> bool {
    let bytes = reader.until(line.end);
    let Some(close) = bytes.find(line.text, b"]").filter(|&close| bytes.at(close + 1) == b':') else { return false };
    let mut rest = line.from(bytes, close + 2);
    reader.edge();
    if bytes[line.text + 1] == b'^' {
        page.list_indent = CODE_INDENT;
    } else {
        let next = page.peek(reader);
        if rest.is_blank() && !next.content(reader.bytes).contains(&b' ') {
            page.at = next.next;
        }
        rest = line.from(bytes, bytes.skip_while(rest.text, |byte| !is(byte, BLANK)));
    }
    page.prose(reader, rest);
    if rest.is_blank() {
        reader.edge();
    }
    true
}

fn mark(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let bytes = reader.until(span.end);
    match bytes[at] {
        b'`' => inline::backticks(reader, at, span),
        b'*' => inline::emphasis(reader, at, span),
        b'~' if bytes.has(at, "~~") => inline::emphasis(reader, at, span),
        b'!' if bytes.has(at, "![") => {
            reader.pause();
            Some(at + 1)
        }
        b'[' => link(reader, at, span),
        b'<' => html::tag(reader, at, span, false),
        b'&' => html::reference(reader, at, span),
        b'$' => inline::dollar_maths(reader, at, span),
        b'{' => myst::role(reader, at, span).or_else(|| inline::braces(reader, at, span)),
        b':' => rst::role(reader, at, span).or_else(|| emoji(reader, at, span)),
        b'\\' if bytes.at(at + 1).is_ascii_punctuation() => {
            reader.pause();
            Some(at + 2)
        }
        _ => None,
    }
}

fn mdx_mark(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    if reader.bytes[at] != b'{' {
        return mark(reader, at, span);
    }
    let close = reader.seek(at, span.limit, |bytes| bytes.matching(at))?;
    reader.opaque();
    Format::named("js").embed(reader, at + 1..close);
    Some(reader.opaque_until(close + 1))
}

fn piece(bytes: &[u8], start: usize, at: usize) -> Option<Piece> {
    inline::stars_in_word(bytes, start, at).or_else(|| html::piece(bytes, start, at))
}

fn emoji(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let bytes = reader.until(span.end);
    let end = bytes.name_end(at + 1, b"+-");
    (end > at + 1 && bytes.at(end) == b':' && !is(reader.before(at), ALNUM)).then(|| reader.opaque_until(end + 1))
}

/// Reads a link's text and title, and skips its target or label.
pub fn link(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let bytes = reader.until(span.limit);
    let close = inline::closing(reader, at, span)?;
    let text = at + 1..close;
    if matches!(bytes[text.start], b'^' | b'!' | b'@') && !bytes.has(text.start, "![")
        || matches!(&bytes[text.clone()], b"x" | b"X" | b" ")
    {
        reader.pause();
        return Some(close + 1);
    }
    let open = close + 1;
    let target_end = if matches!(bytes.at(open), b'(' | b'[') { inline::closing(reader, open, span) } else { None };
    let Some(end) = target_end else {
        if is(bytes.at(open), LETTER) && text.len() <= 4 {
            return None;
        }
        reader.pause();
        reader.quoting(true, |reader| reader.phrase(text, span));
        reader.pause();
        return Some(fragment::ending_after_mark(bytes, open).unwrap_or(open));
    };
    let is_label = end == open + 1;
    reader.quoting(is_label, |reader| reader.phrase(text, span));
    let title = bytes[..end].skip_while(bytes.skip(open + 1, WHITE), |byte| !is(byte, WHITE));
    if bytes[open] == b'(' && title < end && matches!(bytes[end - 1], b'"' | b'\'') {
        reader.passage(title..end, span.place, span.syntax);
    } else if !is(bytes.at(end + 1), WHITE) {
        reader.pause();
    }
    Some(fragment::ending_after_mark(bytes, end + 1).unwrap_or(end + 1))
}
