//! A run of blocks, read once for its counts, its suspects and the rules.

use std::ops::Range;

use super::decided::Decided;
use crate::check::classify::{Classifier, Decision};
use crate::check::counts::Delta;
use crate::check::counts::evidence::{self, Changes, Key};
use crate::check::counts::part::{Counter, PartCounts};
use crate::check::detect::profile::TextProfile;
use crate::check::detect::reader::Reader;
use crate::check::detect::suspect::Suspects;
use crate::check::detect::{Detector, Search};
use crate::check::rules::dictionaries::{self, MissClassifier};
use crate::check::rules::{self, RuleResults};
use crate::check::{Checker, Options};
use crate::model::{Model, Token};
use crate::text::Format;

/// A text, and all that decides how it is read.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub text: &'a str,
    pub format: Format,
    pub checker: &'a Checker,
    /// `None` for a text that is only counted.
    pub options: Option<&'a Options>,
    /// Whether the text's words are among the workspace's counts.
    pub counts: bool,
    /// A part ends with the first block that passes a multiple of this. So a reading that began at a wrong guess
    /// soon cuts the same parts as the true one.
    pub part_bytes: usize,
}

pub(crate) struct Part {
    pub range: Range<usize>,
    /// Where the part began when it was read. The ranges inside it have not moved since.
    read_at: usize,
    /// Its distinct words, if the file can be updated.
    pub(super) tokens: Box<[Token]>,
    pub(super) suspects: Suspects,
    /// The evidence by which [`Self::drop_settled`] has dropped suspects.
    settled_by: Vec<Key>,
    search: Search,
    /// With the evidence that they rest on. `None` if the text must be read again.
    rules: Option<(RuleResults, Vec<Key>)>,
    decided: Decided,
    /// Dictionaries have taken out suspects, and noted the words that they lack.
    has_dictionaries: bool,
    /// The decisions on those words, with the evidence that they rest on.
    missed: Option<(Vec<Decision>, Vec<Key>)>,
}

/// Reads parts. Use one for each thread: it gets quicker as it goes.
pub(crate) struct PartReader {
    reader: Reader,
    counter: Counter,
    detector: Detector,
}

impl PartReader {
    pub fn new(model: &Model) -> Self {
        Self { reader: Reader::new(model), counter: Counter::default(), detector: Detector::default() }
    }

    /// Reads the part at `start`. `ends_early` can end it after any block, given where that ends.
    pub fn read(&mut self, source: &Source, start: usize, ends_early: impl Fn(usize) -> bool) -> (Part, PartCounts) {
        let boundary = (start / source.part_bytes + 1) * source.part_bytes;
        self.read_until(source, start, |end| end >= boundary || ends_early(end))
    }

    /// Reads one of `shares` stretches of a text, for a [`ReadAhead`](super::ReadAhead). The start of a line is only
    /// a guess at where a block starts, so a part counts once the one before it is known to end there.
    pub fn read_share(&mut self, source: &Source, share: usize, shares: usize) -> Vec<(usize, (Part, PartCounts))> {
        let bytes = source.text.as_bytes();
        let line_start = |share: usize| match bytes.len() * share / shares {
            0 => 0,
            from => memchr::memchr(b'\n', &bytes[from..]).map_or(bytes.len(), |at| from + at + 1),
        };
        let (mut start, end, mut parts) = (line_start(share), line_start(share + 1), Vec::new());
        while start < end {
            let (part, counts) = self.read(source, start, |_| false);
            parts.push((std::mem::replace(&mut start, part.range.end), (part, counts)));
        }
        parts
    }

    /// Reads the same text as `part` holds.
    pub(super) fn reread(&mut self, source: &Source, part: &Part) -> (Part, PartCounts) {
        self.read_until(source, part.range.start, |end| end >= part.range.end)
    }

    fn read_until(&mut self, source: &Source, start: usize, is_last: impl Fn(usize) -> bool) -> (Part, PartCounts) {
        let Source { text, format, checker, options, .. } = *source;
        let (search, mut suspects) = (options.map(Options::search).unwrap_or_default(), Suspects::default());
        let (mut end, mut rule_results) = (start, RuleResults::default());
        // A panic may have left some behind.
        self.counter.take();
        let ((), reads) = evidence::record(|| {
            while end < text.len() && (end == start || !is_last(end)) {
                end = self.reader.read(format, text, end);
                if source.counts {
                    self.counter.count(&self.reader);
                }
                if let Some(options) = options {
                    self.detector.detect(search, &self.reader, text, &mut suspects);
                    dictionaries::consult(options, &self.reader, text, &mut suspects);
                    rules::apply(checker.finder(), options, &self.reader, text, &mut rule_results);
                }
            }
        });
        let counts = self.counter.take();
        let is_settled = counts.settles();
        let part = Part {
            range: start..end,
            read_at: start,
            tokens: Box::default(),
            suspects: suspects.compacted(|suspect| !is_settled(suspect)),
            settled_by: Vec::new(),
            search,
            has_dictionaries: options.is_some_and(|options| !options.dictionaries.is_empty()),
            missed: None,
            rules: options.map(|_| (rule_results, reads)),
            decided: Decided::default(),
        };
        (part, counts)
    }
}

impl Part {
    /// Whether [`Self::read_again`] must come before a decision.
    pub fn needs_text(&self) -> bool {
        self.rules.is_none()
    }

    /// Finds the suspects and applies the rules anew. The text is the same as before.
    pub fn read_again(&mut self, source: &Source, reader: &mut PartReader) {
        let (part, _) = reader.reread(source, self);
        *self = Self { tokens: std::mem::take(&mut self.tokens), ..part };
    }

    /// Frees the suspects that the files counted so far settle. Only [`Self::decide_once`] may follow.
    pub fn drop_settled(&mut self, counted: &Delta) {
        let settled = self.suspects.list.iter().filter(|suspect| counted.settles(suspect));
        let settled: foldhash::HashSet<_> = settled.map(|suspect| Key::word(suspect.token)).collect();
        if !settled.is_empty() {
            self.suspects = self.suspects.compacted(|suspect| !counted.settles(suspect));
            self.settled_by = settled.into_iter().collect();
        }
    }

    /// Forgets what depended on the old options.
    pub fn change_options(&mut self, options: &Options) {
        let suspects_suffice = options.search() == self.search && !options.has_word_rules() && !self.has_dictionaries;
        self.rules = suspects_suffice.then(Default::default);
        self.forget_decisions();
    }

    pub(super) fn forget_decisions(&mut self) {
        (self.decided, self.missed) = (Decided::default(), None);
    }

    pub(super) fn invalidate(&mut self, changes: &Changes) -> bool {
        self.rules.take_if(|(_, reads)| changes.touches(reads)).is_some()
            | self.missed.take_if(|(_, reads)| changes.is_total() || changes.touches(reads)).is_some()
            | self.decided.invalidate(changes)
    }

    /// Classifies the suspects that have no valid decision, and gives all decisions.
    pub fn decide(&mut self, checker: &Checker, options: &Options, profile: TextProfile) -> Vec<Decision> {
        if options.use_model {
            self.decided.update(&Classifier::new(checker.finder(), options, profile), &self.suspects);
        }
        if self.has_dictionaries && self.missed.is_none() {
            self.missed = Some(evidence::record(|| {
                MissClassifier::new(checker.finder(), options, profile).decisions(&self.suspects)
            }));
        }
        let missed = self.missed.iter().flat_map(|(decisions, _)| decisions);
        self.with_rules(self.decided.decisions().chain(missed).cloned().collect())
    }

    /// Classifies every suspect and remembers nothing. An enclosing [`evidence::record`] sees all the evidence.
    pub fn decide_once(&self, checker: &Checker, options: &Options, profile: TextProfile) -> Vec<Decision> {
        evidence::replay(&self.settled_by);
        self.with_rules(checker.decisions(&self.suspects, options, profile))
    }

    /// Adds what the rules said, and moves the ranges to where the part now stands.
    fn with_rules(&self, decisions: Vec<Decision>) -> Vec<Decision> {
        let (results, reads) = self.rules.as_ref().expect("a part that needs its text is read again first");
        evidence::replay(reads);
        let mut decisions = results.apply(decisions);
        for range in decisions.iter_mut().map(|decision| &mut decision.finding.range) {
            *range = range.start + self.range.start - self.read_at..range.end + self.range.start - self.read_at;
        }
        decisions
    }
}
