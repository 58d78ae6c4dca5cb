//! Which lines have changed since a git revision, or are being committed.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::env;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, ensure};
use similar::{DiffTag, TextDiff};

use super::git::Blobs;
use super::plan::Named;
use crate::check::Finding;
use crate::text;
use crate::workspace::{self, git};

/// After this long, a comparison settles for more changed lines than there are.
const PATIENCE: Duration = Duration::from_secs(2);
const HOW_TO_FETCH: &str = "run `git fetch --unshallow`, or check out with `fetch-depth: 0` or `GIT_DEPTH: 0` in CI";

/// The flags that limit a check to some lines.
#[derive(clap::Args)]
#[group(id = "changes", multiple = false)]
pub struct Args {
    /// Report only lines changed since a git revision
    #[arg(long, value_name = "REV")]
    since: Option<String>,
    /// Report only the lines that are staged for the next commit
    #[arg(long)]
    staged: bool,
    /// In a git hook, report only the lines being committed or pushed; elsewhere, all
    #[arg(long)]
    hook: bool,
}

impl Args {
    /// `None` if every line is wanted.
    pub fn open<'a>(&self, named: impl Iterator<Item = &'a Named>) -> anyhow::Result<Option<Histories>> {
        // pre-commit names the commit before a push, and git names the index for its commit hooks.
        let pushed_from = env::var("PRE_COMMIT_FROM_REF").ok().filter(|_| self.hook);
        let is_commit = self.staged || self.hook && env::var_os("GIT_INDEX_FILE").is_some();
        let revision = self.since.clone().or(pushed_from);
        (revision.is_some() || is_commit).then(|| Histories::of_named(revision.as_deref(), named)).transpose()
    }
}

/// The past of each repository that holds a named path.
pub struct Histories(HashMap<PathBuf, Arc<History>>);

impl Histories {
    /// With no revision, the changes are the staged ones.
    fn of_named<'a>(revision: Option<&str>, named: impl Iterator<Item = &'a Named>) -> anyhow::Result<Self> {
        let flag = if revision.is_some() { "--since" } else { "--staged" };
        let top = |named: &'a Named| {
            let top = git::top(named.folder());
            top.with_context(|| format!("{flag} needs a git repository, and {} is not in one", named.given.display()))
        };
        let tops = named.map(top).collect::<anyhow::Result<BTreeSet<_>>>()?;
        let histories = tops.into_iter().map(|top| Ok((top.to_owned(), Arc::new(History::open(top, revision)?))));
        histories.collect::<anyhow::Result<_>>().map(Self)
    }

    pub fn of(&self, path: &Path) -> Option<Arc<History>> {
        path.ancestors().find_map(|folder| self.0.get(folder)).cloned()
    }
}

/// What one repository's files are compared with.
pub struct History {
    top: PathBuf,
    names: git::Names,
    /// A line is new if all of these lack it. A merge has several, and a first commit none.
    parents: Vec<Tree>,
    /// The index, if only staged changes count.
    staged: Option<Tree>,
    blobs: Mutex<Blobs>,
}

/// The files of a commit or of the index. Paths are [keys](git::Names::key).
#[derive(Default)]
struct Tree {
    /// The id of each file's text.
    files: HashMap<Vec<u8>, String>,
    submodules: HashSet<Vec<u8>>,
    /// The path here, for each other path in the index.
    renames: HashMap<Vec<u8>, Vec<u8>>,
}

impl Tree {
    fn of_commit(top: &Path, names: git::Names, commit: &str) -> anyhow::Result<Self> {
        let renamed = ["diff-index", "--cached", "--ignore-submodules", "-M", "--diff-filter=R", "--name-status", "-z"];
        let renames = git::output(top, &[&renamed[..], &[commit, "--"]].concat())?;
        let fields: Vec<_> = renames.split(|&byte| byte == 0).collect();
        let renames = fields.as_chunks().0.iter().map(|[_, old, new]| (names.key(new), names.key(old))).collect();
        Ok(Self {
            renames,
            ..Self::listed(&git::output(top, &["ls-tree", "-r", "-z", "--full-tree", commit])?, names, 2)
        })
    }

    /// Reads entries of a mode, two more fields, one of which is the id, and a path.
    fn listed(listing: &[u8], names: git::Names, id_field: usize) -> Self {
        let mut tree = Self::default();
        for entry in listing.split(|&byte| byte == 0) {
            match entry.splitn(4, |&byte| byte == b' ' || byte == b'\t').collect::<Vec<_>>()[..] {
                [b"160000", _, _, path] => _ = tree.submodules.insert(names.key(path)),
                ref fields @ [_, _, _, path] => {
                    tree.files.insert(names.key(path), String::from_utf8_lossy(fields[id_field]).into_owned());
                }
                _ => {}
            }
        }
        tree
    }

    /// The id of the text that a file of the index had here.
    fn id(&self, path: &Vec<u8>) -> Option<&String> {
        self.files.get(self.renames.get(path).unwrap_or(path))
    }
}

fn git_line(top: &Path, args: &[&str]) -> std::io::Result<String> {
    git::output(top, args).map(|line| String::from_utf8_lossy(&line).trim().to_owned())
}

fn commit_named(top: &Path, revision: &str) -> std::io::Result<String> {
    git_line(top, &["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")])
}

/// Where the current branch left a revision. What has happened there since is not this branch's change.
fn fork_point(top: &Path, revision: &str) -> anyhow::Result<String> {
    let is_shallow = || git_line(top, &["rev-parse", "--is-shallow-repository"]).is_ok_and(|answer| answer == "true");
    let named = commit_named(top, revision).with_context(|| {
        let advice = if is_shallow() { format!(" in this shallow clone; {HOW_TO_FETCH}") } else { String::new() };
        format!("cannot find the revision `{revision}`{advice}")
    })?;
    let base = git_line(top, &["merge-base", &named, "HEAD"]);
    ensure!(
        base.is_ok() || !is_shallow(),
        "this shallow clone lacks the commit at which the current branch left `{revision}`; {HOW_TO_FETCH}"
    );
    // Histories that have nothing in common can only be compared as they stand.
    Ok(base.unwrap_or(named))
}

/// The parents of the commit that is being made. Until a merge stops to ask, git names its heads only in variables.
fn next_parents(top: &Path) -> Vec<String> {
    let merged = env::vars_os().filter_map(|(name, _)| Some(name.to_str()?.strip_prefix("GITHEAD_")?.to_owned()));
    let names = ["HEAD".to_owned(), "MERGE_HEAD".to_owned()].into_iter().chain(merged);
    names.filter_map(|name| commit_named(top, &name).ok()).collect()
}

impl History {
    fn open(top: &Path, revision: Option<&str>) -> anyhow::Result<Self> {
        let names = git::Names::of(top);
        let (commits, staged) = match revision {
            Some(revision) => (vec![fork_point(top, revision)?], None),
            None => {
                (next_parents(top), Some(Tree::listed(&git::output(top, &["ls-files", "--stage", "-z"])?, names, 1)))
            }
        };
        let parents =
            commits.iter().map(|commit| Tree::of_commit(top, names, commit)).collect::<anyhow::Result<_>>()?;
        Ok(Self { top: top.to_owned(), names, parents, staged, blobs: Mutex::new(Blobs::open(top)?) })
    }

    fn key(&self, path: &Path) -> Vec<u8> {
        self.names.key(&git::path_in(&self.top, path))
    }

    /// A submodule has a history of its own, in which the revision means nothing.
    fn is_in_submodule(&self, path: &Path) -> bool {
        let mut with_some = self.parents.iter().filter(|tree| !tree.submodules.is_empty());
        with_some.any(|tree| path.ancestors().any(|folder| tree.submodules.contains(&self.key(folder))))
    }

    /// Whether any line of a file can be new. It reads nothing.
    pub fn may_have_changed(&self, path: &Path) -> bool {
        let new = self.key(path);
        let is_staged = |index: &Tree| {
            index.files.get(&new).is_some_and(|id| self.parents.iter().all(|tree| tree.id(&new) != Some(id)))
        };
        workspace::is_commit_message(path) || !self.is_in_submodule(path) && self.staged.as_ref().is_none_or(is_staged)
    }

    pub fn has_new_name(&self, path: &Path) -> bool {
        let new = self.key(path);
        let name = |path: &[u8]| path.rsplit(|&byte| byte == b'/').next().map(<[u8]>::to_vec);
        let has_name = |tree: &Tree| {
            tree.files.contains_key(&new) || tree.renames.get(&new).is_some_and(|old| name(old) == name(&new))
        };
        self.staged.as_ref().is_none_or(|index| index.files.contains_key(&new))
            && !(self.parents.iter().any(has_name) || self.is_in_submodule(path))
    }

    /// The bytes that would be committed, if only a part of the file's changes is staged.
    pub fn staged_bytes(&self, path: &Path) -> anyhow::Result<Option<Vec<u8>>> {
        let id = self.staged.as_ref().and_then(|index| index.files.get(&self.key(path)));
        let Some(id) = id.filter(|_| self.may_have_changed(path)) else { return Ok(None) };
        let (staged, saved) = (self.blob(id)?, workspace::read_bytes(path).unwrap_or_default());
        // What a filter has encrypted is no text to check.
        let differs = text::decode(&staged)
            .is_some_and(|staged| text::decode(&saved).is_none_or(|saved| lines(&staged.text) != lines(&saved.text)));
        Ok(differs.then_some(staged))
    }

    /// Keeps the findings that touch a changed line. Every line of a new file has changed.
    pub fn retain_changed(&self, path: &Path, text: &str, findings: &mut Vec<Finding>) -> anyhow::Result<()> {
        if !self.may_have_changed(path) {
            findings.clear();
        }
        let new = self.key(path);
        for id in self.parents.iter().filter_map(|tree| tree.id(&new)) {
            if findings.is_empty() {
                break;
            }
            let old = self.blob(id)?;
            let changed = changed_ranges(&text::decode(&old).map(|old| old.text).unwrap_or_default(), text);
            findings.retain(|finding| {
                let next = changed.partition_point(|range| range.end <= finding.range.start);
                changed.get(next).is_some_and(|range| range.start < finding.range.end)
            });
        }
        Ok(())
    }

    fn blob(&self, id: &str) -> anyhow::Result<Vec<u8>> {
        self.blobs.lock().unwrap_or_else(PoisonError::into_inner).read(id)
    }
}

/// Line ends are not compared, since git may convert them.
fn lines(text: &str) -> Vec<&str> {
    text.split(['\n', '\r']).filter(|line| !line.is_empty()).collect()
}

/// The bytes of `new` whose lines `old` lacks.
fn changed_ranges(old: &str, new: &str) -> Vec<Range<usize>> {
    let (old_lines, new_lines) = (lines(old), lines(new));
    let diff = TextDiff::configure().timeout(PATIENCE).diff_slices(&old_lines, &new_lines);
    let changed = diff.ops().iter().filter(|op| op.tag() != DiffTag::Equal).flat_map(|op| &new_lines[op.new_range()]);
    let start = |line: &str| line.as_ptr().addr() - new.as_ptr().addr();
    changed.map(|line| start(line)..start(line) + line.len()).collect()
}
