//! What the model for deep checking adds to a text's findings. It never takes one away.

use std::ops::Range;
use std::sync::Arc;

use crate::check::{Finding, Kind};
use crate::lsp::protocol::position::{moved, unchanged_ends};

/// The second opinion on one text.
#[derive(Clone, Default, PartialEq)]
pub struct Opinion {
    text: Arc<String>,
    /// The findings that only the model makes.
    added: Vec<Finding>,
    /// The findings whose fixes it puts in another order.
    reordered: Vec<Finding>,
}

impl Opinion {
    /// The difference between a text's findings without the model and with it; `None` if there is none.
    pub fn new(text: &str, plain: &[Finding], deep: Vec<Finding>) -> Option<Self> {
        let (mut added, mut reordered) = (Vec::new(), Vec::new());
        for finding in deep.into_iter().filter(|it| it.kind != Kind::Unknown) {
            match plain[overlapping(plain, &finding.range)].iter().find(|it| it.kind != Kind::Unknown) {
                None => added.push(finding),
                Some(first) if first.suggestions != finding.suggestions => reordered.push(finding),
                Some(_) => {}
            }
        }
        (added.len() + reordered.len() > 0).then(|| Self { text: Arc::new(text.to_owned()), added, reordered })
    }

    /// What still holds after an edit. It stands in until the model has read the new text, so that marks do not blink.
    pub fn carried_to(&self, text: &Arc<String>) -> Self {
        let ends = unchanged_ends(&self.text, text);
        let carry = |finding: &Finding| {
            // An edit that touches a word makes it another word.
            let Range { start, end } = finding.range;
            let widened = start.saturating_sub(1)..self.text.len().min(end + 1);
            let new = moved(widened.clone(), ends, self.text.len(), text.len())?;
            let start = new.start + start - widened.start;
            Some(Finding { range: start..start + finding.range.len(), ..finding.clone() })
        };
        let [added, reordered] = [&self.added, &self.reordered].map(|list| list.iter().filter_map(carry).collect());
        Self { text: Arc::clone(text), added, reordered }
    }

    /// Revises the findings of the text that the opinion is about.
    pub fn apply(&self, findings: &mut Vec<Finding>) {
        for revised in &self.reordered {
            let place = overlapping(findings, &revised.range);
            for finding in findings[place].iter_mut().filter(|it| it.range == revised.range && it.kind == revised.kind)
            {
                finding.safe &= finding.suggestions.first() == revised.suggestions.first();
                finding.suggestions.clone_from(&revised.suggestions);
            }
        }
        let is_free = |added: &&Finding| overlapping(findings, &added.range).is_empty();
        let added: Vec<_> = self.added.iter().filter(is_free).cloned().collect();
        findings.extend(added);
        findings.sort_by_key(|finding| finding.range.start);
    }
}

/// The places in a list of the findings that overlap `range`.
fn overlapping(findings: &[Finding], range: &Range<usize>) -> Range<usize> {
    let first = findings.partition_point(|it| it.range.end <= range.start);
    first..findings.partition_point(|it| it.range.start < range.end).max(first)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Place;

    fn finding(text: &str, word: &str, fixes: &[&str]) -> Finding {
        let (start, suggestions) = (text.find(word).unwrap(), fixes.iter().map(|&fix| fix.into()).collect());
        let range = start..start + word.len();
        Finding { range, kind: Kind::WrongWord, place: Place::Prose, confidence: 0.9, safe: false, suggestions }
    }

    #[test]
    fn an_opinion_follows_edits_around_its_words_and_takes_nothing_away() {
        let text = "Turn it of, then loose the form.";
        let plain = |text| vec![finding(text, "of", &["on", "off"]), finding(text, "form", &["from"])];
        let revised = |text| vec![finding(text, "of", &["off", "on"]), finding(text, "loose", &["lose"])];
        let opinion = Opinion::new(text, &plain(text), revised(text)).unwrap();
        for edited in [text, "Now: Turn it of, then loose the form.", "Turn it of, then loose the form. Wait."] {
            let mut findings = plain(edited);
            opinion.carried_to(&Arc::new(edited.into())).apply(&mut findings);
            assert_eq!(findings, [revised(edited), plain(edited).split_off(1)].concat());
        }
        let mut findings = Vec::new();
        opinion.carried_to(&Arc::new(text.replace("loose", "loosen"))).apply(&mut findings);
        assert_eq!(findings, []);
    }
}
