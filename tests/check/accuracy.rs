//! A floor under accuracy, on texts written for this test. Their errors are model-written and model-labelled.

use std::ops::Range;

use spelt::internals::check::Options;

use crate::{checker_of, format_of};

/// An error is marked `⟦wrong→right⟧`.
pub const TEXTS: [(&str, &str); 3] = [
    ("essay.txt", include_str!("texts/essay.txt")),
    ("guide.md", include_str!("texts/guide.md")),
    ("queue.py", include_str!("texts/queue.py.txt")),
];

/// The text with its errors in place, and each error's range and correction.
pub fn planted(marked: &str) -> (String, Vec<(Range<usize>, &str)>) {
    let mut pieces = marked.split('⟦');
    let (mut text, mut errors) = (pieces.next().unwrap().to_owned(), Vec::new());
    for piece in pieces {
        let (error, rest) = piece.split_once('⟧').unwrap();
        let (wrong, right) = error.split_once('→').unwrap();
        errors.push((text.len()..text.len() + wrong.len(), right));
        text.extend([wrong, rest]);
    }
    (text, errors)
}

/// None of its errors is among the confusions that the model is told of.
const REAL_WORDS: (&str, &str) = ("real-words.md", include_str!("texts/real-words.md"));

/// How many errors the texts have, those that do not get their fix first, and whatever else is flagged.
fn score(texts: &[(&str, &str)]) -> (usize, Vec<String>, Vec<String>) {
    let (mut errors, mut missed, mut others) = (0, Vec::new(), Vec::new());
    for &(name, marked) in texts {
        let (text, plants) = planted(marked);
        let findings = checker_of(&[(name, &text)]).check(&text, format_of(name), &Options::default());
        errors += plants.len();
        for (range, right) in &plants {
            let found = findings.iter().find(|finding| finding.range == *range);
            if found.and_then(|finding| finding.suggestions.first()).is_none_or(|fix| fix != right) {
                assert!(found.is_none_or(|finding| !finding.safe), "a wrong fix is safe: {found:?}");
                missed.push(text[range.clone()].to_owned());
            }
        }
        let unplanted = findings.iter().filter(|finding| plants.iter().all(|(range, _)| *range != finding.range));
        others.extend(unplanted.map(|finding| text[finding.range.clone()].to_owned()));
    }
    (errors, missed, others)
}

#[test]
fn nearly_every_error_gets_its_fix_first_and_little_else_is_flagged() {
    let (errors, missed, others) = score(&TEXTS);
    assert!(errors >= 80 && missed.len() * 100 <= errors * 10, "of {errors} errors, missed {missed:?}");
    assert!(others.len() <= 1, "flagged {others:?}");
}

#[test]
fn most_real_word_errors_that_no_list_names_are_fixed() {
    let (errors, missed, others) = score(&[REAL_WORDS]);
    assert!(errors >= 20 && missed.len() * 2 < errors, "of {errors} errors, missed {missed:?}");
    assert_eq!(others, [""; 0]);
}

#[test]
fn the_corrected_texts_are_clean() {
    for (name, marked) in TEXTS.into_iter().chain([REAL_WORDS]) {
        let (mut text, plants) = planted(marked);
        plants.into_iter().rev().for_each(|(range, right)| text.replace_range(range, right));
        let findings = checker_of(&[(name, &text)]).check(&text, format_of(name), &Options::default());
        assert_eq!(findings.iter().map(|finding| &text[finding.range.clone()]).collect::<Vec<_>>(), [""; 0], "{name}");
    }
}
