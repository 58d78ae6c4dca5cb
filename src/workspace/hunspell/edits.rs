//! Spellings that a misspelt word may stand for, to be tried against a dictionary.
//!
//! Trying one takes up to 0.1 ms in a language with compounds, so only the likeliest few hundred are made.

use super::files::Files;
use super::trigrams::{EDGE, Trigrams};
use crate::check::detect::language::unaccented;

/// How many slips are tried in a word. A quarter as many ways to accent it are, and as many replacements.
const MOST_TRIES: usize = 200;
const LEAST_TRIES: usize = 24;
/// Looking for a compound takes time in the square of a word's length. This keeps German within a keystroke's 10 ms.
const COMPOUND_WORK: usize = 12_000;
/// How much likelier than one given wrong letter these slips are, as logarithms: a letter too many, a swap or a double
/// letter typed once, and any other letter left out.
const PLAIN_SLIP: f32 = 4.0;
const DROPPED_LETTER: f32 = 1.0;
/// What each changed accent costs in the search, so that the fewest changes are tried first.
const ACCENT_COST: f32 = 1.0;
/// Only this many of the commonest letters are added or put in place of others.
const MOST_LETTERS: usize = 100;
/// Each half of a word that lacks a space has at least this many letters.
const SHORTEST_HALF: usize = 2;

pub struct Edits {
    trigrams: Trigrams,
    has_compounds: bool,
    /// The dictionary's own table of common mistakes: what is typed, and what is meant.
    replacements: Vec<(String, String)>,
}

impl Edits {
    pub fn new(files: &Files) -> Self {
        let pairs = files.values("REP").filter(|fields| fields.len() > 1 && !fields[1].contains('_'));
        let replacements = pairs.map(|fields| (fields[0].to_owned(), fields[1].to_owned())).collect();
        let has_compounds = ["COMPOUNDFLAG", "COMPOUNDBEGIN"].iter().any(|key| files.value(key).is_some());
        Self { trigrams: Trigrams::count(files), has_compounds, replacements }
    }

    /// The likeliest spellings that differ from `word` only in accents, however many. A beam search.
    pub fn accented(&self, word: &[char]) -> Vec<String> {
        let mut beam = vec![(0.0, vec![EDGE; 2])];
        for &typed in word.iter().chain(&[EDGE]) {
            let others = self.trigrams.alphabet.iter().copied();
            let others = others.filter(|&other| other != typed && unaccented(other) == unaccented(typed));
            let choices: Vec<(char, f32)> = others.map(|other| (other, ACCENT_COST)).chain([(typed, 0.0)]).collect();
            let extended = |(score, start): &(f32, Vec<char>), &(letter, cost): &(char, f32)| {
                let fit = self.trigrams.letter([start[start.len() - 2], start[start.len() - 1]], letter);
                (score + fit - cost, [start, &[letter][..]].concat())
            };
            beam = beam.iter().flat_map(|start| choices.iter().map(move |choice| extended(start, choice))).collect();
            beam.sort_by(|a, b| b.0.total_cmp(&a.0));
            beam.truncate(self.tries(word) / 4);
        }
        beam.iter().map(|(_, letters)| letters[2..letters.len() - 1].iter().collect()).collect()
    }

    /// With one of the dictionary's replacements made.
    pub fn replaced(&self, word: &[char]) -> Vec<String> {
        // The table marks where a word starts and stops as a regular expression does.
        let marked = format!("^{}$", String::from_iter(word));
        let mut spellings = Vec::new();
        for (typed, meant) in &self.replacements {
            for (at, _) in marked.match_indices(typed.as_str()) {
                let replaced = [&marked[..at], meant, &marked[at + typed.len()..]].concat();
                spellings.push(replaced.trim_matches(['^', '$']).to_owned());
            }
        }
        spellings.truncate(self.tries(word) / 4);
        spellings
    }

    /// The likeliest spellings with one letter dropped, doubled, added or replaced, or two letters swapped.
    pub fn slipped(&self, word: &[char]) -> Vec<String> {
        let padded = [&[EDGE; 2], word, &[EDGE]].concat();
        let (mut scored, mut changed) = (Vec::new(), Vec::new());
        let mut offer = |at: usize, removed: usize, added: &[char], bonus: f32| {
            let end = padded.len().min(at + 4 + removed);
            changed.clear();
            changed.extend(padded[at..at + 2].iter().chain(added).chain(&padded[at + 2 + removed..end]));
            let gain = self.trigrams.run(&changed) - self.trigrams.run(&padded[at..end]);
            scored.push((gain + bonus, at, removed, added.to_vec()));
        };
        for at in 0..=word.len() {
            for &letter in self.trigrams.alphabet.iter().take(MOST_LETTERS) {
                match word.get(at) {
                    Some(&typed) if typed == letter => offer(at, 0, &[letter], PLAIN_SLIP),
                    Some(_) => {
                        offer(at, 0, &[letter], DROPPED_LETTER);
                        offer(at, 1, &[letter], 0.0);
                    }
                    None => offer(at, 0, &[letter], DROPPED_LETTER),
                }
            }
            if at < word.len() {
                offer(at, 1, &[], PLAIN_SLIP);
            }
            if let Some(&[first, second]) = word.get(at..at + 2) {
                offer(at, 2, &[second, first], PLAIN_SLIP);
            }
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored
            .iter()
            .take(self.tries(word))
            .map(|(_, at, removed, added)| spliced(word, *at, *removed, added))
            .collect()
    }

    /// How many slips can be tried in a few milliseconds.
    fn tries(&self, word: &[char]) -> usize {
        if self.has_compounds { (COMPOUND_WORK / word.len().pow(2)).clamp(LEAST_TRIES, MOST_TRIES) } else { MOST_TRIES }
    }
}

/// The ways to cut `word` in two.
pub fn halves(word: &str) -> impl Iterator<Item = (&str, &str)> {
    let cuts = word.char_indices().skip(SHORTEST_HALF).map(|(at, _)| word.split_at(at));
    cuts.filter(|(_, second)| second.chars().count() >= SHORTEST_HALF)
}

fn spliced(word: &[char], at: usize, removed: usize, added: &[char]) -> String {
    word[..at].iter().chain(added).chain(&word[at + removed..]).collect()
}
