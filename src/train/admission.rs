//! Decides which words are in the vocabulary, and which are only attested.
//!
//! Every corpus has typos, so no word gets in by its count alone. Long word lists have them too.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::arpa::Arpa;
use super::corpus::{Corpus, Spread};
use super::word_list::WordList;
use super::{TrainError, lines};
use crate::check::detect::lexicon::split_clitic;
use crate::model::{ErrorModel, Index, Listings, Traits, Vocabulary};

/// Beside a word list, a word needs the prose of this many sources, or the code of this many.
const PROSE_SOURCES: u32 = 6;
const CODE_SOURCES: u32 = 25;
/// A word that a dictionary and a list of errors both have is a variant if this many sources use it. Of the English
/// ones, those above are plain variants and those below are mostly slips.
const VARIANT_SOURCES: u32 = 20;
/// The sources that must write a listed name in lower case for that to be right too.
const LOWER_CASE_SOURCES: u32 = 5;
/// A rare word or jargon that fewer sources use must not look like a slip.
const VOUCHING_SOURCES: u32 = 3;
/// A word is taken for a slip if this rate of slips in a commoner word would explain all its uses.
const SLIP_RATE: f32 = 0.05;
/// A word with little to vouch for it is taken for a slip at this many times that rate.
const CAUTION: f32 = 10.0;
/// The attestation of a word that only an ARPA file or a list of jargon has.
const HEARD_ONCE: u8 = 2;

pub(super) struct Evidence<'a> {
    pub corpus: &'a Corpus,
    pub arpa: &'a [Arpa],
    pub known_errors: &'a HashSet<&'a str>,
    pub error_model: &'a ErrorModel,
}

struct Admission<'a> {
    evidence: &'a Evidence<'a>,
    list: WordList,
    has_list: bool,
    counts: Vec<u32>,
    /// The words that are common enough for their slips to show in the corpus, and their counts.
    common: (Index, HashMap<&'a str, u32>),
    /// `dont` and the like, which code needs and prose must not have.
    bare_contractions: HashSet<String>,
}

pub(super) struct Admitted {
    pub vocabulary: WordList,
    /// Of the other words that have been heard of.
    pub attestation: Vec<(String, u8)>,
    pub listings: Vec<(String, Listings)>,
}

pub(super) fn admit(list: WordList, evidence: &Evidence) -> Result<Admitted, TrainError> {
    let counts = evidence.corpus.counts();
    let counted = evidence.corpus.spellings.iter().map(String::as_str).zip(counts.iter().copied());
    let common: HashMap<&str, u32> = counted.filter(|&(_, count)| count as f32 * SLIP_RATE > 1.0).collect();
    let index = Index::build(&common.keys().collect::<Vec<_>>()).ok_or(TrainError::TooManyWords)?;
    let contractions = list.keys().filter(|word| word.contains('\'') && common.contains_key(word.as_str()));
    let bare_contractions = contractions.map(|word| word.replace('\'', "")).filter(|word| word.len() > 3).collect();
    let mut admission =
        Admission { evidence, has_list: !list.is_empty(), list, counts, common: (index, common), bare_contractions };
    let demoted = admission.review_list();
    admission.admit_newcomers();
    let attestation = admission.attestation(&demoted);
    let listings = admission.listings();
    admission.list.retain(|_, listed| listed.traits != Traits::default());
    Ok(Admitted { vocabulary: admission.list, attestation, listings })
}

impl Admission<'_> {
    fn is_listed(&self, word: &str) -> bool {
        self.list.get(word).is_some_and(|listed| listed.traits != Traits::default())
    }

    /// Whether slips in one commoner word would account for so many uses of the word.
    fn is_slip(&self, word: &str, uses: f32) -> bool {
        let (index, counts) = &self.common;
        index.near(word, 1).iter().filter(|near| near.distance > 0).any(|near| {
            let meant = index.word(near.rank);
            counts[meant.as_str()] as f32 * SLIP_RATE * self.evidence.error_model.log_probability(&meant, word).exp()
                > uses
        })
    }

    /// Lets the corpus correct the list. Returns the jargon that it has turned into words that are only attested.
    fn review_list(&mut self) -> Vec<String> {
        let Evidence { corpus, known_errors, .. } = *self.evidence;
        let is_doubtful = |word: &str, traits: Traits| {
            let spread = corpus.spread(word);
            let is_unvouched = word.len() > 3 && spread.prose.max(spread.code) < VOUCHING_SOURCES;
            traits.intersects(Traits::LOWER)
                && !traits.intersects(Traits::STANDARD)
                && (self.bare_contractions.contains(word) || (is_unvouched && self.is_slip(word, 3.0 / CAUTION)))
        };
        let doubtful = self.list.par_iter().filter(|(word, listed)| is_doubtful(word, listed.traits));
        let doubtful: HashSet<String> = doubtful.map(|(word, _)| word.clone()).collect();
        let mut demoted = Vec::new();
        for (word, listed) in self.list.iter_mut().filter(|(_, listed)| listed.disputed) {
            if corpus.spread(word).lower >= VARIANT_SOURCES && !self.bare_contractions.contains(word) {
                listed.traits = listed.traits | Traits::LOWER | Traits::RARE | Traits::ALL_DIALECTS;
            }
        }
        for (word, listed) in self.list.iter_mut().filter(|(_, listed)| listed.traits != Traits::default()) {
            if doubtful.contains(word) {
                listed.obscure |= listed.traits.intersects(Traits::RARE);
                demoted.extend(listed.traits.intersects(Traits::JARGON).then(|| word.clone()));
                let as_name = Traits::NAME | Traits::TITLE | Traits::ALL_DIALECTS;
                listed.traits = if listed.traits.intersects(Traits::NAME) { as_name } else { Traits::default() };
            } else if corpus.spread(word).lower >= LOWER_CASE_SOURCES && !known_errors.contains(word.as_str()) {
                listed.traits = listed.traits | Traits::LOWER | Traits::JARGON;
            }
        }
        demoted
    }

    fn admit_newcomers(&mut self) {
        let Evidence { corpus, known_errors, arpa, .. } = *self.evidence;
        let is_welcome = |&place: &usize| {
            let (word, spread, count) = (corpus.spellings[place].as_str(), corpus.spreads[place], self.counts[place]);
            let is_spread = spread.prose >= PROSE_SOURCES || spread.code >= CODE_SOURCES;
            (if self.has_list { is_spread && split_clitic(word).is_none() } else { count > 0 })
                && !(self.is_listed(word) || known_errors.contains(word) || self.bare_contractions.contains(word))
                && (spread.code >= PROSE_SOURCES || !self.is_slip(word, count.max(1) as f32))
        };
        let places: Vec<usize> = (0..self.counts.len()).into_par_iter().filter(is_welcome).collect();
        let kind = Traits::ALL_DIALECTS | if self.has_list { Traits::JARGON } else { Traits::STANDARD | Traits::PLAIN };
        for place in places {
            self.list.entry(corpus.spellings[place].clone()).or_default().traits = kind | cases(corpus.spreads[place]);
        }
        for (word, _) in
            arpa.iter().flat_map(|arpa| &arpa.words).filter(|(word, _)| !self.has_list && lines::is_word(word))
        {
            let listed = self.list.entry(word.clone()).or_default();
            if listed.traits == Traits::default() {
                listed.traits = kind | Traits::LOWER;
            }
        }
    }

    /// Long lists are mostly of words that are far from any common one, and those need nobody to vouch for them.
    fn listings(&self) -> Vec<(String, Listings)> {
        let unlisted = self.list.par_iter().filter(|(_, listed)| !listed.listings.is_empty());
        let at_risk = unlisted.filter(|(word, listed)| {
            let edits = if word.len() < 8 { 1 } else { 2 };
            // Long lists have slips too, but never in names.
            let is_slip = || listed.listings == Listings::TERM && word.len() > 4 && self.is_slip(word, 30.0 / CAUTION);
            !listed.traits.intersects(Traits::LOWER) && !self.common.0.near(word, edits).is_empty() && !is_slip()
        });
        at_risk.map(|(word, listed)| (word.clone(), listed.listings)).collect()
    }

    fn attestation(&self, demoted: &[String]) -> Vec<(String, u8)> {
        let Evidence { corpus, known_errors, arpa, .. } = *self.evidence;
        let in_arpa = arpa.iter().flat_map(|arpa| &arpa.words).map(|(word, _)| word);
        let heard_once =
            in_arpa.chain(demoted).filter(|word| lines::is_word(word) && !known_errors.contains(word.as_str()));
        let mut heard: HashMap<&str, u8> = heard_once.map(|word| (word.as_str(), HEARD_ONCE)).collect();
        for (word, spread) in corpus.spellings.iter().zip(&corpus.spreads) {
            let sources = spread.prose.max(spread.code);
            // Lists of errors hold many short strings that code uses on purpose.
            let is_for_code =
                (word.len() <= 4 && spread.code >= PROSE_SOURCES) || self.bare_contractions.contains(word);
            let is_slip = || word.len() >= 6 && sources < PROSE_SOURCES && self.is_slip(word, sources as f32 / CAUTION);
            if sources >= 2
                && !self.is_listed(word)
                && (is_for_code || !(known_errors.contains(word.as_str()) || is_slip()))
            {
                let level = heard.entry(word).or_default();
                *level = (*level).max((sources * sources).ilog2().saturating_sub(1).min(7) as u8);
            }
        }
        for (word, _) in self.list.iter().filter(|(_, listed)| listed.obscure) {
            *heard.entry(word).or_default() += Vocabulary::OBSCURE;
        }
        heard.retain(|word, _| !self.is_listed(word) && split_clitic(word).is_none());
        heard.into_iter().map(|(word, level)| (word.to_owned(), level)).collect()
    }
}

fn cases(spread: Spread) -> Traits {
    let most = spread.lower.max(spread.title).max(spread.upper);
    let usual = |sources: u32, case| if sources * 4 >= most { case } else { Traits::default() };
    let lower = if spread.code >= CODE_SOURCES { Traits::LOWER } else { usual(spread.lower, Traits::LOWER) };
    lower | usual(spread.title, Traits::TITLE) | usual(spread.upper, Traits::UPPER)
}
