//! Languages in which a mark's meaning depends on its column, or on its place in a statement.

use crate::text::code::Lexer;
use crate::text::code::declarations::Previous;
use crate::text::code::language::Quote;
use crate::text::markup::{Leader, plain};
use crate::text::scan::{BLANK, DIGIT, LETTER, NAME, NEWLINE, Scan, WHITE, is};

/// The column, from 0, of the mark of a comment in COBOL's fixed form.
const INDICATOR: usize = 6;

/// How much of a line shows whether it is a sentence, in bytes.
const PHRASE: usize = 80;

fn starts_statement(lexer: &Lexer) -> bool {
    lexer.context.previous == Previous::Start
}

/// `C` or `*` in the first column, in fixed-form Fortran and in ABAP.
pub fn margin_comment(lexer: &mut Lexer, at: usize) -> Option<usize> {
    let mark = ["C", "c", "*"].into_iter().find(|mark| lexer.bytes.has(at, mark))?;
    (at == lexer.line_start).then(|| lexer.line_comments(at, mark))
}

/// COBOL's sequence numbers and comment lines, and the name after a level number.
pub fn cobol(lexer: &mut Lexer, at: usize) -> Option<usize> {
    let bytes = lexer.bytes;
    let column = at - lexer.line_start;
    if !is(bytes[at], DIGIT) {
        return (column == INDICATOR).then(|| lexer.line_comments(at, if bytes[at] == b'*' { "*" } else { "/" }));
    }
    let digits = bytes.skip(at, DIGIT);
    if column == 0 && digits >= at + INDICATOR {
        return Some(at + INDICATOR);
    }
    let name = bytes.skip(digits, BLANK);
    let end = bytes.name_end(name, b"-");
    let is_level = digits - at <= 2 && name > digits;
    let is_paragraph = name == digits && bytes.at(end) == b'.';
    (starts_statement(lexer) && (is_level || is_paragraph)).then(|| {
        lexer.reader.identifier(name..end, true);
        lexer.context.value();
        end
    })
}

/// `* …;` in SAS and Stata.
pub fn statement_comment(lexer: &mut Lexer, at: usize) -> Option<usize> {
    starts_statement(lexer).then(|| {
        let end = lexer.bytes.skip_while(at, |byte| byte != b';' && !is(byte, NEWLINE));
        lexer.comment(at..end, Leader::Mark("*"));
        end
    })
}

/// In assembly, `;` starts a comment or parts two instructions, and `.` starts a directive or a local label.
pub fn assembly(lexer: &mut Lexer, at: usize) -> Option<usize> {
    let bytes = lexer.bytes;
    if bytes[at] != b';' {
        return starts_statement(lexer).then(|| at + 1 + usize::from(bytes.has(at, ".L")));
    }
    let near = &bytes[..bytes.len().min(at + PHRASE)];
    let rest = &near[at + 1..near.line_end(at)];
    let is_instruction = rest.contains(&b'%') || rest.ends_with(b"\\") || rest.ends_with(b";");
    let is_comment = starts_statement(lexer) || !is_instruction || plain::longest_phrase(rest) >= 3;
    Some(if is_comment { lexer.line_comments(at, ";") } else { lexer.punctuation(at) })
}

/// MATLAB's `'` transposes the value that it touches, and `...` starts a comment.
pub fn matlab(lexer: &mut Lexer, at: usize) -> Option<usize> {
    let before = lexer.reader.before(at);
    if lexer.bytes[at] == b'\'' {
        return (is(before, NAME) || b")]}.'".contains(&before)).then_some(at + 1);
    }
    lexer.bytes.has(at, "...").then(|| lexer.line_comments(at, "..."))
}

/// Pascal's `{$…}` instructs the compiler.
pub fn pascal_directive(lexer: &mut Lexer, at: usize) -> Option<usize> {
    lexer.bytes.has(at, "{$").then(|| lexer.bytes.skip_while(at, |byte| byte != b'}' && !is(byte, NEWLINE)))
}

/// In a batch file: the words after `echo`, a label, and a folder in a path.
pub fn batch(lexer: &mut Lexer, at: usize) -> Option<usize> {
    let bytes = lexer.bytes;
    match bytes[at] {
        b'\\' => Some(bytes.skip(at + 1, NAME)),
        b':' if starts_statement(lexer) && is(bytes.at(at + 1), LETTER) => {
            lexer.context.previous = Previous::Definer;
            Some(at + 1)
        }
        _ if bytes.has_any_case(at, b"echo") && b" .:(".contains(&bytes.at(at + 4)) => {
            let end = bytes.skip_while(at + 5, |byte| !b"><|&\r\n".contains(&byte));
            lexer.string_content(at + 5..end, Quote::new("\"").raw());
            Some(end)
        }
        _ => None,
    }
}

/// In Vim script, `"` starts a string if it is closed on its line, and otherwise a comment.
pub fn vim_string(lexer: &mut Lexer, at: usize) -> Option<usize> {
    let quote = Quote::new("\"");
    (!starts_statement(lexer) && lexer.string_end(at + 1, quote).is_some()).then(|| lexer.string(at + 1, quote))
}

/// Passes over a name's scope, the `!` of `function!`, and the commands that hold patterns or keys.
pub fn vim_command(lexer: &mut Lexer, at: usize) -> Option<usize> {
    let bytes = lexer.bytes;
    if bytes[at] == b'!' {
        return (lexer.context.previous == Previous::Definer).then_some(at + 1);
    }
    let end = bytes.skip(at, NAME);
    if end == at + 1 && bytes.at(end) == b':' && is(bytes.at(end + 1), NAME) {
        return Some(end + 1);
    }
    let command = &bytes[at..end];
    let is_opaque = command.is_in("sy syn syntax hi highlight normal norm") || command.ends_with(b"map");
    (starts_statement(lexer) && is_opaque && (is(bytes.at(end), WHITE) || bytes[end] == b'!'))
        .then(|| bytes.line_end(end))
}

/// The key of a message in Apple's `.strings`. It is a name, or else the message in its first language.
pub fn message_key(lexer: &mut Lexer, at: usize) -> Option<usize> {
    let close = lexer.string_end(at + 1, Quote::new("\""))?;
    (lexer.bytes.at(lexer.bytes.skip(close + 1, BLANK)) == b'=').then(|| {
        lexer.reader.identifiers(at + 1..close, false);
        close + 1
    })
}
