//! Gradient descent for the window scorer.

use fastrand::Rng;

use crate::model::lanes::{add_scaled, dot};
use crate::model::network::sigmoid;
use crate::model::window::{DIMENSIONS, FAR_DIMENSIONS, FAR_SIDES, INPUTS, NEAR_INPUTS, REACH, Unit, Vector};

const UNITS: usize = 192;
pub(super) const GATE_UNITS: usize = 32;
/// Only the commonest words say anything from afar.
pub(super) const FAR_CLASSES: usize = 2_048;
const CONTEXT_RATE: f32 = 0.06;
const FAR_RATE: f32 = 0.015;
const WORD_RATE: f32 = 0.012;
const UNIT_RATE: f32 = 0.003;
/// Vectors that are met more often than this take smaller steps, since large ones would only shake them.
const STEADY_SHARE: f32 = 1.0 / 3000.0;

/// One place in a text. All are classes.
#[derive(Default)]
pub(super) struct Lesson {
    pub around: [u16; 2 * REACH],
    /// Each with its side.
    pub far: Vec<(usize, u16)>,
    pub word: u16,
    /// What the word is to be preferred to, each with the log odds that the word has over it anyway.
    pub others: Vec<(u16, f32)>,
}

pub(super) struct Scorer {
    /// For each class: as context, then as the word. A word's vector is the sum of its own and its parent's.
    vectors: Vec<[Vector; 2]>,
    parents: Vec<Option<u16>>,
    /// The length of each class's steps, up to 1.
    paces: Vec<f32>,
    pub far: Vec<[f32; FAR_DIMENSIONS]>,
    pub units: Vec<Unit>,
}

impl Scorer {
    /// `shares` says how much of the text is in each class.
    pub fn new(parents: Vec<Option<u16>>, shares: &[f32], rng: &mut Rng) -> Self {
        fn random<const N: usize>(size: f32, rng: &mut Rng) -> [f32; N] {
            std::array::from_fn(|_| (rng.f32() - 0.5) * size)
        }
        let mut met = shares.to_vec();
        for (parent, share) in parents.iter().zip(shares) {
            parent.iter().for_each(|&parent| met[usize::from(parent)] += share);
        }
        let own = |parent: &Option<u16>| {
            let size = if parent.is_some() { 0.4 } else { 1.0 };
            [random(0.5 * size, rng), random(0.2 * size, rng)]
        };
        Self {
            vectors: parents.iter().map(own).collect(),
            paces: met.iter().map(|share| (STEADY_SHARE / share).sqrt().clamp(0.1, 1.0)).collect(),
            parents,
            far: (0..FAR_CLASSES).map(|_| random(0.1, rng)).collect(),
            units: (0..UNITS)
                .map(|_| Unit { weights: random(0.4, rng), bias: 0.0, expects: random(0.35, rng) })
                .collect(),
        }
    }

    pub fn merged_vectors(&self) -> Vec<[Vector; 2]> {
        (0..self.vectors.len() as u16).map(|class| [0, 1].map(|role| self.vector(class, role))).collect()
    }

    #[inline(always)]
    fn vector(&self, class: u16, role: usize) -> Vector {
        let mut vector = self.vectors[usize::from(class)][role];
        if let Some(parent) = self.parents[usize::from(class)] {
            add_scaled(&mut vector, &self.vectors[usize::from(parent)][role], 1.0);
        }
        vector
    }

    #[inline(always)]
    fn nudge(&mut self, class: u16, role: usize, toward: &Vector, rate: f32) {
        let (class, parent) = (usize::from(class), self.parents[usize::from(class)]);
        add_scaled(&mut self.vectors[class][role], toward, rate * if role == 0 { self.paces[class] } else { 1.0 });
        if let Some(parent) = parent.map(usize::from) {
            add_scaled(&mut self.vectors[parent][role], toward, rate * self.paces[parent] * 0.5);
        }
    }

    /// One step, for the gate alone or for all units. `pace` falls from 1 to 0 over the training.
    pub fn learn(&mut self, lesson: &Lesson, gate_only: bool, pace: f32) {
        let units = if gate_only { GATE_UNITS } else { UNITS };
        let mut context = [0.0; INPUTS];
        for (input, &class) in context.as_chunks_mut().0.iter_mut().zip(&lesson.around) {
            *input = self.vector(class, 0);
        }
        for &(side, class) in &lesson.far {
            FAR_SIDES[side].clone().for_each(|at| context[NEAR_INPUTS + at] += self.far[usize::from(class)][at]);
        }
        let (mut activations, mut expected) = ([0.0; UNITS], [0.0; DIMENSIONS]);
        for (unit, activation) in self.units[..units].iter().zip(&mut activations) {
            *activation = (unit.bias + dot(&unit.weights, &context)).max(0.0);
            add_scaled(&mut expected, &unit.expects, *activation);
        }

        let own = self.vector(lesson.word, 1);
        let (own_score, mut own_error, mut wanted) = (dot(&own, &expected), 0.0, [0.0; DIMENSIONS]);
        for &(other, lead) in lesson.others.iter().filter(|other| other.0 != lesson.word) {
            let vector = self.vector(other, 1);
            let error = sigmoid(dot(&vector, &expected) - own_score - lead);
            add_scaled(&mut wanted, &vector, -error);
            self.nudge(other, 1, &expected, -error * pace * WORD_RATE);
            own_error += error;
        }
        // Most places are soon easy, and then teach nothing.
        if own_error < 0.01 {
            return;
        }
        add_scaled(&mut wanted, &own, own_error);
        self.nudge(lesson.word, 1, &expected, own_error * pace * WORD_RATE);

        let mut wanted_context = [0.0; INPUTS];
        for (unit, activation) in self.units.iter_mut().zip(activations).filter(|(_, activation)| *activation > 0.0) {
            let blame = dot(&unit.expects, &wanted);
            add_scaled(&mut wanted_context, &unit.weights, blame);
            add_scaled(&mut unit.expects, &wanted, activation * pace * UNIT_RATE);
            add_scaled(&mut unit.weights, &context, blame * pace * UNIT_RATE);
            unit.bias += blame * pace * UNIT_RATE;
        }
        for (&class, wanted) in lesson.around.iter().zip(wanted_context.as_chunks().0) {
            self.nudge(class, 0, wanted, pace * CONTEXT_RATE);
        }
        for &(side, class) in &lesson.far {
            let (class, rate) = (usize::from(class), pace * FAR_RATE * self.paces[usize::from(class)]);
            FAR_SIDES[side].clone().for_each(|at| self.far[class][at] += rate * wanted_context[NEAR_INPUTS + at]);
        }
    }
}
