//! What an index keeps of one saved file: its suspects, what the rules said of it, and the decisions so far.
//!
//! A file is cut into parts at points where a reader can start afresh. A part is the unit of reading, so a change
//! to the text is read again only where it lies, and a large file can be shared among threads.

mod decided;
mod part;

use std::collections::BTreeMap;

pub(crate) use part::{Part, PartReader, Source};

use super::Options;
use super::classify::Decision;
use super::counts::Delta;
use super::counts::evidence::Changes;
use super::counts::part::PartCounts;
use super::detect::language::{self, Language};
use super::detect::profile::{ProfileSums, TextProfile};

/// The parts of one text, in order.
#[derive(Default)]
pub(crate) struct Analysis {
    pub parts: Vec<Part>,
}

/// Parts that were read from a guess at where one starts, by their starts.
pub(crate) type ReadAhead = BTreeMap<usize, (Part, PartCounts)>;

impl Analysis {
    /// Reads a whole text, except where `ahead` already has the right part.
    pub fn read(source: &Source, reader: &mut PartReader, mut ahead: ReadAhead) -> (Self, Vec<PartCounts>) {
        // Most files are one part, which is large, and a vector would make room for four.
        let (mut start, mut parts, mut counts) = (0, Vec::with_capacity(1), Vec::new());
        while start < source.text.len() {
            let (part, part_counts) = ahead.remove(&start).unwrap_or_else(|| reader.read(source, start, |_| false));
            start = part.range.end;
            parts.push(part);
            counts.push(part_counts);
        }
        (Self { parts }, counts)
    }

    /// Brings an analysis of `old_text` up to date with the source's text, and adds the difference to `delta`.
    pub fn update(&mut self, old_text: &str, source: &Source, reader: &mut PartReader, delta: &mut Delta) {
        let (old_length, length) = (old_text.len(), source.text.len());
        let (prefix, suffix) = unchanged_ends(old_text.as_bytes(), source.text.as_bytes());
        // A block depends on the one after it, and on whether the text ends there.
        let first = self.parts.partition_point(|part| part.range.start < prefix).saturating_sub(2);
        // The old part that starts at this place of the new text, if all that follows is unchanged.
        let resumes_at = |at: usize| {
            let old =
                (at + old_length).checked_sub(length).filter(|&old| old > 0 && at > 0 && at >= length - suffix)?;
            self.parts.binary_search_by_key(&old, |part| part.range.start).ok().filter(|&index| index >= first)
        };
        let mut start = self.parts.get(first).map_or(0, |part| part.range.start);
        let (mut fresh, mut new_counts) = (Vec::new(), Vec::new());
        while start < length && resumes_at(start).is_none() {
            let (mut part, counts) = reader.read(source, start, |end| resumes_at(end).is_some());
            start = part.range.end;
            part.tokens = counts.tokens().collect();
            fresh.push(part);
            new_counts.push(counts);
        }
        let spent = first..resumes_at(start).unwrap_or(self.parts.len());
        if source.counts {
            let old = Source { text: old_text, options: None, ..*source };
            let old_counts: Vec<_> = self.parts[spent.clone()].iter().map(|part| reader.reread(&old, part).1).collect();
            let kept = self.parts[..spent.start].iter().chain(&self.parts[spent.end..]);
            delta.replace_parts(&old_counts, &new_counts, kept.flat_map(|part| &part.tokens));
        }
        for Part { range, .. } in &mut self.parts[spent.end..] {
            *range = range.start + length - old_length..range.end + length - old_length;
        }
        let profile = self.profile();
        self.parts.splice(spent, fresh);
        // A declaration of the file's language can reach past the first part.
        if let Some(head) = self.parts.first_mut() {
            head.suspects.profile.language.declare(source.format, source.text);
        }
        if self.profile() != profile {
            self.parts.iter_mut().for_each(Part::forget_decisions);
        }
    }

    /// What kind of text the file is.
    pub fn profile(&self) -> TextProfile {
        self.sums().rounded()
    }

    /// The language of the text that was passed over as foreign, if there is enough of it to tell.
    pub fn unchecked_language(&self, options: &Options) -> Option<Language> {
        let samples = self.parts.iter().map(|part| part.suspects.foreign_sample.as_str());
        language::unchecked(&self.sums().language, samples, options)
    }

    fn sums(&self) -> ProfileSums {
        let mut sums = ProfileSums::default();
        self.parts.iter().for_each(|part| sums.add(&part.suspects.profile, 1));
        sums
    }

    /// Whether any of the text lay past [`crate::text::MAX_NESTING`].
    pub fn is_too_deep(&self) -> bool {
        self.parts.iter().any(|part| part.suspects.too_deep)
    }

    /// Forgets whatever rested on facts that have changed, and returns whether there was any.
    pub fn invalidate(&mut self, changes: &Changes) -> bool {
        self.parts.iter_mut().fold(false, |any, part| part.invalidate(changes) | any)
    }

    /// The decisions on the whole text, which must be the one that was read. They are remembered with their
    /// evidence, so that the next call classifies only the suspects that [`Self::invalidate`] has touched.
    pub fn decisions(&mut self, source: &Source) -> Vec<Decision> {
        let (profile, mut reader) = (self.profile(), None);
        let mut decisions = Vec::new();
        for part in &mut self.parts {
            if part.needs_text() {
                part.read_again(source, reader.get_or_insert_with(|| PartReader::new(source.checker.model())));
            }
            decisions
                .extend(source.options.map_or(Vec::new(), |options| part.decide(source.checker, options, profile)));
        }
        decisions
    }
}

/// How many bytes the two texts share at their starts, and then at their ends.
pub(crate) fn unchanged_ends(old: &[u8], new: &[u8]) -> (usize, usize) {
    const CHUNK: usize = 256;
    let same = |(a, b): &(&[u8], &[u8])| a == b;
    let whole = old.chunks_exact(CHUNK).zip(new.chunks_exact(CHUNK)).take_while(same).count() * CHUNK;
    let prefix = whole + old[whole..].iter().zip(&new[whole..]).take_while(|(a, b)| a == b).count();
    let (old, new) = (&old[prefix..], &new[prefix..]);
    let whole = old.rchunks_exact(CHUNK).zip(new.rchunks_exact(CHUNK)).take_while(same).count() * CHUNK;
    (prefix, whole + old.iter().rev().skip(whole).zip(new.iter().rev().skip(whole)).take_while(|(a, b)| a == b).count())
}
