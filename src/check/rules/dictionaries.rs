//! Words that the user's Hunspell dictionaries accept or lack.

use super::Rules;
use crate::check::detect::sentence::for_each_sentence;
use crate::check::{Kind, Unknowns};
use crate::model::Traits;
use crate::text::{Case, Gap, Place};

/// A dictionary gives no probabilities, so a word that it lacks gets this confidence.
const DICTIONARY_CONFIDENCE: f32 = 0.7;
/// A dictionary is slow to suggest. Beyond this many words in a block, a word it lacks is reported bare.
const SUGGESTED_PER_BLOCK: usize = 30;

impl Rules<'_> {
    pub(super) fn consult_dictionaries(&mut self) {
        let (reader, words) = (self.reader, &self.reader.block.words);
        let tokens = |index| (reader.entry(index).token, None);
        for_each_sentence(words, &mut Vec::new(), tokens, |slots| {
            self.consult(&slots.iter().filter_map(|slot| Some(slot.word? as usize)).collect::<Vec<_>>());
        });
        (0..words.len())
            .filter(|&index| words[index].place == Place::Code)
            .for_each(|index| self.consult_on_code(index));
    }

    fn written(&self, index: usize) -> &str {
        self.reader.block.spelling(self.text, &self.reader.block.words[index])
    }

    /// A part of an identifier may be in any letter case, and any word may have a clitic.
    pub(super) fn is_in_a_dictionary(&self, index: usize) -> bool {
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
                self.rule_results.overruled.push(word.start);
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
            self.rule_results.overruled.push(word.start);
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
}
