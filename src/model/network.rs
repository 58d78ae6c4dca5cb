//! A neural network with one hidden layer, which turns features into log odds.

use super::file::{Column, float_bytes, u32_bytes};

/// Hidden units. A fixed number lets the compiler use vector instructions.
pub(crate) const UNITS: usize = 48;

/// Log odds so low that the rest of a ensemble need not be asked.
const HOPELESS: f32 = -6.0;

#[derive(Clone)]
pub(crate) struct Network {
    /// For each feature, its weight in each unit. Signals beyond these are ignored, so new ones can be added.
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
    pub fn hidden(&self, features: &[f32]) -> [f32; UNITS] {
        let mut units = self.biases;
        for (weights, &feature) in self.inputs.iter().zip(features) {
            for (unit, weight) in units.iter_mut().zip(weights) {
                *unit += weight * feature;
            }
        }
        units.map(|unit| unit.max(0.0))
    }

    #[inline]
    pub fn output(&self, hidden: &[f32; UNITS]) -> f32 {
        self.bias + hidden.iter().zip(&self.outputs).map(|(unit, weight)| unit * weight).sum::<f32>()
    }

    pub fn log_odds(&self, features: &[f32]) -> f32 {
        self.output(&self.hidden(features))
    }
}

/// Networks that were fitted from different starts. Their mean is steadier than any of them.
#[derive(Clone, Default)]
pub(crate) struct Ensemble(pub Vec<Network>);

impl Ensemble {
    pub fn open(section: &Column) -> Self {
        let (members, networks) = (section.u32(0).min(16) as usize, section.skip(4));
        let size = networks.bytes().len() / members.max(1);
        Self((0..members).map(|member| Network::open(&networks.skip(member * size).take(size))).collect())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        u32_bytes([self.0.len() as u32]).into_iter().chain(self.0.iter().flat_map(Network::to_bytes)).collect()
    }

    pub fn log_odds(&self, features: &[f32]) -> f32 {
        let Some((first, rest)) = self.0.split_first() else { return f32::MIN };
        match first.log_odds(features) {
            hopeless if hopeless < HOPELESS => hopeless,
            odds => (odds + rest.iter().map(|member| member.log_odds(features)).sum::<f32>()) / self.0.len() as f32,
        }
    }
}

pub(crate) fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
