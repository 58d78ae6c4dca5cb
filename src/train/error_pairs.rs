//! Error pairs: `wrong<TAB>right`, or `right: wrong, wrong*3`.

use super::lines::{self, BadLine};
use crate::check::fold;

/// Both sides are folded.
#[derive(Clone, Debug, PartialEq)]
pub struct ErrorPair {
    pub wrong: String,
    pub right: String,
    pub count: f32,
}

/// An underscore stands for a space.
pub fn parse_error_pairs(text: &str) -> Result<Vec<ErrorPair>, BadLine> {
    let mut pairs = Vec::new();
    lines::for_each(text, |line| {
        let (wrongs, right) = match (line.split_once('\t'), line.split_once(':')) {
            _ if line.starts_with('#') => return Ok(()),
            (Some((wrong, right)), _) if !wrong.ends_with(':') && !right.contains('\t') => (wrong, right),
            (_, Some((right, wrongs))) => (wrongs, right),
            _ => return Err("is neither `wrong<TAB>right` nor `right: wrong, wrong*3`".to_owned()),
        };
        let tidy = |word: &str| fold(word.trim()).replace('_', " ");
        for wrong in wrongs.split(',') {
            let (wrong, count) = wrong.split_once('*').unwrap_or((wrong, "1"));
            let count: u32 =
                count.trim().parse().map_err(|_| format!("has `*{}`, which is not a count", count.trim()))?;
            if wrong.trim().is_empty() || right.trim().is_empty() {
                return Err("has an empty word".to_owned());
            }
            pairs.push(ErrorPair { wrong: tidy(wrong), right: tidy(right), count: count as f32 });
        }
        Ok(())
    })?;
    pairs.retain(|pair| pair.wrong != pair.right && pair.count > 0.0);
    Ok(pairs)
}
