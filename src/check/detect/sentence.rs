//! Lays the words of a block out as sentences of tokens, the same way for training and for checking.

use crate::check::detect::reader::marker;
use crate::model::window::Surroundings;
use crate::model::{Token, Window};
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

/// Of the slots `own` of a sentence.
pub(super) fn surroundings(window: &Window, slots: &[Slot], own: std::ops::Range<usize>) -> Surroundings {
    let token = |slot: &Slot| slot.token;
    window.surroundings(slots[..own.start].iter().rev().map(token), slots[own.end..].iter().map(token))
}

/// Whether the word at `index`, a part of an identifier, is only mentioned: in prose, a comment or an example.
pub(crate) fn is_mentioned(words: &[Word], index: usize, format: Format) -> bool {
    const NEARBY: usize = 8;
    let is_text = |word: &&Word| word.place != Place::Code;
    let before = words[..index].iter().rev().take(NEARBY).find(is_text).filter(|word| word.after != Gap::Edge);
    let after = words[index..].iter().take(NEARBY).find(is_text).filter(|word| word.before != Gap::Edge);
    format.is_prose() || words[index].quoted || before.or(after).is_some_and(|word| word.place != Place::String)
}

/// The indexes of the parts of the identifier that has the word at `index`.
#[inline]
pub(crate) fn identifier_at(words: &[Word], index: usize) -> std::ops::Range<usize> {
    let is_joined = |word: &&Word| word.place == Place::Code && word.after == Gap::Joint;
    let end = index + words[index..].iter().take_while(is_joined).count() + 1;
    index - words[..index].iter().rev().take_while(is_joined).count()..end.min(words.len())
}
