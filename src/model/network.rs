//! A neural network with one hidden layer, which turns features into log odds.

use super::ModelError;
use super::file::{Column, float_bytes, u32_bytes};
use super::lanes::weighted_sum;

/// Hidden units. A fixed number lets the compiler use vector instructions.
pub(crate) const UNITS: usize = 48;

/// One member's log odds below which no mean of three could reach the lowest threshold, so the rest are not asked.
const HOPELESS: f32 = -6.0;
const MOST_MEMBERS: usize = 16;

#[derive(Clone)]
pub(crate) struct Network {
    /// For each feature, its weight in each unit. Features beyond these have no weight.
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
    /// `places` says where each stored input stands among this program's features.
    pub fn open(section: &Column, places: &[usize]) -> Result<Self, ModelError> {
        let numbers = section.skip(4).floats();
        let Some((&bias, ([biases, outputs, stored @ ..], []))) =
            numbers.split_first().map(|(bias, rest)| (bias, rest.as_chunks()))
        else {
            return Err(ModelError::Shape);
        };
        // A network with nothing to be fitted on has no inputs.
        if section.u32(0) as usize != UNITS || !(stored.is_empty() || stored.len() == places.len()) {
            return Err(ModelError::Shape);
        }
        let mut inputs = vec![[0.0; UNITS]; places.iter().max().map_or(0, |last| last + 1)];
        places.iter().zip(stored).for_each(|(&place, weights)| inputs[place] = *weights);
        Ok(Self { inputs, biases: *biases, outputs: *outputs, bias })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let rows = [&self.biases, &self.outputs].into_iter().chain(&self.inputs).flatten();
        [u32_bytes([UNITS as u32]), float_bytes(std::iter::once(&self.bias).chain(rows).copied())].concat()
    }

    #[inline]
    pub fn hidden(&self, features: &[f32]) -> [f32; UNITS] {
        weighted_sum(&self.biases, &self.inputs, features).map(|unit| unit.max(0.0))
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
    pub fn open(section: &Column, places: &[usize]) -> Result<Self, ModelError> {
        let (members, networks) = (section.u32(0) as usize, section.skip(4));
        let size = networks.bytes().len() / members.max(1);
        if members > MOST_MEMBERS || members * size != networks.bytes().len() {
            return Err(ModelError::Shape);
        }
        let open = |member| Network::open(&networks.skip(member * size).take(size), places);
        (0..members).map(open).collect::<Result<_, _>>().map(Self)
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
