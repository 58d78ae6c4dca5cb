//! Finding and loading installed Hunspell dictionaries.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::env;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once, PoisonError};

use encoding_rs::Encoding;

use super::read_bytes;
use super::root::expand;
use crate::check::Dictionary;

/// Suggestions for longer words take spellbook too long, and are of no use.
const MAX_SUGGESTED_LETTERS: usize = 48;

/// How many words' suggestions are kept. Each takes milliseconds to find, and an editor asks again at every edit.
const MAX_REMEMBERED: usize = 20_000;

pub(super) struct Hunspell {
    dictionary: spellbook::Dictionary,
    remembered: Mutex<HashMap<String, Vec<String>>>,
}

/// Runs a call into spellbook, which panics on some words, such as Hungarian compounds. That must cost one word's
/// decision, not the check, and is nothing that a user can act on.
fn guarded<T>(call: impl FnOnce() -> T) -> Option<T> {
    thread_local!(static IS_GUARDED: Cell<bool> = const { Cell::new(false) });
    static QUIETEN: Once = Once::new();
    QUIETEN.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_GUARDED.get() {
                usual(info);
            }
        }));
    });
    IS_GUARDED.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    IS_GUARDED.set(false);
    result.ok()
}

impl Dictionary for Hunspell {
    fn accepts(&self, word: &str) -> bool {
        guarded(|| self.dictionary.check(word)).unwrap_or(true)
    }

    fn suggest(&self, word: &str) -> Vec<String> {
        let remembered = || self.remembered.lock().unwrap_or_else(PoisonError::into_inner);
        if word.chars().count() > MAX_SUGGESTED_LETTERS {
            return Vec::new();
        } else if let Some(suggestions) = remembered().get(word) {
            return suggestions.clone();
        }
        let mut suggestions = Vec::new();
        guarded(|| self.dictionary.suggest(word, &mut suggestions));
        let mut seen = HashSet::new();
        suggestions.retain(|suggestion| seen.insert(suggestion.clone()));
        let mut remembered = remembered();
        if remembered.len() >= MAX_REMEMBERED {
            remembered.clear();
        }
        remembered.insert(word.to_owned(), suggestions.clone());
        suggestions
    }
}

impl Hunspell {
    /// Loads a `.dic` file and the `.aff` beside it.
    pub fn load(dic: &Path) -> Result<Self, String> {
        let aff = dic.with_extension("aff");
        let (rules, words) = (read(&aff)?, read(dic)?);
        let label = declared_encoding(&rules);
        let encoding =
            Encoding::for_label(label.trim_start_matches("microsoft-").replace("TIS620-2533", "tis-620").as_bytes())
                .ok_or_else(|| format!("{} is in the encoding {label}, which spelt cannot read", aff.display()))?;
        let (rules, words) = (encoding.decode(&rules).0, encoding.decode(&words).0);
        match guarded(|| spellbook::Dictionary::new(&rules, &words)) {
            Some(Ok(dictionary)) => Ok(Self { dictionary, remembered: Mutex::default() }),
            Some(Err(error)) => Err(format!("{} cannot be loaded: {error}", dic.display())),
            None => Err(format!("{} cannot be loaded: it is damaged", dic.display())),
        }
    }
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    // Suggestions show what is in the file, so a link must not pass off just any file as a dictionary.
    if dunce::canonicalize(path).is_ok_and(|real| real.extension() != path.extension()) {
        return Err(format!("{} is a link to a file of another kind", path.display()));
    }
    read_bytes(path).map_err(|unread| format!("{} {unread}", path.display()))
}

/// The value of the `SET` line, or Hunspell's default.
fn declared_encoding(rules: &[u8]) -> String {
    let rules = encoding_rs::WINDOWS_1252.decode(rules).0;
    let declared = rules.lines().find_map(|line| {
        let mut fields = line.split_whitespace();
        fields.next().filter(|&first| first == "SET").and(fields.next())
    });
    declared.unwrap_or("ISO8859-1").to_owned()
}

/// Whether a `language` names a file, and not a dictionary to be searched for.
pub(super) fn is_path(language: &str) -> bool {
    language.contains(['/', '\\']) || language.ends_with(".dic") || language.ends_with(".aff")
}

/// The `.dic` file for a name such as `de_DE`, `de-DE` or `de`, or for a path as seen from `base`.
pub(super) fn locate(language: &str, base: &Path) -> Result<PathBuf, String> {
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
    folders.extend(super::user_folder().map(|folder| folder.join("dictionaries")));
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
