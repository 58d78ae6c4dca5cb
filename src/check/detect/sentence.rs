//! Lays the words of a block out as sentences of tokens, the same way for training and for checking.

use crate::check::detect::reader::marker;
use crate::model::Token;
use crate::text::{Format, Gap, Place, Word};

/// A token, and which word of the block it stands for.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub token: Token,
    pub word: Option<u32>,
}

/// Calls `visit` with each sentence, between two [`Token::EDGE`]s. `tokens` gives a word's token and its clitic's.
#[inline]
pub(crate) fn for_each_sentence(
    words: &[Word],
    slots: &mut Vec<Slot>,
    mut tokens: impl FnMut(usize) -> (Token, Option<Token>),
    mut visit: impl FnMut(&[Slot]),
) {
    let mut mark = |slots: &mut Vec<Slot>, token: Token| {
        if slots.last().is_none_or(|last| last.token != token) {
            slots.push(Slot { token, word: None });
        }
        if token == Token::EDGE && slots.len() > 1 {
            visit(slots);
            slots.truncate(1);
        }
    };
    slots.clear();
    mark(slots, Token::EDGE);
    for (index, word) in words.iter().enumerate() {
        if word.place == Place::Code {
            if slots.last().is_some_and(|last| last.word.is_some()) {
                mark(slots, Token::OPAQUE);
            }
            continue;
        }
        if let Some(before) = marker(word.before) {
            mark(slots, before);
        }
        let (token, clitic) = tokens(index);
        slots.push(Slot { token, word: Some(index as u32) });
        for after in [clitic, marker(word.after)].into_iter().flatten() {
            mark(slots, after);
        }
    }
    mark(slots, Token::EDGE);
}

/// Whether the word at `index`, a part of an identifier, is only mentioned: in prose, a comment or an example.
pub(crate) fn is_mentioned(words: &[Word], index: usize, format: Format) -> bool {
    const NEARBY: usize = 8;
    let is_text = |word: &&Word| word.place != Place::Code;
    let before = words[..index].iter().rev().take(NEARBY).find(is_text).filter(|word| word.after != Gap::Edge);
    let after = words[index..].iter().take(NEARBY).find(is_text).filter(|word| word.before != Gap::Edge);
    format.is_prose() || words[index].quoted || before.or(after).is_some_and(|word| word.place != Place::String)
}

/// Calls `visit` with the indexes of each identifier's parts.
#[inline]
pub(crate) fn for_each_identifier(words: &[Word], mut visit: impl FnMut(std::ops::Range<usize>)) {
    let mut start = 0;
    for (index, word) in words.iter().enumerate() {
        if word.place != Place::Code {
            start = index + 1;
        } else if word.after != Gap::Joint || index + 1 == words.len() {
            visit(start..index + 1);
            start = index + 1;
        }
    }
}
