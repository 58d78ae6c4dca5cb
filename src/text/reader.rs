//! The state that all readers share: the gap since the last word, lookahead, nesting and restart points.

use std::ops::Range;

use super::scan::Scan;
use super::{Block, Case, Declared, Format, Gap, LanguageSpan, Place, Word};

/// How deeply one kind of text may lie inside others. Anything deeper is read as a series of identifiers.
pub const MAX_NESTING: u8 = 24;

/// How far an inline construct may extend, in bytes.
pub const INLINE_REACH: usize = 2048;

/// Lookahead may scan this many times the length of a block, which keeps reading linear.
const LOOKAHEAD_FACTOR: usize = 32;

/// How far lookahead still goes once that allowance is spent.
const SHORT_REACH: usize = 64;

pub struct Reader<'a> {
    pub text: &'a str,
    pub bytes: &'a [u8],
    pub block: &'a mut Block,
    /// Where the block starts.
    pub start: usize,
    /// Whether translations are read as well as their sources.
    pub reads_translations: bool,
    /// Whether the words now being read are `quoted`.
    pub quoted: bool,
    /// The tokenizer has looked for non-words up to here.
    pub examined: usize,
    /// The line being read has columns, so it does not run on to the next.
    pub has_columns: bool,
    /// A bit for each name of one letter in the block's code.
    pub variables: u64,
    /// What stands before the next word.
    gap: Gap,
    /// The last word still waits to learn what follows it.
    waiting: bool,
    depth: u8,
    /// The furthest point that lookahead has depended on.
    horizon: usize,
    scanned: usize,
}

impl<'a> Reader<'a> {
    pub fn new(format: Format, text: &'a str, start: usize, block: &'a mut Block) -> Self {
        Self {
            text,
            bytes: text.as_bytes(),
            block,
            start,
            reads_translations: format.reads_translations(),
            quoted: false,
            examined: start,
            has_columns: false,
            variables: 0,
            gap: Gap::Edge,
            waiting: false,
            depth: 0,
            horizon: start,
            scanned: 0,
        }
    }

    /// The text up to `end`, with positions unchanged.
    #[inline]
    pub fn until(&self, end: usize) -> &'a [u8] {
        &self.bytes[..end]
    }

    /// The byte before `at`, never looking outside the block.
    #[inline]
    pub fn before(&self, at: usize) -> u8 {
        if at > self.start { self.bytes[at - 1] } else { b'\n' }
    }

    pub fn char_at(&self, at: usize) -> Option<char> {
        self.text.get(at..)?.chars().next()
    }

    #[inline(always)]
    pub fn word(&mut self, range: Range<usize>, place: Place, case: Case, declared: bool) {
        if (self.bytes.at(range.end) | self.before(range.start)) >= 0x80 && self.touches_bad_bytes(&range) {
            return self.opaque();
        }
        let before = std::mem::replace(&mut self.gap, Gap::Space);
        if self.waiting {
            self.settle(before);
        }
        self.waiting = true;
        self.block.words.push(Word {
            start: range.start as u32,
            end: range.end as u32,
            place,
            case,
            before,
            after: Gap::Edge,
            declared,
            quoted: self.quoted,
            respelled: false,
        });
    }

    #[cold]
    fn touches_bad_bytes(&self, range: &Range<usize>) -> bool {
        let mark = "\u{fffd}";
        self.bytes.has(range.end, mark) || self.bytes[self.start..range.start].ends_with(mark.as_bytes())
    }

    #[inline]
    fn settle(&mut self, after: Gap) {
        if let Some(last) = self.block.words.last_mut() {
            last.after = after;
        }
    }

    /// The last word, if it ends at `at`.
    pub fn word_ending_at(&self, at: usize) -> Option<&'a [u8]> {
        self.block.words.last().filter(|word| word.end as usize == at).map(|word| &self.bytes[word.range()])
    }

    /// What stands before the next word.
    pub fn gap(&self) -> Gap {
        self.gap
    }

    /// Whether a sentence is under way.
    pub fn is_in_sentence(&self) -> bool {
        self.gap != Gap::Edge
    }

    /// Marks the last few words, back to the start of the sentence, as `quoted`.
    pub fn quote_last_words(&mut self, most: usize) {
        for word in self.block.words.iter_mut().rev().take(if self.waiting { most } else { 0 }) {
            word.quoted = true;
            if word.before == Gap::Edge {
                break;
            }
        }
    }

    /// Drops the word that starts at `start` once the block is read. It may lie ahead, as far as the next line.
    pub fn leave_alone(&mut self, start: usize) {
        self.block.left_alone.push(start as u32);
        self.horizon = self.horizon.max(start + 1);
    }

    /// Takes back the word that ends at `at`, which has turned out to be markup.
    pub fn retract(&mut self, at: usize) {
        if let Some(word) = self.block.words.pop_if(|word| word.end as usize == at && !word.respelled) {
            self.gap = word.before;
            self.waiting = matches!(word.before, Gap::Space | Gap::Hyphen | Gap::Joint);
            if self.waiting {
                self.settle(Gap::Edge);
            }
        }
    }

    #[inline]
    pub fn edge(&mut self) {
        self.waiting = false;
        self.gap = Gap::Edge;
    }

    #[inline]
    pub fn pause(&mut self) {
        if self.gap != Gap::Edge {
            self.gap = Gap::Pause;
        }
    }

    #[inline]
    pub fn opaque(&mut self) {
        if self.waiting {
            self.settle(if self.gap == Gap::Pause { Gap::Pause } else { Gap::Opaque });
        }
        self.waiting = false;
        self.gap = Gap::Opaque;
    }

    /// Marks a word's slot as filled up to `end`, and returns `end`.
    pub fn opaque_until(&mut self, end: usize) -> usize {
        self.opaque();
        end
    }

    /// Joins the last word to the next by a hyphen, or within an identifier.
    #[inline]
    pub fn join(&mut self, gap: Gap) {
        if self.waiting && self.gap == Gap::Space {
            self.gap = gap;
        }
    }

    /// Notes the language of a passage, whose end has been read or found by lookahead.
    pub fn declare(&mut self, range: Range<usize>, language: Declared) {
        self.block.languages.push(LanguageSpan { range, language });
    }

    /// Reads a translation, if translations are wanted.
    pub fn translation(&mut self, range: Range<usize>, read: impl FnOnce(&mut Self, Range<usize>)) {
        if self.reads_translations {
            self.declare(range.clone(), Declared::Translation);
            read(self, range);
        }
    }

    /// Reads text that lies inside other text.
    pub fn nested(&mut self, range: Range<usize>, read: impl FnOnce(&mut Self, Range<usize>)) {
        if range.is_empty() {
            return;
        }
        if self.depth == MAX_NESTING {
            self.block.too_deep = true;
            return self.identifiers(range, false);
        }
        self.depth += 1;
        read(self, range);
        self.depth -= 1;
    }

    /// Reads with every word `quoted`, if `quote` is true.
    #[inline]
    pub fn quoting<T>(&mut self, quote: bool, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.quoted;
        self.quoted |= quote;
        let result = read(self);
        self.quoted = outer;
        result
    }

    /// Runs a search that starts at `from` and may pass the end of the line, on the text up to `limit`.
    ///
    /// The search returns what it found, or else where it gave up. No block ends before that line does.
    pub fn look(
        &mut self,
        from: usize,
        limit: usize,
        search: impl FnOnce(&'a [u8]) -> Result<usize, usize>,
    ) -> Option<usize> {
        let spent = self.scanned > LOOKAHEAD_FACTOR * (self.horizon.max(from) - self.start + INLINE_REACH);
        let limit = if spent { limit.min(from + SHORT_REACH) } else { limit };
        let result = search(self.until(limit));
        let (Ok(reached) | Err(reached)) = result;
        self.scanned += reached.saturating_sub(from);
        self.horizon = self.horizon.max(reached + 1);
        result.ok()
    }

    /// Like `look`, for a search that reads to the limit when it fails.
    pub fn seek(&mut self, from: usize, limit: usize, search: impl FnOnce(&'a [u8]) -> Option<usize>) -> Option<usize> {
        self.look(from, limit, |bytes| search(bytes).ok_or(bytes.len()))
    }

    /// Like `seek`, for the end of an inline construct: on this line, or on the next two unless one is blank.
    pub fn near(&mut self, from: usize, limit: usize, search: impl Fn(&'a [u8]) -> Option<usize>) -> Option<usize> {
        self.look(from, limit.min(from + INLINE_REACH), |bytes| {
            if let Some(found) = search(&bytes[..bytes.len().min(from + SHORT_REACH)])
                && bytes[..found].line_end(from) == found
            {
                return Ok(found);
            }
            let mut end = bytes.line_end(from);
            for _ in 0..2 {
                let next = bytes.next_line(end);
                end = bytes.line_end(next);
                if bytes[next..end].trim_ascii().is_empty() {
                    break;
                }
            }
            search(&bytes[..end]).ok_or(end)
        })
    }

    /// Whether the block ends at the line start `at`, given that the caller's own state is the initial one.
    #[inline]
    pub fn ends_block(&self, at: usize, after_blank: bool) -> bool {
        let length = at - self.start;
        (after_blank && length > 0 || length >= 4096 || length >= 1024 && self.is_landmark(at))
            && self.depth == 0
            && self.gap == Gap::Edge
            && at >= self.horizon
    }

    /// Whether the block has run on for longer than any paragraph, as in a log, so that a line ends a sentence.
    #[inline]
    pub fn is_overlong(&self, at: usize) -> bool {
        let length = at - self.start;
        length >= 8 << 10 && self.depth == 0 && (length >= 32 << 10 || self.is_landmark(at))
    }

    /// Picks one line start in eight by the bytes before it, so that the choice survives edits further up.
    fn is_landmark(&self, at: usize) -> bool {
        self.bytes[at - 12..at].iter().map(|&byte| byte as usize).sum::<usize>() % 8 == 0
    }
}
