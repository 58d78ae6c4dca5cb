//! What kind of text a file or a workspace is.

/// The log of a number of words past which more say nothing new.
const LARGE: f32 = 12.0;

/// Sums over words, so that the profile of a whole is the sum of its parts'.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct ProfileSums {
    /// Words of prose, comments and strings.
    pub words: i64,
    /// Those of them, in lower case, that the model has never heard of.
    pub oov_words: i64,
    /// The sum of their [`crate::check::detect::lexicon::Entry::generality`].
    pub generality: i64,
    /// Parts of identifiers.
    pub code: i64,
}

impl ProfileSums {
    pub fn add(&mut self, other: &Self, sign: i64) {
        self.words += sign * other.words;
        self.oov_words += sign * other.oov_words;
        self.generality += sign * other.generality;
        self.code += sign * other.code;
    }

    pub fn rounded(&self) -> TextProfile {
        let round = |value: f32, step: f32| (value / step).round() * step;
        let words = self.words.max(0) as f32;
        TextProfile {
            size: round(words.ln_1p(), 1.0).min(LARGE),
            oov_share: round(((self.oov_words.max(0) as f32 + 0.3) / (words + 30.0)).ln(), 0.5),
            generality: round(self.generality as f32 / 8.0 / (words + 5.0), 0.2),
            code_share: round(self.code as f32 / (self.code as f32 + words + 1.0), 0.2),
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
    pub code_share: f32,
}
