//! Whether a word is used in a running English sentence, and not listed, foreign or talked about.

use std::ops::Range;

use super::strict::{Prose, Token, is_among};
use crate::check::Finding;
use crate::model::{Model, Traits};

// spelt:off
/// Words that hold an English sentence together, and that a list of terms lacks.
const FUNCTION_WORDS: &str = "a about after all also an and any are as at be because been before between but by can \
    could did do does don't each for from has have how if in into is it it's its may more must no not of on only or \
    other our should since so some such than that the their them then there these they this those to until was we were \
    what when where whether which while who will with without would you your he she his her him i my me us had";

/// A sentence with one of these is about how something is spelt.
const SPELLING_WORDS: &str = "typo typos misspelling misspellings misspelled misspelt misspell misspells mistyped \
    spelling spellings spelled spelt spell spells sic rename renamed renames renaming codespell spellcheck autocorrect";
/// The word after one of these is a name.
const NAMING_WORDS: &str = "called named word words term written formerly";
/// The word beside one of these may be its name.
const NAMED_THINGS: &str = "option flag parameter setting attribute property variable keyword alias identifier";

/// The word after one of these may be its name.
const INTRODUCED_THINGS: &str = "name key field argument column header command method function class module";
/// A sentence with one of these and the correction compares the two spellings.
const COMPARING_WORDS: &str =
    "instead rather replaced replaces changed corrected fixed fix now previously old deprecated";
// spelt:on

/// How many tokens on each side of a word count as its sentence, and how many bytes are read to find them.
const REACH: usize = 12;
const REACH_BYTES: usize = 240;
/// A correction this near, in tokens, is being compared with the misspelling.
const COMPARED_WITHIN: usize = 3;
/// How many bytes on each side of a word count as its passage.
const PASSAGE_BYTES: usize = 600;
/// A file's language is judged from this many pieces, spread over it.
const SAMPLES: usize = 40;
/// English has at least this many known words for each unknown one. Technical English has twenty or so, and other
/// languages in the Latin alphabet about one.
const KNOWN_PER_UNKNOWN: usize = 3;

/// What a token says about the language.
#[derive(Clone, Copy, PartialEq)]
enum Class {
    Function,
    Known,
    Unknown,
    /// A name, a number, code, or a word that is about to be corrected.
    Neutral,
}

#[derive(Default)]
struct Tally {
    function: usize,
    known: usize,
    unknown: usize,
}

impl Tally {
    fn of(classes: impl Iterator<Item = Class>) -> Self {
        let mut tally = Self::default();
        for class in classes {
            tally.function += usize::from(class == Class::Function);
            tally.known += usize::from(matches!(class, Class::Function | Class::Known));
            tally.unknown += usize::from(class == Class::Unknown);
        }
        tally
    }

    fn is_english(&self) -> bool {
        self.known >= self.unknown * KNOWN_PER_UNKNOWN
    }
}

/// Judges the sentences of one text.
pub(super) struct English<'a> {
    model: &'a Model,
    prose: &'a Prose,
    /// Where the words with a clear correction start, in order.
    slips: Vec<usize>,
    is_file_english: bool,
}

impl<'a> English<'a> {
    pub fn new(model: &'a Model, prose: &'a Prose, findings: &[Finding]) -> Self {
        let slips = findings.iter().filter(|finding| finding.safe).map(|finding| finding.range.start).collect();
        let mut english = Self { model, prose, slips, is_file_english: false };
        let passages = prose.passages();
        let sample = passages.iter().step_by(passages.len().div_ceil(SAMPLES).max(1));
        let file = english.tally(sample.map(|passage| passage.start..passage.end.min(passage.start + PASSAGE_BYTES)));
        english.is_file_english = file.is_english() && file.function > 0;
        english
    }

    /// Why the finding, which lies in prose, is not shown to be a slip in a sentence.
    pub fn objection(&self, finding: &Finding) -> Option<&'static str> {
        let word = &finding.range;
        if !self.is_file_english || !self.tally([self.prose.around(word, PASSAGE_BYTES)].into_iter()).is_english() {
            return Some("the text around it is not English");
        }
        let tokens: Vec<Token> = self.prose.tokens(self.prose.around(word, REACH_BYTES)).collect();
        let at = tokens.partition_point(|token| token.range.end <= word.start);
        let start = at - tokens[..at].iter().rev().take(REACH).take_while(|token| !token.ends_sentence()).count();
        let end = at + tokens[at..].iter().take(REACH).take_while(|token| !token.ends_sentence()).count();
        let sentence = &tokens[start..tokens.len().min(end + 1)];
        let fix = finding.suggestions.first().map_or("", String::as_str);
        if !self.is_running(sentence, at - start) {
            Some("it is not in a running English sentence")
        } else if is_mention(sentence, at - start, fix) || tokens.iter().any(|token| token.word == "sic") {
            Some("it is being talked about")
        } else {
            None
        }
    }

    fn tally(&self, ranges: impl Iterator<Item = Range<usize>>) -> Tally {
        Tally::of(ranges.flat_map(|range| self.prose.tokens(range)).map(|token| self.class(&token)))
    }

    fn class(&self, token: &Token) -> Class {
        let next_slip = self.slips.get(self.slips.partition_point(|&start| start < token.range.start));
        if token.word.is_empty() || next_slip.is_some_and(|start| token.range.contains(start)) {
            return Class::Neutral;
        }
        let word = token.word.to_lowercase().replace('’', "'");
        let vocabulary = &self.model.vocabulary;
        let traits = |part: &str| vocabulary.traits(vocabulary.token(part.trim_end_matches("'s")));
        if is_among(&word, FUNCTION_WORDS) {
            Class::Function
        } else if word.len() > 2 && word.split('-').all(|part| traits(part).intersects(Traits::PLAIN)) {
            Class::Known
        } else if token.word.contains(char::is_uppercase)
            || word.split('-').all(|part| traits(part).intersects(Traits::JARGON))
        {
            Class::Neutral
        } else {
            Class::Unknown
        }
    }

    fn is_running(&self, sentence: &[Token], at: usize) -> bool {
        let Some(own) = sentence.get(at) else { return false };
        let tally = Tally::of(sentence.iter().map(|token| self.class(token)));
        let before = at.checked_sub(1).map(|at| &sentence[at]).filter(|token| token.after.is_empty());
        let after = sentence.get(at + 1).filter(|_| own.after.is_empty());
        let has_neighbour = before.into_iter().chain(after).any(|token| !token.word.is_empty());
        // A list has an item on each line, and wrapped text has many words.
        let lines = 1 + sentence.iter().skip(1).filter(|token| token.starts_line).count();
        let is_wrapped = lines == 1 || sentence.len() > lines * 2;
        // A heading, a summary or an entry of a change log may lack function words.
        let is_headline = || {
            tally.unknown == 0
                && sentence.len() <= REACH
                && lines == 1
                && (sentence[0].word.starts_with(char::is_uppercase) || sentence[sentence.len() - 1].ends_sentence())
        };
        has_neighbour
            && is_wrapped
            && sentence.len() >= 3
            && tally.known + tally.function >= 2
            && tally.is_english()
            && (tally.function > 0 || is_headline())
    }
}

/// Whether the word is the subject of its sentence, as when a change log says what was renamed.
fn is_mention(sentence: &[Token], at: usize, fix: &str) -> bool {
    let own = &sentence[at];
    let has = |tokens: &[Token], words| tokens.iter().any(|token| is_among(token.word, words));
    let is = |token: Option<&Token>, words| token.is_some_and(|token| is_among(token.word, words));
    let before = at.checked_sub(1).map(|at| &sentence[at]).filter(|token| !token.ends_sentence());
    let after = sentence.get(at + 1).filter(|_| own.after.is_empty());
    // In "the option returns" and "the following option" the word is not the option's name.
    let is_grammar =
        ["s", "ed", "ing", "ly"].iter().any(|ending| fix.ends_with(ending)) || is_among(fix, FUNCTION_WORDS);
    let near = &sentence[at.saturating_sub(COMPARED_WITHIN)..sentence.len().min(at + COMPARED_WITHIN + 1)];
    // A word or two in italics is a term.
    let is_term = own.is_set_off(own)
        || before.is_some_and(|before| before.is_set_off(own))
        || after.is_some_and(|after| own.is_set_off(after));
    is_term
        || has(near, fix)
        || (has(sentence, fix) && has(sentence, COMPARING_WORDS))
        || has(sentence, SPELLING_WORDS)
        || is(before, NAMING_WORDS)
        || (!is_grammar && (is(before, NAMED_THINGS) || is(before, INTRODUCED_THINGS) || is(after, NAMED_THINGS)))
}
