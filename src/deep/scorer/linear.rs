//! Dense layers with 8-bit weights and inputs.
//!
//! Each row of the input is quantised by itself, and integer sums are exact, so a result does not depend on what
//! else is in the batch.

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix, QuantParams};
use rten_simd::SimdOp;
use rten_tensor::Matrix;
use rten_vecmath::MinMax;

/// The hidden dimensions in which RoBERTa's values are up to 60 times the usual size. They are multiplied in
/// floating point, which halves the error of a score.
const OUTLIERS: [usize; 3] = [77, 587, 588];
/// AVX2 adds two products in 16 bits, which overflows with larger weights.
const MAX_WEIGHT: f32 = 64.0;

type IntegerGemm = GemmExecutor<u8, i8, i32>;

/// A matrix with a row for each output, as it is stored.
pub struct Quantised {
    /// Zero in the outlier columns.
    pub values: Vec<i8>,
    /// One for each row.
    pub scales: Vec<f32>,
    /// The outlier columns, one after another.
    pub outliers: Vec<f32>,
}

impl Quantised {
    pub fn new(mut weights: Vec<f32>, width: usize) -> Self {
        let outliers = OUTLIERS.iter().flat_map(|&at| weights.chunks(width).map(move |row| row[at])).collect();
        let (mut values, mut scales) = (Vec::with_capacity(weights.len()), Vec::new());
        for row in weights.chunks_mut(width) {
            OUTLIERS.iter().for_each(|&at| row[at] = 0.0);
            let (least, most) = MinMax::new(row).dispatch();
            let scale = (most.max(-least) / MAX_WEIGHT).max(f32::MIN_POSITIVE);
            values.extend(row.iter().map(|weight| (weight / scale).round() as i8));
            scales.push(scale);
        }
        Self { values, scales, outliers }
    }

    fn width(&self) -> usize {
        self.values.len() / self.scales.len()
    }

    /// One row in floating point.
    pub fn row(&self, index: usize) -> Vec<f32> {
        let values = &self.values[index * self.width()..][..self.width()];
        let mut row: Vec<_> = values.iter().map(|&value| f32::from(value) * self.scales[index]).collect();
        for (&at, column) in OUTLIERS.iter().zip(self.outliers.chunks(self.scales.len())) {
            row[at] = column[index];
        }
        row
    }
}

/// Rows that are ready to be multiplied.
pub struct Input {
    values: Vec<u8>,
    width: usize,
    scales: Vec<f32>,
    zero_points: Vec<u8>,
    outliers: Vec<[f32; OUTLIERS.len()]>,
}

impl Input {
    pub fn new(rows: &[f32], width: usize) -> Self {
        let values = Vec::with_capacity(rows.len());
        let mut input = Self { values, width, scales: Vec::new(), zero_points: Vec::new(), outliers: Vec::new() };
        let mut rest = vec![0.0; width];
        for row in rows.chunks(width) {
            rest.copy_from_slice(row);
            input.outliers.push(OUTLIERS.map(|at| std::mem::take(&mut rest[at])));
            let (least, most) = MinMax::new(&rest).dispatch();
            let scale = ((most - least) / f32::from(u8::MAX)).max(f32::MIN_POSITIVE);
            let zero_point = (-least / scale).round() as u8;
            let (inverse, offset) = (scale.recip(), f32::from(zero_point));
            input.values.extend(rest.iter().map(|value| nearest_byte(value * inverse + offset)));
            input.scales.push(scale);
            input.zero_points.push(zero_point);
        }
        input
    }
}

/// Adding 2^23 leaves the rounded value in the lowest bits. Unlike `round` and a cast, this is vectorised.
fn nearest_byte(value: f32) -> u8 {
    (value.clamp(0.0, 255.0) + 8_388_608.0).to_bits() as u8
}

/// A matrix packed for this processor's vector instructions, and a bias.
pub struct Linear {
    packed: PackedBMatrix<i8>,
    scales: Vec<f32>,
    outliers: Vec<f32>,
    bias: Vec<f32>,
}

impl Linear {
    pub fn new(weights: &Quantised, bias: Vec<f32>) -> Self {
        let matrix = Matrix::from_data([bias.len(), weights.width()], weights.values.as_slice());
        let packed = IntegerGemm::new().prepack_b(matrix.transposed());
        Self { packed, scales: weights.scales.clone(), outliers: weights.outliers.clone(), bias }
    }

    pub fn outputs(&self) -> usize {
        self.bias.len()
    }

    /// A row of outputs for each row of `input`.
    pub fn apply(&self, input: &Input) -> Vec<f32> {
        let (rows, outputs) = (input.scales.len(), self.outputs());
        let mut sums = vec![0; rows * outputs];
        let matrix = GemmInputA::Unpacked(Matrix::from_data([rows, input.width], input.values.as_slice()));
        let a_quant = Some(QuantParams { zero_point: &input.zero_points });
        let options = GemmOptions { a_quant, ..GemmOptions::default() };
        IntegerGemm::new().gemm(&mut sums, matrix, GemmInputB::Packed(&self.packed), options).expect("the shapes fit");

        let mut result = vec![0.0; sums.len()];
        for (row, (out, sums)) in result.chunks_mut(outputs).zip(sums.chunks(outputs)).enumerate() {
            self.restore(out, sums, input.scales[row], input.outliers[row]);
        }
        result
    }

    /// Turns one row of integer sums into outputs. Slices of one length let the compiler vectorise the loop.
    fn restore(&self, out: &mut [f32], sums: &[i32], scale: f32, [x, y, z]: [f32; OUTLIERS.len()]) {
        let count = out.len();
        let (sums, scales, bias) = (&sums[..count], &self.scales[..count], &self.bias[..count]);
        let column = |index: usize| &self.outliers[index * count..][..count];
        let (for_x, for_y, for_z) = (column(0), column(1), column(2));
        for at in 0..count {
            out[at] = sums[at] as f32 * scale * scales[at] + bias[at] + x * for_x[at] + y * for_y[at] + z * for_z[at];
        }
    }
}
