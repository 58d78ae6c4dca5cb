//! The fitted part of a model: how to rank candidates and how to reach a decision.

use super::file::{Sections, Tag, float_bytes};
use super::network::{Ensemble, Network};

pub(super) const RANKING: Tag = *b"WRNK";
const SCREEN: Tag = *b"WSCR";
const DECISIONS: [Tag; 4] = [*b"WNON", *b"WREA", *b"WREP", *b"WSPL"];

#[derive(Clone, Default)]
pub(crate) struct Weights {
    /// One for each term of a candidate's score.
    pub ranking: Vec<f32>,
    /// Below zero for the words outside the vocabulary that are not worth a search for candidates.
    pub screen: Network,
    /// One for each kind of suspicion.
    pub decisions: [Ensemble; 4],
}

impl Weights {
    pub(super) fn open(sections: &Sections) -> Self {
        Self {
            ranking: sections.get(RANKING).floats(),
            screen: Network::open(&sections.get(SCREEN)),
            decisions: DECISIONS.map(|tag| Ensemble::open(&sections.get(tag))),
        }
    }

    pub fn save(&self, sections: &mut Sections) {
        sections.insert(RANKING, float_bytes(self.ranking.iter().copied()));
        sections.insert(SCREEN, self.screen.to_bytes());
        for (tag, ensemble) in DECISIONS.into_iter().zip(&self.decisions) {
            sections.insert(tag, ensemble.to_bytes());
        }
    }
}
