//! A small neural scorer of how well a word suits the three tokens on each side of it.
//!
//! N-grams know only the phrases that they have seen. This learns which kinds of word go together, which is
//! what tells `if` from `is`. Frequent words have vectors of their own; the rest share one for their ending.

use wide::{i16x8, i32x4};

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
/// The step of a unit's weights once they are whole numbers.
const WEIGHT_STEP: f32 = 1.0 / 4096.0;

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
}

/// A unit with whole numbers for weights, which take half the room and are multiplied far more quickly.
#[derive(Clone)]
struct RoundedUnit {
    weights: [i16x8; INPUTS / 8],
    bias: f32,
    expects: Vector,
}

#[derive(Clone)]
pub struct Window {
    classes: Column,
    /// For each class: its vector as context, then its vector as the word.
    vectors: Column,
    units: Vec<RoundedUnit>,
}

impl Window {
    pub(super) fn open(sections: &Sections) -> Self {
        let unit = |floats: &[f32; Unit::FLOATS]| RoundedUnit {
            weights: in_lanes(|at| (floats[at] / WEIGHT_STEP) as i16),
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
    fn vector(&self, token: Token, role: usize) -> [i8; DIMENSIONS] {
        let row = 2 * usize::from(self.classes.u16(token.row())) + role;
        self.vectors.bytes().as_chunks().0.get(row).map_or([0; DIMENSIONS], |bytes| bytes.map(u8::cast_signed))
    }

    /// A model that was trained on little text has no scorer.
    pub(crate) fn is_empty(&self) -> bool {
        self.units.is_empty()
    }

    /// What the tokens around a place expect in it.
    pub(crate) fn expectation(&self, around: [Token; 2 * REACH]) -> Vector {
        let vectors = around.map(|token| self.vector(token, 0));
        let context = in_lanes(|at| vectors.as_flattened()[at].into());
        let mut expected = [0.0; DIMENSIONS];
        for unit in &self.units {
            let sums = unit.weights.iter().zip(&context).fold(i32x4::ZERO, |sums, (&a, &b)| sums + a.dot(b));
            let activation = unit.bias + sums.reduce_add() as f32 * (STEP * WEIGHT_STEP);
            add_scaled(&mut expected, &unit.expects, activation.max(0.0));
        }
        expected
    }

    /// `ln P(token | around) − ln P(token)`, but for a constant that is the same for every token.
    pub(crate) fn score(&self, expected: &Vector, token: Token) -> f32 {
        dot(expected, &self.vector(token, 1).map(f32::from)) * STEP
    }
}

#[inline]
fn in_lanes(input: impl Fn(usize) -> i16) -> [i16x8; INPUTS / 8] {
    std::array::from_fn(|at| i16x8::from_array(std::array::from_fn(|lane| input(8 * at + lane))))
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
