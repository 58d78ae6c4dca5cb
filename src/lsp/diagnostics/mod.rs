//! What the editor underlines.

pub mod problems;
pub mod render;
pub mod store;
pub mod typing;
