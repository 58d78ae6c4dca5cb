//! Computes the features that the classifiers weigh. `model::features` names them.

use crate::check::candidates::context::Context;
use crate::check::candidates::ranking::Ranked;
use crate::check::candidates::{Candidate, CandidateSet, Finder};
use crate::check::counts::Usage;
use crate::check::detect::profile::TextProfile;
use crate::check::detect::reader::is_capitalised;
use crate::check::detect::suspect::{Suspect, Suspicion};
use crate::model::features::{Early, FEATURES, Late};
use crate::model::{Listings, Token, Traits, Vocabulary};
use crate::text::english::Form;
use crate::text::{Case, Gap, Place};

/// Further copies of a phrase say nothing new about the words in it. Twice the most that a planted habit repeats.
const MOST_COPIES: u32 = 60;

fn log_count(count: u32) -> f32 {
    if count == 0 { 0.0 } else { (count as f32 + 1.0).ln() }
}

/// How the workspace uses a suspect's word, leaving out this occurrence and its surplus copies.
pub(crate) fn other_usage(finder: &Finder, suspect: &Suspect) -> Usage {
    Evidence::new(finder, suspect, "").others
}

/// A suspect's features, and the ranking that they come from.
pub(super) struct Examined<'a> {
    pub context: &'a Context<'a>,
    pub typed: &'a Candidate,
    pub ranked: &'a [Ranked<'a>],
    pub late: Late,
    pub features: [f32; FEATURES],
}

/// A suspect, and what the rest of the workspace says of its word.
#[derive(Clone, Copy)]
pub(crate) struct Evidence<'a> {
    finder: &'a Finder,
    pub suspect: &'a Suspect,
    pub spelling: &'a str,
    /// How many of the word's uses do not count: this one, and its surplus copies.
    left_out: u32,
    pub others: Usage,
    /// The workspace declares the identifier that the word is part of.
    pub is_declared: bool,
}

impl<'a> Evidence<'a> {
    pub fn new(finder: &'a Finder, suspect: &'a Suspect, spelling: &'a str) -> Self {
        let (word, usage) = (&suspect.word, finder.counts.usage(suspect.token));
        let left_out = 1 + surplus_copies(finder, suspect, usage);
        let if_so = |is_so: bool| u32::from(is_so) * left_out;
        let own = Usage {
            prose: if_so(matches!(word.place, Place::Prose | Place::Comment)),
            strings: if_so(word.place == Place::String),
            code: if_so(word.place == Place::Code),
            declared: if_so(word.declared),
            capitalised: if_so(word.place != Place::Code && is_capitalised(word)),
            files: 1,
        };
        let others = usage.combine(own, u32::saturating_sub);
        Self {
            finder,
            suspect,
            spelling,
            left_out,
            others: Usage { files: others.files.min(others.total()), ..others },
            is_declared: word.place == Place::Code && finder.counts.declares(suspect.identifier.key),
        }
    }

    /// The same suspect as if it were the word's only use, and in code its declaration.
    pub fn alone(self) -> Self {
        let is_declared = self.suspect.word.place == Place::Code;
        Self { left_out: u32::MAX, others: Usage::default(), is_declared, ..self }
    }

    /// Whether the word stands in a phrase that is copied all over the workspace.
    pub fn is_boilerplate(&self) -> bool {
        self.left_out > 1
    }

    /// The long lists that have the suspect's first word, unless the vocabulary has it in lower case.
    pub fn listings(&self) -> Listings {
        let (vocabulary, word) = (&self.finder.model.vocabulary, self.spelling.split(' ').next().unwrap_or_default());
        let is_known = vocabulary.traits(self.suspect.token).intersects(Traits::LOWER);
        if is_known { Listings::empty() } else { vocabulary.listings(word) }
    }

    /// `profiles` are of the file and of the workspace.
    pub fn early(&self, [file, workspace]: [TextProfile; 2]) -> Early {
        let Self { finder, suspect, spelling, others, .. } = *self;
        let (word, sentence, listings) = (&suspect.word, &suspect.sentence, self.listings());
        let beside = |gap| f32::from(word.before == gap) + f32::from(word.after == gap);
        let share = |count: u8| f32::from(count) / (f32::from(sentence.words) + 2.0);
        let in_text = (others.prose + others.strings) as f32 + 1.0;
        // A typo that was pasted keeps its neighbours; jargon changes them.
        let pasted = |first, second| finder.counts.pair(first, second).saturating_sub(self.left_out) as f32 / in_text;
        let frequency = |token: Token| if token.is_oov() { -16.0 } else { finder.model.vocabulary.frequency(token) };
        let surprise = finder.model.letters.surprise(spelling);
        let letters = f32::from(suspect.letters);
        Early {
            in_comment: f32::from(word.place == Place::Comment),
            in_string: f32::from(word.place == Place::String),
            in_code: f32::from(word.place == Place::Code),
            quoted: f32::from(word.quoted),
            title_case: f32::from(word.case == Case::Title && word.place != Place::Code),
            capitalised: f32::from(is_capitalised(word) && word.place != Place::Code),
            upper_case: f32::from(word.case == Case::Upper),
            log_letters: letters.ln(),
            under_three_letters: f32::from(letters < 3.0),
            under_four_letters: f32::from(letters < 4.0),
            space_before: f32::from(word.before == Gap::Space),
            space_after: f32::from(word.after == Gap::Space),
            hyphens_beside: beside(Gap::Hyphen),
            joints_beside: beside(Gap::Joint),
            edges_beside: beside(Gap::Edge),
            opaque_beside: beside(Gap::Opaque),
            possessive: f32::from(suspect.right() == Token::POSSESSIVE),
            not_ascii: f32::from(!spelling.is_ascii()),
            has_apostrophe: f32::from(spelling.contains('\'')),
            hyphen_before: f32::from(word.before == Gap::Hyphen),
            mentioned: f32::from(suspect.identifier.mentioned),
            identifier_declared: f32::from(self.is_declared),
            letter_surprise: surprise.total.min(60.0),
            surprise_per_letter: surprise.total / (letters + 1.0),
            worst_surprise: surprise.worst,
            attestation: f32::from(suspect.attestation % Vocabulary::OBSCURE),
            obscure: f32::from(suspect.attestation >= Vocabulary::OBSCURE),
            oov: f32::from(suspect.token.is_oov()),
            listed_as_name: f32::from(listings.contains(Listings::NAME)),
            listed_as_term: f32::from(listings.contains(Listings::TERM)),
            listed_as_foreign: f32::from(listings.contains(Listings::FOREIGN)),
            prose_uses: log_count(others.prose),
            string_uses: log_count(others.strings),
            code_uses: log_count(others.code),
            declarations: log_count(others.declared),
            files: log_count(others.files),
            unused: f32::from(others.total() == 0),
            capitalised_share: others.capitalised as f32 / in_text,
            same_left: pasted(suspect.left(), suspect.token),
            same_right: pasted(suspect.token, suspect.right()),
            workspace_size: workspace.size,
            workspace_oov_share: workspace.oov_share,
            workspace_generality: workspace.generality,
            file_size: file.size,
            file_oov_share: file.oov_share,
            file_generality: file.generality,
            file_code_share: file.code_share,
            file_name_share: file.name_share,
            sentence_words: log_count(sentence.words.into()),
            sentence_oov_share: share(sentence.oov_words.saturating_sub(suspect.token.is_oov().into())),
            sentence_common_share: share(sentence.common),
            sentence_capital_share: share(sentence.capitalised.saturating_sub(is_capitalised(word).into())),
            capitals_beside: f32::from(suspect.capitals_beside),
            names_beside: f32::from(suspect.names_beside),
            oov_beside: f32::from(suspect.left().is_oov()) + f32::from(suspect.right().is_oov()),
            left_frequency: frequency(suspect.left()),
            right_frequency: frequency(suspect.right()),
            passage_native: suspect.passage.evidence(),
        }
    }

    pub fn late(&self, context: &Context, set: &CandidateSet, ranked: &[Ranked]) -> Late {
        let (vocabulary, typed, shape) = (&self.finder.model.vocabulary, &set.typed, &set.shape);
        let own = context.fit(typed, self.left_out);
        let traits = vocabulary.traits(typed.first);
        let rarer_half = |second| self.finder.frequency(second).min(self.finder.frequency(typed.first));
        let of_word = Late {
            compound: shape.compound,
            prefix: shape.prefix,
            suffix: shape.suffix,
            suffix_on_jargon: shape.suffix_on_jargon,
            one_letter_more: shape.one_letter_more,
            derived: shape.derived,
            starts_a_word: f32::from(shape.starts_a_word),
            own_forms: if self.left_out == u32::MAX { 0.0 } else { log_count(shape.own_forms) },
            standard: f32::from(traits.intersects(Traits::STANDARD)),
            is_jargon: f32::from(traits.intersects(Traits::JARGON)),
            spread: vocabulary.spread(typed.first),
            rarer_half: typed.second.map_or(0.0, rarer_half),
            shorter_half: typed.spelling.split_once(' ').map_or(0.0, |(a, b)| (a.len().min(b.len()) as f32).ln()),
            wrong_article: f32::from(self.suspect.is_wrong_article()),
            typed_prior: own.prior.max(-30.0),
            typed_left: own.left.ratio,
            typed_right: own.right.ratio,
            typed_bigrams_seen: own.bigrams_seen(),
            typed_trigrams: own.triples,
            typed_trigrams_seen: own.triples_seen,
            typed_window: own.window,
            typed_usage: own.usage,
            typed_workspace_bigrams: own.pairs,
            typed_uses: log_count(own.uses),
            typed_pair_uses: pair_uses(own.left_uses, own.right_uses),
            ..Late::default()
        };
        let Some(best) = ranked.first() else { return of_word };

        let (candidate, fit) = (best.candidate, &best.fit);
        let (meant, word) = (candidate.spelling.as_str(), typed.spelling.as_str());
        let traits = vocabulary.traits(candidate.first);
        let surprise = |word| self.finder.model.letters.surprise(word).total;
        let stem = |word: &str| word.char_indices().next_back().map_or(0, |(at, _)| at);
        let end_differs = meant.starts_with(&word[..stem(word)]) && word.starts_with(&meant[..stem(meant)]);
        let is_form = |side: usize, form| f32::from(candidate.forms.is_some_and(|forms| forms[side] == form));
        let prior_odds = fit.prior + fit.usage + candidate.slip - own.prior - own.usage;
        let [left_neighbours, right_neighbours, neighbours_fit, neighbours_misfit] = self.across_workspace(candidate);
        Late {
            best_prior: fit.prior.max(-30.0),
            best_left: fit.left.ratio,
            best_right: fit.right.ratio,
            best_bigrams_seen: fit.bigrams_seen(),
            best_trigrams: fit.triples,
            best_trigrams_seen: fit.triples_seen,
            best_window: fit.window,
            best_usage: fit.usage,
            best_workspace_bigrams: fit.pairs,
            best_uses: log_count(fit.uses),
            best_pair_uses: pair_uses(fit.left_uses, fit.right_uses),
            has_candidate: 1.0,
            total_score: best.score - best.probability.ln(),
            best_probability: best.probability,
            best_slip: candidate.slip,
            best_distance: f32::from(candidate.distance),
            best_sounds_alike: f32::from(candidate.sounds_alike),
            best_two_words: f32::from(candidate.second.is_some()),
            best_oov: f32::from(candidate.first.is_oov()),
            best_standard: f32::from(traits.intersects(Traits::STANDARD)),
            best_lower_case: f32::from(traits.intersects(Traits::LOWER)),
            best_is_name: f32::from(traits.intersects(Traits::NAME) && !traits.intersects(Traits::PLAIN)),
            best_mends_identifier: f32::from(self.finder.mends_identifier(self.suspect, candidate)),
            best_irregular: f32::from(candidate.is_irregular),
            best_spread: vocabulary.spread(candidate.first),
            truncated: f32::from(meant.starts_with(word)),
            start_differs: f32::from(meant.ends_with(word) || word.ends_with(meant)),
            first_letter_changed: f32::from(meant.chars().next() != word.chars().next()),
            end_differs: f32::from(end_differs),
            plural_differs: f32::from(end_differs && (meant.ends_with('s') || word.ends_with('s'))),
            apostrophe_differs: f32::from(meant.contains('\'') != word.contains('\'')),
            letters_added: meant.len() as f32 - word.len() as f32,
            surprise_gain: (surprise(word) - surprise(meant)).clamp(-20.0, 20.0),
            inflects: f32::from(shape.inflects(word, meant)),
            inflects_and_used: f32::from(shape.inflects(word, meant)) * log_count(own.uses),
            same_root: f32::from(shape.shares_root(meant)),
            may_be_two_words: f32::from(set.candidates.iter().any(|one| one.second.is_some())),
            other_form: f32::from(candidate.forms.is_some()),
            typed_s: is_form(0, Form::S),
            typed_past: is_form(0, Form::Past),
            typed_ing: is_form(0, Form::Ing),
            best_s: is_form(1, Form::S),
            best_past: is_form(1, Form::Past),
            best_ing: is_form(1, Form::Ing),
            ngram_odds: (prior_odds + fit.context() - own.context()).clamp(-30.0, 30.0),
            least_side_gain: (fit.left.ratio - own.left.ratio).min(fit.right.ratio - own.right.ratio),
            window_odds: (prior_odds + fit.window - own.window).clamp(-30.0, 30.0),
            window_gain: fit.window - own.window,
            deletion_gain: context.deletion_gain(typed),
            // Only the likeliest slips are made again and again.
            slip_by_uses: (candidate.slip + 4.0).max(-8.0) * log_count(own.uses),
            left_neighbours,
            right_neighbours,
            neighbours_fit,
            neighbours_misfit,
            ..of_word
        }
    }

    /// How varied the word's neighbours are on each side, and how many of them the candidate does and does not go
    /// with. A habit of spelling stands where its correction would; a coinage does not.
    fn across_workspace(&self, candidate: &Candidate) -> [f32; 4] {
        if !self.suspect.token.is_oov() || self.others.prose + self.others.strings == 0 {
            return [0.0; 4];
        }
        let ngrams = &self.finder.model.ngrams;
        let [before, after] = self.finder.counts.neighbours(self.suspect.token);
        let left = before.iter().map(|&neighbour| ngrams.pair(neighbour, candidate.first));
        let right = after.iter().map(|&neighbour| ngrams.pair(candidate.second.unwrap_or(candidate.first), neighbour));
        let fitting = left.chain(right).filter(|link| link.seen && link.ratio >= 0.0).count();
        [before.len(), after.len(), fitting, before.len() + after.len() - fitting].map(|count| log_count(count as u32))
    }
}

/// How many uses of the suspect's word are surplus copies, where nine in ten of its uses have these same neighbours.
fn surplus_copies(finder: &Finder, suspect: &Suspect, usage: Usage) -> u32 {
    if suspect.suspicion != Suspicion::NonWord || usage.code > 0 || usage.total() <= MOST_COPIES {
        return 0;
    }
    let pairs = [[suspect.left(), suspect.token], [suspect.token, suspect.right()]].into_iter();
    let pairs = pairs.filter(|pair| !pair.iter().any(|token| token.is_marker()));
    let copies = pairs.map(|[first, second]| finder.counts.pair(first, second)).min().unwrap_or(0);
    if copies < usage.total() / 10 * 9 { 0 } else { copies.saturating_sub(MOST_COPIES) }
}

/// Uses with both neighbours say more than many with one.
fn pair_uses(left: u32, right: u32) -> f32 {
    log_count(left.min(right)) + 0.5 * log_count(left.max(right))
}
