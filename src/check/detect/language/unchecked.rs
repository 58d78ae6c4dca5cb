//! Names the language of the text that a check passed over, so that the user can be told how to check it.

use super::file::FEW_WORDS;
use super::passage::SAMPLE_BYTES;
use super::{FileLanguage, Language, LanguageSums, Passage};
use crate::check::Options;

/// Tables, test data and lists of names look a little foreign. Less than this share of a file is not named.
const LEAST_SHARE: f32 = 0.1;

/// The language of a file's text that was passed over, if there is enough of it to tell.
///
/// It takes about 0.2 ms for a file with such text whose path names no language, and nothing otherwise.
pub(crate) fn unchecked<'a>(
    sums: &LanguageSums,
    samples: impl Iterator<Item = &'a str>,
    options: &Options,
) -> Option<Language> {
    let file = FileLanguage::new(sums.rounded(), options);
    let (native, foreign) = (sums.native_words() as f32, sums.foreign_words() as f32);
    if file.main_dictionary().is_some() {
        return None;
    } else if !options.use_model && file.is_mostly_unchecked() && native > foreign {
        return Language::of_tag("en");
    } else if foreign <= LEAST_SHARE * (native + foreign) {
        return None;
    }
    let guess = || {
        let sample: String = samples.flat_map(str::chars).take(SAMPLE_BYTES).collect();
        Language::guess(&sample).filter(|&(_, is_reliable)| is_reliable).map(|(language, _)| language)
    };
    let named = file.named(Passage::default()).filter(|language| !language.is_english());
    let language = named.or_else(|| (foreign >= FEW_WORDS).then(guess)?)?;
    let has_dictionary = options.dictionaries.iter().any(|dictionary| dictionary.language() == Some(language));
    (!has_dictionary && !language.is_english()).then_some(language)
}
