//! The ignore files in force in a folder, read as git reads them.
//!
//! `ignore`'s own walker opens whatever is named `.gitignore`, and so waits for ever on a pipe. Only its matcher
//! is used here.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use ignore::gitignore::{Gitignore, GitignoreBuilder, gitconfig_excludes_path};

use super::document::read_settings;
use super::git;
use super::root::expand;

/// Later files win.
pub(super) const IGNORE_FILES: [&str; 2] = [".gitignore", ".ignore"];

/// POSIX's classes, which git's patterns have and the matcher's lack.
const CLASSES: [(&str, &str); 7] = [
    ("[:alnum:]", "a-zA-Z0-9"),
    ("[:alpha:]", "a-zA-Z"),
    ("[:digit:]", "0-9"),
    ("[:lower:]", "a-z"),
    ("[:space:]", " \t"),
    ("[:upper:]", "A-Z"),
    ("[:xdigit:]", "0-9a-fA-F"),
];

#[derive(Clone, Default)]
pub(super) struct Ignores {
    nearest: Option<Arc<Rules>>,
    checkout: Option<Arc<Checkout>>,
    /// A root outside git. Source archives come with rules that ignore everything, meant for the repository that they came from.
    unversioned_root: Option<Arc<Path>>,
}

/// One file's rules.
struct Rules {
    matcher: Gitignore,
    /// They do not hold for tracked files. Those of `.ignore` do.
    are_gits: bool,
    outer: Option<Arc<Rules>>,
}

struct Checkout {
    top: PathBuf,
    names: git::Names,
    /// Asked of git when a rule first matches.
    tracked: OnceLock<Vec<Vec<u8>>>,
    /// Ignored folders that are entered for their tracked files. All else in them stays ignored.
    entered: RwLock<HashSet<PathBuf>>,
}

impl Ignores {
    /// What git applies to `root` from above: the user's file, the repository's, and those of enclosing folders.
    /// It runs git.
    pub fn above(root: &Path) -> Self {
        let Some(top) = git::top(root) else {
            return Self { unversioned_root: Some(root.into()), ..Self::default() };
        };
        let core = git::core_settings(top);
        let (tracked, entered) = Default::default();
        let checkout = Checkout { top: top.to_owned(), names: git::Names::from_settings(&core), tracked, entered };
        let users = core.get("excludesfile").map(|path| expand(top, Path::new(path))).or_else(gitconfig_excludes_path);
        let [_, shared] = git::folders(top);
        let outermost = Self { checkout: Some(Arc::new(checkout)), ..Self::default() };
        let files = users.into_iter().chain([shared.join("info/exclude")]);
        let repositorys = files.fold(outermost, |ignores, file| ignores.with_file(top, &file, true));
        let between: Vec<_> = root.ancestors().skip(1).take_while(|folder| folder.starts_with(top)).collect();
        between.into_iter().rfold(repositorys, |ignores, folder| ignores.inside(folder))
    }

    /// These rules, and those that `folder` adds.
    pub fn inside(&self, folder: &Path) -> Self {
        let [gits, others] = IGNORE_FILES.map(|name| folder.join(name));
        self.clone().with_file(folder, &gits, true).with_file(folder, &others, false)
    }

    /// Whether an entry is ignored. Ask about a folder before its entries.
    pub fn matches(&self, path: &Path, is_folder: bool) -> bool {
        let decide = |with_gits: bool| {
            let nearest_first = std::iter::successors(self.nearest.as_deref(), |rules| rules.outer.as_deref());
            let applying = nearest_first.filter(|rules| with_gits || !rules.are_gits);
            let mut decisions = applying.map(|rules| rules.matcher.matched(path, is_folder));
            decisions.find(|decision| !decision.is_none()).is_some_and(|decision| decision.is_ignore())
        };
        let Some(checkout) = &self.checkout else { return decide(true) };
        if !decide(true) && !checkout.is_in_entered_folder(path) {
            return false;
        }
        if decide(false) || !checkout.tracks(path) {
            return true;
        }
        if is_folder {
            checkout.entered.write().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned());
        }
        false
    }

    fn with_file(self, folder: &Path, file: &Path, are_gits: bool) -> Self {
        let Ok(Some(file)) = read_settings(file, None) else { return self };
        let mut builder = GitignoreBuilder::new(folder);
        builder.allow_unclosed_class(false);
        _ = builder.case_insensitive(self.checkout.as_ref().is_some_and(|checkout| checkout.names.ignores_case));
        let applies =
            |line: &&str| self.unversioned_root.as_deref() != Some(folder) || !matches!(line.trim(), "*" | "/*");
        for line in file.text.split(['\n', '\r']).filter(applies) {
            // Like git, pass over lines that are not patterns.
            _ = builder.add_line(None, &if are_gits { as_git_means(line) } else { line.to_owned() });
        }
        match builder.build() {
            Ok(matcher) if !matcher.is_empty() => {
                Self { nearest: Some(Arc::new(Rules { matcher, are_gits, outer: self.nearest })), ..self }
            }
            _ => self,
        }
    }
}

impl Checkout {
    fn is_in_entered_folder(&self, path: &Path) -> bool {
        let entered = self.entered.read().unwrap_or_else(PoisonError::into_inner);
        !entered.is_empty() && path.parent().is_some_and(|folder| entered.contains(folder))
    }

    /// Whether the index has this path, or one under it.
    fn tracks(&self, path: &Path) -> bool {
        let tracked = self.tracked.get_or_init(|| git::tracked(&self.top, self.names));
        let path = self.names.key(&git::path_in(&self.top, path));
        let inside = [&path[..], b"/"].concat();
        tracked.binary_search(&path).is_ok()
            || tracked
                .get(tracked.partition_point(|other| *other < inside))
                .is_some_and(|next| next.starts_with(&inside))
    }
}

/// One of git's patterns in the matcher's syntax, in which braces would list alternatives.
fn as_git_means(line: &str) -> String {
    let line = CLASSES.iter().fold(line.to_owned(), |line, (name, members)| line.replace(name, members));
    let (mut result, mut letters) = (String::new(), line.chars());
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => result.extend([letter].into_iter().chain(letters.next())),
            '{' | '}' => result.extend(['\\', letter]),
            _ => result.push(letter),
        }
    }
    result
}
