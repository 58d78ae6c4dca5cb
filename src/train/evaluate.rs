//! Measures a model on any folders: how many planted errors it mends, what else it flags, and its calibration.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use fastrand::Rng;
use rayon::prelude::*;

use super::error_pairs::parse_error_pairs;
use super::mistakes::Mistakes;
use super::plant::{CAREFUL, ErrorKind, Plant, Planter};
use super::trials::IN_PROJECTS;
use super::{Progress, TrainError, lines, sources};
use crate::check::{Checker, Finding, Learner, Options, fold};
use crate::model::Model;
use crate::text::{Blocks, Format, Place};

/// Misspellings for each word of prose: five times as many as people leave, to have enough of them, but too few to
/// change how the text looks.
const PLANTED_RATE: f32 = 5.0 * IN_PROJECTS;
/// The lower edges of the bins of confidence.
const BINS: [f32; 5] = [0.0, 0.6, 0.8, 0.9, 0.97];

/// A file of a folder, with errors in it.
pub struct PlantedFile {
    pub path: PathBuf,
    pub text: String,
    /// Each error's bytes in `text`, what was there before, and the name of its kind.
    pub errors: Vec<(Range<usize>, String, &'static str)>,
}

#[derive(Default)]
pub struct Evaluation {
    /// For each kind of error: how many were planted, flagged, and mended by the first suggestion.
    pub recall: BTreeMap<&'static str, [usize; 3]>,
    /// In prose, comments, strings and identifiers.
    pub words: usize,
    /// The findings in the folders as they are, each with its file, its line and its text.
    pub others: Vec<(PathBuf, usize, String, Finding)>,
    pub planted: Vec<PlantedFile>,
    /// The confidence of each finding that hit a planted error outside code.
    hits: Vec<f32>,
}

impl Evaluation {
    /// For each bin of confidence outside code: its lower edge, its mean, and the share of its findings that would
    /// be planted errors at the rate that people leave. The folders' own errors count against that share.
    pub fn calibration(&self) -> impl Iterator<Item = [f32; 3]> {
        let others = self.others.iter().map(|other| &other.3).filter(|finding| finding.place != Place::Code);
        let hits = self.hits.iter().map(|&confidence| (confidence, IN_PROJECTS / PLANTED_RATE, true));
        let mut bins = [[0.0; 3]; BINS.len()];
        for (confidence, weight, is_hit) in hits.chain(others.map(|finding| (finding.confidence, 1.0, false))) {
            let [total, confidences, right] = &mut bins[BINS.partition_point(|&edge| edge <= confidence).max(1) - 1];
            (*total, *confidences, *right) =
                (*total + weight, *confidences + weight * confidence, *right + weight * f32::from(is_hit));
        }
        let filled = BINS.into_iter().zip(bins).filter(|(_, [total, ..])| *total > 0.0);
        filled.map(|(edge, [total, confidences, right])| [edge, confidences / total, right / total])
    }

    fn tally(&mut self, text: &str, plants: &[Plant], findings: &[Finding]) {
        for plant in plants {
            let found = findings.get(findings.partition_point(|finding| finding.range.end <= plant.range.start));
            let found = found.filter(|finding| finding.range.start < plant.range.end);
            let is_mended = found.is_some_and(|finding| {
                let (start, end) = (finding.range.start.min(plant.range.start), finding.range.end.max(plant.range.end));
                let with = |range: &Range<usize>, new: &str| {
                    fold(&[&text[start..range.start], new, &text[range.end..end]].concat())
                };
                finding
                    .suggestions
                    .first()
                    .is_some_and(|fix| with(&finding.range, fix) == with(&plant.range, &plant.meant))
            });
            let counts = self.recall.entry(plant.kind.name()).or_default();
            *counts = [counts[0] + 1, counts[1] + usize::from(found.is_some()), counts[2] + usize::from(is_mended)];
            self.hits.extend(found.filter(|_| plant.kind != ErrorKind::Identifier).map(|finding| finding.confidence));
        }
    }
}

/// Each of `folders` is a workspace. Without files of error pairs, every planted misspelling is a slip of the fingers.
pub fn evaluate(
    model: &Model,
    folders: &[PathBuf],
    errors: &[PathBuf],
    progress: &dyn Progress,
) -> Result<Evaluation, TrainError> {
    let pairs = errors.iter().map(|path| lines::read(path, parse_error_pairs)).collect::<Result<Vec<_>, _>>()?.concat();
    let (mistakes, mut evaluation) = (Mistakes::new(model, &pairs), Evaluation::default());
    progress.begin("Planting errors and checking", folders.len() as u64);
    for folder in folders {
        let mut files = Vec::new();
        for path in sources::list(std::slice::from_ref(folder))?.concat() {
            files.extend(sources::read(&path, progress)?.map(|(text, format)| (path, text, format)));
        }
        let mut planter = Planter::new(&mistakes, PLANTED_RATE, CAREFUL, Rng::with_seed(1));
        let planted: Vec<_> = files.iter().map(|(_, text, format)| planter.plant(text, *format)).collect();
        let before = check(model, files.iter().map(|(_, text, format)| (text.as_str(), *format)).collect());
        let after = check(model, planted.iter().zip(&files).map(|((text, _), file)| (text.as_str(), file.2)).collect());
        for ((((path, clean, format), (text, plants)), before), after) in
            files.into_iter().zip(planted).zip(before).zip(after)
        {
            let mut blocks = Blocks::new(format, &clean);
            while let Some(block) = blocks.next_block() {
                evaluation.words += block.words.len();
            }
            let (mut line, mut counted) = (1, 0);
            for finding in before {
                line += clean[std::mem::replace(&mut counted, finding.range.start)..counted].matches('\n').count();
                evaluation.others.push((path.clone(), line, clean[finding.range.clone()].to_owned(), finding));
            }
            evaluation.tally(&text, &plants, &after);
            let errors = plants.into_iter().map(|plant| (plant.range, plant.meant, plant.kind.name())).collect();
            evaluation.planted.push(PlantedFile { path, text, errors });
        }
        progress.advance();
    }
    if evaluation.recall.is_empty() { Err(TrainError::TooLittleToEvaluate) } else { Ok(evaluation) }
}

/// The findings in each text, with default settings.
fn check(model: &Model, texts: Vec<(&str, Format)>) -> Vec<Vec<Finding>> {
    let mut learner = Learner::new(model);
    texts.iter().for_each(|&(text, format)| learner.count(text, format));
    let (checker, options) = (Checker::new(model.clone(), learner.finish()), Options::default());
    texts.par_iter().map(|&(text, format)| checker.check(text, format, &options)).collect()
}
