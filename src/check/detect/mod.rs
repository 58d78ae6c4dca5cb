//! Picks the few words of a block that need classifying. It knows the model, but not the workspace.

pub(crate) mod gate;
pub(crate) mod identifiers;
pub(crate) mod language;
pub(crate) mod lexicon;
mod links;
mod pair;
pub(crate) mod profile;
mod prose;
pub(crate) mod punctuation;
pub(crate) mod reader;
pub(crate) mod sentence;
pub(crate) mod suspect;

use std::ops::Range;

use gate::{Gate, Width};
use language::Passages;
use prose::SentenceDetector;
use reader::Reader;
use sentence::{Slot, for_each_sentence};
use suspect::Suspects;

use crate::model::window::REACH;
use crate::model::{Link, Token};

/// Which words to keep.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Those that may be slips.
    #[default]
    Errors,
    /// Those that may be slips, and every unknown word.
    Unknowns,
    /// Every word, to explain it.
    All,
}

/// How hard to look for real words that the context rules out, which is most of the detector's work.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum RealWords {
    NotAtAll,
    #[default]
    AsUsual,
    /// For a second scorer.
    Widely,
}

/// Which suspects are looked for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Search {
    pub scope: Scope,
    pub real_words: RealWords,
}

/// Keeps its buffers from block to block.
#[derive(Default)]
pub(crate) struct Detector {
    sentence: Vec<Slot>,
    /// The block's native sentences, with one edge between each two. Taken together, their slow lookups overlap.
    slots: Vec<Slot>,
    /// Where those edges are, the first and the last included.
    edges: Vec<usize>,
    pairs: Vec<[Token; 2]>,
    links: Vec<Link>,
    gate: Gate,
}

impl Detector {
    /// Adds the suspects of the reader's block: first its sentences', then its identifiers'.
    pub fn detect(&mut self, search: Search, reader: &Reader, text: &str, suspects: &mut Suspects) {
        suspects.profile.add(&reader.profile, 1);
        suspects.too_deep |= reader.block.too_deep;
        Passages::note(reader, text, suspects);
        if reader.profile.words > 0 {
            self.lay_out(reader);
            self.detect_in_sentences(search, reader, text, suspects);
        }
        if reader.profile.code > 0 {
            identifiers::detect(reader, text, search.scope, suspects);
        }
    }

    fn lay_out(&mut self, reader: &Reader) {
        let (Self { sentence, slots, edges, .. }, mut cursor) = (self, 0);
        slots.clear();
        slots.push(Slot { token: Token::EDGE, word: None });
        edges.clear();
        edges.push(0);
        let tokens = |index: usize| (reader.entry(index).token, reader.occurrences[index].clitic);
        for_each_sentence(&reader.block.words, sentence, tokens, |sentence| {
            let mut words = sentence.iter().filter_map(|slot| Some(slot.word? as usize));
            let first = words.next().unwrap_or(0);
            if !reader.passages.is_plainly_foreign(first, words.next_back().unwrap_or(first), &mut cursor) {
                slots.extend_from_slice(&sentence[1..]);
                edges.push(slots.len() - 1);
            }
        });
    }

    fn detect_in_sentences(&mut self, search: Search, reader: &Reader, text: &str, suspects: &mut Suspects) {
        let (Self { slots, edges, pairs, links, gate, .. }, scope) = (self, search.scope);
        let width = match search.real_words {
            RealWords::NotAtAll => None,
            RealWords::AsUsual => Some(Width::USUAL),
            RealWords::Widely => Some(Width::WIDE),
        };
        links.clear();
        let verdicts = width.map_or(&[][..], |width| {
            pairs.clear();
            pairs.extend(slots.array_windows().map(|[first, second]| [first.token, second.token]));
            reader.links(pairs, links);
            gate.judge(reader, slots, links, width)
        });
        for &[start, end] in edges.array_windows() {
            let (slots, links) = (&slots[start..=end], links.get(start..end).unwrap_or_default());
            let verdicts = verdicts.get(start..=end).unwrap_or_default();
            SentenceDetector { reader, text, slots, links, verdicts, scope, summary: None }.detect(suspects);
        }
    }
}

fn around(own: Range<usize>, token_at: impl Fn(usize) -> Token) -> [Token; 2 * REACH] {
    std::array::from_fn(|at| token_at((if at < REACH { own.start } else { own.end } + at).wrapping_sub(REACH)))
}
