//! Looks words up as a dictionary spells them, which is not always as the tokenizer cut them.

use std::borrow::Cow;
use std::ops::Range;

use super::{Dictionaries, those};
use crate::check::detect::language::unaccented;
use crate::check::detect::reader::Reader;
use crate::check::{Dictionary, Options};
use crate::text::{Case, Gap, Place, Word};

/// How many words on each side may belong to one hyphenated word or abbreviation.
const REACH: usize = 4;
/// A word of the model's that is rarer than this log frequency is seldom borrowed, and more often a slip: `jardin`.
const BORROWED: f32 = -14.5;
/// What joins words that are whole words themselves.
const SEPARATORS: [&str; 2] = ["-", "."];

pub(super) struct Lookup<'a> {
    pub options: &'a Options,
    pub reader: &'a Reader,
    pub text: &'a str,
}

/// One word of a dictionary's: usually one of the block's.
pub(super) struct LookedUp {
    pub indexes: Range<usize>,
    pub accepted_by: Dictionaries,
    /// The model is in use, and knows the word.
    pub in_model: bool,
    /// The model knows it as a name, or as a word that other languages are likely to borrow.
    is_borrowed: bool,
}

impl LookedUp {
    pub fn is_missing(&self) -> bool {
        self.accepted_by == 0 && !self.is_borrowed
    }
}

/// Whether any dictionary has the block's word at `index`.
pub(crate) fn is_in_a_dictionary(options: &Options, reader: &Reader, text: &str, index: usize) -> bool {
    Lookup { options, reader, text }.accepted_by(index..index + 1) != 0
}

impl Lookup<'_> {
    /// The words of a sentence, without any code in it.
    pub fn sentence(&self, indexes: Range<usize>) -> Vec<LookedUp> {
        let words = &self.reader.block.words;
        let mut joined: Vec<Range<usize>> = Vec::new();
        for index in indexes.filter(|&index| words[index].place != Place::Code) {
            match joined.last_mut() {
                Some(last) if last.end == index && self.is_letter_like(self.before(index)) => last.end += 1,
                _ => joined.push(index..index + 1),
            }
        }
        let is_known = |index: usize| self.reader.entry(index).is_known(words[index].case, false);
        let is_likely =
            |index: usize| words[index].case != Case::Lower || self.reader.entry(index).frequency > BORROWED;
        let look_up = |indexes: Range<usize>| {
            let in_model = self.options.use_model && indexes.clone().all(is_known);
            let is_borrowed = in_model && indexes.clone().all(is_likely);
            LookedUp { accepted_by: self.accepted_by(indexes.clone()), in_model, is_borrowed, indexes }
        };
        joined.into_iter().map(look_up).collect()
    }

    /// The block's words at `indexes` as one.
    pub fn whole(&self, indexes: Range<usize>) -> Word {
        let (first, last) = (self.reader.block.words[indexes.start], self.reader.block.words[indexes.end - 1]);
        Word { end: last.end, after: last.after, respelled: first.respelled || last.respelled, ..first }
    }

    pub fn written(&self, indexes: Range<usize>) -> Cow<'_, str> {
        let spelling = |index: usize| self.reader.block.spelling(self.text, &self.reader.block.words[index]);
        let mut written = Cow::from(spelling(indexes.start));
        for index in indexes.skip(1) {
            written.to_mut().extend([self.before(index), spelling(index)]);
        }
        written
    }

    /// The text between the word at `index` and the one before.
    fn before(&self, index: usize) -> &str {
        let words = &self.reader.block.words;
        self.text.get(words[index - 1].end as usize..words[index].start as usize).unwrap_or(" ")
    }

    /// Whether a dictionary counts this as a letter, as Catalan does the dot of `col·lecció`. ASCII punctuation
    /// stands between words too often for that.
    fn is_letter_like(&self, between: &str) -> bool {
        let is_one_mark = !between.is_ascii() && between.chars().count() == 1 && !between.starts_with(['–', '—']);
        is_one_mark && self.options.dictionaries.iter().any(|one| one.word_characters().contains(between))
    }

    fn accepted_by(&self, indexes: Range<usize>) -> Dictionaries {
        let (word, written) = (self.whole(indexes.clone()), self.written(indexes.clone()));
        let has_clitic = self.reader.occurrences[indexes.end - 1].clitic.is_some();
        those(self.options, |dictionary| {
            dictionary.accepts(&written)
                || if word.place == Place::Code {
                    // A part of an identifier may be in any letter case.
                    dictionary.accepts(&written.to_uppercase())
                } else {
                    self.has_parts(dictionary, &written, &word, has_clitic)
                        || self.has_with_punctuation(dictionary, indexes.clone())
                }
        })
    }

    /// For a word with an apostrophe: a stem with an ending (`parser's`, `Ankara'da`), or an elision (`l'erreur`).
    fn has_parts(&self, dictionary: &dyn Dictionary, written: &str, word: &Word, has_clitic: bool) -> bool {
        let Some((head, tail)) = written.rsplit_once('\'') else { return false };
        let vocabulary = &self.reader.model.vocabulary;
        let is_name = || tail.contains(char::is_uppercase) && vocabulary.find(&tail.to_lowercase()).is_some();
        let is_borrowed = || self.options.use_model && vocabulary.find(tail).is_some();
        let is_elided = || {
            tail.to_lowercase().starts_with(|first| "aeiouyhœæ".contains(unaccented(first)))
                && ["'", "e", "a", "o"].iter().any(|lost| dictionary.accepts(&[head, lost].concat()))
        };
        let is_turkic = dictionary.language().is_some_and(|language| ["tr", "az"].contains(&language.code()));
        ((has_clitic || is_turkic) && dictionary.accepts(head))
            || (is_turkic && word.case != Case::Lower && vocabulary.find(&head.to_lowercase()).is_some())
            || ((dictionary.accepts(tail) || is_name() || is_borrowed()) && is_elided())
    }

    /// As part of a hyphenated word or an abbreviation, or with the mark beside it: `Arbeits-`, `bzw.`, `po'`.
    fn has_with_punctuation(&self, dictionary: &dyn Dictionary, indexes: Range<usize>) -> bool {
        let words = &self.reader.block.words;
        let is_joined = |index: usize| index > 0 && index < words.len() && SEPARATORS.contains(&self.before(index));
        let start = indexes.start - (0..REACH).take_while(|back| is_joined(indexes.start - back)).count();
        let end = indexes.end + (0..REACH).take_while(|on| is_joined(indexes.end + on)).count();
        let wholes = [Some(indexes.clone()), Some(start..end).filter(|whole| *whole != indexes)];
        wholes.into_iter().flatten().any(|whole| {
            let (word, written) = (self.whole(whole.clone()), self.written(whole.clone()));
            let after = self.text[word.end as usize..].chars().next().filter(|mark| "-.'’".contains(*mark));
            let after = after.map(|mark| if mark == '’' { '\'' } else { mark });
            let is_second_half = word.before != Gap::Hyphen && self.text[..word.start as usize].ends_with('-');
            (whole != indexes && dictionary.accepts(&written))
                || after.is_some_and(|mark| dictionary.accepts(&format!("{written}{mark}")))
                // `Ein- und -ausgabe` leaves out the start of a noun.
                || (is_second_half && dictionary.accepts(&written.to_uppercase()))
        })
    }
}
