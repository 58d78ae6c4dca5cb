//! Reads a corpus into sentences of numbered words, through the readers that check text.

use std::hash::BuildHasher;
use std::path::PathBuf;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::{Progress, TrainError, sources};
use crate::check::detect::sentence::{Slot, for_each_sentence};
use crate::check::fold;
use crate::model::Token;
use crate::text::{self, Block, Case, Format, Gap, Place};

/// Shorter sentences may repeat between sources by chance, and shorter strings are seldom sentences.
const SHORT_SENTENCE: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Register {
    Technical,
    General,
}

/// In how many sources a word is used, and how.
#[derive(Clone, Copy, Default)]
pub(super) struct Spread {
    pub prose: u32,
    pub code: u32,
    pub lower: u32,
    /// In mid-sentence.
    pub title: u32,
    pub upper: u32,
}

/// Until there is a vocabulary, a token is a marker or else a place in `spellings`.
#[derive(Default)]
pub(super) struct Corpus {
    /// Folded.
    pub spellings: Vec<String>,
    pub spreads: Vec<Spread>,
    places: HashMap<String, usize>,
    /// For each register, the distinct sentences, each ending in [`Token::EDGE`].
    pub sentences: [Vec<Token>; 2],
    seen: HashSet<u64>,
    pub sources: usize,
}

impl Corpus {
    pub fn read(technical: &[PathBuf], general: &[PathBuf], progress: &dyn Progress) -> Result<Self, TrainError> {
        let mut listed = Vec::new();
        for (paths, register) in [(technical, Register::Technical), (general, Register::General)] {
            listed.extend(sources::list(paths)?.into_iter().map(|files| (files, register)));
        }
        progress.begin("Reading the corpus", listed.iter().map(|(files, _)| files.len() as u64).sum());
        let mut corpus = Self { sources: listed.len(), ..Self::default() };
        for batch in listed.chunks(64) {
            let read = batch.par_iter().map(|(files, _)| Self::read_source(files, progress));
            for (source, (_, register)) in read.collect::<Result<Vec<_>, _>>()?.into_iter().zip(batch) {
                corpus.absorb(&source, *register);
            }
        }
        Ok(corpus)
    }

    pub fn spread(&self, word: &str) -> Spread {
        self.places.get(word).map(|&place| self.spreads[place]).unwrap_or_default()
    }

    /// How often each of `spellings` is in the sentences.
    pub fn counts(&self) -> Vec<u32> {
        let mut counts = vec![0; self.spellings.len()];
        self.sentences.iter().flatten().filter_map(|&token| place_of(token)).for_each(|place| counts[place] += 1);
        counts
    }

    fn read_source(files: &[PathBuf], progress: &dyn Progress) -> Result<Self, TrainError> {
        let mut source = Self::default();
        for file in files {
            if let Some((text, format)) = sources::read(file, progress)? {
                source.read_text(&text, format);
            }
            progress.advance();
        }
        Ok(source)
    }

    fn read_text(&mut self, text: &str, format: Format) {
        let (mut block, mut slots, mut tokens, mut folded) = (Block::default(), Vec::new(), Vec::new(), String::new());
        let mut start = 0;
        while start < text.len() {
            start = text::read_block(format, text, start, &mut block);
            tokens.clear();
            for word in &block.words {
                let spelling = block.spelling(text, word);
                if word.respelled {
                    folded = fold(spelling);
                } else {
                    folded.replace_range(.., spelling);
                    folded.make_ascii_lowercase();
                }
                let place = self.place(&folded);
                tokens.push(Token::of_rank(place as u32));
                let spread = &mut self.spreads[place];
                match (word.place, word.case) {
                    (Place::Code | Place::String, _) => spread.code = 1,
                    (_, Case::Lower) => (spread.prose, spread.lower) = (1, 1),
                    (_, Case::Title) if word.before == Gap::Edge => spread.prose = 1,
                    (_, Case::Title) => (spread.prose, spread.title) = (1, 1),
                    (_, Case::Upper) => (spread.prose, spread.upper) = (1, 1),
                }
            }
            let is_string =
                |slot: &Slot| slot.word.is_some_and(|index| block.words[index as usize].place == Place::String);
            for_each_sentence(
                &block.words,
                &mut slots,
                |index| (tokens[index], None),
                |slots| {
                    if slots.len() > SHORT_SENTENCE + 2 || !slots.iter().any(is_string) {
                        self.keep_once(slots[1..].iter().map(|slot| slot.token), Register::Technical, 0);
                    }
                },
            );
        }
    }

    fn place(&mut self, folded: &str) -> usize {
        self.places.get(folded).copied().unwrap_or_else(|| {
            self.places.insert(folded.to_owned(), self.spellings.len());
            self.spellings.push(folded.to_owned());
            self.spreads.push(Spread::default());
            self.spellings.len() - 1
        })
    }

    /// Boilerplate would otherwise count as often as it is pasted.
    fn keep_once(&mut self, sentence: impl Iterator<Item = Token>, register: Register, free_up_to: usize) {
        let kept = &mut self.sentences[register as usize];
        let start = kept.len();
        kept.extend(sentence);
        let hash = foldhash::quality::FixedState::default().hash_one(&kept[start..]);
        if kept.len() - start > free_up_to && !self.seen.insert(hash) {
            kept.truncate(start);
        }
    }

    fn absorb(&mut self, source: &Self, register: Register) {
        let places: Vec<usize> = source.spellings.iter().map(|word| self.place(word)).collect();
        for (&place, more) in places.iter().zip(&source.spreads) {
            let own = &mut self.spreads[place];
            own.prose += more.prose;
            own.code += more.code;
            own.lower += more.lower;
            own.title += more.title;
            own.upper += more.upper;
        }
        let renumber = |&token: &Token| place_of(token).map_or(token, |place| Token::of_rank(places[place] as u32));
        for sentence in source.sentences[0].split_inclusive(|&token| token == Token::EDGE) {
            self.keep_once(sentence.iter().map(renumber), register, SHORT_SENTENCE);
        }
    }
}

/// `None` for a marker.
pub(super) fn place_of(token: Token) -> Option<usize> {
    token.0.checked_sub(Token::MARKERS).map(|place| place as usize)
}
