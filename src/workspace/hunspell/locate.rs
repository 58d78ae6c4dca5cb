//! Finding installed Hunspell dictionaries.

use std::collections::HashSet;
use std::env;
use std::path::{Path, PathBuf};

use crate::workspace::root::expand;
use crate::workspace::user_folder;

/// Whether a `language` names a file, and not a dictionary to be searched for.
fn is_path(language: &str) -> bool {
    language.contains(['/', '\\']) || language.ends_with(".dic") || language.ends_with(".aff")
}

/// The `.dic` file for a name such as `de_DE`, `de-DE` or `de`, or for a path as seen from `base`.
pub fn locate(language: &str, base: &Path) -> Result<PathBuf, String> {
    if is_path(language) {
        let stem = language.strip_suffix(".dic").or(language.strip_suffix(".aff")).unwrap_or(language);
        let dic = expand(base, Path::new(&format!("{stem}.dic")));
        return if dic.exists() { Ok(dic) } else { Err(format!("there is no dictionary at {}", dic.display())) };
    }
    let folders = folders();
    folders.iter().find_map(|folder| best_in(folder, language)).ok_or_else(|| {
        let folders: Vec<_> = folders.iter().map(|folder| folder.display().to_string()).collect();
        format!("no Hunspell dictionary for \"{language}\" is installed; spelt looked in {}", folders.join(", "))
    })
}

/// The dictionary of that name, or for a bare language that of its own country (`de_DE`), or else its first.
fn best_in(folder: &Path, language: &str) -> Option<PathBuf> {
    let plain = |name: &str| name.to_ascii_lowercase().replace('-', "_");
    let wanted = plain(language);
    let rank = |path: &Path| {
        let name = plain(path.file_name()?.to_str()?.strip_suffix(".dic")?);
        match name.strip_prefix(&wanted)? {
            "" => Some(0),
            rest => rest.strip_prefix('_').map(|country| if country == wanted { 1 } else { 2 }),
        }
    };
    let files = folder.read_dir().ok()?.filter_map(|entry| Some(entry.ok()?.path()));
    files.filter_map(|path| Some((rank(&path)?, path))).min().map(|(_, path)| path)
}

fn folders() -> Vec<PathBuf> {
    let listed = |name| env::var_os(name).map(|list| env::split_paths(&list).collect::<Vec<_>>()).unwrap_or_default();
    let under = |bases: Vec<PathBuf>, tails: &'static [&str]| {
        bases.into_iter().flat_map(|base| tails.iter().map(move |tail| base.join(tail)))
    };
    let home = etcetera::home_dir().ok();
    let mut folders = listed("DICPATH");
    folders.extend(user_folder().map(|folder| folder.join("dictionaries")));
    if cfg!(windows) {
        folders.extend(under(["APPDATA", "LOCALAPPDATA", "PROGRAMDATA"].map(listed).concat(), &["hunspell"]));
    } else {
        let mut shares = listed("XDG_DATA_HOME");
        shares.extend(home.iter().map(|home| home.join(".local/share")));
        shares.extend(listed("XDG_DATA_DIRS"));
        shares.extend(["/usr/local/share", "/usr/share", "/opt/homebrew/share"].map(PathBuf::from));
        folders.extend(under(shares, &["hunspell", "myspell", "myspell/dicts"]));
    }
    if cfg!(target_os = "macos") {
        folders.extend(under(home.into_iter().chain(["/".into()]).collect(), &["Library/Spelling"]));
    }
    let mut seen = HashSet::new();
    folders.retain(|folder| !folder.as_os_str().is_empty() && seen.insert(folder.clone()));
    folders
}
