//! LaTeX.

mod babel;

pub use babel::main_language;

use super::{Markup, comment};
use crate::text::reader::Reader;
use crate::text::scan::{ALNUM, BLANK, LETTER, NEWLINE, Scan, WHITE, is};
use crate::text::token::{Piece, Span, Syntax};
use crate::text::{Declared, Format};

pub static LATEX: Markup = Markup::prose(|reader, page, line| page.prose(reader, line), &SYNTAX).comments("%", "");
pub static SYNTAX: Syntax = Syntax { mark, piece };

/// Commands that style words of the sentence around them.
const STYLES: &str = "emph textbf textit textsc textsf textsl textrm textup underline text mbox enquote";
const HEADINGS: &str = "part chapter section subsection subsubsection paragraph subparagraph title caption footnote \
    frametitle thanks marginpar";
const CODE: &str = "texttt code lstinline path";
/// Commands none of whose arguments is prose.
const SKIPPED: &str = "label url input include includegraphics usepackage RequirePackage documentclass bibliography \
    bibliographystyle addbibresource bibitem newcommand renewcommand providecommand newenvironment renewenvironment \
    DeclareMathOperator setlength addtolength setcounter newcounter vspace hspace pagestyle thispagestyle hypersetup \
    geometry definecolor color graphicspath usetikzlibrary usetheme tikzset lstset lstinputlisting author email gls \
    glspl Gls ac acs acl si SI qty unit ensuremath index rule fontfamily newlength cline cmidrule \
    selectlanguage setmainlanguage setdefaultlanguage setotherlanguage setotherlanguages";
/// Commands whose first argument is a key or a setting, and whose last is prose.
const KEYED: &str = "href textcolor colorbox hyperlink hypertarget newtheorem parbox";
const MATHS: &str = "equation align alignat flalign gather multline eqnarray math displaymath tikzpicture comment";
const VERBATIM: &str = "verbatim Verbatim lstlisting minted alltt";
/// Environments whose arguments lay them out.
const LAID_OUT: &str = "tabular tabularx longtable array minipage figure table subfigure wrapfigure multicols \
    thebibliography enumerate itemize column columns";

fn mark(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let bytes = reader.until(span.end);
    match bytes[at] {
        b'\\' if piece(bytes, at, at).is_some_and(|piece| piece.letter.is_some()) => Some(reader.token(at, span)),
        b'\\' => Some(command(reader, at, span)),
        b'%' => {
            // The line break is commented out too, so a word runs on over it.
            if is(reader.bytes.at(at + 1), NEWLINE) {
                reader.divided_by(at..reader.bytes.skip(reader.bytes.next_line(at + 1), BLANK));
            }
            comment::trailing(reader, at..span.end, "%");
            Some(span.end)
        }
        b'$' if bytes.has(at, "$$") => Some(skip_to(reader, at + 2, b"$$", span)),
        b'$' => inline_maths(reader, at, span),
        b'{' if piece(bytes, at, at).is_some() => None,
        b'~' | b'{' => Some(at + 1),
        b'}' if bytes.at(at + 1) != b'{' => Some(at + 1),
        b'&' | b'}' => {
            reader.edge();
            Some(at + 1)
        }
        _ => None,
    }
}

/// An accent, a special letter or a place to hyphenate, with or without braces around it.
fn piece(bytes: &[u8], start: usize, at: usize) -> Option<Piece> {
    // Braces inside a word break a ligature, keep a capital or end a style.
    let braces = at + if bytes.has(at, "{}") { 2 } else { usize::from(matches!(bytes[at], b'{' | b'}')) };
    if at > start && braces > at && is(bytes.at(braces), LETTER) {
        return Some(Piece::invisible(braces));
    }
    let is_braced = bytes[at] == b'{';
    let name = at + 1 + usize::from(is_braced);
    if bytes.at(name - 1) != b'\\' {
        return None;
    }
    let name_end = bytes.skip(name, LETTER).max(name + 1);
    let mut piece = match bytes.get(name..name_end)? {
        b"-" | b"/" => Piece::invisible(name_end),
        &[mark] if accent(mark).is_some() => accented(bytes, name_end, accent(mark))?,
        name => {
            let letter = special_letter(name)?;
            Piece::letter(letter, name_end + if bytes.has(name_end, "{}") { 2 } else { 0 })
        }
    };
    piece.end += usize::from(is_braced && bytes.at(piece.end) == b'}');
    Some(piece)
}

pub fn accent(mark: u8) -> Option<char> {
    const ACCENTS: &str = "\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30b}\u{30c}\u{327}\u{328}";
    ACCENTS.chars().nth(b"`'^~=u.\"rHvck".iter().position(|&known| known == mark)?)
}

pub fn special_letter(name: &[u8]) -> Option<char> {
    let index = "ss ae AE oe OE o O aa AA l L".split(' ').position(|known| known.as_bytes() == name)?;
    "ßæÆœŒøØåÅłŁ".chars().nth(index)
}

pub fn accented(bytes: &[u8], at: usize, accent: Option<char>) -> Option<Piece> {
    let is_braced = bytes.at(at) == b'{';
    let mut letter = at + usize::from(is_braced || bytes.at(at) == b' ');
    let is_dotless = bytes.has(letter, "\\i");
    letter += usize::from(is_dotless);
    let is_closed = bytes.at(letter + 1) == if is_braced { b'}' } else { b' ' } && (is_braced || is_dotless);
    let end = letter + 1 + usize::from(is_closed);
    is(bytes.at(letter), LETTER).then(|| Piece { end, letter: Some(bytes[letter] as char), accent })
}

fn command(reader: &mut Reader, at: usize, span: &Span) -> usize {
    let bytes = reader.until(span.limit);
    let name_end = bytes.skip_while(at + 1, |byte| is(byte, LETTER) || byte == b'@');
    let name = &bytes[at + 1..name_end];
    let end = name_end + usize::from(bytes.at(name_end) == b'*');
    match name {
        b"" => symbol(reader, at, span),
        b"begin" => environment(reader, end, span),
        b"verb" | b"lstinline" if bytes.at(end).is_ascii_punctuation() && !b"{[".contains(&bytes[end]) => {
            let close = reader.near(end, span.limit, |bytes| bytes.find(end + 1, &[*bytes.get(end)?]));
            close.map_or(end, |close| reader.inline_code(end + 1..close, close + 1, span))
        }
        b"foreignlanguage" | b"textlang" => {
            let (text, tag) = language_argument(reader, end, span);
            foreign(reader, text, tag, span)
        }
        b"end" | b"item" | b"par" | b"def" => {
            reader.edge();
            if name == b"end" { arguments(reader, end, 1, span) } else { end }
        }
        _ if name.is_in(STYLES) => end,
        _ if name.is_in(CODE) => {
            let close = arguments(reader, end, 1, span);
            reader.inline_code(end..close, close, span)
        }
        _ if name.is_in(HEADINGS) => {
            let close = arguments(reader, end, 1, span);
            reader.passage(end..close, span.place, &SYNTAX);
            close
        }
        _ if name.is_in(KEYED) => arguments(reader, end, 1, span),
        _ if let Some(tag) = name.strip_prefix(b"text").and_then(babel::tag) => {
            let text = arguments(reader, end, 0, span);
            foreign(reader, text, Some(tag), span)
        }
        _ => {
            let is_reference = name.ends_with(b"ref") || name.holds("cite") || name.has(0, "Cite");
            let count = match name {
                b"hyperref" => 0,
                b"multicolumn" | b"multirow" => 2,
                _ if name.is_in(SKIPPED) => usize::MAX,
                _ => usize::from(is_reference),
            };
            let end = arguments(reader, end, count, span);
            reader.opaque_until(end)
        }
    }
}

/// The end of the argument at `at`, and the language that it names.
fn language_argument(reader: &mut Reader, at: usize, span: &Span) -> (usize, Option<String>) {
    let end = arguments(reader, at, 1, span);
    let name = reader.bytes[at..end].rsplit(|&byte| !is(byte, LETTER)).nth(1);
    (end, name.and_then(babel::tag))
}

/// Gives the argument at `at` its language, and leaves it to be read as part of the sentence.
fn foreign(reader: &mut Reader, at: usize, tag: Option<String>, span: &Span) -> usize {
    let end = arguments(reader, at, 1, span);
    if let Some(tag) = tag {
        reader.declare(at..end, Declared::Tag(tag));
    }
    reader.opaque_until(at)
}

/// A backslash and one mark.
fn symbol(reader: &mut Reader, at: usize, span: &Span) -> usize {
    match reader.until(span.end).at(at + 1) {
        b'(' => return skip_to(reader, at + 2, b"\\)", span),
        b'[' => return skip_to(reader, at + 2, b"\\]", span),
        b'\\' => {
            reader.edge();
            return arguments(reader, at + 2, 0, span);
        }
        next if is(next, NEWLINE) => return at + 1,
        b' ' | b',' | b';' | b'!' => {}
        _ => reader.opaque(),
    }
    at + 2
}

fn inline_maths(reader: &mut Reader, at: usize, span: &Span) -> Option<usize> {
    let close = reader.near(at, span.limit, |bytes| {
        memchr::memchr_iter(b'$', bytes.rest(at + 1)).map(|offset| at + 1 + offset).find(|&at| bytes[at - 1] != b'\\')
    })?;
    let (bytes, next) = (reader.bytes, reader.until(span.limit).at(close + 1));
    let opens_other_maths = is(bytes[close - 1], WHITE) && (is(next, ALNUM) || next == b'\\');
    (!opens_other_maths).then(|| reader.slot(close + 1, span))
}

/// Skips displayed maths, which cannot hold a blank line.
fn skip_to(reader: &mut Reader, start: usize, close: &[u8], span: &Span) -> usize {
    let found = reader.look(start, span.limit, |bytes| {
        let mut at = start;
        loop {
            at = bytes.skip_while(at, |byte| byte != close[0] && !is(byte, NEWLINE));
            if bytes.rest(at).starts_with(close) {
                return Ok(at);
            }
            let is_break = is(bytes.at(at), NEWLINE);
            at = if is_break { bytes.skip(bytes.next_line(at), BLANK) } else { at + 1 };
            if is_break && is(bytes.at(at), NEWLINE) {
                return Err(at);
            }
        }
    });
    reader.opaque_until(found.map_or(start, |found| found + close.len()))
}

/// The end of up to `count` arguments in braces, with the optional ones before them.
fn arguments(reader: &mut Reader, mut at: usize, mut count: usize, span: &Span) -> usize {
    let bytes = reader.until(span.limit);
    while bytes.at(at) == b'[' || bytes.at(at) == b'{' && count > 0 {
        let Some(close) = reader.seek(at, span.limit, |bytes| bytes.matching(at)) else { break };
        count -= usize::from(bytes[at] == b'{');
        at = close + 1;
        if count == 0 && bytes[close] == b'}' {
            break;
        }
    }
    at
}

fn environment(reader: &mut Reader, at: usize, span: &Span) -> usize {
    let bytes = reader.until(span.limit);
    let open = bytes.skip(at, BLANK);
    let name_end = bytes.skip(open + 1, LETTER);
    let close = name_end + usize::from(bytes.at(name_end) == b'*');
    reader.edge();
    if bytes.at(open) != b'{' || bytes.at(close) != b'}' {
        return at;
    }
    let name = &bytes[open + 1..name_end];
    let braced_name = &bytes[open..=close];
    let (text, tag) = match name {
        b"otherlanguage" => language_argument(reader, close + 1, span),
        _ => (close + 1, babel::tag(name)),
    };
    if let Some(tag) = tag
        && let Some(end) = environment_end(reader, text, braced_name, span)
    {
        reader.declare(text..end, Declared::Tag(tag));
    }
    if !name.is_in(MATHS) && !name.is_in(VERBATIM) {
        return if name.is_in(LAID_OUT) { arguments(reader, close + 1, usize::MAX, span) } else { text };
    }
    let start = arguments(reader, close + 1, usize::from(name == b"minted"), span);
    let end = environment_end(reader, start, braced_name, span);
    if let Some(end) = end.filter(|_| name.is_in(VERBATIM)) {
        let options = bytes[close..start].split(|byte| !is(*byte, LETTER));
        options.rev().find_map(Format::tagged).unwrap_or(Format::GENERAL).quote(reader, start..end);
    }
    end.unwrap_or(start)
}

fn environment_end(reader: &mut Reader, start: usize, braced_name: &[u8], span: &Span) -> Option<usize> {
    reader.seek(start, span.limit, |bytes| {
        let mut end = bytes.find(start, b"\\end{")?;
        while !bytes.rest(end + 4).starts_with(braced_name) {
            end = bytes.find(end + 1, b"\\end{")?;
        }
        Some(end)
    })
}
