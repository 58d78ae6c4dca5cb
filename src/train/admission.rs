//! Decides which words are in the vocabulary, and which are only hearsay.
//!
//! Every corpus has typos, so no word gets in by its count alone.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::arpa::Arpa;
use super::corpus::{Corpus, Spread};
use super::word_list::{Listed, WordList};
use super::{TrainError, lines};
use crate::check::lexicon::split_clitic;
use crate::model::{Index, Slips, Traits, Vocabulary};

/// Beside a word list, a word needs the prose of this many sources, or the code of this many.
const PROSE_SOURCES: u32 = 6;
const CODE_SOURCES: u32 = 25;
/// The sources that must write a listed name in lower case for that to be right too.
const LOWER_CASE_SOURCES: u32 = 5;
/// A word is taken for a slip if this rate of slips in a commoner word would explain all its uses.
const SLIP_RATE: f32 = 0.05;
/// A long word with few sources is not even hearsay if this many times as many slips would explain it.
const HEARSAY_CAUTION: f32 = 10.0;
/// The hearsay of a word that only the ARPA file has.
const HEARD_IN_ARPA: u8 = 2;

pub(super) struct Evidence<'a> {
    pub corpus: &'a Corpus,
    pub arpa: &'a [Arpa],
    pub known_errors: &'a HashSet<&'a str>,
    pub slips: &'a Slips,
}

/// Returns the vocabulary, and the other words that have been heard of.
pub(super) fn admit(mut list: WordList, evidence: &Evidence) -> Result<(WordList, Vec<(String, u8)>), TrainError> {
    let Evidence { corpus, known_errors, .. } = *evidence;
    let has_list = !list.is_empty();
    let mut heard: HashMap<&str, u8> = HashMap::default();
    for (word, listed) in list.iter_mut().filter(|(word, _)| !known_errors.contains(word.as_str())) {
        if listed.traits != Traits::default() && corpus.spread(word).lower >= LOWER_CASE_SOURCES {
            listed.traits = listed.traits | Traits::LOWER | Traits::JARGON;
        }
    }
    let is_listed =
        |list: &WordList, word: &str| list.get(word).is_some_and(|listed| listed.traits != Traits::default());

    let counts = corpus.counts();
    let is_slip = slip_detector(evidence, &counts)?;
    let newcomers = (0..counts.len()).into_par_iter().filter_map(|place| {
        let (word, spread) = (corpus.spellings[place].as_str(), corpus.spreads[place]);
        let is_spread = spread.prose >= PROSE_SOURCES || spread.code >= CODE_SOURCES;
        let is_candidate = if has_list { is_spread && split_clitic(word).is_none() } else { counts[place] > 0 };
        let is_word = is_candidate && !is_listed(&list, word) && !known_errors.contains(word);
        (is_word && (spread.code >= PROSE_SOURCES || !is_slip(word, counts[place].max(1) as f32)))
            .then_some((word, spread))
    });
    let kind = if has_list { Traits::JARGON } else { Traits::STANDARD };
    for (word, spread) in newcomers.collect::<Vec<_>>() {
        list.entry(word.to_owned()).or_default().traits = kind | Traits::ALL_DIALECTS | cases(spread);
    }
    for (word, _) in evidence.arpa.iter().flat_map(|arpa| &arpa.words) {
        if !lines::is_word(word) || known_errors.contains(word.as_str()) {
            continue;
        } else if has_list {
            heard.insert(word, HEARD_IN_ARPA);
        } else {
            let traits = kind | Traits::ALL_DIALECTS | Traits::LOWER;
            list.entry(word.clone()).or_insert(Listed { traits, ..Listed::default() });
        }
    }
    for (word, spread) in corpus.spellings.iter().zip(&corpus.spreads) {
        let sources = spread.prose.max(spread.code);
        // Lists of errors hold many short strings that code uses on purpose.
        let is_trusted = !known_errors.contains(word.as_str()) || (word.len() <= 4 && spread.code >= PROSE_SOURCES);
        let looks_like_a_slip =
            || word.len() >= 6 && sources < PROSE_SOURCES && is_slip(word, sources as f32 / HEARSAY_CAUTION);
        if sources >= 2 && is_trusted && !is_listed(&list, word) && !looks_like_a_slip() {
            let level = heard.entry(word).or_default();
            *level = (*level).max((sources * sources).ilog2().saturating_sub(1).min(7) as u8);
        }
    }

    let obscure = list.iter().filter(|(_, listed)| listed.obscure).map(|(word, _)| word.clone()).collect::<Vec<_>>();
    obscure.iter().for_each(|word| *heard.entry(word).or_default() += Vocabulary::OBSCURE);
    let is_hearsay = |word: &str| !is_listed(&list, word) && split_clitic(word).is_none();
    let hearsay =
        heard.into_iter().filter(|(word, _)| is_hearsay(word)).map(|(word, level)| (word.to_owned(), level)).collect();
    list.retain(|_, listed| listed.traits != Traits::default());
    Ok((list, hearsay))
}

fn cases(spread: Spread) -> Traits {
    let most = spread.lower.max(spread.title).max(spread.upper);
    let usual = |sources: u32, case| if sources * 4 >= most { case } else { Traits::default() };
    let lower = if spread.code >= CODE_SOURCES { Traits::LOWER } else { usual(spread.lower, Traits::LOWER) };
    lower | usual(spread.title, Traits::TITLE) | usual(spread.upper, Traits::UPPER)
}

/// Says of a word and its count whether slips in one commoner word would account for it.
fn slip_detector<'a>(evidence: &'a Evidence, counts: &[u32]) -> Result<impl Fn(&str, f32) -> bool + 'a, TrainError> {
    let counted = evidence.corpus.spellings.iter().map(String::as_str).zip(counts.iter().copied());
    let common: HashMap<&str, u32> = counted.filter(|&(_, count)| count as f32 * SLIP_RATE > 1.0).collect();
    let index = Index::build(&common.keys().collect::<Vec<_>>()).ok_or(TrainError::TooManyWords)?;
    Ok(move |word: &str, count: f32| {
        index.near(word, 1).iter().filter(|near| near.distance > 0).any(|near| {
            let meant = index.word(near.rank);
            let slips = common[meant.as_str()] as f32 * SLIP_RATE * evidence.slips.log_probability(&meant, word).exp();
            slips > count
        })
    })
}
