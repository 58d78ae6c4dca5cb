//! Reads a text block by block, and looks its words up.

use std::cell::RefCell;

use crate::check::detect::language::Passages;
use crate::check::detect::lexicon::{Entry, Lexicon, Occurrence};
use crate::check::detect::links::LinkCache;
use crate::check::detect::profile::ProfileSums;
use crate::model::{Link, Model, Token};
use crate::text::{self, Block, Case, Format, Gap, Place, Word};

pub(crate) struct Reader {
    pub model: Model,
    pub lexicon: Lexicon,
    pub block: Block,
    pub format: Format,
    /// One for each word of the block.
    pub occurrences: Vec<Occurrence>,
    /// Of the block.
    pub profile: ProfileSums,
    pub passages: Passages,
    links: RefCell<LinkCache>,
}

impl Reader {
    pub fn new(model: &Model) -> Self {
        let (lexicon, block, profile, passages, links) = Default::default();
        let (model, format) = (model.clone(), Format::PLAIN);
        Self { model, lexicon, block, format, occurrences: Vec::new(), profile, passages, links }
    }

    /// Reads the block at `start`, and returns where the next begins.
    pub fn read(&mut self, format: Format, text: &str, start: usize) -> usize {
        let end = text::read_block(format, text, start, &mut self.block);
        self.format = format;
        self.occurrences.clear();
        self.profile = ProfileSums::default();
        // The lookups have a loop of their own, in which their slow reads overlap.
        self.occurrences.extend(self.block.words.iter().map(|word| match word.respelled {
            true => self.lexicon.find(&self.model, self.block.spelling(text, word)),
            false => self.lexicon.find_ascii(&self.model, text, word.start as usize, word.end as usize),
        }));
        for (word, &occurrence) in self.block.words.iter().zip(&self.occurrences) {
            match word.place {
                Place::Code => self.profile.code += 1,
                _ => self.profile.count(word, self.lexicon.entry(occurrence), 1),
            }
        }
        Passages::read(self);
        end
    }

    /// Reads all of `text`, and calls `visit` after each block.
    pub fn read_all(&mut self, format: Format, text: &str, mut visit: impl FnMut(&Self)) {
        let mut start = 0;
        while start < text.len() {
            start = self.read(format, text, start);
            visit(self);
        }
    }

    /// Replaces `links` with those of the pairs.
    pub fn links(&self, pairs: &[[Token; 2]], links: &mut Vec<Link>) {
        self.links.borrow_mut().resolve(&self.model.ngrams, pairs, links);
    }

    /// Of the block's word at `index`.
    #[inline]
    pub fn entry(&self, index: usize) -> &Entry {
        self.lexicon.entry(self.occurrences[index])
    }

    /// The block's word at `index` without its clitic; `None` if markup hides where that begins.
    pub fn stem(&self, text: &str, index: usize) -> Option<Word> {
        let word = self.block.words[index];
        if self.occurrences[index].clitic.is_none() {
            return Some(word);
        }
        let (stem, _) = self.block.spelling(text, &word).rsplit_once('\'')?;
        text[word.range()].starts_with(stem).then_some(Word { end: word.start + stem.len() as u32, ..word })
    }
}

/// What the n-grams put for a gap; nothing where two words are neighbours.
#[inline]
pub(crate) fn marker(gap: Gap) -> Option<Token> {
    match gap {
        Gap::Space | Gap::Hyphen | Gap::Joint => None,
        Gap::Pause => Some(Token::PAUSE),
        Gap::Opaque => Some(Token::OPAQUE),
        Gap::Edge => Some(Token::EDGE),
    }
}

/// Whether the word has a capital that no start of a sentence explains.
#[inline]
pub(crate) fn is_capitalised(word: &Word) -> bool {
    (word.case == Case::Title) & (word.before != Gap::Edge)
}
