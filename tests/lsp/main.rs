//! Drives the real `spelt lsp` over standard input and output.

mod actions;
mod client;
mod documents;
mod identifiers;
mod limits;
mod project;
mod protocol;
mod random;
mod settings;
mod text;
mod workspace;
