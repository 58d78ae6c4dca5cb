//! What one file is checked against.

use std::path::Path;
use std::sync::Arc;

use super::root::Root;
use crate::check::{Finding, Kind, Options, fold};
use crate::lsp::protocol::uri::Origin;
use crate::workspace::{self, Settings, Severity};

/// A root's settings as they apply to one file.
pub struct FileSnapshot {
    pub root: Arc<Root>,
    pub settings: Arc<Settings>,
    pub options: Arc<Options>,
    pub severity: Severity,
    /// The file's name, and the findings in it.
    pub name: String,
    pub name_findings: Vec<Finding>,
    /// What starts a comment, if the file is an open commit message.
    pub comment_mark: Option<String>,
}

impl FileSnapshot {
    /// For an open document; `None` if the settings exclude it, or turn checking off for it.
    pub fn open(root: &Arc<Root>, origin: &Origin) -> Option<Self> {
        let (settings, path) = (&root.settings, origin.holder());
        if path.is_some_and(|path| settings.is_excluded(path)) || !settings.is_enabled(path) {
            return None;
        }
        Some(match origin.file() {
            Some(path) => Self {
                comment_mark: workspace::is_commit_message(path).then(|| workspace::commit::comment_mark(path)),
                ..Self::saved(root, path, workspace::check_name(&root.checker, settings, path))
            },
            None => Self::nameless(root, path),
        })
    }

    /// For a file whose name has been checked.
    pub fn saved(root: &Arc<Root>, path: &Path, mut name_findings: Vec<Finding>) -> Self {
        name_findings.retain(|finding| finding.kind != Kind::Unknown);
        root.settings.baseline().retain_new_in_name(path, &mut name_findings);
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self { name, name_findings, ..Self::nameless(root, Some(path)) }
    }

    fn nameless(root: &Arc<Root>, path: Option<&Path>) -> Self {
        let settings = Arc::clone(&root.settings);
        let (options, severity) = (settings.options(path), settings.severity(path));
        Self {
            root: Arc::clone(root),
            settings,
            options,
            severity,
            name: String::new(),
            name_findings: Vec::new(),
            comment_mark: None,
        }
    }

    /// The root whose baseline can record a document's findings, and the document's path.
    pub fn baseline_place<'a>(&'a self, origin: &'a Origin) -> Option<(&'a Path, &'a Path)> {
        self.settings.root().zip(origin.holder()).filter(|(root, path)| path.starts_with(root))
    }

    pub fn forbids(&self, word: &str) -> bool {
        !self.options.forbidden.is_empty() && self.options.forbidden.contains_key(&fold(word))
    }
}
