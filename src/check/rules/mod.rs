//! The rules that a user sets: forbidden words and phrases, dialects, ignored text and other languages' dictionaries.

mod dialects;
pub(crate) mod dictionaries;
pub(crate) mod directives;
pub(crate) mod filter;
mod patterns;
mod phrases;

pub use dialects::Counterparts;
pub use patterns::{IgnorePattern, Subject};
pub use phrases::Phrases;

use crate::check::candidates::Finder;
use crate::check::classify::{Decision, MAX_SUGGESTIONS, in_case};
use crate::check::detect::reader::Reader;
use crate::check::{Finding, Kind, Options, fold};
use crate::model::Traits;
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
}

/// Adds what the rules say of the reader's block.
pub(crate) fn apply(finder: &Finder, options: &Options, reader: &Reader, text: &str, rule_results: &mut RuleResults) {
    if !options.has_word_rules() {
        return;
    }
    let earlier = rule_results.overruled.len();
    let mut rules = Rules { finder, options, reader, text, rule_results };
    if options.has_spelling_rules() {
        rules.rule_on_phrases();
        rules.rule_on_words();
    }
    rule_results.overruled[earlier..].sort_unstable();
}

impl Rules<'_> {
    fn rule_on_words(&mut self) {
        let (options, lexicon) = (self.options, &self.reader.lexicon);
        let dialects = Some(Traits::of_dialects(&options.dialects)).filter(|_| options.use_model);
        let dialects = dialects.filter(|dialects| dialects.intersects(Traits::ALL_DIALECTS));
        for index in 0..self.reader.block.words.len() {
            let spelling = || lexicon.spelling(self.reader.entry(index));
            let replacements = (!options.forbidden.is_empty()).then(|| options.forbidden.get(spelling())).flatten();
            if let Some(replacements) = replacements.filter(|all| !phrases::is_about_case(spelling(), all)) {
                let Some(word) = self.reader.stem(self.text, index) else { continue };
                let suggestions = replacements.iter().map(|one| in_case(word.case, one)).collect();
                self.report(&word, Kind::Misspelling, 1.0, suggestions);
            } else if let Some(dialects) = dialects {
                self.rule_on_dialect(index, dialects);
            }
        }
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
