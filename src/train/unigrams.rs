//! Smooths each word's probability in technical and in general text.

use super::corpus::Corpus;
use super::frequencies::Frequencies;
use super::word_list::WordList;
use crate::model::vocabulary::Record;
use crate::model::{Index, Token, Traits};

/// How much of each register's probability comes from the other's.
const BORROWED: f32 = 0.03;
/// The weight of the ARPA files in general text, where there is other general text too.
const ARPA_WEIGHT: f32 = 0.65;
/// In a corpus of many sources, a word that `n` of them use counts at most this many times `n²`.
const MOST_PER_SOURCE: f32 = 12.0;
const MANY_SOURCES: usize = 30;

/// One record for each token.
pub(super) fn records(list: &WordList, index: &Index, corpus: &Corpus, frequencies: &Frequencies) -> Vec<Record> {
    let mut counts = frequencies.words.clone();
    let mut records = vec![Record::default(); counts.len()];
    let mut floors = vec![1.0; counts.len()];
    for (word, listed) in list {
        let Some(row) = index.rank(word).map(|rank| Token::of_rank(rank).row()) else { continue };
        let spread = corpus.spread(word);
        if corpus.sources >= MANY_SOURCES {
            let most = MOST_PER_SOURCE * (spread.prose.max(spread.code) as f32).powi(2);
            counts[row][0] = counts[row][0].min(most) + spread.code as f32;
        }
        floors[row] = if listed.traits.intersects(Traits::STANDARD) { 0.5 } else { 0.15 };
        records[row] = Record {
            traits: listed.traits,
            sources: (2.0 * (spread.prose as f32).ln_1p()).round() as u8,
            mixed_case: listed.mixed_case.clone().filter(|_| listed.traits.prefers_capitals()),
            ..Record::default()
        };
    }

    let totals: [f32; 3] =
        std::array::from_fn(|part| counts.iter().map(|row| f64::from(row[part])).sum::<f64>() as f32);
    let size = totals.iter().fold(counts.len() as f32, |size, total| size.max(*total));
    // A part with no text gives its weight to the others.
    let blend = |row: &[f32; 3], weights: [f32; 3]| {
        let parts = || (0..3).filter(|&part| totals[part] > 0.0);
        parts().map(|part| weights[part] * row[part] / totals[part]).sum::<f32>()
            / parts().map(|part| weights[part]).sum::<f32>().max(f32::MIN_POSITIVE)
    };
    for ((record, row), floor) in records.iter_mut().zip(&counts).zip(floors) {
        let (text, arpa) = (1.0 - ARPA_WEIGHT, ARPA_WEIGHT);
        record.technical = (blend(row, [1.0, BORROWED * text, BORROWED * arpa]) + floor / size).ln();
        record.general = (blend(row, [BORROWED, text, arpa]) + floor / size).ln();
    }
    records
}
