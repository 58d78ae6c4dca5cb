//! An open document, read and classified again only where it changes.

mod inspector;
mod threads;

use std::ops::Range;
use std::sync::Arc;

pub use inspector::Inspector;

use crate::check::analysis::{Analysis, PartReader, Source};
use crate::check::classify::explain::Explanation;
use crate::check::counts::Delta;
use crate::check::rules::filter;
use crate::check::{Checker, Finding, Options};
use crate::text::Format;

/// An edit reads two or three parts again, and visits all the others. This is about a paragraph or two.
const PART_BYTES: usize = 512;
/// Typing meets a new word with nearly every key, so the reader's lexicon starts afresh after this many updates.
const UPDATES_PER_READER: usize = 4096;

/// An open document. Each update reads and classifies again only what changed since the last.
pub struct IncrementalChecker {
    format: Format,
    state: Option<State>,
}

struct State {
    /// As the text and the options have it read.
    format: Format,
    checker: Checker,
    options: Arc<Options>,
    reader: PartReader,
    updates: usize,
    text: Arc<String>,
    analysis: Analysis,
}

impl IncrementalChecker {
    pub fn new(format: Format) -> Self {
        Self { format, state: None }
    }

    /// The findings of [`Checker::check`], but for its last step, which reads the whole text: pass them through
    /// [`confirm`](crate::check::fix::confirm) before trusting `safe`. A new checker or `Arc` of options is noticed.
    pub fn update(&mut self, checker: &Checker, text: Arc<String>, options: &Arc<Options>) -> Vec<Finding> {
        let format = options.format_for(self.format, &text);
        // Taken, so that a panic leaves nothing half updated.
        let kept = self.state.take().filter(|state| state.checker.is(checker) && Arc::ptr_eq(&state.options, options));
        let source =
            Source { text: &text, format, checker, options: Some(options), counts: false, part_bytes: PART_BYTES };
        let (reader, updates, mut analysis) = match kept.filter(|state| state.format == format) {
            Some(State { mut reader, updates, text: old, mut analysis, .. }) => {
                if updates % UPDATES_PER_READER == 0 {
                    reader = PartReader::new(checker.model());
                }
                analysis.update(&old, &source, &mut reader, &mut Delta::default());
                (reader, updates + 1, analysis)
            }
            None => {
                let mut reader = PartReader::new(checker.model());
                let analysis = threads::analyse(&source, &mut reader);
                (reader, 1, analysis)
            }
        };
        let findings = filter::findings(analysis.decisions(&source), &text, format, options);
        let (checker, options) = (checker.clone(), options.clone());
        self.state = Some(State { format, checker, options, reader, updates, text, analysis });
        findings
    }

    /// Whether any of the last update's text lay past [`crate::text::MAX_NESTING`].
    pub fn is_too_deep(&self) -> bool {
        self.state.as_ref().is_some_and(|state| state.analysis.is_too_deep())
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// Answers questions about the last update's text; `None` before the first update.
    pub fn inspector(&self) -> Option<Inspector> {
        let State { format, checker, options, text, analysis, .. } = self.state.as_ref()?;
        Some(Inspector {
            format: *format,
            checker: checker.clone(),
            options: options.clone(),
            text: text.clone(),
            part_starts: analysis.parts.iter().map(|part| part.range.start).collect(),
            text_profile: analysis.profile(),
        })
    }

    /// The reasoning about the word at `range` of the last update's text, whether or not it is a finding.
    pub fn explain(&self, range: Range<usize>) -> Option<Explanation> {
        self.inspector()?.explain(range)
    }
}
