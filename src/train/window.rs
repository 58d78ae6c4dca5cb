//! Chooses what the window scorer learns from: to prefer the word that was written to those that it is confused
//! with, to random words, and to no word at all.

use std::cmp::Reverse;

use fastrand::Rng;
use rayon::prelude::*;

use super::Progress;
use super::frequencies::Frequencies;
use super::scorer::{FAR_CLASSES, GATE_UNITS, Lesson, Scorer};
use crate::model::file::Sections;
use crate::model::table::key_of;
use crate::model::window::{NO_WORD, REACH, Window, far_tokens};
use crate::model::{Model, Token, Traits};
use crate::text::english::{self, Form};

/// With less text the scorer would learn nothing that the n-grams do not hold.
const LEAST_TOKENS: usize = 1_000_000;
/// How many words have vectors of their own, and among how many word classes all words are shared out.
const OWN_VECTORS: usize = 12_000;
const WORD_CLASSES: usize = 1_000;
/// The commonest words are each a class to themselves.
const UNCLASSED: usize = 300;
const PASSES: f64 = 1.5;
/// Words more frequent than this are learned from less often than they occur.
const FREQUENT: f32 = 0.002;
/// General text is scarce, so it is read this many times as often as technical text.
const GENERAL_WEIGHT: usize = 2;
const RANDOM_WORDS: usize = 4;
const CONFUSED_WORDS: usize = 8;
/// The share of steps that show a place between two words, and of those that teach the gate alone.
const GAP_SHARE: f32 = 0.04;
const GATE_SHARE: f32 = 0.25;
const STEPS_PER_REPORT: usize = 100_000;

pub(super) fn save(sections: &mut Sections, model: &Model, frequencies: &Frequencies, progress: &dyn Progress) {
    let Frequencies { text, general_from, .. } = frequencies;
    if text.len() < LEAST_TOKENS {
        return;
    }
    let mut rng = Rng::with_seed(3);
    let counts = count(model, text.iter().copied());
    let (classes, parents) = classes(model, &counts);
    let chance = |token: Token| (FREQUENT * text.len() as f32 / counts[token.row()]).sqrt();
    let places = (0..text.len()).chain((1..GENERAL_WEIGHT).flat_map(|_| *general_from..text.len()));
    let places = places.filter(|&at| text[at] >= Token::OOV && rng.f32() < chance(text[at]));
    let places: Vec<u32> = places.map(|at| at as u32).collect();
    let mut priors: Vec<f32> =
        count(model, places.iter().map(|&at| text[at as usize])).into_iter().map(f32::ln).collect();
    priors[NO_WORD.row()] = (places.len() as f32 * GAP_SHARE).ln();
    let confused = confused_words(model, &classes, &priors, CONFUSED_WORDS);

    let mut shares = vec![0.0; parents.len()];
    classes.iter().zip(&counts).for_each(|(&class, count)| shares[usize::from(class)] += count / text.len() as f32);
    let mut scorer = Scorer::new(parents, &shares, &mut rng);
    let steps = (places.len() as f64 * PASSES) as usize;
    progress.begin("Learning which words go together", (steps / STEPS_PER_REPORT) as u64);
    let class = |token: Token| classes[token.row()];
    let (mut lesson, mut recent) = (Lesson::default(), vec![class(text[places[0] as usize]); 1 << 16]);
    for step in 0..steps {
        let is_gap = rng.f32() < GAP_SHARE;
        let place = if is_gap { rng.usize(1..text.len()) } else { places[rng.usize(..places.len())] as usize };
        let (word, after) = if is_gap { (NO_WORD, place) } else { (text[place], place + 1) };
        look_around(&mut lesson, [&text[..place], &text[after..]], class);
        lesson.word = class(word);
        lesson.others.clear();
        // A confused word is offered every time, so the odds that frequency alone gives are set aside.
        let lead = |other: &Token| (class(*other), priors[word.row()] - priors[other.row()]);
        lesson.others.extend(confused[word.row()].iter().map(lead));
        if !is_gap {
            let slot = step % recent.len();
            recent[slot] = lesson.word;
            lesson.others.extend((0..RANDOM_WORDS).map(|_| (recent[rng.usize(..recent.len().min(step + 1))], 0.0)));
        }
        scorer.learn(&lesson, rng.f32() < GATE_SHARE, 1.0 - step as f32 / steps as f32);
        if step % STEPS_PER_REPORT == 0 {
            progress.advance();
        }
    }
    Window::save(sections, &classes, (&scorer.merged_vectors(), &scorer.far), (&scorer.units, GATE_UNITS));
}

/// For each token, one more than its count.
pub(super) fn count(model: &Model, tokens: impl Iterator<Item = Token>) -> Vec<f32> {
    let mut counts = vec![1_u32; model.vocabulary.size() + Token::MARKERS as usize];
    tokens.for_each(|token| counts[token.row()] += 1);
    counts.into_iter().map(|count| count as f32).collect()
}

/// Each token's class, and for each class of one word the word class that it also belongs to.
fn classes(model: &Model, counts: &[f32]) -> (Vec<u16>, Vec<Option<u16>>) {
    let mut by_frequency: Vec<Token> = (0..counts.len() as u32).map(Token).collect();
    // Markers come first, so each is its own class.
    by_frequency[Token::MARKERS as usize..].sort_by_key(|token| Reverse(counts[token.row()] as u32));
    let shared = |&token: &Token| (OWN_VECTORS + (word_class(model, token) >> 32) as usize % WORD_CLASSES) as u16;
    let shared: Vec<u16> = by_frequency.par_iter().map(shared).collect();
    let (mut classes, mut parents) = (vec![0; counts.len()], vec![None; OWN_VECTORS + WORD_CLASSES]);
    for (rank, (token, shared)) in by_frequency.into_iter().zip(shared).enumerate() {
        classes[token.row()] = if rank < OWN_VECTORS { rank as u16 } else { shared };
        if (UNCLASSED..OWN_VECTORS).contains(&rank) {
            parents[rank] = Some(shared);
        }
    }
    (classes, parents)
}

/// A key for how a word is likely to behave, from its ending and from which other forms of it are in use.
fn word_class(model: &Model, token: Token) -> u64 {
    let (vocabulary, word) = (&model.vocabulary, model.vocabulary.spelling(token));
    let ending: String = word.chars().rev().take(2).collect();
    if !vocabulary.traits(token).intersects(Traits::PLAIN) || !model.is_english {
        let is_name = !vocabulary.traits(token).intersects(Traits::LOWER);
        return key_of(format!("{is_name} {}", if is_name && model.is_english { "" } else { &ending }).as_bytes());
    }
    let frequency = |word: &String| vocabulary.find(word).map_or(f32::MIN, |token| vocabulary.frequency(token));
    let analyses = english::analyses(&word).into_iter();
    let is_base = |(base, _): &(String, Form)| frequency(base) > vocabulary.frequency(token) - 4.0;
    let (base, form) = analyses.into_iter().find(is_base).unwrap_or_default();
    // A verb has a past that is about as common as its base, and a noun a plural.
    let usual = |form: Form| match form.of(&base).iter().map(frequency).fold(f32::MIN, f32::max) - frequency(&base) {
        -1.5.. => 2,
        -5.0.. => 1,
        _ => 0,
    };
    let (past, plural) = (usual(Form::Past), usual(Form::S));
    key_of(format!("{form:?} {past} {plural} {}", if past + plural == 0 { &ending } else { "" }).as_bytes())
}

/// For each token, those that it is confused with. Each of a pair has the other, or the odds would be biased.
pub(super) fn confused_words(model: &Model, classes: &[u16], priors: &[f32], most: usize) -> Vec<Vec<Token>> {
    let vocabulary = &model.vocabulary;
    let mut pairs = Vec::new();
    for typed in (0..classes.len() as u32).map(Token) {
        for meant in vocabulary.confusion_set(typed).map(|at| vocabulary.confusion(at)) {
            let weight = priors[typed.row()].min(priors[meant.token.row()]) + meant.slip;
            pairs.push((weight, [typed, meant.token]));
        }
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut confused = vec![Vec::new(); classes.len()];
    for (_, [a, b]) in pairs.into_iter().filter(|(_, [a, b])| classes[a.row()] != classes[b.row()]) {
        let has_room = |token: Token| confused[token.row()].len() < most;
        if has_room(a) && has_room(b) && !confused[a.row()].contains(&b) {
            confused[a.row()].push(b);
            confused[b.row()].push(a);
        }
    }
    for stray in english::STRAY_WORDS.iter().filter(|_| model.is_english).filter_map(|it| vocabulary.find(it.0)) {
        confused[stray.row()].push(NO_WORD);
        confused[NO_WORD.row()].push(stray);
    }
    confused
}

/// Past the end of the sentence there is only its edge.
fn look_around(lesson: &mut Lesson, [before, after]: [&[Token]; 2], class: impl Fn(Token) -> u16) {
    let in_sentence = |token: &Token| *token != Token::EDGE;
    let (before, after) = (before.iter().rev().copied(), after.iter().copied());
    lesson.around = [class(Token::EDGE); 2 * REACH];
    let (left, right) = lesson.around.split_at_mut(REACH);
    left.iter_mut().rev().zip(before.clone().take_while(in_sentence)).for_each(|(slot, token)| *slot = class(token));
    right.iter_mut().zip(after.clone().take_while(in_sentence)).for_each(|(slot, token)| *slot = class(token));
    lesson.far.clear();
    let far = far_tokens(before, 0).map(|token| (0, class(token))).chain(far_tokens(after, 1).map(|it| (1, class(it))));
    lesson.far.extend(far.filter(|&(_, class)| usize::from(class) < FAR_CLASSES));
}
