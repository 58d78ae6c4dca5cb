//! Which lines have changed since a git revision.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Context;
use similar::{DiffTag, TextDiff};

use super::diff::PATIENCE;
use super::git::{self, Blobs};
use super::plan::Named;
use crate::check::Finding;
use crate::text;

/// The past of each repository that holds a named path.
pub struct Histories(HashMap<PathBuf, Arc<History>>);

impl Histories {
    pub fn open<'a>(revision: &str, named: impl Iterator<Item = &'a Named>) -> anyhow::Result<Self> {
        let top = |named: &'a Named| {
            let top = named.folder().ancestors().find(|folder| folder.join(".git").exists());
            top.with_context(|| format!("--since needs a git repository, and {} is not in one", named.given.display()))
        };
        let tops = named.map(top).collect::<anyhow::Result<BTreeSet<_>>>()?;
        let histories = tops.into_iter().map(|top| Ok((top.to_owned(), Arc::new(History::open(top, revision)?))));
        histories.collect::<anyhow::Result<_>>().map(Self)
    }

    pub fn of(&self, path: &Path) -> Option<Arc<History>> {
        path.ancestors().find_map(|folder| self.0.get(folder)).cloned()
    }
}

/// One repository at one revision. Its paths are as git writes them.
pub struct History {
    top: PathBuf,
    /// The id of each file's text.
    files: HashMap<Vec<u8>, String>,
    submodules: HashSet<Vec<u8>>,
    /// The old path for each new one.
    renames: HashMap<Vec<u8>, Vec<u8>>,
    blobs: Mutex<Blobs>,
}

impl History {
    fn open(top: &Path, revision: &str) -> anyhow::Result<Self> {
        let id = |args: &[&str]| git::output(top, args).map(|id| String::from_utf8_lossy(&id).trim().to_owned());
        let named = id(&["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")]);
        let named =
            named.with_context(|| format!("cannot find the revision `{revision}` (a shallow clone may lack it)"))?;
        // What has happened on another branch since this one left it is not this branch's change.
        let commit = id(&["merge-base", &named, "HEAD"]).unwrap_or(named);

        let (mut files, mut submodules) = (HashMap::new(), HashSet::new());
        for entry in git::output(top, &["ls-tree", "-r", "-z", "--full-tree", &commit])?.split(|&byte| byte == 0) {
            match entry.splitn(4, |&byte| byte == b' ' || byte == b'\t').collect::<Vec<_>>()[..] {
                [_, b"blob", id, path] => _ = files.insert(path.to_vec(), String::from_utf8_lossy(id).into_owned()),
                [_, b"commit", _, path] => _ = submodules.insert(path.to_vec()),
                _ => {}
            }
        }
        let staged = [
            "diff-index",
            "--cached",
            "--ignore-submodules",
            "-M",
            "--diff-filter=R",
            "--name-status",
            "-z",
            &commit,
            "--",
        ];
        let renames = git::output(top, &staged)?;
        let fields: Vec<_> = renames.split(|&byte| byte == 0).collect();
        let renames = fields.as_chunks().0.iter().map(|[_, old, new]| (new.to_vec(), old.to_vec())).collect();
        Ok(Self { top: top.to_owned(), files, submodules, renames, blobs: Mutex::new(Blobs::open(top)?) })
    }

    fn git_path(&self, path: &Path) -> Vec<u8> {
        let parts = path.strip_prefix(&self.top).unwrap_or(path).iter().map(|part| part.as_encoded_bytes());
        parts.collect::<Vec<_>>().join(&b'/')
    }

    /// A submodule has a history of its own, in which the revision means nothing.
    fn is_in_submodule(&self, path: &Path) -> bool {
        !self.submodules.is_empty() && path.ancestors().any(|folder| self.submodules.contains(&self.git_path(folder)))
    }

    pub fn has_new_name(&self, path: &Path) -> bool {
        let new = self.git_path(path);
        let name = |path: &[u8]| path.rsplit(|&byte| byte == b'/').next().map(<[u8]>::to_vec);
        let has_only_moved = self.renames.get(&new).is_some_and(|old| name(old) == name(&new));
        !(self.files.contains_key(&new) || has_only_moved || self.is_in_submodule(path))
    }

    /// Keeps the findings that touch a changed line. Every line of a new file has changed.
    pub fn retain_changed(&self, path: &Path, text: &str, findings: &mut Vec<Finding>) -> anyhow::Result<()> {
        if self.is_in_submodule(path) {
            findings.clear();
        }
        let new = self.git_path(path);
        let Some(id) = self.files.get(self.renames.get(&new).unwrap_or(&new)).filter(|_| !findings.is_empty()) else {
            return Ok(());
        };
        let old = self.blobs.lock().unwrap_or_else(PoisonError::into_inner).read(id)?;
        let changed = changed_ranges(&text::decode(&old).map(|old| old.text).unwrap_or_default(), text);
        findings.retain(|finding| {
            let next = changed.partition_point(|range| range.end <= finding.range.start);
            changed.get(next).is_some_and(|range| range.start < finding.range.end)
        });
        Ok(())
    }
}

/// The bytes of `new` whose lines `old` lacks. Line ends are not compared, since git may convert them.
fn changed_ranges(old: &str, new: &str) -> Vec<Range<usize>> {
    fn lines(text: &str) -> Vec<&str> {
        text.split(['\n', '\r']).filter(|line| !line.is_empty()).collect()
    }
    let (old_lines, new_lines) = (lines(old), lines(new));
    let diff = TextDiff::configure().timeout(PATIENCE).diff_slices(&old_lines, &new_lines);
    let changed = diff.ops().iter().filter(|op| op.tag() != DiffTag::Equal).flat_map(|op| &new_lines[op.new_range()]);
    let start = |line: &str| line.as_ptr().addr() - new.as_ptr().addr();
    changed.map(|line| start(line)..start(line) + line.len()).collect()
}
