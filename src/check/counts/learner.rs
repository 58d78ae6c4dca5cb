//! Counts whole texts, for callers that have no index.

use super::part::{Counter, PartCounts};
use super::{Counts, Delta};
use crate::check::detect::reader::Reader;
use crate::check::detect::suspect::Suspects;
use crate::check::detect::{Detector, Search};
use crate::model::Model;
use crate::text::Format;

/// Counts the words of many files. Use one for each thread: it gets quicker as it goes.
pub struct Learner {
    reader: Reader,
    counter: Counter,
    delta: Delta,
}

impl Learner {
    /// Its counts will be valid for this model only.
    pub fn new(model: &Model) -> Self {
        Self { reader: Reader::new(model), counter: Counter::default(), delta: Delta::default() }
    }

    /// Counts a file and notes its suspects, which stay valid whatever happens to other files' counts.
    pub fn learn(&mut self, text: &str, format: Format) -> Suspects {
        let mut suspects = Suspects::default();
        let mut detector = Detector::default();
        let is_settled =
            self.read(text, format, |reader| detector.detect(Search::default(), reader, text, &mut suspects)).settles();
        suspects.compacted(|suspect| !is_settled(suspect))
    }

    /// Counts a file that will not be checked. Quicker than `learn`.
    pub fn count(&mut self, text: &str, format: Format) {
        self.read(text, format, |_| {});
    }

    /// The counts of all the files.
    pub fn finish(self) -> Counts {
        let mut counts = Counts::default();
        counts.apply(self.delta);
        counts
    }

    fn read(&mut self, text: &str, format: Format, mut visit: impl FnMut(&Reader)) -> PartCounts {
        self.reader.read_all(format, text, |reader| {
            self.counter.count(reader);
            visit(reader);
        });
        let counts = self.counter.take();
        self.delta.add_file(std::slice::from_ref(&counts));
        counts
    }
}
