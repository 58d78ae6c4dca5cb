//! Renames an identifier in every text that uses it, or says why that cannot be done.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use tracing::debug_span;

use super::texts::{Source, Texts, format_of, lists_findings, relative};
use crate::check::fix::edit::{self, Edit};
use crate::check::fix::rename::Rename;
use crate::text::{self, Format};
use crate::workspace::{Document, Problem, Unread, WriteError, read_bytes, write};

/// Languages in which each file has its own top-level names. In any other, two files may share them.
const MODULAR: [&str; 6] = ["python", "rust", "javascript", "typescript", "typescriptreact", "ipynb"];

/// The edits of a rename. It leaves the program working only if there is no obstacle.
#[derive(Debug, Default)]
pub struct Renaming {
    /// The texts that use the name and can be changed: buffers first, then files in order.
    pub changes: Vec<Change>,
    pub obstacle: Option<Obstacle>,
}

/// The edits to one text.
#[derive(Debug)]
pub struct Change {
    pub source: Source,
    /// As it was read, without any byte order mark.
    pub text: String,
    pub edits: Vec<Edit>,
}

/// Writes the changes to files, once all of them are seen to be writable and as they were read. A change with no
/// edits is only checked.
pub fn write_changes(changes: &[Change]) -> Result<(), Problem> {
    let refused = |path: &Path, error: WriteError| Problem::error(path, format!("{error}, so it is left alone"));
    let mut ready = Vec::new();
    for change in changes {
        let Source::File(path) = &change.source else { continue };
        let old = read_bytes(path).map_err(|unread| Problem::error(path, unread))?;
        let document = Document::decode(&old).ok().filter(|document| document.text == change.text);
        let document = document.ok_or_else(|| refused(path, WriteError::Changed))?;
        write::check_replaceable(path).map_err(|error| refused(path, error))?;
        if !change.edits.is_empty() {
            ready.push((path, old, document.encode(&edit::apply(&change.text, &change.edits))));
        }
    }
    ready.iter().try_for_each(|(path, old, new)| write::replace(path, old, new).map_err(|error| refused(path, error)))
}

/// Why a rename cannot be complete. Paths are from the root of the workspace.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    #[error("`{name}` is already used in {}", path.display())]
    Clash { name: String, path: PathBuf },
    #[error("{} uses it and is excluded", .0.display())]
    Excluded(PathBuf),
    #[error("{} uses it and is generated", .0.display())]
    Generated(PathBuf),
    #[error("{} uses it and cannot be written", .0.display())]
    Unwritable(PathBuf),
    #[error("{} cannot be read", .0.display())]
    Unreadable(PathBuf),
    /// An import or a path would lose its file.
    #[error("{} is named after it", .0.display())]
    FileName(PathBuf),
    /// A correction for which there is no [`Rename`].
    #[error("`{0}` cannot be part of a name")]
    NotAName(String),
}

/// What one text adds to a renaming.
#[derive(Default)]
struct Part {
    change: Option<Change>,
    obstacle: Option<Obstacle>,
    /// The text does not use the old name, but defines the new one for other files in this format.
    defines: Option<(Format, Obstacle)>,
    format: Option<Format>,
}

impl Texts<'_> {
    /// Finds every use of a name. It reads the workspace once, in parallel, and changes nothing.
    pub fn rename(&self, rename: &Rename) -> Renaming {
        let _span = debug_span!("rename", name = rename.old).entered();
        let buffers = self.buffers.iter().enumerate();
        let mut parts: Vec<Part> =
            buffers.map(|(index, it)| self.part(rename, Source::Buffer(index), it.path, it.format, it.text)).collect();
        parts.par_extend(self.files().par_iter().map(|path| self.file_part(rename, path)));

        let formats: Vec<Format> = parts.iter().filter_map(|part| part.format).collect();
        let mut renaming = Renaming::default();
        for Part { change, obstacle, defines, .. } in parts {
            let shared = defines.filter(|(format, _)| formats.contains(format)).map(|(_, clash)| clash);
            renaming.obstacle = renaming.obstacle.or(obstacle).or(shared);
            renaming.changes.extend(change);
        }
        renaming
    }

    fn file_part(&self, rename: &Rename, path: &Path) -> Part {
        let shown = || relative(self.settings, path).to_owned();
        let is_code = || Format::choose(None, Some(path), "").comment_marks().is_some();
        let bytes = match read_bytes(path) {
            Ok(bytes) => bytes,
            Err(unread @ (Unread::Io(_) | Unread::TooLarge))
                if !unread.is_missing() && (matches!(unread, Unread::Io(_)) || is_code()) =>
            {
                return Part { obstacle: Some(Obstacle::Unreadable(shown())), ..Part::default() };
            }
            Err(_) => Vec::new(),
        };
        let (text, malformed) = text::decode(&bytes).map(|it| (it.text, it.malformed)).unwrap_or_default();
        let format = format_of(self.settings, Some(path), &text);
        let part = self.part(rename, Source::File(path.to_owned()), Some(path), format, &text);
        if part.change.is_some() && (malformed || write::check_replaceable(path).is_err()) {
            return Part { change: None, obstacle: Some(Obstacle::Unwritable(shown())), ..part };
        }
        part
    }

    fn part(&self, rename: &Rename, source: Source, path: Option<&Path>, format: Format, text: &str) -> Part {
        let shown = path.map_or(Path::new("an unsaved text"), |path| relative(self.settings, path));
        let clash = || Obstacle::Clash { name: rename.new.clone(), path: shown.to_owned() };
        let is_namesake = shown.iter().any(|name| Path::new(name).file_prefix().is_some_and(|it| *it == *rename.old));
        let mut part = Part { obstacle: is_namesake.then(|| Obstacle::FileName(shown.to_owned())), ..Part::default() };
        let edits = rename.edits(format, text);
        if edits.is_empty() {
            // Cells share their notebook's names.
            let is_cell = path.is_some_and(|path| path.extension().is_some_and(|extension| extension == "ipynb"));
            let is_shared = !MODULAR.contains(&format.name()) || (is_cell && self.has_use_in(rename, path));
            part.defines = (is_shared && rename.collides_at_top_level(format, text)).then(|| (format, clash()));
            return part;
        }
        if lists_findings(path, text) {
            return part;
        }
        if Document::is_generated(path, format, text) {
            part.obstacle = Some(Obstacle::Generated(shown.to_owned()));
        } else if path.is_some_and(|path| self.is_left_out(path)) {
            part.obstacle = Some(Obstacle::Excluded(shown.to_owned()));
        } else {
            part.obstacle = (!format.is_prose() && rename.collides(format, text)).then(clash).or(part.obstacle);
            part.change = Some(Change { source, text: text.to_owned(), edits });
            part.format = Some(format);
        }
        part
    }

    fn has_use_in(&self, rename: &Rename, path: Option<&Path>) -> bool {
        self.buffers.iter().any(|cell| cell.path == path && !rename.edits(cell.format, cell.text).is_empty())
    }
}
