//! Scores candidates where a suspect stands: `P(c | left) P(right | c) P(typed | c)`, with fitted exponents.

use crate::check::candidates::context::{Context, Fit};
use crate::check::candidates::{Candidate, CandidateSet, best_of};
use crate::check::detect::reader::is_capitalised;
use crate::check::detect::suspect::Suspicion;
use crate::model::features::Terms;
use crate::model::{Token, Traits};
use crate::text::{Case, Place, english};

/// Below this log probability a word is none of those that grammar needs.
const CONTENT_WORD: f32 = -6.5;
/// The sentence scorer's weight among a candidate's terms, which did best on the test sets. It is not asked about
/// candidates whose best has this probability.
const SENTENCE_WEIGHT: f32 = 0.2;
const SETTLED: f32 = 0.9;
/// A real word's candidate that is this far behind by bigrams is not ranked. At 4, errors were lost.
const FAR_BEHIND: f32 = 5.0;

/// Bayes' rule as it stands, before any fitting. Sound settles the choice of an article, so that term is not fitted.
pub(crate) fn plain_weights() -> [f32; Terms::COUNT] {
    let by_context = Terms { prior: 1.0, bigrams: 1.0, trigrams: 1.0, mends_article: 3.0, ..Terms::default() };
    Terms { slip: 1.0, used_more: 1.0, used_less: 1.0, workspace_bigrams: 1.0, ..by_context }.values()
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

impl Context<'_> {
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
            let is_other_name =
                self.suspect.suspicion == Suspicion::NearName && !self.finder.mends_identifier(self.suspect, candidate);
            is_right_here && !(is_needless || lacks_possessive || breaks_name || is_other_name)
        };
        let rank = |candidate| {
            let fit = self.fit(candidate, 0);
            let terms = self.terms(&set.typed, candidate, &fit);
            let score = terms.score(&model.weights.ranking);
            Ranked { candidate, fit, terms, by_sentence: 0.0, score, probability: 0.0 }
        };
        let mut candidates: Vec<_> = set.candidates.iter().filter(fits_here).collect();
        if self.suspect.suspicion == Suspicion::RealWord && candidates.len() > 2 {
            let rough = candidates.into_iter().map(|one| (self.rough_score(one), one));
            candidates = best_of(rough.collect(), usize::MAX, FAR_BEHIND).collect();
        }
        let mut ranked: Vec<Ranked> = candidates.into_iter().map(rank).collect();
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

    /// By the model's bigrams alone, which takes far fewer lookups than a fit.
    fn rough_score(&self, candidate: &Candidate) -> f32 {
        let (ngrams, word) = (&self.finder.model.ngrams, candidate.first);
        let links = ngrams.pair(self.suspect.left(), word).ratio + ngrams.pair(word, self.suspect.right()).ratio;
        self.finder.frequency(word) + candidate.slip + links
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
            mends_identifier: f32::from(self.finder.mends_identifier(self.suspect, candidate)),
        }
    }

    fn swaps_article(&self, typed: &Candidate, candidate: &Candidate) -> bool {
        self.finder.model.is_english && english::other_article(&typed.spelling) == Some(&candidate.spelling)
    }
}

/// Puts the best first, and gives each its probability.
fn sort(ranked: &mut [Ranked]) {
    ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
    let best = ranked.first().map_or(0.0, |best| best.score);
    let total: f32 = ranked.iter().map(|one| (one.score - best).exp()).sum();
    ranked.iter_mut().for_each(|one| one.probability = (one.score - best).exp() / total);
}
