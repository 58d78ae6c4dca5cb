//! What the model is asked: which of some readings fills a gap in a sentence.

use std::ops::Range;

/// More bytes than the model will look at on one side of a gap. The limit keeps a long sentence cheap.
const REACH: usize = 120;

/// How many pieces of words the model sees before a gap and after it. The time of a pass is proportional to their sum,
/// and 18 and 10 did hardly better.
pub(super) const PIECES: [usize; 2] = [12, 7];

/// A gap in a sentence, and the texts that could fill it. Its answer depends on nothing else.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    /// The sentence up to the gap, with any space before it.
    pub before: String,
    /// The sentence from the end of the gap.
    pub after: String,
    /// Each is one or more words. To ask whether a word should go, make the gap cover its neighbour too.
    pub readings: Vec<String>,
}

impl Question {
    /// About the bytes `gap` of a text, which lie within its bytes `sentence`.
    ///
    /// The sentence is put on one line, so neither its wrapping nor its line ends change the answer.
    pub fn new<'a>(
        text: &str,
        sentence: Range<usize>,
        gap: Range<usize>,
        readings: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        // Indentation may take far more room than the words, so the exact cut is made once it is gone.
        let start = text.ceil_char_boundary(gap.start.saturating_sub(8 * REACH).max(sentence.start).min(gap.start));
        let end = text.floor_char_boundary((gap.end + 8 * REACH).min(sentence.end).max(gap.end));
        let (before, after) = (unwrapped(&text[start..gap.start]), unwrapped(&text[gap.end..end]));
        Self {
            before: before[before.ceil_char_boundary(before.len().saturating_sub(REACH))..].trim_start().to_owned(),
            after: after[..after.floor_char_boundary(REACH)].trim_end().to_owned(),
            readings: readings.into_iter().map(unwrapped).collect(),
        }
    }
}

/// The text with one space for each run of white space, and without the marks that start a line of a comment or quote.
fn unwrapped(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    let mut in_margin = false;
    for c in text.chars() {
        in_margin = matches!(c, '\n' | '\r') || (in_margin && (c.is_whitespace() || "/!#*>;-%".contains(c)));
        if !in_margin && !c.is_whitespace() {
            line.push(c);
        } else if !line.ends_with(' ') {
            line.push(' ');
        }
    }
    line
}
