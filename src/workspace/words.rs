//! Word lists: reading and changing them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::document::read_settings;
use super::root::escapes;
use super::{Problem, WORDS_FILE, user_words_file, write};
use crate::check::fold;
use crate::workspace::real_path;

/// The entries of a list, without blank lines and `#` comments.
pub(super) fn entries(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(without_comment).filter(|entry| !entry.is_empty())
}

/// A `#` starts a comment unless it ends a word, as in `C#`.
fn without_comment(line: &str) -> &str {
    let comment = line.match_indices('#').find(|&(at, _)| at == 0 || line[..at].ends_with(char::is_whitespace));
    line[..comment.map_or(line.len(), |(at, _)| at)].trim()
}

/// A list that words can be added to.
#[derive(Clone, Copy, Debug)]
pub enum WordList<'a> {
    /// `.spelt-words.txt` in this root.
    Workspace(&'a Path),
    User,
}

impl<'a> WordList<'a> {
    fn root(self) -> Option<&'a Path> {
        if let Self::Workspace(root) = self { Some(root) } else { None }
    }

    fn rewrite(self, change: impl FnOnce(&str) -> String) -> Result<(), Problem> {
        rewrite(&self.path()?, self.root(), |old| Ok(change(old)))
    }

    pub fn path(self) -> Result<PathBuf, Problem> {
        match self {
            Self::Workspace(root) => Ok(root.join(WORDS_FILE)),
            Self::User => user_words_file().ok_or_else(|| Problem::general("cannot find the user's config folder")),
        }
    }
}

/// Appends the words that the list lacks, and returns them. Reload the settings afterwards.
///
/// Every byte of the list is kept. Other processes that add at the same time wait their turn, and a process that
/// is killed leaves the old list or the new one.
pub fn add_words(list: WordList, words: &[String]) -> Result<Vec<String>, Problem> {
    let is_entry = |word: &str| {
        entries(word).eq([word])
            && !word.starts_with('!')
            && !word.contains(|c: char| c.is_control() || c == '\u{feff}')
    };
    if let Some(word) = words.iter().find(|word| !is_entry(word.trim())) {
        return Err(Problem::general(format!("{word:?} is not a word")));
    }
    let mut added = Vec::new();
    list.rewrite(|old| {
        let text;
        (text, added) = append(old, words);
        text
    })?;
    Ok(added)
}

/// Takes words out of a list, in any letter case, and returns those that it had. Every other line is kept.
pub fn remove_words(list: WordList, words: &[String]) -> Result<Vec<String>, Problem> {
    let unwanted: HashSet<_> = words.iter().map(|word| fold(word.trim())).collect();
    let mut removed = Vec::new();
    list.rewrite(|old| {
        let lines = old.split_inclusive(line_end(old).chars().last().unwrap_or('\n'));
        let (gone, kept): (Vec<_>, _) = lines.partition(|line| unwanted.contains(&fold(without_comment(line))));
        removed = gone.into_iter().map(|line| without_comment(line).to_owned()).collect();
        kept.concat()
    })?;
    Ok(removed)
}

/// The words that a list accepts, in its order.
pub fn list_words(list: WordList) -> Result<Vec<String>, Problem> {
    let text = read_settings(&list.path()?, list.root())?.map(|list| list.text).unwrap_or_default();
    Ok(entries(&text).filter(|entry| !entry.starts_with('!')).map(str::to_owned).collect())
}

/// Changes a file of spelt's own in one step, under a lock and in its own encoding. A missing file counts as empty.
/// A workspace's file must lie `within` its root.
pub(super) fn rewrite(
    path: &Path,
    within: Option<&Path>,
    change: impl FnOnce(&str) -> Result<String, Problem>,
) -> Result<(), Problem> {
    let unwritable = |error: io::Error| Problem::error(path, write::WriteError::Io(error));
    match within {
        Some(root) if escapes(root, path) => {
            return Err(Problem::error(path, "leads outside the workspace, so it is not written"));
        }
        Some(_) => {}
        None => path.parent().map_or(Ok(()), fs::create_dir_all).map_err(unwritable)?,
    }
    let _turn = lock(path).map_err(unwritable)?;
    let old = read_settings(path, None)?;
    if let Some(flaw) = old.as_ref().and_then(|old| old.flaw(path)) {
        return Err(flaw);
    }
    let old_text = old.as_ref().map_or("", |old| &old.text);
    let text = change(old_text)?;
    let saved = match &old {
        _ if text == old_text => Ok(()),
        Some(old) => write::replace(path, &old.encode(old_text), &old.encode(&text)),
        None => write::create(path, text.as_bytes()),
    };
    saved.map_err(|error| Problem::error(path, error))
}

/// The line end that a text uses.
pub(super) fn line_end(text: &str) -> &'static str {
    ["\r\n", "\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n")
}

/// The longer list, and the words that are new in it.
fn append(list: &str, words: &[String]) -> (String, Vec<String>) {
    let mut known: HashSet<_> = entries(list).map(fold).collect();
    let added: Vec<_> =
        words.iter().map(|word| word.trim().to_owned()).filter(|word| known.insert(fold(word))).collect();
    let line_end = line_end(list);
    let mut text = list.to_owned();
    if !(added.is_empty() || text.is_empty() || text.ends_with(['\n', '\r'])) {
        text.push_str(line_end);
    }
    text.extend(added.iter().flat_map(|word| [word, line_end]));
    (text, added)
}

/// Waits for a lock that lasts until the result is dropped or the process ends. The list itself cannot carry it,
/// because it is replaced, and a lock file beside it would litter the workspace.
fn lock(list: &Path) -> io::Result<fs::File> {
    let holder = if cfg!(unix) {
        let real = real_path(list).unwrap_or_else(|_| list.to_owned());
        fs::File::open(real.parent().unwrap_or(&real))?
    } else {
        fs::File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(std::env::temp_dir().join("spelt-words.lock"))?
    };
    holder.lock()?;
    Ok(holder)
}
