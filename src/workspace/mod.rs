//! Roots, the file walk, settings, word lists and counts, shared by both front ends.
//!
//! A front end finds a root with [`find_root`], loads its [`Settings`], gets its files from [`list`], and hands
//! them to the [`index`]. Paths are absolute and free of `.` and `..` (see [`absolute`]), and those inside a
//! workspace start with its root as it was given.

pub mod baseline;
pub mod commit;
mod document;
pub mod fix;
pub mod git;
mod hunspell;
mod ignores;
mod imports;
pub mod index;
mod problem;
mod root;
mod saved_report;
mod scope;
mod settings;
mod vendored;
mod walk;
mod words;
mod write;

pub use document::{Document, MAX_FINDINGS, Unread, check_name, is_commit_message, read_as, read_bytes};
pub use index::{Checked, Index};
pub use problem::{Level, Problem};
use root::user_words_file;
pub use root::{SETTINGS_FILE, WORDS_FILE, absolute, escapes, find_root, loose_root, real_path, root_of, user_folder};
pub use scope::{Scope, list};
pub use settings::{
    FindingKind, Flags, Settings, Severity, Sources, has_pyproject_table, is_everyday, load_model, schema,
};
pub use walk::{EXCLUDED, File, Limits, Listing, MAX_DEPTH, PathFilter, Skip, affects_walk};
pub use words::{WordList, add_words, list_words, remove_words};
pub use write::{WriteError, overwrite, replace};
