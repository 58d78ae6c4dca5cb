//! Language models in the ARPA format, up to their trigrams.

use foldhash::HashMap;

use super::lines::{self, BadLine};
use crate::check::fold;

/// Words are indexes into `words`, and probabilities are not logarithms.
#[derive(Debug, Default)]
pub struct Arpa {
    /// Folded, each with its probability.
    pub words: Vec<(String, f32)>,
    pub pairs: Vec<([u32; 2], f32)>,
    pub triples: Vec<([u32; 3], f32)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Preamble,
    Counts,
    Grams(usize),
    End,
}

pub fn parse_arpa(text: &str) -> Result<Arpa, BadLine> {
    let (mut arpa, mut indexes, mut part) = (Arpa::default(), HashMap::default(), Part::Preamble);
    lines::for_each(text, |line| {
        let order = || line.strip_prefix('\\')?.strip_suffix("-grams:")?.parse().ok().filter(|&order| order > 0);
        part = match (part, line) {
            (Part::Preamble, "\\data\\") => Part::Counts,
            (Part::Preamble | Part::End, _) => part,
            (_, "\\end\\") => Part::End,
            _ if line.starts_with('\\') => Part::Grams(order().ok_or("is not a heading such as `\\2-grams:`")?),
            (Part::Counts, _) if line.starts_with("ngram ") => part,
            (Part::Counts, _) => return Err("is not a count such as `ngram 1=100`".to_owned()),
            (Part::Grams(order), _) => return arpa.add(line, order, &mut indexes),
        };
        Ok(())
    })?;
    let ends_without =
        |what| Err(BadLine { line: text.lines().count().max(1), reason: format!("ends the file without {what}") });
    match part {
        Part::End => Ok(arpa),
        Part::Preamble => ends_without("a `\\data\\` line, so this is not an ARPA file"),
        _ => ends_without("an `\\end\\` line, so the file is cut short"),
    }
}

impl Arpa {
    fn add(&mut self, line: &str, order: usize, indexes: &mut HashMap<String, u32>) -> Result<(), String> {
        let malformed = || format!("is not a log probability, then {order} words, then perhaps a back-off weight");
        let fields: Vec<&str> = line.split_ascii_whitespace().collect();
        let (logarithm, rest) = fields.split_first().ok_or_else(malformed)?;
        let logarithm = logarithm.parse::<f32>().ok().filter(|&logarithm| logarithm <= 0.0).ok_or_else(malformed)?;
        let (words, back_off) = rest.split_at_checked(order).ok_or_else(malformed)?;
        if back_off.len() > 1 || back_off.iter().any(|weight| weight.parse::<f32>().is_err()) {
            return Err(malformed());
        }
        let probability = 10_f32.powf(logarithm);
        let index = |word: &str| {
            indexes.get(word).copied().ok_or_else(|| format!("has `{word}`, which is not among the 1-grams"))
        };
        match *words {
            [word] => {
                indexes.insert(word.to_owned(), self.words.len() as u32);
                self.words.push((fold(word), probability));
            }
            [a, b] => self.pairs.push(([index(a)?, index(b)?], probability)),
            [a, b, c] => self.triples.push(([index(a)?, index(b)?, index(c)?], probability)),
            _ => {}
        }
        Ok(())
    }
}
