//! Candidate search, against a plain edit distance.

use proptest::prelude::*;
use spelt::internals::model::{Index, MAX_DISTANCE, Model};

use crate::seeded;

fn found(index: &Index, word: &str, distance: usize) -> Vec<(String, usize)> {
    index.near(word, distance).iter().map(|near| (index.word(near.rank), near.distance.into())).collect()
}

fn within(sorted: &[String], word: &str, distance: usize) -> Vec<(String, usize)> {
    let close = sorted.iter().filter(|other| other.chars().count().abs_diff(word.chars().count()) <= distance);
    close.map(|other| (other.clone(), strsim::osa_distance(word, other))).filter(|one| one.1 <= distance).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    /// Few letters make most words near each other, in every way that they can be.
    #[test]
    fn finds_exactly_the_words_within_the_distance(
        words in prop::collection::btree_set("[abcé]{1,9}", 1..150),
        word in "[abcéz]{0,10}",
        distance in 0..=MAX_DISTANCE,
    ) {
        let words: Vec<String> = words.into_iter().collect();
        let index = Index::build(&words).unwrap();
        prop_assert_eq!(found(&index, &word, distance), within(&words, &word, distance));
        for (rank, word) in (0..).zip(&words) {
            prop_assert_eq!(index.rank(word), Some(rank));
        }
    }
}

#[test]
fn the_english_index_agrees_with_the_reference() {
    let vocabulary = &Model::english().vocabulary;
    let words: Vec<String> = (0..vocabulary.size() as u32).map(|rank| vocabulary.index.word(rank)).collect();
    assert!(words.is_sorted() && words.len() > 100_000);
    for (word, distance) in [("teh", 1), ("recieve", 2), ("cafè", 2), ("nessasary", 3), ("imediatly", 4)] {
        assert_eq!(found(&vocabulary.index, word, distance), within(&words, word, distance), "{word}");
    }
}
