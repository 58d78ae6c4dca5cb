//! Learns the rules of the error model from aligned error pairs.

use foldhash::HashMap;

use super::error_pairs::ErrorPair;
use crate::model::ErrorModel;
use crate::model::error_model::{Coding, RULE_LETTERS, pack, rule_key};
use crate::model::file::Sections;

/// Pairs that are further apart are not slips of spelling.
const MOST_EDITS: usize = 4;
/// A rule's probability is `(uses − DISCOUNT) / (chances + CAUTION)`.
const DISCOUNT: f32 = 1.0;
const CAUTION: f32 = 40.0;
const LEAST_USES: f32 = 2.5;
const LEAST_PROBABILITY: f32 = 3e-4;

/// One step of an alignment: how many letters it takes from each word, and whether it is an edit.
#[derive(Clone, Copy)]
struct Step {
    meant: usize,
    typed: usize,
    is_edit: bool,
}

pub(super) fn save<'a>(sections: &mut Sections, coding: Coding, pairs: impl Iterator<Item = &'a ErrorPair>) {
    let (mut uses, mut chances) = (HashMap::<u64, f32>::default(), HashMap::<u64, f32>::default());
    for pair in pairs.filter(|pair| !pair.right.contains(' ') && !pair.wrong.contains(' ')) {
        let (meant, typed) = (coding.codes(&pair.right), coding.codes(&pair.wrong));
        let steps = align(&meant, &typed);
        if steps.iter().filter(|step| step.is_edit).count() > MOST_EDITS.min(meant.len() / 2) {
            continue;
        }
        for letters in (1..=RULE_LETTERS).flat_map(|length| meant.windows(length)) {
            *chances.entry(pack(letters)).or_default() += pair.count;
        }
        let (mut i, mut j) = (0, 0);
        for (first, step) in steps.iter().enumerate() {
            let (mut took, mut gave, mut has_edit) = (0, 0, false);
            for step in &steps[first..] {
                (took, gave, has_edit) = (took + step.meant, gave + step.typed, has_edit || step.is_edit);
                if took.max(gave) > RULE_LETTERS {
                    break;
                } else if has_edit && took > 0 {
                    *uses.entry(rule_key(pack(&meant[i..i + took]), pack(&typed[j..j + gave]))).or_default() +=
                        pair.count;
                }
            }
            (i, j) = (i + step.meant, j + step.typed);
        }
    }
    let rules = uses.iter().filter(|rule| *rule.1 >= LEAST_USES);
    let rules = rules.map(|(&key, uses)| (key, (uses - DISCOUNT) / (chances[&(key >> 32)] + CAUTION)));
    ErrorModel::save(sections, rules.filter(|rule| rule.1 >= LEAST_PROBABILITY));
}

/// The fewest edits; among equals, those that trade a vowel for a vowel or a consonant for a consonant.
fn align(meant: &[u8], typed: &[u8]) -> Vec<Step> {
    let is_vowel = |letter: u8| b"aeiouy".contains(&letter);
    let step = |meant, typed, is_edit| Step { meant, typed, is_edit };
    let mut best = vec![vec![(0, step(0, 0, false)); typed.len() + 1]; meant.len() + 1];
    for i in 0..=meant.len() {
        for j in usize::from(i == 0)..=typed.len() {
            let options = [
                match (&meant[..i], &typed[..j]) {
                    ([.., a], [.., b]) if a == b => Some((0, step(1, 1, false))),
                    ([.., a, b], [.., c, d]) if a == d && b == c => Some((9, step(2, 2, true))),
                    ([.., a], [.., b]) => Some((if is_vowel(*a) == is_vowel(*b) { 10 } else { 13 }, step(1, 1, true))),
                    _ => None,
                },
                (i > 0).then_some((10, step(1, 0, true))),
                (j > 0).then_some((10, step(0, 1, true))),
            ];
            let totals =
                options.into_iter().flatten().map(|(cost, step)| (best[i - step.meant][j - step.typed].0 + cost, step));
            best[i][j] = totals.min_by_key(|option| option.0).unwrap_or(best[0][0]);
        }
    }
    let (mut i, mut j, mut steps) = (meant.len(), typed.len(), Vec::new());
    while i + j > 0 {
        let step = best[i][j].1;
        (i, j) = (i - step.meant, j - step.typed);
        steps.push(step);
    }
    steps.reverse();
    steps
}
