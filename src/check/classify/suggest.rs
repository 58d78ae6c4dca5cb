//! The candidates that are shown, written as they would stand in the text.

use super::Classifier;
use crate::check::candidates::Depth;
use crate::check::candidates::context::Context;
use crate::check::candidates::ranking::Ranked;
use crate::check::detect::suspect::{Suspect, Suspicion};
use crate::model::vocabulary::title;
use crate::model::{Token, Traits};
use crate::text::{Case, Place, Word};

pub(crate) const MAX_SUGGESTIONS: usize = 5;
/// A deep search hardly ever beats a candidate with a likelier slip and a higher score than these.
const PLAIN_SLIP: f32 = -6.5;
const PLAIN_FREQUENCY: f32 = -13.0;

impl Classifier<'_> {
    /// Gives `take` the candidates to show, best first.
    pub fn with_ranking<T>(&self, context: &Context, spelling: &str, take: impl FnOnce(&[Ranked]) -> T) -> T {
        let suspect = context.suspect;
        let quick = self.finder.candidates(spelling, suspect.suspicion, Depth::Quick);
        let ranked = context.rank(&quick, self.dialects);
        if suspect.suspicion != Suspicion::NonWord {
            return take(&ranked);
        }
        let is_plain = |best: &Ranked| best.candidate.slip > PLAIN_SLIP && best.fit.in_place() > PLAIN_FREQUENCY;
        let deep = (!ranked.first().is_some_and(is_plain))
            .then(|| self.finder.candidates(spelling, suspect.suspicion, Depth::Deep));
        let mut ranked = deep.as_ref().map_or(ranked, |deep| context.rank(deep, self.dialects));
        context.rerank(&mut ranked);
        take(&ranked)
    }

    /// For a word that is not taken for a slip. If all it lacks is a capital, that comes first.
    pub fn suggestions(&self, suspect: &Suspect, spelling: &str, depth: Depth) -> Vec<String> {
        let vocabulary = &self.finder.model.vocabulary;
        let written = |ranked: &[Ranked]| self.written(&suspect.word, ranked);
        let context = self.context(suspect);
        let mut suggestions = match depth {
            Depth::Deep => self.with_ranking(&context, spelling, written),
            _ => written(&context.rank(&self.finder.candidates(spelling, suspect.suspicion, depth), self.dialects)),
        };
        if suspect.suspicion == Suspicion::NonWord && vocabulary.traits(suspect.token).intersects(Traits::STANDARD) {
            suggestions.insert(0, vocabulary.with_capitals(suspect.token, spelling));
            suggestions.truncate(MAX_SUGGESTIONS);
        }
        suggestions
    }

    pub(super) fn written(&self, word: &Word, ranked: &[Ranked]) -> Vec<String> {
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

/// A spelling in lower case, put in another.
pub(crate) fn in_case(case: Case, spelling: &str) -> String {
    match case {
        Case::Lower => spelling.to_owned(),
        Case::Title => title(spelling),
        Case::Upper => spelling.to_uppercase(),
    }
}
