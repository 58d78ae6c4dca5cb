//! The ignore files in force in a folder.
//!
//! `ignore`'s own walker opens whatever is named `.gitignore`, and so waits for ever on a pipe. Only its matcher
//! is used here.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::document::read_settings;

/// Later files win.
pub(super) const IGNORE_FILES: [&str; 2] = [".gitignore", ".ignore"];

#[derive(Clone, Default)]
pub(super) struct Ignores {
    /// The nearest file's rules, and those outside it.
    rules: Option<Arc<(Gitignore, Ignores)>>,
    /// A root outside git. Source archives come with rules that ignore everything, meant for a packager's repository.
    unversioned_root: Option<Arc<Path>>,
}

impl Ignores {
    /// What git applies to `root` from above: the user's file, the repository's, and those of enclosing folders.
    pub fn above(root: &Path) -> Self {
        let Some(top) = root.ancestors().find(|folder| folder.join(".git").exists()) else {
            return Self { rules: None, unversioned_root: Some(root.into()) };
        };
        let users = Self::default().with(GitignoreBuilder::new(top).build_global().0);
        let repositorys = users.with_files(top, [git_folder(top).join("info/exclude")]);
        let between: Vec<_> = root.ancestors().skip(1).take_while(|folder| folder.starts_with(top)).collect();
        between.into_iter().rfold(repositorys, |ignores, folder| ignores.inside(folder))
    }

    /// These rules, and those that `folder` adds.
    pub fn inside(&self, folder: &Path) -> Self {
        self.with_files(folder, IGNORE_FILES.map(|name| folder.join(name)))
    }

    pub fn matches(&self, path: &Path, is_folder: bool) -> bool {
        let nearest_first = std::iter::successors(self.rules.as_deref(), |(_, outer)| outer.rules.as_deref());
        let mut decisions = nearest_first.map(|(rules, _)| rules.matched(path, is_folder));
        decisions.find(|decision| !decision.is_none()).is_some_and(|decision| decision.is_ignore())
    }

    fn with_files(&self, folder: &Path, files: impl IntoIterator<Item = PathBuf>) -> Self {
        let mut builder = GitignoreBuilder::new(folder);
        let applies =
            |line: &&str| self.unversioned_root.as_deref() != Some(folder) || !matches!(line.trim(), "*" | "/*");
        for text in files.into_iter().filter_map(|file| text_of(&file)) {
            // Like git, pass over lines that are not patterns.
            text.split(['\n', '\r']).filter(applies).for_each(|line| _ = builder.add_line(None, line));
        }
        self.with(builder.build().unwrap_or_else(|_| Gitignore::empty()))
    }

    fn with(&self, rules: Gitignore) -> Self {
        if rules.is_empty() {
            self.clone()
        } else {
            Self { rules: Some(Arc::new((rules, self.clone()))), unversioned_root: None }
        }
    }
}

/// The folder that all work trees of a repository share.
fn git_folder(top: &Path) -> PathBuf {
    let own = top.join(".git");
    let own = text_of(&own).and_then(|text| Some(top.join(text.strip_prefix("gitdir:")?.trim()))).unwrap_or(own);
    text_of(&own.join("commondir")).map(|text| own.join(text.trim())).unwrap_or(own)
}

fn text_of(path: &Path) -> Option<String> {
    Some(read_settings(path, None).ok()??.text)
}
