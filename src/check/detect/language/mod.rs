//! Tells text in the model's language (native) from text in another (foreign).
//!
//! `passage` weighs the words of each sentence, `file` adds what the rest of the file and its path say, and `slips`
//! settles what is still in doubt by trying to correct it. `tag` and `path` name languages.

mod path;
mod slips;
mod tag;

pub(crate) use slips::is_foreign;
pub use tag::Language;
