//! What bounds the scan of a home folder or a huge tree, over all roots together.

use std::collections::HashSet;
use std::ops::Add;

use tracing::warn;

use crate::lsp::diagnostics::store::{MAX_DIAGNOSTICS, MAX_FILES};
use crate::lsp::protocol::output::Output;
use crate::workspace::Problem;

const MAX_ENTRIES: usize = 120_000;
const MAX_TEXT_BYTES: usize = 128 << 20;
pub const MAX_ROOTS: usize = 200;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// Files and folders.
    pub entries: usize,
    pub text_bytes: usize,
}

impl Usage {
    pub fn entries_left(self) -> usize {
        MAX_ENTRIES.saturating_sub(self.entries)
    }

    /// The limit that leaves no room for another file.
    pub fn limit(self) -> Option<Limit> {
        let text = (self.text_bytes >= MAX_TEXT_BYTES).then_some(Limit::Text);
        if self.entries_left() == 0 { Some(Limit::Entries) } else { text }
    }
}

impl Add for Usage {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { entries: self.entries + other.entries, text_bytes: self.text_bytes + other.text_bytes }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Limit {
    Entries,
    Text,
    Roots,
    Diagnostics,
}

/// Says each thing once.
pub struct Notices {
    output: Output,
    pub reached: Vec<Limit>,
    has_warned: bool,
    logged: HashSet<Problem>,
}

impl Limit {
    pub fn describe(self) -> String {
        match self {
            Self::Entries => format!("{MAX_ENTRIES} files and folders"),
            Self::Text => format!("{} MiB of text", MAX_TEXT_BYTES >> 20),
            Self::Roots => format!("{MAX_ROOTS} projects"),
            Self::Diagnostics => format!("{MAX_FILES} files with findings or {MAX_DIAGNOSTICS} findings"),
        }
    }
}

impl Notices {
    pub fn new(output: Output) -> Self {
        Self { output, reached: Vec::new(), has_warned: false, logged: HashSet::new() }
    }

    /// Only the first limit interrupts the user.
    pub fn reached(&mut self, limit: Limit) {
        if self.reached.contains(&limit) {
            return;
        }
        let message = format!(
            "the workspace is past the limit of {}, so some files are checked only while they are open. \
             Open a smaller folder, or set `exclude` in spelt.toml.",
            limit.describe()
        );
        if std::mem::replace(&mut self.has_warned, true) {
            warn!("{message}");
        } else {
            self.output.warn(&message);
        }
        self.reached.push(limit);
    }

    pub fn log(&mut self, problem: &Problem) {
        if self.logged.insert(problem.clone()) {
            warn!("{problem}");
        }
    }
}
