//! The rules that a user sets: forbidden words, dialects and other languages' dictionaries.

mod dictionaries;
pub(crate) mod directives;
pub(crate) mod filter;

use crate::check::candidates::Finder;
use crate::check::classify::{Decision, MAX_SUGGESTIONS, in_case};
use crate::check::detect::reader::{Reader, is_capitalised};
use crate::check::fix::safety::is_editable;
use crate::check::{Finding, Kind, Options, fold};
use crate::model::{Token, Traits};
use crate::text::Word;

/// What the rules say of a block.
#[derive(Clone, Default)]
pub(crate) struct RuleResults {
    pub decisions: Vec<Decision>,
    /// The starts of the words on which the model's decision does not count, in order.
    pub overruled: Vec<u32>,
}

impl RuleResults {
    pub fn apply(&self, mut decisions: Vec<Decision>) -> Vec<Decision> {
        decisions.retain(|decision| self.overruled.binary_search(&(decision.finding.range.start as u32)).is_err());
        decisions.extend(self.decisions.iter().cloned());
        decisions
    }
}

struct Rules<'a> {
    finder: &'a Finder,
    options: &'a Options,
    reader: &'a Reader,
    text: &'a str,
    rule_results: &'a mut RuleResults,
    suggested: usize,
}

/// Adds what the rules say of the reader's block.
pub(crate) fn apply(finder: &Finder, options: &Options, reader: &Reader, text: &str, rule_results: &mut RuleResults) {
    if !options.has_word_rules() {
        return;
    }
    let earlier = rule_results.overruled.len();
    let mut rules = Rules { finder, options, reader, text, rule_results, suggested: 0 };
    let words = &reader.block.words;
    (0..words.len()).for_each(|index| rules.rule_on_word(index));
    if !options.dictionaries.is_empty() {
        rules.consult_dictionaries();
    }
    rule_results.overruled[earlier..].sort_unstable();
}

impl Rules<'_> {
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
                (model.error_model.log_probability(&word, spelling) + 2.0 * start as f32 - cost, word)
            })
            .collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.into_iter().take(1).map(|(_, word)| word).collect()
    }

    fn report(&mut self, word: &Word, kind: Kind, confidence: f32, mut suggestions: Vec<String>) {
        if self.options.places.contains(&word.place) {
            suggestions.truncate(MAX_SUGGESTIONS);
            let finding =
                Finding { range: word.range(), kind, place: word.place, confidence, safe: false, suggestions };
            self.rule_results.decisions.push(Decision::new(
                finding,
                word,
                &fold(self.reader.block.spelling(self.text, word)),
            ));
            self.rule_results.overruled.push(word.start);
        }
    }
}
