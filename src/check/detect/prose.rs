//! Finds the suspects of one sentence.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::gate::{Passed, Verdict};
use super::lexicon::Entry;
use super::pair::holds;
use super::punctuation::{self, Quotation};
use super::reader::{Reader, is_capitalised};
use super::sentence::{Slot, surroundings};
use super::suspect::{Article, Sentence, Suspect, Suspects, Suspicion};
use super::{Scope, around};
use crate::model::window::REACH;
use crate::model::{Link, Token, Traits};
use crate::text::english::{self, WordClass};
use crate::text::{Case, Format, Gap, Place, Word};

/// The log frequency above which a word is one of the hundred commonest.
const COMMON: f32 = -6.6;

pub(super) struct SentenceDetector<'a> {
    pub reader: &'a Reader,
    pub text: &'a str,
    pub slots: &'a [Slot],
    /// From each slot to the next. Empty if real words are not looked at, since few links are then needed.
    pub links: &'a [Link],
    pub scope: Scope,
    /// For each slot. Empty if real words are not looked at.
    pub verdicts: &'a [Verdict],
    /// Counted at the first suspect, which most sentences never have.
    pub summary: Option<Sentence>,
}

impl SentenceDetector<'_> {
    pub fn detect(mut self, suspects: &mut Suspects) {
        let reader = self.reader;
        for (at, slot) in self.slots.iter().enumerate() {
            let Some(index) = slot.word.map(|index| index as usize) else { continue };
            let (word, entry) = (&reader.block.words[index], reader.entry(index));
            if self.is_plainly_right(at, word, entry) || entry.alien {
                continue;
            }
            let article = self.article(index);
            if let Some((suspicion, is_faint)) = self.suspect_word(at, index, article != Article::Right)
                && let Some(stem) = reader.stem(self.text, index)
            {
                let is_unknown = suspicion == Suspicion::NonWord;
                let quotation = if is_unknown { Quotation::of(reader, self.text, index) } else { Quotation::default() };
                let suspect =
                    Suspect { is_faint, article, quotation, ..self.suspect(at..at + 1, stem, entry, suspicion) };
                suspects.push(suspect, &[reader.lexicon.spelling(entry)]);
            }
            if word.after == Gap::Space
                && let Some((suspicion, is_faint)) = self.suspect_pair(at, index)
                && let Some(second) = reader.stem(self.text, index + 1)
            {
                let both = Word { end: second.end, after: second.after, ..*word };
                let spellings = [index, index + 1].map(|index| reader.lexicon.spelling(reader.entry(index)));
                let second = self.slots[at + 1].token;
                suspects
                    .push(Suspect { is_faint, second, ..self.suspect(at..at + 2, both, entry, suspicion) }, &spellings);
            }
        }
    }

    /// True of most words. It has no branch, where each of the tests that it spares has one that is hard to predict.
    #[inline]
    fn is_plainly_right(&self, at: usize, word: &Word, entry: &Entry) -> bool {
        let next = self.slots[at + 1];
        let follower = self.reader.entry(next.word.unwrap_or(0) as usize);
        let may_pair = (entry.token == next.token)
            | (entry.may_join(follower) & (next.token.is_oov() | !self.links.get(at).is_some_and(holds)));
        let has_passed = self.verdicts.get(at).is_some_and(|verdict| *verdict != Verdict::default());
        entry.is_ordinary & !has_passed & !(may_pair & (word.after == Gap::Space)) & (self.scope != Scope::All)
    }

    /// What may be wrong with one word, and whether only the wide gate lets it through.
    #[inline]
    fn suspect_word(&self, at: usize, index: usize, is_wrong_article: bool) -> Option<(Suspicion, bool)> {
        let (word, entry) = (&self.reader.block.words[index], self.reader.entry(index));
        if (entry.class == WordClass::Proper || entry.letters == 1) && self.lacks_capital(index) {
            return Some((Suspicion::LetterCase, false));
        }
        if !entry.is_known(word.case, word.before == Gap::Edge) && entry.letters > 1 {
            let is_meant = || self.only_adds_accents(entry) || punctuation::excuses(self.text, word, entry);
            return (self.scope == Scope::All || !is_meant()).then_some((Suspicion::NonWord, false));
        }
        if is_wrong_article || self.scope == Scope::All {
            return Some((Suspicion::RealWord, false));
        }
        through_gate(Suspicion::RealWord, self.verdicts.get(at)?.as_confused)
    }

    /// Whether it is a word of the vocabulary with the accents that English mostly drops, as a borrowed word has.
    fn only_adds_accents(&self, entry: &Entry) -> bool {
        let (model, word) = (&self.reader.model, self.reader.lexicon.spelling(entry));
        let plain = || word.nfd().filter(|&c| !is_combining_mark(c)).collect::<String>();
        entry.token.is_oov() && model.is_english && !word.is_ascii() && model.vocabulary.find(&plain()).is_some()
    }

    fn article(&self, index: usize) -> Article {
        let (reader, words) = (self.reader, &self.reader.block.words);
        let other = english::other_article(reader.lexicon.spelling(reader.entry(index)));
        let (Some(other), word, Some(next)) = (other, &words[index], words.get(index + 1)) else {
            return Article::Right;
        };
        // Markup may hide the star of `A*`.
        let is_beside = (word.after == Gap::Space && !self.text[word.end as usize..].starts_with("* "))
            || (self.text.get(word.end as usize..next.start as usize).and_then(|between| between.strip_prefix(' ')))
                .is_some_and(|marks| marks.len() <= 2 && marks.bytes().all(|mark| b"`*\"[".contains(&mark)));
        let is_plain = reader.entry(index + 1).traits.intersects(Traits::PLAIN);
        let written = reader.block.spelling(self.text, next);
        let is_wrong = is_beside
            && reader.model.is_english
            && !self.verdicts.is_empty()
            && (word.case == Case::Lower || word.before == Gap::Edge)
            && english::article_before(written, is_plain) == Some(other);
        let is_variable = || {
            let before = || reader.lexicon.spelling(reader.entry(index - 1));
            let is_bare = word.after == Gap::Space && next.after != Gap::Hyphen;
            let is_introduced = word.before == Gap::Space && english::introduces_variable(before());
            word.range().len() == 1 && (is_introduced || (is_bare && english::follows_variable(written)))
        };
        match is_wrong {
            false => Article::Right,
            true if is_variable() => Article::Right,
            true if english::excuses_article(written) => Article::Doubtful,
            true => Article::Wrong,
        }
    }

    /// Whether a proper name or the pronoun `i` is in lower case, among the words of a document's sentence.
    fn lacks_capital(&self, index: usize) -> bool {
        let (reader, word, entry) = (self.reader, &self.reader.block.words[index], self.reader.entry(index));
        let is_pronoun = || {
            reader.lexicon.spelling(entry) == english::I
                && word.after == Gap::Space
                && english::follows_pronoun_i(reader.lexicon.spelling(reader.entry(index + 1)))
        };
        let format = reader.format;
        let is_in_document = word.place == Place::Prose && format.is_prose() && format != Format::COMMIT_MESSAGE;
        // In quotes or beside a slash, it is the value of some setting.
        let is_bare = || {
            !self.text[..word.start as usize].ends_with(|c: char| !c.is_whitespace())
                && !self.text[word.end as usize..].starts_with(|c: char| !c.is_whitespace() && !",.;!?'’".contains(c))
        };
        word.case == Case::Lower
            && is_in_document
            && !word.quoted
            && reader.model.is_english
            && (entry.class == WordClass::Proper || is_pronoun())
            && (word.before == Gap::Space || word.after == Gap::Space)
            && is_bare()
            && self.summary.unwrap_or_else(|| self.summarise()).common > 0
    }

    fn around(&self, own: Range<usize>) -> [Token; 2 * REACH] {
        around(own, |at| self.slots.get(at).map_or(Token::EDGE, |slot| slot.token))
    }

    pub(super) fn link(&self, at: usize) -> Link {
        let look_up = || self.reader.model.ngrams.pair(self.slots[at].token, self.slots[at + 1].token);
        self.links.get(at).copied().unwrap_or_else(look_up)
    }

    fn suspect(&mut self, own: Range<usize>, word: Word, entry: &Entry, suspicion: Suspicion) -> Suspect {
        let sentence = self.summary.unwrap_or_else(|| self.summarise());
        self.summary = Some(Sentence { first: false, ..sentence });
        let beside = |test: fn(&Word, &Entry) -> bool| {
            let neighbours = [own.start - 1, own.end].into_iter().filter_map(|at| self.slots[at].word);
            let passes =
                |index: &u32| test(&self.reader.block.words[*index as usize], self.reader.entry(*index as usize));
            neighbours.filter(passes).count() as u8
        };
        Suspect {
            sentence,
            surroundings: surroundings(&self.reader.model.window, self.slots, own.clone()),
            passage: self
                .reader
                .passages
                .around(&self.reader.block.words, self.slots[own.start].word.unwrap_or(0) as usize),
            capitals_beside: beside(|word, _| is_capitalised(word)),
            names_beside: beside(|word, entry| entry.is_name(word)),
            ..Suspect::new(word, entry, suspicion, self.around(own.clone()))
        }
    }

    fn summarise(&self) -> Sentence {
        let indexes = self.slots.iter().filter_map(|slot| Some(slot.word? as usize));
        let words = &self.reader.block.words;
        let mut sentence = Sentence {
            start: indexes.clone().next().map_or(0, |first| words[first].start),
            end: indexes.clone().next_back().map_or(0, |last| words[last].end),
            first: true,
            ..Sentence::default()
        };
        for index in indexes.take(255) {
            let entry = self.reader.entry(index);
            sentence.words += 1;
            sentence.oov_words += u8::from(!entry.is_listed());
            sentence.common += u8::from(entry.is_listed() && entry.frequency > COMMON && entry.letters > 1);
            sentence.capitalised += u8::from(is_capitalised(&words[index]));
        }
        let is_listed = |slot: &Slot| !slot.token.is_marker() && !slot.token.is_oov();
        let pairs = self.slots.windows(2).enumerate().take(255).filter(|(_, pair)| pair.iter().all(is_listed));
        sentence.fluent = pairs.map(|(at, _)| self.link(at)).filter(|link| link.seen && link.ratio > 0.0).count() as u8;
        sentence
    }
}

/// Keeps a suspicion that a gate lets through, and says whether only the wide one does.
pub(super) fn through_gate(suspicion: Suspicion, passed: Passed) -> Option<(Suspicion, bool)> {
    (passed != Passed::Neither).then_some((suspicion, passed == Passed::Wide))
}
