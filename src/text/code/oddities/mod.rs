//! Literals and habits of particular languages that no table describes.

pub mod statements;

use super::Lexer;
use super::declarations::Previous;
use super::language::{Habit, Quote};
use crate::text::markup::{Leader, Line, plain};
use crate::text::scan::{ALNUM, BLANK, LETTER, LOWER, NAME, NEWLINE, Scan, UNDERSCORE, UPPER, WHITE, WIDE, closer, is};
use crate::text::{Format, Place};

/// `'x'` and `'\n'`; a lone apostrophe is a lifetime, a prime or a quoted symbol.
pub fn character(lexer: &mut Lexer, at: usize) -> Option<usize> {
    let bytes = lexer.bytes;
    let close = match bytes.at(at + 1) {
        b'\\' if !is(bytes.at(at + 2), NEWLINE) => bytes.name_end(at + 3, b"{}"),
        first if is(first, WIDE) => bytes.skip(at + 1, WIDE),
        first if is(first, NEWLINE) => return None,
        _ => at + 2,
    };
    if bytes.at(close) != b'\'' {
        return Some(bytes.skip(at + 1, NAME));
    }
    lexer.context.value();
    Some(close + 1)
}

/// `?"` in Ruby, Elixir and Emacs Lisp, and `\"` in Clojure, are characters.
pub fn marked_character(lexer: &mut Lexer, at: usize) -> Option<usize> {
    let mark = at + 1 + usize::from(lexer.bytes.has(at, "?\\"));
    (b"\"';#".contains(&lexer.bytes.at(mark)) && !is(lexer.reader.before(at), NAME)).then_some(mark + 1)
}

/// Elixir's `@doc """…"""`.
pub fn doc_attribute(lexer: &mut Lexer, at: usize) -> Option<usize> {
    let bytes = lexer.bytes;
    let name = bytes.skip(at + 1, LOWER);
    let open =
        [" \"\"\"", " ~S\"\"\""].iter().find(|open| bytes[at..name].ends_with(b"doc") && bytes.has(name, open))?;
    raw_string(lexer, name + open.len(), [b"\"\"\"", b"", b""], true)
}

/// Python's `r"…"`, `f"…"` and the like.
pub fn prefixed_string(lexer: &mut Lexer, at: usize) -> Option<usize> {
    let bytes = lexer.bytes;
    let open = at + 1 + usize::from(matches!(bytes.at(at + 1) | 0x20, b'r' | b'b' | b'f'));
    if !matches!(bytes.at(open), b'"' | b'\'') {
        return None;
    }
    let mut quote = *lexer.language.quotes.iter().find(|quote| bytes.has(open, quote.open))?;
    quote.verbatim = bytes[at..open].iter().any(|letter| letter | 0x20 == b'r');
    let is_formatted = bytes[at..open].iter().any(|letter| matches!(letter | 0x20, b'f' | b't'));
    Some(lexer.string(open + quote.open.len(), if is_formatted { quote.interpolating("{") } else { quote }))
}

/// Reads a raw string from `start` to a closer that is made of three pieces.
fn raw_string(lexer: &mut Lexer, start: usize, close: [&[u8]; 3], is_comment: bool) -> Option<usize> {
    let [first, middle, last] = close;
    let length = first.len() + middle.len() + last.len();
    let end = lexer.reader.seek(start, lexer.bytes.len(), |bytes| {
        let mut at = bytes.find(start, first)?;
        while !bytes.rest(at + first.len()).starts_with(middle)
            || !bytes.rest(at + length - last.len()).starts_with(last)
        {
            at = bytes.find(at + 1, first)?;
        }
        Some(at)
    })?;
    match is_comment {
        true => lexer.comment(start..end, Leader::None),
        false => lexer.string_content(start..end, Quote::new("\"").raw()),
    }
    Some(end + length)
}

/// Rust's `r#"…"#` and Swift's `#"…"#`.
pub fn hashed_string(lexer: &mut Lexer, at: usize) -> Option<usize> {
    let bytes = lexer.bytes;
    let hashes = at + ["r", "br", "cr", ""].iter().find(|prefix| bytes.has(at, prefix))?.len();
    let open = bytes[..bytes.len().min(hashes + 16)].skip_while(hashes, |byte| byte == b'#');
    if bytes.at(open) != b'"' {
        return None;
    }
    raw_string(lexer, open + 1, [b"\"", &bytes[hashes..open], b""], false)
}

/// C++'s `R"tag(…)tag"`.
pub fn tagged_string(lexer: &mut Lexer, at: usize) -> Option<usize> {
    let bytes = lexer.bytes;
    let tag = at + ["R\"", "LR\"", "u8R\"", "uR\""].iter().find(|prefix| bytes.has(at, prefix))?.len();
    let open = bytes.name_end(tag, b"-=*#");
    (bytes.at(open) == b'(').then(|| raw_string(lexer, open + 1, [b")", &bytes[tag..open], b"\""], false))?
}

/// Lua's `[==[…]==]`, which is a comment after `--`, or after `#` in CMake.
pub fn long_bracket(lexer: &mut Lexer, at: usize) -> Option<usize> {
    let bytes = lexer.bytes;
    let first = at + ["--[", "#[", "["].iter().find(|prefix| bytes.has(at, prefix))?.len();
    let second = bytes.skip_while(first, |byte| byte == b'=');
    (bytes.at(second) == b'[')
        .then(|| raw_string(lexer, second + 1, [b"]", &bytes[first..second], b"]"], first > at + 1))?
}

/// `/pattern/flags`, where a division cannot be.
pub fn regex_literal(lexer: &mut Lexer, at: usize) -> Option<usize> {
    if !lexer.context.expects_operand() || matches!(lexer.bytes.at(at + 1), b'/' | b'*' | b'>') {
        return None;
    }
    let close = delimited(lexer, at, false)?;
    lexer.context.value();
    Some(lexer.bytes.skip(close + 1, LOWER))
}

/// The delimiter that closes the one at `open`.
fn delimited(lexer: &mut Lexer, open: usize, multiline: bool) -> Option<usize> {
    lexer.reader.look(open, lexer.bytes.len(), |bytes| {
        let (mut at, mut depth, mut in_class) = (open + 1, 0, false);
        while at < bytes.len() && (multiline || !is(bytes[at], NEWLINE)) {
            match bytes[at] {
                b'\\' if !is(bytes.at(at + 1), NEWLINE) => at += 1,
                b'[' | b']' if bytes[open] == b'/' => in_class = bytes[at] == b'[',
                byte if byte == closer(bytes[open]) && depth == 0 && !in_class => return Ok(at),
                byte if byte == closer(bytes[open]) => depth -= i32::from(depth > 0),
                byte if byte == bytes[open] => depth += 1,
                _ => {}
            }
            at += 1;
        }
        Err(at.min(bytes.len()))
    })
}

/// Ruby's `%w(…)`, Perl's `qq{…}` and Elixir's `~r/…/`.
pub fn quote_operator(lexer: &mut Lexer, at: usize) -> Option<usize> {
    let bytes = lexer.bytes;
    let open = bytes.skip(at + 1, LETTER);
    let operator = &bytes[at..open];
    let is_operator = operator.is_in("% %q %Q %w %W %i %r q qq qw qr m s tr ~r ~s ~S ~w");
    if !is_operator || !b"([{/|!".contains(&bytes.at(open)) || b"$@%&>{.".contains(&lexer.reader.before(at)) {
        return None;
    }
    let mut close = delimited(lexer, open, closer(bytes[open]) != bytes[open])?;
    if operator.is_in("s tr") && closer(bytes[open]) == bytes[open] {
        close = delimited(lexer, close, false).unwrap_or(close);
    }
    if operator.is_in("%i qw") {
        lexer.reader.identifiers(open + 1..close, false);
    } else if !operator.is_in("%r qr m s tr ~r") {
        lexer.string_content(open + 1..close, Quote::new("\"").interpolating("#{"));
    }
    lexer.context.value();
    Some(bytes.skip(close + 1, LOWER))
}

/// `$#`, `$'` and `$"` are variables, and start neither a comment nor a string.
pub fn punctuation_variable(lexer: &mut Lexer, at: usize) -> Option<usize> {
    b"#'\"`/".contains(&lexer.bytes.at(at + 1)).then(|| {
        lexer.context.value();
        at + 2
    })
}

/// `<<END`, `<<-'END'`, `<<~END` and PHP's `<<<END`.
pub fn heredoc(lexer: &mut Lexer, at: usize) -> Option<usize> {
    let bytes = lexer.bytes;
    if !bytes.has(at, "<<") {
        return None;
    }
    let marks = at + 2 + usize::from(b"<-~".contains(&bytes.at(at + 2)));
    let quote = marks + usize::from(bytes.at(marks) == b' ' && lexer.language.has(Habit::BARE_ARGUMENTS));
    let start = quote + usize::from(b"'\"\\".contains(&bytes.at(quote)));
    let name = &bytes[start..bytes.skip(start, NAME)];
    if !is(name.at(0), LETTER | UNDERSCORE) {
        return None;
    }
    let rest = start + name.len() + usize::from(b"'\"".contains(&bytes.at(start + name.len())));
    let close = lexer.reader.look(at, bytes.len(), |bytes| {
        let mut at = bytes.next_line(bytes.line_end(rest));
        while at < bytes.len() {
            let line = Line::at(bytes, at, Leader::None);
            if line.content(bytes).strip_prefix(name).is_some_and(|rest| b"\n;,)".contains(&rest.at(0))) {
                return Ok(line.text);
            }
            at = line.next;
        }
        Err(at)
    })?;
    let line_end = bytes.line_end(rest);
    lexer.embedded(rest..line_end);
    lexer.context.previous = Previous::Start;
    lexer.string_content(line_end..close, Quote::new("\"").interpolating("#{"));
    Some(close + name.len())
}

/// Perl's `=head1` to `=cut`, and Ruby's `=begin` to `=end`.
pub fn embedded_document(lexer: &mut Lexer, at: usize) -> Option<usize> {
    let bytes = lexer.bytes;
    if !is(lexer.reader.before(at), NEWLINE) || !is(bytes.at(at + 1), LOWER) {
        return None;
    }
    let is_last =
        |bytes: &[u8], at: usize| is(bytes[at - 1], NEWLINE) && (bytes.has(at, "=cut") || bytes.has(at, "=end"));
    let end = lexer.reader.seek(at, bytes.len(), |bytes| {
        memchr::memchr_iter(b'=', bytes.rest(at + 1)).map(|offset| at + 1 + offset).find(|&at| is_last(bytes, at))
    });
    // Perl's documentation may run to the end of the file.
    let end = end.or((!bytes.has(at, "=begin") && !bytes.has(at, "=cut")).then_some(bytes.len()))?;
    Format::named("pod").embed(lexer.reader, at..end);
    Some(bytes.skip(end + 1, ALNUM).min(bytes.len()))
}

/// The words after `echo`, which need no quotes.
pub fn echo(lexer: &mut Lexer, at: usize) -> Option<usize> {
    let bytes = lexer.bytes;
    if !bytes.has(at, "echo ") || !is(bytes.at(at + 5), LETTER) {
        return None;
    }
    let end = bytes.skip_while(at, |byte| is(byte, ALNUM | BLANK | WIDE) || b",.!?:-_/=".contains(&byte));
    lexer.string_content(at + 5..end, Quote::new("\""));
    Some(end)
}

/// A sentence in Tcl's braces, such as the name of a test.
pub fn braced_sentence(lexer: &mut Lexer, at: usize) -> Option<usize> {
    let bytes = lexer.bytes;
    if !is(bytes.at(at + 1), UPPER) {
        return None;
    }
    let close = bytes.skip_while(at + 1, |byte| !b"{}\n\r".contains(&byte));
    (bytes.at(close) == b'}' && plain::longest_phrase(&bytes[at + 1..close]) >= 3).then(|| {
        lexer.string_content(at + 1..close, Quote::new("\""));
        close + 1
    })
}

/// The markup between PHP's `?>` and the next `<?`, or before the first.
pub fn outside_php(lexer: &mut Lexer, at: usize) -> Option<usize> {
    let bytes = lexer.bytes;
    if bytes.has(at, "<?php") {
        return Some(at + 5);
    }
    if !bytes.has(at, "?>") && (at > 0 || bytes[at] != b'<' || bytes.has(at, "<?")) {
        return None;
    }
    let end = lexer.reader.seek(at, bytes.len(), |bytes| bytes.find(at + 1, b"<?")).unwrap_or(bytes.len());
    Format::named("html").embed(lexer.reader, at..end);
    Some(end)
}

/// In PHP, `#[` opens an attribute rather than a comment, and `?>` ends a line comment.
pub fn php_comment(lexer: &mut Lexer, at: usize) -> Option<usize> {
    let bytes = lexer.bytes;
    if bytes.has(at, "#[") {
        return Some(at + 2);
    }
    let mark = ["//", "#"].into_iter().find(|mark| bytes.has(at, mark))?;
    let end = (at..bytes.len()).take_while(|&at| !is(bytes[at], NEWLINE)).find(|&at| bytes.has(at, "?>"))?;
    lexer.comment(at..end, Leader::Mark(mark));
    Some(end)
}

/// In a style sheet: skips `url(…)` and colours, and declares classes and variables.
pub fn style(lexer: &mut Lexer, at: usize) -> Option<usize> {
    let bytes = lexer.bytes;
    if bytes.has(at, "url(") {
        return Some(bytes.skip_while(at, |byte| byte != b')' && !is(byte, NEWLINE)));
    }
    if bytes[at] == b'u' || !is(bytes.at(at + 1), ALNUM) && !bytes.has(at, "--") {
        return None;
    }
    let end = bytes.name_end(at + 1, b"-");
    let name = &bytes[at + 1..end];
    let is_colour = bytes[at] == b'#' && name.iter().all(u8::is_ascii_hexdigit);
    if !is_colour && !name[0].is_ascii_digit() {
        lexer.reader.identifier(at + 1..end, matches!(bytes[at], b'.' | b'#') || bytes.at(end) == b':');
    }
    Some(end)
}

/// Skips what a notebook's kernel wrote, and reads each line of a cell as prose or as code.
pub fn notebook(lexer: &mut Lexer, at: usize) -> Option<usize> {
    let bytes = lexer.bytes;
    let key = bytes.skip(at + 1, NAME);
    if !bytes.has(key, "\":") || !bytes[at + 1..key].is_in("outputs attachments metadata id") {
        return cell_line(lexer, at);
    }
    let open = bytes.skip(key + 2, BLANK);
    let close = lexer.reader.seek(open, bytes.len(), |bytes| {
        let (mut at, mut depth) = (open, 0);
        loop {
            match *bytes.get(at)? {
                b'"' => at = super::strings::closing_quote(bytes, at + 1, Quote::new("\"")).ok()?,
                b'[' | b'{' => depth += 1,
                b']' | b'}' => depth -= 1,
                _ => {}
            }
            if depth <= 0 {
                return Some(at);
            }
            at += 1;
        }
    })?;
    Some(close + 1)
}

/// A line that assigns or calls is code, apart from its comment.
fn cell_line(lexer: &mut Lexer, at: usize) -> Option<usize> {
    let close = lexer.string_end(at + 1, Quote::new("\""))?;
    let line = &lexer.bytes[at + 1..close];
    let code = &line[..line.find(0, b"# ").unwrap_or(line.len())];
    let first = code.skip(0, WHITE);
    let is_import = code[first..code.skip(first, LETTER)].is_in("import from");
    let is_call = code.windows(2).any(|pair| is(pair[0], NAME) && pair[1] == b'(');
    if !is_import && (!is_call && !code.contains(&b'=') || plain::longest_phrase(code) >= 4) {
        return None;
    }
    let comment = at + 1 + code.len();
    lexer.reader.identifiers(at + 1..comment, false);
    lexer.reader.passage(comment..close, Place::String, &super::ESCAPED);
    Some(close + 1)
}
