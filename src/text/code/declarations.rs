//! Tells a name that is being defined from one that is used, by the tokens on either side.

use std::ops::Range;

use super::language::{Habit, Role};
use super::{Lexer, keys};
use crate::text::scan::{BLANK, LETTER, NAME, NEWLINE, Scan, UNDERSCORE, UPPER, is};

/// How far along a line the heuristics look.
pub const PEEK: usize = 200;

/// The token before the current one.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Previous {
    /// The start of a statement or a line.
    #[default]
    Start,
    /// `(` or `,`.
    Separator,
    Definer,
    Tag,
    /// A word that a module's name follows, in mid-statement.
    Importer,
    Name,
    Receiver,
    /// The dot after a receiver.
    OwnMember,
    Member,
    Value,
    Operator,
}

#[derive(Clone, Copy, Default)]
pub struct Context {
    pub previous: Previous,
    pub parens: u8,
    pub importing: bool,
    /// A documentation comment stands just above.
    pub documented: bool,
    /// Braces that are open in an import.
    pub braces: u8,
    /// The next `(` opens a list of parameters.
    pub defining: bool,
    /// The value of `parens` inside the list of parameters, or 0.
    pub parameters: u8,
    /// Inside a list of new variables.
    pub binding: bool,
    /// Between the bars of a closure.
    pub barred: bool,
    /// A comma at this level continues a declaration.
    pub listing: bool,
    pub enumerating: bool,
    /// How many words the block held at the last `(`.
    pub words_at_paren: Option<usize>,
}

impl Context {
    pub fn value(&mut self) {
        self.previous = Previous::Value;
    }

    /// Whether an operand may start here, so that `/` or `<` is no operator.
    pub fn expects_operand(&self) -> bool {
        !matches!(self.previous, Previous::Name | Previous::Value | Previous::Receiver | Previous::Member)
    }

    pub fn is_initial(&self) -> bool {
        self.parens == 0 && !self.importing && !self.enumerating && !self.documented
    }

    #[inline]
    pub fn line_break(&mut self) {
        if self.parens == 0 {
            self.importing &= self.braces > 0;
            (self.defining, self.binding, self.barred, self.listing) = (false, false, false, false);
            self.previous = Previous::Start;
        }
    }
}

impl Lexer<'_, '_> {
    /// Notes a keyword. Returns false if the word is used as an ordinary name here.
    #[inline]
    pub(super) fn keyword(&mut self, role: Role, word: Range<usize>) -> bool {
        let context = &mut self.context;
        if matches!(context.previous, Previous::Member | Previous::OwnMember) && role != Role::Receiver {
            return false;
        }
        let spelling = &self.bytes[word.clone()];
        let takes_name = is(self.bytes.at(word.end), BLANK);
        context.enumerating |= spelling == b"enum";
        context.previous = match role {
            _ if context.importing => Previous::Importer,
            Role::Defines if takes_name || self.bytes.at(word.end) != b'.' => {
                (context.defining, context.binding) = (spelling != b"class", false);
                Previous::Definer
            }
            Role::Binds if takes_name => {
                // Rust's `impl … for` binds nothing.
                let line = &self.bytes[self.line_start.max(word.start.saturating_sub(PEEK))..word.start];
                context.binding = spelling != b"for" || !line.holds("impl");
                if context.binding { Previous::Separator } else { Previous::Operator }
            }
            Role::Tags => Previous::Tag,
            Role::Imports => {
                context.importing = context.previous == Previous::Start && takes_name;
                Previous::Importer
            }
            Role::Modifies => context.previous,
            Role::Type => Previous::Name,
            Role::Receiver => Previous::Receiver,
            Role::Defines | Role::Binds | Role::DefinesPrevious | Role::Uses => {
                context.binding = false;
                Previous::Operator
            }
        };
        true
    }

    /// Whether the name is defined here.
    #[inline]
    pub(super) fn declares(&mut self, name: Range<usize>) -> bool {
        let previous = std::mem::replace(&mut self.context.previous, Previous::Name);
        let documented = std::mem::take(&mut self.context.documented);
        if self.context.importing || previous == Previous::Member {
            return false;
        }
        let (bytes, language) = (self.bytes, self.language);
        let after = bytes.skip(name.end, BLANK);
        let (next, second) = (bytes.at(after), bytes.at(after + 1));
        if next == b'.' && second != b'.' || matches!([next, second], [b':', b':'] | [b'-', b'>']) && after == name.end
        {
            // In `function Class.method()` it is the last name that is defined.
            return false;
        }
        let is_assigned = next == b'=' && !matches!(second, b'=' | b'>' | b'~') || [next, second] == *b":=";
        if is_assigned && bytes.has(after, "= require") {
            return false;
        }
        if language.has(Habit::BARE_KEYS) {
            let is_table = next == b']' && bytes[self.line_start..name.start].is_in("[ [[");
            return is_table || is_assigned && !keys::is_requirement(bytes.rest(after + 1));
        }
        let context = self.context;
        let declared = match previous {
            Previous::Definer => true,
            Previous::Tag => return matches!(next, b'{' | b':') || is(next, NEWLINE),
            Previous::OwnMember => is_assigned || next == b':' && language.has(Habit::FIELDS),
            Previous::Name => {
                let is_typed =
                    language.has(Habit::TYPE_FIRST) && (b"=;,()[:{".contains(&next) || self.ends_line(after));
                self.context.listing |= is_typed && (next != b'(' || language.has(Habit::SIZED_TYPES));
                is_typed
            }
            Previous::Separator | Previous::Start if context.binding || context.barred => {
                !(matches!(next, b'(' | b'{') || language.has(Habit::TYPE_FIRST) && is(next, LETTER))
            }
            Previous::Separator | Previous::Start if context.parens > 0 => context.parameters == context.parens,
            Previous::Separator => {
                context.listing
                    || context.enumerating
                    || is_assigned && language.has(Habit::ASSIGNMENTS)
                    || next == b':' && language.has(Habit::FIELDS)
            }
            Previous::Start => {
                self.starts_declaration(name.clone(), after, is_assigned)
                    || documented && is(bytes[name.start], UPPER) && !language.has(Habit::TYPE_FIRST)
            }
            Previous::Operator => match [next, second] {
                [b':', b'='] => !language.has(Habit::TYPED_LISTS),
                [b'=', b'>'] => language.has(Habit::ARROW_PARAMETERS),
                _ => false,
            },
            _ => false,
        };
        if declared {
            self.context.value();
        }
        declared
    }

    /// Whether the first name of a statement is defined by it. Its next token is at `after`.
    fn starts_declaration(&mut self, name: Range<usize>, after: usize, is_assigned: bool) -> bool {
        let (bytes, language) = (self.bytes, self.language);
        let next = bytes.at(after);
        let at_margin = name.start == self.line_start;
        if self.context.enumerating || at_margin && language.has(Habit::MARGIN_DEFINES) {
            return true;
        }
        match next {
            _ if is_assigned => language.has(Habit::ASSIGNMENTS) || next == b':',
            b':' => language.has(Habit::FIELDS),
            b',' if language.has(Habit::TYPED_LISTS) => {
                self.context.binding = bytes.at(self.peek(after).name_end(after, b", ")) == b':';
                self.context.binding
            }
            b',' if language.has(Habit::ASSIGNMENTS | Habit::NAME_FIRST) => {
                let names_end = self.peek(after).name_end(after, b", *");
                self.context.binding =
                    matches!([bytes.at(names_end), bytes.at(names_end + 1)], [b'=', b' '] | [b':', b'=']);
                self.context.binding
            }
            b'(' if language.has(Habit::BARE_FUNCTIONS) || at_margin && language.has(Habit::TYPE_FIRST) => {
                let line = self.peek(after);
                let rest = line.matching(after).map_or(&[][..], |close| line.rest(close + 1).trim_ascii());
                self.context.defining = match language.has(Habit::TYPE_FIRST) {
                    true => matches!(rest, b"{" | b"") && !is(bytes[name.start], UPPER),
                    false => rest.starts_with(b"{") || rest.starts_with(b": ") && !rest.ends_with(b","),
                };
                self.context.defining
            }
            _ if is(next, LETTER) && language.has(Habit::KEYWORD_LAST) => {
                language.role(&bytes[after..bytes.skip(after, NAME)]) == Some(Role::DefinesPrevious)
            }
            _ => {
                let starts_type = is(next, LETTER | UNDERSCORE) || b"*[".contains(&next) && bytes.at(after + 1) != b' ';
                language.has(Habit::NAME_FIRST) && after > name.end && starts_type
            }
        }
    }

    /// Whether nothing but a comment is left of the line.
    fn ends_line(&self, at: usize) -> bool {
        is(self.bytes.at(at), NEWLINE)
            || self.language.has(Habit::SIZED_TYPES)
                && self.language.line_comments.iter().any(|mark| self.bytes.has(at, mark))
    }

    /// The text up to the end of the line, if that is near.
    fn peek(&self, at: usize) -> &[u8] {
        let near = &self.bytes[..self.bytes.len().min(at + PEEK)];
        &near[..near.line_end(at)]
    }
}
