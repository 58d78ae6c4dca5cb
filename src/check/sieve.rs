//! Picks the few words of a block that need a verdict. It knows the model, but not the workspace.

use std::ops::Range;

use super::candidates::STRANGER_FREQUENCY;
use super::doubt::{self, Doubt, Doubts, Identifier, Sentence, Suspicion};
use super::lexicon::Entry;
use super::reader::{Reader, is_capitalised};
use super::sentence::{Slot, for_each_identifier, for_each_sentence, is_mentioned};
use crate::model::window::REACH;
use crate::model::{Link, Parts, Token, Traits};
use crate::text::{Case, Gap, Word};

/// The log frequency above which a word is one of the commonest.
const COMMON: f32 = -6.6;
/// The log odds by bigrams at which the window scorer is asked whether a rival of a real word earns a verdict.
const RIVAL_ODDS: f32 = -1.0;
/// The log odds at which it earns one in a model that has no window scorer.
const RIVAL_ODDS_UNAIDED: f32 = 2.0;
/// A rival is not looked up if its bigrams would have to do more for it than this.
const BEST_LINKS: f32 = 3.0;
/// The log odds at which one word in place of two earns a verdict.
const JOINED_ODDS: f32 = 4.0;

/// Which words to keep.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Mesh {
    /// Those that may be slips.
    #[default]
    Slips,
    /// Every unknown word as well.
    Unknowns,
    /// Every word, to explain it.
    All,
}

#[derive(Default)]
pub(super) struct Sieve {
    pub mesh: Mesh,
    slots: Vec<Slot>,
    links: Vec<Link>,
    joined: String,
}

impl Sieve {
    pub fn new(mesh: Mesh) -> Self {
        Self { mesh, ..Self::default() }
    }

    /// Adds the doubts of the reader's block: first its sentences', then its identifiers'.
    pub fn sift(&mut self, reader: &Reader, text: &str, doubts: &mut Doubts) {
        doubts.profile.add(&reader.profile, 1);
        doubts.too_deep |= reader.block.too_deep;
        let Self { mesh, slots, links, joined } = self;
        let tokens = |index: usize| (reader.entry(index).token, reader.occurrences[index].clitic);
        if reader.profile.words > 0 {
            for_each_sentence(&reader.block.words, slots, tokens, |slots| {
                reader.model.ngrams.pairs(slots.windows(2).map(|pair| [pair[0].token, pair[1].token]), links);
                SentenceSieve { reader, text, slots, links, mesh: *mesh, summary: None }.sift(joined, doubts);
            });
        }
        for_each_identifier(&reader.block.words, |parts| sift_identifier(reader, text, parts, *mesh, doubts));
    }
}

pub(super) fn identifier_key(reader: &Reader, parts: Range<usize>) -> u32 {
    parts.enumerate().fold(0, |key, (part, index)| key ^ Identifier::part_key(reader.entry(index).token, part))
}

#[inline]
fn sift_identifier(reader: &Reader, text: &str, parts: Range<usize>, mesh: Mesh, doubts: &mut Doubts) {
    let mut key = None;
    for index in parts.clone() {
        let entry = reader.entry(index);
        let wanted = !entry.is_listed()
            && !entry.alien
            && entry.letters > 2
            && (mesh == Mesh::Unknowns
                || doubt::may_be_slip(reader.block.words[index].place, entry.letters, entry.hearsay));
        if (wanted || mesh == Mesh::All)
            && let Some(word) = reader.stem(text, index)
        {
            let part = |at: usize| if parts.contains(&at) { reader.entry(at).token } else { Token::EDGE };
            let key = *key.get_or_insert_with(|| identifier_key(reader, parts.clone()));
            let suspicion = if entry.is_listed() { Suspicion::RealWord } else { Suspicion::NonWord };
            let doubt = Doubt {
                identifier: Identifier {
                    key,
                    part: (index - parts.start) as u8,
                    mentioned: is_mentioned(&reader.block.words, index, doubts.format),
                },
                ..new_doubt(word, entry, suspicion, around(index..index + 1, part))
            };
            doubts.push(doubt, &[reader.lexicon.spelling(entry)]);
        }
    }
}

fn around(own: Range<usize>, token_at: impl Fn(usize) -> Token) -> [Token; 2 * REACH] {
    std::array::from_fn(|at| token_at((if at < REACH { own.start } else { own.end } + at).wrapping_sub(REACH)))
}

fn new_doubt(word: Word, entry: &Entry, suspicion: Suspicion, around: [Token; 2 * REACH]) -> Doubt {
    Doubt {
        word,
        suspicion,
        token: entry.token,
        around,
        sentence: Sentence { first: true, ..Sentence::default() },
        identifier: Identifier::default(),
        hearsay: entry.hearsay,
        letters: entry.letters,
        capitals_beside: 0,
        spelling_at: 0,
        spelling_bytes: 0,
    }
}

struct SentenceSieve<'a> {
    reader: &'a Reader,
    text: &'a str,
    slots: &'a [Slot],
    /// From each slot to the next.
    links: &'a [Link],
    mesh: Mesh,
    /// Counted at the first doubt, which most sentences never have.
    summary: Option<Sentence>,
}

impl SentenceSieve<'_> {
    fn sift(mut self, joined: &mut String, doubts: &mut Doubts) {
        let reader = self.reader;
        for (at, slot) in self.slots.iter().enumerate() {
            let Some(index) = slot.word.map(|index| index as usize) else { continue };
            let (word, entry) = (&reader.block.words[index], reader.entry(index));
            if entry.alien {
                continue;
            }
            let suspicion = if !entry.is_known(word.case, word.before == Gap::Edge) && entry.letters > 1 {
                Some(Suspicion::NonWord)
            } else {
                (self.mesh == Mesh::All || self.has_strong_rival(at, word, entry)).then_some(Suspicion::RealWord)
            };
            if let Some(suspicion) = suspicion
                && let Some(stem) = reader.stem(self.text, index)
            {
                doubts.push(self.doubt(at..at + 1, stem, entry, suspicion), &[reader.lexicon.spelling(entry)]);
            }
            if word.after == Gap::Space
                && let Some(suspicion) = self.suspect_pair(at, index, joined)
                && let Some(second) = reader.stem(self.text, index + 1)
            {
                let both = Word { end: second.end, after: second.after, ..*word };
                let spellings = [index, index + 1].map(|index| reader.lexicon.spelling(reader.entry(index)));
                doubts.push(self.doubt(at..at + 2, both, entry, suspicion), &spellings);
            }
        }
    }

    /// Each test is dearer than the last, and most words fail the first.
    #[inline]
    fn has_strong_rival(&self, at: usize, word: &Word, entry: &Entry) -> bool {
        let own = self.links[at - 1].ratio + self.links[at].ratio;
        let has_a_chance = |odds: f32| odds + BEST_LINKS - own >= RIVAL_ODDS;
        let is_acronym = word.case == Case::Upper && entry.letters < 5;
        // A lone letter after a number is a unit.
        let is_unit = || entry.letters == 1 && self.text[..word.start as usize].trim_end().ends_with(char::is_numeric);
        if !has_a_chance(entry.rival_odds) || is_acronym || is_unit() {
            return false;
        }
        let Parts { vocabulary, ngrams, window, .. } = &*self.reader.model;
        let (left, right) = (self.slots[at - 1].token, self.slots[at + 1].token);
        let mut expected = None;
        let is_strong = |(rival, odds): (Token, f32)| {
            let by_bigrams = odds + ngrams.pair(left, rival).ratio + ngrams.pair(rival, right).ratio - own;
            if by_bigrams < RIVAL_ODDS || window.is_empty() {
                return by_bigrams >= RIVAL_ODDS_UNAIDED;
            }
            let expected = expected.get_or_insert_with(|| window.expectation(self.around(at..at + 1)));
            let by_window = odds + window.score(expected, rival) - window.score(expected, entry.token);
            by_bigrams + by_window >= 0.0
        };
        let rivals = entry.rivals.clone().map(|at| vocabulary.rival(at));
        rivals
            .map(|rival| (rival.token, vocabulary.frequency(rival.token) + rival.slip - entry.frequency))
            .take_while(|&(_, odds)| has_a_chance(odds))
            .any(is_strong)
    }

    fn around(&self, own: Range<usize>) -> [Token; 2 * REACH] {
        around(own, |at| self.slots.get(at).map_or(Token::EDGE, |slot| slot.token))
    }

    /// Whether the word at `at` and the next are one word twice, or one word in two.
    #[inline]
    fn suspect_pair(&self, at: usize, index: usize, joined: &mut String) -> Option<Suspicion> {
        let reader = self.reader;
        let (first_token, second) = (self.slots[at].token, self.slots[at + 1]);
        let doubled = first_token == second.token;
        let link = self.links[at];
        let holds_together = link.seen && link.ratio > -1.0 && !first_token.is_outside() && !second.token.is_outside();
        if (holds_together && !doubled) || second.word != Some(index as u32 + 1) {
            return None;
        }
        let (first, second) = (&reader.block.words[index], &reader.block.words[index + 1]);
        let between = self.text.get(first.end as usize..second.start as usize)?;
        if second.case != Case::Lower && second.case != first.case {
            return None;
        }
        if doubled {
            // Markup between the two would be lost with the second.
            let spaced = between.starts_with(char::is_whitespace) && between.ends_with(char::is_whitespace);
            let is_plain = spaced && (between.contains(['\n', '\r']) || between.trim().is_empty());
            return (is_plain && reader.occurrences[index + 1].clitic.is_none()).then_some(Suspicion::Repeated);
        }
        (between == " " && self.joins(at, index, joined)).then_some(Suspicion::Split)
    }

    fn joins(&self, at: usize, index: usize, joined: &mut String) -> bool {
        let model = &self.reader.model;
        let halves = [self.reader.entry(index), self.reader.entry(index + 1)];
        joined.clear();
        joined.extend(halves.map(|half| self.reader.lexicon.spelling(half)));
        let Some(whole) = model.vocabulary.find(joined) else { return false };
        let frequency = |half: &Entry| if half.token.is_outside() { STRANGER_FREQUENCY } else { half.frequency };
        let apart: f32 = self.links[at - 1..=at + 1].iter().map(|link| link.ratio).chain(halves.map(frequency)).sum();
        let together = model.vocabulary.frequency(whole)
            + model.ngrams.pair(self.slots[at - 1].token, whole).ratio
            + model.ngrams.pair(whole, self.slots[at + 2].token).ratio;
        model.vocabulary.traits(whole).any(Traits::LOWER) && together - apart >= JOINED_ODDS
    }

    fn doubt(&mut self, own: Range<usize>, word: Word, entry: &Entry, suspicion: Suspicion) -> Doubt {
        let sentence = self.summary.unwrap_or_else(|| self.summarise());
        self.summary = Some(Sentence { first: false, ..sentence });
        let has_capital = |at: usize| {
            self.slots[at].word.is_some_and(|index| is_capitalised(&self.reader.block.words[index as usize]))
        };
        let capitals_beside = u8::from(has_capital(own.start - 1)) + u8::from(has_capital(own.end));
        Doubt { sentence, capitals_beside, ..new_doubt(word, entry, suspicion, self.around(own)) }
    }

    fn summarise(&self) -> Sentence {
        let mut sentence = Sentence { first: true, ..Sentence::default() };
        for index in self.slots.iter().filter_map(|slot| slot.word).take(255) {
            let entry = self.reader.entry(index as usize);
            sentence.words += 1;
            sentence.strangers += u8::from(!entry.is_listed());
            sentence.common += u8::from(entry.is_listed() && entry.frequency > COMMON && entry.letters > 1);
            sentence.capitalised += u8::from(is_capitalised(&self.reader.block.words[index as usize]));
        }
        let is_listed = |slot: &Slot| !slot.token.is_marker() && !slot.token.is_outside();
        let links = self.slots.windows(2).zip(self.links).take(255);
        sentence.fluent =
            links.filter(|(pair, link)| pair.iter().all(is_listed) && link.seen && link.ratio > 0.0).count() as u8;
        sentence
    }
}
