//! Slips that show only beside the name that was meant, as `BeautifulSoul` does beside `BeautifulSoup`.

use super::Classifier;
use super::features::Evidence;
use crate::check::candidates::{Candidate, Depth};
use crate::check::detect::suspect::{SETTLED_IN_NAMES, Suspicion};
use crate::text::english;

/// Over nine in ten of these suspects were slips in the labelled packages.
pub(super) const CONFIDENCE: f32 = 0.9;
/// There, half of those that needed a less likely slip were other names.
const LEAST_SLIP: f32 = -5.6;
/// How many times as often the workspace must use the corrected part.
const MORE_USES: u32 = 4;

impl Classifier<'_> {
    /// Whether a likely slip in a rare part is all that sets a mentioned name apart from one that the workspace has.
    pub(super) fn is_near_name(&self, evidence: &Evidence) -> bool {
        let (Evidence { suspect, spelling, others, .. }, finder) = (*evidence, self.finder);
        let uses = others.total() + 1;
        let mends = |one: &Candidate| {
            one.slip > LEAST_SLIP
                && finder.mends_identifier(suspect, one)
                && finder.counts.usage(one.first).total() >= MORE_USES * uses
                && english::shared_base(spelling, &one.spelling).is_none()
        };
        suspect.identifier.mentioned
            && suspect.has_other_parts()
            && !evidence.is_declared
            && uses < SETTLED_IN_NAMES
            && finder.candidates(spelling, Suspicion::NearName, Depth::Quick).candidates.iter().any(mends)
    }
}
