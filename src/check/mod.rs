//! Words, a model and the workspace's counts in; findings out. No I/O.
//!
//! The folders follow the data: `detect` picks suspects, `candidates` ranks their corrections, `classify` gives each
//! a probability, `rules` applies what the user asked for, and `fix` turns findings into edits.

pub(crate) mod analysis;
pub(crate) mod candidates;
pub(crate) mod classify;
pub(crate) mod counts;
pub(crate) mod detect;
mod finding;
pub mod fix;
pub(crate) mod incremental;
mod options;
pub(crate) mod rules;

use std::sync::Arc;

use candidates::Finder;
pub use classify::explain::{Explanation, Reasons};
pub use classify::shortlist::Shortlisted;
use classify::{Classifier, Decision};
pub use counts::Counts;
pub use counts::learner::Learner;
pub use detect::language::Language;
use detect::profile::TextProfile;
pub use detect::suspect::Suspects;
use detect::{Detector, RealWords, Search, reader};
pub use finding::{Finding, Kind};
pub use incremental::IncrementalChecker;
pub use options::{Dictionary, Options, Sensitivity, Unknowns, fold};
use rules::dictionaries::MissClassifier;
pub use rules::directives::{Unused, ignore_in_file, unused_directives};
use rules::filter;
pub use rules::filter::accepted_as;
pub use rules::{Counterparts, IgnorePattern, Phrases, Subject};

use crate::model::Model;
use crate::text::Format;

impl Options {
    /// A search that spends nothing on wrong words if they are not reported.
    pub(crate) fn search(&self) -> Search {
        let real_words = if self.kinds.contains(&Kind::WrongWord) { RealWords::AsUsual } else { RealWords::NotAtAll };
        Search { scope: self.scope(), real_words }
    }
}

/// A model and one workspace's counts. Cheap to clone, and shared between threads.
#[derive(Clone)]
pub struct Checker(Arc<Finder>);

impl Checker {
    /// The counts must have been made with this model.
    pub fn new(model: Model, counts: Counts) -> Self {
        Self(Arc::new(Finder::new(model, counts)))
    }

    /// The same model with new counts. Candidates whose evidence is the same in both are not searched for again.
    pub fn with_counts(&self, counts: Counts) -> Self {
        Self(Arc::new(self.0.with_counts(counts)))
    }

    /// The model that it judges by.
    pub fn model(&self) -> &Model {
        &self.0.model
    }

    /// The workspace's counts.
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
        self.check_by(options.search(), text, format, options, |suspects| {
            self.decisions(suspects, options, suspects.profile.rounded())
        })
    }

    /// The same, with a second opinion: `revise` sees the findings in running text, and the real words whose log odds
    /// of being an error are at least `floor`. It can add findings and reorder fixes, but removes none. With
    /// `options.is_deep`, doubtful wrong words are not findings until it says so.
    pub fn check_revised(
        &self,
        text: &str,
        format: Format,
        options: &Options,
        floor: f32,
        revise: impl FnOnce(&mut [Shortlisted]),
    ) -> Vec<Finding> {
        let mut search = options.search();
        if search.real_words == RealWords::AsUsual {
            search.real_words = RealWords::Widely;
        }
        self.check_by(search, text, format, options, |suspects| {
            let profile = suspects.profile.rounded();
            let mut decisions = Classifier::new(&self.0, options, profile).revised_decisions(suspects, floor, revise);
            decisions.extend(MissClassifier::new(&self.0, options, profile).decisions(suspects));
            decisions
        })
    }

    fn check_by(
        &self,
        search: Search,
        text: &str,
        format: Format,
        options: &Options,
        classify: impl FnOnce(&Suspects) -> Vec<Decision>,
    ) -> Vec<Finding> {
        let format = options.format_for(format, text);
        let (mut suspects, mut rule_results) = (Suspects::default(), rules::RuleResults::default());
        let mut detector = Detector::default();
        reader::Reader::new(self.model()).read_all(format, text, |reader| {
            detector.detect(search, reader, text, &mut suspects);
            rules::dictionaries::consult(options, reader, text, &mut suspects);
            rules::apply(&self.0, options, reader, text, &mut rule_results);
        });
        self.findings_from(rule_results.apply(classify(&suspects)), text, format, options)
    }

    /// The last step of every check: applies directives and accepted words, and confirms which fixes are safe.
    pub(crate) fn findings_from(
        &self,
        decisions: Vec<Decision>,
        text: &str,
        format: Format,
        options: &Options,
    ) -> Vec<Finding> {
        let mut findings = filter::findings(decisions, text, format, options);
        fix::confirm(self.model(), format, text, &mut findings);
        findings
    }

    /// The model's decisions and the dictionaries', in a file of that profile.
    fn decisions(&self, suspects: &Suspects, options: &Options, profile: TextProfile) -> Vec<Decision> {
        let mut decisions = Classifier::new(&self.0, options, profile).decisions(suspects);
        decisions.extend(MissClassifier::new(&self.0, options, profile).decisions(suspects));
        decisions
    }
}
