//! Judges the language of each suspect, with what its file's text, path and markup say as the prior.

use tracing::debug;

use super::passage::CLEAR;
use super::sums::{Class, LanguageProfile, Words};
use super::{Language, Passage, slips};
use crate::check::Options;
use crate::check::candidates::Finder;
use crate::check::detect::suspect::{Suspect, Suspects, Suspicion};
use crate::model::Token;
use crate::text::Place;

/// Every file starts with this many native words to its credit, and a fraction of a foreign one.
const ASSUMED: Words = Words { native: 4.0, foreign: 0.1 };
/// How many words a language in the path or the file's head counts for, and one on the passage itself.
const NAMED_WORDS: f32 = 12.0;
const TAGGED_WORDS: f32 = 100.0;
/// A name counts for nothing once so many native words stand against it, and ten times as many as for it.
const DISPROVING_WORDS: f32 = 8.0;
/// A class of text with fewer words than this makes up the number from the file's other classes.
const BORROWED_WORDS: f32 = 10.0;
/// A flag on a foreign word is far likelier than one on a native word, so a fifth of foreign text tips a lone word.
const BIAS: f32 = -0.7;
/// The prior never outweighs a few plain words.
const MOST_ODDS: f32 = 4.0;
/// From these odds a file is native, and a sentence in it is foreign only if correcting it fails.
const NATIVE_FILE: f32 = 1.5;
/// Below these odds a file is foreign, and its sentences are not tried as badly spelt ones.
const FOREIGN_FILE: f32 = -1.5;
/// With fewer foreign words than this and no name, one badly spelt sentence could pass for the whole file.
pub(super) const FEW_WORDS: f32 = 12.0;
/// A model with fewer words cannot tell from a word or two what its language looks like.
const LEAST_VOCABULARY: usize = 1000;
/// In a native file, one class of text needs this many foreign words to have a language of its own.
const MANY_WORDS: f32 = 30.0;
/// The least evidence around a word for it to be changed unasked: about one plain word more than its own.
const SURE_EVIDENCE: f32 = 0.5;
/// Native text in a foreign file is mostly quoted, and the counts of the foreign words mislead the choice between real
/// words. So a wrong word there needs the confidence of low sensitivity.
const LEAST_IF_QUOTED: f32 = 0.9;
/// The log frequency from which a part of an identifier shows that the whole is native.
const COMMON_PART: f32 = -10.0;

/// What a file says of one class of its text.
#[derive(Clone, Copy)]
struct Prior {
    /// The log odds that a sentence is native.
    odds: f32,
    is_well_founded: bool,
}

/// Judges the language of one file's suspects.
#[derive(Clone, Copy)]
pub(crate) struct FileLanguage {
    profile: LanguageProfile,
    hint: Option<Language>,
}

impl FileLanguage {
    pub fn new(profile: LanguageProfile, options: &Options) -> Self {
        Self { profile, hint: options.language_hint }
    }

    /// Those of one sentence's suspects that are in the model's language.
    pub fn native<'a>(
        &self,
        finder: &Finder,
        suspects: &'a Suspects,
        sentence: &'a [Suspect],
    ) -> impl Iterator<Item = &'a Suspect> {
        let (mut resists_correction, mut all_slips, mut mostly_slips) = (None, None, None);
        let knows_its_language = finder.model.vocabulary.size() >= LEAST_VOCABULARY;
        sentence.iter().filter(move |suspect| {
            let (prior, evidence) = (self.prior(suspect.passage), suspect.passage.evidence());
            let reason = if suspect.word.place == Place::Code {
                self.is_foreign_name(finder, suspect)
                    .then_some("it is a name in code that is written in another language")
            } else if prior.odds >= NATIVE_FILE {
                ((evidence <= -CLEAR || !suspect.passage.has_native_frame)
                    && *resists_correction.get_or_insert_with(|| slips::resists_correction(finder, suspects, sentence)))
                .then_some("its sentence is in another language")
            } else {
                let has_slips = |share| slips::has_slips(finder, suspects, sentence, share);
                let mut is_badly_spelt = || match prior.is_well_founded {
                    // Among foreign text, every unknown word must be a slip.
                    true => prior.odds >= FOREIGN_FILE && *all_slips.get_or_insert_with(|| has_slips(1.0)),
                    false => !knows_its_language || *mostly_slips.get_or_insert_with(|| has_slips(slips::BADLY_SPELT)),
                };
                (self.leans_foreign(suspect.passage) && !is_badly_spelt())
                    .then_some("the text around it, or its path or markup, shows another language")
            };
            reason.inspect(|reason| debug!("passed over \"{}\": {reason}", suspects.spelling(suspect))).is_none()
        })
    }

    /// Whether the suspect's sentence and its file are in the model's language beyond doubt.
    pub fn is_surely_native(&self, suspect: &Suspect) -> bool {
        self.is_native()
            && self.prior(suspect.passage).odds >= NATIVE_FILE
            && suspect.passage.evidence() >= SURE_EVIDENCE
    }

    /// Whether the file's prose and comments are in the model's language.
    pub fn is_native(&self) -> bool {
        odds(self.words(&[Class::Prose, Class::Comment])) >= NATIVE_FILE && !self.profile.has_much_other_script
    }

    /// Whether the passage is likelier to be foreign than native, in this file.
    pub fn leans_foreign(&self, passage: Passage) -> bool {
        let odds = self.prior(passage).odds;
        odds + passage.evidence() < 0.0 || (odds < 0.0 && !passage.has_native_frame)
    }

    /// The least confidence at which the suspect is reported, whatever the sensitivity.
    pub fn least_confidence(&self, suspect: &Suspect) -> f32 {
        let is_quoted = suspect.suspicion == Suspicion::RealWord && self.prior(suspect.passage).odds < 0.0;
        if is_quoted { LEAST_IF_QUOTED } else { 0.0 }
    }

    /// The language that the file's head or path gives to the passage.
    pub fn named(&self, passage: Passage) -> Option<Language> {
        let declared = self.profile.declared;
        match passage.class {
            Class::Tagged => None,
            Class::Translation => declared.translation.or(self.hint),
            // Templates say English whatever is put in them.
            _ => declared.main.filter(|main| !main.is_english()).or(self.hint),
        }
    }

    /// The index of the dictionary that most of the file is written in.
    pub fn main_dictionary(&self) -> Option<usize> {
        self.profile.main_dictionary
    }

    /// Whether more of the file is in languages that have no dictionary than in those that have.
    pub fn is_mostly_unchecked(&self) -> bool {
        self.profile.is_mostly_unchecked
    }

    fn prior(&self, passage: Passage) -> Prior {
        let named = match self.named(passage) {
            _ if passage.class == Class::Tagged => TAGGED_WORDS,
            Some(language) if language.is_english() => 0.0,
            // Comments in files of translations are mostly English, and `ast/` and `is.js` are no languages.
            Some(_) if passage.class == Class::Comment => 0.0,
            // What is not in its script is not in that language.
            Some(_) if self.profile.is_in_other_script => 0.0,
            Some(_) if passage.class == Class::Translation => TAGGED_WORDS,
            Some(_) => NAMED_WORDS,
            None => 0.0,
        };
        let own = self.profile.words[passage.class as usize];
        let all = if passage.is_declared() { own } else { self.words(&[Class::Prose, Class::Comment, Class::String]) };
        let is_disproved = all.native >= DISPROVING_WORDS.max(all.foreign * 10.0);
        let named = if is_disproved { 0.0 } else { named };
        let others = Words { native: all.native - own.native, foreign: all.foreign - own.foreign };
        let wanted = (BORROWED_WORDS - own.native - own.foreign).max(0.0);
        let borrowed = (wanted / (others.native + others.foreign + 1.0)).min(1.0);
        let foreign = own.foreign + others.foreign * borrowed + named;
        let odds = odds(Words { native: own.native + others.native * borrowed, foreign });
        // A few lines of jargon among the comments or strings of a native file are not a language.
        let odds = if is_disproved && own.foreign < MANY_WORDS { odds.max(NATIVE_FILE) } else { odds };
        Prior { odds, is_well_founded: all.foreign + named >= FEW_WORDS }
    }

    fn words(&self, classes: &[Class]) -> Words {
        let words = classes.iter().map(|&class| self.profile.words[class as usize]);
        Words { native: words.clone().map(|one| one.native).sum(), foreign: words.map(|one| one.foreign).sum() }
    }

    /// Where prose and comments are foreign, so are names, unless another part is a common native word.
    fn is_foreign_name(&self, finder: &Finder, suspect: &Suspect) -> bool {
        // A name that is not declared may stand inside a string: `<variable-d-environnement>`.
        let classes = [Class::Prose, Class::Comment, Class::String];
        let words = self.words(if suspect.word.declared { &classes[..2] } else { &classes });
        let is_common =
            |part: Token| !part.is_marker() && !part.is_oov() && finder.model.vocabulary.frequency(part) > COMMON_PART;
        words.foreign >= FEW_WORDS.max(words.native) && !is_common(suspect.left()) && !is_common(suspect.right())
    }
}

fn odds(Words { native, foreign }: Words) -> f32 {
    (((native + ASSUMED.native) / (foreign + ASSUMED.foreign)).ln() + BIAS).clamp(-MOST_ODDS, MOST_ODDS)
}
