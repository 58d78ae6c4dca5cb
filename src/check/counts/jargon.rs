//! The words that the workspace uses and the model lacks, as a source of candidates.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::evidence::{self, Changes, Key};
use super::{Counts, Usage};
use crate::model::{Index, Token};

/// How often the workspace must use a word of its own to offer it: one or two uses may be a typo and its copy.
pub(crate) const JARGON_USES: u32 = 3;

/// Shorter words are one edit from too many others.
pub(super) fn is_jargon(spelling: &str, usage: Usage) -> bool {
    spelling.len() > 3 && usage.total() >= JARGON_USES
}

impl Counts {
    /// The jargon within `distance` edits of a word, each with its distance, in sorted order.
    pub(crate) fn jargon_near(&self, word: &str, distance: usize) -> impl Iterator<Item = (Token, u8)> {
        let letters = word.chars().count();
        for length in letters.saturating_sub(distance)..=letters + distance {
            if distance > 1 {
                evidence::note(|| group(length, Side::Any, ""));
            } else {
                evidence::note(|| group(length, Side::Head, word));
                evidence::note(|| group(length, Side::Tail, word));
            }
        }
        let index = self.jargon.get_or_init(|| {
            let words: Vec<_> = self.tables.iter().flat_map(|table| table.jargon()).collect();
            Index::build(&words).unwrap_or_default()
        });
        index.near(word, distance).into_iter().map(|near| (Token::oov(&index.word(near.rank)), near.distance))
    }
}

/// Notes that a word has become jargon, or has ceased to be.
pub(super) fn note_change(word: &str, changes: &mut Changes) {
    let length = word.chars().count();
    [Side::Any, Side::Head, Side::Tail].into_iter().for_each(|side| changes.insert(group(length, side, word)));
}

#[derive(Clone, Copy)]
enum Side {
    Any,
    Head,
    Tail,
}

/// The words of `length` letters that share one side with `word`. A letter lies between the head and the tail, so
/// one edit, even a swap, leaves one of them whole.
fn group(length: usize, side: Side, word: &str) -> Key {
    let head = length.saturating_sub(1) / 2;
    let tail = length.saturating_sub(1) - head;
    let shared = match side {
        Side::Any => "",
        Side::Head => &word[..word.char_indices().nth(head).map_or(word.len(), |(at, _)| at)],
        Side::Tail => &word[word.char_indices().rev().take(tail).last().map_or(word.len(), |(at, _)| at)..],
    };
    Key::jargon(FixedState::default().hash_one((length, side as u8, shared)))
}
