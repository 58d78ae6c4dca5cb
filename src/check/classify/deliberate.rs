//! Signs that a word is meant, which show only beside its best candidate, and which planted errors cannot teach.

use super::Classifier;
use super::features::Evidence;
use crate::check::candidates::{Candidate, Finder};
use crate::check::detect::punctuation::Quotation;
use crate::check::detect::reader::is_capitalised;
use crate::check::detect::suspect::{Suspect, Suspicion};
use crate::model::window::REACH;
use crate::model::{Dialect, Listings, Prefix, Token, Traits, Vocabulary};
use crate::text::english::coinage::{FAMILIAR, is_mechanical_slip, is_scientific};
use crate::text::{Case, Gap, Place, english};

/// The log frequency above which a word is one of those that grammar needs, and that names are not made of.
const FUNCTION_WORD: f32 = -7.5;
const FUNCTION_WORD_BYTES: usize = 4;
/// Near a longer function word, a capital alone may be a heading's. A name has this many other uses too.
const NAME_USES: u32 = 2;
/// A workspace that uses a noun this often may make a verb of it.
const TERM_USES: u32 = 20;
/// Two words that go together by this log ratio, such as `at least`, are run together by mistake even in code.
const SET_PHRASE: f32 = 2.0;
/// The log of a correction's frequency times the probability of its slip. Few real slips are below the first, and
/// hardly any that look like a derivation are below the second.
const RARE_SLIP: f32 = -15.0;
const NEW_DERIVATION: f32 = -21.0;
/// A root of fewer letters is found inside a slip by chance.
const TELLING_ROOT: usize = 6;

impl Classifier<'_> {
    /// Why a suspect that looks like a slip for `best` is none.
    pub(super) fn deliberate(&self, evidence: &Evidence, best: &Candidate) -> Option<&'static str> {
        let Evidence { suspect, spelling, .. } = *evidence;
        if self.is_quoted_as_mistake(suspect, best) {
            return Some("it is quoted as a mistake");
        }
        if is_quoted_piece(suspect, spelling, &best.spelling) {
            return Some("it is quoted as a piece of a word");
        }
        if self.is_name_beside_function_word(evidence, best) {
            return Some("it has the capital of a name");
        }
        let allows_ise = self.dialects.intersects(Traits::of_dialects(&[Dialect::British, Dialect::Australian]));
        if allows_ise && english::is_spelt_with_ise(spelling, &best.spelling) {
            return Some("it is the British spelling of a word in -ize");
        }
        if suspect.suspicion == Suspicion::NonWord && self.is_term(evidence, best) {
            return Some("it is made as the terms of a science are");
        }
        if suspect.suspicion == Suspicion::NonWord && self.is_own_coinage(evidence, best) {
            return Some("it is the workspace's own name, or a verb made of one");
        }
        let is_variable = suspect.suspicion == Suspicion::NonWord && suspect.word.place == Place::Code;
        (is_variable && is_coined_variable(evidence, &self.finder.model.vocabulary, &best.spelling))
            .then_some("it is a short or respelt name in code")
    }

    /// No word list has every term, and most are one slip from some other rare word.
    fn is_term(&self, evidence: &Evidence, best: &Candidate) -> bool {
        let (Evidence { suspect, spelling, .. }, vocabulary) = (*evidence, &self.finder.model.vocabulary);
        let is_known = |word: &str| vocabulary.traits(vocabulary.token(word)).intersects(Traits::PLAIN);
        let is_attested = |word: &str| is_known(word) || vocabulary.attestation(word) >= Vocabulary::OBSCURE;
        let odds = self.finder.frequency(best.first) + best.slip;
        let is_species = suspect.names_beside > 0
            && (suspect.word.case, suspect.word.before) == (Case::Lower, Gap::Space)
            && (evidence.listings().contains(Listings::TERM) || is_scientific(spelling, &best.spelling));
        // Two slips seldom turn one word into a sound derivation of quite another.
        let is_other_word = |root: String| {
            let start = &root[..root.floor_char_boundary(root.len() / 2)];
            root.len() >= TELLING_ROOT
                && vocabulary.frequency(vocabulary.token(&root)) > FAMILIAR
                && !best.spelling.starts_with(start)
        };
        suspect.token.is_oov()
            && self.finder.model.is_english
            && odds < RARE_SLIP
            && (is_species
                || english::completes_verb(spelling, &is_known)
                || (best.distance > 1 && english::root_of(spelling, 2, &is_known).is_some_and(is_other_word))
                || (odds < NEW_DERIVATION && english::root_of(spelling, 1, &is_attested).is_some()))
    }

    /// Comments speak of variables, which often are two words run together, and make verbs of their terms.
    fn is_own_coinage(&self, evidence: &Evidence, best: &Candidate) -> bool {
        let (Evidence { suspect, spelling, others, .. }, Finder { model, counts, .. }) = (*evidence, self.finder);
        let is_known = |word: &str| model.vocabulary.traits(model.vocabulary.token(word)).intersects(Traits::LOWER);
        let is_term = |noun: String| {
            let noun = model.vocabulary.token(&noun);
            counts.usage(noun).total() >= TERM_USES && model.vocabulary.frequency(noun) < FUNCTION_WORD
        };
        let is_verbed = || {
            english::verbed_noun(spelling, &is_known).is_some_and(is_term)
                && !is_mechanical_slip(spelling, &best.spelling)
        };
        let is_phrase = |second| model.ngrams.pair(best.first, second).ratio > SET_PHRASE;
        let is_run_together = others.code > 0 && best.is_two_words() && best.second.is_some_and(|it| !is_phrase(it));
        let is_key = || {
            let noun = spelling.strip_suffix(english::IDENTIFIER_ENDING).filter(|noun| is_known(noun));
            noun.is_some_and(|noun| is_term(noun.to_owned())) && !is_mechanical_slip(spelling, &best.spelling)
        };
        is_run_together
            || (suspect.token.is_oov() && model.is_english && (is_key() || (others.total() > 0 && is_verbed())))
    }

    /// Whether the text shows that it knows: the word is followed by `[sic]`, or by an arrow and its correction, or it
    /// stands in quotes and so does its correction.
    fn is_quoted_as_mistake(&self, suspect: &Suspect, best: &Candidate) -> bool {
        let after = &suspect.around[REACH..];
        let (marks, words) = after.split_at(after.iter().take_while(|token| token.is_marker()).count());
        suspect.quotation.counterpart == best.first
            || words.first().filter(|_| !marks.is_empty() && !marks.contains(&Token::EDGE)).is_some_and(|&next| {
                let is_correction = next == best.first && marks.contains(&Token::OPAQUE);
                is_correction && suspect.suspicion == Suspicion::NonWord
                    || next == self.finder.model.vocabulary.token(english::SIC)
            })
    }

    /// A word such as `when` has no capital in mid-sentence, except in a title, and so neither has a slip for it.
    fn is_name_beside_function_word(&self, evidence: &Evidence, best: &Candidate) -> bool {
        let (suspect, sentence) = (evidence.suspect, &evidence.suspect.sentence);
        let is_function_word = |token: Token| self.finder.model.vocabulary.frequency(token) > FUNCTION_WORD;
        let is_in_title = sentence.capitalised > sentence.words / 2;
        let is_capitalised_elsewhere = evidence.others.capitalised * 4 > evidence.others.total();
        let is_recurring_name = suspect.token.is_oov() && evidence.others.total() >= NAME_USES;
        suspect.word.case == Case::Title
            && suspect.word.place != Place::Code
            && ((is_capitalised(&suspect.word) && !is_in_title) || is_capitalised_elsewhere)
            && !best.first.is_oov()
            && best.second.is_none()
            && (best.spelling.len() <= FUNCTION_WORD_BYTES || is_recurring_name)
            && is_function_word(best.first)
            && (suspect.token.is_oov() || !is_function_word(suspect.token))
    }
}

/// Text about strings quotes what is left of a word: `"ello"`. No slip in the labelled packages was like that.
fn is_quoted_piece(suspect: &Suspect, spelling: &str, meant: &str) -> bool {
    let Quotation { opens, closes, .. } = suspect.quotation;
    (opens && meant.ends_with(spelling)) || (closes && meant.starts_with(spelling))
}

/// People cut a variable short, or change its first letter to get round a keyword. Fingers do neither, again and again.
fn is_coined_variable(evidence: &Evidence, vocabulary: &Vocabulary, meant: &str) -> bool {
    let Evidence { suspect, spelling, others, .. } = *evidence;
    let is_cut_from_another =
        vocabulary.index.prefix(spelling).is_some_and(Prefix::continues) && !meant.starts_with(spelling);
    let differs_at_start = meant.chars().skip(1).eq(spelling.chars().skip(1));
    !suspect.has_other_parts() && others.code > 0 && (is_cut_from_another || differs_at_start)
}
