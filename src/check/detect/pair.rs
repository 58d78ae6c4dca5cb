//! Finds the suspects that are two words of a sentence.

use super::gate::Passed;
use super::lexicon::Entry;
use super::prose::{SentenceDetector, through_gate};
use super::suspect::Suspicion;
use crate::check::candidates::OOV_FREQUENCY;
use crate::model::{Link, Token, Traits};
use crate::text::english::{self, WordClass};
use crate::text::{Case, Gap};

/// The log odds at which one word in place of two is worth classifying.
const JOINED_ODDS: f32 = 4.0;

impl SentenceDetector<'_> {
    /// Whether the word at `at` and the next are one word twice, one word in two, or one word too many.
    #[inline]
    pub(super) fn suspect_pair(&self, at: usize, index: usize) -> Option<(Suspicion, bool)> {
        let (reader, entry) = (self.reader, self.reader.entry(index));
        let second = self.slots[at + 1];
        let is_doubled = entry.token == second.token;
        let as_stray = self.verdicts.get(at).map_or(Passed::Neither, |verdict| verdict.as_stray);
        if second.word != Some(index as u32 + 1) {
            return None;
        }
        let whole = self.joined(at, index);
        if !is_doubled && as_stray == Passed::Neither && whole.is_none() {
            return None;
        }
        let (first, second) = (&reader.block.words[index], &reader.block.words[index + 1]);
        let between = self.text.get(first.end as usize..second.start as usize)?;
        if second.case != Case::Lower && second.case != first.case {
            return None;
        }
        if is_doubled {
            return self.is_repeated(index, between).then_some((Suspicion::Repeated, false));
        }
        if between != " " {
            return None;
        }
        if whole.is_some_and(|whole| self.is_split(at, index, whole)) {
            return Some((Suspicion::Split, false));
        }
        // The second of a doubled word is reported with the first.
        through_gate(Suspicion::Stray, as_stray)
            .filter(|_| !second.respelled && self.slots[at - 1].token != entry.token)
    }

    fn is_repeated(&self, index: usize, between: &str) -> bool {
        let (reader, entry) = (self.reader, self.reader.entry(index));
        // Markup between the two would be lost with the second.
        let is_spaced = between.starts_with(char::is_whitespace) && between.ends_with(char::is_whitespace);
        let is_plain = is_spaced && (between.contains(['\n', '\r']) || between.trim().is_empty());
        // Names and borrowed words are often doubled, and the keyword `KEY` is not the word `key`.
        let [first, second] = [index, index + 1].map(|index| reader.block.words[index].case);
        let is_name =
            !entry.traits.intersects(Traits::PLAIN) || (first == Case::Upper && second != first && entry.letters > 1);
        let is_grammar = reader.model.is_english && english::may_be_doubled(reader.lexicon.spelling(entry));
        // A heading or a label ends one line, and the next starts afresh.
        let starts_line = second == Case::Title && between.contains(['\n', '\r']);
        // More than two are a pattern, as in `key key key`.
        let is_same = |other: usize| {
            reader.occurrences.get(other).is_some_and(|it| reader.lexicon.entry(*it).token == entry.token)
        };
        let words = &reader.block.words;
        let is_pattern = (words[index].before == Gap::Space && is_same(index - 1))
            || (words[index + 1].after == Gap::Space && is_same(index + 2));
        let is_meant = is_grammar || (!matches!(entry.class, WordClass::Stray(_)) && (starts_line || is_pattern));
        is_plain && !is_name && !is_meant && reader.occurrences[index + 1].clitic.is_none()
    }

    /// The word that the one at `at` and the next would make, unless they are known to go together.
    #[inline]
    fn joined(&self, at: usize, index: usize) -> Option<Token> {
        let (reader, [first, second]) = (self.reader, [index, index + 1].map(|index| self.reader.entry(index)));
        let holds = |link: &Link| holds(link) & !first.token.is_oov() & !second.token.is_oov();
        if !first.may_join(second) | self.links.get(at).is_some_and(holds) {
            return None;
        }
        let rank = reader.model.vocabulary.index.follow(first.prefix?, reader.lexicon.spelling(second))?.rank()?;
        (!holds(&self.link(at))).then(|| Token::of_rank(rank))
    }

    fn is_split(&self, at: usize, index: usize, whole: Token) -> bool {
        let model = &self.reader.model;
        let halves = [self.reader.entry(index), self.reader.entry(index + 1)];
        let frequency = |half: &Entry| if half.token.is_oov() { OOV_FREQUENCY } else { half.frequency };
        let apart: f32 = (at - 1..=at + 1).map(|at| self.link(at).ratio).chain(halves.map(frequency)).sum();
        let together = model.vocabulary.frequency(whole)
            + model.ngrams.pair(self.slots[at - 1].token, whole).ratio
            + model.ngrams.pair(whole, self.slots[at + 2].token).ratio;
        model.vocabulary.traits(whole).intersects(Traits::LOWER) && together - apart >= JOINED_ODDS
    }
}

/// Whether two words of the vocabulary are known to go together.
#[inline]
pub(super) fn holds(link: &Link) -> bool {
    link.seen & (link.ratio > -1.0)
}
