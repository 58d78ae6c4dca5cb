//! RoBERTa's encoder and its masked-word head.

use std::ops::Range;

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_tensor::Matrix;
use rten_vecmath::{Gelu, LogSoftmax, Normalize, NormalizeOptions, Softmax, Sum, SumSquareSub};

use super::file::ModelFile;
use super::linear::{Input, Linear, Quantised};
use super::tokenizer::Piece;

// From the `config.json` of the pinned revision.
const LAYERS: usize = 6;
const WIDTH: usize = 768;
const HEAD_WIDTH: usize = 64;
const EPSILON: f32 = 1e-5;
/// RoBERTa counts positions from just after its padding piece.
const FIRST_POSITION: usize = 2;

/// A sequence of pieces, and the position at which to predict one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Pass {
    pub pieces: Vec<Piece>,
    pub target: usize,
}

pub struct Network {
    words: Quantised,
    positions: Vec<f32>,
    token_type: Vec<f32>,
    embedding_norm: LayerNorm,
    layers: Vec<Layer>,
    head: Linear,
    head_norm: LayerNorm,
    decoder: Linear,
}

impl Network {
    pub fn read(file: &ModelFile) -> Option<Self> {
        let words = file.matrix("roberta.embeddings.word_embeddings")?;
        Some(Self {
            positions: file.floats("roberta.embeddings.position_embeddings.weight")?,
            token_type: file.floats("roberta.embeddings.token_type_embeddings.weight")?,
            embedding_norm: LayerNorm::read(file, "roberta.embeddings.LayerNorm")?,
            layers: (0..LAYERS).map(|index| Layer::read(file, index)).collect::<Option<_>>()?,
            head: read_linear(file, "lm_head.dense")?,
            head_norm: LayerNorm::read(file, "lm_head.layer_norm")?,
            decoder: Linear::new(&words, file.floats("lm_head.bias")?),
            words,
        })
    }

    /// For each pass, the log probability of every piece at its target.
    pub fn predict(&self, passes: &[&Pass]) -> Vec<Vec<f32>> {
        let (mut hidden, mut sequences, mut targets) = (Vec::new(), Vec::new(), Vec::new());
        for pass in passes {
            let start = hidden.len() / WIDTH;
            sequences.push(start..start + pass.pieces.len());
            targets.push(start + pass.target);
            hidden.extend(pass.pieces.iter().enumerate().flat_map(|(position, &piece)| self.embed(piece, position)));
        }
        self.embedding_norm.apply(&mut hidden);
        for (index, layer) in self.layers.iter().enumerate() {
            hidden = layer.apply(&hidden, &sequences, (index + 1 == LAYERS).then_some(&targets));
        }

        let mut hidden = self.head.apply(&Input::new(&hidden, WIDTH));
        Gelu {}.map_mut(&mut hidden);
        self.head_norm.apply(&mut hidden);
        let mut logits = self.decoder.apply(&Input::new(&hidden, WIDTH));
        logits.chunks_mut(self.decoder.outputs()).map(|row| LogSoftmax::new_mut(row).dispatch().to_vec()).collect()
    }

    fn embed(&self, piece: Piece, position: usize) -> Vec<f32> {
        let mut row = self.words.row(piece as usize);
        add(&mut row, &self.positions[(FIRST_POSITION + position) * WIDTH..]);
        add(&mut row, &self.token_type);
        row
    }
}

struct Layer {
    query: Linear,
    key: Linear,
    value: Linear,
    attention_output: Linear,
    attention_norm: LayerNorm,
    intermediate: Linear,
    output: Linear,
    output_norm: LayerNorm,
}

impl Layer {
    fn read(file: &ModelFile, index: usize) -> Option<Self> {
        let name = |part: &str| format!("roberta.encoder.layer.{index}.{part}");
        Some(Self {
            query: read_linear(file, &name("attention.self.query"))?,
            key: read_linear(file, &name("attention.self.key"))?,
            value: read_linear(file, &name("attention.self.value"))?,
            attention_output: read_linear(file, &name("attention.output.dense"))?,
            attention_norm: LayerNorm::read(file, &name("attention.output.LayerNorm"))?,
            intermediate: read_linear(file, &name("intermediate.dense"))?,
            output: read_linear(file, &name("output.dense"))?,
            output_norm: LayerNorm::read(file, &name("output.LayerNorm"))?,
        })
    }

    /// The next state of every row, or only of `targets`: one row for each sequence.
    fn apply(&self, hidden: &[f32], sequences: &[Range<usize>], targets: Option<&[usize]>) -> Vec<f32> {
        let input = Input::new(hidden, WIDTH);
        let (keys, values) = (self.key.apply(&input), self.value.apply(&input));
        let picked: Option<Vec<f32>> =
            targets.map(|targets| targets.iter().flat_map(|&at| &hidden[span(&(at..at + 1))]).copied().collect());
        let (hidden, input) = picked.as_deref().map_or((hidden, input), |rows| (rows, Input::new(rows, WIDTH)));

        let mut mixed = self.query.apply(&input);
        for (index, sequence) in sequences.iter().enumerate() {
            let asking = if targets.is_some() { &(index..index + 1) } else { sequence };
            attend(&mut mixed[span(asking)], &keys[span(sequence)], &values[span(sequence)]);
        }
        let mut attended = self.attention_output.apply(&Input::new(&mixed, WIDTH));
        add(&mut attended, hidden);
        self.attention_norm.apply(&mut attended);

        let mut wide = self.intermediate.apply(&Input::new(&attended, WIDTH));
        Gelu {}.map_mut(&mut wide);
        let mut output = self.output.apply(&Input::new(&wide, self.intermediate.outputs()));
        add(&mut output, &attended);
        self.output_norm.apply(&mut output);
        output
    }
}

/// Replaces the queries of one sequence with the values that they attend to.
fn attend(queries: &mut [f32], keys: &[f32], values: &[f32]) {
    let gemm = GemmExecutor::<f32>::new();
    let multiply = |out: &mut [f32], a: Matrix, b: Matrix, alpha| {
        let options = GemmOptions { alpha, ..GemmOptions::default() };
        gemm.gemm(out, GemmInputA::Unpacked(a), GemmInputB::Unpacked(b), options).expect("the shapes fit");
    };
    let (asking, length) = (queries.len() / WIDTH, keys.len() / WIDTH);
    let (mut weights, mut mixed) = (vec![0.0; asking * length], vec![0.0; asking * HEAD_WIDTH]);
    for start in (0..WIDTH).step_by(HEAD_WIDTH) {
        multiply(&mut weights, head(queries, start), head(keys, start).transposed(), (HEAD_WIDTH as f32).powf(-0.5));
        weights.chunks_mut(length).for_each(|row| _ = Softmax::new_mut(row).dispatch());
        multiply(&mut mixed, Matrix::from_data([asking, length], weights.as_slice()), head(values, start), 1.0);
        for (row, mixed) in queries.chunks_mut(WIDTH).zip(mixed.chunks(HEAD_WIDTH)) {
            row[start..][..HEAD_WIDTH].copy_from_slice(mixed);
        }
    }
}

/// The columns of one attention head.
fn head(rows: &[f32], start: usize) -> Matrix<'_> {
    let shape = [rows.len() / WIDTH, HEAD_WIDTH];
    Matrix::from_slice_with_strides(shape, &rows[start..], [WIDTH, 1]).expect("a head lies within a row")
}

struct LayerNorm {
    scale: Vec<f32>,
    bias: Vec<f32>,
}

impl LayerNorm {
    fn read(file: &ModelFile, name: &str) -> Option<Self> {
        Some(Self { scale: file.floats(&format!("{name}.weight"))?, bias: file.floats(&format!("{name}.bias"))? })
    }

    fn apply(&self, rows: &mut [f32]) {
        for row in rows.chunks_mut(WIDTH) {
            let mean = Sum::new(row).dispatch() / WIDTH as f32;
            let variance = SumSquareSub::new(row, mean).dispatch() / WIDTH as f32;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: (variance + EPSILON).sqrt().recip(),
                element_scale: Some(&self.scale),
                element_bias: Some(&self.bias),
                bias: 0.0,
            };
            Normalize::new_mut(row, options).dispatch();
        }
    }
}

fn read_linear(file: &ModelFile, name: &str) -> Option<Linear> {
    Some(Linear::new(&file.matrix(name)?, file.floats(&format!("{name}.bias"))?))
}

/// Where some rows lie among the numbers of a hidden state.
fn span(rows: &Range<usize>) -> Range<usize> {
    rows.start * WIDTH..rows.end * WIDTH
}

fn add(sums: &mut [f32], terms: &[f32]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}
