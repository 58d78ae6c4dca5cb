//! All that is particular to English. The lists here are the tokenizer's, and are separated by single spaces.
// spelt:off

mod forms;
mod sounds;
mod words;

pub use forms::*;
pub use sounds::*;
pub use words::*;

/// The primary subtag of the language.
pub const TAG: &str = "en";

/// Words whose full stop does not end a sentence.
pub const ABBREVIATIONS: &str =
    "al approx cf Dr eg Eq eq esp Fig fig ie incl Jr Mr Mrs Ms pp Prof resp Sr St viz Vol vs";

/// The abbreviation that ends a sentence as often as not.
pub const ET_CETERA: &[u8] = b"etc";

/// The capital that is a word, and so no initial.
pub const PRONOUN_I: u8 = b'I';

/// What makes an ordinal of a variable, as in `n-th`, `kth` and `$n$th`.
pub const ORDINAL_ENDING: &str = "th";

/// What a hyphen attaches to code or a number, as in `grep-ed` and `2-nd`.
pub const HYPHENATED_ENDINGS: &str = "th st nd rd ed ing ish es";

/// Endings of more than three letters that are attached to code with no hyphen.
pub const LONG_ENDINGS: &str = "able";

/// What inflects an acronym, as in `URLs` and `XORed`.
pub const ACRONYM_ENDINGS: &str = "s es ed ing";

/// Endings in brackets that leave a whole word before them, as in `file(s)`.
pub const OPTIONAL_ENDINGS: &str = "s es ies ed";

/// The end of a negative contraction.
pub const NEGATION: &str = "'t";
