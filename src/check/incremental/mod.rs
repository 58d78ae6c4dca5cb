//! An open document, read and classified again only where it changes.

mod block;
mod inspector;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use block::{Block, Source};
pub use inspector::Inspector;

use crate::check::analysis::unchanged_ends;
use crate::check::classify::Decision;
use crate::check::classify::explain::Explanation;
use crate::check::detect::Detector;
use crate::check::detect::profile::{ProfileSums, TextProfile};
use crate::check::detect::reader::Reader;
use crate::check::rules::filter;
use crate::check::{Checker, Finding, Options};
use crate::text::Format;

/// Typing meets a new word with nearly every key, so the lexicon starts afresh after this many more.
const SPARE_WORDS: usize = 4096;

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
    reader: Reader,
    text: Arc<String>,
    blocks: Vec<Block>,
    text_profile: TextProfile,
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
        let mut state = kept.filter(|state| state.format == format).unwrap_or_else(|| State {
            format,
            checker: checker.clone(),
            options: options.clone(),
            reader: Reader::new(checker.model()),
            text: Arc::default(),
            blocks: Vec::new(),
            text_profile: TextProfile::default(),
        });
        state.read_changes(format, text);
        let findings = filter::findings(state.decisions(), &state.text, format, options);
        self.state = Some(state);
        findings
    }

    /// Whether any of the last update's text lay past [`crate::text::MAX_NESTING`].
    pub fn is_too_deep(&self) -> bool {
        self.state.iter().flat_map(|state| &state.blocks).any(|block| block.suspects.too_deep)
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// Answers questions about the last update's text; `None` before the first update.
    pub fn inspector(&self) -> Option<Inspector> {
        let State { format, checker, options, text, blocks, text_profile, .. } = self.state.as_ref()?;
        Some(Inspector {
            format: *format,
            checker: checker.clone(),
            options: options.clone(),
            text: text.clone(),
            block_starts: blocks.iter().map(|block| block.start).collect(),
            text_profile: *text_profile,
        })
    }

    /// The reasoning about the word at `range` of the last update's text, whether or not it is a finding.
    pub fn explain(&self, range: Range<usize>) -> Option<Explanation> {
        self.inspector()?.explain(range)
    }
}

impl State {
    fn block_at(&self, offset: usize) -> usize {
        self.blocks.partition_point(|block| block.start <= offset).saturating_sub(1)
    }

    fn read_changes(&mut self, format: Format, text: Arc<String>) {
        let old = std::mem::replace(&mut self.text, text.clone());
        let (prefix, suffix) = unchanged_ends(old.as_bytes(), text.as_bytes());
        if self.reader.lexicon.entries.len() > SPARE_WORDS + text.len() / 32 {
            self.reader = Reader::new(self.checker.model());
        }
        // A block depends on the one after it, and on whether the text ends there.
        let first = self.block_at(prefix.saturating_sub(1)).saturating_sub(1);
        let mut start = self.blocks.get(first).map_or(0, |block| block.start);
        let mut detector = Detector::new(self.options.scope());
        let source = Source { text: &text, format, checker: &self.checker, options: &self.options };
        let mut ahead = if self.blocks.is_empty() { source.read_ahead() } else { BTreeMap::new() };
        let (mut fresh, mut resumed) = (Vec::new(), self.blocks.len());
        while start < text.len() {
            let in_old = (start + old.len()).checked_sub(text.len()).filter(|&at| at > 0 && start > 0);
            if start >= text.len() - suffix
                && let Some(Ok(at)) = in_old.map(|at| self.blocks.binary_search_by_key(&at, |block| block.start))
                && at >= first
            {
                resumed = at;
                break;
            }
            let block = ahead.remove(&start).unwrap_or_else(|| source.read(&mut self.reader, &mut detector, start));
            start += block.length;
            fresh.push(block);
        }
        self.blocks[resumed..].iter_mut().for_each(|block| block.start = block.start + text.len() - old.len());
        self.blocks.splice(first..resumed, fresh);
    }

    fn decisions(&mut self) -> Vec<Decision> {
        let mut profile = ProfileSums::default();
        self.blocks.iter().for_each(|block| profile.add(&block.suspects.profile, 1));
        profile.language.declare(self.format, &self.text);
        let is_stale = std::mem::replace(&mut self.text_profile, profile.rounded()) != self.text_profile;
        block::classify_all(
            &self.checker,
            &self.options,
            self.text_profile,
            self.blocks.iter_mut().filter(|block| is_stale || block.decisions.is_none()).collect(),
        );
        self.blocks.iter().flat_map(Block::moved_decisions).collect()
    }
}
