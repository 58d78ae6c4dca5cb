//! A neural network with one hidden layer, which turns signals into log odds.

use super::file::{Column, float_bytes, u32_bytes};

/// Hidden units. A fixed number lets the compiler use vector instructions.
pub(crate) const UNITS: usize = 48;

#[derive(Clone)]
pub(crate) struct Network {
    /// For each signal, its weight in each unit. Signals beyond these are ignored, so new ones can be added.
    pub inputs: Vec<[f32; UNITS]>,
    pub biases: [f32; UNITS],
    pub outputs: [f32; UNITS],
    pub bias: f32,
}

impl Default for Network {
    /// Finds everything improbable.
    fn default() -> Self {
        Self { inputs: Vec::new(), biases: [0.0; UNITS], outputs: [0.0; UNITS], bias: -20.0 }
    }
}

impl Network {
    pub fn open(section: &Column) -> Self {
        let numbers = section.skip(4).floats();
        match numbers.split_first().map(|(bias, rest)| (bias, rest.as_chunks().0)) {
            Some((&bias, [biases, outputs, inputs @ ..])) if section.u32(0) as usize == UNITS => {
                Self { inputs: inputs.to_vec(), biases: *biases, outputs: *outputs, bias }
            }
            _ => Self::default(),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let rows = [&self.biases, &self.outputs].into_iter().chain(&self.inputs).flatten();
        [u32_bytes([UNITS as u32]), float_bytes(std::iter::once(&self.bias).chain(rows).copied())].concat()
    }

    #[inline]
    pub fn hidden(&self, signals: &[f32]) -> [f32; UNITS] {
        let mut units = self.biases;
        for (weights, &signal) in self.inputs.iter().zip(signals) {
            for (unit, weight) in units.iter_mut().zip(weights) {
                *unit += weight * signal;
            }
        }
        units.map(|unit| unit.max(0.0))
    }

    #[inline]
    pub fn output(&self, hidden: &[f32; UNITS]) -> f32 {
        self.bias + hidden.iter().zip(&self.outputs).map(|(unit, weight)| unit * weight).sum::<f32>()
    }

    pub fn log_odds(&self, signals: &[f32]) -> f32 {
        self.output(&self.hidden(signals))
    }
}

pub(crate) fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
