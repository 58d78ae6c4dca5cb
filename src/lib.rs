//! A spell checker for prose and source code that judges each word by its context.
//!
//! `docs/architecture.md` says what each module does, and what it does not know.

pub mod check;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "cli")]
pub mod deep;
#[cfg(feature = "cli")]
pub mod lsp;
pub mod model;
pub mod text;
#[cfg(feature = "cli")]
pub mod train;
#[cfg(feature = "cli")]
pub mod workspace;
