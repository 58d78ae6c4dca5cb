//! Decides on the words that no dictionary has.

use std::ops::Range;

use super::choice::Choice;
use super::lookup::Lookup;
use super::{Dictionaries, bit, ranking};
use crate::check::candidates::Finder;
use crate::check::classify::{Decision, in_case, is_established};
use crate::check::counts::Usage;
use crate::check::detect::language::{FileLanguage, Passage};
use crate::check::detect::profile::TextProfile;
use crate::check::detect::reader::is_capitalised;
use crate::check::detect::suspect::Suspects;
use crate::check::{Dictionary, Finding, Kind, Options, Unknowns, fold};
use crate::model::{Token, Traits};
use crate::text::{Case, Place, Word};

/// A dictionary gives no probabilities, so a word that it lacks gets this confidence.
const CONFIDENCE: f32 = 0.7;
/// Shorter words are mostly abbreviations and units.
const LEAST_LETTERS: usize = 3;

/// A word that no dictionary has.
#[derive(Clone, Debug)]
pub(crate) struct Miss {
    word: Word,
    written: Box<str>,
    token: Token,
    passage: Passage,
    choice: Choice,
}

impl Miss {
    pub(super) fn new(lookup: &Lookup, indexes: Range<usize>, passage: Passage, choice: Choice) -> Self {
        let (reader, word, written) = (lookup.reader, lookup.whole(indexes.clone()), lookup.written(indexes.clone()));
        let token = if indexes.len() == 1 { reader.entry(indexes.start).token } else { Token::oov(&fold(&written)) };
        Self { word, written: written.into(), token, passage, choice }
    }
}

/// Decides on one file's misses.
pub(crate) struct MissClassifier<'a> {
    finder: &'a Finder,
    options: &'a Options,
    language: FileLanguage,
}

impl<'a> MissClassifier<'a> {
    pub fn new(finder: &'a Finder, options: &'a Options, profile: TextProfile) -> Self {
        Self { finder, options, language: FileLanguage::new(profile.language, options) }
    }

    pub fn decisions(&self, suspects: &Suspects) -> Vec<Decision> {
        let wanted = suspects.misses.iter().filter(|miss| self.options.places.contains(&miss.word.place));
        wanted.filter_map(|miss| self.decision(miss)).collect()
    }

    /// Corrections from a slow search of the dictionaries, if one of them judges the word at `start`.
    pub fn suggestions(&self, suspects: &Suspects, start: usize) -> Option<Vec<String>> {
        let miss = suspects.misses.iter().find(|miss| miss.word.start as usize == start)?;
        let dictionaries = miss.choice.settled(&self.language, self.options, miss.passage)?;
        Some(self.corrections(miss, dictionaries, |dictionary, word| dictionary.suggest(word)))
    }

    /// A missing word is a misspelling, unless it looks like a name or the workspace's jargon.
    fn decision(&self, miss: &Miss) -> Option<Decision> {
        let (word, token, folded) = (&miss.word, miss.token, fold(&miss.written));
        let dictionaries = miss.choice.settled(&self.language, self.options, miss.passage)?;
        let own = Usage {
            prose: u32::from(matches!(word.place, Place::Prose | Place::Comment)),
            strings: u32::from(word.place == Place::String),
            code: u32::from(word.place == Place::Code),
            files: 1,
            ..Usage::default()
        };
        let others = self.finder.counts.usage(token).combine(own, u32::saturating_sub);
        if folded.chars().count() < LEAST_LETTERS
            || self.options.accepted.contains(&folded)
            || is_established(others, 0.0)
        {
            return None;
        }
        let vocabulary = &self.finder.model.vocabulary;
        let traits = vocabulary.traits(token);
        let is_heard_of = traits.intersects(Traits::NAME) || (token.is_oov() && vocabulary.attestation(&folded) > 0);
        let is_name = traits.intersects(Traits::JARGON) || (is_heard_of && word.case != Case::Lower);
        let is_doubtful = word.place == Place::Code || word.case == Case::Upper || is_name;
        let shows_unknowns = self.options.unknowns != Unknowns::Nowhere;
        if is_doubtful && !shows_unknowns {
            return None;
        }
        let near = |dictionaries| self.corrections(miss, dictionaries, |dictionary, word| dictionary.near(word));
        let mut suggestions = near(dictionaries);
        if suggestions.is_empty() {
            suggestions = near(miss.choice.dictionaries & !dictionaries);
        }
        let is_doubtful = is_doubtful || (is_capitalised(word) && suggestions.is_empty());
        let (kind, confidence) = if is_doubtful { (Kind::Unknown, 0.0) } else { (Kind::Misspelling, CONFIDENCE) };
        let finding = Finding { range: word.range(), kind, place: word.place, confidence, safe: false, suggestions };
        (!is_doubtful || shows_unknowns).then(|| Decision::new(finding, word, &folded))
    }

    fn corrections(
        &self,
        miss: &Miss,
        dictionaries: Dictionaries,
        search: impl Fn(&dyn Dictionary, &str) -> Vec<String>,
    ) -> Vec<String> {
        let is_upper = miss.word.case == Case::Upper;
        let typed =
            if is_upper { in_case(Case::Title, &miss.written.to_lowercase()) } else { miss.written.to_string() };
        let chosen = self.options.dictionaries.iter().enumerate().filter(|&(at, _)| dictionaries & bit(at) != 0);
        let found = chosen.flat_map(|(_, dictionary)| search(dictionary.as_ref(), &typed)).collect();
        let ranked = ranking::ranked(self.finder, &typed, found);
        if is_upper { ranked.iter().map(|one| one.to_uppercase()).collect() } else { ranked }
    }
}
