//! Deep checking as a library. The tests that are ignored need the real model: `tests/deep/run.sh` runs them.
#![cfg(feature = "deep")]

mod questions;
mod reference;
