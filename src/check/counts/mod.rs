//! How a set of files writes: its words, bigrams and declared identifiers.
//!
//! The classifier reads the counts only through the accessors here, each of which notes what was read (see
//! [`evidence`]). Whatever an accessor can see, [`Counts::apply`] must report as changed.

mod delta;
pub(crate) mod evidence;
mod jargon;
pub(crate) mod learner;
mod memo;
pub(crate) mod part;
mod table;

use std::fmt;
use std::sync::{Arc, OnceLock};

pub(crate) use delta::Delta;
use evidence::{Changes, Key};
pub(crate) use jargon::JARGON_USES;
pub(crate) use memo::Memo;
use memo::Version;
use serde::{Deserialize, Serialize};
pub(crate) use table::Table;
use table::{Pair, SHARDS, shard_of, shard_of_pair};

use crate::check::detect::profile::{ProfileSums, TextProfile};
use crate::model::{Index, Token};

/// How many of a word's neighbours on one side are listed, which bounds the cost of a word that is used everywhere.
const MOST_NEIGHBOURS: usize = 16;

/// The counts of a workspace. They are sums, so they do not depend on the order of its files. Cheap to clone.
#[derive(Clone)]
pub struct Counts {
    /// Only training writes to this; a check reads it through [`Self::size`] and [`Self::text_profile`].
    pub(crate) profile: ProfileSums,
    tables: [Arc<Table>; SHARDS],
    /// Built when it is first needed, and kept until the jargon changes.
    jargon: Arc<OnceLock<Index>>,
    version: Version,
}

/// How often the workspace uses one word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Usage {
    /// In prose and comments.
    pub prose: u32,
    pub strings: u32,
    pub code: u32,
    pub declared: u32,
    /// With a capital in mid-sentence.
    pub capitalised: u32,
    pub files: u32,
}

impl Usage {
    pub fn total(&self) -> u32 {
        self.prose.saturating_add(self.strings).saturating_add(self.code)
    }

    /// Applies an operation to each count and its counterpart.
    #[inline]
    pub(crate) fn combine(self, other: Self, operation: impl Fn(u32, u32) -> u32) -> Self {
        Self {
            prose: operation(self.prose, other.prose),
            strings: operation(self.strings, other.strings),
            code: operation(self.code, other.code),
            declared: operation(self.declared, other.declared),
            capitalised: operation(self.capitalised, other.capitalised),
            files: operation(self.files, other.files),
        }
    }

    #[inline]
    fn coarse(self) -> Self {
        self.combine(self, |count, _| coarse(count))
    }
}

/// A count as the classifier sees it: exact up to 31, and then rounded down to one of eight steps in each doubling.
///
/// The counts of common words enter most decisions and move with every save. In steps they seldom move, and the
/// classifier, which sees their logarithms, loses at most 0.12.
#[inline]
fn coarse(count: u32) -> u32 {
    if count < 32 { count } else { count & (u32::MAX << (count.ilog2() - 3)) }
}

impl Counts {
    /// How many words were counted. Like all counts here, it is [`coarse`].
    pub(crate) fn size(&self) -> f32 {
        evidence::note(|| Key::PROFILE);
        coarse((self.profile.words + self.profile.code).clamp(0, u32::MAX.into()) as u32) as f32
    }

    /// What kind of text the workspace is.
    pub(crate) fn text_profile(&self) -> TextProfile {
        evidence::note(|| Key::PROFILE);
        self.profile.rounded()
    }

    #[inline]
    pub(crate) fn usage(&self, token: Token) -> Usage {
        evidence::note(|| Key::word(token));
        self.exact_usage(token).coarse()
    }

    /// For showing to the user. No decision may rest on it, since it is not noted as evidence.
    #[inline]
    pub(crate) fn exact_usage(&self, token: Token) -> Usage {
        self.tables[shard_of(token.0)].words.get(&token).copied().unwrap_or_default()
    }

    /// How often `second` directly follows `first` outside code.
    #[inline]
    pub(crate) fn pair(&self, first: Token, second: Token) -> u32 {
        if first.is_marker() || second.is_marker() {
            return 0;
        }
        let pair = [first, second];
        evidence::note(|| Key::pair(pair));
        self.tables[shard_of_pair(pair)].pairs.get(&Pair(pair)).map_or(0, |&count| coarse(count))
    }

    /// Whether an identifier is declared, by its [`crate::check::detect::suspect::Identifier::key`].
    pub(crate) fn declares(&self, identifier: u32) -> bool {
        evidence::note(|| Key::declaration(identifier));
        self.tables[shard_of(identifier)].declarations.contains_key(&identifier)
    }

    /// How often documents and examples mention an identifier of several parts, by the same key.
    pub(crate) fn mentions(&self, identifier: u32) -> u32 {
        evidence::note(|| Key::mentions(identifier));
        self.tables[shard_of(identifier)].mentions.get(&identifier).map_or(0, |&count| coarse(count))
    }

    /// Of a word outside the vocabulary, in lower case.
    pub(crate) fn spelling(&self, token: Token) -> Option<&str> {
        evidence::note(|| Key::word(token));
        self.tables[shard_of(token.0)].spellings.get(&token).map(|word| &**word)
    }

    /// The distinct words seen directly before a word outside the vocabulary, and those seen after it. Each list
    /// is sorted, and holds the first [`MOST_NEIGHBOURS`].
    pub(crate) fn neighbours(&self, token: Token) -> [Vec<Token>; 2] {
        evidence::note(|| Key::neighbours(token));
        [0, 1].map(|side| self.tables[shard_of(token.0)].neighbours(token, side).take(MOST_NEIGHBOURS).collect())
    }

    /// Adds a delta, and says what the accessors now see differently. The cost is that of the delta, and of
    /// copying the shards that it changes if a clone shares them.
    pub(crate) fn apply(&mut self, delta: Delta) -> Arc<Changes> {
        let (was_empty, before) = (self.profile == ProfileSums::default(), (self.size(), self.text_profile()));
        self.profile.add(&delta.profile, 1);
        // These two enter nearly every decision.
        let is_total =
            (was_empty && self.profile != ProfileSums::default()) || before != (self.size(), self.text_profile());
        let mut changes = if is_total { Changes::total() } else { Changes::default() };
        for (own, mut table) in self.tables.iter_mut().zip(delta.into_tables()) {
            table.prune();
            if table.is_empty() {
                continue;
            }
            let has_other_jargon = if was_empty {
                *own = Arc::new(table);
                true
            } else {
                Arc::make_mut(own).add(table, &mut changes)
            };
            if has_other_jargon {
                self.jargon = Arc::default();
            }
        }
        let changes = Arc::new(changes);
        if !changes.is_empty() {
            self.version = self.version.after(&changes);
        }
        changes
    }

    /// The shards, for saving.
    pub(crate) fn tables(&self) -> &[Arc<Table>] {
        &self.tables
    }

    /// Counts that were saved; `None` if shards are missing.
    pub(crate) fn from_tables(profile: ProfileSums, tables: Vec<Arc<Table>>) -> Option<Self> {
        Some(Self { profile, tables: tables.try_into().ok()?, ..Self::default() })
    }
}

impl Default for Counts {
    fn default() -> Self {
        let empty = Arc::default();
        Self {
            profile: ProfileSums::default(),
            tables: std::array::from_fn(|_| Arc::clone(&empty)),
            jargon: Arc::default(),
            version: Version::default(),
        }
    }
}

impl PartialEq for Counts {
    fn eq(&self, other: &Self) -> bool {
        self.profile == other.profile && self.tables == other.tables
    }
}

impl fmt::Debug for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Counts").field("profile", &self.profile).finish_non_exhaustive()
    }
}
