//! Counts the words of files and notes their suspects, in one pass.

use foldhash::HashSet;

use crate::check::counts::{Counts, Usage};
use crate::check::detect::reader::{Reader, is_capitalised};
use crate::check::detect::sentence::for_each_identifier;
use crate::check::detect::suspect::{SETTLED_IN_CODE, Suspects, Suspicion};
use crate::check::detect::{Detector, identifier_key};
use crate::model::{Model, Token};
use crate::text::{Format, Gap, Place};

const PAIRS_AT_ONCE: usize = 1 << 16;

/// Counts the words of many files. Use one for each thread: it gets quicker as it goes.
pub struct Learner {
    reader: Reader,
    detector: Detector,
    tally: Tally,
}

#[derive(Default)]
struct Tally {
    counts: Counts,
    /// One for each entry of the lexicon.
    words: Vec<WordTally>,
    file: u32,
    /// The words that this file alone settles.
    settled: HashSet<Token>,
    /// Bigrams that wait to be counted together, so that their cache misses overlap.
    pairs: Vec<[Token; 2]>,
}

#[derive(Clone, Copy, Default)]
struct WordTally {
    usage: Usage,
    last_file: u32,
    code_in_file: u32,
}

impl Learner {
    pub fn new(model: &Model) -> Self {
        Self { reader: Reader::new(model), detector: Detector::default(), tally: Tally::default() }
    }

    /// Counts a file and notes its suspects, which stay valid whatever happens to other files' counts.
    pub fn learn(&mut self, text: &str, format: Format) -> Suspects {
        let mut suspects = Suspects { checksum: crc32fast::hash(text.as_bytes()), ..Suspects::new(format) };
        self.tally.start_file();
        self.reader.read_all(format, text, |reader| {
            self.tally.count(reader);
            self.detector.detect(reader, text, &mut suspects);
        });
        let settled = &self.tally.settled;
        suspects.compacted(|suspect| suspect.suspicion != Suspicion::NonWord || !settled.contains(&suspect.token))
    }

    /// Counts a file that will not be checked. Quicker than `learn`.
    pub fn count(&mut self, text: &str, format: Format) {
        self.tally.start_file();
        self.reader.read_all(format, text, |reader| self.tally.count(reader));
    }

    pub fn finish(mut self) -> Counts {
        self.tally.count_pairs();
        let Tally { mut counts, words, .. } = self.tally;
        counts.words.reserve(words.len());
        for (entry, word) in self.reader.lexicon.entries.iter().zip(words) {
            let usage = counts.words.entry(entry.token).or_default();
            *usage = usage.combine(word.usage, u32::saturating_add);
            if entry.token.is_oov() {
                counts.note_spelling(entry.token, self.reader.lexicon.spelling(entry));
            }
        }
        counts
    }
}

impl Tally {
    fn start_file(&mut self) {
        self.file += 1;
        self.settled.clear();
    }

    fn count_pairs(&mut self) {
        self.pairs.drain(..).for_each(|pair| *self.counts.pairs.entry(pair).or_default() += 1);
    }

    fn count(&mut self, reader: &Reader) {
        self.counts.profile.add(&reader.profile, 1);
        self.words.resize(reader.lexicon.entries.len(), WordTally::default());
        let words = &reader.block.words;
        for (index, (word, occurrence)) in words.iter().zip(&reader.occurrences).enumerate() {
            let tally = &mut self.words[occurrence.entry as usize];
            if tally.last_file != self.file {
                (tally.last_file, tally.code_in_file) = (self.file, 0);
                tally.usage.files += 1;
            }
            if word.place == Place::Code {
                tally.usage.code += 1;
                tally.usage.declared += u32::from(word.declared);
                tally.code_in_file += 1;
                if tally.code_in_file == SETTLED_IN_CODE {
                    self.settled.insert(reader.entry(index).token);
                }
                continue;
            }
            *if word.place == Place::String { &mut tally.usage.strings } else { &mut tally.usage.prose } += 1;
            tally.usage.capitalised += u32::from(is_capitalised(word));
            if matches!(word.after, Gap::Space | Gap::Hyphen) && occurrence.clitic.is_none() && index + 1 < words.len()
            {
                self.pairs.push([reader.entry(index).token, reader.entry(index + 1).token]);
            }
        }
        if self.pairs.len() >= PAIRS_AT_ONCE {
            self.count_pairs();
        }
        for_each_identifier(words, |parts| {
            if words[parts.start].declared {
                *self.counts.declarations.entry(identifier_key(reader, parts)).or_default() += 1;
            }
        });
    }
}
