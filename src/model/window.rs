//! A small neural scorer of how well a word suits the three tokens on each side of it.
//!
//! N-grams know only the phrases that they have seen. This learns which kinds of word go together, which is
//! what tells `if` from `is`. Frequent words have vectors of their own; the rest share one for their ending.

use super::file::{Column, Sections, Tag, float_bytes};
use super::vocabulary::Token;

const CLASSES: Tag = *b"NCLS";
const VECTORS: Tag = *b"NVEC";
const LAYERS: Tag = *b"NLAY";

/// How many tokens on each side are seen.
pub const REACH: usize = 3;
pub(crate) const DIMENSIONS: usize = 32;
pub(crate) const INPUTS: usize = 2 * REACH * DIMENSIONS;
pub(crate) const HIDDEN: usize = 96;
/// Vectors are stored in signed bytes, in steps of this size.
const STEP: f32 = 1.0 / 40.0;

pub(crate) type Vector = [f32; DIMENSIONS];

/// One hidden unit: what it looks for in the context, and what it then expects of the word.
#[derive(Clone)]
pub(crate) struct Unit {
    pub weights: [f32; INPUTS],
    pub bias: f32,
    pub expects: Vector,
}

impl Unit {
    const FLOATS: usize = INPUTS + 1 + DIMENSIONS;

    #[inline]
    pub fn activation(&self, context: &[f32; INPUTS]) -> f32 {
        (self.bias + dot(&self.weights, context)).max(0.0)
    }
}

#[derive(Clone)]
pub struct Window {
    classes: Column,
    /// For each class: its vector as context, then its vector as the word.
    vectors: Column,
    units: Vec<Unit>,
}

impl Window {
    pub(super) fn open(sections: &Sections) -> Self {
        let unit = |floats: &[f32; Unit::FLOATS]| Unit {
            weights: std::array::from_fn(|at| floats[at]),
            bias: floats[INPUTS],
            expects: std::array::from_fn(|at| floats[INPUTS + 1 + at]),
        };
        let units = sections.get(LAYERS).floats().as_chunks().0.iter().take(4 * HIDDEN).map(unit).collect();
        Self { classes: sections.get(CLASSES), vectors: sections.get(VECTORS), units }
    }

    /// `classes` has a row for each token, and `vectors` one for each class.
    pub(crate) fn save(sections: &mut Sections, classes: &[u16], vectors: &[[Vector; 2]], units: &[Unit]) {
        sections.insert(CLASSES, classes.iter().flat_map(|class| class.to_le_bytes()).collect());
        let numbers = vectors.as_flattened().as_flattened().iter();
        sections.insert(VECTORS, numbers.map(|number| ((number / STEP).round() as i8).cast_unsigned()).collect());
        let floats = units.iter().flat_map(|unit| unit.weights.into_iter().chain([unit.bias]).chain(unit.expects));
        sections.insert(LAYERS, float_bytes(floats));
    }

    #[inline]
    fn vector(&self, token: Token, role: usize) -> Vector {
        let stored =
            self.vectors.bytes().as_chunks::<DIMENSIONS>().0.get(2 * usize::from(self.classes.u16(token.row())) + role);
        stored.map_or([0.0; DIMENSIONS], |bytes| bytes.map(|byte| f32::from(byte.cast_signed()) * STEP))
    }

    /// What the tokens around a place expect in it.
    pub(crate) fn expectation(&self, around: [Token; 2 * REACH]) -> Vector {
        let context = join(around.map(|token| self.vector(token, 0)));
        let mut expected = [0.0; DIMENSIONS];
        for unit in &self.units {
            add_scaled(&mut expected, &unit.expects, unit.activation(&context));
        }
        expected
    }

    /// `ln P(token | around) − ln P(token)`, but for a constant that is the same for every token.
    pub(crate) fn score(&self, expected: &Vector, token: Token) -> f32 {
        dot(expected, &self.vector(token, 1))
    }
}

#[inline]
pub(crate) fn join(vectors: [Vector; 2 * REACH]) -> [f32; INPUTS] {
    let mut joined = [0.0; INPUTS];
    joined.copy_from_slice(vectors.as_flattened());
    joined
}

/// Sums in lanes, which the compiler may not do by itself since it changes the rounding.
#[inline]
pub(crate) fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        for lane in 0..16 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    let quarter: [f32; 4] = std::array::from_fn(|at| (lanes[at] + lanes[at + 4]) + (lanes[at + 8] + lanes[at + 12]));
    (quarter[0] + quarter[2]) + (quarter[1] + quarter[3])
}

#[inline]
pub(crate) fn add_scaled<const N: usize>(sum: &mut [f32; N], more: &[f32; N], scale: f32) {
    for at in 0..N {
        sum[at] += scale * more[at];
    }
}
