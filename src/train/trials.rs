//! The workspaces that a classifier is fitted on: whole projects, lone files, essays and single lines.

use fastrand::Rng;

use super::mistakes::Mistakes;
use super::plant::{CAREFUL, ErrorKind, Plant, Planter, STUBBORN};
use crate::check::classify::Classifier;
use crate::check::classify::features::Evidence;
use crate::check::detect::suspect::{Suspect, Suspicion};
use crate::check::{Checker, Counts, Learner, Options, Suspects};
use crate::model::Model;
use crate::text::{Case, Format, Place};

/// Misspellings for each word of prose, as people leave them.
pub(super) const IN_PROJECTS: f32 = 1.0 / 2500.0;
const IN_LONE_FILES: f32 = 1.0 / 800.0;
const IN_LINES: f32 = 1.0 / 50.0;
const IN_ESSAYS: std::ops::Range<f32> = 0.001..0.1;
/// The errors that are still in the projects once those in the error pairs are set aside, as a rate of misspellings.
const LEFT_IN_CLEAN_TEXT: f32 = 1.0 / 10_000.0;
/// Errors are planted at least this thickly, to have enough of them; the fit allows for the difference.
const LEAST_PLANTED: f32 = 1.0 / 150.0;

/// The share of a project's files that it holds several copies of, typos and all. Essays may all have drafts.
const COPIED_FILES: f32 = 0.03;

const LONE_FILES: usize = 50;
const LONE_FILE_BYTES: usize = 20_000;
const ESSAY_BYTES: usize = 5_000;
const LINES: usize = 500;

pub(super) type Project = Vec<(String, Format)>;

/// Texts to plant errors in and check together.
pub(super) struct Trial<'a> {
    texts: Vec<(&'a str, Format)>,
    rate: f32,
    /// Whether the texts are saved, and so counted.
    counted: bool,
    seed: u64,
}

/// A suspect, and what it really is.
pub(super) struct Sample<'a> {
    pub classifier: &'a Classifier<'a>,
    pub evidence: Evidence<'a>,
    /// What was meant, if this is a planted error.
    pub meant: Option<&'a str>,
    /// The word is a planted coinage.
    pub is_coined: bool,
    /// The log of how much thicker the errors were planted than they would be.
    pub excess: f32,
    /// The errors that the text had before, as a share of those that such a text would have.
    pub unlabelled: f32,
}

pub(super) fn trials<'a>(project: &'a Project, rng: &mut Rng) -> Vec<Trial<'a>> {
    let whole: Vec<(&str, Format)> = project.iter().map(|(text, format)| (text.as_str(), *format)).collect();
    let prose: Vec<_> =
        whole.iter().copied().filter(|(text, format)| format.is_prose() && text.len() > ESSAY_BYTES / 2).collect();
    let is_all_prose = whole.iter().all(|(_, format)| format.is_prose());
    let mut trials = Vec::new();
    let mut add = |texts, rate, counted, rng: &mut Rng| trials.push(Trial { texts, rate, counted, seed: rng.u64(..) });
    add(whole.clone(), IN_PROJECTS, true, rng);
    for share in [0.5, 0.15] {
        add(whole.iter().copied().filter(|_| rng.f32() < share).collect(), IN_PROJECTS, true, rng);
    }
    for _ in 0..LONE_FILES {
        let lone =
            rng.choice(&whole).map(|&(text, format)| (&text[..text.floor_char_boundary(LONE_FILE_BYTES)], format));
        add(lone.into_iter().collect(), IN_LONE_FILES, rng.bool(), rng);
    }
    let prose_bytes: usize = prose.iter().map(|(text, _)| text.len()).sum();
    for _ in 0..(prose_bytes / ESSAY_BYTES / 4).min(if is_all_prose { 60 } else { 6 }) {
        let essays = (0..[1, 1, 4, 20][rng.usize(..4)]).filter_map(|_| excerpt(&prose, ESSAY_BYTES, rng)).collect();
        let rate = IN_ESSAYS.start * (IN_ESSAYS.end / IN_ESSAYS.start).powf(rng.f32());
        add(essays, rate, rng.u8(..8) > 0, rng);
    }
    for _ in 0..LINES * if is_all_prose { 3 } else { 1 } {
        let (from, bytes) = (if rng.u8(..3) == 0 { &prose } else { &whole }, rng.usize(30..250));
        add(excerpt(from, bytes, rng).into_iter().collect(), IN_LINES, rng.bool(), rng);
    }
    trials
}

/// Whole lines from a random place, of about `bytes` in all.
fn excerpt<'a>(texts: &[(&'a str, Format)], bytes: usize, rng: &mut Rng) -> Option<(&'a str, Format)> {
    let &(text, format) = rng.choice(texts)?;
    let from = text.floor_char_boundary(rng.usize(..=text.len().saturating_sub(bytes)));
    let rest = &text[text[..from].rfind("\n\n").map_or(0, |at| at + 2)..];
    let least = rest.floor_char_boundary(bytes);
    Some((&rest[..rest[least..].find(['\n', '.']).map_or(rest.len(), |more| least + more + 1)], format))
}

impl Trial<'_> {
    /// Plants errors, checks as the command line would, and gives `visit` each suspect that is left to decide.
    pub fn run(&self, model: &Model, mistakes: &Mistakes, mut visit: impl FnMut(Sample)) {
        let planted_rate = self.rate.max(LEAST_PLANTED);
        let mut rng = Rng::with_seed(self.seed);
        let is_essay = self.rate > IN_LONE_FILES;
        let habits = if is_essay && rng.bool() { STUBBORN } else { CAREFUL };
        let copies = if is_essay && rng.u8(..3) == 0 { 1.0 } else { COPIED_FILES };
        let mut planter = Planter::new(mistakes, planted_rate, habits, rng.fork());
        if self.texts.iter().all(|(_, format)| format.is_prose()) && rng.bool() {
            planter = planter.with_coinages();
        }
        let mut learner = Learner::new(model);
        let mut files: Vec<(Suspects, Vec<Plant>)> = (self.texts.iter())
            .map(|&(text, format)| {
                let (text, plants) = planter.plant(text, format);
                if self.texts.len() > 1 && rng.f32() < copies {
                    (0..rng.u8(1..=4)).for_each(|_| learner.count(&text, format));
                }
                (learner.learn(&text, format), plants)
            })
            .collect();
        let (mut counts, coinages) = (learner.finish(), planter.coinages());
        // The extra errors must not make the writer look careless.
        for (suspects, plants) in &mut files {
            let is_unattested = |suspect: &&Suspect| {
                let is_plain = suspect.word.case == Case::Lower && suspect.word.place != Place::Code;
                is_plain
                    && suspect.suspicion == Suspicion::NonWord
                    && suspect.token.is_oov()
                    && suspect.attestation == 0
            };
            let planted = suspects
                .list
                .iter()
                .filter(is_unattested)
                .filter(|suspect| plant_at(plants, suspect).is_some())
                .count();
            let extra = (planted as f32 * (1.0 - self.rate / planted_rate)).round() as i64;
            suspects.profile.oov_words -= extra;
            counts.profile.oov_words -= extra;
        }
        let (checker, options) =
            (Checker::new(model.clone(), if self.counted { counts } else { Counts::default() }), Options::default());
        for (suspects, plants) in &files {
            let classifier = Classifier::new(checker.finder(), &options, suspects.profile.rounded());
            for suspect in classifier.in_scope(suspects) {
                let evidence = Evidence::new(checker.finder(), suspect, suspects.spelling(suspect));
                if !suspect.suspicion.has_classifier() || classifier.exemption(&evidence).is_some() {
                    continue;
                }
                let plant = plant_at(plants, suspect);
                // An error that overlaps the suspect, such as half of a split word, is not one that it could mend.
                let is_extra = |plant: &Plant| plant.kind == ErrorKind::ExtraWord;
                let holds = |plant: &Plant| suspect.range().len() > plant.range.len() && !is_extra(plant);
                if plant.is_none_or(|plant| plant.range == suspect.range() || holds(plant)) {
                    let meant = plant.filter(|plant| plant.range == suspect.range()).map(|plant| plant.meant.as_str());
                    visit(Sample {
                        classifier: &classifier,
                        evidence,
                        meant,
                        is_coined: coinages.contains(evidence.spelling),
                        excess: (planted_rate / self.rate).ln(),
                        unlabelled: LEFT_IN_CLEAN_TEXT / self.rate,
                    });
                }
            }
        }
    }
}

fn plant_at<'a>(plants: &'a [Plant], suspect: &Suspect) -> Option<&'a Plant> {
    let range = suspect.range();
    plants
        .get(plants.partition_point(|plant| plant.range.end <= range.start))
        .filter(|plant| plant.range.start < range.end)
}
