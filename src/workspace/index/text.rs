//! How the index reads a file, and what it remembers of the text.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::hash;
use crate::check::analysis::Analysis;
use crate::check::{Language, Options};
use crate::workspace::{Document, Settings, Unread, read_as};

/// Reads a file in the format that its settings call for.
pub(super) fn read(settings: &Settings, path: &Path) -> Result<Document, Unread> {
    let mut document = read_as(path, settings.format(path))?;
    document.format = settings.options(Some(path)).format_for(document.format, &document.text);
    Ok(document)
}

/// Stands for the settings that [`read`] consults, and so for those that a file's counts depend on.
pub(super) fn reading_key(settings: &Settings, path: &Path) -> u64 {
    let languages: Vec<_> = settings.options(Some(path)).dictionaries.iter().map(|one| one.language()).collect();
    hash((settings.format(path), languages))
}

/// What is remembered of a text that was read.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TextSummary {
    checksum: u32,
    malformed: bool,
    too_deep: bool,
    /// The language of any text that was passed over as foreign.
    pub unchecked_language: Option<Language>,
}

impl TextSummary {
    /// `options` is `None` for a text that was only counted.
    pub(super) fn new(document: &Document, analysis: &Analysis, options: Option<&Options>) -> Self {
        Self {
            checksum: crc32fast::hash(document.text.as_bytes()),
            malformed: document.malformed,
            too_deep: analysis.is_too_deep(),
            unchecked_language: options.and_then(|options| analysis.unchecked_language(options)),
        }
    }

    /// Whether this is still the text that the findings are in.
    pub fn describes(&self, text: &str) -> bool {
        self.checksum == crc32fast::hash(text.as_bytes())
    }

    /// Makes it describe a text that has been checked since.
    pub fn update(&mut self, text: &str) {
        self.checksum = crc32fast::hash(text.as_bytes());
    }

    /// What the user is to be told of the text.
    pub fn warnings(&self) -> impl Iterator<Item = String> + use<> {
        Document::warnings(self.malformed, self.too_deep)
    }
}
