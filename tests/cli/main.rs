//! The command line, through the real binary.

mod add;
mod cache;
mod check;
mod fix;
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
mod suggest;
mod switching;
mod train;
