//! Languages of numerical work and of hardware.
// spelt:off

use super::{DOUBLE, SINGLE, slashes};
use crate::text::code::language::Role::{Binds, Defines, DefinesPrevious, Imports, Modifies, Type, Uses};
use crate::text::code::language::{Habit, Language, Quote};
use crate::text::code::oddities::{self, statements};

pub fn fortran() -> Language {
    Language::new(Habit::ANY_CASE_KEYWORDS | Habit::TYPE_FIRST | Habit::SIZED_TYPES)
        .line("!")
        .quotes(&[DOUBLE.raw(), SINGLE.raw()])
        .keywords(Defines, "program module subroutine function interface")
        .keywords(Imports, "use include")
        .keywords(Type, "integer real logical character complex precision type class")
        .keywords(Uses, "call if then else elseif do while end endif enddo select case return print write read")
        .keywords(Uses, "implicit external intrinsic contains goto go to continue stop double exit cycle")
}

pub fn fixed_fortran() -> Language {
    fortran().oddity("Cc*", statements::margin_comment)
}

pub fn verilog() -> Language {
    slashes(Habit::TYPE_FIRST | Habit::SIZED_TYPES)
        .quotes(&[DOUBLE])
        .oddity("'", oddities::character)
        .keywords(Defines, "module interface package program class define property sequence covergroup")
        .keywords(Imports, "import include")
        .keywords(Type, "input output inout wire reg logic bit byte int integer real time signed unsigned void")
        .keywords(Type, "parameter localparam genvar function task")
        .keywords(Modifies, "typedef enum struct packed automatic static virtual")
        .keywords(Uses, "assign always always_ff always_comb always_latch initial begin end if else case default for")
        .keywords(Uses, "posedge negedge or return extends generate ifdef ifndef endif")
        .keywords(Uses, "endmodule endcase endfunction endtask endgenerate endclass endpackage endinterface")
}

pub fn vhdl() -> Language {
    super::wordy::ada()
        .block("/*", "*/")
        .keywords(Defines, "entity architecture component port generic alias")
        .keywords(Binds, "signal variable")
        .keywords(Imports, "library")
        .keywords(Uses, "downto map process")
}

pub fn assembly() -> Language {
    Language::new(Habit::ANY_CASE_KEYWORDS | Habit::FIELDS | Habit::KEYWORD_LAST)
        .line(";")
        .line("//")
        .line("# ")
        .line("##")
        .line("@ ")
        .block("/*", "*/")
        .quotes(&[DOUBLE, SINGLE])
        .oddity(";.%", statements::assembly)
        .keywords(Defines, "define")
        .keywords(Imports, "include")
        .keywords(DefinesPrevious, "equ db dw dd dq resb resw resd resq proc macro")
}

pub fn matlab() -> Language {
    Language::new(Habit::ASSIGNMENTS | Habit::RESULTS_FIRST)
        .line("%")
        .line("#")
        .block("%{", "%}")
        .quotes(&[DOUBLE.raw(), SINGLE.raw()].map(|quote| Quote { verbatim: false, ..quote }))
        .oddity("'.", statements::matlab)
        .keywords(Defines, "function classdef")
        .keywords(Binds, "for parfor global persistent")
        .keywords(Imports, "import")
        .keywords(Uses, "if elseif else end while switch case otherwise try catch return break continue")
}

pub fn sas() -> Language {
    Language::new(Habit::ANY_CASE_KEYWORDS | Habit::ASSIGNMENTS)
        .block("/*", "*/")
        .quotes(&[DOUBLE.raw(), SINGLE.raw()])
        .oddity("*", statements::statement_comment)
        .keywords(Defines, "data macro let generate local")
        .keywords(Uses, "proc run if then else do end set by")
}
