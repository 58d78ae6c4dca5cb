//! Counts the words of a run of blocks.

use serde::{Deserialize, Serialize};

use super::Usage;
use crate::check::detect::identifiers::{identifier_at, identifier_key};
use crate::check::detect::profile::ProfileSums;
use crate::check::detect::reader::{Reader, is_capitalised};
use crate::check::detect::suspect::{SETTLED_IN_CODE, Suspect};
use crate::model::Token;
use crate::text::{Gap, Place};

/// What one part of a file adds to the counts. Its saved form is enough to take that out again.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct PartCounts {
    pub(super) profile: ProfileSums,
    /// `files` is left at zero, since it depends on the file's other parts.
    pub(super) words: Vec<(Token, Usage)>,
    /// One line for each of the words that is outside the vocabulary.
    #[serde(skip)]
    spellings: String,
    /// Runs of words in which each two neighbours are a bigram, with a marker between runs.
    phrases: Vec<Token>,
    pub(super) declarations: Vec<u32>,
    /// The identifiers of several parts in documents and examples.
    pub(super) mentions: Vec<u32>,
}

impl PartCounts {
    /// Its distinct words.
    pub fn tokens(&self) -> impl Iterator<Item = Token> {
        self.words.iter().map(|&(token, _)| token)
    }

    /// A test for the suspects that this part's own code settles, whatever the rest of the workspace holds.
    pub fn settles(&self) -> impl Fn(&Suspect) -> bool + use<> {
        let settled = self.words.iter().filter(|(_, usage)| usage.code >= SETTLED_IN_CODE);
        let settled: foldhash::HashMap<_, _> = settled.copied().collect();
        move |suspect| settled.get(&suspect.token).is_some_and(|&usage| suspect.is_settled_by(usage))
    }

    pub(super) fn spellings(&self) -> impl Iterator<Item = (Token, &str)> {
        self.tokens().filter(|token| token.is_oov()).zip(self.spellings.split_terminator('\n'))
    }

    pub(super) fn pairs(&self) -> impl Iterator<Item = [Token; 2]> {
        let neighbours = self.phrases.windows(2).map(|pair| [pair[0], pair[1]]);
        neighbours.filter(|[first, second]| !first.is_marker() && !second.is_marker())
    }
}

/// Builds [`PartCounts`] from the blocks of one [`Reader`].
#[derive(Default)]
pub(crate) struct Counter {
    counts: PartCounts,
    /// For each entry of the lexicon, its place in `counts.words`, counted from 1.
    rows: Vec<u32>,
    /// The entries that have a row.
    entries: Vec<u32>,
}

impl Counter {
    /// Adds the reader's block.
    pub fn count(&mut self, reader: &Reader) {
        let Self { counts, rows, entries } = self;
        counts.profile.add(&reader.profile, 1);
        rows.resize(reader.lexicon.entries.len(), 0);
        let (words, is_document) = (&reader.block.words, reader.format.is_prose());
        let (mut is_in_phrase, mut cursor) = (false, 0);
        for (index, (word, occurrence)) in words.iter().zip(&reader.occurrences).enumerate() {
            let row = &mut rows[occurrence.entry as usize];
            if *row == 0 {
                let entry = reader.entry(index);
                entries.push(occurrence.entry);
                counts.words.push((entry.token, Usage::default()));
                if entry.token.is_oov() {
                    counts.spellings.extend([reader.lexicon.spelling(entry), "\n"]);
                }
                *row = counts.words.len() as u32;
            }
            let (token, usage) = &mut counts.words[*row as usize - 1];
            if word.place == Place::Code {
                usage.code += 1;
                usage.declared += u32::from(word.declared);
                let is_mention = (is_document | word.quoted) & (word.after == Gap::Joint);
                if (word.declared | is_mention) & (word.before != Gap::Joint) {
                    let parts = identifier_at(words, index);
                    let keys = if word.declared { &mut counts.declarations } else { &mut counts.mentions };
                    keys.extend((parts.start == index).then(|| identifier_key(reader, parts)));
                }
                is_in_phrase = false;
                continue;
            }
            *if word.place == Place::String { &mut usage.strings } else { &mut usage.prose } += 1;
            usage.capitalised += u32::from(is_capitalised(word));
            // No decision reads the bigrams of another language.
            let is_bigram = matches!(word.after, Gap::Space | Gap::Hyphen)
                && occurrence.clitic.is_none()
                && index + 1 < words.len()
                && !reader.passages.is_plainly_foreign(index, index, &mut cursor);
            if is_bigram {
                if !is_in_phrase {
                    counts.phrases.extend([Token::EDGE, *token]);
                }
                counts.phrases.push(reader.entry(index + 1).token);
            }
            is_in_phrase = is_bigram;
        }
    }

    /// The counts of the blocks since the last call.
    pub fn take(&mut self) -> PartCounts {
        self.entries.drain(..).for_each(|entry| self.rows[entry as usize] = 0);
        // The next part is likely to need as much room.
        let PartCounts { words, phrases, .. } = &self.counts;
        let (words, phrases) = (Vec::with_capacity(words.len()), Vec::with_capacity(phrases.len()));
        std::mem::replace(&mut self.counts, PartCounts { words, phrases, ..PartCounts::default() })
    }
}
