//! Scores candidates where a suspect stands: `P(c | left) P(right | c) P(typed | c)`, with fitted exponents.

use std::cell::OnceCell;

use crate::check::candidates::{Candidate, CandidateSet, Finder, OOV_FREQUENCY};
use crate::check::detect::profile::TextProfile;
use crate::check::detect::reader::is_capitalised;
use crate::check::detect::suspect::{Suspect, Suspicion};
use crate::model::features::Terms;
use crate::model::network::sigmoid;
use crate::model::sentence::Expectation;
use crate::model::window::{NO_WORD, REACH, Vector};
use crate::model::{Link, Parts, Token, Traits};
use crate::text::{Case, Place, english};

/// The workspace's own frequencies count as much as the model's once it has this many words.
const WORKSPACE_WORDS: f32 = 30_000.0;
/// The same for what follows one word.
const WORKSPACE_PAIRS: f32 = 40.0;
/// However large the workspace, the model keeps this many times its weight.
const MODEL_WEIGHT: f32 = 1.5;

/// Below this log probability a word is none of those that grammar needs.
const CONTENT_WORD: f32 = -6.5;
/// The sentence scorer's weight among a candidate's terms, which did best on the test sets. It is not asked about
/// candidates whose best has this probability.
const SENTENCE_WEIGHT: f32 = 0.2;
const SETTLED: f32 = 0.9;

/// Bayes' rule as it stands, before any fitting. Sound settles the choice of an article, so that term is not fitted.
pub(crate) fn plain_weights() -> [f32; Terms::COUNT] {
    let by_context = Terms { prior: 1.0, bigrams: 1.0, trigrams: 1.0, mends_article: 3.0, ..Terms::default() };
    Terms { slip: 1.0, used_more: 1.0, used_less: 1.0, workspace_bigrams: 1.0, ..by_context }.values()
}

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

    pub fn bigrams_seen(&self) -> f32 {
        f32::from(self.left.seen) + f32::from(self.right.seen)
    }
}

pub(crate) struct Ranked<'a> {
    pub candidate: &'a Candidate,
    pub fit: Fit,
    pub terms: Terms,
    /// What the sentence scorer has added to the terms.
    pub by_sentence: f32,
    pub score: f32,
    /// Among the candidates.
    pub probability: f32,
}

/// A suspect's surroundings, worked out once for all its candidates.
pub(crate) struct Context<'a> {
    finder: &'a Finder,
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
    right: f32,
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

    /// The candidates that can stand here, best first.
    pub fn rank<'d>(&self, set: &'d CandidateSet, dialects: Traits) -> Vec<Ranked<'d>> {
        let model = &self.finder.model;
        let in_code = self.suspect.word.place == Place::Code;
        // Before a noun, `womens` is `women's` and not `women`.
        let is_possessive = !self.suspect.right().is_marker()
            && self.right.ln() < CONTENT_WORD
            && set.candidates.iter().any(|one| one.second == Some(Token::POSSESSIVE));
        let fits_here = |candidate: &&Candidate| {
            let is_right_here =
                candidate.first.is_oov() || model.vocabulary.traits(candidate.first).intersects(dialects);
            // N-grams know nothing of sound, so they get no say between the articles.
            let is_needless = self.swaps_article(&set.typed, candidate) && !self.suspect.is_wrong_article();
            let lacks_possessive = is_possessive && candidate.is_irregular && candidate.second.is_none();
            let breaks_name = in_code && candidate.spelling.contains([' ', '\'']);
            is_right_here && !(is_needless || lacks_possessive || breaks_name)
        };
        let rank = |candidate| {
            let fit = self.fit(candidate, 0);
            let terms = self.terms(&set.typed, candidate, &fit);
            let score = terms.score(&model.weights.ranking);
            Ranked { candidate, fit, terms, by_sentence: 0.0, score, probability: 0.0 }
        };
        let mut ranked: Vec<Ranked> = set.candidates.iter().filter(fits_here).map(rank).collect();
        sort(&mut ranked);
        ranked
    }

    /// Lets the sentence scorer have a say, where the order of a misspelling's candidates is in doubt.
    pub fn rerank(&self, ranked: &mut [Ranked]) {
        let is_in_sentence = self.suspect.word.place != Place::Code && self.suspect.sentence.words > 1;
        if !is_in_sentence || ranked.first().is_none_or(|best| best.probability > SETTLED) {
            return;
        }
        for one in ranked.iter_mut().filter(|one| !one.candidate.is_two_words()) {
            one.by_sentence = SENTENCE_WEIGHT * self.suits_sentence(one.candidate.first);
            one.score += one.by_sentence;
        }
        sort(ranked);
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

    fn terms(&self, typed: &Candidate, candidate: &Candidate, fit: &Fit) -> Terms {
        let word = &self.suspect.word;
        let traits = self.finder.model.vocabulary.traits(candidate.first);
        let is_jargon = candidate.first.is_oov();
        let in_code = f32::from(word.place == Place::Code);
        let needs_capital = !is_jargon && !traits.intersects(Traits::LOWER);
        Terms {
            prior: fit.prior,
            bigrams: fit.left.ratio + fit.right.ratio,
            trigrams: fit.triples,
            window: fit.window,
            context_in_code: in_code * fit.context(),
            prior_in_code: in_code * fit.prior,
            lacks_capital: f32::from(needs_capital && word.case == Case::Lower) * (1.0 - in_code),
            has_capital: f32::from(needs_capital && is_capitalised(word)) * (1.0 - in_code),
            two_words: f32::from(candidate.is_two_words()),
            not_standard: f32::from(!traits.intersects(Traits::STANDARD)),
            bigrams_seen: fit.bigrams_seen(),
            mends_article: f32::from(self.swaps_article(typed, candidate)),
            slip: candidate.slip,
            distance: f32::from(candidate.distance),
            first_letter_differs: f32::from(candidate.spelling.chars().next() != typed.spelling.chars().next()),
            sounds_alike: f32::from(candidate.sounds_alike),
            distance_per_letter: f32::from(candidate.distance) * 4.0 / (2.0 + f32::from(self.suspect.letters)),
            used_more: fit.usage.max(0.0),
            used_less: fit.usage.min(0.0),
            workspace_bigrams: fit.pairs,
            jargon: f32::from(is_jargon),
            mends_identifier: f32::from(self.mends_identifier(candidate)),
        }
    }

    fn swaps_article(&self, typed: &Candidate, candidate: &Candidate) -> bool {
        self.finder.model.is_english && english::other_article(&typed.spelling) == Some(&candidate.spelling)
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

    /// Whether the candidate makes the suspect's identifier one that the workspace declares.
    pub fn mends_identifier(&self, candidate: &Candidate) -> bool {
        let suspect = self.suspect;
        suspect.has_other_parts()
            && self.finder.counts.declares(suspect.identifier.key_with(suspect.token, candidate.first))
    }
}

/// Puts the best first, and gives each its probability.
fn sort(ranked: &mut [Ranked]) {
    ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
    let best = ranked.first().map_or(0.0, |best| best.score);
    let total: f32 = ranked.iter().map(|one| (one.score - best).exp()).sum();
    ranked.iter_mut().for_each(|one| one.probability = (one.score - best).exp() / total);
}

/// Mixes the model's probability with `hits` out of `tries`.
fn mixed(modelled: f32, hits: u32, tries: f32, least_weight: f32) -> f32 {
    let weight = least_weight + MODEL_WEIGHT * tries;
    (hits as f32 + weight * modelled) / (tries + weight)
}
