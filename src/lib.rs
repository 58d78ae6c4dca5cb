//! A spell checker for prose and source code that judges each word by its context.
//!
//! `docs/architecture.md` says what each module does, and what it does not know.

pub mod check;
pub mod cli;
pub mod lsp;
pub mod model;
pub mod text;
pub mod train;
pub mod workspace;
