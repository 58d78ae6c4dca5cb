//! What kind of text a file or a workspace is.

use crate::check::detect::language::{LanguageProfile, LanguageSums};
use crate::check::detect::lexicon::Entry;
use crate::text::{Case, Word};

/// The log of a number of words past which more say nothing new.
const LARGE: f32 = 12.0;

/// Sums over words, so that the profile of a whole is the sum of its parts'.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct ProfileSums {
    /// Words of prose, comments and strings.
    pub words: i64,
    /// Those of them, in lower case, that the model has never heard of.
    pub oov_words: i64,
    /// Those that are names, by [`Entry::is_name`].
    pub names: i64,
    /// The sum of their [`Entry::generality`].
    pub generality: i64,
    /// Parts of identifiers.
    pub code: i64,
    /// Of a file; nothing for a workspace.
    #[serde(skip)]
    pub language: LanguageSums,
}

impl ProfileSums {
    /// Counts a word of prose, a comment or a string; with a `sign` of -1, takes it out again.
    #[inline]
    pub fn count(&mut self, word: &Word, entry: &Entry, sign: i64) {
        let is_unattested = entry.token.is_oov() & (entry.attestation == 0) & !entry.alien & (word.case == Case::Lower);
        self.words += sign;
        self.oov_words += sign * i64::from(is_unattested);
        self.names += sign * i64::from(entry.is_name(word));
        self.generality += sign * i64::from(entry.generality);
    }

    pub fn add(&mut self, other: &Self, sign: i64) {
        self.words += sign * other.words;
        self.oov_words += sign * other.oov_words;
        self.names += sign * other.names;
        self.generality += sign * other.generality;
        self.code += sign * other.code;
        self.language.add(&other.language, sign);
    }

    pub fn rounded(&self) -> TextProfile {
        let round = |value: f32, step: f32| (value / step).round() * step;
        let words = self.words.max(0) as f32;
        TextProfile {
            size: round(words.ln_1p(), 1.0).min(LARGE),
            oov_share: round(((self.oov_words.max(0) as f32 + 0.3) / (words + 30.0)).ln(), 0.5),
            generality: round(self.generality as f32 / 8.0 / (words + 5.0), 0.2),
            name_share: round(self.names as f32 / (words + 5.0), 0.1),
            code_share: round(self.code as f32 / (self.code as f32 + words + 1.0), 0.2),
            language: self.language.rounded(),
        }
    }
}

/// A profile in coarse steps, so that typing seldom changes it and with it the findings far away.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TextProfile {
    /// The log of the number of words.
    pub size: f32,
    /// The log of the share of out-of-vocabulary words.
    pub oov_share: f32,
    /// Negative for technical text, positive for general.
    pub generality: f32,
    pub name_share: f32,
    pub code_share: f32,
    pub language: LanguageProfile,
}
