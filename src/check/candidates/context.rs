//! How well a reading fits a suspect's place, by n-grams, the neural scorers and the workspace.

use std::cell::OnceCell;

use crate::check::candidates::{Candidate, Finder, OOV_FREQUENCY};
use crate::check::detect::profile::TextProfile;
use crate::check::detect::suspect::{Suspect, Suspicion};
use crate::model::network::sigmoid;
use crate::model::sentence::Expectation;
use crate::model::window::{NO_WORD, REACH, Vector};
use crate::model::{Link, Parts, Token};
use crate::text::Place;

/// The workspace's own frequencies count as much as the model's once it has this many words.
const WORKSPACE_WORDS: f32 = 30_000.0;
/// The same for what follows one word.
const WORKSPACE_PAIRS: f32 = 40.0;
/// However large the workspace, the model keeps this many times its weight.
const MODEL_WEIGHT: f32 = 1.5;

/// How well one reading fits its place. All are natural logarithms, except the counts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fit {
    pub prior: f32,
    pub left: Link,
    pub right: Link,
    pub triples: f32,
    pub triples_seen: f32,
    /// How much better the reading suits the wider context than a word outside the vocabulary would.
    pub window: f32,
    /// What the workspace's counts add to `prior`, and to `left` and `right`.
    pub usage: f32,
    pub pairs: f32,
    pub uses: u32,
    pub left_uses: u32,
    pub right_uses: u32,
}

impl Fit {
    pub fn context(&self) -> f32 {
        self.left.ratio + self.right.ratio + self.triples
    }

    /// The log probability of the reading in its place, by n-grams alone and but for a constant.
    pub fn in_place(&self) -> f32 {
        self.prior + self.context()
    }

    pub fn bigrams_seen(&self) -> f32 {
        f32::from(self.left.seen) + f32::from(self.right.seen)
    }
}

/// A suspect's surroundings, worked out once for all its candidates.
pub(crate) struct Context<'a> {
    pub finder: &'a Finder,
    pub suspect: &'a Suspect,
    /// The weight of general text against technical.
    general: f32,
    /// Between the two tokens on the left, and the two on the right.
    outer: [Link; 2],
    /// By the window scorer, which knows only prose.
    expected: Vector,
    /// By the sentence scorer, once it is asked.
    expected_by_sentence: OnceCell<Expectation>,
    left_uses: f32,
    /// The probability of the token on the right.
    pub(super) right: f32,
}

impl<'a> Context<'a> {
    pub fn new(finder: &'a Finder, suspect: &'a Suspect, text_profile: TextProfile) -> Self {
        let (ngrams, around) = (&finder.model.ngrams, suspect.around);
        let mut context = Self {
            finder,
            suspect,
            general: sigmoid(4.0 * text_profile.generality).clamp(0.1, 0.9),
            outer: [ngrams.pair(around[REACH - 2], suspect.left()), ngrams.pair(suspect.right(), around[REACH + 1])],
            left_uses: finder.counts.usage(suspect.left()).prose as f32,
            right: 0.0,
            expected_by_sentence: OnceCell::new(),
            expected: if suspect.word.place == Place::Code {
                Vector::default()
            } else {
                finder.model.window.expectation(&suspect.surroundings)
            },
        };
        context.right = context.adapted(context.prior(suspect.right()), finder.counts.usage(suspect.right()).total());
        context
    }

    fn prior(&self, token: Token) -> f32 {
        let vocabulary = &self.finder.model.vocabulary;
        if token.is_oov() {
            return OOV_FREQUENCY.exp();
        }
        self.general * vocabulary.general(token).exp() + (1.0 - self.general) * vocabulary.technical(token).exp()
    }

    fn adapted(&self, prior: f32, uses: u32) -> f32 {
        mixed(prior, uses, self.finder.counts.size(), WORKSPACE_WORDS)
    }

    /// `own` is how many occurrences the counts must leave out: none, unless the reading is the one in the text.
    pub fn fit(&self, reading: &Candidate, own: u32) -> Fit {
        let (ngrams, counts, around) = (&self.finder.model.ngrams, &self.finder.counts, self.suspect.around);
        let (left_token, right_token) = (self.suspect.left(), self.suspect.right());
        let (first, last) = (reading.first, reading.second.unwrap_or(reading.first));
        let (left, right) = (ngrams.pair(left_token, first), ngrams.pair(last, right_token));
        let usage = counts.usage(first);
        let mut prior = self.prior(first);
        let mut uses = usage.total().saturating_sub(own);
        let mut triples = [
            ngrams.triple([around[REACH - 2], left_token, first], [self.outer[0], left]),
            ngrams.triple([last, right_token, around[REACH + 1]], [right, self.outer[1]]),
            Link::default(),
            Link::default(),
        ];
        if let Some(second) = reading.second {
            let inner = ngrams.pair(first, second);
            prior *= self.prior(second) * inner.ratio.exp();
            uses = counts.pair(first, second).saturating_sub(own);
            triples[2] = ngrams.triple([left_token, first, second], [left, inner]);
            triples[3] = ngrams.triple([first, second, right_token], [inner, right]);
        } else {
            triples[2] = ngrams.triple([left_token, first, right_token], [left, right]);
        }

        let adapted = self.adapted(prior, uses);
        let left_uses = counts.pair(left_token, first).saturating_sub(own);
        let right_uses = counts.pair(last, right_token).saturating_sub(own);
        // What the model knows of out-of-vocabulary words as a class says nothing of how often one of them follows a word.
        let gain = |neighbour: Token, modelled: f32, together: u32, uses: f32| {
            if neighbour.is_marker() { 1.0 } else { mixed(modelled, together, uses, WORKSPACE_PAIRS) / modelled }
        };
        let pairs = gain(left_token, adapted * left.ratio.exp(), left_uses, self.left_uses)
            * gain(right_token, self.right * right.ratio.exp(), right_uses, usage.prose.min(uses) as f32);
        let suits = |token| self.finder.model.window.score(&self.expected, token);
        Fit {
            prior: prior.ln(),
            left,
            right,
            triples: triples.iter().map(|link| link.ratio).sum(),
            triples_seen: triples.iter().map(|link| f32::from(link.seen)).sum(),
            window: if reading.is_two_words() { 0.0 } else { suits(first) - suits(Token::OOV) },
            usage: (adapted / prior).ln(),
            pairs: pairs.ln(),
            uses,
            left_uses,
            right_uses,
        }
    }

    /// How much better a token suits the place of the suspect's first word than a word outside the vocabulary would.
    /// It is 0 in a model with no sentence scorer.
    pub fn suits_sentence(&self, token: Token) -> f32 {
        let (Parts { window, sentences, .. }, suspect) = (&*self.finder.model, self.suspect);
        let Some(scorer) = sentences else { return 0.0 };
        let expected =
            self.expected_by_sentence.get_or_init(|| scorer.expectation(&suspect.surroundings_of_first(window)));
        scorer.score(expected, window.class(token)) - scorer.score(expected, window.class(Token::OOV))
    }

    /// For two words of which one may be too many, how much the window scorer prefers no word to the first.
    pub fn deletion_gain(&self, typed: &Candidate) -> f32 {
        let (window, suspect) = (&self.finder.model.window, self.suspect);
        let is_deletion = matches!(suspect.suspicion, Suspicion::Repeated | Suspicion::Stray);
        if !is_deletion || !window.scores_no_word() {
            return 0.0;
        }
        let expected = window.expectation(&suspect.surroundings_of_first(window));
        window.score(&expected, NO_WORD) - window.score(&expected, typed.first)
    }
}

/// Mixes the model's probability with `hits` out of `tries`.
fn mixed(modelled: f32, hits: u32, tries: f32, least_weight: f32) -> f32 {
    let weight = least_weight + MODEL_WEIGHT * tries;
    (hits as f32 + weight * modelled) / (tries + weight)
}
