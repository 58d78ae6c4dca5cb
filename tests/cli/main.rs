//! The command line, through the real binary.

mod add;
mod baseline;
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
mod project;
mod reports;
mod settings;
mod since;
mod skipped;
mod suggest;
mod switching;
mod train;
