//! Fits the ranking and the classifiers, on errors planted in projects that the model has not read.

use std::path::PathBuf;

use fastrand::Rng;
use foldhash::HashSet;
use rayon::prelude::*;

use super::descent::{self, Choice, Example};
use super::error_pairs::ErrorPair;
use super::mistakes::Mistakes;
use super::plant::EXTRA_IN_CODE;
use super::trials::{Project, Sample, Trial, trials};
use super::{Progress, TrainError, sources};
use crate::check::candidates::ranking::plain_weights;
use crate::check::detect::suspect::Suspicion;
use crate::model::features::{Early, FEATURES};
use crate::model::file::Sections;
use crate::model::network::{Ensemble, Network};
use crate::model::{Model, Token, Weights};
use crate::text::{Gap, Place};

/// The share of planted misspellings that the screen may clear. Few of those would have been reported.
const SCREENED_OUT: f32 = 0.012;
/// With fewer planted errors the weights would be worse than the built-in ones.
const LEAST_ERRORS: usize = 2_000;
/// The ranking and the screen are small, so one trial in this many is enough for them.
const FIRST_SAMPLE: u8 = 3;
/// One in this many of the suspects in code that are no errors is kept, since they are many and alike.
const CODE_SAMPLE: u32 = 2;
/// What an error that a project had of its own counts for, beside a planted one.
const KNOWN_ERROR_WEIGHT: f32 = 0.7;
const MEMBERS: u64 = 3;

pub(super) fn fit(
    sections: &mut Sections,
    paths: &[PathBuf],
    pairs: &[ErrorPair],
    progress: &dyn Progress,
) -> Result<(), TrainError> {
    let read =
        |files: &Vec<PathBuf>| files.iter().filter_map(|file| sources::read(file, progress).transpose()).collect();
    let projects: Vec<Project> = sources::list(paths)?.par_iter().map(read).collect::<Result<_, _>>()?;
    // A plural that no dictionary lists is more often a term of art than an error.
    let is_plural = |pair: &&ErrorPair| pair.wrong.strip_suffix('s') == Some(&pair.right) && !pair.right.ends_with('s');
    let pairs = &pairs.iter().filter(|pair| !is_plural(pair)).cloned().collect::<Vec<_>>();
    let mut rng = Rng::with_seed(1);
    let trials: Vec<Trial> = projects.iter().flat_map(|project| trials(project, &mut rng)).collect();
    let bare_contractions =
        pairs.iter().filter(|pair| pair.right.contains('\'')).map(|pair| pair.right.replace('\'', ""));
    let known_errors: HashSet<String> = pairs.iter().map(|pair| pair.wrong.clone()).chain(bare_contractions).collect();

    // These two come first, since they decide what the classifiers will be shown.
    Weights::of_ranking(plain_weights()).save(sections);
    let some: Vec<&Trial> = trials.iter().filter(|_| rng.u8(..FIRST_SAMPLE) == 0).collect();
    progress.begin("Fitting the ranking and the screen", some.len() as u64);
    let (choices, screened): (Vec<_>, Vec<_>) = gather(sections, pairs, &some, progress, |sample| {
        let early = || {
            let early = sample.classifier.early_features(&sample.evidence);
            Some(std::array::from_fn(|at| early.get(at).copied().unwrap_or(0.0)))
        };
        let is_non_word = sample.evidence.suspect.suspicion == Suspicion::NonWord;
        is_non_word.then(|| (choice(&sample), examples_of(&sample, &known_errors, early)))
    })
    .into_iter()
    .unzip();
    let choices: Vec<Choice> = choices.into_iter().flatten().collect();
    let screened: Vec<Example> = screened.into_iter().flatten().collect();
    if screened.iter().filter(|example| example.is_error).count() * usize::from(FIRST_SAMPLE) < LEAST_ERRORS {
        return Err(TrainError::TooLittleToFit);
    }
    let (ranking, screen) = rayon::join(|| descent::fit_ranking(&choices, &plain_weights()), || fit_screen(&screened));
    drop((choices, screened));
    let mut weights = Weights { screen, ..Weights::of_ranking(ranking) };

    weights.save(sections);
    progress.begin("Planting errors", trials.len() as u64);
    let mut examples = weights.classifiers.each_ref().map(|_| Vec::new());
    let all: Vec<&Trial> = trials.iter().collect();
    for (suspicion, more) in gather(sections, pairs, &all, progress, |sample| {
        let features = || sample.classifier.features(&sample.evidence);
        Some((sample.evidence.suspect.suspicion, examples_of(&sample, &known_errors, features)))
    }) {
        examples[suspicion as usize].extend(more);
    }

    progress.begin("Fitting the classifiers", 0);
    weights.classifiers.par_iter_mut().zip(&examples).for_each(|(classifier, examples)| {
        let members = (0..MEMBERS).into_par_iter().map(|seed| descent::fit_network(examples, FEATURES, seed));
        *classifier = Ensemble(members.collect());
    });
    weights.save(sections);
    Ok(())
}

fn gather<T: Send>(
    sections: &Sections,
    pairs: &[ErrorPair],
    trials: &[&Trial],
    progress: &dyn Progress,
    take: impl Fn(Sample) -> Option<T> + Sync,
) -> Vec<T> {
    let model = Model::of_sections(sections);
    let mistakes = Mistakes::new(&model, pairs);
    let run = |trial: &&Trial| {
        let mut taken = Vec::new();
        trial.run(&model, &mistakes, |sample| taken.extend(take(sample)));
        progress.advance();
        taken
    };
    trials.par_iter().with_max_len(16).flat_map_iter(run).collect()
}

fn choice(sample: &Sample) -> Option<Choice> {
    let meant = sample.meant?;
    sample.classifier.with_ranking(
        &sample.classifier.context(sample.evidence.suspect),
        sample.evidence.spelling,
        |ranked| {
            let right = ranked.iter().position(|one| one.candidate.spelling == meant).filter(|_| ranked.len() > 1)?;
            Some(Choice { candidates: ranked.iter().map(|one| one.terms.values()).collect(), right })
        },
    )
}

fn examples_of(
    sample: &Sample,
    known_errors: &HashSet<String>,
    features: impl FnOnce() -> Option<[f32; FEATURES]>,
) -> Vec<Example> {
    let Sample { evidence, meant, mut excess, unlabelled, .. } = *sample;
    let word = &evidence.suspect.word;
    if meant.is_none() && is_known_error(sample, known_errors) {
        // A listed misspelling is too often some project's own word to be learned as an error.
        if evidence.suspect.suspicion == Suspicion::NonWord {
            return Vec::new();
        }
        // Real errors teach what planted ones cannot, and count as if they had been planted as thickly.
        let copies = (excess.exp() * KNOWN_ERROR_WEIGHT).round() as usize;
        let example = features().map(|features| Example { features, is_error: true, excess, unlabelled });
        return example.map_or(Vec::new(), |example| vec![example; copies]);
    }
    if word.place == Place::Code {
        excess += (CODE_SAMPLE as f32 * EXTRA_IN_CODE).ln();
        if meant.is_none() && !word.start.is_multiple_of(CODE_SAMPLE) {
            return Vec::new();
        }
    }
    Vec::from_iter(features().map(|features| Example { features, is_error: meant.is_some(), excess, unlabelled }))
}

/// The projects have errors of their own, which must not be learned as right. A real word is known by its phrase.
fn is_known_error(sample: &Sample, known_errors: &HashSet<String>) -> bool {
    let (finder, suspect, spelling) = (sample.classifier.finder, sample.evidence.suspect, sample.evidence.spelling);
    if suspect.suspicion == Suspicion::NonWord {
        let is_in_phrase = suspect.word.before == Gap::Space && suspect.word.after == Gap::Space;
        let is_plain = suspect.letters > 4 || is_in_phrase;
        return suspect.token.is_oov() && is_plain && !sample.is_coined && known_errors.contains(spelling);
    }
    let word_of = |token: Token| match token {
        _ if token.is_marker() => None,
        _ if token.is_oov() => finder.counts.spelling(token).map(str::to_owned),
        _ => Some(finder.model.vocabulary.spelling(token)),
    };
    let words: Vec<_> =
        [word_of(suspect.left()), Some(spelling.into()), word_of(suspect.right())].into_iter().flatten().collect();
    words.len() > 1 && known_errors.contains(&words.join(" "))
}

/// A network on the early features, whose zero lies just below nearly all errors.
fn fit_screen(examples: &[Example]) -> Network {
    let screen = descent::fit_network(examples, Early::COUNT, 0);
    let errors = examples.iter().filter(|example| example.is_error);
    let mut scores: Vec<f32> = errors.map(|example| screen.log_odds(&example.features)).collect();
    scores.sort_by(f32::total_cmp);
    let threshold = scores.get((scores.len() as f32 * SCREENED_OUT) as usize).copied().unwrap_or(0.0);
    Network { bias: screen.bias - threshold, ..screen }
}
