//! Builds a model from text, word lists, n-grams and error pairs.

mod admission;
mod arpa;
mod confusions;
mod corpus;
mod descent;
mod error_model;
mod error_pairs;
mod evaluate;
mod fit;
mod frequencies;
#[cfg(feature = "internals")]
mod lessons;
mod letters;
mod lines;
mod mistakes;
mod ngrams;
mod plant;
mod scorer;
mod sources;
mod trials;
mod unigrams;
mod window;
mod word_list;

use std::path::{Path, PathBuf};

pub use arpa::parse_arpa;
use corpus::Corpus;
pub use error_pairs::{ErrorPair, parse_error_pairs};
pub use evaluate::{Evaluation, PlantedFile, evaluate};
use frequencies::Frequencies;
#[cfg(feature = "internals")]
pub use lessons::lessons;
use word_list::WordList;

use crate::model::error_model::Coding;
use crate::model::file::Sections;
use crate::model::ngrams::TOKEN_BITS;
use crate::model::{Index, Model, Token, Traits, Vocabulary};

/// How much an error pair gains for each source of the corpus that makes the error, and from how many at most.
const WEIGHT_PER_SOURCE: f32 = 0.7;
const MOST_SOURCES: u32 = 8;
/// The weight of a word's homophone as a way to misspell it.
const HOMOPHONE_WEIGHT: f32 = 0.4;

/// What to build a model from. `docs/training.md` describes each file.
#[derive(Clone, Default)]
pub struct Recipe {
    /// A model whose words and n-grams are kept, in place of all but `errors` and `fit`.
    pub base: Option<Model>,
    pub corpus: Vec<PathBuf>,
    pub general: Vec<PathBuf>,
    pub vocab: Vec<PathBuf>,
    pub errors: Vec<PathBuf>,
    pub arpa: Vec<PathBuf>,
    pub pronunciations: Option<PathBuf>,
    pub fit: Vec<PathBuf>,
    /// The most bigrams and trigrams to keep.
    pub ngrams: usize,
}

pub trait Progress: Sync {
    /// `steps` is zero where they are not counted.
    fn begin(&self, stage: &str, steps: u64);
    fn advance(&self);
    fn warn(&self, path: &Path, message: &str);
}

#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    #[error("{}: cannot be read: {}", .0.display(), .1)]
    Unreadable(PathBuf, std::io::Error),
    #[error("{}: is not a text file", .0.display())]
    NotText(PathBuf),
    #[error("{}: is empty", .0.display())]
    Empty(PathBuf),
    #[error("{}: is larger than the limit of 1 GiB; split it", .0.display())]
    TooLarge(PathBuf),
    #[error("{}:{}: this line {}", .0.display(), .1, .2)]
    BadEntry(PathBuf, usize, String),
    #[error("there are no words to learn: give some text, a word list or an ARPA file")]
    NoWords,
    #[error("there are more words than the limit of about two million")]
    TooManyWords,
    #[error("there is too little text to fit a classifier on: give a few megabytes, or leave it out")]
    TooLittleToFit,
    #[error("there is too little text to plant an error in: give some thousands of words")]
    TooLittleToEvaluate,
}

/// Returns the contents of a model file.
pub fn train(recipe: &Recipe, progress: &dyn Progress) -> Result<Vec<u8>, TrainError> {
    progress.begin("Reading lists", 0);
    let mut pairs = Vec::new();
    for path in &recipe.errors {
        pairs.extend(lines::read(path, parse_error_pairs)?);
    }
    let mut sections = match &recipe.base {
        Some(base) => base.sections.clone(),
        None => build(recipe, pairs.clone(), progress)?,
    };
    if !recipe.fit.is_empty() {
        fit::fit(&mut sections, &recipe.fit, &pairs, progress)?;
    }
    Ok(sections.to_file())
}

fn build(recipe: &Recipe, mut pairs: Vec<ErrorPair>, progress: &dyn Progress) -> Result<Sections, TrainError> {
    let mut list = WordList::new();
    for path in &recipe.vocab {
        lines::read(path, |text| word_list::parse(text, &mut list))?;
    }
    let arpa = recipe.arpa.iter().map(|path| lines::read(path, parse_arpa)).collect::<Result<Vec<_>, _>>()?;
    let homophones = recipe.pronunciations.as_ref().map(|path| lines::read(path, word_list::parse_homophones));
    let homophones = homophones.transpose()?.unwrap_or_default();
    let corpus = Corpus::read(&recipe.corpus, &recipe.general, progress)?;
    let mut sections = Sections::default();
    let coding = Coding::start(&mut sections);

    progress.begin("Learning slips", 0);
    for pair in pairs.iter_mut().filter(|pair| !is_word(&list, &pair.wrong) && pair.wrong.len() > 4) {
        pair.count *= 1.0 + WEIGHT_PER_SOURCE * corpus.spread(&pair.wrong).prose.min(MOST_SOURCES) as f32;
    }
    if !recipe.errors.is_empty() {
        error_model::save(&mut sections, coding, pairs.iter().chain(&sound_pairs(&homophones, &list)));
    }

    progress.begin("Choosing words", 0);
    // Many wrong sides are real words too, and only a word list can say which.
    let known_errors = pairs.iter().map(|pair| pair.wrong.as_str()).filter(|_| !list.is_empty()).collect();
    let error_model = &Model::of_sections(&sections).error_model;
    let evidence = admission::Evidence { corpus: &corpus, arpa: &arpa, known_errors: &known_errors, error_model };
    let admission::Admitted { vocabulary: list, attestation, listings } = admission::admit(list, &evidence)?;
    let words: Vec<&str> = list.keys().map(String::as_str).collect();
    let index = Index::build(&words).ok_or(TrainError::TooManyWords)?;
    let rows = match words.iter().filter_map(|word| index.rank(word)).max().map(|last| Token::of_rank(last).row() + 1) {
        None => return Err(TrainError::NoWords),
        Some(rows) if rows > 1 << TOKEN_BITS => return Err(TrainError::TooManyWords),
        Some(rows) => rows,
    };
    let heard = attestation.iter().filter(|(_, level)| level % Vocabulary::OBSCURE > 0).map(|(word, _)| word.as_str());
    letters::save(&mut sections, coding, &words.iter().copied().chain(heard).collect::<Vec<_>>(), &index);

    progress.begin("Counting n-grams", 0);
    let mut frequencies = Frequencies::count(&corpus, &arpa, &index, rows);
    Vocabulary::save(&mut sections, &index, &unigrams::records(&list, &index, &corpus, &frequencies), &attestation);
    Vocabulary::save_listings(&mut sections, &listings);

    progress.begin("Finding words that are confused", 0);
    let confusions = confusions::find(&Model::of_sections(&sections), &homophones, &pairs);
    Vocabulary::save_confusions(&mut sections, &confusions);
    frequencies.discount_confusions(&confusions);
    ngrams::save(&mut sections, &frequencies, recipe.ngrams);
    let model = Model::of_sections(&sections);
    window::save(&mut sections, &model, &frequencies, progress);
    Ok(sections)
}

/// Whether a word list takes the spelling for a word, if only an obscure one.
fn is_word(list: &WordList, spelling: &str) -> bool {
    list.get(spelling).is_some_and(|listed| listed.obscure || listed.traits != Traits::default())
}

/// Other spellings of a word's sound show how people spell by ear.
fn sound_pairs(homophones: &[Vec<String>], list: &WordList) -> Vec<ErrorPair> {
    let is_plain = |word: &&String| list.get(*word).is_some_and(|listed| listed.traits.intersects(Traits::LOWER));
    let mut pairs = Vec::new();
    for group in homophones {
        for right in group.iter().filter(is_plain) {
            let wrongs = group.iter().filter(|wrong| *wrong != right && !wrong.contains('\''));
            pairs.extend(wrongs.map(|wrong| ErrorPair {
                wrong: wrong.clone(),
                right: right.clone(),
                count: HOMOPHONE_WEIGHT,
            }));
        }
    }
    pairs
}
