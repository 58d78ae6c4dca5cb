//! Sorts the paths on the command line into workspaces.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use super::skipped::Skipped;
use super::{Run, is_stdin};
use crate::workspace::{
    EXCLUDED, Problem, Settings, Unread, absolute, escapes, find_root, is_commit_message, loose_root, real_path,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    File,
    Folder,
    Stdin,
}

/// A path that the user asked for.
#[derive(Clone)]
pub struct Named {
    /// With links resolved.
    pub real: PathBuf,
    /// Absolute, but otherwise as the user knows it.
    pub given: PathBuf,
    pub shape: Shape,
}

impl Named {
    pub fn folder(&self) -> &Path {
        self.real.parent().filter(|_| self.shape != Shape::Folder).unwrap_or(&self.real)
    }

    /// A path at or under this one.
    pub fn descend(&self, real: &Path, shape: Shape) -> Self {
        let given = self.given.components().chain(real.components().skip(self.real.components().count())).collect();
        Self { real: real.to_owned(), given, shape }
    }
}

/// The named paths of each root. An enclosing root comes before those inside it.
pub type Plan = BTreeMap<PathBuf, Vec<Named>>;

pub fn plan(run: &Run, problems: &mut Vec<Problem>, skipped: &mut Skipped) -> Plan {
    let (mut plan, mut loose) = (Plan::new(), Vec::new());
    let mut roots = BTreeMap::new();
    for path in &run.args.paths {
        match name(run, path) {
            Ok(Some(named)) => {
                // The message of a linked work tree or a submodule lies in the main repository's folder.
                let is_astray = is_commit_message(&named.real) && !named.folder().ends_with(".git");
                let own = is_astray.then(|| find_root(&run.here)).flatten();
                match own.or_else(|| {
                    roots.entry(named.folder().to_owned()).or_insert_with_key(|folder| find_root(folder)).clone()
                }) {
                    Some(root) => plan.entry(root).or_default().push(named),
                    None => loose.push(named),
                }
            }
            Ok(None) => skipped.name(&absolute(&run.here, path), false, EXCLUDED),
            Err(problem) => problems.push(problem),
        }
    }
    // A commit hook also names files in nested workspaces, which a walk from here would never have entered.
    if let Some(outer) = find_root(&run.here)
        && plan.keys().any(|root| *root != outer && root.starts_with(&outer))
    {
        let settings = Settings::at(outer);
        for named in plan.extract_if(.., |root, _| settings.excludes_folder(root)).flat_map(|(_, named)| named) {
            skipped.name(&named.given, named.shape == Shape::Folder, EXCLUDED);
        }
    }
    if let Some(first) = loose.first() {
        let shared = first.folder().ancestors().find(|folder| loose.iter().all(|named| named.real.starts_with(folder)));
        plan.entry(loose_root(shared.unwrap_or(&run.here), &run.here)).or_default().extend(loose);
    }
    plan
}

/// `None` for a link that is excluded.
fn name(run: &Run, path: &Path) -> Result<Option<Named>, Problem> {
    if is_stdin(path) {
        let given = absolute(&run.here, run.args.stdin_filename.as_deref().unwrap_or(path));
        return Ok(Some(Named { real: given.clone(), given, shape: Shape::Stdin }));
    }
    let given = absolute(&run.here, path);
    let unreadable = |error: io::Error| match error.kind() {
        // On Windows, a pattern that matches nothing.
        io::ErrorKind::NotFound | io::ErrorKind::InvalidFilename => Problem::error(&given, "does not exist"),
        _ => Problem::error(&given, Unread::Io(error)),
    };
    let shape = match path.metadata().map_err(unreadable)? {
        found if found.is_dir() => Shape::Folder,
        found if found.is_file() => Shape::File,
        _ => {
            return Err(Problem::error(
                &given,
                "is not a regular file; to check a pipe, pass it as standard input, `-`",
            ));
        }
    };
    let real = real_path(path).map_err(unreadable)?;
    if real != given
        && !is_commit_message(&real)
        && let Some(root) = find_root(&given)
        && escapes(&root, &real)
    {
        if Settings::at(root).is_excluded(&given) {
            return Ok(None);
        }
        return Err(Problem::error(
            &given,
            "is a link that leads outside the workspace; name its target to check that",
        ));
    }
    let is_roundabout = real.starts_with(&run.here) && !given.starts_with(&run.here);
    Ok(Some(Named { given: if is_roundabout { real.clone() } else { given }, real, shape }))
}
