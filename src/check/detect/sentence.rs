//! Lays the words of a block out as sentences of tokens, the same way for training and for checking.

use crate::check::detect::reader::marker;
use crate::model::window::Surroundings;
use crate::model::{Token, Window};
use crate::text::{Place, Word};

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

/// Of the slots `own`, as far as the edges of their sentence.
pub(super) fn surroundings(window: &Window, slots: &[Slot], own: std::ops::Range<usize>) -> Surroundings {
    let token = |slot: &Slot| Some(slot.token).filter(|&token| token != Token::EDGE);
    window.surroundings(slots[..own.start].iter().rev().map_while(token), slots[own.end..].iter().map_while(token))
}
