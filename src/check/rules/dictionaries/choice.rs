//! Chooses the language in which a sentence is checked: the model's, a dictionary's, or none.

use tracing::debug;

use super::lookup::{LookedUp, Lookup};
use super::{Dictionaries, bit, of_language, those};
use crate::check::Options;
use crate::check::detect::language::{FileLanguage, Language, LanguageSums, Passage};

/// A dictionary must have this many of a sentence's words for the sentence to prove its language alone.
const LEAST_ACCEPTED: usize = 3;
/// With this many words missing, and a quarter of all, a sentence may be in a language that has no dictionary.
const LEAST_MISSING: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    /// In the model's language.
    Model,
    /// In the model's language or a dictionary's. The rest of the file decides.
    Contested,
    /// In a dictionary's language, unless the file is in one that has no dictionary.
    Likely,
    /// In a dictionary's language.
    Sure,
    /// In a language that is not set.
    Unchecked,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub standing: Standing,
    /// Those that have the most of the sentence's words.
    pub dictionaries: Dictionaries,
}

impl Choice {
    pub fn of(lookup: &Lookup, sentence: &[LookedUp], passage: Passage) -> Self {
        let options = lookup.options;
        let count = |is_so: &dyn Fn(&LookedUp) -> bool| sentence.iter().filter(|word| is_so(word)).count();
        let accepted = |index: usize| count(&|word| word.accepted_by & bit(index) != 0);
        let most = (0..options.dictionaries.len()).map(accepted).max().unwrap_or(0);
        let best = (0..options.dictionaries.len()).filter(|&index| accepted(index) == most);
        let dictionaries = best.fold(0, |all, index| all | bit(index));

        let start = sentence.first().map_or(0, |word| lookup.whole(word.indexes.clone()).start as usize);
        if let Some(language) = passage.tag().filter(|_| !passage.is_clearly_native()) {
            match of_language(options, Some(language)) {
                0 if is_unset(options, language) => return Self { standing: Standing::Unchecked, dictionaries },
                0 => {}
                dictionaries => return Self { standing: Standing::Sure, dictionaries },
            }
        }
        let in_model = count(&|word| word.in_model);
        let standing = if options.use_model && in_model >= most {
            if in_model == most || most * 2 >= sentence.len() { Standing::Contested } else { Standing::Model }
        } else if is_in_unset_language(lookup, sentence, passage, count(&LookedUp::is_missing), dictionaries) {
            debug!("passed over the sentence at byte {start}: no dictionary of its language is set");
            Standing::Unchecked
        } else if most >= LEAST_ACCEPTED && most * 4 >= sentence.len() * 3 {
            Standing::Sure
        } else {
            Standing::Likely
        };
        Self { standing, dictionaries }
    }

    /// Counts a sentence of so many words towards the language of its file.
    pub fn count(self, words: usize, sums: &mut LanguageSums) {
        match self.standing {
            Standing::Sure => sums.count_checked(self.dictionaries.trailing_zeros() as usize, words),
            Standing::Unchecked => sums.count_unchecked(words),
            _ => {}
        }
    }

    /// The dictionaries that judge the sentence in this file, if any do.
    pub fn settled(self, file: &FileLanguage, options: &Options, passage: Passage) -> Option<Dictionaries> {
        let named = file.named(passage).filter(|language| !language.is_english());
        let (of_name, of_text) = (of_language(options, named), file.main_dictionary().map_or(0, bit));
        let is_unset = named.is_some_and(|language| is_unset(options, language));
        let is_in_set_language = if passage.is_declared() {
            !is_unset
        } else {
            (of_name | of_text) != 0 || !(is_unset || file.is_mostly_unchecked())
        };
        let is_judged = match self.standing {
            Standing::Sure => !is_unset || is_in_set_language,
            Standing::Likely => is_in_set_language,
            Standing::Contested => is_in_set_language && (of_name | of_text) != 0 && file.leans_foreign(passage),
            Standing::Model | Standing::Unchecked => false,
        };
        let declared = if passage.is_declared() { of_name } else { 0 };
        let preferred = [declared, of_name & self.dictionaries, of_text & self.dictionaries];
        is_judged.then(|| preferred.into_iter().find(|&some| some != 0).unwrap_or(self.dictionaries))
    }
}

/// Whether no dictionary can be of this language.
fn is_unset(options: &Options, language: Language) -> bool {
    those(options, |dictionary| dictionary.language().is_none_or(|own| own == language)) == 0
}

/// Whether so many words are missing that the sentence must be in another language, and not only badly spelt.
fn is_in_unset_language(
    lookup: &Lookup,
    sentence: &[LookedUp],
    passage: Passage,
    missing: usize,
    best: Dictionaries,
) -> bool {
    let options = lookup.options;
    // Nothing says what a nameless dictionary should have, and nothing else would check the text.
    if !options.use_model && best & those(options, |one| one.language().is_none_or(Language::is_english)) != 0 {
        return false;
    }
    let is_mostly_missing = missing * 2 > sentence.len();
    if passage.is_clearly_native() && missing * 2 >= sentence.len() {
        return true;
    }
    if missing < LEAST_MISSING || missing * 4 < sentence.len() {
        return false;
    }
    let text = sentence.iter().map(|word| lookup.written(word.indexes.clone())).collect::<Vec<_>>().join(" ");
    Language::guess(&text).is_none_or(|(language, is_reliable)| {
        (is_reliable || is_mostly_missing) && of_language(options, Some(language)) == 0
    })
}
