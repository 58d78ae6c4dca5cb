//! Turns findings into edits: which are safe, and how they are applied. Every front end uses it.
//!
//! A fix is safe only when each step shows it to be. `safety` judges the word, as the classifier decides on it.
//! [`confirm`] then judges its place in the text, and `workspace::fix` the file and the rest of the workspace.

pub mod dependence;
pub mod edit;
pub mod rename;
pub(crate) mod safety;
mod sentence;
pub(crate) mod strict;

use tracing::debug;

use crate::check::Finding;
use crate::model::Model;
use crate::text::Format;
use dependence::Spellings;
use sentence::English;

/// The misspellings that safe fixes would change, in lower case.
pub fn spellings(text: &str, findings: &[Finding]) -> Vec<String> {
    findings.iter().filter(|finding| finding.safe).map(|finding| spelling(text, finding)).collect()
}

pub(crate) fn spelling(text: &str, finding: &Finding) -> String {
    text[finding.range.clone()].to_ascii_lowercase()
}

/// Clears `safe` unless the word is in an English sentence, in what a strict reading calls prose or a comment, and
/// nothing else in the text has the same spelling.
///
/// It reads the whole text again, but only if some finding is safe.
pub fn confirm(model: &Model, format: Format, text: &str, findings: &mut [Finding]) {
    let Some(spellings) = Spellings::new(spellings(text, findings)) else { return };
    let occurrences = spellings.find(text);
    let prose = occurrences.prose(format, text);
    let depended_on = occurrences.outside(&prose);
    let english = English::new(model, &prose, findings);
    for finding in findings.iter_mut().filter(|finding| finding.safe) {
        let word = spelling(text, finding);
        let objection = if !prose.holds(&finding.range) {
            Some("a strict reading does not call it prose")
        } else if depended_on.contains(word.as_str()) {
            Some("the file also has it outside prose")
        } else {
            english.objection(finding)
        };
        if let Some(objection) = objection {
            debug!("`{word}` is not safe to fix: {objection}");
            finding.safe = false;
        }
    }
}
