//! Tells text in the model's language (native) from text in another (foreign).
//!
//! `evidence` weighs one word, `passage` adds up neighbours and `sums` the file. `file` joins those with what the
//! path and markup say, and `slips` settles what is still in doubt by trying to correct it. `tag` and `path` name
//! languages.

mod evidence;
mod file;
mod markup;
mod passage;
mod path;
mod slips;
mod sums;
mod tag;
mod unchecked;

pub(crate) use file::FileLanguage;
pub(crate) use passage::{Passage, Passages};
pub(crate) use sums::{LanguageProfile, LanguageSums};
pub use tag::Language;
pub(crate) use unchecked::unchecked;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A letter without its accent.
pub(crate) fn unaccented(letter: char) -> char {
    match letter {
        // Unicode does not take these apart.
        'ł' => 'l',
        'ø' => 'o',
        'đ' => 'd',
        'ı' => 'i',
        _ if letter.is_ascii() => letter,
        _ => {
            let mut parts = std::iter::once(letter).nfd();
            parts.next().filter(|_| parts.all(is_combining_mark)).unwrap_or(letter)
        }
    }
}
