//! Adds up the evidence of a block's words, for each sentence and around each suspect.

use std::ops::Range;

use tracing::debug;

use super::markup::Classes;
use super::sums::{Class, LanguageSums, Tally};
use super::{Language, evidence};
use crate::check::detect::reader::Reader;
use crate::check::detect::suspect::Suspects;
use crate::text::{Gap, Place, Word};

/// Evidence that settles the language of a sentence in any file. A long run of misspellings reaches it one time in a
/// hundred.
const PLAIN: f32 = 12.0;
/// Evidence that is enough to count a sentence towards the language of its file.
pub(super) const CLEAR: f32 = 3.0;
/// What it says that a word is unknown at all. Only the first few count, since a poor speller makes many mistakes.
const BEING_UNKNOWN: f32 = -1.1;
const UNKNOWNS_COUNTED: i32 = 3;
/// Far into a foreign sentence the shapes of unknown words are not worth their time, and each counts for this.
const FAR: f32 = -PLAIN - 2.0;
const TYPICAL_UNKNOWN: f32 = -1.0;
/// Minus the log probability that the language changes between two words: after a space, at punctuation, and
/// between sentences. No more evidence than this crosses the gap.
const SWITCH_AT_SPACE: f32 = 7.0;
const SWITCH_AT_PAUSE: f32 = 4.0;
const SWITCH_AT_EDGE: f32 = 1.0;
/// One foreign word may be the misspelling, so two native words excuse it.
const LEAST_FRAME: f32 = -1.0;
/// How many words on each side of a suspect are heard.
const REACH: usize = 10;
/// Evidence is stored in steps of a quarter.
const STEPS: f32 = 4.0;
/// How much foreign text is kept to name its language by, and how much of a passage is logged.
pub(super) const SAMPLE_BYTES: usize = 400;
const LOGGED_WORDS: usize = 6;

/// What some words say of their own language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Passage {
    evidence: i8,
    pub(super) class: Class,
    tag: Option<Language>,
    /// The whole sentence is native, and not only some terms that it has borrowed.
    pub(super) has_native_frame: bool,
}

impl Passage {
    /// The log odds that the words are native, whatever the rest of the file is.
    pub fn evidence(self) -> f32 {
        f32::from(self.evidence) / STEPS
    }

    pub fn is_clearly_native(self) -> bool {
        self.evidence() >= CLEAR
    }

    /// The language that markup gives to the words, unless it is English.
    pub fn tag(self) -> Option<Language> {
        self.tag
    }

    /// Whether markup gives the words a language of their own.
    pub fn is_declared(self) -> bool {
        matches!(self.class, Class::Tagged | Class::Translation)
    }
}

/// A sentence, or as much of one as is of one class.
#[derive(Default)]
struct Run {
    words: Range<usize>,
    class: Class,
    tag: Option<Language>,
    tally: Tally,
    /// The evidence of the most native stretch that ends at the last word, and of any.
    native_stretch: (f32, f32),
    /// The sum of [`evidence::of_frame`].
    frame: f32,
}

impl Run {
    #[inline]
    fn add(&mut self, index: usize, evidence: f32, frame: f32, is_alien: bool) {
        // No evidence is NaN, so these need not be the slower `max`.
        let greater = |a: f32, b: f32| if a > b { a } else { b };
        self.words.end = index + 1;
        self.frame += frame;
        self.tally.evidence += evidence;
        self.tally.words += 1;
        self.tally.alien += i32::from(is_alien);
        self.native_stretch.0 = greater(self.native_stretch.0 + evidence, 0.0);
        self.native_stretch.1 = greater(self.native_stretch.1, self.native_stretch.0);
    }

    fn passage(&self, evidence: f32) -> Passage {
        let has_native_frame = self.frame > LEAST_FRAME && self.tally.words > self.tally.unknown;
        Passage { evidence: (evidence * STEPS).round() as i8, class: self.class, tag: self.tag, has_native_frame }
    }

    fn is_plainly_foreign(&self) -> bool {
        (self.tally.evidence <= -PLAIN && self.native_stretch.1 < PLAIN) || self.tally.alien == self.tally.words
    }
}

/// The evidence in one block.
#[derive(Default)]
pub(crate) struct Passages {
    /// For each entry of the lexicon, that of its spelling and of its frame; NaN until it is needed.
    of_entries: Vec<[f32; 2]>,
    /// For each word of the block.
    of_words: Vec<f32>,
    runs: Vec<Run>,
    /// Some run is plainly foreign, which most blocks can rule out at once.
    has_foreign: bool,
}

impl Passages {
    /// Weighs the block that the reader has just looked up, and takes plainly foreign words out of its profile.
    pub fn read(reader: &mut Reader) {
        let Reader {
            passages: Self { of_entries, of_words, runs, has_foreign },
            block,
            lexicon,
            occurrences,
            model,
            ..
        } = reader;
        of_entries.resize(lexicon.entries.len(), [f32::NAN; 2]);
        of_words.clear();
        of_words.resize(block.words.len(), 0.0);
        runs.clear();
        let (mut classes, mut has_ended, mut run) = (Classes::new(block), true, Run::default());
        for (index, (word, &occurrence)) in block.words.iter().zip(&*occurrences).enumerate() {
            if word.place == Place::Code {
                continue;
            }
            let (class, tag) = classes.of(word);
            if has_ended || word.before == Gap::Edge || (run.class, run.tag) != (class, tag) {
                let ended = std::mem::replace(&mut run, Run { words: index..index, class, tag, ..Run::default() });
                runs.extend((!ended.words.is_empty()).then_some(ended));
            }
            has_ended = word.after == Gap::Edge;
            let (entry, share) = (lexicon.entry(occurrence), evidence::share(word));
            let is_unknown = !entry.is_listed() && !entry.alien;
            let known = &mut of_entries[occurrence.entry as usize];
            let [mut own, frame] = match is_unknown && run.tally.evidence <= FAR {
                true => [TYPICAL_UNKNOWN, evidence::of_frame(entry, TYPICAL_UNKNOWN)],
                false if known[0].is_nan() => {
                    let own = evidence::of_spelling(model, entry, lexicon.spelling(entry));
                    *known = [own, evidence::of_frame(entry, own)];
                    *known
                }
                false => *known,
            };
            if is_unknown {
                run.tally.unknown += 1;
                run.tally.shapes += own * share;
                own += if run.tally.unknown <= UNKNOWNS_COUNTED { BEING_UNKNOWN } else { 0.0 };
            }
            of_words[index] = own * share;
            run.add(index, own * share, frame * share, entry.alien);
        }
        runs.extend((!run.words.is_empty()).then_some(run));
        *has_foreign = runs.iter().any(Run::is_plainly_foreign);
        for run in reader.passages.runs.iter().filter(|run| run.is_plainly_foreign()) {
            for index in run.words.clone().filter(|&index| reader.block.words[index].place != Place::Code) {
                let entry = reader.lexicon.entry(reader.occurrences[index]);
                reader.profile.count(&reader.block.words[index], entry, -1);
            }
        }
    }

    /// Adds what the reader's block says of the language of its file.
    pub fn note(reader: &Reader, text: &str, suspects: &mut Suspects) {
        let (block, sums): (_, &mut LanguageSums) = (&reader.block, &mut suspects.profile.language);
        if block.range.start == 0 {
            sums.declare(reader.format, text);
        }
        for run in &reader.passages.runs {
            sums.count(run.class, &run.tally);
            let spellings = block.words[run.words.clone()].iter().filter(|word| word.place != Place::Code);
            let mut spellings = spellings.map(|word| block.spelling(text, word));
            if run.is_plainly_foreign() {
                let start = || spellings.clone().take(LOGGED_WORDS).collect::<Vec<_>>().join(" ");
                debug!("passed over \"{}\": its words are of another language", start());
            }
            while run.tally.is_foreign_text()
                && suspects.foreign_sample.len() < SAMPLE_BYTES
                && let Some(spelling) = spellings.next()
            {
                suspects.foreign_sample.extend([&spelling[..spelling.floor_char_boundary(SAMPLE_BYTES)], " "]);
            }
        }
    }

    /// Each sentence of the block, with the indexes of its words and of any code among them.
    pub fn iter(&self) -> impl Iterator<Item = (Range<usize>, Passage)> {
        self.runs.iter().map(|run| (run.words.clone(), run.passage(run.tally.evidence)))
    }

    /// Whether the block's words from `first` to `last` are foreign in any file, and so need no more work.
    /// `cursor` starts at 0 and keeps the place, for questions in the order of the text.
    #[inline]
    pub fn is_plainly_foreign(&self, first: usize, last: usize, cursor: &mut usize) -> bool {
        if !self.has_foreign {
            return false;
        }
        *cursor += self.runs[*cursor..].iter().take_while(|run| run.words.end <= first).count();
        self.runs[*cursor..].iter().take_while(|run| run.words.start <= last).all(Run::is_plainly_foreign)
    }

    /// What the word at `index` and its neighbours say, by the best paths through a hidden Markov model of two
    /// states. So a quoted title does not decide the language of the sentence around it.
    pub fn around(&self, words: &[Word], index: usize) -> Passage {
        let at = self.runs.partition_point(|run| run.words.end <= index);
        let Some(class) = self.runs.get(at).map(|run| run.class) else { return Passage::default() };
        let is_alike = |run: &&Run| run.class == class;
        let start = self.runs[..=at].iter().rev().take(REACH).take_while(is_alike).last().map(|run| run.words.start);
        let end = self.runs[at..].iter().take(REACH).take_while(is_alike).last().map(|run| run.words.end);
        let before = start.unwrap_or(index).max(index.saturating_sub(REACH))..index;
        let after = index + 1..end.unwrap_or(index).min(index + 1 + REACH);
        let carry = |so_far: f32, at: usize, gap: Gap| {
            let most = match gap {
                _ if words[at].place == Place::Code => return so_far,
                Gap::Space | Gap::Hyphen | Gap::Joint => SWITCH_AT_SPACE,
                Gap::Pause | Gap::Opaque => SWITCH_AT_PAUSE,
                Gap::Edge => SWITCH_AT_EDGE,
            };
            (so_far + self.of_words[at]).clamp(-most, most)
        };
        let left = before.fold(0.0, |so_far, at| carry(so_far, at, words[at].after));
        let right = after.rev().fold(0.0, |so_far, at| carry(so_far, at, words[at].before));
        self.runs[at].passage(left + self.of_words[index] + right)
    }
}
