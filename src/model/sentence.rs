//! A recurrent neural scorer of how well a word suits its sentence.
//!
//! One LSTM reads up to the word from the left and another from the right, and a hidden layer joins what they have
//! read, as in context2vec. So it knows that `the steps` wants a verb, where the window scorer does not. It takes some
//! tens of microseconds, so only likely errors are shown to it. `data/sentence_scorer.py` trains it, on the word
//! classes of the built-in window scorer.

use std::sync::{Mutex, PoisonError};

use bytes::Bytes;
use foldhash::HashMap;
use multiversion::multiversion;

use super::file::{Column, Sections, Tag};
use super::lanes::{dot, products};
use super::window::Surroundings;

const CONTEXT_VECTORS: Tag = *b"SCTX";
const WORD_VECTORS: Tag = *b"SWRD";
/// The LSTM that reads from the left, the one from the right, the hidden layer and the output.
const LAYERS: [Tag; 4] = [*b"SLFT", *b"SRGT", *b"SHID", *b"SOUT"];

/// How many tokens are read before a word and after it. Each costs time, and 14 and 8 found no more errors.
const REACH: [usize; 2] = [10, 4];
const DIMENSIONS: usize = 64;
const STATE: usize = 128;
const UNITS: usize = 256;
/// What 1 is in a state and in a hidden unit, as a whole number. A layer's stored scales allow for these.
const ONE_IN_STATE: f32 = 1024.0;
const ONE_IN_UNITS: f32 = 256.0;
/// Brings a stored vector to the range of a state.
const VECTOR_GAIN: i16 = 8;

const MOST_RECENT: usize = 400;

pub(crate) type Expectation = [f32; DIMENSIONS];

/// Stored as a float for each row's scale, one for each row's bias, and then a signed byte for each weight.
struct Layer<const ROWS: usize, const INPUTS: usize> {
    scales: Vec<f32>,
    biases: Vec<f32>,
    weights: Column,
}

type Lstm = Layer<{ 4 * STATE }, { DIMENSIONS + STATE }>;

pub(crate) struct SentenceScorer {
    context_vectors: Column,
    word_vectors: Column,
    readers: [Lstm; 2],
    hidden: Layer<UNITS, { 2 * STATE }>,
    output: Layer<DIMENSIONS, UNITS>,
    /// Each key in an editor has the sentences around it classified again, and most of them have not changed.
    recent: Mutex<HashMap<Surroundings, Expectation>>,
}

impl SentenceScorer {
    pub(super) fn english() -> Self {
        let file = Bytes::from_static(spelt_sentences::MODEL);
        let sections = Sections::locate(&file).expect("the embedded sentence scorer is well formed");
        let [left, right, hidden, output] = LAYERS.map(|tag| sections.get(tag));
        Self {
            context_vectors: sections.get(CONTEXT_VECTORS),
            word_vectors: sections.get(WORD_VECTORS),
            readers: [Layer::open(&left), Layer::open(&right)],
            hidden: Layer::open(&hidden),
            output: Layer::open(&output),
            recent: Mutex::default(),
        }
    }

    /// What the sentence expects in a place.
    pub fn expectation(&self, surroundings: &Surroundings) -> Expectation {
        let recent = || self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&expected) = recent().get(surroundings) {
            return expected;
        }
        let expected = self.run(surroundings);
        let mut recent = recent();
        if recent.len() == MOST_RECENT {
            recent.clear();
        }
        recent.insert(*surroundings, expected);
        expected
    }

    fn run(&self, surroundings: &Surroundings) -> Expectation {
        let states = [0, 1].map(|side| self.read(&self.readers[side], surroundings.side(side, REACH[side])));
        let units = self.hidden.apply(&bytemuck::cast(states)).map(|unit| (unit.max(0.0) * ONE_IN_UNITS + 0.5) as i16);
        self.output.apply(&units)
    }

    /// `ln P(class | sentence) − ln P(class)`, but for a constant that is the same for every class.
    pub fn score(&self, expected: &Expectation, class: u16) -> f32 {
        dot(expected, &vector(&self.word_vectors, class).map(f32::from))
    }

    /// Reads towards the word. `classes` has the nearest first.
    fn read(&self, reader: &Lstm, classes: &[u16]) -> [i16; STATE] {
        let (mut inputs, mut cells, mut state) = ([0; DIMENSIONS + STATE], [0.0; STATE], [0; STATE]);
        for &class in classes.iter().rev() {
            let word = vector(&self.context_vectors, class).map(|it| i16::from(it) * VECTOR_GAIN);
            inputs[..DIMENSIONS].copy_from_slice(&word);
            inputs[DIMENSIONS..].copy_from_slice(&state);
            step(&reader.apply(&inputs), &mut cells, &mut state);
        }
        state
    }
}

impl<const ROWS: usize, const INPUTS: usize> Layer<ROWS, INPUTS> {
    fn open(section: &Column) -> Self {
        Self {
            scales: section.take(4 * ROWS).floats(),
            biases: section.skip(4 * ROWS).take(4 * ROWS).floats(),
            weights: section.skip(8 * ROWS),
        }
    }

    fn apply(&self, inputs: &[i16; INPUTS]) -> [f32; ROWS] {
        let (mut sums, scales, biases) = ([0; ROWS], &self.scales[..ROWS], &self.biases[..ROWS]);
        products(bytemuck::cast_slice::<u8, i8>(self.weights.bytes()).as_chunks().0, inputs, &mut sums);
        std::array::from_fn(|row| sums[row] as f32 * scales[row] + biases[row])
    }
}

fn vector(vectors: &Column, class: u16) -> [i8; DIMENSIONS] {
    vectors.bytes().as_chunks().0.get(usize::from(class)).map_or([0; DIMENSIONS], |bytes| bytes.map(u8::cast_signed))
}

/// One step of an LSTM. Its gates are in PyTorch's order: input, forget, cell and output.
#[multiversion(targets("x86_64+avx2"))]
fn step(gates: &[f32; 4 * STATE], cells: &mut [f32; STATE], state: &mut [i16; STATE]) {
    /// Adding this leaves a number, rounded, in the low bits of a float. A cast would use no vector instructions.
    const ROUNDER: f32 = 12_582_912.0;
    for at in 0..STATE {
        let open = |gate: usize| 0.5 + 0.5 * tanh(0.5 * gates[gate * STATE + at]);
        cells[at] = open(1) * cells[at] + open(0) * tanh(gates[2 * STATE + at]);
        state[at] = (open(3) * tanh(cells[at]) * ONE_IN_STATE + ROUNDER).to_bits() as i16;
    }
}

/// Lambert's continued fraction, which is within 0.0001. The system's own differs between platforms, and is slow.
#[inline(always)]
fn tanh(x: f32) -> f32 {
    let x = x.clamp(-4.97, 4.97);
    let square = x * x;
    x * (135_135.0 + square * (17_325.0 + square * (378.0 + square)))
        / (135_135.0 + square * (62_370.0 + square * (3_150.0 + square * 28.0)))
}

#[cfg(test)]
mod tests {
    use crate::model::{Model, Token, file};

    #[test]
    fn the_embedded_weights_are_whole() {
        assert!(file::verify(spelt_sentences::MODEL).is_ok());
    }

    /// This fails if the English model is rebuilt and the scorer is not, since its classes are then renumbered.
    #[test]
    fn the_subject_decides_the_verb_from_afar() {
        let model = Model::english();
        let (scorer, window) = (model.sentences.as_ref().unwrap(), &model.window);
        let tokens = |text: &str| text.split(' ').map(|word| model.vocabulary.token(word)).collect::<Vec<Token>>();
        let plural_lead = |before: &str| {
            let surroundings = window.surroundings(tokens(before).into_iter().rev(), tokens("removed").into_iter());
            let [plural, singular] = ["are", "is"].map(|verb| {
                scorer.score(&scorer.expectation(&surroundings), window.class(model.vocabulary.token(verb)))
            });
            plural - singular
        };
        assert!(plural_lead("all files in the current directory") > 1.0);
        assert!(plural_lead("each file in the current directory") < -1.0);
    }
}
