//! What a reader hands to the checker.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::LanguageSpan;

/// The kind of span that a word stands in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Place {
    Prose,
    /// Comments, doc comments and docstrings.
    Comment,
    String,
    /// Source code, inline code, and tokens in any span that are shaped like identifiers.
    Code,
}

/// The letter case of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Case {
    Lower,
    /// A capital, then no other.
    Title,
    /// Two or more letters, all capitals.
    Upper,
}

/// What stands directly beside a word, on one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gap {
    /// White space and then another word. A wrapped line, its comment leader and emphasis count as white space.
    Space,
    /// One hyphen and then another word.
    Hyphen,
    /// Another part of the same identifier.
    Joint,
    /// Punctuation inside a sentence: a comma, semicolon, colon, dash, slash, bracket or quote.
    Pause,
    /// Something that fills a word's slot without being one: a number, inline code, a URL, a placeholder.
    Opaque,
    /// The start or end of a sentence, paragraph, heading, cell, comment, string or identifier.
    Edge,
}

/// A word, or one part of an identifier.
///
/// When `after` is `Space`, `Hyphen` or `Joint`, the next word of the block is that neighbour, and its
/// `before` is the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word {
    pub start: u32,
    pub end: u32,
    pub place: Place,
    pub case: Case,
    pub before: Gap,
    pub after: Gap,
    /// The word is part of a name that is defined here, and not merely used.
    pub declared: bool,
    /// An automatic fix could break something or change an example: the word is in a code block or inline code
    /// (whatever its place within that code), in a reference label, or split by markup.
    pub quoted: bool,
    /// The source is not simply ASCII letters and `'`, so the block holds the word's spelling.
    pub respelled: bool,
}

impl Word {
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The words between two points at which a reader can start afresh.
#[derive(Debug, Default)]
pub struct Block {
    /// The bytes of the text that were read.
    pub range: Range<usize>,
    pub words: Vec<Word>,
    /// The passages whose language is declared. One that lies inside another comes after it.
    pub languages: Vec<LanguageSpan>,
    /// Some text lay past [`super::MAX_NESTING`].
    pub too_deep: bool,
    /// Where the words start that have turned out to be pieces or variables.
    pub(super) left_alone: Vec<u32>,
    /// Where the lone letters of comments are.
    pub(super) lone_letters: Vec<u32>,
    /// The spellings of respelled words, one after another.
    spellings: String,
    /// For each respelled word, in order: its start in the text, and its place in `spellings`.
    respelled: Vec<(u32, Range<usize>)>,
}

impl Block {
    /// The word as its reader sees it: composed, with a plain apostrophe, without markup, ligatures or soft hyphens.
    #[inline]
    pub fn spelling<'a>(&'a self, text: &'a str, word: &Word) -> &'a str {
        if word.respelled
            && let Ok(index) = self.respelled.binary_search_by_key(&word.start, |(start, _)| *start)
        {
            return &self.spellings[self.respelled[index].1.clone()];
        }
        &text[word.range()]
    }

    pub(super) fn clear(&mut self) {
        self.languages.clear();
        self.left_alone.clear();
        self.lone_letters.clear();
        self.words.clear();
        self.too_deep = false;
        self.spellings.clear();
        self.respelled.clear();
    }

    /// Removes the words that are left alone. Each still fills its slot in the sentence.
    pub(super) fn drop_left_alone(&mut self) {
        if self.left_alone.is_empty() {
            return;
        }
        self.left_alone.sort_unstable();
        let is_dropped = |word: &Word| word.place != Place::Code && self.left_alone.binary_search(&word.start).is_ok();
        let unlink = |gap: &mut Gap| {
            if matches!(gap, Gap::Space | Gap::Hyphen) {
                *gap = Gap::Opaque;
            }
        };
        for index in 1..self.words.len() {
            if is_dropped(&self.words[index - 1]) || is_dropped(&self.words[index]) {
                unlink(&mut self.words[index - 1].after);
                unlink(&mut self.words[index].before);
            }
        }
        self.words.retain(|word| !is_dropped(word));
    }

    /// Gives the last word, if it is the one at `start`, a spelling that differs from its source.
    pub(super) fn respell(&mut self, start: usize, spelling: impl Iterator<Item = char>) {
        let Some(word) = self.words.last_mut().filter(|word| word.start as usize == start) else { return };
        let from = self.spellings.len();
        self.spellings.extend(spelling);
        // Letters before the combining marks are composed already, and hold no ligature.
        if self.spellings[from..].chars().any(|c| c >= '\u{300}') {
            for c in self.spellings.split_off(from).nfc() {
                match c {
                    'ﬀ'..='ﬆ' => self.spellings.extend([c].into_iter().nfkc()),
                    _ => self.spellings.push(c),
                }
            }
        }
        self.respelled.push((word.start, from..self.spellings.len()));
        word.respelled = true;
    }
}
