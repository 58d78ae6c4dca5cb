//! A second reading of a text, which vouches for its prose.
//!
//! The readers in `text` guess, as they must for half-typed text, and call prose whatever they do not recognise.
//! These scanners share nothing with them and do the opposite: a byte stays hidden until a scanner shows it, and a
//! scanner that loses its way shows nothing more. A format with no scanner has no prose.

mod code;
mod comment;
mod html;
mod inline;
mod line;
mod markdown;
mod paragraphs;
mod plain;
mod template;
mod token;

use std::ops::Range;

use line::Line;
use paragraphs::Style;
pub(super) use token::Token;

use crate::text::Format;

/// Stands for each byte that is not prose.
const HIDDEN: u8 = 0;
/// Stands for each byte of markup that only styles or links the words within it.
const EMPHASIS: u8 = b'*';

/// A change to a text with one of these would void its signature or checksum.
const SIGNATURES: [&str; 5] = [
    "-----BEGIN PGP SIGNED MESSAGE",
    "# Begin signature block",
    "SignedSource<<",
    "<SignatureValue",
    "liquibase formatted sql",
];

/// The prose and comments of a text.
pub(super) struct Prose {
    /// As long as the text, with [`HIDDEN`] for all but prose.
    mask: Vec<u8>,
    /// Paragraphs, headings, items and cells, in order.
    passages: Vec<Range<usize>>,
}

impl Prose {
    /// Takes time in proportion to the text. Of a long file's comments it reads only a sample, and those that hold one
    /// of the `wanted` places, which are in order.
    pub fn read(format: Format, text: &str, wanted: &[usize]) -> Self {
        let mut prose = Self { mask: vec![HIDDEN; text.len()], passages: Vec::new() };
        if SIGNATURES.iter().any(|mark| text.contains(mark)) {
            return prose;
        }
        // The scanners know one kind of line end. No byte moves.
        let with_line_feeds = text.contains('\r').then(|| text.replace("\r\n", " \n").replace('\r', "\n"));
        let text = with_line_feeds.as_deref().unwrap_or(text);
        match format.name() {
            "markdown" => markdown::read(&mut prose, text, false),
            "mdx" => markdown::read(&mut prose, text, true),
            "html" => html::read(&mut prose, text),
            "restructuredtext" => paragraphs::read(&mut prose, &line::split(text, 0), Style::Rst),
            "plaintext" | "git-commit" => paragraphs::read(&mut prose, &line::split(text, 0), Style::Text),
            "asciidoc" => plain::asciidoc(&mut prose, text),
            "org" => plain::org(&mut prose, text),
            "latex" => plain::latex(&mut prose, text),
            language => {
                comment::read(&mut prose, text, &code::comments(language, text), wanted);
                return prose;
            }
        }
        template::hide(&mut prose, text);
        prose
    }

    /// Whether the range is a word of prose, with nothing beside it but spaces and the punctuation of a sentence.
    pub fn holds(&self, word: &Range<usize>) -> bool {
        let mut tokens = self.tokens(self.around(word, token::LONGEST));
        let own = tokens.find(|token| token.range.end > word.start);
        own.is_some_and(|own| own.word_range().start <= word.start && word.end <= own.word_range().end)
    }

    pub fn passages(&self) -> &[Range<usize>] {
        &self.passages
    }

    /// The part of a word's passage that is within `reach` bytes of it. Empty if it is in none.
    pub fn around(&self, word: &Range<usize>, reach: usize) -> Range<usize> {
        match self.passages.get(self.passages.partition_point(|passage| passage.end <= word.start)) {
            Some(passage) if passage.start <= word.start => {
                passage.start.max(word.start.saturating_sub(reach))..passage.end.min(word.end + reach)
            }
            _ => 0..0,
        }
    }

    pub fn tokens(&self, range: Range<usize>) -> impl Iterator<Item = Token<'_>> {
        token::split(&self.mask, range)
    }

    fn show(&mut self, start: usize, text: &str) {
        self.mask[start..start + text.len()].copy_from_slice(text.as_bytes());
    }

    fn fill(&mut self, range: Range<usize>, byte: u8) {
        self.mask[range].fill(byte);
    }

    fn hide(&mut self, range: Range<usize>) {
        self.fill(range, HIDDEN);
    }

    /// Hides ranges that may nest, each byte once.
    fn hide_all(&mut self, mut ranges: Vec<Range<usize>>) {
        ranges.sort_unstable_by_key(|range| range.start);
        let mut done = 0;
        for range in ranges {
            let start = range.start.max(done);
            done = range.end.max(start);
            self.hide(start..done);
        }
    }

    /// Ends a passage whose text has been shown, and hides the code and quotations within it.
    fn close(&mut self, passage: Range<usize>) {
        inline::hide(&mut self.mask[passage.clone()]);
        self.passages.push(passage);
    }

    /// Shows some lines as one passage.
    fn add(&mut self, lines: &[Line]) {
        let (Some(first), Some(last)) = (lines.first(), lines.last()) else { return };
        self.fill(first.start..last.end(), b'\n');
        lines.iter().for_each(|line| self.show(line.start, line.text));
        self.close(first.start..last.end());
    }
}

/// Whether a list with spaces between its words has this one, in any letter case.
pub(crate) fn is_among(word: &str, list: &str) -> bool {
    let Some(first) = word.bytes().next() else { return false };
    let list = list.as_bytes();
    memchr::memchr2_iter(first.to_ascii_lowercase(), first.to_ascii_uppercase(), list).any(|start| {
        let (end, is_gap) = (start + word.len(), |at: usize| list.get(at).is_none_or(u8::is_ascii_whitespace));
        is_gap(start.wrapping_sub(1))
            && is_gap(end)
            && list.get(start..end).is_some_and(|listed| listed.eq_ignore_ascii_case(word.as_bytes()))
    }) && !word.contains(|c: char| c.is_ascii_whitespace())
}

/// The longest start of `text` whose characters all pass.
fn prefix(text: &str, passes: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|c| !passes(c)).unwrap_or(text.len())]
}

/// The end of the first `mark` at or after `from`.
fn end_of(text: &str, from: usize, mark: &str) -> Option<usize> {
    Some(from + text.get(from..)?.find(mark)? + mark.len())
}
