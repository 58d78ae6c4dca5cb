//! Fixes that need the whole workspace: whether anything depends on a spelling, and renames.

mod dependencies;
mod neighbours;
mod origin;
mod rename;
mod texts;

pub use dependencies::Dependencies;
pub use rename::{Change, Obstacle, Renaming, write_changes};
pub use texts::{Buffer, Source, Texts};

pub use crate::check::fix::spellings;
