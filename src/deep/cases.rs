//! Chooses which of a shortlist's suspects are worth the model's time, and what to ask about each.

use std::ops::Range;

use super::Question;
use crate::check::Shortlisted;

/// Suspects with lower log odds are not asked about. Each step of one down doubles the time, and below this the model
/// recovered almost no errors.
pub const FLOOR: f32 = -5.0;
/// The fixes of a finding are left in their order when the first has a log probability above this (97%).
const SETTLED: f32 = -0.03;
/// A candidate this far behind the first, in log probability, is not scored. Each could cost a pass.
const FAR_BEHIND: f32 = 6.0;
const MAX_CANDIDATES: usize = 5;
/// How many bytes of quotes, brackets and stops at each end of a sentence the model is shown.
const MAX_MARKS: usize = 4;

/// What the model is to decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Whether a real word should be another.
    Replace,
    /// Whether two words should be one.
    Shorten,
    /// Which fix of a finding is best.
    Reorder,
}

/// A question about one entry of a shortlist.
pub struct Case {
    pub entry: usize,
    pub task: Task,
    /// Its readings are the entry's first few candidates, and then the typed text unless the task is to reorder.
    pub question: Question,
}

/// The cases of a shortlist, in groups of neighbours. One error makes its neighbours look wrong too, so a group may
/// add one finding at most, and none if it has one already.
pub fn groups(text: &str, entries: &[Shortlisted]) -> Vec<Vec<Case>> {
    let touch = |&first: &usize, &second: &usize| {
        let between = text.get(entries[first].range.end..entries[second].range.start);
        between.is_none_or(|between| between.trim_start().is_empty())
    };
    let group = |neighbours: &[usize]| {
        let has_finding = neighbours.iter().any(|&at| entries[at].is_reported);
        let open = neighbours.iter().filter(|&&at| entries[at].is_reported || !has_finding);
        open.filter_map(|&at| case(text, at, &entries[at])).collect()
    };
    (0..entries.len()).collect::<Vec<_>>().chunk_by(touch).map(group).collect()
}

fn case(text: &str, at: usize, entry: &Shortlisted) -> Option<Case> {
    let (typed, best) = (&text[entry.range.clone()], entry.candidates.first()?.score);
    let close =
        entry.candidates.iter().take(MAX_CANDIDATES).take_while(|candidate| candidate.score > best - FAR_BEHIND);
    let mut readings: Vec<_> = close.map(|candidate| candidate.text.as_str()).collect();
    let task = if entry.is_reported {
        // A word alone has no sentence for the model to read.
        (best < SETTLED && readings.len() > 1 && entry.sentence != entry.range).then_some(Task::Reorder)?
    } else {
        readings.push(typed);
        if typed.contains(char::is_whitespace) { Task::Shorten } else { Task::Replace }
    };
    let question = Question::new(text, with_marks(text, &entry.sentence), entry.range.clone(), readings);
    Some(Case { entry: at, task, question })
}

/// A sentence's range, widened from its words to the punctuation that touches them.
fn with_marks(text: &str, words: &Range<usize>) -> Range<usize> {
    let is_mark = |byte: &u8| b".,:;?!\"'`()".contains(byte);
    let before = text[..words.start].bytes().rev().take(MAX_MARKS).take_while(is_mark).count();
    let after = text[words.end..].bytes().take(MAX_MARKS).take_while(is_mark).count();
    words.start - before..words.end + after
}
