//! Reaches a decision on each suspect.

pub(crate) mod explain;
pub(crate) mod features;

use crate::check::candidates::ranking::{Context, Ranked};
use crate::check::candidates::{CandidateSet, Depth, Finder};
use crate::check::classify::features::{EARLY_FEATURES, FEATURES};
use crate::check::detect::language;
use crate::check::detect::profile::TextProfile;
use crate::check::detect::suspect::{SETTLED_IN_CODE, Suspect, Suspects, Suspicion};
use crate::check::fix::safety::is_safe;
use crate::check::{Finding, Kind, Options, Unknowns};
use crate::model::network::sigmoid;
use crate::model::vocabulary::title;
use crate::model::{Token, Traits};
use crate::text::{Case, Place, Word};

pub(crate) const MAX_SUGGESTIONS: usize = 5;
/// A candidate with a likelier slip and a higher score than these makes a deep search pointless.
const PLAIN_SLIP: f32 = -6.5;
const PLAIN_FREQUENCY: f32 = -13.0;
/// Below these log odds by the screen, a candidate two edits away would hardly ever tip the decision.
const FAINT_SUSPICION: f32 = 4.0;
/// An identifier that is not declared may still be a slip for one that is, unless it is used more than this.
const STRAY_USES: u32 = 2;

/// A false alarm in a phrase that is copied everywhere would be raised everywhere.
const LEAST_IF_BOILERPLATE: f32 = 0.95;
/// A word that is this likely to be a slip stays unknown, however often prose uses it.
const LINGERING_SUSPICION: f32 = 0.1;

/// A finding, before the text has had its say.
#[derive(Clone, Debug)]
pub(crate) struct Decision {
    pub finding: Finding,
    /// For a part of an identifier: its key, and whether it is known to be the workspace's own.
    pub identifier: Option<(u32, bool)>,
    /// The folded word, where markup or escapes make the text differ from it.
    pub respelled: Option<Box<str>>,
}

pub(crate) struct Classifier<'a> {
    pub finder: &'a Finder,
    options: &'a Options,
    dialects: Traits,
    /// Of the file and of the workspace.
    profiles: [TextProfile; 2],
}

impl Decision {
    pub fn new(finding: Finding, word: &Word, spelling: &str) -> Self {
        Self { finding, identifier: None, respelled: word.respelled.then(|| spelling.into()) }
    }
}

impl<'a> Classifier<'a> {
    pub fn new(finder: &'a Finder, options: &'a Options, text_profile: TextProfile) -> Self {
        let dialects =
            if options.dialects.is_empty() { Traits::ALL_DIALECTS } else { Traits::of_dialects(&options.dialects) };
        Self { finder, options, dialects, profiles: [text_profile, finder.counts.text_profile()] }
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
        let native = sentences.filter(|sentence| !language::is_foreign(self.finder, suspects, sentence));
        native.flatten().filter(|suspect| self.options.places.contains(&suspect.word.place))
    }

    pub fn decision(&self, suspect: &Suspect, spelling: &str) -> Option<Decision> {
        let confidence = if self.is_open(suspect) { self.confidence(suspect, spelling) } else { 0.0 };
        let word = &suspect.word;
        let finding = |kind| Finding {
            range: suspect.range(),
            kind,
            place: word.place,
            confidence,
            safe: false,
            suggestions: Vec::new(),
        };
        let is_name_in_code = word.place == Place::Code && !suspect.identifier.mentioned;
        if confidence >= self.options.sensitivity.threshold(is_name_in_code)
            && (confidence >= LEAST_IF_BOILERPLATE || features::surplus_copies(self.finder, suspect) == 0)
            && let Some(decision) = self.slip(suspect, spelling, finding(suspect.suspicion.kind()))
        {
            return Some(decision);
        }
        let is_shown = match self.options.unknowns {
            Unknowns::Nowhere => false,
            Unknowns::AsHints => matches!(word.place, Place::Prose | Place::Comment),
            Unknowns::Everywhere => true,
        };
        (is_shown && suspect.suspicion == Suspicion::NonWord && !self.is_established(suspect, confidence)).then(|| {
            let wanted = self.options.unknowns == Unknowns::Everywhere;
            let suggestions = if wanted { self.suggestions(suspect, spelling) } else { Vec::new() };
            Decision::new(Finding { suggestions, ..finding(Kind::Unknown) }, word, spelling)
        })
    }

    /// Whether anything is left to decide.
    pub fn is_open(&self, suspect: &Suspect) -> bool {
        if suspect.suspicion != Suspicion::NonWord {
            return true;
        }
        let usage = self.finder.counts.usage(suspect.token);
        let may_be_own = suspect.word.place != Place::Code || usage.total() <= STRAY_USES || self.is_declared(suspect);
        suspect.may_be_slip() && usage.code < SETTLED_IN_CODE && may_be_own
    }

    fn is_declared(&self, suspect: &Suspect) -> bool {
        suspect.word.declared || self.finder.counts.declares(suspect.identifier.key)
    }

    /// Prose alone needs many uses in many files to establish a word: a poor speller repeats mistakes.
    fn is_established(&self, suspect: &Suspect, confidence: f32) -> bool {
        let others = features::other_usage(self.finder, suspect);
        let is_common = others.total() >= 8 && (others.files >= 3 || others.capitalised >= 4);
        (is_common && confidence < LINGERING_SUSPICION) || (others.total() >= 3 && others.code > 0)
    }

    /// The probability that the suspect is a mistake.
    pub fn confidence(&self, suspect: &Suspect, spelling: &str) -> f32 {
        let weights = &self.finder.model.weights;
        let early = self.early_features(suspect, spelling);
        let depth = match (suspect.suspicion == Suspicion::NonWord).then(|| weights.screen.log_odds(&early)) {
            Some(..0.0) => return 0.0,
            Some(0.0..FAINT_SUSPICION) => Depth::Glance,
            _ => Depth::Quick,
        };
        sigmoid(weights.decisions[suspect.suspicion as usize].log_odds(&self.features(suspect, spelling, early, depth)))
    }

    pub fn early_features(&self, suspect: &Suspect, spelling: &str) -> [f32; EARLY_FEATURES] {
        features::early(self.finder, suspect, spelling, self.profiles)
    }

    pub fn features(
        &self,
        suspect: &Suspect,
        spelling: &str,
        early: [f32; EARLY_FEATURES],
        depth: Depth,
    ) -> [f32; FEATURES] {
        let set = self.finder.candidates(spelling, suspect.suspicion, depth);
        let context = self.context(suspect);
        let late = features::late(self.finder, &context, &set, &context.rank(&set, Traits::ALL_DIALECTS));
        std::array::from_fn(|at| if at < EARLY_FEATURES { early[at] } else { late[at - EARLY_FEATURES] })
    }

    fn context<'d>(&'d self, suspect: &'d Suspect) -> Context<'d> {
        Context::new(self.finder, suspect, self.profiles[0])
    }

    /// Gives `take` the candidates to show, best first.
    pub fn with_ranking<T>(&self, suspect: &Suspect, spelling: &str, take: impl FnOnce(&[Ranked]) -> T) -> T {
        let context = self.context(suspect);
        let quick = self.finder.candidates(spelling, suspect.suspicion, Depth::Quick);
        let ranked = context.rank(&quick, self.dialects);
        let is_plain = |best: &Ranked| {
            suspect.suspicion != Suspicion::NonWord
                || (best.candidate.slip > PLAIN_SLIP && best.fit.prior + best.fit.context() > PLAIN_FREQUENCY)
        };
        if ranked.first().is_some_and(is_plain) {
            return take(&ranked);
        }
        let deep: &CandidateSet = &self.finder.candidates(spelling, suspect.suspicion, Depth::Deep);
        take(&context.rank(deep, self.dialects))
    }

    /// `None` where there is nothing that the word could be a slip for.
    fn slip(&self, suspect: &Suspect, spelling: &str, finding: Finding) -> Option<Decision> {
        let word = &suspect.word;
        self.with_ranking(suspect, spelling, |ranked| {
            let best = ranked.first()?;
            let means_own =
                || suspect.identifier.mentioned && self.finder.counts.usage(best.candidate.first).declared > 0;
            let is_own =
                || self.is_declared(suspect) || means_own() || self.context(suspect).mends_identifier(best.candidate);
            let safe = is_safe(self.finder, suspect, spelling, finding.confidence, ranked);
            Some(Decision {
                identifier: (word.place == Place::Code).then(|| (suspect.identifier.key, is_own())),
                ..Decision::new(Finding { safe, suggestions: self.written(word, ranked), ..finding }, word, spelling)
            })
        })
    }

    /// For a word that is not judged a slip. If all it lacks is a capital, that comes first.
    pub fn suggestions(&self, suspect: &Suspect, spelling: &str) -> Vec<String> {
        let mut suggestions = self.with_ranking(suspect, spelling, |ranked| self.written(&suspect.word, ranked));
        if suspect.suspicion == Suspicion::NonWord
            && self.finder.model.vocabulary.traits(suspect.token).any(Traits::STANDARD)
        {
            suggestions.insert(0, self.finder.model.vocabulary.with_capitals(suspect.token, spelling));
            suggestions.truncate(MAX_SUGGESTIONS);
        }
        suggestions
    }

    fn written(&self, word: &Word, ranked: &[Ranked]) -> Vec<String> {
        let write = |one: &Ranked| self.write(word, one.candidate.first, &one.candidate.spelling);
        ranked.iter().take(MAX_SUGGESTIONS).map(write).collect()
    }

    /// A candidate in the letter case of the word that it would replace.
    pub fn write(&self, word: &Word, first: Token, spelling: &str) -> String {
        if word.place == Place::Code || word.case == Case::Upper {
            return in_case(word.case, spelling);
        }
        let vocabulary = &self.finder.model.vocabulary;
        match spelling.split_once(' ') {
            Some((head, tail)) => {
                let tail = vocabulary.with_capitals(vocabulary.token(tail), tail);
                format!("{} {tail}", self.write(word, first, head))
            }
            None => in_case(word.case, &vocabulary.with_capitals(first, spelling)),
        }
    }
}

pub(crate) fn in_case(case: Case, spelling: &str) -> String {
    match case {
        Case::Lower => spelling.to_owned(),
        Case::Title => title(spelling),
        Case::Upper => spelling.to_uppercase(),
    }
}

impl Suspicion {
    fn kind(self) -> Kind {
        match self {
            Self::NonWord | Self::Split => Kind::Misspelling,
            Self::RealWord => Kind::WrongWord,
            Self::Repeated => Kind::RepeatedWord,
        }
    }
}
