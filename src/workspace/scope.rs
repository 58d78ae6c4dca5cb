//! Which files are learned together. Both front ends plan their workspaces here, so that they agree.

use std::path::{Path, PathBuf};

use super::root::is_root;
use super::walk::{File, Limits, Listing, PathFilter, walk};
use super::{Problem, Settings, Unread, find_root, root_of};

/// The files that an editor learns together: the same as `spelt check` would take.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Scope {
    /// A root, or an opened folder that lies in none.
    Folder(PathBuf),
    /// A file in no root and no opened folder.
    Lone(PathBuf),
    Nothing,
}

impl Scope {
    /// The root of a folder, or else the outermost of the `opened` folders that holds it.
    pub fn around(folder: &Path, opened: &[PathBuf]) -> Option<Self> {
        let outermost = || opened.iter().filter(|top| folder.starts_with(top)).min().cloned();
        find_root(folder).or_else(outermost).map(Self::Folder)
    }

    /// The scope around a file, or else the file alone.
    pub fn of_file(path: &Path, opened: &[PathBuf]) -> Self {
        path.parent().and_then(|folder| Self::around(folder, opened)).unwrap_or_else(|| Self::Lone(path.to_owned()))
    }

    /// Where its settings and word list are.
    pub fn settings_folder(&self) -> Option<PathBuf> {
        match self {
            Self::Folder(folder) => Some(root_of(folder, folder)),
            Self::Lone(file) => file.parent().map(|folder| root_of(folder, folder)),
            Self::Nothing => None,
        }
    }

    /// Its files, as [`list`] gives them when the opened folders are the ones asked for.
    pub fn list(&self, settings: &Settings, opened: &[PathBuf], limits: Limits) -> Listing {
        match self {
            Self::Folder(top) => {
                let is_asked = |folder: &&PathBuf| {
                    Self::around(folder, opened).as_ref() == Some(self)
                        && (*folder == top || !settings.excludes_folder(folder))
                };
                list(settings, &opened.iter().filter(is_asked).cloned().collect::<Vec<_>>(), &[], limits)
            }
            Self::Lone(path) if path.is_file() && !settings.is_excluded(path) => {
                list(settings, &[], std::slice::from_ref(path), limits)
            }
            Self::Lone(_) | Self::Nothing => Listing::default(),
        }
    }
}

/// The files of a workspace in which some `folders` and `files` were asked for.
///
/// A marked root is listed whole, and what was asked for although the walk passes it over is listed but not
/// counted. Where there is no mark, or the whole is past the limits, the workspace is what was asked for.
pub fn list(settings: &Settings, folders: &[PathBuf], files: &[PathBuf], limits: Limits) -> Listing {
    let _span = tracing::debug_span!("list").entered();
    let mut folders = folders.to_vec();
    folders.sort();
    let mut exceeded = None;
    if let Some(root) = settings.root().filter(|root| is_root(root)) {
        let mut whole = walk(settings, &[root.to_owned()], limits);
        if whole.exceeded.is_none() {
            let mut filter = PathFilter::new(settings);
            folders.retain(|folder| folder != root && !filter.reaches(folder));
            let mut rest = list_asked(settings, &folders, files.iter().filter(|path| !whole.holds(path)), limits);
            rest.files.iter_mut().for_each(|file| file.is_counted = false);
            whole.extend(rest);
            return whole;
        }
        if folders.iter().all(|folder| folder == root) && files.is_empty() && !folders.is_empty() {
            return whole;
        }
        exceeded = whole.exceeded;
    }
    if exceeded.is_some() && folders.len() > 1 {
        folders.retain(|folder| Some(&**folder) != settings.root());
    }
    let asked = list_asked(settings, &folders, files.iter(), limits);
    let is_narrowed = exceeded.is_some() && asked.exceeded.is_none();
    Listing { exceeded: exceeded.or(asked.exceeded), is_narrowed, ..asked }
}

fn list_asked<'a>(
    settings: &Settings,
    folders: &[PathBuf],
    files: impl Iterator<Item = &'a PathBuf>,
    limits: Limits,
) -> Listing {
    let (mut listing, mut named) = (walk(settings, folders, limits), Listing::default());
    for path in files {
        match path.metadata() {
            Ok(metadata) => named.files.push(File::new(path.clone(), &metadata)),
            Err(error) => named.problems.push(Problem::error(path, Unread::Io(error))),
        }
    }
    listing.extend(named);
    listing
}
