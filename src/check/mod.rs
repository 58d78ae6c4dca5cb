//! Words, a model and the workspace's counts in; findings out. No I/O.
#![allow(unused_variables)]

mod finding;
mod options;

use std::sync::Arc;

pub use finding::{Finding, Kind};
pub use options::{Dictionary, Options, Sensitivity, Unknowns, fold};

use crate::model::Model;
use crate::text::Format;

/// How a set of files writes. Sums do not depend on order.
#[derive(Clone, Default)]
pub struct Counts;

impl Counts {
    pub fn add(&mut self, other: &Self) {}
    /// Takes out counts that were added before.
    pub fn subtract(&mut self, other: &Self) {}
    /// For a disposable cache: valid only for this program and model.
    pub fn to_bytes(&self) -> Vec<u8> {
        Vec::new()
    }
    /// `None` for damaged bytes.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        None
    }
}

/// The words of one file that need a verdict, with their context. Far smaller than the text.
pub struct Doubts;

/// Counts the words of many files. Use one for each thread: it gets quicker as it goes.
pub struct Learner;

impl Learner {
    pub fn new(model: &Model) -> Self {
        Self
    }
    /// Counts a file and notes its doubts, which stay valid whatever happens to the counts.
    pub fn learn(&mut self, text: &str, format: Format) -> Doubts {
        Doubts
    }
    /// Counts a file that will not be checked. Quicker than `learn`.
    pub fn count(&mut self, text: &str, format: Format) {}
    pub fn finish(self) -> Counts {
        Counts
    }
}

/// The verdicts on one file's doubts.
pub struct Verdicts;

impl Verdicts {
    /// The file has no findings, so its text is not needed again.
    pub fn is_clean(&self) -> bool {
        true
    }
}

/// A model and one workspace's counts. Cheap to clone, and shared between threads.
#[derive(Clone)]
pub struct Checker;

impl Checker {
    pub fn new(model: Model, counts: Counts) -> Self {
        Self
    }
    /// The same model with new counts, keeping what it has found out about words.
    pub fn with_counts(&self, counts: Counts) -> Self {
        Self
    }
    pub fn model(&self) -> &Model {
        &Model
    }
    pub fn counts(&self) -> &Counts {
        &Counts
    }
    /// Checks a text, honouring its `spelt:` comments and those of other checkers.
    pub fn check(&self, text: &str, format: Format, options: &Options) -> Vec<Finding> {
        Vec::new()
    }
    /// The first half of `check`, for a file that has been learned.
    pub fn judge(&self, doubts: &Doubts, options: &Options) -> Verdicts {
        Verdicts
    }
    /// The second half of `check`. A text that has changed since it was learned is checked afresh.
    pub fn findings(&self, verdicts: Verdicts, text: &str, options: &Options) -> Vec<Finding> {
        Vec::new()
    }
}

/// Why a word was judged as it was.
#[derive(Clone, Debug)]
pub struct Explanation {
    pub word: String,
    /// Whether the vocabulary has the word.
    pub known: bool,
    /// The probability that the word is a mistake.
    pub confidence: f32,
    /// How often the workspace uses the word, and in how many files.
    pub uses: u32,
    pub files: u32,
    /// Best first.
    pub candidates: Vec<Reasons>,
}

/// One candidate. The three contributions are base-10 logarithms whose sum ranks the candidates.
#[derive(Clone, Debug)]
pub struct Reasons {
    pub word: String,
    /// The probability of this candidate, given that the word is a mistake.
    pub probability: f32,
    pub context: f32,
    pub slip: f32,
    pub workspace: f32,
}

/// An open document. Each update reads and judges again only what changed since the last.
pub struct Draft;

impl Draft {
    pub fn new(format: Format) -> Self {
        Self
    }
    /// The same findings as [`Checker::check`]. A different checker or `Arc` of options is noticed.
    pub fn update(&mut self, checker: &Checker, text: Arc<String>, options: &Arc<Options>) -> Vec<Finding> {
        Vec::new()
    }
    /// Replacements for the word at `range` of the last update's text, for a hint that came without them.
    pub fn suggestions(&self, range: std::ops::Range<usize>) -> Vec<String> {
        Vec::new()
    }
    /// The reasoning about the word at `range` of the last update's text, whether or not it is a finding.
    pub fn explain(&self, range: std::ops::Range<usize>) -> Option<Explanation> {
        None
    }
}
