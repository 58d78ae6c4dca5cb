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
// These serve the program, its tests and its fuzz targets. Nothing in them is stable.
#[doc(hidden)]
pub mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod deep;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod lsp;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod text;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod train;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod workspace;

pub use api::{Builder, Checker, Format, TooLarge};
pub use check::{Finding, Kind, Sensitivity};
pub use model::{Dialect, ModelError};
pub use text::Place;
