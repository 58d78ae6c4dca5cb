//! Texinfo.

use super::{Line, Markup, Page, comment, inline, latex};
use crate::text::Format;
use crate::text::reader::Reader;
use crate::text::scan::{LETTER, NAME, Scan, WHITE, is};
use crate::text::token::{Piece, Span, Syntax};

pub static TEXINFO: Markup = Markup::prose(line, &SYNTAX).comments("@c", "");
pub static SYNTAX: Syntax = Syntax { mark, piece };

// spelt:off
/// Commands whose line is a title, or an entry of the index of concepts.
const HEADINGS: &str = "top part chapter section subsection subsubsection unnumbered unnumberedsec unnumberedsubsec \
    unnumberedsubsubsec appendix appendixsec appendixsubsec appendixsubsubsec majorheading chapheading heading \
    subheading subsubheading settitle title subtitle center cindex";
/// Commands that running text follows.
const LEADING: &str = "item itemx headitem tab noindent indent exdent";
const EXAMPLES: &str = "example smallexample lisp smalllisp verbatim";
const SKIPPED_BLOCKS: &str = "ignore tex latex html xml docbook macro rmacro displaymath menu direntry";
/// Commands that style words of the sentence around them.
const STYLES: &str = "emph strong dfn b i r w sc cite slanted sansserif asis";
const CODE: &str = "code samp var file command option env kbd key t verb indicateurl";
// spelt:on

fn line(reader: &mut Reader, page: &mut Page, line: Line) {
    let bytes = reader.until(line.end);
    if bytes.has(line.text, "\\input") {
        return;
    }
    let name_end = bytes.skip(line.text + 1, NAME);
    if bytes[line.text] != b'@' || name_end == line.text + 1 || !is(bytes.at(name_end), WHITE) {
        return page.prose(reader, line);
    }
    let (name, rest) = (&bytes[line.text + 1..name_end], line.from(bytes, name_end));
    reader.edge();
    if name.is_in(HEADINGS) {
        page.heading(reader, rest);
    } else if name.is_in("c comment") {
        comment::block(reader, rest.text..rest.end);
    } else if name.is_in(LEADING) {
        // The one word of a table's item is mostly the name of something.
        match rest.content(bytes).contains(&b' ') {
            true => page.prose(reader, rest),
            false => reader.quoting(true, |reader| reader.identifiers(rest.text..rest.end, false)),
        }
    } else if name.is_in(EXAMPLES) || name.is_in(SKIPPED_BLOCKS) {
        let is_end = |content: &[u8]| content.strip_prefix(b"@end").is_some_and(|rest| rest.trim_ascii() == name);
        let body = page.take_closed(reader, |line, bytes| is_end(line.content(bytes)).then_some(true));
        if name.is_in(EXAMPLES) {
            page.code(reader, Format::tagged(rest.content(bytes)).unwrap_or(Format::GENERAL), body);
        }
    }
}

fn mark(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let bytes = reader.until(span.end);
    match bytes[at] {
        b'@' if piece(bytes, at, at).is_some_and(|piece| piece.letter.is_some()) => Some(reader.token(at, span)),
        b'@' => Some(command(reader, at, span)),
        b'{' | b'}' => Some(at + 1),
        _ => None,
    }
}

fn command(reader: &mut Reader, at: usize, span: &Span) -> usize {
    let bytes = reader.until(span.end);
    let open = bytes.skip(at + 1, NAME);
    let name = &bytes[at + 1..open];
    if name.is_empty() {
        reader.pause();
        return at + 1 + usize::from(bytes.at(at + 1).is_ascii_punctuation());
    }
    if name.is_in("c comment") && bytes.at(open) != b'{' {
        comment::block(reader, open..span.end);
        return span.end;
    }
    if bytes.at(open) != b'{' {
        reader.edge();
        return open;
    }
    if name.is_in("footnote caption shortcaption titlefont") {
        reader.edge();
        return open + 1;
    }
    if name.is_in(STYLES) {
        return open + 1;
    }
    let Some(close) = inline::closing(reader, open, span) else { return reader.opaque_until(open + 1) };
    if name.is_in(CODE) {
        return reader.inline_code(open + 1..close, close + 1, span);
    }
    reader.opaque();
    if name.is_in("uref url")
        && let Some(comma) = reader.until(close).find(open, b",")
    {
        reader.phrase(comma + 1..close, span);
    }
    reader.slot(close + 1, span)
}

/// An accent, a place to hyphenate, or the end of a style inside a word.
fn piece(bytes: &[u8], start: usize, at: usize) -> Option<Piece> {
    match [bytes[at], bytes.at(at + 1)] {
        [b'}', next] if at > start && is(next, LETTER) => Some(Piece::invisible(at + 1)),
        [b'@', b'-'] => Some(Piece::invisible(at + 2)),
        [b'@', b','] => latex::accented(bytes, at + 2, latex::accent(b'c')),
        [b'@', mark] if b"`'^~=\"".contains(&mark) || bytes.at(at + 2) == b'{' && b"uvH".contains(&mark) => {
            latex::accented(bytes, at + 2, latex::accent(mark))
        }
        [b'@', _] => {
            let end = bytes.skip(at + 1, LETTER);
            let letter = latex::special_letter(&bytes[at + 1..end]).filter(|_| bytes.has(end, "{}"))?;
            Some(Piece::letter(letter, end + 2))
        }
        _ => None,
    }
}
