//! Learns what new words look like from the words that are known.

use foldhash::HashMap;

use crate::model::error_model::{Coding, pack};
use crate::model::file::Sections;
use crate::model::letters::{AFFIX_LETTERS, LETTER_ORDER, Side};
use crate::model::{Index, Letters};

/// A gram or an affix in fewer words is left out.
const LEAST_GRAM_WORDS: u32 = 3;
const LEAST_STEMS: u32 = 8;

pub(super) fn save(sections: &mut Sections, coding: Coding, words: &[&str], index: &Index) {
    let (mut grams, mut contexts) = (HashMap::<u64, u32>::default(), HashMap::<u64, u32>::default());
    let mut affixes = HashMap::<(Side, &str), u32>::default();
    for word in words {
        let codes = coding.codes(word);
        for end in 2..=codes.len() {
            for start in end.saturating_sub(LETTER_ORDER)..end {
                *grams.entry(pack(&codes[start..end])).or_default() += 1;
                *contexts.entry(pack(&codes[start..end - 1])).or_default() += 1;
            }
        }
        let letters = word.chars().count();
        for (before, (at, _)) in word.char_indices().enumerate().skip(1) {
            let (head, tail) = word.split_at(at);
            let readings = [(Side::Prefix, head, before, tail), (Side::Suffix, tail, letters - before, head)];
            for (side, affix, length, stem) in readings {
                if length <= AFFIX_LETTERS && letters - length >= 4 && index.rank(stem).is_some() {
                    *affixes.entry((side, affix)).or_default() += 1;
                }
            }
        }
    }
    let grams = grams.iter().filter(|gram| *gram.1 >= LEAST_GRAM_WORDS);
    let grams = grams.map(|(&key, &count)| (key, (count as f32 - 0.7) / contexts[&(key >> 8)] as f32));
    let affixes = affixes.into_iter().filter(|affix| affix.1 >= LEAST_STEMS);
    Letters::save(sections, grams, affixes.map(|((side, affix), stems)| (side, affix, stems)));
}
