//! What the marks that touch an unknown word say of it: that it is cut short, or is being talked about.

use super::lexicon::Entry;
use super::reader::Reader;
use crate::model::Token;
use crate::text::{Case, Gap, Place, Word, english};

const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
/// An apostrophe as HTML has it, which a reader takes for the end of the word.
const CODED_APOSTROPHES: [&str; 4] = ["&#x27;", "&#39;", "&apos;", "&rsquo;"];
/// How many words away a quoted word's counterpart may stand.
const REACH: usize = 3;
const LONGEST_ADDRESS: usize = 200;

/// The quotes that touch a word of prose or of a comment.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Quotation {
    pub opens: bool,
    pub closes: bool,
    /// For a word in quotes of its own, the nearest other such word; otherwise [`Token::EDGE`].
    pub counterpart: Token,
}

impl Quotation {
    /// Of the block's word at `index`.
    pub(super) fn of(reader: &Reader, text: &str, index: usize) -> Self {
        let words = &reader.block.words;
        let marks = |at: usize| words.get(at).map_or([false; 2], |word| quotes_beside(text, word));
        let [opens, closes] = marks(index);
        let mut nearby = (1..=REACH).flat_map(|step| [index + step, index.wrapping_sub(step)]);
        let counterpart = (opens && closes).then(|| nearby.find(|&at| marks(at) == [true; 2])).flatten();
        Self { opens, closes, counterpart: counterpart.map_or(Token::EDGE, |at| reader.entry(at).token) }
    }
}

fn quotes_beside(text: &str, word: &Word) -> [bool; 2] {
    let (before, after) = (&text[..word.start as usize], &text[word.end as usize..]);
    // Several in a row are the end of a docstring.
    let opens = before.strip_suffix(QUOTES).is_some_and(|rest| !rest.ends_with(QUOTES));
    let closes = after.strip_prefix(QUOTES).is_some_and(|rest| !rest.starts_with(QUOTES));
    [opens, closes].map(|is_quote| is_quote && matches!(word.place, Place::Prose | Place::Comment))
}

/// Whether the marks show that an unknown word is written as it was meant.
pub(super) fn excuses(text: &str, word: &Word, entry: &Entry) -> bool {
    let (written, rest) = (&text[word.range()], &text[word.end as usize..]);
    let is_cut_short = || {
        // As in the title of a journal.
        let is_abbreviated = word.case == Case::Title && rest.starts_with('.');
        is_abbreviated || rest.starts_with('…') || is_clipped_participle(word, written, rest)
    };
    (entry.prefix.is_some() && is_cut_short()) || touches_escape(text, word) || names_its_link(written, rest)
}

/// As in `goin' home`, where the reader could not tell the apostrophe from a closing quote.
fn is_clipped_participle(word: &Word, written: &str, rest: &str) -> bool {
    let is_in_comment = word.place == Place::Comment && rest.starts_with("' ") && word.after != Gap::Edge;
    written.as_bytes().ends_with(english::CLIPPED_PARTICIPLE)
        && (is_in_comment || CODED_APOSTROPHES.iter().any(|mark| rest.starts_with(mark)))
}

/// Whether the code of a character that is not ASCII may stand for more of the word, as in `Priorit\xc3\xa0`.
pub(super) fn touches_escape(text: &str, word: &Word) -> bool {
    let is_code = |bytes: &[u8]| match bytes {
        [b'\\', b'x', high, low, ..] => b"89abcdefABCDEF".contains(high) && low.is_ascii_hexdigit(),
        [b'\\', b'2' | b'3', b'0'..=b'7', b'0'..=b'7', ..] => true,
        _ => false,
    };
    let (before, after) = (&text.as_bytes()[..word.start as usize], &text.as_bytes()[word.end as usize..]);
    is_code(after) || before.last_chunk::<4>().is_some_and(|code| is_code(code))
}

/// Whether the word ends the text of a Markdown link, and the address of the site ends with it too.
fn names_its_link(written: &str, rest: &str) -> bool {
    let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let Some(address) = rest.strip_prefix('`').unwrap_or(rest).strip_prefix("](http") else { return false };
    let address = address[..address.floor_char_boundary(LONGEST_ADDRESS)].split([')', ' ', '#', '?']).next();
    let last = address.unwrap_or("").trim_end_matches(|c: char| c == '/' || c.is_ascii_digit());
    last.rsplit(['/', '-']).next().is_some_and(|name| name.eq_ignore_ascii_case(written))
}
