//! Which workspace a document belongs to.

use std::path::{Path, PathBuf};

use super::editor_settings::EditorSettings;
use crate::lsp::protocol::uri::Origin;
use crate::workspace::Scope;

/// Names a root. Folders of one scope for which the editor has different settings are separate roots.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RootId {
    pub scope: Scope,
    /// The folder whose editor settings apply; `None` for those of the window.
    pub section: Option<PathBuf>,
}

impl RootId {
    /// The root of `scope` that has the editor's settings for `path`.
    pub fn new(scope: Scope, path: &Path, editor: &EditorSettings) -> Self {
        Self { scope, section: editor.owner(path).map(Path::to_owned) }
    }

    /// A document that is no part of a file or a repository belongs to the first of the editor's `folders`.
    pub fn of(origin: &Origin, folders: &[PathBuf], editor: &EditorSettings) -> Self {
        let repository = match origin {
            Origin::File(path) | Origin::Cell(path) => return Self::new(Scope::of_file(path, folders), path, editor),
            Origin::CommitBox(repository) => repository.as_ref(),
            Origin::Elsewhere => None,
        };
        let found = repository.into_iter().chain(folders.first()).find_map(|it| Self::around(it, folders, editor));
        found.unwrap_or(Self { scope: Scope::Nothing, section: None })
    }

    pub fn around(folder: &Path, folders: &[PathBuf], editor: &EditorSettings) -> Option<Self> {
        Some(Self::new(Scope::around(folder, folders)?, folder, editor))
    }
}
