//! Whether the workspace lets a fix be made unasked: the file is its own, and nothing in it depends on the spelling.

use std::path::Path;

use foldhash::HashSet;
use rayon::prelude::*;
use tracing::{debug, debug_span};

use super::origin::{Origin, is_sealed};
use super::texts::{Texts, relative};
use crate::check::Finding;
use crate::check::fix::dependence::Spellings;
use crate::check::fix::spelling;
use crate::text::{self, Format};
use crate::workspace::{Document, PathFilter, Settings, read_bytes};

/// What one search of a workspace showed. The default shows nothing, and so lets no fix be safe.
#[derive(Debug, Default)]
pub struct Dependencies {
    /// The spellings that stand in prose and comments alone.
    free: HashSet<String>,
}

impl Dependencies {
    /// Looks for the [`super::spellings`] in every text and file name. It reads the workspace once, in parallel, or
    /// not at all if there are none. Search before any file is fixed, so that their order does not matter.
    pub fn find(texts: &Texts, spellings: impl IntoIterator<Item = String>) -> Self {
        let Some(spellings) = Spellings::new(spellings.into_iter().collect()) else { return Self::default() };
        let _span = debug_span!("dependencies", spellings = spellings.words().len()).entered();
        let search = |path: Option<&Path>, format: Option<Format>, text: &str| {
            let mut is_listing = false;
            let mut found = spellings.depended_on(text, || {
                is_listing = lists_findings(path, text);
                let format = format.unwrap_or_else(|| Format::choose(None, path, text));
                let is_data = path.is_some_and(|path| Origin::of(texts.settings, path, format) == Origin::Data);
                (!is_data && !Document::is_generated(path, format, text)).then_some(format)
            });
            found.retain(|_| !is_listing);
            if let Some(path) = path {
                found.extend(spellings.depended_on(&relative(texts.settings, path).to_string_lossy(), || None));
                found.iter().for_each(|word| debug!("`{word}` is not safe to fix: {} depends on it", path.display()));
            }
            found
        };
        let in_file = |path: &Path| {
            let bytes = read_bytes(path).unwrap_or_default();
            search(Some(path), None, &text::decode(&bytes).map(|decoded| decoded.text).unwrap_or_default())
        };
        let mut used: HashSet<&str> = texts.files().par_iter().flat_map_iter(|path| in_file(path)).collect();
        used.extend(texts.buffers.iter().flat_map(|buffer| search(buffer.path, Some(buffer.format), buffer.text)));
        Self { free: spellings.words().iter().filter(|word| !used.contains(word.as_str())).cloned().collect() }
    }

    /// Clears `safe` unless the file is the project's own writing and the search showed the spelling to be free.
    pub fn confirm(&self, settings: &Settings, path: Option<&Path>, text: &str, findings: &mut [Finding]) {
        for finding in findings.iter_mut().filter(|finding| finding.safe) {
            finding.safe = self.free.contains(&spelling(text, finding));
        }
        if let Some(path) = path.filter(|_| findings.iter().any(|finding| finding.safe))
            && let Some(objection) = objection(settings, path, text)
        {
            debug!("nothing in {} is safe to fix: {objection}", path.display());
            findings.iter_mut().for_each(|finding| finding.safe = false);
        }
    }
}

/// Why a file is not shown to be the project's own writing.
fn objection(settings: &Settings, path: &Path, text: &str) -> Option<&'static str> {
    let format = Format::choose(None, Some(path), text);
    let is_inside = settings.root().is_some_and(|root| path.starts_with(root));
    match Origin::of(settings, path, format) {
        _ if format == Format::COMMIT_MESSAGE => None,
        Origin::Kept => Some("it is vendored, a migration, a licence or a list of names"),
        Origin::Data => Some("it is a fixture or a snapshot"),
        Origin::Own if is_sealed(settings, path) => Some("it has a signature or a checksum"),
        Origin::Own if is_inside && !PathFilter::new(settings).includes(path, false) => Some("it is ignored"),
        Origin::Own => None,
    }
}

/// Whether the text is spelt's own record of misspellings, which depends on none of them.
pub(super) fn lists_findings(path: Option<&Path>, text: &str) -> bool {
    path.is_some_and(|path| path.ends_with(".spelt-baseline")) || Document::is_generated(None, Format::PLAIN, text)
}
