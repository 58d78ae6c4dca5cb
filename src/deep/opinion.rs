//! Joins the model's scores with the classifier's, by a multinomial logistic regression for each task.

use tracing::debug;

use super::cases::{Case, Task};
use crate::check::Shortlisted;

/// A larger lead in log probability says no more: it comes from a rare word, not from a surer error.
const MAX_LEAD: f32 = 12.0;
/// What a lead lacks of this counts against a fix so much more, so that the model can overrule a sure classifier.
const PLAIN_LEAD: f32 = 2.0;
const SHORTFALL: f32 = 0.75;

/// What is known of one candidate. `tests/deep/fit.py` and `data/calibrate.py` read these from the log.
struct Features {
    /// The classifier's, that the text is an error.
    log_odds: f32,
    /// The ranker's log probability of the candidate.
    ranker: f32,
    /// The model's log probability of the candidate, less that of the typed text, or of the first fix of a finding.
    lead: f32,
}

impl Task {
    /// A bias, and a weight for each feature. `tests/deep/fit.py` fits these on planted errors. They serve where
    /// there is no calibration.
    fn weights(self) -> [f32; 4] {
        match self {
            Self::Replace => [-3.22, 0.90, 0.61, 0.53],
            Self::Shorten => [-4.97, 0.85, 0.0, 0.64],
            Self::Reorder => [0.0, 0.0, 0.81, 0.44],
        }
    }

    /// The log odds that a candidate is right, against the typed text.
    fn weigh(self, features: &Features) -> f32 {
        let [bias, log_odds, ranker, lead] = self.weights();
        bias + log_odds * features.log_odds + ranker * features.ranker + lead * features.lead
    }
}

/// Reorders the candidates of one group, given the scores of each case's readings. Of the entries that are not findings
/// yet, gives the likeliest to be an error, with its new log odds.
pub fn revise(entries: &mut [Shortlisted], group: &[Case], scores: &[Vec<f32>]) -> Option<(usize, f32)> {
    let reranked = group.iter().zip(scores).filter_map(|(case, scores)| {
        let log_odds = rerank(&mut entries[case.entry], case.task, scores);
        (case.task != Task::Reorder).then_some((case.entry, log_odds))
    });
    reranked.max_by(|a, b| a.1.total_cmp(&b.1))
}

/// Puts the scored candidates in their new order, and gives the log odds that one of them is right.
fn rerank(entry: &mut Shortlisted, task: Task, scores: &[f32]) -> f32 {
    let scored = scores.len() - usize::from(task != Task::Reorder);
    let base = scores.get(scored).unwrap_or(&scores[0]);
    let (candidates, log_odds) = (&mut entry.candidates[..scored], entry.log_odds);
    for (fix, score) in candidates.iter_mut().zip(scores) {
        let lead = (score - base).clamp(-MAX_LEAD, MAX_LEAD);
        let lead = if fix.calibrated.is_some() { lead - SHORTFALL * (PLAIN_LEAD - lead).max(0.0) } else { lead };
        let ranker = fix.score;
        debug!("second opinion: {task:?} {:?} {:?}: {log_odds:.2} {ranker:.2} {lead:.2}", entry.range, fix.text);
        fix.score = match fix.calibrated {
            Some([log_odds, weight]) => log_odds + weight * lead,
            None => task.weigh(&Features { log_odds, ranker, lead }),
        };
    }
    candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
    candidates.iter().map(|candidate| candidate.score.exp()).sum::<f32>().ln()
}
