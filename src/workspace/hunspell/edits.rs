//! Spellings that a misspelt word may stand for, to be tried against a dictionary.
//!
//! Trying one takes up to 50 µs in a language with compounds, so only the likeliest few hundred are made.

use super::files::Files;
use super::trigrams::{EDGE, Trigrams};
use crate::check::detect::language::unaccented;

/// How many ways to put accents on a word are tried, and how many ways to add or replace a letter.
const ACCENTINGS: usize = 32;
const NEW_LETTERS: usize = 120;
/// What each changed accent costs in the search, so that the fewest changes are tried first.
const ACCENT_COST: f32 = 1.0;
/// Only this many of the commonest letters are added or put in place of others.
const MOST_LETTERS: usize = 100;
/// Each half of a word that lacks a space has at least this many letters.
const SHORTEST_HALF: usize = 2;

pub struct Edits {
    trigrams: Trigrams,
    /// The dictionary's own table of common mistakes: what is typed, and what is meant.
    replacements: Vec<(String, String)>,
}

impl Edits {
    pub fn new(files: &Files) -> Self {
        let pairs = files.values("REP").filter(|fields| fields.len() > 1 && !fields[1].contains('_'));
        let replacements = pairs.map(|fields| (fields[0].to_owned(), fields[1].to_owned())).collect();
        Self { trigrams: Trigrams::count(files), replacements }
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
            beam.truncate(ACCENTINGS);
        }
        beam.iter().map(|(_, letters)| letters[2..letters.len() - 1].iter().collect()).collect()
    }

    /// With one letter dropped or doubled, two letters swapped, or one of the dictionary's replacements made.
    pub fn rearranged(&self, word: &[char]) -> Vec<String> {
        let mut spellings = Vec::new();
        for (at, &letter) in word.iter().enumerate() {
            spellings.extend([spliced(word, at, 1, &[]), spliced(word, at, 0, &[letter])]);
            spellings.extend(word.get(at + 1).map(|&next| spliced(word, at, 2, &[next, letter])));
        }
        // The table marks the ends of a word as a regular expression does.
        let marked = format!("^{}$", String::from_iter(word));
        for (typed, meant) in &self.replacements {
            for (at, _) in marked.match_indices(typed.as_str()) {
                let replaced = [&marked[..at], meant, &marked[at + typed.len()..]].concat();
                spellings.push(replaced.trim_matches(['^', '$']).to_owned());
            }
        }
        spellings
    }

    /// The likeliest spellings with one letter added or replaced.
    pub fn with_new_letter(&self, word: &[char]) -> Vec<String> {
        let padded = [&[EDGE; 2], word, &[EDGE]].concat();
        let (mut scored, mut changed) = (Vec::new(), Vec::new());
        for (at, removed) in (0..=word.len()).map(|at| (at, 0)).chain((0..word.len()).map(|at| (at, 1))) {
            let end = padded.len().min(at + 4 + removed);
            let as_typed = self.trigrams.run(&padded[at..end]);
            for &letter in self.trigrams.alphabet.iter().take(MOST_LETTERS) {
                changed.clear();
                changed.extend(padded[at..at + 2].iter().chain([&letter]).chain(&padded[at + 2 + removed..end]));
                scored.push((self.trigrams.run(&changed) - as_typed, at, removed, letter));
            }
        }
        scored.retain(|&(_, at, removed, letter)| removed == 0 || word[at] != letter);
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.iter().take(NEW_LETTERS).map(|&(_, at, removed, letter)| spliced(word, at, removed, &[letter])).collect()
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
