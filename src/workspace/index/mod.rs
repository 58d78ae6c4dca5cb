//! A workspace's files, read into counts, suspects and findings.
//!
//! Each file becomes an [`Analysis`](crate::check::analysis::Analysis), and every decision keeps a record of the
//! counts that it read. When files change, their old counts are taken out and their new ones added, and only what
//! read a changed count is classified again.
//!
//! [`Index`] does that in memory, one file at a time, for the language server. [`check_files`] does it for all files
//! at once on every core, starting from the saved form that the last run left in the user's cache folder.

mod batch;
mod cache;
mod live;
mod readers;
mod text;

use std::hash::{DefaultHasher, Hash, Hasher};

pub use batch::{CacheUse, Request, check_files};
pub use live::{Checked, Index};
pub use text::TextSummary;

/// A hash that is the same in every run of one program.
pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
