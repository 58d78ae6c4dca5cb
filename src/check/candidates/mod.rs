//! Finds what a doubtful spelling may stand for, once for each distinct spelling.

pub(crate) mod context;
pub(crate) mod ranking;
pub(crate) mod shape;

use std::cell::LazyCell;
use std::sync::Arc;

use crate::check::candidates::shape::Shape;
use crate::check::counts::{Counts, JARGON_USES, Memo};
use crate::check::detect::gate::STRAY_SLIP;
use crate::check::detect::lexicon::split_clitic;
use crate::check::detect::suspect::{Suspect, Suspicion};
use crate::model::table::key_of;
use crate::model::{Confusion, MAX_DISTANCE, Model, Near, Token, Traits};
use crate::text::english::{self, Form, WordClass, sounds_alike};

/// The log frequency of a word that the model has not met.
pub(crate) const OOV_FREQUENCY: f32 = -18.0;
/// The log probability that a slip is a space left out, or one put in.
const SPACE_SLIP: f32 = -5.0;
/// The log probability that an irregular word, when it is misspelt, gets a regular ending.
const REGULARISED_SLIP: f32 = -1.5;
/// A rough cost for one edit, which picks the candidates that get an exact one.
const ROUGH_EDIT: f32 = 4.0;
/// A quick search stops at one edit if that gives a word of this log frequency.
const COMMON: f32 = -11.0;
/// A name that nothing declares is the right one if it is mentioned this many times as often as its neighbour.
const MORE_MENTIONS: u32 = 3;

/// How hard to look. A decision needs only a quick search; what is shown deserves a deep one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Depth {
    /// One edit, for a word that is hardly suspected.
    Glance,
    Quick,
    Deep,
}

impl Depth {
    /// How many candidates get an exact cost, how many are kept, and how far behind the best they may be.
    fn beam(self) -> (usize, usize, f32) {
        match self {
            Self::Glance | Self::Quick => (12, 8, 8.0),
            Self::Deep => (80, 20, 16.0),
        }
    }
}

/// One word, or two with a space between.
#[derive(Clone, Debug, Default)]
pub(crate) struct Candidate {
    /// In lower case.
    pub spelling: String,
    pub first: Token,
    pub second: Option<Token>,
    /// `ln P(typed | candidate)`.
    pub slip: f32,
    pub distance: u8,
    pub sounds_alike: bool,
    /// The typed word has a regular ending in place of this irregular form.
    pub is_irregular: bool,
    /// The forms that the typed word and this are, if they are of one word.
    pub forms: Option<[Form; 2]>,
}

impl Candidate {
    /// A possessive is two tokens too, but one word.
    pub fn is_two_words(&self) -> bool {
        self.second.is_some() && !self.is_irregular
    }
}

pub(crate) struct CandidateSet {
    /// The spelling as it stands.
    pub typed: Candidate,
    pub candidates: Vec<Candidate>,
    pub shape: Shape,
}

/// A model and a workspace's counts, as a source of candidates.
pub(crate) struct Finder {
    pub model: Model,
    pub counts: Counts,
    found: Memo<(u64, Suspicion, Depth), CandidateSet>,
}

impl Finder {
    pub fn new(model: Model, counts: Counts) -> Self {
        Self { model, counts, found: Memo::default() }
    }

    /// Shares what has been found so far.
    pub fn with_counts(&self, counts: Counts) -> Self {
        Self { model: self.model.clone(), counts, found: self.found.clone() }
    }

    pub fn candidates(&self, spelling: &str, suspicion: Suspicion, depth: Depth) -> Arc<CandidateSet> {
        let compile = || self.compile(spelling, suspicion, depth);
        let set = self.found.get(&self.counts, (key_of(spelling.as_bytes()), suspicion, depth), compile);
        // Two spellings may share a hash.
        if set.typed.spelling == spelling { set } else { Arc::new(compile()) }
    }

    fn compile(&self, spelling: &str, suspicion: Suspicion, depth: Depth) -> CandidateSet {
        let typed = self.candidate(spelling.to_owned(), 0.0, 0);
        let (first, second) = spelling.split_once(' ').unwrap_or((spelling, ""));
        let shape = LazyCell::new(|| Shape::of(self, spelling));
        let candidates = match (suspicion, depth) {
            (Suspicion::Repeated, _) => vec![self.candidate(first.to_owned(), SPACE_SLIP, 1)],
            (Suspicion::Split, _) => vec![self.candidate([first, second].concat(), SPACE_SLIP, 1)],
            (Suspicion::Stray, _) => {
                let weight = if let WordClass::Stray(weight) = WordClass::of(first) { weight } else { 1.0 };
                vec![self.candidate(second.to_owned(), STRAY_SLIP + weight.ln(), 1)]
            }
            (Suspicion::RealWord, Depth::Quick) => self.confusion_set(&typed),
            (Suspicion::NearName, _) => self.search(&typed, || false, Depth::Glance),
            _ => self.search(&typed, || shape.is_compound(), depth),
        };
        // A glance that finds nothing settles the matter.
        let has_shape = suspicion == Suspicion::NonWord && !(depth == Depth::Glance && candidates.is_empty());
        CandidateSet { typed, candidates, shape: if has_shape { shape.clone() } else { Shape::default() } }
    }

    fn candidate(&self, spelling: String, slip: f32, distance: u8) -> Candidate {
        let mut tokens = spelling.split(' ').map(|word| self.model.vocabulary.token(word));
        let (first, second) = (tokens.next().unwrap_or_default(), tokens.next());
        Candidate { spelling, first, second, slip, distance, ..Candidate::default() }
    }

    fn confusion_set(&self, typed: &Candidate) -> Vec<Candidate> {
        let vocabulary = &self.model.vocabulary;
        let candidate = |at| {
            let Confusion { token, slip, attested } = vocabulary.confusion(at);
            let spelling = vocabulary.spelling(token);
            let forms = self.model.is_english.then(|| english::shared_base(&typed.spelling, &spelling)).flatten();
            Candidate {
                spelling,
                first: token,
                slip,
                distance: 1,
                sounds_alike: attested,
                forms,
                ..Candidate::default()
            }
        };
        let mut set: Vec<_> = vocabulary.confusion_set(typed.first).map(candidate).collect();
        // Some such mistakes, as `womens`, are so common that they have passed for jargon.
        if !vocabulary.traits(typed.first).intersects(Traits::STANDARD | Traits::RARE) {
            for (_, form) in self.irregular_forms(&typed.spelling) {
                set.retain(|other| other.spelling != form.spelling);
                set.push(form);
            }
        }
        set
    }

    /// The irregular forms that the word may be a regular one of, each with a rough score.
    fn irregular_forms(&self, word: &str) -> impl Iterator<Item = (f32, Candidate)> {
        let forms = if self.model.is_english { english::irregular_forms(word) } else { Vec::new() };
        forms.into_iter().map(|spelling| {
            let (stem, second) = split_clitic(&spelling).map_or((&*spelling, None), |(stem, mark)| (stem, Some(mark)));
            let (first, slip) = (self.model.vocabulary.token(stem), REGULARISED_SLIP);
            let form =
                Candidate { spelling, first, second, slip, distance: 1, is_irregular: true, ..Candidate::default() };
            (self.frequency(first) + slip, form)
        })
    }

    /// The log frequency of a word by the model or the workspace, whichever favours it.
    pub fn frequency(&self, token: Token) -> f32 {
        let known = if token.is_oov() { OOV_FREQUENCY } else { self.model.vocabulary.frequency(token) };
        match self.counts.usage(token).total() {
            0 => known,
            uses => known.max((uses as f32 / (self.counts.size() + 20_000.0)).ln()),
        }
    }

    /// Whether the candidate makes the suspect's identifier one that the workspace declares, or mentions far more often.
    pub fn mends_identifier(&self, suspect: &Suspect, candidate: &Candidate) -> bool {
        let (counts, identifier) = (&self.counts, suspect.identifier);
        let key = identifier.key_with(suspect.token, candidate.first);
        let is_mentioned_more = || counts.mentions(key) >= MORE_MENTIONS * counts.mentions(identifier.key).max(1);
        suspect.has_other_parts()
            && candidate.second.is_none()
            && (counts.declares(key) || (identifier.mentioned && is_mentioned_more()))
    }

    fn near(&self, word: &str, is_compound: impl Fn() -> bool, depth: Depth) -> Vec<Near> {
        let (index, letters) = (&self.model.vocabulary.index, word.chars().count());
        let mut found = index.near(word, 1);
        if depth == Depth::Glance {
            return found;
        }
        let is_common = |near: &Near| near.distance == 1 && self.frequency(Token::of_rank(near.rank)) > COMMON;
        let is_near_common = found.iter().any(is_common);
        if depth == Depth::Deep {
            // Each further edit costs several times more, and seldom makes up for two.
            return index.near(word, letters.div_ceil(2).min(if is_near_common { 2 } else { MAX_DISTANCE }));
        }
        if letters > 4 && !is_near_common {
            found = index.near(word, 2);
        }
        if letters > 8 && found.is_empty() && !is_compound() {
            found = index.near(word, 3);
        }
        found
    }

    fn search(&self, typed: &Candidate, is_compound: impl Fn() -> bool, depth: Depth) -> Vec<Candidate> {
        let (vocabulary, word) = (&self.model.vocabulary, typed.spelling.as_str());
        let letters = word.chars().count();
        let (costed, kept, margin) = depth.beam();

        let known = self.near(word, is_compound, depth).into_iter();
        let known = known.map(|near| (Token::of_rank(near.rank), near.distance));
        let own = self.counts.jargon_near(word, 1 + usize::from(letters > 7 && depth == Depth::Deep));
        let least_uses = JARGON_USES.saturating_mul(self.counts.usage(typed.first).total());
        let own = own.filter(|&(token, _)| self.counts.usage(token).total() >= least_uses);
        let near = known.chain(own).filter(|&(_, distance)| distance > 0);
        let near = near.map(|(token, edits)| (self.frequency(token) - ROUGH_EDIT * f32::from(edits), (token, edits)));

        let coding = self.model.error_model.coding;
        let codes = coding.codes(word);
        let costed = best_of(near.collect(), costed, margin).filter_map(|(first, distance)| {
            let spelling =
                if first.is_oov() { self.counts.spelling(first)?.to_owned() } else { vocabulary.spelling(first) };
            let slip = self.model.error_model.between(&coding.codes(&spelling), &codes);
            Some((self.frequency(first) + slip, Candidate { spelling, first, slip, distance, ..Candidate::default() }))
        });
        let mut scored: Vec<_> = self.irregular_forms(word).collect();
        let irregular = scored.len();
        for one in costed.chain(self.splits(word)) {
            if !scored[..irregular].iter().any(|form| form.1.spelling == one.1.spelling) {
                scored.push(one);
            }
        }
        let candidates = best_of(scored, kept, margin);
        candidates.map(|one| Candidate { sounds_alike: sounds_alike(&one.spelling, word), ..one }).collect()
    }

    /// The ways to read `word` as two words that are known to go together, each with a rough score.
    fn splits(&self, word: &str) -> impl Iterator<Item = (f32, Candidate)> {
        let vocabulary = &self.model.vocabulary;
        let standard =
            |half| vocabulary.find(half).filter(|&token| vocabulary.traits(token).intersects(Traits::STANDARD));
        word.char_indices().skip(1).filter_map(move |(at, _)| {
            let (left, right) = word.split_at(at);
            let (first, second) = (standard(left)?, standard(right)?);
            let link = self.model.ngrams.pair(first, second);
            let score = vocabulary.frequency(first) + vocabulary.frequency(second) + link.ratio + SPACE_SLIP;
            (link.seen || self.counts.pair(first, second) > 0)
                .then(|| (score, self.candidate(format!("{left} {right}"), SPACE_SLIP, 1)))
        })
    }
}

/// The `count` best that score within `margin` of the very best, in order.
fn best_of<T>(mut scored: Vec<(f32, T)>, count: usize, margin: f32) -> impl Iterator<Item = T> {
    let floor = scored.iter().map(|one| one.0).fold(f32::MIN, f32::max) - margin;
    scored.retain(|one| one.0 >= floor);
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().take(count).map(|one| one.1)
}
