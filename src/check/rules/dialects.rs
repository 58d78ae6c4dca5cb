//! Words that belong to another dialect of English than the one that was asked for.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use foldhash::HashMap;

use super::Rules;
use crate::check::Kind;
use crate::check::classify::in_case;
use crate::check::detect::reader::is_capitalised;
use crate::check::fix::safety::is_editable;
use crate::model::{Model, Near, Token, Traits};

/// A model's checksum, a word of it, and the wanted dialects.
type Key = (u32, Token, u16);
/// Filled outside the table's lock, so that one search holds up only the threads that need it.
type Slot = Arc<OnceLock<Option<String>>>;

/// The counterparts that have been searched for. Clones share them.
#[derive(Clone, Default)]
pub struct Counterparts(Arc<Mutex<HashMap<Key, Slot>>>);

impl Counterparts {
    fn slot(&self, key: Key) -> Slot {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone()
    }
}

impl Rules<'_> {
    pub(super) fn rule_on_dialect(&mut self, index: usize, wanted: Traits) {
        let (reader, model) = (self.reader, &self.finder.model);
        let entry = reader.entry(index);
        if entry.traits.intersects(wanted) || !entry.is_listed() {
            return;
        }
        // Code keeps the spelling of its libraries, and a name its own.
        let word = reader.stem(self.text, index).filter(|word| is_editable(word) && !is_capitalised(word));
        let Some(word) =
            word.filter(|_| !super::dictionaries::is_in_a_dictionary(self.options, self.reader, self.text, index))
        else {
            return;
        };
        let slot = self.options.counterparts.slot((model.checksum(), entry.token, wanted.bits()));
        let spelling = reader.lexicon.spelling(entry);
        if let Some(counterpart) = slot.get_or_init(|| search(model, spelling, entry.traits.dialects(), wanted)) {
            self.report(&word, Kind::Misspelling, 1.0, vec![in_case(word.case, counterpart)]);
        }
    }
}

/// The nearest word of the wanted dialects; first those that not every dialect of the typed word shares.
fn search(model: &Model, spelling: &str, own: Traits, wanted: Traits) -> Option<String> {
    let is_counterpart = |near: &Near| {
        let traits = model.vocabulary.traits(Token::of_rank(near.rank));
        traits.intersects(wanted) && !traits.contains(own)
    };
    // Most differ by one letter, and a wider search takes a hundred times as long.
    let near = Some(model.vocabulary.index.near(spelling, 1)).filter(|near| near.iter().any(is_counterpart));
    let near = near.unwrap_or_else(|| model.vocabulary.index.near(spelling, if spelling.len() < 5 { 2 } else { 3 }));
    let mut scored: Vec<(f32, String)> = near
        .iter()
        .map(|near| (Token::of_rank(near.rank), near.distance))
        .filter(|&(token, _)| model.vocabulary.traits(token).intersects(wanted))
        .map(|(token, distance)| {
            let word = model.vocabulary.spelling(token);
            let is_shared = model.vocabulary.traits(token).contains(own);
            let cost = f32::from(is_shared) * 12.0 + f32::from(distance) * 2.0;
            let start = word.chars().zip(spelling.chars()).take_while(|(a, b)| a == b).count().min(3);
            (model.error_model.log_probability(&word, spelling) + 2.0 * start as f32 - cost, word)
        })
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().next().map(|(_, word)| word)
}
