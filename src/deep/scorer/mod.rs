//! How likely each reading of a gap in a sentence is, by the masked language model.

mod file;
mod linear;
mod network;
mod tokenizer;

use std::collections::HashMap;

pub(super) use file::{ModelFile, convert};
use network::{Network, Pass};
use rayon::prelude::*;
use tokenizer::{END, MASK, Piece, START, Tokenizer};

use super::Question;
use super::question::PIECES;

/// Each piece of a reading costs a pass, so the rest of a longer one is not scored.
const MAX_PIECES: usize = 6;
/// Passes that share one reading of the weights from memory.
const BATCH: usize = 12;

/// The model in memory: about 130 MB.
pub struct Scorer {
    tokenizer: Tokenizer,
    network: Network,
}

/// A piece whose log probability is part of a reading's score.
struct Term {
    question: usize,
    reading: usize,
    piece: Piece,
}

impl Scorer {
    /// From the bytes of an installed model, or `None` if they are damaged.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let file = ModelFile::open(bytes)?;
        Some(Self { tokenizer: Tokenizer::read(file.tokenizer()?)?, network: Network::read(&file)? })
    }

    /// The numbers of the pieces of a text.
    pub fn pieces(&self, text: &str) -> Vec<u32> {
        self.tokenizer.encode(text)
    }

    /// For each question, the log probability of each of its readings.
    ///
    /// A reading of several pieces has a mask for each, and they are filled in from left to right. So all the readings
    /// of one piece share a single pass, and each further piece costs one more.
    pub fn score(&self, questions: &[&Question]) -> Vec<Vec<f32>> {
        let passes = self.plan(questions);
        let predict = |batch: &[(Pass, Vec<Term>)]| -> Vec<f32> {
            let predictions = self.network.predict(&batch.iter().map(|(pass, _)| pass).collect::<Vec<_>>());
            let both = batch.iter().zip(&predictions);
            both.flat_map(|((_, terms), all)| terms.iter().map(|term| all[term.piece as usize])).collect()
        };
        let values: Vec<_> = passes.par_chunks(BATCH).flat_map_iter(predict).collect();
        let mut scores: Vec<_> = questions.iter().map(|question| vec![0.0; question.readings.len()]).collect();
        for (term, value) in passes.iter().flat_map(|(_, terms)| terms).zip(values) {
            scores[term.question][term.reading] += value;
        }
        scores
    }

    /// The distinct passes, with what is wanted from each. A reading's terms come in the order of its pieces.
    fn plan(&self, questions: &[&Question]) -> Vec<(Pass, Vec<Term>)> {
        let mut passes = Vec::new();
        for (question, Question { before, after, readings }) in questions.iter().copied().enumerate() {
            // The space before a word belongs to its first piece.
            let (before, space) = before.strip_suffix(' ').map_or((before.as_str(), ""), |before| (before, " "));
            let (before, after) = (self.pieces(before), self.pieces(after));
            let before = &before[before.len().saturating_sub(PIECES[0])..];
            let after = &after[..after.len().min(PIECES[1])];
            let mut known = HashMap::new();
            for (reading, text) in readings.iter().enumerate() {
                let mut pieces = self.pieces(&format!("{space}{text}"));
                pieces.truncate(MAX_PIECES);
                for (filled, &piece) in pieces.iter().enumerate() {
                    let masks = &[MASK; MAX_PIECES][filled..pieces.len()];
                    let pieces = [&[START], before, &pieces[..filled], masks, after, &[END]].concat();
                    let at =
                        *known.entry(Pass { pieces, target: 1 + before.len() + filled }).or_insert_with_key(|pass| {
                            passes.push((pass.clone(), Vec::new()));
                            passes.len() - 1
                        });
                    passes[at].1.push(Term { question, reading, piece });
                }
            }
        }
        passes
    }
}
