//! What the workspace settles about a word, before or in spite of the classifier.

use super::Classifier;
use super::features::Evidence;
use crate::check::candidates::ranking::Ranked;
use crate::check::candidates::{Candidate, Depth};
use crate::check::counts::Usage;
use crate::check::detect::language::unaccented;
use crate::check::detect::reader::is_capitalised;
use crate::check::detect::suspect::{SETTLED_IN_CODE, Suspect, Suspicion};
use crate::model::Traits;
use crate::text::{Case, Place};

/// An identifier that is not declared belongs to some library if it has more other uses than this.
const STRAY_USES: u32 = 1;
/// How often the workspace must use the correction of such an identifier: more than chance would give.
const CORRECTION_USES: u32 = 5;
/// A name in an example is reported with no help from the workspace from this confidence, that of `low` sensitivity.
const PLAIN_TYPO: f32 = 0.9;
/// A word that is this likely to be a slip stays unknown, however often prose uses it.
const LINGERING_SUSPICION: f32 = 0.1;
/// A file with this share of names, and this log of its words, is a list of people or places. Pages of credits and
/// references have up to a half.
const NAME_LIST: (f32, f32) = (0.6, 4.0);
/// What makes a slip plain: it is at least as likely as a dropped letter, in a common word of some length.
const PLAIN_SLIP: f32 = -5.5;
const PLAIN_FREQUENCY: f32 = -11.0;
const PLAIN_LETTERS: u8 = 6;
/// Prose that uses a word more often than this speaks of the code, or of a product.
const HIDDEN_USES: u32 = 8;

/// Whether a word's other uses make it the workspace's own. `confidence` is that of its being a slip.
///
/// Prose alone needs many uses in many files to establish a word, since a poor speller repeats mistakes.
pub(crate) fn is_established(others: Usage, confidence: f32) -> bool {
    let is_common = others.total() >= 8 && (others.files >= 3 || others.capitalised >= 4);
    (is_common && confidence < LINGERING_SUSPICION) || (others.total() >= 3 && others.code > 0)
}

/// The index drops such suspects as soon as it knows, so no decision may turn on whether it has.
fn is_settled(Evidence { suspect, others, .. }: &Evidence) -> bool {
    others.code + u32::from(suspect.word.place == Place::Code) >= SETTLED_IN_CODE
}

impl Classifier<'_> {
    /// Why the classifier is not asked about a suspect, if it is not.
    pub fn exemption(&self, evidence: &Evidence) -> Option<&'static str> {
        let Evidence { suspect, others, .. } = *evidence;
        let (word, file) = (&suspect.word, self.profiles[0]);
        if suspect.suspicion != Suspicion::NonWord {
            None
        } else if !suspect.may_be_slip() {
            Some("it is short, or other projects' code uses it too")
        } else if word.place != Place::Code && [suspect.left(), suspect.right()].contains(&suspect.token) {
            Some("it is doubled, as names and borrowed words often are")
        } else if is_settled(evidence) {
            Some("the workspace's code uses it all the time")
        } else if word.place == Place::Code && others.total() > STRAY_USES && !word.declared && !evidence.is_declared {
            Some("it is part of a name that the workspace uses but does not declare")
        } else if word.case == Case::Title
            && self.finder.model.is_english
            && evidence.spelling.chars().any(|it| unaccented(it) != it)
        {
            Some("it is a name with accents")
        } else if word.case == Case::Title && file.name_share >= NAME_LIST.0 && file.size >= NAME_LIST.1 {
            Some("it stands in a list of names")
        } else {
            None
        }
    }

    /// Whether the word's uses in code are themselves the error, and so must not excuse it: a misspelt identifier is
    /// repeated wherever it is used, and a rename can leave uses behind.
    pub(super) fn is_hidden_by_code(&self, evidence: &Evidence) -> bool {
        let Evidence { suspect, spelling, others, .. } = *evidence;
        let word = &suspect.word;
        if suspect.suspicion != Suspicion::NonWord || !suspect.token.is_oov() || suspect.attestation > 0 {
            return false;
        }
        let candidates = || self.finder.candidates(spelling, Suspicion::NonWord, Depth::Glance);
        if word.place == Place::Code {
            let is_left_behind = !word.declared && !evidence.is_declared && !is_settled(evidence);
            return is_left_behind && candidates().candidates.iter().any(|one| self.was_renamed(suspect, one));
        }
        others.code > 0
            && others.prose + others.strings <= HIDDEN_USES
            && suspect.letters >= PLAIN_LETTERS
            && !is_capitalised(word)
            && candidates().candidates.iter().any(|one| self.is_plain_slip(suspect, one))
    }

    fn is_plain_slip(&self, suspect: &Suspect, candidate: &Candidate) -> bool {
        let vocabulary = &self.finder.model.vocabulary;
        suspect.letters >= PLAIN_LETTERS
            && candidate.slip > PLAIN_SLIP
            && candidate.second.is_none()
            && !candidate.is_irregular
            && vocabulary.traits(candidate.first).intersects(Traits::STANDARD)
            && vocabulary.frequency(candidate.first) > PLAIN_FREQUENCY
    }

    /// Whether the candidate makes the suspect's identifier a declared one. A name of one word is so by chance.
    fn was_renamed(&self, suspect: &Suspect, candidate: &Candidate) -> bool {
        (suspect.has_other_parts() || self.is_plain_slip(suspect, candidate))
            && self.finder.counts.declares(suspect.identifier.key_with(suspect.token, candidate.first))
    }

    /// Whether a slip in an identifier is the workspace's to mend, and not the spelling of some library.
    pub(super) fn is_own_identifier(&self, evidence: &Evidence, best: &Ranked, confidence: f32) -> bool {
        let suspect = evidence.suspect;
        let is_near_own_word = match suspect.identifier.mentioned {
            true => best.fit.uses > 0 || confidence >= PLAIN_TYPO,
            false => best.fit.uses >= CORRECTION_USES,
        };
        suspect.word.declared || evidence.is_declared || is_near_own_word || self.was_renamed(suspect, best.candidate)
    }
}
