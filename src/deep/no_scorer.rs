//! What stands in for the scorer in a build without the `deep` feature.

use super::Question;

/// There is never one of these.
pub enum Scorer {}

impl Scorer {
    pub fn read(_: &[u8]) -> Option<Self> {
        None
    }

    pub fn score(&self, _: &[&Question]) -> Vec<Vec<f32>> {
        match *self {}
    }
}
