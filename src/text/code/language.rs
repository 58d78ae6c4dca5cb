//! What the lexer needs to know about a programming language.

use super::Lexer;
use crate::text::Format;
use crate::text::scan::Scan;

bitflags::bitflags! {
    /// Habits that a language may have.
    #[derive(Clone, Copy)]
    pub struct Habit: u32 {
        /// A declaration is a type and then a name, as in C.
        const TYPE_FIRST = 1;
        /// A declaration is a name and then a type, as in Go.
        const NAME_FIRST = 1 << 1;
        /// `name:` declares a field.
        const FIELDS = 1 << 2;
        /// `name = value` may be the first mention of a name.
        const ASSIGNMENTS = 1 << 3;
        /// `name(…) {` defines a function.
        const BARE_FUNCTIONS = 1 << 4;
        /// A name in the first column is being defined.
        const MARGIN_DEFINES = 1 << 5;
        /// `|a, b|` holds parameters.
        const BAR_PARAMETERS = 1 << 6;
        /// `(a, b) =>` holds parameters.
        const ARROW_PARAMETERS = 1 << 7;
        const NESTED_COMMENTS = 1 << 8;
        /// A triple-quoted string that stands alone is documentation.
        const DOCSTRINGS = 1 << 9;
        /// Flags, paths and URLs stand outside quotes, and a comment starts only after a space.
        const BARE_ARGUMENTS = 1 << 10;
        const HYPHENATED_NAMES = 1 << 11;
        const ANY_CASE_KEYWORDS = 1 << 12;
        /// A string before a colon is a key.
        const QUOTED_KEYS = 1 << 13;
        /// A size may follow a type or a declared name, as in `logic [7:0] a` and `real(8) a(3), b`.
        const SIZED_TYPES = 1 << 14;
        /// `a, b : Type` declares both names.
        const TYPED_LISTS = 1 << 15;
        /// A function's results stand before its name, as in `function y = f(x)`.
        const RESULTS_FIRST = 1 << 16;
        /// A name before `=` is a key of a configuration file.
        const BARE_KEYS = 1 << 17;
        /// A name may be defined by the keyword after it, as in `size equ 8`.
        const KEYWORD_LAST = 1 << 18;
    }
}

/// What a keyword says about the name after it.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It is defined here, and may have parameters: `fn`, `class`.
    Defines,
    /// It starts a list of new variables: `let`, `for`.
    Binds,
    /// It is defined here if a body follows: C's `struct`.
    Tags,
    /// It comes from elsewhere: `import`.
    Imports,
    /// Nothing: `pub`, `static`.
    Modifies,
    /// The keyword is itself a type: `int`.
    Type,
    /// It may be a new field of this object: `self`.
    Receiver,
    /// Nothing, but the name *before* it is defined here: `equ`.
    DefinesPrevious,
    /// It is merely used: `return`, `new`.
    Uses,
}

/// One kind of string literal.
#[derive(Clone, Copy)]
pub struct Quote {
    pub open: &'static str,
    pub close: &'static str,
    /// A backslash keeps the next quote from closing the string.
    pub escapes: bool,
    /// A backslash stands for itself.
    pub verbatim: bool,
    pub multiline: bool,
    /// What opens code inside the string. It ends with a bracket.
    pub interpolation: Option<&'static str>,
}

impl Quote {
    pub const fn new(mark: &'static str) -> Self {
        Self { open: mark, close: mark, escapes: true, verbatim: false, multiline: mark.len() > 1, interpolation: None }
    }

    pub const fn raw(self) -> Self {
        Self { escapes: false, verbatim: true, ..self }
    }

    pub const fn multiline(self) -> Self {
        Self { multiline: true, ..self }
    }

    pub const fn opened_by(self, open: &'static str) -> Self {
        Self { open, ..self }
    }

    pub const fn interpolating(self, open: &'static str) -> Self {
        Self { interpolation: Some(open), ..self }
    }
}

/// Reads what no table can describe, and returns its end.
pub type Oddity = fn(&mut Lexer, usize) -> Option<usize>;

const KEYWORD_SLOTS: usize = 512;

pub struct Language {
    pub format: Format,
    pub line_comments: Vec<&'static str>,
    pub block_comments: Vec<(&'static str, &'static str)>,
    pub quotes: Vec<Quote>,
    /// Each with the bytes at which it is tried.
    pub oddities: Vec<(&'static str, Oddity)>,
    /// The bytes that may start a comment, a string or an oddity.
    pub openers: [bool; 256],
    habits: Habit,
    keywords: Vec<(&'static str, Role)>,
    /// An open-addressed table of indices into `keywords`, counted from 1.
    slots: [u8; KEYWORD_SLOTS],
}

impl Language {
    pub fn new(habits: Habit) -> Self {
        Self {
            format: Format::PLAIN,
            line_comments: Vec::new(),
            block_comments: Vec::new(),
            quotes: Vec::new(),
            oddities: Vec::new(),
            openers: [false; 256],
            habits,
            keywords: Vec::new(),
            slots: [0; KEYWORD_SLOTS],
        }
    }

    pub fn line(mut self, mark: &'static str) -> Self {
        self.line_comments.push(mark);
        self.opened_by(&mark[..1])
    }

    pub fn block(mut self, open: &'static str, close: &'static str) -> Self {
        self.block_comments.push((open, close));
        self.opened_by(&open[..1])
    }

    /// Adds kinds of string. Where one opener starts another, the longer comes first.
    pub fn quotes(mut self, quotes: &[Quote]) -> Self {
        self.quotes.extend(quotes);
        quotes.iter().fold(self, |language, quote| language.opened_by(&quote.open[..1]))
    }

    /// Adds a hook, which is tried before comments and strings wherever a token starts with one of `starts`.
    pub fn oddity(mut self, starts: &'static str, oddity: Oddity) -> Self {
        self.oddities.push((starts, oddity));
        self.opened_by(starts)
    }

    /// Adds keywords, separated by spaces. They are not checked.
    pub fn keywords(mut self, role: Role, words: &'static str) -> Self {
        for word in words.split_ascii_whitespace() {
            self.keywords.push((word, role));
            let mut slot = first_slot(word.as_bytes());
            while self.slots[slot] != 0 {
                slot = (slot + 1) % KEYWORD_SLOTS;
            }
            self.slots[slot] = u8::try_from(self.keywords.len()).expect("a language has at most 255 keywords");
        }
        self
    }

    fn opened_by(mut self, bytes: &str) -> Self {
        bytes.bytes().for_each(|byte| self.openers[byte as usize] = true);
        self
    }

    #[inline]
    pub fn has(&self, habit: Habit) -> bool {
        self.habits.intersects(habit)
    }

    #[inline(always)]
    pub fn role(&self, name: &[u8]) -> Option<Role> {
        let mut slot = first_slot(name);
        loop {
            let (word, role) = self.keywords[usize::from(self.slots[slot]).checked_sub(1)?];
            if word.len() == name.len()
                && (name.has(0, word) || self.has(Habit::ANY_CASE_KEYWORDS) && name.has_any_case(0, word.as_bytes()))
            {
                return Some(role);
            }
            slot = (slot + 1) % KEYWORD_SLOTS;
        }
    }
}

#[inline]
fn first_slot(name: &[u8]) -> usize {
    let letter = |at: usize| usize::from(name[at] & 0x1f);
    (letter(0) * 67 + letter(name.len() / 2) * 13 + letter(name.len() - 1) * 151 + name.len() * 29) % KEYWORD_SLOTS
}
