//! The command line, through the real binary.

mod add;
mod baseline;
#[path = "../common/binary.rs"]
mod binary;
mod cache;
mod check;
mod deep;
mod fix;
mod ignores;
mod interactive;
mod languages;
mod layers;
mod limits;
#[cfg(unix)]
mod links;
mod platforms;
mod project;
mod reports;
mod settings;
mod since;
mod skipped;
mod suggest;
mod switching;
mod train;
