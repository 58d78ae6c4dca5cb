//! Writing a file so that it is whole at every moment.

mod interrupt;

use std::ffi::OsStr;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use interrupt::Writing;
use tempfile::NamedTempFile;

use super::read_bytes;

const PREFIX: &str = ".spelt-";
const SUFFIX: &str = ".tmp";

/// Why a file was left as it was.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("changed since it was read")]
    Changed,
    #[error("is read-only")]
    ReadOnly,
    #[error("has other hard links, which would keep the old text")]
    HardLinked,
    #[error("cannot be written: {0}")]
    Io(#[from] io::Error),
}

/// Replaces a file's bytes in one step, if they are still `old`. Its mode and owner stay, as do links to it.
pub fn replace(path: &Path, old: &[u8], new: &[u8]) -> Result<(), WriteError> {
    let path = dunce::canonicalize(path)?;
    let metadata = check_replaceable(&path)?;
    let _writing = Writing::begin()?;
    let staged = stage(&path, new, Some(&metadata))?;
    if !read_bytes(&path).is_ok_and(|current| current == old) {
        return Err(WriteError::Changed);
    }
    staged.persist(&path).map_err(io::Error::from)?;
    Ok(())
}

/// The file's metadata, unless [`replace`] would refuse it.
pub(super) fn check_replaceable(path: &Path) -> Result<fs::Metadata, WriteError> {
    let metadata = fs::metadata(path)?;
    if metadata.permissions().readonly() {
        return Err(WriteError::ReadOnly);
    }
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::nlink(&metadata) > 1 {
        return Err(WriteError::HardLinked);
    }
    Ok(metadata)
}

/// Makes or replaces a file in one step, whatever it held. `path` is not a link.
pub fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let _writing = Writing::begin()?;
    stage(path, bytes, fs::metadata(path).ok().as_ref())?.persist(path)?;
    Ok(())
}

/// Makes a file that did not exist.
pub(super) fn create(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    let _writing = Writing::begin()?;
    stage(path, bytes, None)?.persist_noclobber(path).map_err(io::Error::from)?;
    Ok(())
}

/// A finished copy beside `path`, with the owner and mode of `like`.
fn stage(path: &Path, bytes: &[u8], like: Option<&fs::Metadata>) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    if like.is_none() {
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    let mut staged = builder.prefix(PREFIX).suffix(SUFFIX).tempfile_in(path.parent().unwrap_or(path))?;
    staged.write_all(bytes)?;
    if let Some(like) = like {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let own = staged.as_file().metadata()?;
            if (own.uid(), own.gid()) != (like.uid(), like.gid()) {
                fchown(staged.as_file(), Some(like.uid()), Some(like.gid()))?;
            }
        }
        staged.as_file().set_permissions(like.permissions())?;
    }
    staged.as_file().sync_all()?;
    Ok(staged)
}

/// Whether this is a copy in the making, or one that a killed process left behind.
pub(super) fn is_temporary(name: &OsStr) -> bool {
    name.to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX))
}
