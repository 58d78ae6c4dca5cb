//! What each punctuation mark of code says about the name after it.

use super::Lexer;
use super::declarations::{Context, PEEK, Previous};
use super::language::Habit;
use crate::text::Place;
use crate::text::scan::{BLANK, NAME, NEWLINE, Scan, UPPER, WHITE, is};
use crate::text::token::nonword;

impl Lexer<'_, '_> {
    #[inline(always)]
    pub(super) fn punctuation(&mut self, at: usize) -> usize {
        let (bytes, language) = (self.bytes, self.language);
        let (mark, next, before) = (bytes[at], bytes.at(at + 1), self.reader.before(at));
        if language.has(Habit::BARE_ARGUMENTS) {
            if mark == b'\\' && !is(next, NEWLINE) {
                // Before a capital it parts the names of a namespace or a Windows path.
                return at + if is(next, UPPER) { 1 } else { 2 };
            }
            if let Some(end) = nonword::marked(bytes, at, before) {
                self.context.value();
                return end;
            }
        }
        let context = &mut self.context;
        let previous = context.previous;
        let (is_typed, is_sized) = (language.has(Habit::TYPE_FIRST), language.has(Habit::SIZED_TYPES));
        context.previous = match mark {
            b'(' => {
                context.parens = context.parens.saturating_add(1);
                context.words_at_paren = Some(self.reader.block.words.len());
                context.listing &= is_sized;
                if std::mem::take(&mut context.defining) && !is_typed {
                    context.parameters = context.parens;
                    // Go names a method after its receiver.
                    context.defining =
                        previous == Previous::Definer && before == b' ' && language.has(Habit::NAME_FIRST);
                }
                match previous {
                    Previous::Importer => previous,
                    Previous::Name | Previous::Operator
                        if is_typed && is_function_pointer(bytes, at, previous, before) =>
                    {
                        Previous::Definer
                    }
                    _ => Previous::Separator,
                }
            }
            b')' => {
                if context.parameters == context.parens {
                    context.parameters = 0;
                }
                context.parens = context.parens.saturating_sub(1);
                context.listing &= is_sized;
                if let Some(first) = context.words_at_paren.take()
                    && language.has(Habit::ARROW_PARAMETERS)
                    && bytes.has(at, ") =>")
                {
                    let names = self.reader.block.words.iter_mut().skip(first).filter(|word| word.place == Place::Code);
                    names.for_each(|word| word.declared |= is_parameter(bytes, word.start as usize));
                }
                match context.defining && language.has(Habit::NAME_FIRST) {
                    true => Previous::Definer,
                    false if is_sized => Previous::Name,
                    false => Previous::Value,
                }
            }
            b',' => {
                context.listing &= context.parens == 0 || is_sized;
                Previous::Separator
            }
            b'{' | b'}' if context.importing => {
                context.braces =
                    if mark == b'{' { context.braces.saturating_add(1) } else { context.braces.saturating_sub(1) };
                Previous::Importer
            }
            // The names in a pattern such as `const {a, b}` are another object's members.
            b'{' if context.binding && previous == Previous::Separator => {
                context.binding = false;
                Previous::Operator
            }
            b'{' if context.parameters > 0 => Previous::Operator,
            b'}' if context.parameters > 0 => Previous::Value,
            b'{' | b'}' | b';' => {
                let enumerating = context.enumerating && (mark == b'{' || mark == b'}' && next == b',');
                *context = Context { enumerating, ..Context::default() };
                if mark == b'}' && is_typed && next == b' ' { Previous::Name } else { Previous::Start }
            }
            b':' if next == b':' && is_sized && is(bytes.at(at + 2), BLANK) => {
                context.previous = Previous::Name;
                return at + 2;
            }
            b'.' if next == b'.' => {
                if previous != Previous::Separator {
                    context.previous = if is_typed { previous } else { Previous::Operator };
                }
                return bytes.run_end(at);
            }
            b'.' | b'-' | b':' if mark == b'.' || matches!([mark, next], [b'-', b'>'] | [b':', b':']) => {
                let end = at + 1 + usize::from(mark != b'.');
                context.previous = match previous {
                    _ if is(bytes.at(end), WHITE) => Previous::Operator,
                    Previous::Receiver => Previous::OwnMember,
                    Previous::Name if context.defining && context.parens == 0 && mark != b'-' => Previous::Definer,
                    _ => Previous::Member,
                };
                return end;
            }
            b'*' | b'&' if is_typed && previous == Previous::Name => {
                let end = bytes.run_end(at);
                let is_pointer = is(before, WHITE) != is(bytes.at(end), WHITE);
                context.previous = if is_pointer { previous } else { Previous::Operator };
                return end;
            }
            b'*' | b'&' | b'$' | b'@' | b'#' | b'[' if matches!(previous, Previous::Separator | Previous::Definer) => {
                if mark == b'[' && !context.binding {
                    Previous::Operator
                } else {
                    previous
                }
            }
            b'$' | b'#' if previous == Previous::Start => previous,
            b'@' if previous == Previous::Start && !is_typed && !language.has(Habit::DOCSTRINGS) => previous,
            b'>' | b'?' if is_typed && !is(before, WHITE) && next == b' ' => Previous::Name,
            b']' if is_sized || is_typed && before == b'[' => Previous::Name,
            b']' => Previous::Value,
            b'<' if context.importing && before == b' ' => {
                return bytes.name_end(at + 1, b"./-+");
            }
            b'|' if language.has(Habit::BAR_PARAMETERS) && next != b'|' && before != b'|' => {
                context.barred = !context.barred && context.expects_operand() && next != b' ';
                if context.barred { Previous::Separator } else { Previous::Operator }
            }
            b'=' if context.defining && language.has(Habit::RESULTS_FIRST) => Previous::Definer,
            b'=' => {
                context.binding = false;
                Previous::Operator
            }
            _ => Previous::Operator,
        };
        at + 1
    }
}

/// Whether the word at `start`, in a list of parameters, is in a name rather than a type or a default.
fn is_parameter(bytes: &[u8], start: usize) -> bool {
    let before = bytes[..start].iter().rev().take(PEEK).find(|&&byte| !is(byte, NAME | WHITE));
    matches!(before, Some(b'(' | b','))
}

/// Whether the `(` at `at` follows a type and starts `(*name)(`.
fn is_function_pointer(bytes: &[u8], at: usize, previous: Previous, before: u8) -> bool {
    if bytes.at(at + 1) != b'*' {
        return false;
    }
    let name = bytes.skip(at + 2, BLANK);
    let close = bytes.name_end(name, b"[]");
    let follows_type = previous == Previous::Name || before == b'*' || before == b' ' && bytes[..at].ends_with(b"* ");
    follows_type && bytes.at(close) == b')' && bytes.at(bytes.skip(close + 1, BLANK)) == b'('
}
