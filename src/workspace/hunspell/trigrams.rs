//! How much a spelling looks like a dictionary's words, by their letter trigrams.

use std::cmp::Reverse;
use std::iter::once;

use super::files::Files;

/// Trigrams are counted by hash in this many bits. Collisions only blur a score that picks what to try first.
const BITS: u32 = 18;
/// About this many of a dictionary's words are counted, evenly spread.
const MOST_WORDS: usize = 40_000;
/// What stands before and after a word, and for the third letter in the count of a bigram.
pub const EDGE: char = ' ';
const ANY: char = '\0';
/// The log probability of a typical letter, given the two before it.
const TYPICAL_LETTER: f32 = -2.2;

pub struct Trigrams {
    counts: Vec<u32>,
    /// The letters that were met, in lower case, commonest first.
    pub alphabet: Vec<char>,
}

impl Trigrams {
    /// Counts the letters of stems and of affixes.
    pub fn count(files: &Files) -> Self {
        let (mut counts, mut letters) = (vec![0; 1 << BITS], vec![0_u32; usize::from(u16::MAX)]);
        let stems = files.words.lines().skip(1).step_by(1 + files.words.lines().count() / MOST_WORDS);
        let affixes = ["PFX", "SFX"].into_iter().flat_map(|key| files.values(key));
        let affixes = affixes.filter(|fields| fields.len() > 3).map(|fields| fields[2]).take(MOST_WORDS);
        for word in stems.chain(affixes).filter_map(|entry| entry.split(['/', ' ', '\t']).next()) {
            let mut before = [EDGE; 2];
            for letter in word.chars().flat_map(char::to_lowercase).chain(once(EDGE)) {
                counts[slot(before, letter)] += 1;
                counts[slot(before, ANY)] += 1;
                letters.get_mut(letter as usize).into_iter().for_each(|count| *count += 1);
                before = [before[1], letter];
            }
        }
        let mut alphabet: Vec<char> = ('\0'..'\u{ffff}')
            .filter(|&letter| letters[letter as usize] > 0)
            .filter(|&letter| letter.is_alphabetic() || "'·".contains(letter))
            .collect();
        alphabet.sort_by_key(|letter| Reverse(letters[*letter as usize]));
        Self { counts, alphabet }
    }

    /// How much likelier than a typical letter this one is after those two, as a logarithm.
    pub fn letter(&self, before: [char; 2], letter: char) -> f32 {
        let [seen, chances] = [letter, ANY].map(|letter| self.counts[slot(before, letter)] as f32);
        ((seen + 0.2) / (chances + 6.0)).ln() - TYPICAL_LETTER
    }

    /// The sum of [`Self::letter`] over all but the first two of `letters`.
    pub fn run(&self, letters: &[char]) -> f32 {
        letters.windows(3).map(|three| self.letter([three[0], three[1]], three[2])).sum()
    }
}

fn slot([first, second]: [char; 2], third: char) -> usize {
    let packed = u64::from(first) << 42 | u64::from(second) << 21 | u64::from(third);
    (crate::model::table::mix(packed) >> (64 - BITS)) as usize
}
