//! The language server: ropes, positions, diagnostics and code actions.

use std::path::PathBuf;
use std::process::ExitCode;

/// Serves one client on standard input and output. `model` overrides the `model` setting.
pub fn serve(_model: Option<PathBuf>) -> ExitCode {
    unimplemented!()
}
