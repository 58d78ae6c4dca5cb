//! Picks the few words of a block that need a decision. It knows the model, but not the workspace.

pub(crate) mod language;
pub(crate) mod lexicon;
pub(crate) mod profile;
pub(crate) mod reader;
pub(crate) mod sentence;
pub(crate) mod suspect;

use std::ops::Range;

use crate::check::candidates::OOV_FREQUENCY;
use crate::check::detect::language::{Passage, Passages};
use crate::check::detect::lexicon::Entry;
use crate::check::detect::reader::{Reader, is_capitalised};
use crate::check::detect::sentence::{Slot, for_each_identifier, for_each_sentence, is_mentioned};
use crate::check::detect::suspect::{Identifier, Sentence, Suspect, Suspects, Suspicion};
use crate::model::window::REACH;
use crate::model::{Link, Parts, Token, Traits};
use crate::text::{Case, Gap, Word};

/// The log frequency above which a word is one of the commonest.
const COMMON: f32 = -6.6;
/// The log odds by bigrams at which the window scorer is asked whether a rival of a real word earns a decision.
const CONFUSION_ODDS: f32 = -1.0;
/// The log odds at which it earns one in a model that has no window scorer.
const CONFUSION_ODDS_UNAIDED: f32 = 2.0;
/// A rival is not looked up if its bigrams would have to do more for it than this.
const BEST_LINKS: f32 = 3.0;
/// The log odds at which one word in place of two earns a decision.
const JOINED_ODDS: f32 = 4.0;

/// Which words to keep.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Those that may be slips.
    #[default]
    Errors,
    /// Every unknown word as well.
    Unknowns,
    /// Every word, to explain it.
    All,
}

#[derive(Default)]
pub(crate) struct Detector {
    pub scope: Scope,
    slots: Vec<Slot>,
    links: Vec<Link>,
    joined: String,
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
        let Self { scope, slots, links, joined } = self;
        let tokens = |index: usize| (reader.entry(index).token, reader.occurrences[index].clitic);
        if reader.profile.words > 0 {
            let mut cursor = 0;
            for_each_sentence(&reader.block.words, slots, tokens, |slots| {
                let mut words = slots.iter().filter_map(|slot| Some(slot.word? as usize));
                let first = words.next().unwrap_or(0);
                if reader.passages.is_plainly_foreign(first, words.next_back().unwrap_or(first), &mut cursor) {
                    return;
                }
                reader.model.ngrams.pairs(slots.windows(2).map(|pair| [pair[0].token, pair[1].token]), links);
                SentenceDetector { reader, text, slots, links, scope: *scope, summary: None }.detect(joined, suspects);
            });
        }
        for_each_identifier(&reader.block.words, |parts| detect_identifier(reader, text, parts, *scope, suspects));
    }
}

pub(crate) fn identifier_key(reader: &Reader, parts: Range<usize>) -> u32 {
    parts.enumerate().fold(0, |key, (part, index)| key ^ Identifier::part_key(reader.entry(index).token, part))
}

#[inline]
fn detect_identifier(reader: &Reader, text: &str, parts: Range<usize>, scope: Scope, suspects: &mut Suspects) {
    let mut key = None;
    for index in parts.clone() {
        let entry = reader.entry(index);
        let wanted = !entry.is_listed()
            && !entry.alien
            && entry.letters > 2
            && (scope == Scope::Unknowns
                || suspect::may_be_slip(reader.block.words[index].place, entry.letters, entry.attestation));
        if (wanted || scope == Scope::All)
            && let Some(word) = reader.stem(text, index)
        {
            let part = |at: usize| if parts.contains(&at) { reader.entry(at).token } else { Token::EDGE };
            let key = *key.get_or_insert_with(|| identifier_key(reader, parts.clone()));
            let suspicion = if entry.is_listed() { Suspicion::RealWord } else { Suspicion::NonWord };
            let suspect = Suspect {
                identifier: Identifier {
                    key,
                    part: (index - parts.start) as u8,
                    mentioned: is_mentioned(&reader.block.words, index, suspects.format),
                },
                ..new_suspect(word, entry, suspicion, around(index..index + 1, part))
            };
            suspects.push(suspect, &[reader.lexicon.spelling(entry)]);
        }
    }
}

fn around(own: Range<usize>, token_at: impl Fn(usize) -> Token) -> [Token; 2 * REACH] {
    std::array::from_fn(|at| token_at((if at < REACH { own.start } else { own.end } + at).wrapping_sub(REACH)))
}

fn new_suspect(word: Word, entry: &Entry, suspicion: Suspicion, around: [Token; 2 * REACH]) -> Suspect {
    Suspect {
        word,
        suspicion,
        token: entry.token,
        around,
        sentence: Sentence { first: true, ..Sentence::default() },
        passage: Passage::default(),
        identifier: Identifier::default(),
        attestation: entry.attestation,
        letters: entry.letters,
        capitals_beside: 0,
        spelling_at: 0,
        spelling_bytes: 0,
    }
}

struct SentenceDetector<'a> {
    reader: &'a Reader,
    text: &'a str,
    slots: &'a [Slot],
    /// From each slot to the next.
    links: &'a [Link],
    scope: Scope,
    /// Counted at the first suspect, which most sentences never have.
    summary: Option<Sentence>,
}

impl SentenceDetector<'_> {
    fn detect(mut self, joined: &mut String, suspects: &mut Suspects) {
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
                (self.scope == Scope::All || self.has_strong_confusion(at, word, entry)).then_some(Suspicion::RealWord)
            };
            if let Some(suspicion) = suspicion
                && let Some(stem) = reader.stem(self.text, index)
            {
                suspects.push(self.suspect(at..at + 1, stem, entry, suspicion), &[reader.lexicon.spelling(entry)]);
            }
            if word.after == Gap::Space
                && let Some(suspicion) = self.suspect_pair(at, index, joined)
                && let Some(second) = reader.stem(self.text, index + 1)
            {
                let both = Word { end: second.end, after: second.after, ..*word };
                let spellings = [index, index + 1].map(|index| reader.lexicon.spelling(reader.entry(index)));
                suspects.push(self.suspect(at..at + 2, both, entry, suspicion), &spellings);
            }
        }
    }

    /// Each test is dearer than the last, and most words fail the first.
    #[inline]
    fn has_strong_confusion(&self, at: usize, word: &Word, entry: &Entry) -> bool {
        let own = self.links[at - 1].ratio + self.links[at].ratio;
        let has_a_chance = |odds: f32| odds + BEST_LINKS - own >= CONFUSION_ODDS;
        let is_acronym = word.case == Case::Upper && entry.letters < 5;
        // A lone letter after a number is a unit.
        let is_unit = || entry.letters == 1 && self.text[..word.start as usize].trim_end().ends_with(char::is_numeric);
        if !has_a_chance(entry.confusion_odds) || is_acronym || is_unit() {
            return false;
        }
        let Parts { vocabulary, ngrams, window, .. } = &*self.reader.model;
        let (left, right) = (self.slots[at - 1].token, self.slots[at + 1].token);
        let mut expected = None;
        let is_strong = |(confusion, odds): (Token, f32)| {
            let by_bigrams = odds + ngrams.pair(left, confusion).ratio + ngrams.pair(confusion, right).ratio - own;
            if by_bigrams < CONFUSION_ODDS || window.is_empty() {
                return by_bigrams >= CONFUSION_ODDS_UNAIDED;
            }
            let expected = expected.get_or_insert_with(|| window.expectation(self.around(at..at + 1)));
            let by_window = odds + window.score(expected, confusion) - window.score(expected, entry.token);
            by_bigrams + by_window >= 0.0
        };
        let confusions = entry.confusions.clone().map(|at| vocabulary.confusion(at));
        confusions
            .map(|confusion| {
                (confusion.token, vocabulary.frequency(confusion.token) + confusion.slip - entry.frequency)
            })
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
        let holds_together = link.seen && link.ratio > -1.0 && !first_token.is_oov() && !second.token.is_oov();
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
        let frequency = |half: &Entry| if half.token.is_oov() { OOV_FREQUENCY } else { half.frequency };
        let apart: f32 = self.links[at - 1..=at + 1].iter().map(|link| link.ratio).chain(halves.map(frequency)).sum();
        let together = model.vocabulary.frequency(whole)
            + model.ngrams.pair(self.slots[at - 1].token, whole).ratio
            + model.ngrams.pair(whole, self.slots[at + 2].token).ratio;
        model.vocabulary.traits(whole).any(Traits::LOWER) && together - apart >= JOINED_ODDS
    }

    fn suspect(&mut self, own: Range<usize>, word: Word, entry: &Entry, suspicion: Suspicion) -> Suspect {
        let sentence = self.summary.unwrap_or_else(|| self.summarise());
        self.summary = Some(Sentence { first: false, ..sentence });
        let has_capital = |at: usize| {
            self.slots[at].word.is_some_and(|index| is_capitalised(&self.reader.block.words[index as usize]))
        };
        let capitals_beside = u8::from(has_capital(own.start - 1)) + u8::from(has_capital(own.end));
        let index = self.slots[own.start].word.unwrap_or(0) as usize;
        let passage = self.reader.passages.around(&self.reader.block.words, index);
        Suspect { sentence, passage, capitals_beside, ..new_suspect(word, entry, suspicion, self.around(own)) }
    }

    fn summarise(&self) -> Sentence {
        let mut sentence = Sentence { first: true, ..Sentence::default() };
        for index in self.slots.iter().filter_map(|slot| slot.word).take(255) {
            let entry = self.reader.entry(index as usize);
            sentence.words += 1;
            sentence.oov_words += u8::from(!entry.is_listed());
            sentence.common += u8::from(entry.is_listed() && entry.frequency > COMMON && entry.letters > 1);
            sentence.capitalised += u8::from(is_capitalised(&self.reader.block.words[index as usize]));
        }
        let is_listed = |slot: &Slot| !slot.token.is_marker() && !slot.token.is_oov();
        let links = self.slots.windows(2).zip(self.links).take(255);
        sentence.fluent =
            links.filter(|(pair, link)| pair.iter().all(is_listed) && link.seen && link.ratio > 0.0).count() as u8;
        sentence
    }
}
