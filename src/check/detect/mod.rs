//! Picks the few words of a block that need classifying. It knows the model, but not the workspace.

pub(crate) mod gate;
pub(crate) mod language;
pub(crate) mod lexicon;
mod links;
pub(crate) mod profile;
mod prose;
pub(crate) mod reader;
pub(crate) mod sentence;
pub(crate) mod suspect;

use std::ops::Range;

use gate::{Gate, Width};
use language::Passages;
use prose::SentenceDetector;
use reader::Reader;
use sentence::{Slot, for_each_sentence, identifier_at, is_mentioned};
use suspect::{Identifier, Suspect, Suspects, Suspicion};

use crate::model::window::REACH;
use crate::model::{Link, Token};
use crate::text::Place;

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

#[derive(Default)]
pub(crate) struct Detector {
    pub scope: Scope,
    pub real_words: RealWords,
    slots: Vec<Slot>,
    pairs: Vec<[Token; 2]>,
    links: Vec<Link>,
    gate: Gate,
}

impl Detector {
    pub fn new(scope: Scope) -> Self {
        Self { scope, ..Self::default() }
    }

    /// Adds the suspects of the reader's block: first its sentences', then its identifiers'.
    pub fn detect(&mut self, reader: &Reader, text: &str, suspects: &mut Suspects) {
        suspects.profile.add(&reader.profile, 1);
        suspects.too_deep |= reader.block.too_deep;
        Passages::note(reader, text, suspects);
        let Self { scope, real_words, slots, pairs, links, gate } = self;
        let tokens = |index: usize| (reader.entry(index).token, reader.occurrences[index].clitic);
        if reader.profile.words > 0 {
            let mut cursor = 0;
            for_each_sentence(&reader.block.words, slots, tokens, |slots| {
                let mut words = slots.iter().filter_map(|slot| Some(slot.word? as usize));
                let first = words.next().unwrap_or(0);
                if reader.passages.is_plainly_foreign(first, words.next_back().unwrap_or(first), &mut cursor) {
                    return;
                }
                pairs.clear();
                pairs.extend(slots.array_windows().map(|[first, second]| [first.token, second.token]));
                reader.links(pairs, links);
                let verdicts = match real_words {
                    RealWords::NotAtAll => &[],
                    RealWords::AsUsual => gate.judge(reader, slots, links, Width::USUAL),
                    RealWords::Widely => gate.judge(reader, slots, links, Width::WIDE),
                };
                SentenceDetector { reader, text, slots, links, verdicts, scope: *scope, summary: None }
                    .detect(suspects);
            });
        }
        if reader.profile.code > 0 {
            detect_in_identifiers(reader, text, *scope, suspects);
        }
    }
}

pub(crate) fn identifier_key(reader: &Reader, parts: Range<usize>) -> u32 {
    parts.enumerate().fold(0, |key, (part, index)| key ^ Identifier::part_key(reader.entry(index).token, part))
}

fn detect_in_identifiers(reader: &Reader, text: &str, scope: Scope, suspects: &mut Suspects) {
    let (words, mut parts, mut key) = (&reader.block.words, 0..0, 0);
    for (index, (word, &occurrence)) in words.iter().zip(&reader.occurrences).enumerate() {
        let entry = reader.lexicon.entry(occurrence);
        let is_wanted = || {
            !entry.is_listed()
                && !entry.alien
                && entry.letters > 2
                && (scope == Scope::Unknowns || suspect::may_be_slip(word.place, entry.letters, entry.attestation))
        };
        if !((is_wanted() || scope == Scope::All) && word.place == Place::Code) {
            continue;
        }
        let Some(word) = reader.stem(text, index) else { continue };
        if !parts.contains(&index) {
            parts = identifier_at(words, index);
            key = identifier_key(reader, parts.clone());
        }
        let part = |at: usize| if parts.contains(&at) { reader.entry(at).token } else { Token::EDGE };
        let suspicion = if entry.is_listed() { Suspicion::RealWord } else { Suspicion::NonWord };
        let mentioned = is_mentioned(words, index, suspects.format);
        let suspect = Suspect {
            identifier: Identifier { key, part: (index - parts.start) as u8, mentioned },
            ..Suspect::new(word, entry, suspicion, around(index..index + 1, part))
        };
        suspects.push(suspect, &[reader.lexicon.spelling(entry)]);
    }
}

fn around(own: Range<usize>, token_at: impl Fn(usize) -> Token) -> [Token; 2 * REACH] {
    std::array::from_fn(|at| token_at((if at < REACH { own.start } else { own.end } + at).wrapping_sub(REACH)))
}
