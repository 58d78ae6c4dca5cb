//! Drives the real `spelt lsp` over standard input and output.

mod actions;
mod baseline;
#[path = "../common/binary.rs"]
mod binary;
mod client;
mod deep;
mod documents;
mod editors;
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
#[cfg(windows)]
mod windows;
mod workspace;
