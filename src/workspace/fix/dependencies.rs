//! Whether the workspace lets a fix be made unasked: the file is its own, and nothing in it depends on the spelling.

use std::path::{Path, PathBuf};

use foldhash::HashSet;
use rayon::prelude::*;
use tracing::{debug, debug_span};

use super::neighbours::{has_other_licence, is_sealed};
use super::origin::Origin;
use super::texts::{Texts, format_of, lists_findings, relative};
use crate::check::Finding;
use crate::check::fix::dependence::Spellings;
use crate::check::fix::spelling;
use crate::text::{self, Format};
use crate::workspace::{Document, Settings, read_bytes};

/// What one search of a workspace showed. The default shows nothing, and so lets no fix be safe.
#[derive(Debug, Default)]
pub struct Dependencies {
    /// The spellings that stand in prose and comments alone.
    free: HashSet<String>,
    /// The files that have one of the spellings, and are the project's own writing.
    own: HashSet<PathBuf>,
}

/// What one text adds to the search.
#[derive(Default)]
struct Searched<'a> {
    depended_on: HashSet<&'a str>,
    own: Option<PathBuf>,
}

impl Dependencies {
    /// Looks for the [`super::spellings`] in every text and file name. It reads the workspace once, in parallel, or
    /// not at all if there are none. Search before any file is fixed, so that their order does not matter.
    pub fn find(texts: &Texts, spellings: impl IntoIterator<Item = String>) -> Self {
        let Some(spellings) = Spellings::new(spellings.into_iter().collect()) else { return Self::default() };
        let _span = debug_span!("dependencies", spellings = spellings.words().len()).entered();
        let search_file = |path: &PathBuf| {
            let bytes = read_bytes(path).unwrap_or_default();
            let text = text::decode(&bytes).map(|decoded| decoded.text).unwrap_or_default();
            search(texts, &spellings, Some(path), None, &text)
        };
        let mut searched: Vec<_> = texts.files().par_iter().map(search_file).collect();
        searched.extend(texts.buffers.iter().map(|it| search(texts, &spellings, it.path, Some(it.format), it.text)));
        let used: HashSet<&str> = searched.iter().flat_map(|text| &text.depended_on).copied().collect();
        Self {
            free: spellings.words().iter().filter(|word| !used.contains(word.as_str())).cloned().collect(),
            own: searched.into_iter().filter_map(|text| text.own).collect(),
        }
    }

    /// Clears `safe` unless the search showed the spelling to be free and the file to be the project's own writing.
    /// Nothing is safe while the settings are faulty, since the fault may hide an accepted word. It reads no file.
    pub fn confirm(&self, settings: &Settings, path: Option<&Path>, text: &str, findings: &mut [Finding]) {
        let is_own = !settings.is_faulty() && path.is_none_or(|path| self.own.contains(path));
        for finding in findings.iter_mut().filter(|finding| finding.safe) {
            finding.safe = is_own && self.free.contains(&spelling(text, finding));
        }
    }
}

fn search<'a>(
    texts: &Texts,
    spellings: &'a Spellings,
    path: Option<&Path>,
    format: Option<Format>,
    text: &str,
) -> Searched<'a> {
    let mut searched = Searched::default();
    let found = spellings.find(text);
    if !found.is_empty() && !lists_findings(path, text) {
        let format = format.unwrap_or_else(|| format_of(texts.settings, path, text));
        let origin = match path {
            _ if Document::is_generated(path, format, text) => Origin::Data,
            Some(path) if format != Format::COMMIT_MESSAGE => Origin::of(texts.settings, path, format),
            _ => Origin::Own,
        };
        searched.depended_on = if origin == Origin::Data { found.words() } else { found.outside_prose(format, text) };
        searched.own = path.filter(|path| is_own(texts, path, format, origin)).map(Path::to_owned);
    }
    if let Some(path) = path {
        searched.depended_on.extend(spellings.find(&relative(texts.settings, path).to_string_lossy()).words());
        for word in &searched.depended_on {
            debug!("`{word}` is not safe to fix: {} may depend on it", path.display());
        }
    }
    searched
}

fn is_own(texts: &Texts, path: &Path, format: Format, origin: Origin) -> bool {
    let objection = match origin {
        Origin::Kept => "it is vendored, a migration, a licence or a list of names",
        Origin::Data => "it is generated, a fixture or a snapshot",
        Origin::Own if format == Format::COMMIT_MESSAGE => return true,
        Origin::Own if is_sealed(texts.settings, path) => "it has a signature or a checksum",
        Origin::Own if has_other_licence(texts.settings, path) => "it is under another licence",
        Origin::Own if texts.is_left_out(path) => "it is ignored, excluded or vendored",
        Origin::Own => return true,
    };
    debug!("nothing in {} is safe to fix: {objection}", path.display());
    false
}
