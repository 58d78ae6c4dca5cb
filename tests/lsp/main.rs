//! Drives the real `spelt lsp` over standard input and output.

mod actions;
mod baseline;
mod client;
mod deep;
mod documents;
mod folders;
mod identifiers;
mod limits;
mod notebooks;
mod project;
mod protocol;
mod random;
mod settings;
mod text;
mod typing;
mod workspace;
