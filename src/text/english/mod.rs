//! All that is particular to English. The lists here are the tokenizer's, and are separated by single spaces.
// spelt:off

pub mod coinage;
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
pub const OPTIONAL_ENDINGS: &str = "s es ed d ing";

/// The end of a negative contraction.
pub const NEGATION: &str = "'t";

/// Endings in brackets that may leave only a stem before them, as in `categor(ies)`.
pub const STEM_ENDINGS: &str = "y ies ied ves ices ae ise ize";

/// Prefixes in brackets that leave a whole word after them, as in `(un)install`.
pub const OPTIONAL_PREFIXES: &str = "un re de dis non pre sub in mis co";

/// What follows the apostrophe of a contraction.
pub const CONTRACTION_ENDINGS: &str = "t s d m ll re ve";

/// Contractions without their apostrophe, which a hasty hand types after them.
pub const BARE_CONTRACTIONS: &str = "aint arent cant couldnt didnt doesnt dont hadnt hasnt havent isnt mustnt neednt \
    shouldnt wasnt werent wont wouldnt thats whats theres heres youre theyre youve theyve weve youll theyll";

/// The words of one letter.
pub const ONE_LETTER_WORDS: &[u8] = b"aAI";

/// Words that stand between two variables, as in `a and b`.
pub const CONNECTIVES: &str = "and or to by with than from into over of in is equals plus minus times";

/// Words that follow a singular subject and do not end in `s`.
pub const MODALS: &str = "must may should";

/// Words that follow a verb at the start of a sentence, and seldom follow the name of a function.
pub const DETERMINERS: &str = "the a an all any each every this these those your our its their it them";

/// What is left of a word in dialect after its opening apostrophe, as in `'cause`.
pub const CLIPPED_STARTS: &str = "cause cos em bout til tis twas twere twill twould ere im er ad ave ow ouse ead \
    tween neath fore gainst nuff n round spose";

/// What is left of a word in dialect before its closing apostrophe, as in `o'`.
pub const CLIPPED_ENDS: &str = "o an ol th t wi d y jus mos";

/// The ending of a participle in dialect, as in `goin'`.
pub const CLIPPED_PARTICIPLE: &[u8] = b"in";
/// What programmers join to a noun, as in `userid`.
pub const IDENTIFIER_ENDING: &str = "id";

/// Words that end in `s` and may follow the pronoun `I`.
pub const AFTER_PRONOUN_I: &str = "was always sometimes perhaps thus";
