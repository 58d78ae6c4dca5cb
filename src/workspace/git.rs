//! Running git so that a repository's configuration cannot make it run anything else.
//!
//! Only commands that read settings, the index and stored objects are used. Those that look at the work tree would
//! run filters.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::workspace::real_path;
use unicode_normalization::UnicodeNormalization;

use super::document::read_settings;

/// The top of the git checkout that holds a path.
pub fn top(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// A git command for the checkout at `top`.
pub fn command(top: &Path, args: &[&str]) -> Command {
    let mut git = Command::new("git");
    git.arg("-C").arg(top).args(["--no-pager", "--no-optional-locks", "-c", "core.fsmonitor="]).args(args);
    // A partial clone would fetch missing objects, through programs that its configuration names.
    git.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "none").stdin(Stdio::null());
    // A hook starts at the top of its own checkout, and these describe that one only.
    if !real_path(".").is_ok_and(|here| here == top) {
        git.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
    }
    git
}

/// What a command prints. The error has git's first line of complaint.
pub fn output(top: &Path, args: &[&str]) -> io::Result<Vec<u8>> {
    let output =
        command(top, args).output().map_err(|error| io::Error::other(format!("git cannot be run: {error}")))?;
    if !output.status.success() {
        let complaint = String::from_utf8_lossy(&output.stderr);
        return Err(io::Error::other(format!("git says: {}", complaint.lines().next().unwrap_or("it failed"))));
    }
    Ok(output.stdout)
}

/// A path under `top` as git writes it.
pub fn path_in(top: &Path, path: &Path) -> Vec<u8> {
    let parts = path.strip_prefix(top).unwrap_or(path).iter().map(|part| part.as_encoded_bytes());
    parts.collect::<Vec<_>>().join(&b'/')
}

/// How a checkout matches the paths that git stores to those on disk.
#[derive(Clone, Copy)]
pub struct Names {
    pub ignores_case: bool,
}

impl Names {
    /// It runs git.
    pub fn of(top: &Path) -> Self {
        Self::from_settings(&core_settings(top))
    }

    pub(super) fn from_settings(core: &HashMap<String, String>) -> Self {
        let is_true = |value: &String| ["true", "yes", "on", "1"].contains(&value.to_lowercase().as_str());
        Self { ignores_case: core.get("ignorecase").is_some_and(is_true) }
    }

    /// The same for all spellings of one path. On macOS git stores `é` as one character, and the disk may hold two.
    pub fn key(self, written: &[u8]) -> Vec<u8> {
        let mut key = match str::from_utf8(written) {
            Ok(text) if !text.is_ascii() => text.nfc().collect::<String>().into_bytes(),
            _ => written.to_vec(),
        };
        if self.ignores_case {
            key.make_ascii_lowercase();
        }
        key
    }
}

/// The folder of one work tree's own state, and the one that all work trees share.
pub(super) fn folders(top: &Path) -> [PathBuf; 2] {
    let text_of = |path: &Path| Some(read_settings(path, None).ok()??.text);
    let own = top.join(".git");
    let own = text_of(&own).and_then(|text| Some(top.join(text.strip_prefix("gitdir:")?.trim()))).unwrap_or(own);
    let shared = text_of(&own.join("commondir")).map_or_else(|| own.clone(), |text| own.join(text.trim()));
    [own, shared]
}

/// Like [`output`], for what spelt can do without. git would wait for ever on a pipe among its files.
fn optional_output(top: &Path, args: &[&str]) -> Vec<u8> {
    let [own, shared] = folders(top);
    let index = own.join("index");
    let is_sound =
        own.join("HEAD").is_file() && shared.join("config").is_file() && (index.is_file() || !index.exists());
    let printed = is_sound.then(|| output(top, args).inspect_err(|error| tracing::debug!("{}: {error}", args[0])).ok());
    printed.flatten().unwrap_or_default()
}

/// The `core` settings in force, by lower-case name without the section.
pub(super) fn core_settings(top: &Path) -> HashMap<String, String> {
    let printed = optional_output(top, &["config", "-z", "--get-regexp", r"^core\."]);
    let printed = String::from_utf8_lossy(&printed);
    let entries = printed.split('\0').filter_map(|entry| entry.strip_prefix("core."));
    // Two names for one setting, of which the last one holds.
    let name = |key: &str| key.replace("commentstring", "commentchar");
    entries
        .map(|entry| entry.split_once('\n').unwrap_or((entry, "true")))
        .map(|(key, value)| (name(key), value.into()))
        .collect()
}

/// The keys of the paths in the index, in byte order.
pub(super) fn tracked(top: &Path, names: Names) -> Vec<Vec<u8>> {
    let printed = optional_output(top, &["ls-files", "-z"]);
    let paths = printed.split(|&byte| byte == 0).filter(|path| !path.is_empty());
    let mut keys: Vec<_> = paths.map(|path| names.key(path)).collect();
    keys.sort();
    keys
}
