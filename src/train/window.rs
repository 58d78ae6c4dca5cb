//! Teaches the window scorer to prefer the word that was written to its rivals and to random words.

use std::cmp::Reverse;

use fastrand::Rng;

use super::Progress;
use crate::model::file::Sections;
use crate::model::network::sigmoid;
use crate::model::table::key_of;
use crate::model::window::{DIMENSIONS, HIDDEN, INPUTS, REACH, Unit, Vector, Window, add_scaled, dot};
use crate::model::{Model, Token};

/// With less text the scorer would learn nothing that the n-grams do not hold.
const LEAST_TOKENS: usize = 1_000_000;
/// How many words have vectors of their own, and among how many classes the other words' endings are shared.
const OWN_VECTORS: usize = 8_000;
const ENDINGS: usize = 500;
const PASSES: f64 = 1.6;
/// Words more frequent than this are learned from less often than they occur.
const FREQUENT: f32 = 0.002;
const RANDOM_CONFUSIONS: usize = 5;
const NEAR_CONFUSIONS: usize = 5;
const VECTOR_RATE: f32 = 0.06;
const UNIT_RATE: f32 = 0.004;
const STEPS_PER_REPORT: usize = 100_000;

pub(super) fn save(sections: &mut Sections, model: &Model, text: &[Token], progress: &dyn Progress) {
    if text.len() < LEAST_TOKENS {
        return;
    }
    let classes = classes(model, text);
    let text: Vec<u16> = text.iter().map(|token| classes[token.row()]).collect();
    let mut counts = vec![1.0_f32; OWN_VECTORS + ENDINGS];
    let mut rng = Rng::with_seed(3);
    text.iter().step_by(4).for_each(|&class| counts[usize::from(class)] += 4.0);
    let chance = |class: u16| (FREQUENT * text.len() as f32 / counts[usize::from(class)]).sqrt().min(1.0);
    let is_word = |class: u16| u32::from(class) >= Token::OOV.0;
    let places: Vec<u32> = (0..text.len() as u32)
        .filter(|&at| is_word(text[at as usize]) && rng.f32() < chance(text[at as usize]))
        .collect();
    let priors: Vec<f32> = (0..).zip(&counts).map(|(class, count)| (count * chance(class)).ln()).collect();
    let confusions = near_confusions(model, &classes, &priors);

    let mut scorer = Scorer::new(counts.len(), &mut rng);
    let steps = (places.len() as f64 * PASSES) as usize;
    progress.begin("Learning which words go together", (steps / STEPS_PER_REPORT) as u64);
    let (mut others, mut recent) = (Vec::new(), vec![text[places[0] as usize]; 1 << 16]);
    for step in 0..steps {
        let place = places[rng.usize(..places.len())] as usize;
        let word = text[place];
        let slot = step % recent.len();
        recent[slot] = word;
        others.clear();
        others.extend((0..RANDOM_CONFUSIONS).map(|_| (recent[rng.usize(..recent.len().min(step + 1))], 0.0)));
        // A rival is offered every time, so the odds that frequency alone gives are set aside.
        others.extend(
            confusions[usize::from(word)]
                .iter()
                .map(|&confusion| (confusion, priors[usize::from(word)] - priors[usize::from(confusion)])),
        );
        scorer.learn(around(&text, place), word, &others, 1.0 - step as f32 / steps as f32);
        if step % STEPS_PER_REPORT == 0 {
            progress.advance();
        }
    }
    Window::save(sections, &classes, &scorer.vectors, &scorer.units);
}

/// Markers come first, so each is its own class.
fn classes(model: &Model, text: &[Token]) -> Vec<u16> {
    let mut counts = vec![0_u32; model.vocabulary.size() + Token::MARKERS as usize];
    text.iter().for_each(|token| counts[token.row()] += 1);
    let mut by_frequency: Vec<Token> = (0..counts.len() as u32).map(Token).collect();
    by_frequency[Token::MARKERS as usize..].sort_by_key(|token| Reverse(counts[token.row()]));
    let mut classes = vec![0; counts.len()];
    for (rank, token) in by_frequency.into_iter().enumerate() {
        let ending = || model.vocabulary.spelling(token).chars().rev().take(2).collect::<String>();
        let class = if rank < OWN_VECTORS {
            rank
        } else {
            OWN_VECTORS + (key_of(ending().as_bytes()) >> 32) as usize % ENDINGS
        };
        classes[token.row()] = class as u16;
    }
    classes
}

/// For each class, the classes that it is confused with, in either direction.
fn near_confusions(model: &Model, classes: &[u16], priors: &[f32]) -> Vec<Vec<u16>> {
    let mut pairs = Vec::new();
    for (token, &class) in (0..).map(Token).zip(classes) {
        for confusion in model.vocabulary.confusion_set(token).map(|at| model.vocabulary.confusion(at)) {
            let other = classes[confusion.token.row()];
            if usize::from(class.max(other)) < OWN_VECTORS {
                pairs.push((priors[usize::from(class.max(other))] + confusion.slip, [class, other]));
            }
        }
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut confusions = vec![Vec::new(); priors.len()];
    for (_, [a, b]) in pairs {
        let has_room = |class: u16| confusions[usize::from(class)].len() < NEAR_CONFUSIONS;
        if has_room(a) && has_room(b) && !confusions[usize::from(a)].contains(&b) {
            confusions[usize::from(a)].push(b);
            confusions[usize::from(b)].push(a);
        }
    }
    confusions
}

/// Past the end of the sentence there is only its edge.
fn around(text: &[u16], place: usize) -> [u16; 2 * REACH] {
    const EDGE: u16 = Token::EDGE.0 as u16;
    let mut around = [EDGE; 2 * REACH];
    let (before, after) = around.split_at_mut(REACH);
    before
        .iter_mut()
        .rev()
        .zip(text[..place].iter().rev().take_while(|&&class| class != EDGE))
        .for_each(|(slot, class)| *slot = *class);
    after
        .iter_mut()
        .zip(text[place + 1..].iter().take_while(|&&class| class != EDGE))
        .for_each(|(slot, class)| *slot = *class);
    around
}

struct Scorer {
    vectors: Vec<[Vector; 2]>,
    units: Vec<Unit>,
}

impl Scorer {
    fn new(classes: usize, rng: &mut Rng) -> Self {
        fn random<const N: usize>(size: f32, rng: &mut Rng) -> [f32; N] {
            std::array::from_fn(|_| (rng.f32() - 0.5) * size)
        }
        Self {
            vectors: (0..classes).map(|_| [random(0.5, rng), random(0.2, rng)]).collect(),
            units: (0..HIDDEN)
                .map(|_| Unit { weights: random(0.4, rng), bias: 0.0, expects: random(0.5, rng) })
                .collect(),
        }
    }

    /// One step of gradient descent. Each of `others` comes with the log odds that `word` has over it anyway.
    fn learn(&mut self, around: [u16; 2 * REACH], word: u16, others: &[(u16, f32)], pace: f32) {
        let mut context = [0.0; INPUTS];
        context.copy_from_slice(around.map(|class| self.vectors[usize::from(class)][0]).as_flattened());
        let (mut activations, mut expected) = ([0.0; HIDDEN], [0.0; DIMENSIONS]);
        for (unit, activation) in self.units.iter().zip(&mut activations) {
            *activation = (unit.bias + dot(&unit.weights, &context)).max(0.0);
            add_scaled(&mut expected, &unit.expects, *activation);
        }

        let own = self.vectors[usize::from(word)][1];
        let (own_score, mut own_error, mut wanted) = (dot(&own, &expected), 0.0, [0.0; DIMENSIONS]);
        for &(other, lead) in others.iter().filter(|other| other.0 != word) {
            let vector = &mut self.vectors[usize::from(other)][1];
            let error = sigmoid(dot(vector, &expected) - own_score - lead);
            add_scaled(&mut wanted, vector, -error);
            add_scaled(vector, &expected, -error * pace * UNIT_RATE * 3.0);
            own_error += error;
        }
        add_scaled(&mut wanted, &own, own_error);
        add_scaled(&mut self.vectors[usize::from(word)][1], &expected, own_error * pace * UNIT_RATE * 3.0);

        let mut wanted_context = [0.0; INPUTS];
        for (unit, activation) in self.units.iter_mut().zip(activations).filter(|(_, activation)| *activation > 0.0) {
            let blame = dot(&unit.expects, &wanted);
            add_scaled(&mut wanted_context, &unit.weights, blame);
            add_scaled(&mut unit.expects, &wanted, activation * pace * UNIT_RATE);
            add_scaled(&mut unit.weights, &context, blame * pace * UNIT_RATE);
            unit.bias += blame * pace * UNIT_RATE;
        }
        for (class, wanted) in around.into_iter().zip(wanted_context.as_chunks().0) {
            // Frequent tokens are met so often that large steps would only shake them.
            let rate = VECTOR_RATE * (f32::from(class + 5) / 300.0).sqrt().min(1.0);
            add_scaled(&mut self.vectors[usize::from(class)][0], wanted, pace * rate);
        }
    }
}
