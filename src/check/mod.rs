//! Words, a model and the workspace's counts in; findings out. No I/O.
//!
//! A `reader` looks words up, the `sieve` keeps the few that raise a doubt, the `judge` weighs each doubt's
//! `candidates` and `signals`, and `report` fits the verdicts to the text and the user's wishes.

pub(crate) mod candidates;
mod counts;
mod directives;
pub(crate) mod doubt;
mod draft;
mod explain;
mod finding;
mod foreign;
mod house;
pub(crate) mod judge;
mod learner;
pub(crate) mod lexicon;
mod options;
mod profile;
pub(crate) mod ranking;
mod reader;
mod report;
mod safety;
pub(crate) mod sentence;
mod shape;
mod sieve;
pub(crate) mod signals;

use std::sync::Arc;

use candidates::Finder;
pub use counts::Counts;
pub use doubt::Doubts;
pub use draft::Draft;
pub use explain::{Explanation, Reasons};
pub use finding::{Finding, Kind};
use judge::{Judge, Verdict};
pub use learner::Learner;
pub use options::{Dictionary, Options, Sensitivity, Unknowns, fold};
use sieve::{Mesh, Sieve};

use crate::model::Model;
use crate::text::Format;

/// The verdicts on one file's doubts.
pub struct Verdicts {
    /// `None` where the options ask about more words than the doubts hold.
    list: Option<Vec<Verdict>>,
    format: Format,
    checksum: u32,
}

impl Verdicts {
    /// The file has no findings, so its text is not needed again.
    pub fn is_clean(&self) -> bool {
        self.list.as_ref().is_some_and(Vec::is_empty)
    }
}

/// A model and one workspace's counts. Cheap to clone, and shared between threads.
#[derive(Clone)]
pub struct Checker(Arc<Finder>);

impl Checker {
    pub fn new(model: Model, counts: Counts) -> Self {
        Self(Arc::new(Finder::new(model, counts)))
    }

    /// The same model with new counts.
    pub fn with_counts(&self, counts: Counts) -> Self {
        Self::new(self.model().clone(), counts)
    }

    pub fn model(&self) -> &Model {
        &self.0.model
    }

    pub fn counts(&self) -> &Counts {
        &self.0.counts
    }

    pub(crate) fn finder(&self) -> &Finder {
        &self.0
    }

    fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Checks a text, honouring its `spelt:` comments and those of other checkers.
    pub fn check(&self, text: &str, format: Format, options: &Options) -> Vec<Finding> {
        let (mut doubts, mut rulings) = (Doubts::new(format), house::Rulings::default());
        let mut sieve = Sieve::new(options.mesh());
        reader::Reader::new(self.model()).read_all(format, text, |reader| {
            sieve.sift(reader, text, &mut doubts);
            house::rule(&self.0, options, reader, text, &mut rulings);
        });
        report::findings(rulings.apply(self.verdicts(&doubts, options)), text, format, options)
    }

    /// The first half of `check`, for a file that has been learned.
    pub fn judge(&self, doubts: &Doubts, options: &Options) -> Verdicts {
        let doubts_suffice = options.mesh() == Mesh::Slips && !options.has_house_rules();
        let list = doubts_suffice.then(|| self.verdicts(doubts, options));
        Verdicts { list, format: doubts.format, checksum: doubts.checksum }
    }

    /// The second half of `check`. A text that has changed since it was learned is checked afresh.
    pub fn findings(&self, verdicts: Verdicts, text: &str, options: &Options) -> Vec<Finding> {
        match verdicts.list {
            Some(list) if crc32fast::hash(text.as_bytes()) == verdicts.checksum => {
                report::findings(list, text, verdicts.format, options)
            }
            _ => self.check(text, verdicts.format, options),
        }
    }

    fn verdicts(&self, doubts: &Doubts, options: &Options) -> Vec<Verdict> {
        Judge::new(&self.0, options, doubts.profile.tone()).verdicts(doubts)
    }
}
