//! Gradient descent for the ranking and for the classifiers.

use fastrand::Rng;

use crate::model::features::{FEATURES, Terms};
use crate::model::lanes::add_scaled;
use crate::model::network::{Network, UNITS, sigmoid};

const TERMS: usize = Terms::COUNT;
const BATCH: usize = 128;
/// A network sees about this many examples, in no fewer and no more passes than these.
const EXAMPLES_SEEN: usize = 2_500_000;
const PASSES: std::ops::RangeInclusive<usize> = 3..=25;
const NETWORK_RATE: f32 = 0.004;
const WEIGHT_DECAY: f32 = 0.1;
/// The width of the noise that is added to each feature, in deviations, so that no example is learned by heart.
const NOISE: f32 = 0.5;

const RANKING_STEPS: usize = 300;
const RANKING_RATE: f32 = 0.03;
/// How strongly the ranking is drawn to plain Bayes.
const RANKING_PULL: f32 = 0.0005;

/// The terms of some candidates, and which of them was meant.
pub(super) struct Choice {
    pub candidates: Vec<[f32; TERMS]>,
    pub right: usize,
}

#[derive(Clone)]
pub(super) struct Example {
    pub features: [f32; FEATURES],
    pub is_error: bool,
    /// What sampling has added to the log odds of an error.
    pub excess: f32,
    /// The share of such errors that the text already had, and that nobody has labelled.
    pub unlabelled: f32,
}

/// Kingma and Ba's running moments, for one weight.
#[derive(Clone, Copy, Default)]
struct Adam {
    mean: f32,
    square: f32,
}

impl Adam {
    #[inline]
    fn step(&mut self, gradient: f32) -> f32 {
        self.mean += 0.1 * (gradient - self.mean);
        self.square += 0.01 * (gradient * gradient - self.square) + 1e-14;
        self.mean / self.square.sqrt()
    }
}

/// Makes the meant candidates as probable as it can.
pub(super) fn fit_ranking(choices: &[Choice], plain: &[f32; TERMS]) -> [f32; TERMS] {
    let (mut weights, mut moments) = (*plain, [Adam::default(); TERMS]);
    for step in 0..RANKING_STEPS {
        let mut gradient = [0.0; TERMS];
        for choice in choices {
            let score =
                |terms: &[f32; TERMS]| terms.iter().zip(&weights).map(|(term, weight)| term * weight).sum::<f32>();
            let right = &choice.candidates[choice.right];
            let odds: Vec<f32> =
                choice.candidates.iter().map(|terms| (score(terms) - score(right)).min(30.0).exp()).collect();
            let total: f32 = odds.iter().sum();
            for (terms, odds) in choice.candidates.iter().zip(odds) {
                (0..TERMS).for_each(|at| gradient[at] += odds / total * (terms[at] - right[at]));
            }
        }
        let rate = RANKING_RATE * (1.0 - step as f32 / RANKING_STEPS as f32);
        for at in 0..TERMS {
            let pull = RANKING_PULL * (weights[at] - plain[at]);
            weights[at] -= rate * moments[at].step(gradient[at] / choices.len().max(1) as f32 + pull);
        }
    }
    weights
}

/// Fits a network to the first `inputs` features by cross-entropy, so that its output is calibrated log odds.
pub(super) fn fit_network(examples: &[Example], inputs: usize, seed: u64) -> Network {
    if !examples.iter().any(|example| example.is_error) {
        return Network::default();
    }
    let mut rng = Rng::with_seed(seed);
    let scales = scales(examples);
    let mut random = |size: f32| -> [f32; UNITS] { std::array::from_fn(|_| (rng.f32() - 0.5) * size) };
    let mut network = Network {
        inputs: (0..inputs).map(|_| random(0.3)).collect(),
        biases: [0.0; UNITS],
        outputs: random(0.4),
        bias: -3.0,
    };
    let mut moments = vec![Adam::default(); (inputs + 2) * UNITS + 1];

    let noise: Vec<f32> = (0..1 << 12).map(|_| (rng.f32() - 0.5) * NOISE).collect();
    let passes = (EXAMPLES_SEEN / examples.len()).clamp(*PASSES.start(), *PASSES.end());
    let mut order: Vec<&Example> = std::iter::repeat_n(examples, passes).flatten().collect();
    order.chunks_mut(examples.len()).for_each(|pass| rng.shuffle(pass));
    for (step, batch) in order.chunks(BATCH).enumerate() {
        let mut gradient = Network { inputs: vec![[0.0; UNITS]; inputs], bias: 0.0, ..Network::default() };
        for example in batch {
            let noise = &noise[rng.usize(..noise.len() - FEATURES)..][..FEATURES];
            let features: [f32; FEATURES] =
                std::array::from_fn(|at| (example.features[at] - scales[at].0) / scales[at].1 + noise[at]);
            add_gradient(&network, &features, example, &mut gradient);
        }
        let rate = NETWORK_RATE * (1.0 - (step * BATCH) as f32 / order.len() as f32);
        for ((weight, gradient), moment) in weights_of(&mut network).zip(weights_of(&mut gradient)).zip(&mut moments) {
            *weight -= rate * (moment.step(*gradient) + WEIGHT_DECAY * *weight);
        }
    }

    // The stored network takes the features as they come.
    for (weights, (mean, deviation)) in network.inputs.iter_mut().zip(scales) {
        *weights = weights.map(|weight| weight / deviation);
        network.biases.iter_mut().zip(weights).for_each(|(bias, weight)| *bias -= *weight * mean);
    }
    network
}

fn weights_of(network: &mut Network) -> impl Iterator<Item = &mut f32> {
    let Network { inputs, biases, outputs, bias } = network;
    inputs.as_flattened_mut().iter_mut().chain(biases).chain(outputs).chain([bias])
}

#[inline]
fn add_gradient(network: &Network, features: &[f32], example: &Example, gradient: &mut Network) {
    let hidden = network.hidden(features);
    // Where the odds of an error are `o`, the odds of a label are `o × excess / (1 + o × unlabelled)`.
    let odds = network.output(&hidden).min(30.0).exp();
    let hidden_errors = 1.0 + odds * example.unlabelled;
    let labelled = sigmoid((odds / hidden_errors).ln() + example.excess);
    let error = (labelled - f32::from(example.is_error)) / hidden_errors;
    // Most examples are soon right, and then teach nothing.
    if error.abs() < 1e-4 {
        return;
    }
    let blame: [f32; UNITS] =
        std::array::from_fn(|unit| if hidden[unit] > 0.0 { error * network.outputs[unit] } else { 0.0 });
    gradient.bias += error;
    for unit in 0..UNITS {
        gradient.outputs[unit] += error * hidden[unit];
        gradient.biases[unit] += blame[unit];
    }
    for (weights, feature) in gradient.inputs.iter_mut().zip(features) {
        add_scaled(weights, &blame, *feature);
    }
}

/// The mean and the deviation of each feature. One that hardly varies is not magnified.
fn scales(examples: &[Example]) -> [(f32, f32); FEATURES] {
    let sample: Vec<&Example> = examples.iter().step_by(examples.len() / 50_000 + 1).collect();
    std::array::from_fn(|at| {
        let mean = sample.iter().map(|example| example.features[at]).sum::<f32>() / sample.len() as f32;
        let variance =
            sample.iter().map(|example| (example.features[at] - mean).powi(2)).sum::<f32>() / sample.len() as f32;
        (mean, variance.sqrt().max(0.3))
    })
}
