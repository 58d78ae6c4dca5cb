//! Reaches a verdict on each doubt.

use super::candidates::{Depth, Dossier, Finder};
use super::doubt::{Doubt, Doubts, SETTLED_IN_CODE, Suspicion};
use super::foreign;
use super::profile::Tone;
use super::ranking::{Ranked, Scene};
use super::safety::is_safe;
use super::signals::{self, EARLY_SIGNALS, SIGNALS};
use super::{Finding, Kind, Options, Unknowns};
use crate::model::network::sigmoid;
use crate::model::vocabulary::title;
use crate::model::{Token, Traits};
use crate::text::{Case, Place, Word};

pub(super) const MAX_SUGGESTIONS: usize = 5;
/// A candidate with a likelier slip and a higher score than these makes a deep search pointless.
const PLAIN_SLIP: f32 = -6.5;
const PLAIN_FREQUENCY: f32 = -13.0;
/// Below these log odds by the screen, a candidate two edits away would hardly ever tip the verdict.
const FAINT_SUSPICION: f32 = 4.0;
/// An identifier that is not declared may still be a slip for one that is, unless it is used more than this.
const STRAY_USES: u32 = 2;

/// A false alarm in a phrase that is copied everywhere would be raised everywhere.
const LEAST_IF_BOILERPLATE: f32 = 0.95;
/// A word that is this likely to be a slip stays unknown, however often prose uses it.
const LINGERING_DOUBT: f32 = 0.1;

/// A finding, before the text has had its say.
#[derive(Clone, Debug)]
pub(super) struct Verdict {
    pub finding: Finding,
    /// For a part of an identifier: its key, and whether it is known to be the workspace's own.
    pub identifier: Option<(u32, bool)>,
    /// The folded word, where markup or escapes make the text differ from it.
    pub respelled: Option<Box<str>>,
}

pub(crate) struct Judge<'a> {
    pub finder: &'a Finder,
    options: &'a Options,
    dialects: Traits,
    /// Of the file and of the workspace.
    tones: [Tone; 2],
}

impl Verdict {
    pub fn new(finding: Finding, word: &Word, spelling: &str) -> Self {
        Self { finding, identifier: None, respelled: word.respelled.then(|| spelling.into()) }
    }
}

impl<'a> Judge<'a> {
    pub fn new(finder: &'a Finder, options: &'a Options, tone: Tone) -> Self {
        let dialects =
            if options.dialects.is_empty() { Traits::ALL_DIALECTS } else { Traits::of_dialects(&options.dialects) };
        Self { finder, options, dialects, tones: [tone, finder.counts.profile.tone()] }
    }

    pub(super) fn verdicts(&self, doubts: &Doubts) -> Vec<Verdict> {
        if !self.options.use_model {
            return Vec::new();
        }
        self.hearable(doubts).filter_map(|doubt| self.verdict(doubt, doubts.spelling(doubt))).collect()
    }

    /// The doubts in the places that are checked, and in the model's language.
    pub fn hearable<'d>(&self, doubts: &'d Doubts) -> impl Iterator<Item = &'d Doubt> {
        let sentences = doubts.list.chunk_by(|_, next| !next.sentence.first);
        let native = sentences.filter(|sentence| !foreign::is_foreign(self.finder, doubts, sentence));
        native.flatten().filter(|doubt| self.options.places.contains(&doubt.word.place))
    }

    fn verdict(&self, doubt: &Doubt, spelling: &str) -> Option<Verdict> {
        let confidence = if self.is_open(doubt) { self.confidence(doubt, spelling) } else { 0.0 };
        let word = &doubt.word;
        let finding = |kind| Finding {
            range: doubt.range(),
            kind,
            place: word.place,
            confidence,
            safe: false,
            suggestions: Vec::new(),
        };
        let is_name_in_code = word.place == Place::Code && !doubt.identifier.mentioned;
        if confidence >= self.options.sensitivity.threshold(is_name_in_code)
            && (confidence >= LEAST_IF_BOILERPLATE || signals::surplus_copies(self.finder, doubt) == 0)
            && let Some(verdict) = self.slip(doubt, spelling, finding(doubt.suspicion.kind()))
        {
            return Some(verdict);
        }
        let is_shown = match self.options.unknowns {
            Unknowns::Nowhere => false,
            Unknowns::AsHints => matches!(word.place, Place::Prose | Place::Comment),
            Unknowns::Everywhere => true,
        };
        (is_shown && doubt.suspicion == Suspicion::NonWord && !self.is_established(doubt, confidence)).then(|| {
            let wanted = self.options.unknowns == Unknowns::Everywhere;
            let suggestions = if wanted { self.suggestions(doubt, spelling) } else { Vec::new() };
            Verdict::new(Finding { suggestions, ..finding(Kind::Unknown) }, word, spelling)
        })
    }

    /// Whether anything is left to decide.
    pub fn is_open(&self, doubt: &Doubt) -> bool {
        if doubt.suspicion != Suspicion::NonWord {
            return true;
        }
        let usage = self.finder.counts.usage(doubt.token);
        let may_be_own = doubt.word.place != Place::Code || usage.total() <= STRAY_USES || self.is_declared(doubt);
        doubt.may_be_slip() && usage.code < SETTLED_IN_CODE && may_be_own
    }

    fn is_declared(&self, doubt: &Doubt) -> bool {
        doubt.word.declared || self.finder.counts.declarations.contains_key(&doubt.identifier.key)
    }

    /// Prose alone needs many uses in many files to establish a word: a poor speller repeats mistakes.
    fn is_established(&self, doubt: &Doubt, confidence: f32) -> bool {
        let others = signals::other_usage(self.finder, doubt);
        let is_common = others.total() >= 8 && (others.files >= 3 || others.capitalised >= 4);
        (is_common && confidence < LINGERING_DOUBT) || (others.total() >= 3 && others.code > 0)
    }

    /// The probability that the doubt is a mistake.
    pub fn confidence(&self, doubt: &Doubt, spelling: &str) -> f32 {
        let weights = &self.finder.model.weights;
        let early = self.early_signals(doubt, spelling);
        let depth = match (doubt.suspicion == Suspicion::NonWord).then(|| weights.screen.log_odds(&early)) {
            Some(..0.0) => return 0.0,
            Some(0.0..FAINT_SUSPICION) => Depth::Glance,
            _ => Depth::Quick,
        };
        sigmoid(weights.verdicts[doubt.suspicion as usize].log_odds(&self.signals(doubt, spelling, early, depth)))
    }

    pub fn early_signals(&self, doubt: &Doubt, spelling: &str) -> [f32; EARLY_SIGNALS] {
        signals::early(self.finder, doubt, spelling, self.tones)
    }

    pub fn signals(&self, doubt: &Doubt, spelling: &str, early: [f32; EARLY_SIGNALS], depth: Depth) -> [f32; SIGNALS] {
        let dossier = self.finder.dossier(spelling, doubt.suspicion, depth);
        let scene = self.scene(doubt);
        let late = signals::late(self.finder, &scene, &dossier, &scene.rank(&dossier, Traits::ALL_DIALECTS));
        std::array::from_fn(|at| if at < EARLY_SIGNALS { early[at] } else { late[at - EARLY_SIGNALS] })
    }

    fn scene<'d>(&'d self, doubt: &'d Doubt) -> Scene<'d> {
        Scene::new(self.finder, doubt, self.tones[0])
    }

    /// Gives `take` the candidates to show, best first.
    pub fn with_ranking<T>(&self, doubt: &Doubt, spelling: &str, take: impl FnOnce(&[Ranked]) -> T) -> T {
        let scene = self.scene(doubt);
        let quick = self.finder.dossier(spelling, doubt.suspicion, Depth::Quick);
        let ranked = scene.rank(&quick, self.dialects);
        let is_plain = |best: &Ranked| {
            doubt.suspicion != Suspicion::NonWord
                || (best.candidate.slip > PLAIN_SLIP && best.fit.prior + best.fit.context() > PLAIN_FREQUENCY)
        };
        if ranked.first().is_some_and(is_plain) {
            return take(&ranked);
        }
        let deep: &Dossier = &self.finder.dossier(spelling, doubt.suspicion, Depth::Deep);
        take(&scene.rank(deep, self.dialects))
    }

    /// `None` where there is nothing that the word could be a slip for.
    fn slip(&self, doubt: &Doubt, spelling: &str, finding: Finding) -> Option<Verdict> {
        let word = &doubt.word;
        self.with_ranking(doubt, spelling, |ranked| {
            let best = ranked.first()?;
            let means_own =
                || doubt.identifier.mentioned && self.finder.counts.usage(best.candidate.first).declared > 0;
            let is_own =
                || self.is_declared(doubt) || means_own() || self.scene(doubt).mends_identifier(best.candidate);
            let safe = is_safe(self.finder, doubt, spelling, finding.confidence, ranked);
            Some(Verdict {
                identifier: (word.place == Place::Code).then(|| (doubt.identifier.key, is_own())),
                ..Verdict::new(Finding { safe, suggestions: self.written(word, ranked), ..finding }, word, spelling)
            })
        })
    }

    /// For a word that is not judged a slip. If all it lacks is a capital, that comes first.
    pub fn suggestions(&self, doubt: &Doubt, spelling: &str) -> Vec<String> {
        let mut suggestions = self.with_ranking(doubt, spelling, |ranked| self.written(&doubt.word, ranked));
        if doubt.suspicion == Suspicion::NonWord
            && self.finder.model.vocabulary.traits(doubt.token).any(Traits::STANDARD)
        {
            suggestions.insert(0, self.finder.model.vocabulary.with_capitals(doubt.token, spelling));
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
