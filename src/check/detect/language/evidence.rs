//! What one word says of its language: the log of how much likelier it is in native text than in foreign.
//!
//! The numbers follow the ratios between English and 34 other languages in the Latin script, in the messages of
//! Django and Sphinx. The English had a misspelling in every message, since only such text has anything to lose.

use crate::check::detect::lexicon::Entry;
use crate::check::detect::reader::is_capitalised;
use crate::model::Model;
use crate::text::{Case, Word};

/// The log frequency at which a known word says nothing, by its letters. A short one is some other language's too.
const NEUTRAL_FREQUENCY: [f32; 7] = [-3.0, -7.3, -8.8, -10.3, -11.7, -13.1, -14.5];
const PER_FREQUENCY: f32 = 0.85;
/// Other languages borrow words, and code has odd abbreviations, so no known word says more than these.
const KNOWN: (f32, f32) = (-2.0, 3.0);
const LONE_LETTER: f32 = -0.7;

/// What a letter costs by the letter model: 2.3 in misspellings, and 2.6 to 3.0 in other languages.
const NEUTRAL_SURPRISE: f32 = 2.5;
const PER_SURPRISE: f32 = 0.25;
const UNKNOWN: (f32, f32) = (-4.0, 1.0);
/// An unknown word this short has no shape to speak of, and is seldom a misspelling.
const SHORT_LETTERS: u8 = 3;
const SHORT_UNKNOWN: f32 = -1.2;

/// The share of its evidence that a word keeps if it may be a name, which is at home in any language.
const NAME_SHARE: f32 = 0.3;

/// Words this frequent and this long hold a sentence together, and no language borrows them: `the`, `with`, `that`.
const FUNCTION_WORD: (f32, u8) = (-6.3, 3);
/// What a function word, any other native word and a foreign one say of the language that frames a sentence.
const FRAME_OF_FUNCTION_WORD: f32 = 2.0;
const FRAME_OF_NATIVE_WORD: f32 = 0.4;
const FRAME_OF_FOREIGN_WORD: f32 = -1.6;

/// For an unknown word this is only the evidence of its shape.
pub(super) fn of_spelling(model: &Model, entry: &Entry, spelling: &str) -> f32 {
    if entry.alien {
        0.0
    } else if entry.is_listed() {
        let neutral = NEUTRAL_FREQUENCY[usize::from(entry.letters).clamp(1, NEUTRAL_FREQUENCY.len()) - 1];
        let least = if entry.letters == 1 && spelling.is_ascii() { LONE_LETTER } else { KNOWN.0 };
        (PER_FREQUENCY * (entry.frequency - neutral)).clamp(least, KNOWN.1)
    } else {
        let surplus = model.letters.surprise(spelling).total - NEUTRAL_SURPRISE * (f32::from(entry.letters) + 1.0);
        let most = if entry.letters <= SHORT_LETTERS { SHORT_UNKNOWN } else { UNKNOWN.1 };
        (-PER_SURPRISE * surplus).clamp(UNKNOWN.0, most)
    }
}

/// How much of its spelling's evidence an occurrence keeps.
#[inline]
pub(super) fn share(word: &Word) -> f32 {
    [1.0, NAME_SHARE][usize::from((word.case == Case::Upper) | is_capitalised(word))]
}

/// What a word with this `evidence` says where borrowed terms are the rule, as `open source` is in Italian.
#[inline]
pub(super) fn of_frame(entry: &Entry, evidence: f32) -> f32 {
    if entry.alien {
        0.0
    } else if !entry.is_listed() || evidence < LONE_LETTER {
        FRAME_OF_FOREIGN_WORD
    } else if entry.frequency > FUNCTION_WORD.0 && entry.letters >= FUNCTION_WORD.1 {
        FRAME_OF_FUNCTION_WORD
    } else {
        evidence.clamp(0.0, FRAME_OF_NATIVE_WORD)
    }
}
