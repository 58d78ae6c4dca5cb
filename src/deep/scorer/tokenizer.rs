//! RoBERTa's byte-pair encoding. The library's own `Tokenizer` cannot be shared between threads, but its parts can.

use std::collections::HashMap;

use rten_text::models::{Bpe, BpeOptions, Model, merge_pairs_from_lines};
use rten_text::pre_tokenizers::{PreTokenizer, Split};
use serde::Deserialize;

/// A word or part of one, by its number in the model's vocabulary.
pub type Piece = u32;

pub const START: Piece = 0;
pub const END: Piece = 2;
pub const MASK: Piece = 50_264;

#[derive(Deserialize)]
struct Definition {
    model: Tables,
}

#[derive(Deserialize)]
struct Tables {
    vocab: HashMap<String, Piece>,
    merges: Vec<String>,
}

pub struct Tokenizer {
    words: Split,
    pieces: Bpe,
}

impl Tokenizer {
    /// From the text of `tokenizer.json`.
    pub fn read(json: &[u8]) -> Option<Self> {
        let Tables { vocab, merges } = serde_json::from_slice::<Definition>(json).ok()?.model;
        let (vocab, merges) = (Some(vocab.into_iter().collect()), &merge_pairs_from_lines(&merges));
        let pieces = Bpe::new(BpeOptions { merges, vocab, ..BpeOptions::default() }).ok()?;
        Some(Self { words: Split::gpt2(), pieces })
    }

    /// All text is plain text: a `<mask>` in it is not the mask.
    pub fn encode(&self, text: &str) -> Vec<Piece> {
        let words = self.words.pre_tokenize(text).expect("a few words stay within the regex's limits");
        words.into_iter().flat_map(|word| self.pieces.encode(word).expect("every byte is a piece")).collect()
    }
}
