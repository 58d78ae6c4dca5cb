//! The languages that markup declares for the words of a block.

use super::Language;
use super::sums::Class;
use crate::text::{Block, Declared, Word};

/// Gives the classes of a block's words, in order, in one pass over its declared spans.
pub(super) struct Classes<'a> {
    block: &'a Block,
    next: usize,
    /// The spans around the last word, outermost first.
    open: Vec<Span>,
}

struct Span {
    end: usize,
    /// `None` for English, and for a tag that names no human language.
    declares: Option<(Class, Option<Language>)>,
}

impl<'a> Classes<'a> {
    pub fn new(block: &'a Block) -> Self {
        Self { block, next: 0, open: Vec::new() }
    }

    /// With the language, if the class is [`Class::Tagged`].
    #[inline]
    pub fn of(&mut self, word: &Word) -> (Class, Option<Language>) {
        let start = word.start as usize;
        while let Some(span) = self.block.languages.get(self.next).filter(|span| span.range.start <= start) {
            let declares = match &span.language {
                Declared::Translation => Some((Class::Translation, None)),
                Declared::Tag(tag) => {
                    Language::of_tag(tag).filter(|one| !one.is_english()).map(|one| (Class::Tagged, Some(one)))
                }
            };
            self.open.push(Span { end: span.range.end, declares });
            self.next += 1;
        }
        while self.open.pop_if(|span| span.end <= start).is_some() {}
        self.open.last().and_then(|span| span.declares).unwrap_or((Class::of(word.place), None))
    }
}
