//! A small neural scorer of how well a word suits the tokens around it.
//!
//! N-grams know only the phrases that they have seen. This learns which kinds of word go together, which is what
//! tells `if` from `is`. It sees three tokens on each side in order, and those further off as a sum, which is how
//! `faster` can call for `than`. Frequent words have vectors of their own; the rest share one for their word class.
//! Its first few units make a rougher and quicker scorer by themselves, the *gate*, which the detector asks.

use super::ModelError;
use super::file::{Column, Sections, Tag, float_bytes, u32_bytes};
use super::lanes::{dot, products, weighted_sum};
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

const EDGE_CLASS: u16 = 0;
/// Units are worked out in batches of this many.
const BATCH: usize = 64;

pub(crate) type Vector = [f32; DIMENSIONS];

/// The classes of a sentence's tokens on each side of a place, the nearest first. Past its edge all are that of the edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Surroundings {
    before: [u16; REACH + FAR_REACH[0]],
    after: [u16; REACH + FAR_REACH[1]],
}

impl Surroundings {
    /// Side 0 is before the place. It ends with the edge, if that is within reach.
    pub fn side(&self, side: usize, reach: usize) -> &[u16] {
        let classes = &[&self.before[..], &self.after][side][..reach];
        &classes[..classes.iter().position(|&class| class == EDGE_CLASS).map_or(classes.len(), |edge| edge + 1)]
    }

    /// For the first of two words, given the surroundings of both and the class of the second.
    pub fn followed_by(mut self, class: u16) -> Self {
        self.after.rotate_right(1);
        self.after[0] = class;
        self
    }
}

/// One hidden unit: what it looks for in the context, and what it then expects of the word.
#[derive(Clone)]
pub(crate) struct Unit {
    pub weights: [f32; INPUTS],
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
    weights: Vec<[i16; INPUTS]>,
    biases: Vec<f32>,
    expects: Vec<Vector>,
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
        let is_in_fours = units.is_multiple_of(4) && gate_units.is_multiple_of(4);
        if !is_known
            || !is_in_fours
            || gate_units > units
            || Some(floats.len()) != units.checked_mul(inputs + 1 + DIMENSIONS)
        {
            return Err(ModelError::Shape);
        }
        let units = floats.chunks_exact(inputs + 1 + DIMENSIONS);
        let whole =
            |unit: &[f32]| std::array::from_fn(|at| if at < inputs { (unit[at] / WEIGHT_STEP) as i16 } else { 0 });
        Ok(Self {
            classes: sections.get(CLASSES),
            vectors: sections.get(VECTORS),
            far_vectors: sections.get(FAR_VECTORS),
            weights: units.clone().map(whole).collect(),
            biases: units.clone().map(|unit| unit[inputs]).collect(),
            expects: units.map(|unit| std::array::from_fn(|at| unit[inputs + 1 + at])).collect(),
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
    pub(crate) fn class(&self, token: Token) -> u16 {
        self.classes.u16(token.row())
    }

    #[inline]
    fn vector(&self, class: u16, role: usize) -> &[u8; DIMENSIONS] {
        self.vectors.bytes().as_chunks().0.get(2 * usize::from(class) + role).unwrap_or(&[0; DIMENSIONS])
    }

    /// A model that was trained on little text has no scorer.
    pub(crate) fn is_empty(&self) -> bool {
        self.weights.is_empty()
    }

    /// Whether [`NO_WORD`] has a score. In format 1 it has none.
    pub(crate) fn scores_no_word(&self) -> bool {
        !self.far_vectors.bytes().is_empty()
    }

    /// Each side gives the sentence's tokens, the nearest first.
    #[inline]
    pub(crate) fn surroundings(
        &self,
        before: impl Iterator<Item = Token>,
        after: impl Iterator<Item = Token>,
    ) -> Surroundings {
        let mut surroundings = Surroundings::default();
        surroundings.before.iter_mut().zip(before).for_each(|(class, token)| *class = self.class(token));
        surroundings.after.iter_mut().zip(after).for_each(|(class, token)| *class = self.class(token));
        surroundings
    }

    /// What the tokens around a place expect in it.
    pub(crate) fn expectation(&self, surroundings: &Surroundings) -> Vector {
        self.expectation_of(self.weights.len(), surroundings)
    }

    /// The same by the gate alone, at a sixth of the cost.
    pub(crate) fn rough_expectation(&self, surroundings: &Surroundings) -> Vector {
        self.expectation_of(self.gate_units, surroundings)
    }

    fn expectation_of(&self, units: usize, surroundings: &Surroundings) -> Vector {
        let (inputs, mut expected) = (self.inputs(surroundings), [0.0; DIMENSIONS]);
        for start in (0..units).step_by(BATCH) {
            let (batch, mut sums, mut activations) = (start..units.min(start + BATCH), [0; BATCH], [0.0; BATCH]);
            products(&self.weights[batch.clone()], &inputs, &mut sums);
            for ((activation, sum), bias) in activations.iter_mut().zip(sums).zip(&self.biases[batch.clone()]) {
                *activation = (bias + sum as f32 * (STEP * WEIGHT_STEP)).max(0.0);
            }
            expected = weighted_sum(&expected, &self.expects[batch], &activations);
        }
        expected
    }

    fn inputs(&self, Surroundings { before, after }: &Surroundings) -> [i16; INPUTS] {
        let mut inputs = [0; INPUTS];
        let (near, far) = inputs.as_chunks_mut::<DIMENSIONS>();
        for (input, &class) in near.iter_mut().zip(before[..REACH].iter().rev().chain(after)) {
            input.iter_mut().zip(self.vector(class, 0)).for_each(|(input, byte)| *input = byte.cast_signed().into());
        }
        let rows = self.far_vectors.bytes().as_chunks::<FAR_DIMENSIONS>().0;
        for (classes, dimensions) in [&before[REACH..], &after[REACH..]].into_iter().zip(FAR_SIDES) {
            let mut sums = [0_i16; FAR_DIMENSIONS];
            let classes = classes.iter().take_while(|&&class| class != EDGE_CLASS);
            for row in classes.filter_map(|&class| rows.get(usize::from(class))) {
                sums.iter_mut().zip(row).for_each(|(sum, byte)| *sum += i16::from(byte.cast_signed()));
            }
            dimensions.for_each(|at| far[at] = sums[at].clamp(-127, 127));
        }
        inputs
    }

    /// `ln P(token | around) − ln P(token)`, but for a constant that is the same for every token.
    #[inline]
    pub(crate) fn score(&self, expected: &Vector, token: Token) -> f32 {
        let vector = self.vector(self.class(token), 1);
        dot(expected, &std::array::from_fn(|at| vector[at].cast_signed().into())) * STEP
    }
}

/// Of the tokens on one side, the nearest first, those that are summed. Side 0 is before the word.
#[inline]
pub(crate) fn far_tokens(tokens: impl Iterator<Item = Token>, side: usize) -> impl Iterator<Item = Token> {
    tokens.take_while(|&token| token != Token::EDGE).skip(REACH).take(FAR_REACH[side])
}
