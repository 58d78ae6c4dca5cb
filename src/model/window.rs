//! A small neural scorer of how well a word suits the tokens around it.
//!
//! N-grams know only the phrases that they have seen. This learns which kinds of word go together, which is what
//! tells `if` from `is`. It sees three tokens on each side in order, and those further off as a sum, which is how
//! `faster` can call for `than`. Frequent words have vectors of their own; the rest share one for their word class.
//! Its first few units make a rougher and quicker scorer by themselves, the *gate*, which the detector asks.

use wide::{i16x16, i32x8};

use super::ModelError;
use super::file::{Column, Sections, Tag, float_bytes, u32_bytes};
use super::lanes::{add_scaled, dot};
use super::vocabulary::Token;

const CLASSES: Tag = *b"NCLS";
const VECTORS: Tag = *b"NVEC";
const FAR_VECTORS: Tag = *b"NFAR";
const LAYERS: Tag = *b"NLAY";
/// The reach, the dimensions of near and of far vectors, and the numbers of units in all and in the gate.
const SHAPE: Tag = *b"NSHP";

/// How many tokens on each side are seen in order.
pub const REACH: usize = 3;
/// How many more are summed, before and after. Cues such as a subject mostly come first.
pub(crate) const FAR_REACH: [usize; 2] = [11, 5];
pub(crate) const DIMENSIONS: usize = 32;
pub(crate) const FAR_DIMENSIONS: usize = 16;
/// The dimensions of a far vector that count before the word, and after it.
pub(crate) const FAR_SIDES: [std::ops::Range<usize>; 2] = [0..12, 12..FAR_DIMENSIONS];
pub(crate) const NEAR_INPUTS: usize = 2 * REACH * DIMENSIONS;
pub(crate) const INPUTS: usize = NEAR_INPUTS + FAR_DIMENSIONS;
const FORMAT_1_UNITS: usize = 96;
/// Vectors are stored in signed bytes, in steps of this size.
const STEP: f32 = 1.0 / 40.0;
/// The step of a unit's weights once they are whole numbers.
const WEIGHT_STEP: f32 = 1.0 / 4096.0;

/// What is scored for a place where no word belongs. No text has this token in mid-sentence.
pub(crate) const NO_WORD: Token = Token::EDGE;

pub(crate) type Vector = [f32; DIMENSIONS];
/// A whole number for each input.
type Lanes = [i16x16; INPUTS / 16];
/// The sum of the far tokens' vectors.
pub(crate) type Far = [i8; FAR_DIMENSIONS];

/// One hidden unit: what it looks for in the context, and what it then expects of the word.
#[derive(Clone)]
pub(crate) struct Unit<Weights = [f32; INPUTS]> {
    pub weights: Weights,
    pub bias: f32,
    pub expects: Vector,
}

#[derive(Clone)]
pub struct Window {
    classes: Column,
    /// For each class: its vector as context, then its vector as the word.
    vectors: Column,
    /// For the commonest classes only.
    far_vectors: Column,
    /// Whole numbers take half the room, are multiplied far more quickly, and sum the same on every processor.
    units: Vec<Unit<Lanes>>,
    gate_units: usize,
}

impl Window {
    pub(super) fn open(sections: &Sections) -> Result<Self, ModelError> {
        let (shape, floats) = (sections.get(SHAPE), sections.get(LAYERS).floats());
        let [reach, near, far, units, gate_units] = match sections.has(SHAPE) {
            true => std::array::from_fn(|at| shape.u32(at) as usize),
            false if floats.is_empty() => [REACH, DIMENSIONS, 0, 0, 0],
            false => [REACH, DIMENSIONS, 0, FORMAT_1_UNITS, FORMAT_1_UNITS],
        };
        let is_known = [reach, near] == [REACH, DIMENSIONS] && [0, FAR_DIMENSIONS].contains(&far);
        let inputs = NEAR_INPUTS + far.min(FAR_DIMENSIONS);
        if !is_known || gate_units > units || Some(floats.len()) != units.checked_mul(inputs + 1 + DIMENSIONS) {
            return Err(ModelError::Shape);
        }
        let unit = |floats: &[f32]| Unit {
            weights: in_lanes(&std::array::from_fn(
                |at| if at < inputs { (floats[at] / WEIGHT_STEP) as i16 } else { 0 },
            )),
            bias: floats[inputs],
            expects: std::array::from_fn(|at| floats[inputs + 1 + at]),
        };
        Ok(Self {
            classes: sections.get(CLASSES),
            vectors: sections.get(VECTORS),
            far_vectors: sections.get(FAR_VECTORS),
            units: floats.chunks_exact(inputs + 1 + DIMENSIONS).map(unit).collect(),
            gate_units,
        })
    }

    /// `classes` has a row for each token, `vectors` one for each class, and `far` one for each of the first classes.
    pub(crate) fn save(
        sections: &mut Sections,
        classes: &[u16],
        (vectors, far): (&[[Vector; 2]], &[[f32; FAR_DIMENSIONS]]),
        (units, gate_units): (&[Unit], usize),
    ) {
        let bytes = |numbers: &[f32]| numbers.iter().map(|it| ((it / STEP).round() as i8).cast_unsigned()).collect();
        let shape = [REACH, DIMENSIONS, FAR_DIMENSIONS, units.len(), gate_units];
        sections.insert(SHAPE, u32_bytes(shape.map(|number| number as u32)));
        sections.insert(CLASSES, classes.iter().flat_map(|class| class.to_le_bytes()).collect());
        sections.insert(VECTORS, bytes(vectors.as_flattened().as_flattened()));
        sections.insert(FAR_VECTORS, bytes(far.as_flattened()));
        let floats = units.iter().flat_map(|unit| unit.weights.into_iter().chain([unit.bias]).chain(unit.expects));
        sections.insert(LAYERS, float_bytes(floats));
    }

    #[inline]
    fn class(&self, token: Token) -> usize {
        self.classes.u16(token.row()).into()
    }

    #[inline]
    fn vector(&self, token: Token, role: usize) -> [i8; DIMENSIONS] {
        let row = self.vectors.bytes().as_chunks().0.get(2 * self.class(token) + role);
        row.map_or([0; DIMENSIONS], |bytes| bytes.map(u8::cast_signed))
    }

    /// A model that was trained on little text has no scorer.
    pub(crate) fn is_empty(&self) -> bool {
        self.units.is_empty()
    }

    /// Whether [`NO_WORD`] has a score. In format 1 it has none.
    pub(crate) fn scores_no_word(&self) -> bool {
        !self.far_vectors.bytes().is_empty()
    }

    /// Sums what lies beyond the reach. Each side gives the sentence's tokens, the nearest first.
    #[inline]
    pub(crate) fn far(&self, before: impl Iterator<Item = Token>, after: impl Iterator<Item = Token>) -> Far {
        let rows = self.far_vectors.bytes().as_chunks::<FAR_DIMENSIONS>().0;
        let add = |sum: [i16; FAR_DIMENSIONS], token: Token| match rows.get(self.class(token)) {
            Some(row) => std::array::from_fn(|at| sum[at] + i16::from(row[at].cast_signed())),
            None => sum,
        };
        let sums = [far_tokens(before, 0).fold(Default::default(), add), far_tokens(after, 1).fold([0; _], add)];
        std::array::from_fn(|at| sums[usize::from(FAR_SIDES[1].contains(&at))][at].clamp(-127, 127) as i8)
    }

    /// What the tokens around a place expect in it.
    pub(crate) fn expectation(&self, around: [Token; 2 * REACH], far: &Far) -> Vector {
        expectation(&self.units, &self.inputs(around, far))
    }

    /// The same by the gate alone, at a sixth of the cost.
    #[inline]
    pub(crate) fn rough_expectation(&self, around: [Token; 2 * REACH], far: &Far) -> Vector {
        expectation(&self.units[..self.gate_units], &self.inputs(around, far))
    }

    #[inline]
    fn inputs(&self, around: [Token; 2 * REACH], far: &Far) -> Lanes {
        let mut inputs = [0; INPUTS];
        let (near, rest) = inputs.as_chunks_mut::<DIMENSIONS>();
        near.iter_mut().zip(around).for_each(|(input, token)| *input = self.vector(token, 0).map(i16::from));
        rest.copy_from_slice(&far.map(i16::from));
        in_lanes(&inputs)
    }

    /// `ln P(token | around) − ln P(token)`, but for a constant that is the same for every token.
    #[inline]
    pub(crate) fn score(&self, expected: &Vector, token: Token) -> f32 {
        dot(expected, &self.vector(token, 1).map(f32::from)) * STEP
    }
}

/// Of the tokens on one side, the nearest first, those that are summed. Side 0 is before the word.
#[inline]
pub(crate) fn far_tokens(tokens: impl Iterator<Item = Token>, side: usize) -> impl Iterator<Item = Token> {
    tokens.take_while(|&token| token != Token::EDGE).skip(REACH).take(FAR_REACH[side])
}

#[inline]
fn in_lanes(numbers: &[i16; INPUTS]) -> Lanes {
    std::array::from_fn(|at| i16x16::from_array(numbers.as_chunks().0[at]))
}

fn expectation(units: &[Unit<Lanes>], inputs: &Lanes) -> Vector {
    let mut expected = [0.0; DIMENSIONS];
    for unit in units {
        let sums = unit.weights.iter().zip(inputs).fold(i32x8::ZERO, |sums, (&a, &b)| sums + a.dot(b));
        let activation = unit.bias + sums.reduce_add() as f32 * (STEP * WEIGHT_STEP);
        add_scaled(&mut expected, &unit.expects, activation.max(0.0));
    }
    expected
}
