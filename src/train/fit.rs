//! Fits the weights that rank candidates and reach decisions, on errors planted in projects the model has not read.

use std::path::PathBuf;

use fastrand::Rng;
use foldhash::HashSet;
use rayon::prelude::*;

use super::descent::{self, Choice, Example};
use super::error_pairs::ErrorPair;
use super::plant::{EXTRA_IN_CODE, Mistakes};
use super::trials::{Project, Sample, Trial, trials};
use super::{Progress, TrainError, sources};
use crate::check::candidates::Depth;
use crate::check::candidates::ranking::PLAIN_WEIGHTS;
use crate::check::classify::features::{EARLY_FEATURES, FEATURES};
use crate::check::detect::suspect::Suspicion;
use crate::model::file::Sections;
use crate::model::network::{Ensemble, Network};
use crate::model::{Model, Weights};
use crate::text::{Gap, Place};

/// The most of the errors that a decision would report which the screen may hide.
const SCREENED_OUT: f32 = 0.006;
/// With fewer planted errors the weights would be worse than the built-in ones.
const LEAST_ERRORS: usize = 2_000;
/// One in this many of the suspects in code that are no errors is kept, since they are many and alike.
const CODE_SAMPLE: u32 = 2;
const ENSEMBLE: u64 = 3;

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
    let mut weights = Weights { ranking: PLAIN_WEIGHTS.to_vec(), ..Weights::default() };

    weights.save(sections);
    let some: Vec<&Trial> = trials.iter().filter(|_| rng.u8(..3) == 0).collect();
    progress.begin("Fitting the ranking", some.len() as u64);
    weights.ranking = descent::fit_ranking(&gather(sections, pairs, &some, progress, choice), &PLAIN_WEIGHTS).to_vec();

    weights.save(sections);
    progress.begin("Planting errors", trials.len() as u64);
    let bare_contractions =
        pairs.iter().filter(|pair| pair.right.contains('\'')).map(|pair| pair.right.replace('\'', ""));
    let known_errors: HashSet<String> = pairs.iter().map(|pair| pair.wrong.clone()).chain(bare_contractions).collect();
    let all: Vec<&Trial> = trials.iter().collect();
    let mut examples: [Vec<Example>; 4] = Default::default();
    for (suspicion, example) in gather(sections, pairs, &all, progress, |sample| example(&sample, &known_errors)) {
        examples[suspicion as usize].push(example);
    }
    if examples[Suspicion::NonWord as usize].iter().filter(|example| example.is_error).count() < LEAST_ERRORS {
        return Err(TrainError::TooLittleToFit);
    }

    progress.begin("Fitting the decision", 0);
    let non_words = &examples[Suspicion::NonWord as usize];
    let ensemble = |examples: &Vec<Example>| {
        Ensemble((0..ENSEMBLE).into_par_iter().map(|seed| descent::fit_network(examples, FEATURES, seed)).collect())
    };
    let fit_decisions = || examples.par_iter().map(ensemble).collect::<Vec<_>>();
    let (decisions, screen) = rayon::join(fit_decisions, || descent::fit_network(non_words, EARLY_FEATURES, 0));
    weights.decisions.clone_from_slice(&decisions);
    weights.screen = with_threshold(screen, &decisions[Suspicion::NonWord as usize], non_words);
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
    let model = Model::of_sections(sections.clone(), 0);
    let mistakes = Mistakes::new(&model, pairs);
    let run = |trial: &&Trial| {
        let mut taken = Vec::new();
        trial.run(&model, &mistakes, |sample| taken.extend(take(sample)));
        progress.advance();
        taken
    };
    trials.par_iter().with_max_len(16).flat_map_iter(run).collect()
}

fn choice(sample: Sample) -> Option<Choice> {
    let meant = sample.meant.filter(|_| sample.suspect.suspicion == Suspicion::NonWord)?;
    sample.classifier.with_ranking(sample.suspect, sample.spelling, |ranked| {
        let right = ranked.iter().position(|one| one.candidate.spelling == meant).filter(|_| ranked.len() > 1)?;
        Some(Choice { candidates: ranked.iter().map(|one| one.terms).collect(), right })
    })
}

fn example(sample: &Sample, known_errors: &HashSet<String>) -> Option<(Suspicion, Example)> {
    let Sample { classifier, suspect, spelling, meant, mut excess, unlabelled } = *sample;
    let word = &suspect.word;
    // The projects have typos of their own, which must not be learned as jargon.
    let is_in_phrase = word.before == Gap::Space && word.after == Gap::Space;
    let is_own_typo =
        suspect.token.is_oov() && known_errors.contains(spelling) && (suspect.letters > 4 || is_in_phrase);
    if meant.is_none() && is_own_typo {
        return None;
    }
    if word.place == Place::Code {
        excess += (CODE_SAMPLE as f32 * EXTRA_IN_CODE).ln();
        if meant.is_none() && !word.start.is_multiple_of(CODE_SAMPLE) {
            return None;
        }
    }
    let features = classifier.features(suspect, spelling, classifier.early_features(suspect, spelling), Depth::Quick);
    Some((suspect.suspicion, Example { features, is_error: meant.is_some(), excess, unlabelled }))
}

/// Moves the screen's zero to just below the errors that the decision would report.
fn with_threshold(screen: Network, decision: &Ensemble, examples: &[Example]) -> Network {
    let reported = examples.iter().filter(|example| example.is_error && decision.log_odds(&example.features) > -1.0);
    let mut scores: Vec<f32> = reported.map(|example| screen.log_odds(&example.features)).collect();
    scores.sort_by(f32::total_cmp);
    let threshold = scores.get((scores.len() as f32 * SCREENED_OUT) as usize).copied().unwrap_or(0.0);
    Network { bias: screen.bias - threshold, ..screen }
}
