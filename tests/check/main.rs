//! The model and the checker, through the library.

mod accuracy;
mod annotated;
mod decisions;
mod directives;
mod incremental;
mod index;
mod model;
mod search;
mod sentences;
mod words;
mod workspace;

use std::path::Path;

use proptest::test_runner::{Config, RngSeed};
use spelt::internals::check::{Checker, Counts, Learner};
use spelt::internals::model::Model;
use spelt::internals::text::Format;

fn format_of(name: &str) -> Format {
    Format::choose(None, Some(Path::new(name)), "")
}

fn counts_of(files: &[(&str, &str)]) -> Counts {
    let mut learner = Learner::new(&Model::english());
    files.iter().for_each(|(name, text)| learner.count(text, format_of(name)));
    learner.finish()
}

fn checker_of(files: &[(&str, &str)]) -> Checker {
    Checker::new(Model::english(), counts_of(files))
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}
