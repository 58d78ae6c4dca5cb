//! Finds the suspects among the parts of identifiers.

use std::ops::Range;

use super::punctuation::touches_escape;
use super::reader::Reader;
use super::suspect::{Identifier, Suspect, Suspects, Suspicion, may_be_slip};
use super::{Scope, around};
use crate::model::Token;
use crate::text::{Format, Gap, Place, Word};

/// Adds those of the reader's block.
pub(super) fn detect(reader: &Reader, text: &str, scope: Scope, suspects: &mut Suspects) {
    let (words, mut parts, mut key) = (&reader.block.words, 0..0, 0);
    for (index, (word, &occurrence)) in words.iter().zip(&reader.occurrences).enumerate() {
        let entry = reader.lexicon.entry(occurrence);
        if !((word.place == Place::Code) & (entry.is_rare | !entry.is_listed() | (scope == Scope::All))) {
            continue;
        }
        let is_non_word = !entry.is_listed()
            && !entry.alien
            && entry.letters > 2
            && (scope == Scope::Unknowns || may_be_slip(word.place, entry.letters, entry.attestation));
        let mentioned = || is_mentioned(words, index, reader.format);
        let suspicion = match scope {
            Scope::All if entry.is_listed() => Suspicion::RealWord,
            Scope::All => Suspicion::NonWord,
            _ if is_non_word => Suspicion::NonWord,
            _ if entry.is_rare && [word.before, word.after].contains(&Gap::Joint) && mentioned() => Suspicion::NearName,
            _ => continue,
        };
        let is_whole = |word: &Word| scope == Scope::All || !touches_escape(text, word);
        let Some(word) = reader.stem(text, index).filter(is_whole) else { continue };
        if !parts.contains(&index) {
            parts = identifier_at(words, index);
            key = identifier_key(reader, parts.clone());
        }
        let part = |at: usize| if parts.contains(&at) { reader.entry(at).token } else { Token::EDGE };
        let suspect = Suspect {
            identifier: Identifier { key, part: (index - parts.start) as u8, mentioned: mentioned() },
            ..Suspect::new(word, entry, suspicion, around(index..index + 1, part))
        };
        suspects.push(suspect, &[reader.lexicon.spelling(entry)]);
    }
}

/// The [`Identifier::key`] of the block's words `parts`.
pub(crate) fn identifier_key(reader: &Reader, parts: Range<usize>) -> u32 {
    parts.enumerate().fold(0, |key, (part, index)| key ^ Identifier::part_key(reader.entry(index).token, part))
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
