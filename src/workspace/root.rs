//! Where a workspace begins, and where the user's own files live.

use std::io;
use std::path::{Component, Path, PathBuf};

use etcetera::BaseStrategy;

use super::baseline::BASELINE_FILE;
use super::{has_pyproject_table, imports};

pub const SETTINGS_FILE: &str = "spelt.toml";
/// It holds settings if it has a `[tool.spelt]` table.
pub(super) const PYPROJECT_FILE: &str = "pyproject.toml";
pub const WORDS_FILE: &str = ".spelt-words.txt";

/// Each marks the top of a checkout, and is never walked.
pub(super) const VERSION_CONTROL: [&str; 8] = [".git", ".hg", ".jj", ".svn", ".sl", ".bzr", ".pijul", "_darcs"];

/// The nearest folder, from `path` upward, with `spelt.toml`, a `[tool.spelt]` table or a version-control root.
pub fn find_root(path: &Path) -> Option<PathBuf> {
    path.ancestors().find(|folder| is_root(folder)).map(Path::to_owned)
}

pub(super) fn is_root(folder: &Path) -> bool {
    [SETTINGS_FILE].iter().chain(&VERSION_CONTROL).any(|name| folder.join(name).symlink_metadata().is_ok())
        || has_pyproject_table(folder)
}

/// The root whose settings hold in a folder, marked or not. `opened` is the current or the editor's folder.
pub fn root_of(folder: &Path, opened: &Path) -> PathBuf {
    find_root(folder).unwrap_or_else(|| loose_root(folder, opened))
}

/// Where the settings of a folder with no [`find_root`] are: at the nearest word list or baseline, or else at the nearest file
/// of another checker up to `opened` (the current or the editor's folder), or else at `opened` or the folder itself.
pub fn loose_root(folder: &Path, opened: &Path) -> PathBuf {
    let top = if folder.starts_with(opened) { opened } else { folder };
    let with_words =
        folder.ancestors().find(|folder| [WORDS_FILE, BASELINE_FILE].iter().any(|name| folder.join(name).is_file()));
    let with_imports = || {
        let mut below_top = folder.ancestors().take_while(|folder| folder.starts_with(top));
        below_top.find(|folder| imports::candidates(folder).any(|file| file.is_file()))
    };
    with_words.or_else(with_imports).unwrap_or(top).to_owned()
}

/// `path` as seen from the absolute folder `base`, without `.` and `..`. Follows no links.
pub fn absolute(base: &Path, path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for component in base.join(path).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = result.pop(),
            other => result.push(other),
        }
    }
    result
}

/// An existing path with links resolved. On Windows it has no `\\?\` in front, however long it is, so that a
/// file's path starts with its folder's.
pub fn real_path(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let real = std::fs::canonicalize(&path);
    #[cfg(windows)]
    let real = match real {
        Ok(real) => omnipath::WinPathExt::to_winuser_path(&*real),
        // Some drivers cannot name an open file: RAM disks, shared folders of virtual machines, and Wine past 260.
        Err(_) if path.as_ref().symlink_metadata().is_ok_and(|found| !found.is_symlink()) => {
            let whole = std::path::absolute(path)?;
            match (whole.parent(), whole.file_name()) {
                (Some(folder), Some(name)) => real_path(folder).map(|folder| folder.join(name)),
                _ => Ok(whole),
            }
        }
        failed => failed,
    };
    real
}

/// A path from a setting, in which `~` is the home folder.
pub(super) fn expand(base: &Path, path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), etcetera::home_dir()) {
        (Ok(rest), Ok(home)) => absolute(&home, rest),
        _ => absolute(base, path),
    }
}

/// Whether `path` exists and, once links are followed, lies outside `root`. A version-control folder counts as
/// outside, since it holds credentials and programs that did not come with the repository.
pub fn escapes(root: &Path, path: &Path) -> bool {
    let Ok(real) = real_path(path) else { return false };
    let inner = real_path(root).ok().and_then(|root| real.strip_prefix(root).ok());
    inner
        .is_none_or(|inner| inner.iter().any(|part| VERSION_CONTROL.iter().any(|name| part.eq_ignore_ascii_case(name))))
}

/// The folder of the user's own `spelt.toml` and word list.
pub fn user_folder() -> Option<PathBuf> {
    etcetera::choose_base_strategy().ok().map(|folders| folders.config_dir().join("spelt"))
}

pub fn user_words_file() -> Option<PathBuf> {
    user_folder().map(|folder| folder.join("words.txt"))
}
