//! The rules that a user sets: forbidden words, dialects and other languages' dictionaries.

use super::candidates::Finder;
use super::judge::{MAX_SUGGESTIONS, Verdict, in_case};
use super::reader::{Reader, is_capitalised};
use super::safety::is_editable;
use super::sentence::for_each_sentence;
use super::{Finding, Kind, Options, Unknowns, fold};
use crate::model::{Token, Traits};
use crate::text::{Case, Gap, Place, Word};

/// A dictionary gives no probabilities, so a word that it lacks gets this confidence.
const DICTIONARY_CONFIDENCE: f32 = 0.7;
/// A dictionary is slow to suggest. Beyond this many words in a block, a word it lacks is reported bare.
const SUGGESTED_PER_BLOCK: usize = 30;

/// What the rules say of a block.
#[derive(Clone, Default)]
pub(super) struct Rulings {
    pub verdicts: Vec<Verdict>,
    /// The starts of the words on which the model's verdict does not count, in order.
    pub overruled: Vec<u32>,
}

impl Rulings {
    pub fn apply(&self, mut verdicts: Vec<Verdict>) -> Vec<Verdict> {
        verdicts.retain(|verdict| self.overruled.binary_search(&(verdict.finding.range.start as u32)).is_err());
        verdicts.extend(self.verdicts.iter().cloned());
        verdicts
    }
}

struct House<'a> {
    finder: &'a Finder,
    options: &'a Options,
    reader: &'a Reader,
    text: &'a str,
    rulings: &'a mut Rulings,
    suggested: usize,
}

/// Adds what the rules say of the reader's block.
pub(super) fn rule(finder: &Finder, options: &Options, reader: &Reader, text: &str, rulings: &mut Rulings) {
    if !options.has_house_rules() {
        return;
    }
    let earlier = rulings.overruled.len();
    let mut house = House { finder, options, reader, text, rulings, suggested: 0 };
    let words = &reader.block.words;
    (0..words.len()).for_each(|index| house.rule_on_word(index));
    if !options.dictionaries.is_empty() {
        let tokens = |index| (reader.entry(index).token, None);
        for_each_sentence(words, &mut Vec::new(), tokens, |slots| {
            house.consult(&slots.iter().filter_map(|slot| Some(slot.word? as usize)).collect::<Vec<_>>());
        });
        (0..words.len())
            .filter(|&index| words[index].place == Place::Code)
            .for_each(|index| house.consult_on_code(index));
    }
    rulings.overruled[earlier..].sort_unstable();
}

impl House<'_> {
    fn rule_on_word(&mut self, index: usize) {
        let entry = self.reader.entry(index);
        let Some(word) = self.reader.stem(self.text, index) else { return };
        let spelling = self.reader.lexicon.spelling(entry);
        let dialects = Traits::of_dialects(&self.options.dialects);
        if let Some(replacements) = self.options.forbidden.get(spelling) {
            let suggestions = replacements.iter().map(|one| in_case(word.case, one)).collect();
            self.report(&word, Kind::Misspelling, 1.0, suggestions);
        } else if dialects.any(Traits::ALL_DIALECTS)
            && self.options.use_model
            && entry.is_listed()
            && !entry.traits.any(dialects)
            // Code keeps the spelling of its libraries, and a name its own.
            && is_editable(&word)
            && !is_capitalised(&word)
            && !self.is_in_a_dictionary(index)
        {
            let counterparts = self.counterparts(spelling, entry.traits.dialects(), dialects);
            let suggestions: Vec<String> = counterparts.iter().map(|one| in_case(word.case, one)).collect();
            if !suggestions.is_empty() {
                self.report(&word, Kind::Misspelling, 1.0, suggestions);
            }
        }
    }

    /// The nearest words of the wanted dialects; first those that not every dialect of the typed word shares.
    fn counterparts(&self, spelling: &str, own: Traits, wanted: Traits) -> Vec<String> {
        let model = &self.finder.model;
        let near = model.vocabulary.index.near(spelling, if spelling.len() < 5 { 2 } else { 3 });
        let mut scored: Vec<(f32, String)> = near
            .iter()
            .map(|near| (Token::of_rank(near.rank), near.distance))
            .filter(|&(token, _)| model.vocabulary.traits(token).any(wanted))
            .map(|(token, distance)| {
                let word = model.vocabulary.spelling(token);
                let is_shared = model.vocabulary.traits(token).dialects().0 & own.0 == own.0;
                let cost = f32::from(is_shared) * 12.0 + f32::from(distance) * 2.0;
                let start = word.chars().zip(spelling.chars()).take_while(|(a, b)| a == b).count().min(3);
                (model.slips.log_probability(&word, spelling) + 2.0 * start as f32 - cost, word)
            })
            .collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.into_iter().take(1).map(|(_, word)| word).collect()
    }

    fn written(&self, index: usize) -> &str {
        self.reader.block.spelling(self.text, &self.reader.block.words[index])
    }

    /// A part of an identifier may be in any letter case, and any word may have a clitic.
    fn is_in_a_dictionary(&self, index: usize) -> bool {
        let accepts = |word: &str| self.options.dictionaries.iter().any(|dictionary| dictionary.accepts(word));
        let written = self.written(index);
        accepts(written)
            || (self.reader.block.words[index].place == Place::Code && accepts(&written.to_uppercase()))
            || (self.reader.occurrences[index].clitic.is_some()
                && written.rsplit_once('\'').is_some_and(|(stem, _)| accepts(stem)))
    }

    /// Each sentence is in the model's language or a dictionary's: whichever knows more of its words.
    fn consult(&mut self, sentence: &[usize]) {
        let words = &self.reader.block.words;
        let in_model =
            |index: usize| self.options.use_model && self.reader.entry(index).is_known(words[index].case, false);
        let in_dictionary: Vec<bool> = sentence.iter().map(|&index| self.is_in_a_dictionary(index)).collect();
        let lead: isize = sentence
            .iter()
            .zip(&in_dictionary)
            .map(|(&index, &accepted)| isize::from(accepted) - isize::from(in_model(index)))
            .sum();
        for (&index, accepted) in sentence.iter().zip(in_dictionary) {
            let (word, entry) = (&words[index], self.reader.entry(index));
            let dictionaries_decide = lead > 0 || !self.options.use_model || entry.alien;
            if dictionaries_decide || (accepted && !in_model(index)) {
                self.rulings.overruled.push(word.start);
            }
            if dictionaries_decide && !accepted && !in_model(index) && !self.is_part_of_accepted(index) {
                self.report_missing(index);
            }
        }
    }

    /// Whether a dictionary has the whole of a hyphenated word, or the word with its full stop.
    fn is_part_of_accepted(&self, index: usize) -> bool {
        let words = &self.reader.block.words;
        let first =
            (index.saturating_sub(4)..=index).rev().find(|&at| words[at].before != Gap::Hyphen).unwrap_or(index);
        let last = (index..words.len()).take(5).find(|&at| words[at].after != Gap::Hyphen).unwrap_or(index);
        let (start, end) = (words[first].start as usize, words[last].end as usize);
        let ends = [end, end + usize::from(self.text[end..].starts_with('.'))];
        ends.iter().any(|&end| self.options.dictionaries.iter().any(|one| one.accepts(&self.text[start..end])))
    }

    fn consult_on_code(&mut self, index: usize) {
        let (word, entry) = (&self.reader.block.words[index], self.reader.entry(index));
        if entry.is_listed() {
            return;
        }
        if self.is_in_a_dictionary(index) {
            self.rulings.overruled.push(word.start);
        } else if self.options.unknowns == Unknowns::Everywhere && (!self.options.use_model || entry.alien) {
            self.report_missing(index);
        }
    }

    /// A word that no dictionary has is a misspelling, unless it looks like a name or the workspace's jargon.
    fn report_missing(&mut self, index: usize) {
        let (word, entry) = (self.reader.block.words[index], self.reader.entry(index));
        let usage = self.finder.counts.usage(entry.token);
        let is_established = usage.total() > 3 && (usage.code > 0 || usage.files > 3);
        if entry.letters < 3
            || is_established
            || self.options.forbidden.contains_key(self.reader.lexicon.spelling(entry))
        {
            return;
        }
        let is_doubtful =
            word.place == Place::Code || word.case == Case::Upper || entry.traits.any(Traits::JARGON | Traits::NAME);
        let kind = if is_doubtful { Kind::Unknown } else { Kind::Misspelling };
        if kind == Kind::Unknown && self.options.unknowns == Unknowns::Nowhere {
            return;
        }
        self.suggested += 1;
        let dictionaries = self.options.dictionaries.iter().filter(|_| self.suggested <= SUGGESTED_PER_BLOCK);
        let suggestions = dictionaries.flat_map(|dictionary| dictionary.suggest(self.written(index))).collect();
        self.report(&word, kind, DICTIONARY_CONFIDENCE * f32::from(!is_doubtful), suggestions);
    }

    fn report(&mut self, word: &Word, kind: Kind, confidence: f32, mut suggestions: Vec<String>) {
        if self.options.places.contains(&word.place) {
            suggestions.truncate(MAX_SUGGESTIONS);
            let finding =
                Finding { range: word.range(), kind, place: word.place, confidence, safe: false, suggestions };
            self.rulings.verdicts.push(Verdict::new(finding, word, &fold(self.reader.block.spelling(self.text, word))));
            self.rulings.overruled.push(word.start);
        }
    }
}
