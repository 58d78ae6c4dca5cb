//! Turns findings into edits: which are safe, and how they are applied. Every front end uses it.

pub mod edit;
pub(crate) mod safety;
