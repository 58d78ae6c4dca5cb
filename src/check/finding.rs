//! What a check reports.

use std::ops::Range;

use crate::text::Place;

/// What is wrong with the text of a [`Finding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// Missing from the vocabulary and probably a slip; also words run together, split or forbidden.
    Misspelling,
    /// A real word that the context says is another, is in the wrong form, or does not belong.
    WrongWord,
    /// The range covers both words and the space between; the suggestion is the first word.
    RepeatedWord,
    /// A day, month, language or country, or the pronoun `I`, without its capital.
    LetterCase,
    /// Missing from the vocabulary, not established in the workspace, and not judged a slip.
    Unknown,
}

impl Kind {
    pub const ALL: [Self; 5] =
        [Self::Misspelling, Self::WrongWord, Self::RepeatedWord, Self::LetterCase, Self::Unknown];

    /// As in reports and settings.
    pub fn name(self) -> &'static str {
        match self {
            Self::Misspelling => "misspelling",
            Self::WrongWord => "wrong-word",
            Self::RepeatedWord => "repeated-word",
            Self::LetterCase => "letter-case",
            Self::Unknown => "unknown",
        }
    }
}

/// A doubtful stretch of text. Findings come in order and never overlap.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Finding {
    /// In bytes.
    pub range: Range<usize>,
    pub kind: Kind,
    pub place: Place,
    /// The probability that the text is a mistake.
    pub confidence: f32,
    /// The first suggestion may be applied unasked.
    pub safe: bool,
    /// Up to five replacements for `range`, best first, in its letter case.
    pub suggestions: Vec<String>,
}
