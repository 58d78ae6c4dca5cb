//! The error-pair and ARPA parsers give sound entries, or name a line that the text has.
#![no_main]

use spelt::internals::train::{parse_arpa, parse_error_pairs};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let is_in_text = |line: usize| (1..=text.split(['\n', '\r']).count()).contains(&line);
    assert!(parse_error_pairs(text).map_or_else(
        |bad| is_in_text(bad.line),
        |pairs| { pairs.iter().all(|pair| pair.count > 0.0 && !pair.wrong.is_empty() && !pair.right.is_empty()) }
    ));
    assert!(parse_arpa(text).map_or_else(
        |bad| is_in_text(bad.line),
        |arpa| {
            let is_sound = |words: &[u32], chance: f32| {
                words.iter().all(|&word| (word as usize) < arpa.words.len()) && (0.0..=1.0).contains(&chance)
            };
            arpa.pairs.iter().all(|(words, chance)| is_sound(words, *chance))
                && arpa.triples.iter().all(|(words, chance)| is_sound(words, *chance))
        }
    ));
});
