//! The abbreviated names of journals.

use crate::text::reader::Reader;
use crate::text::scan::{DIGIT, LOWER, Scan, UPPER, is};

/// Longer words are not abbreviations. `Approx.` and `Geophys.` are among the longest.
const LONGEST: usize = 9;

/// The most abbreviations that are looked at.
const MOST: usize = 8;

impl Reader<'_> {
    /// The end of a run such as `Numer. Math.`, whose first word is the last one read and has its stop at `stop`.
    ///
    /// Sentences of one word look the same, so the run must stand where a citation has it.
    pub(super) fn journal_end(&self, bytes: &[u8], stop: usize) -> Option<usize> {
        let first = self.word_ending_at(stop).filter(|word| is(word[0], UPPER) && word.len() <= LONGEST)?;
        let (mut end, mut count, mut has_initial) = (stop + 1, 1, first.len() == 1);
        while count < MOST && matches!(bytes.at(end), b' ' | b'~') && is(bytes.at(end + 1), UPPER) {
            let next = bytes.skip(end + 2, LOWER);
            if bytes.at(next) != b'.' || next - end - 1 > LONGEST {
                break;
            }
            (has_initial, end, count) = (has_initial || next == end + 2, next + 1, count + 1);
        }
        let before = &self.bytes[self.start..stop - first.len()];
        let is_cited = has_initial
            || [", ", "\" ", "” ", "*", "_", "{", "("].iter().any(|mark| before.ends_with(mark.as_bytes()))
            || b",;:*_})".contains(&bytes.at(end))
            || bytes.at(end) == b' ' && (is(bytes.at(end + 1), DIGIT) || b"(*".contains(&bytes.at(end + 1)));
        (count > 1 && is_cited).then_some(end)
    }
}
