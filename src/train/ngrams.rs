//! Keeps the bigrams and trigrams whose counts the rest of the model predicts worst.

use rayon::prelude::*;

use super::frequencies::{Counted, Frequencies};
use crate::model::Ngrams;
use crate::model::file::Sections;
use crate::model::ngrams::{Marginal, tokens_of};

/// The most of the budget that bigrams take.
const PAIR_SHARE: f64 = 0.6;
/// Subtracted from every count, since what was seen is rarer than it seems.
const DISCOUNT: f32 = 0.7;
/// A bigram seen less often is novel.
const NOVEL_BELOW: f32 = 1.5;

pub(super) fn save(sections: &mut Sections, frequencies: &Frequencies, budget: usize) {
    save_marginals(sections, frequencies);
    let model = Ngrams::open(sections);
    let pairs = most_telling(&frequencies.pairs, (budget as f64 * PAIR_SHARE) as usize, |key| {
        let [a, b] = tokens_of(key);
        Some((model.expected_pair(a, b), model.unseen_pair(a, b)))
    });
    Ngrams::save(sections, &pairs, &[]);
    let model = Ngrams::open(sections);
    let triples = most_telling(&frequencies.triples, budget - pairs.len(), |key| {
        let [a, b, c] = tokens_of(key);
        let links = [model.pair(a, b), model.pair(b, c)];
        let expected = model.expected_triple([a, b, c], links);
        (links[0].seen && links[1].seen).then(|| (expected, Ngrams::unseen_triple(expected)))
    });
    Ngrams::save(sections, &pairs, &triples);
}

fn save_marginals(sections: &mut Sections, frequencies: &Frequencies) {
    let counts: Vec<f64> = frequencies.words.iter().map(|parts| parts.iter().sum::<f32>().into()).collect();
    let (mut familiar_after, mut familiar_before) = (vec![0.0; counts.len()], vec![0.0; counts.len()]);
    for &(key, count) in frequencies.pairs.iter().filter(|pair| pair.1 >= NOVEL_BELOW) {
        let [a, b] = tokens_of(key);
        familiar_after[a.row()] += f64::from(count - DISCOUNT);
        familiar_before[b.row()] += f64::from(count - DISCOUNT);
    }
    let novel = |familiar: f64, count: f64| (1.0 - familiar / (count + 1.0)).max(0.005).ln() as f32;
    let marginals: Vec<Marginal> = (0..counts.len())
        .map(|row| Marginal {
            count: counts[row].max(1.0).ln() as f32,
            novel_after: novel(familiar_after[row], counts[row]),
            novel_before: novel(familiar_before[row], counts[row]),
        })
        .collect();
    let total = counts.iter().sum::<f64>().max(1.0);
    Ngrams::save_marginals(sections, &marginals, total.ln() as f32, novel(familiar_after.iter().sum(), total));
}

/// `predict` gives the log of an n-gram's expected count, and the log ratio that it gets if it is left out.
fn most_telling(
    counted: &Counted,
    budget: usize,
    predict: impl Fn(u64) -> Option<(f32, f32)> + Sync,
) -> Vec<(u64, f32)> {
    let mut scored: Vec<(f32, u64, f32)> = (counted.par_iter())
        .filter(|gram| gram.1 >= 1.0)
        .filter_map(|&(key, count)| {
            let (expected, unseen) = predict(key)?;
            let (count, predicted) = (count - DISCOUNT, (expected + unseen).exp());
            let deviance = count * (count / predicted).ln() - count + predicted;
            Some((deviance, key, count.ln() - expected))
        })
        .collect();
    if scored.len() > budget {
        scored.select_nth_unstable_by(budget, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        scored.truncate(budget);
    }
    scored.into_iter().map(|(_, key, ratio)| (key, ratio)).collect()
}
