//! The decisions on a part's suspects, each with the evidence that it rests on.

use std::ops::Range;

use crate::check::classify::{Classifier, Decision};
use crate::check::counts::evidence::{self, Changes, Key};
use crate::check::detect::suspect::Suspects;

#[derive(Default)]
pub(super) struct Decided {
    /// What the choice of the suspects in `slots` rests on; `None` if it must be made again.
    scope: Option<Vec<Key>>,
    /// One for each suspect that is in scope, in order.
    slots: Vec<Slot>,
    /// The evidence of all slots, in one allocation.
    reads: Vec<Key>,
}

struct Slot {
    /// Its place in the list of suspects.
    suspect: u32,
    /// Its evidence in `reads`; `None` if the suspect must be classified.
    reads: Option<Range<u32>>,
    decision: Option<Box<Decision>>,
}

impl Decided {
    /// Marks what `changes` touch, and returns whether there was any.
    pub fn invalidate(&mut self, changes: &Changes) -> bool {
        if changes.is_total() {
            *self = Self::default();
            return true;
        }
        let is_touched = changes.touches(&self.reads);
        if is_touched {
            for slot in &mut self.slots {
                slot.reads.take_if(|range| changes.touches(&self.reads[range.start as usize..range.end as usize]));
            }
        }
        self.scope.take_if(|reads| changes.touches(reads)).is_some() || is_touched
    }

    /// Classifies the suspects that have no valid decision.
    pub fn update(&mut self, classifier: &Classifier, suspects: &Suspects) {
        if self.scope.is_none() {
            self.choose_suspects(classifier, suspects);
        }
        if self.slots.iter().all(|slot| slot.reads.is_some()) {
            return;
        }
        // Taken, so that a panic leaves nothing half updated.
        let Self { scope, mut slots, reads: old } = std::mem::take(self);
        let mut reads = Vec::with_capacity(old.len());
        for slot in &mut slots {
            let start = reads.len() as u32;
            if let Some(range) = &slot.reads {
                reads.extend_from_slice(&old[range.start as usize..range.end as usize]);
            } else {
                let suspect = &suspects.list[slot.suspect as usize];
                let (decision, keys) = evidence::record(|| classifier.decision(suspect, suspects.spelling(suspect)));
                slot.decision = decision.map(Box::new);
                reads.extend(keys);
            }
            slot.reads = Some(start..reads.len() as u32);
        }
        reads.shrink_to_fit();
        *self = Self { scope, slots, reads };
    }

    pub fn decisions(&self) -> impl Iterator<Item = &Decision> {
        self.slots.iter().filter_map(|slot| slot.decision.as_deref())
    }

    /// Finds the suspects that are in scope. Those that already were keep their decisions.
    fn choose_suspects(&mut self, classifier: &Classifier, suspects: &Suspects) {
        let place = |suspect| suspects.list.element_offset(suspect).expect("the suspect is of this list") as u32;
        let (chosen, reads) = evidence::record(|| classifier.in_scope(suspects).map(place).collect::<Vec<_>>());
        let mut old = std::mem::take(&mut self.slots).into_iter().peekable();
        let slot = |suspect: u32| {
            while old.next_if(|slot| slot.suspect < suspect).is_some() {}
            old.next_if(|slot| slot.suspect == suspect).unwrap_or(Slot { suspect, reads: None, decision: None })
        };
        self.slots = chosen.into_iter().map(slot).collect();
        self.scope = Some(reads);
    }
}
