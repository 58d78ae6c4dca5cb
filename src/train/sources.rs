//! Finds and reads the files of a corpus.

use std::path::{Path, PathBuf};

use super::{Progress, TrainError};
use crate::text::{self, Format};

/// Word positions have 32 bits.
const MAX_FILE_BYTES: u64 = 1 << 30;

/// The files of each source. A file is one source; so is each entry of a folder.
pub(super) fn list(paths: &[PathBuf]) -> Result<Vec<Vec<PathBuf>>, TrainError> {
    let mut sources = Vec::new();
    for path in paths {
        let mut files = Vec::new();
        for entry in ignore::WalkBuilder::new(path).parents(false).git_global(false).sort_by_file_name(Ord::cmp).build()
        {
            let entry = entry.map_err(|error| {
                let cause = error.io_error().map_or(std::io::ErrorKind::Other, std::io::Error::kind);
                TrainError::Unreadable(path.clone(), cause.into())
            })?;
            if entry.path().is_file() && !text::is_generated_name(entry.path()) {
                files.push(entry.into_path());
            }
        }
        let top =
            |file: &PathBuf| file.strip_prefix(path).ok().and_then(|inner| inner.iter().next()).map(PathBuf::from);
        sources.extend(files.chunk_by(|a, b| top(a) == top(b)).map(<[PathBuf]>::to_vec));
    }
    Ok(sources)
}

/// `None` for a binary or generated file.
pub(super) fn read(path: &Path, progress: &dyn Progress) -> Result<Option<(String, Format)>, TrainError> {
    let unreadable = |error| TrainError::Unreadable(path.to_owned(), error);
    if path.metadata().map_err(unreadable)?.len() > MAX_FILE_BYTES {
        return Err(TrainError::TooLarge(path.to_owned()));
    }
    let bytes = std::fs::read(path).map_err(unreadable)?;
    let Some(decoded) = text::decode(&bytes) else {
        if Format::is_promised_by(path) {
            progress.warn(path, "has NUL bytes (is it UTF-16 without a byte order mark?), so it is left out");
        }
        return Ok(None);
    };
    if decoded.malformed {
        progress.warn(path, "has bytes that are not valid UTF-8 or UTF-16; the words they touch are left out");
    }
    let format = Format::choose(None, Some(path), &decoded.text);
    Ok((!text::is_generated_text(format, &decoded.text)).then(|| (decoded.text.into_owned(), format)))
}
