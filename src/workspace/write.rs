//! Writing a file so that it is whole at every moment.

mod interrupt;

use std::ffi::OsStr;
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use interrupt::Writing;
use tempfile::NamedTempFile;

use super::{Unread, read_bytes, real_path};

const PREFIX: &str = ".spelt-";
const SUFFIX: &str = ".tmp";
/// The waits between tries at a file that another process holds: 1.3 s in all, near the 2 s that Go's tools wait.
const PAUSES_MS: [u64; 7] = [10, 20, 40, 80, 160, 320, 640];

/// Why a file was left as it was.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("changed since it was read")]
    Changed,
    #[error("is read-only")]
    ReadOnly,
    #[error("has other hard links, which would keep the old text")]
    HardLinked,
    #[error("is held open by another program")]
    Held,
    #[error("cannot be written: {0}")]
    Io(#[from] io::Error),
}

/// Replaces a file's bytes in one step, if they are still `old`. Its mode and owner stay, as do links to it.
pub fn replace(path: &Path, old: &[u8], new: &[u8]) -> Result<(), WriteError> {
    let path = real_path(path)?;
    let metadata = check_replaceable(&path)?;
    let _writing = Writing::begin()?;
    let staged = stage(&path, new, Some(&metadata))?;
    persist(staged, &path, || match read_bytes(&path) {
        Ok(current) if current == old => Ok(()),
        Err(Unread::Io(error)) => Err(error.into()),
        _ => Err(WriteError::Changed),
    })
}

/// Moves a copy into place, if `check` passes just before. On Windows, virus scanners and indexers hold a file for a
/// moment after each change, and nothing can replace it until they let go.
fn persist(
    mut staged: NamedTempFile,
    path: &Path,
    check: impl Fn() -> Result<(), WriteError>,
) -> Result<(), WriteError> {
    // `ERROR_ACCESS_DENIED`, `ERROR_SHARING_VIOLATION` and `ERROR_LOCK_VIOLATION`.
    let is_held = |error: &io::Error| cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33));
    for pause in [0].into_iter().chain(PAUSES_MS) {
        std::thread::sleep(Duration::from_millis(pause));
        match check() {
            Err(WriteError::Io(error)) if is_held(&error) => continue,
            checked => checked?,
        }
        match staged.persist(path) {
            Ok(_) => return Ok(()),
            Err(failed) if is_held(&failed.error) => staged = failed.file,
            Err(failed) => return Err(failed.error.into()),
        }
    }
    Err(WriteError::Held)
}

/// The file's metadata, unless [`replace`] would refuse it.
pub(super) fn check_replaceable(path: &Path) -> Result<fs::Metadata, WriteError> {
    let metadata = fs::metadata(path)?;
    if metadata.permissions().readonly() {
        return Err(WriteError::ReadOnly);
    }
    #[cfg(unix)]
    let names = std::os::unix::fs::MetadataExt::nlink(&metadata);
    #[cfg(windows)]
    let names = {
        // Asking for no access works even while another program holds the file.
        let file = std::os::windows::fs::OpenOptionsExt::access_mode(&mut fs::File::options(), 0).open(path)?;
        winapi_util::file::information(file)?.number_of_links()
    };
    if names > 1 {
        return Err(WriteError::HardLinked);
    }
    Ok(metadata)
}

/// Makes or replaces a file in one step, whatever it held. `path` is not a link.
pub fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let _writing = Writing::begin()?;
    persist(stage(path, bytes, fs::metadata(path).ok().as_ref())?, path, || Ok(())).map_err(|error| match error {
        WriteError::Io(error) => error,
        held => io::Error::other(held),
    })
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
