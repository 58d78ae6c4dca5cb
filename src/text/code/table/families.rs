//! What several languages have in common.
// spelt:off

use super::{BACKTICK, CONTROL, DOUBLE, SINGLE};
use crate::text::code::language::Role::{Binds, Defines, Imports, Modifies, Receiver, Type, Uses};
use crate::text::code::language::{Habit, Language, Quote};
use crate::text::code::oddities;

pub fn slashes(habits: Habit) -> Language {
    Language::new(habits).line("//").block("/*", "*/")
}

pub fn hashes(habits: Habit) -> Language {
    Language::new(habits).line("#")
}

pub fn curly() -> Language {
    slashes(Habit::TYPE_FIRST)
        .oddity("'", oddities::character)
        .keywords(Uses, CONTROL)
        .keywords(Uses, "for")
        .keywords(Modifies, "static const")
        .keywords(Type, "void int char long short float double bool")
}

pub fn objects() -> Language {
    objects_with(curly())
}

pub fn objects_with(base: Language) -> Language {
    base.keywords(Defines, "class interface enum record struct")
        .keywords(Imports, "import package")
        .keywords(Modifies, "public private protected abstract")
        .keywords(Uses, "extends implements throws instanceof assert yield")
}

/// Languages that write `name: Type`.
pub fn modern() -> Language {
    slashes(Habit::NESTED_COMMENTS | Habit::FIELDS)
        .oddity("'", oddities::character)
        .keywords(Defines, "class interface enum")
        .keywords(Binds, "var for")
        .keywords(Imports, "import package")
        .keywords(Modifies, "public private protected override static pub")
        .keywords(Uses, CONTROL)
}

pub fn script() -> Language {
    slashes(Habit::FIELDS | Habit::ASSIGNMENTS | Habit::BARE_FUNCTIONS | Habit::ARROW_PARAMETERS)
        .quotes(&[DOUBLE, SINGLE, BACKTICK.interpolating("${")])
        .oddity("/", oddities::regex_literal)
        .keywords(Defines, "function class interface type enum namespace")
        .keywords(Binds, "const let var")
        .keywords(Imports, "import require from")
        .keywords(Modifies, "export async static public private protected readonly declare abstract")
        .keywords(Receiver, "this prototype exports")
        .keywords(Uses, CONTROL)
        .keywords(Uses, "for of await yield typeof instanceof delete void extends implements")
        .keywords(Type, "null undefined")
}

pub fn perlish(habits: Habit, double: Quote) -> Language {
    hashes(habits | Habit::ASSIGNMENTS)
        .quotes(&[double.multiline(), SINGLE.multiline()])
        .oddity("/", oddities::regex_literal)
        .oddity("<", oddities::heredoc)
        .oddity("=", oddities::embedded_document)
        .oddity("$", oddities::punctuation_variable)
}

pub fn shell(habits: Habit, double: Quote, single: Quote) -> Language {
    hashes(habits | Habit::BARE_ARGUMENTS | Habit::ASSIGNMENTS | Habit::BARE_FUNCTIONS)
        .quotes(&[double.interpolating("$("), single.opened_by("$'"), Quote { escapes: false, ..single }])
        .oddity("<", oddities::heredoc)
        .oddity("e", oddities::echo)
        .keywords(Defines, "function")
        .keywords(Binds, "for local")
        .keywords(Modifies, "export readonly declare then do else")
        .keywords(Uses, "if elif fi while done case esac in")
}

pub fn styles() -> Language {
    Language::new(Habit::HYPHENATED_NAMES)
        .block("/*", "*/")
        .quotes(&[DOUBLE, SINGLE])
        .oddity("u.#-$", oddities::style)
        .keywords(Imports, "import use forward")
}

pub fn json() -> Language {
    slashes(Habit::QUOTED_KEYS).quotes(&[DOUBLE, SINGLE]).keywords(Type, "true false null")
}
