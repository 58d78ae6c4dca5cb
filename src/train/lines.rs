//! Reads the files that have one entry a line.

use std::path::Path;

use super::TrainError;
use crate::text;

/// What is wrong with an entry, and on which line, counting from 1.
#[derive(Debug, PartialEq, Eq)]
pub struct BadLine {
    pub line: usize,
    pub reason: String,
}

/// Gives `parse` each line that is not blank, without the space around it.
pub(super) fn for_each(text: &str, mut parse: impl FnMut(&str) -> Result<(), String>) -> Result<(), BadLine> {
    for (line, entry) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let outcome = match entry.trim() {
            "" => Ok(()),
            entry if entry.contains(char::REPLACEMENT_CHARACTER) => Err("is not valid UTF-8".to_owned()),
            entry => parse(entry),
        };
        outcome.map_err(|reason| BadLine { line, reason })?;
    }
    Ok(())
}

pub(super) fn read<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, BadLine>) -> Result<T, TrainError> {
    let bytes = std::fs::read(path).map_err(|error| TrainError::Unreadable(path.to_owned(), error))?;
    let decoded = text::decode(&bytes).ok_or_else(|| TrainError::NotText(path.to_owned()))?;
    if decoded.text.trim().is_empty() {
        return Err(TrainError::Empty(path.to_owned()));
    }
    parse(&decoded.text).map_err(|BadLine { line, reason }| TrainError::BadEntry(path.to_owned(), line, reason))
}

/// Whether the tokenizer could give this as one word.
pub(super) fn is_word(entry: &str) -> bool {
    let is_letter = |c: char| c.is_alphabetic() || unicode_normalization::char::is_combining_mark(c);
    entry.split(['\'', '’']).all(|part| !part.is_empty() && part.chars().all(is_letter))
}
