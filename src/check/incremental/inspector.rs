//! Questions about a text that has been checked.

use std::ops::Range;
use std::sync::Arc;

use crate::check::candidates::Depth;
use crate::check::classify::Classifier;
use crate::check::classify::explain::{self, Explanation};
use crate::check::detect::profile::TextProfile;
use crate::check::detect::reader::Reader;
use crate::check::detect::suspect::Suspects;
use crate::check::detect::{Detector, Scope, Search};
use crate::check::rules::dictionaries::{self, MissClassifier};
use crate::check::rules::filter;
use crate::check::{Checker, Finding, Kind, Options};
use crate::text::{Format, Place};

/// Answers for the text of one update, whatever updates follow. Each answer reads one part again.
pub struct Inspector {
    pub(super) format: Format,
    pub(super) checker: Checker,
    pub(super) options: Arc<Options>,
    pub(super) text: Arc<String>,
    pub(super) part_starts: Vec<usize>,
    pub(super) text_profile: TextProfile,
}

impl Inspector {
    /// Where a reader can start and be sure to read the text at `offset` as the check did.
    pub fn restart_before(&self, offset: usize) -> usize {
        self.starts_up_to(offset).nth(1).unwrap_or(0)
    }

    /// Replacements for the word at `range`, for a finding that came without them.
    pub fn suggestions(&self, range: Range<usize>) -> Vec<String> {
        let suspects = self.suspects_around(range.start, Scope::Unknowns);
        let misses = MissClassifier::new(self.checker.finder(), &self.options, self.text_profile);
        if let Some(suggestions) = misses.suggestions(&suspects, range.start) {
            return suggestions;
        }
        let Some(suspect) = explain::suspect_at(&suspects, &range) else { return Vec::new() };
        let suggestions = self.classifier().suggestions(suspect, suspects.spelling(suspect), Depth::Deep);
        let mut hint = Finding {
            range: suspect.range(),
            kind: Kind::Unknown,
            place: Place::Prose,
            confidence: 0.0,
            safe: false,
            suggestions,
        };
        filter::fit_to_text(&mut hint, &self.text);
        hint.suggestions
    }

    /// The reasoning about the word at `range`, whether or not it is a finding.
    pub fn explain(&self, range: Range<usize>) -> Option<Explanation> {
        if !self.options.use_model {
            return None;
        }
        let [all, raised] = [Scope::All, Scope::Errors].map(|scope| self.suspects_around(range.start, scope));
        explain::explain(&self.classifier(), &all, &raised, &self.text, range)
    }

    fn classifier(&self) -> Classifier<'_> {
        Classifier::new(self.checker.finder(), &self.options, self.text_profile)
    }

    /// The start of the part that holds `offset`, and then of those before it.
    fn starts_up_to(&self, offset: usize) -> impl Iterator<Item = usize> {
        self.part_starts[..self.part_starts.partition_point(|&start| start <= offset)].iter().rev().copied()
    }

    fn suspects_around(&self, offset: usize, scope: Scope) -> Suspects {
        let mut suspects = Suspects::default();
        if let Some(mut end) = self.starts_up_to(offset).next() {
            let mut reader = Reader::new(self.checker.model());
            while end <= offset && end < self.text.len() {
                end = reader.read(self.format, &self.text, end);
            }
            Detector::default().detect(Search { scope, ..Search::default() }, &reader, &self.text, &mut suspects);
            dictionaries::consult(&self.options, &reader, &self.text, &mut suspects);
        }
        suspects
    }
}
