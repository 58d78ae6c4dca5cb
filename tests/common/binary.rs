//! Which program the tests drive.

/// Cargo's build, unless `SPELT` names another, such as a release build for the slow tests.
pub fn path() -> String {
    std::env::var("SPELT").unwrap_or_else(|_| env!("CARGO_BIN_EXE_spelt").into())
}
