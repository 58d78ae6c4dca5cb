//! What a check reports.

use std::ops::Range;

use crate::text::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    /// Missing from the vocabulary and probably a slip; also words run together, split or forbidden.
    Misspelling,
    /// A real word that the context says is another.
    WrongWord,
    /// The range covers both words and the space between; the suggestion is the first word.
    RepeatedWord,
    /// Missing from the vocabulary, not established in the workspace, and not judged a slip.
    Unknown,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Misspelling, Self::WrongWord, Self::RepeatedWord, Self::Unknown];

    pub fn name(self) -> &'static str {
        match self {
            Self::Misspelling => "misspelling",
            Self::WrongWord => "wrong-word",
            Self::RepeatedWord => "repeated-word",
            Self::Unknown => "unknown",
        }
    }
}

/// A doubtful stretch of text. Findings come in order and never overlap.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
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
