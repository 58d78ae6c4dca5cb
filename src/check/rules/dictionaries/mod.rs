//! Checks words against the user's Hunspell dictionaries, each sentence in its own language.
//!
//! [`consult`] reads a block and notes the words that the dictionaries lack. [`MissClassifier`] decides on those once the
//! language of the whole file is known, since a heading alone seldom shows its own.

mod choice;
mod lookup;
mod miss;
mod ranking;

use choice::{Choice, Standing};
use lookup::Lookup;
pub(crate) use lookup::is_in_a_dictionary;
pub(crate) use miss::{Miss, MissClassifier};

use crate::check::detect::language::{Language, Passage};
use crate::check::detect::reader::Reader;
use crate::check::detect::suspect::Suspects;
use crate::check::{Dictionary, Options, Unknowns};
use crate::text::{self, Format, Place};

/// Some of [`Options::dictionaries`], a bit for each. Those past the last bit share it.
type Dictionaries = u64;

impl Options {
    /// The format to read `text` in: it takes in the file's translations if a dictionary of their language is set.
    pub fn format_for(&self, format: Format, text: &str) -> Format {
        if self.dictionaries.is_empty() {
            return format;
        }
        let declared = text::file_languages(format, text).translation;
        let language = declared.map_or(self.language_hint, |tag| Language::of_tag(&tag));
        if of_language(self, language) == 0 { format } else { format.with_translations() }
    }
}

/// Notes the words of the reader's block that the dictionaries lack, and drops the suspects that they settle.
/// `suspects` has just been given the block's.
pub(crate) fn consult(options: &Options, reader: &Reader, text: &str, suspects: &mut Suspects) {
    let words = &reader.block.words;
    let Some(first) = words.first().filter(|_| !options.dictionaries.is_empty()) else { return };
    let lookup = Lookup { options, reader, text };
    let mut settled = Vec::new();
    for (indexes, passage) in reader.passages.iter() {
        let sentence = lookup.sentence(indexes);
        let choice = Choice::of(&lookup, &sentence, passage);
        choice.count(sentence.len(), &mut suspects.profile.language);
        for looked_up in &sentence {
            let entry = reader.entry(looked_up.indexes.start);
            let is_known_only_here = looked_up.accepted_by != 0 && !looked_up.in_model;
            if !matches!(choice.standing, Standing::Model | Standing::Contested) || is_known_only_here {
                settled.extend(words[looked_up.indexes.clone()].iter().map(|word| word.start));
            }
            // The model cannot judge a word in another script, whatever sentence it stands in.
            let standing =
                if entry.alien && choice.standing == Standing::Model { Standing::Likely } else { choice.standing };
            if looked_up.is_missing() && !matches!(standing, Standing::Model | Standing::Unchecked) {
                let choice = Choice { standing, ..choice };
                suspects.misses.push(Miss::new(&lookup, looked_up.indexes.clone(), passage, choice));
            }
        }
    }
    for (index, word) in words.iter().enumerate().filter(|(_, word)| word.place == Place::Code) {
        let entry = reader.entry(index);
        if entry.is_listed() {
            continue;
        } else if is_in_a_dictionary(options, reader, text, index) {
            settled.push(word.start);
        } else if options.unknowns == Unknowns::Everywhere && (!options.use_model || entry.alien) {
            let choice = Choice { standing: Standing::Sure, dictionaries: Dictionaries::MAX };
            suspects.misses.push(Miss::new(&lookup, index..index + 1, Passage::default(), choice));
        }
    }
    settled.sort_unstable();
    suspects.retain_from(first.start, |suspect| settled.binary_search(&suspect.word.start).is_err());
}

fn bit(index: usize) -> Dictionaries {
    1 << index.min(Dictionaries::BITS as usize - 1)
}

fn those(options: &Options, is_wanted: impl Fn(&dyn Dictionary) -> bool) -> Dictionaries {
    let wanted = options.dictionaries.iter().enumerate().filter(|(_, dictionary)| is_wanted(dictionary.as_ref()));
    wanted.fold(0, |all, (index, _)| all | bit(index))
}

fn of_language(options: &Options, language: Option<Language>) -> Dictionaries {
    those(options, |dictionary| language.is_some() && dictionary.language() == language)
}
