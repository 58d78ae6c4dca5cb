//! Languages that mark their blocks with words, and the command languages of Windows and Vim.
// spelt:off

use super::{DOUBLE, SINGLE};
use crate::text::code::language::Role::{Binds, Defines, Imports, Modifies, Receiver, Type, Uses};
use crate::text::code::language::{Habit, Language};
use crate::text::code::oddities::{self, statements};

/// Languages that write `a, b : Type`, in any letter case.
fn algol(habits: Habit) -> Language {
    Language::new(habits | Habit::ANY_CASE_KEYWORDS | Habit::FIELDS | Habit::TYPED_LISTS)
        .keywords(Defines, "procedure function")
        .keywords(Uses, "if then else case of while end and or not array")
        .keywords(Modifies, "begin record private")
}

pub fn pascal() -> Language {
    algol(Habit::ASSIGNMENTS)
        .line("//")
        .block("{", "}")
        .block("(*", "*)")
        .quotes(&[SINGLE.raw()])
        .oddity("{", statements::pascal_directive)
        .keywords(Defines, "program unit constructor destructor property")
        .keywords(Modifies, "var const type out class public protected published")
        .keywords(Imports, "uses")
        .keywords(Uses, "for to downto do repeat until with raise try except finally inherited")
}

pub fn ada() -> Language {
    algol(Habit::empty())
        .line("--")
        .quotes(&[DOUBLE.raw()])
        .oddity("'", oddities::character)
        .keywords(Defines, "package type subtype task entry")
        .keywords(Binds, "for constant")
        .keywords(Modifies, "body declare overriding")
        .keywords(Imports, "with use")
        .keywords(Uses, "is in out return loop when elsif raise new renames pragma")
}

pub fn basic() -> Language {
    Language::new(Habit::ANY_CASE_KEYWORDS | Habit::ASSIGNMENTS)
        .line("'")
        .line("REM ")
        .line("Rem ")
        .line("rem ")
        .quotes(&[DOUBLE.raw()])
        .keywords(Defines, "sub function property class module structure interface enum namespace event type")
        .keywords(Binds, "dim const public private protected friend static for each")
        .keywords(
            Modifies,
            "byval byref optional paramarray shared readonly overrides overridable overloads withevents",
        )
        .keywords(Modifies, "set let get async partial")
        .keywords(Imports, "imports")
        .keywords(Receiver, "me")
        .keywords(Type, "as new")
        .keywords(Uses, "if then else elseif end select case while do loop next to in call return and or not exit with")
        .keywords(Uses, "handles implements inherits")
}

pub fn cobol() -> Language {
    Language::new(Habit::ANY_CASE_KEYWORDS | Habit::HYPHENATED_NAMES)
        .line("*>")
        .quotes(&[DOUBLE.raw(), SINGLE.raw()])
        .oddity("0123456789*/", statements::cobol)
        .keywords(Imports, "copy")
}

pub fn abap() -> Language {
    Language::new(Habit::ANY_CASE_KEYWORDS)
        .line("\"")
        .quotes(&[SINGLE.raw()])
        .oddity("*", statements::margin_comment)
        .keywords(Defines, "data types constants parameters class method methods form report")
}

pub fn batch() -> Language {
    let language = Language::new(Habit::ANY_CASE_KEYWORDS | Habit::BARE_ARGUMENTS | Habit::ASSIGNMENTS);
    ["REM ", "Rem ", "rem ", "@REM ", "@Rem ", "@rem ", "::"]
        .into_iter()
        .fold(language, Language::line)
        .quotes(&[DOUBLE.raw()])
        .oddity("eE:\\", statements::batch)
        .keywords(Defines, "set")
        .keywords(Uses, "if not else exist defined errorlevel for in do goto call exit setlocal endlocal")
}

pub fn vim() -> Language {
    Language::new(Habit::empty())
        .line("\"")
        .line("# ")
        .quotes(&[SINGLE.raw()])
        .oddity("\"", statements::vim_string)
        .oddity("!abcghilmnostvwx", statements::vim_command)
        .keywords(Defines, "function func fun fu def command augroup")
        .keywords(Binds, "let var const final for")
        .keywords(Uses, "if elseif else endif while endwhile endfor endfunction return call execute in")
}
