//! A spell checker for prose and source code that judges each word by its context.
//!
//! With `default-features = false` this is a library that does no I/O, and builds for WebAssembly.
//!
//! ```
//! use spelt::{Checker, Format};
//!
//! let text = "I wich you luck. Use the file wich is newer.";
//! let findings = Checker::new().check(text, Format::PLAIN)?;
//! let fixes: Vec<&str> = findings.iter().map(|finding| finding.suggestions[0].as_str()).collect();
//! assert_eq!(fixes, ["wish", "which"]);
//! # Ok::<(), spelt::TooLarge>(())
//! ```

// spelt:ignore wich

// Much of the checker serves only the program.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
mod check;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod deep;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
#[cfg(feature = "cli")]
mod lsp;
mod model;
mod text;
#[cfg(feature = "cli")]
mod train;
#[cfg(feature = "cli")]
mod workspace;

pub use api::{Builder, Checker, Format, TooLarge};
pub use check::{Finding, Kind, Sensitivity};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
pub use model::{Dialect, ModelError};
pub use text::Place;
