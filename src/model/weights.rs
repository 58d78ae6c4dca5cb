//! The fitted part of a model: how to rank candidates, and how to classify each kind of suspect.

use super::ModelError;
use super::features::{Early, FORMAT_1, Late, Terms};
use super::file::{Sections, Tag, float_bytes};
use super::network::{Ensemble, Network};

pub(super) const RANKING: Tag = *b"WRNK";
const SCREEN: Tag = *b"WSCR";
const CLASSIFIERS: [Tag; 5] = [*b"WNON", *b"WREA", *b"WREP", *b"WSPL", *b"WSTR"];
/// Three lines: the names of the ranking's terms, of the early features and of the late ones.
const NAMES: Tag = *b"WNAM";

/// Once opened, weights are in the order in which this program computes their features.
#[derive(Clone)]
pub(crate) struct Weights {
    pub ranking: [f32; Terms::COUNT],
    /// Below zero for the out-of-vocabulary words that are not worth a search for candidates.
    pub screen: Network,
    /// One for each kind of suspicion that is fitted.
    pub classifiers: [Ensemble; CLASSIFIERS.len()],
}

impl Weights {
    /// Ranks as given, and reports nothing.
    pub fn of_ranking(ranking: [f32; Terms::COUNT]) -> Self {
        Self { ranking, screen: Network::default(), classifiers: Default::default() }
    }

    pub(super) fn open(sections: &Sections) -> Result<Self, ModelError> {
        let stored = sections.get(NAMES);
        let names = if sections.has(NAMES) { String::from_utf8_lossy(stored.bytes()) } else { FORMAT_1.into() };
        let [terms, early, late] = names.lines().collect::<Vec<_>>()[..] else { return Err(ModelError::Malformed) };
        let (terms, early) = (places(terms, Terms::NAMES, 0)?, places(early, Early::NAMES, 0)?);
        let all = [early.clone(), places(late, Late::NAMES, Early::COUNT)?].concat();

        let (stored, mut ranking) = (sections.get(RANKING).floats(), [0.0; Terms::COUNT]);
        if stored.len() != terms.len() {
            return Err(ModelError::Shape);
        }
        terms.iter().zip(stored).for_each(|(&place, weight)| ranking[place] = weight);
        let mut weights = Self { screen: Network::open(&sections.get(SCREEN), &early)?, ..Self::of_ranking(ranking) };
        for (classifier, tag) in weights.classifiers.iter_mut().zip(CLASSIFIERS) {
            *classifier = Ensemble::open(&sections.get(tag), &all)?;
        }
        Ok(weights)
    }

    pub fn save(&self, sections: &mut Sections) {
        let names = [Terms::NAMES, Early::NAMES, Late::NAMES].map(|names| names.join(" "));
        sections.insert(NAMES, names.join("\n").into_bytes());
        sections.insert(RANKING, float_bytes(self.ranking));
        sections.insert(SCREEN, self.screen.to_bytes());
        for (tag, ensemble) in CLASSIFIERS.into_iter().zip(&self.classifiers) {
            sections.insert(tag, ensemble.to_bytes());
        }
    }
}

/// Where each stored name stands among this program's, counting from `first`.
fn places(stored: &str, known: &[&str], first: usize) -> Result<Vec<usize>, ModelError> {
    let place = |name: &str| known.iter().position(|known| *known == name);
    let found = stored.split(' ').map(|name| place(name).ok_or_else(|| ModelError::UnknownFeature(name.to_owned())));
    found.map(|place| Ok(first + place?)).collect()
}
