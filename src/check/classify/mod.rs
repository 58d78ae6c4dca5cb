//! Gives each suspect the probability that it is an error, and decides whether it is reported.

mod deliberate;
pub(crate) mod explain;
pub(crate) mod features;
mod near_name;
mod odds;
mod real_word;
mod scope;
pub(crate) mod shortlist;
mod suggest;

use features::{Evidence, Examined};
pub(crate) use scope::is_established;
pub(crate) use suggest::{MAX_SUGGESTIONS, in_case};

use crate::check::candidates::context::Context;
use crate::check::candidates::ranking::Ranked;
use crate::check::candidates::{Depth, Finder};
use crate::check::detect::language::FileLanguage;
use crate::check::detect::profile::TextProfile;
use crate::check::detect::suspect::{Suspect, Suspects, Suspicion};
use crate::check::fix::safety::is_safe;
use crate::check::{Finding, Kind, Options, Sensitivity, Unknowns};
use crate::model::Traits;
use crate::model::features::{Early, FEATURES};
use crate::model::network::sigmoid;
use crate::text::{Place, Word};

/// Below these log odds by the screen, a candidate two edits away hardly ever tips the decision.
const FAINT_SUSPICION: f32 = 4.0;
/// A name in code needs more confidence, and below these log odds by the screen none in the test sets reached it.
const LEAST_SUSPICION_IN_CODE: f32 = 1.0;
/// A false alarm in a phrase that is copied everywhere would be raised everywhere, so it needs near certainty.
const LEAST_IF_BOILERPLATE: f32 = 0.95;
/// Most unknown words are jargon with a confidence below this, and are not worth a deep search for fixes.
const SURELY_MEANT: f32 = 0.01;
/// In deep checking, a wrong word below this confidence is the second scorer's to decide. Chosen on labelled errors.
const BEYOND_DISPUTE: f32 = 0.98;
/// A rule finds a missing capital, and gives no probability. Names of settings in prose are its rare false alarms.
const LETTER_CASE_CONFIDENCE: f32 = 0.9;

/// A finding before directives and accepted words are applied.
#[derive(Clone, Debug)]
pub(crate) struct Decision {
    pub finding: Finding,
    /// For a part of an identifier: its key, and whether it is known to be the workspace's own.
    pub identifier: Option<(u32, bool)>,
    /// The folded word, where markup or escapes make the text differ from it.
    pub respelled: Option<Box<str>>,
}

impl Decision {
    pub fn new(finding: Finding, word: &Word, spelling: &str) -> Self {
        Self { finding, identifier: None, respelled: word.respelled.then(|| spelling.into()) }
    }
}

/// Classifies the suspects of one file.
pub(crate) struct Classifier<'a> {
    pub finder: &'a Finder,
    options: &'a Options,
    dialects: Traits,
    language: FileLanguage,
    /// Of the file and of the workspace.
    profiles: [TextProfile; 2],
}

impl<'a> Classifier<'a> {
    pub fn new(finder: &'a Finder, options: &'a Options, file: TextProfile) -> Self {
        let dialects =
            if options.dialects.is_empty() { Traits::ALL_DIALECTS } else { Traits::of_dialects(&options.dialects) };
        let language = FileLanguage::new(file.language, options);
        Self { finder, options, dialects, language, profiles: [file, finder.counts.text_profile()] }
    }

    pub(crate) fn decisions(&self, suspects: &Suspects) -> Vec<Decision> {
        if !self.options.use_model {
            return Vec::new();
        }
        self.in_scope(suspects).filter_map(|suspect| self.decision(suspect, suspects.spelling(suspect))).collect()
    }

    /// The suspects in the places that are checked, and in the model's language.
    pub fn in_scope<'d>(&self, suspects: &'d Suspects) -> impl Iterator<Item = &'d Suspect> {
        let sentences = suspects.list.chunk_by(|_, next| !next.sentence.first);
        let native = sentences.flat_map(|sentence| self.language.native(self.finder, suspects, sentence));
        native.filter(|suspect| self.options.places.contains(&suspect.word.place))
    }

    pub(crate) fn decision(&self, suspect: &Suspect, spelling: &str) -> Option<Decision> {
        let may_be_unknown = suspect.suspicion == Suspicion::NonWord
            && match self.options.unknowns {
                Unknowns::Nowhere => false,
                Unknowns::AsHints => matches!(suspect.word.place, Place::Prose | Place::Comment),
                Unknowns::Everywhere => true,
            };
        if suspect.is_faint || !(may_be_unknown || self.options.kinds.contains(&suspect.suspicion.kind())) {
            return None;
        }
        let evidence = Evidence::new(self.finder, suspect, spelling);
        let confidence = self.confidence(&evidence);
        if confidence >= self.threshold(&evidence)
            && !self.defers(suspect, confidence)
            && let Some(decision) = self.correction(&evidence, confidence)
        {
            return Some(decision);
        }
        (may_be_unknown && !is_established(evidence.others, confidence)).then(|| {
            let wanted = self.options.unknowns == Unknowns::Everywhere;
            let depth = if confidence < SURELY_MEANT { Depth::Quick } else { Depth::Deep };
            let suggestions = if wanted { self.suggestions(suspect, spelling, depth) } else { Vec::new() };
            let finding = Finding { kind: Kind::Unknown, ..suspect.finding(confidence, suggestions) };
            Decision::new(finding, &suspect.word, spelling)
        })
    }

    /// Whether the suspect is left to the second scorer, so that no finding appears and is then taken back.
    fn defers(&self, suspect: &Suspect, confidence: f32) -> bool {
        self.options.is_deep
            && self.options.sensitivity != Sensitivity::NearMisses
            && suspect.suspicion.kind() == Kind::WrongWord
            && !suspect.is_wrong_article()
            && confidence < BEYOND_DISPUTE
    }

    /// The least confidence at which the suspect is reported.
    fn threshold(&self, evidence: &Evidence) -> f32 {
        let suspect = evidence.suspect;
        let usual =
            self.options.sensitivity.threshold(suspect.is_name_in_code()).max(self.language.least_confidence(suspect));
        if evidence.is_boilerplate() { usual.max(LEAST_IF_BOILERPLATE) } else { usual }
    }

    /// The probability that the suspect is an error.
    pub fn confidence(&self, evidence: &Evidence) -> f32 {
        if evidence.suspect.suspicion == Suspicion::LetterCase {
            return LETTER_CASE_CONFIDENCE;
        }
        let classified = if evidence.suspect.suspicion.has_classifier() { self.classified(evidence) } else { 0.0 };
        let is_near_name = classified < near_name::CONFIDENCE && self.is_near_name(evidence);
        if is_near_name { near_name::CONFIDENCE } else { classified }
    }

    fn classified(&self, evidence: &Evidence) -> f32 {
        let probability = |evidence: &Evidence| sigmoid(self.calibrated_log_odds(evidence));
        let usual = if self.exemption(evidence).is_none() { probability(evidence) } else { 0.0 };
        if self.is_hidden_by_code(evidence) { usual.max(probability(&evidence.alone())) } else { usual }
    }

    pub fn early_features(&self, evidence: &Evidence) -> [f32; Early::COUNT] {
        evidence.early(self.profiles).values()
    }

    /// `None` for a word that the screen or a glance clears. Training calls this too, and so sees the same search.
    pub fn features(&self, evidence: &Evidence) -> Option<[f32; FEATURES]> {
        self.examine(evidence, |examined| examined.features)
    }

    fn examine<T>(&self, evidence: &Evidence, take: impl FnOnce(&Examined) -> T) -> Option<T> {
        let (suspect, early) = (evidence.suspect, self.early_features(evidence));
        let screen = &self.finder.model.weights.screen;
        let least = if suspect.is_name_in_code() { LEAST_SUSPICION_IN_CODE } else { 0.0 };
        let depth = match (suspect.suspicion == Suspicion::NonWord).then(|| screen.log_odds(&early)) {
            Some(log_odds) if log_odds < least => return None,
            Some(..FAINT_SUSPICION) => Depth::Glance,
            _ => Depth::Quick,
        };
        let set = self.finder.candidates(evidence.spelling, suspect.suspicion, depth);
        if depth == Depth::Glance && set.candidates.is_empty() {
            return None;
        }
        let context = self.context(suspect);
        let ranked = context.rank(&set, Traits::ALL_DIALECTS);
        let late = evidence.late(&context, &set, &ranked);
        let values = late.values();
        let features = std::array::from_fn(|at| if at < Early::COUNT { early[at] } else { values[at - Early::COUNT] });
        Some(take(&Examined { context: &context, typed: &set.typed, ranked: &ranked, late, features }))
    }

    pub fn context<'d>(&'d self, suspect: &'d Suspect) -> Context<'d> {
        Context::new(self.finder, suspect, self.profiles[0])
    }

    /// `None` where there is nothing that the word could be a slip for, or where it is plainly meant.
    fn correction(&self, evidence: &Evidence, confidence: f32) -> Option<Decision> {
        let Evidence { suspect, spelling, .. } = *evidence;
        if suspect.suspicion == Suspicion::LetterCase {
            let finding = suspect.finding(confidence, vec![in_case(crate::text::Case::Title, spelling)]);
            return Some(Decision::new(finding, &suspect.word, spelling));
        }
        let context = &self.context(suspect);
        self.with_ranking(context, spelling, |ranked: &[Ranked]| {
            let best = ranked.first().filter(|best| self.deliberate(evidence, best.candidate).is_none())?;
            let safe = self.language.is_surely_native(suspect) && is_safe(context, spelling, confidence, ranked);
            let finding = Finding { safe, ..suspect.finding(confidence, self.written(&suspect.word, ranked)) };
            let identifier = || (suspect.identifier.key, self.is_own_identifier(evidence, best, confidence));
            Some(Decision {
                identifier: (suspect.word.place == Place::Code).then(identifier),
                ..Decision::new(finding, &suspect.word, spelling)
            })
        })
    }
}

impl Suspect {
    fn finding(&self, confidence: f32, suggestions: Vec<String>) -> Finding {
        let (range, kind, place) = (self.range(), self.suspicion.kind(), self.word.place);
        Finding { range, kind, place, confidence, safe: false, suggestions }
    }
}

impl Suspicion {
    fn kind(self) -> Kind {
        match self {
            Self::NonWord | Self::Split | Self::NearName => Kind::Misspelling,
            Self::RealWord | Self::Stray => Kind::WrongWord,
            Self::Repeated => Kind::RepeatedWord,
            Self::LetterCase => Kind::LetterCase,
        }
    }
}
