//! Fetches the published model, checks it, and stores it compactly.
//!
//! Nothing is written until both files have matched their checksums, and the model then appears in one step.

mod download;

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ring::digest::{SHA256, digest};

use super::scorer::{ModelFile, convert};
use crate::workspace::overwrite;

const REPOSITORY: &str = "distilbert/distilroberta-base";
const REVISION: &str = "fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b";

/// A file of the pinned revision.
struct Published {
    name: &'static str,
    bytes: u64,
    sha256: &'static str,
}

const TOKENIZER: Published = Published {
    name: "tokenizer.json",
    bytes: 1_355_863,
    sha256: "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
};
const WEIGHTS: Published = Published {
    name: "model.safetensors",
    bytes: 331_055_963,
    sha256: "2b11ca9cf3d2cbb44cc1a93ad96aedc2894231ae6e33e2d2268c3d7b1ff97663",
};

/// How much there is to fetch.
pub const DOWNLOAD_BYTES: u64 = TOKENIZER.bytes + WEIGHTS.bytes;
/// Progress is reported after each of these.
const STEP_BYTES: u64 = 256 << 10;

/// Why the model was not installed. Each starts with the address or path of the file.
#[derive(Debug, thiserror::Error)]
pub enum InstallError {
    #[error("{0}: cannot be read: {1}")]
    Unread(String, io::Error),
    #[error("{0}: ended after {1} of {2} bytes")]
    Short(String, usize, u64),
    #[error("{0}: has the wrong checksum, so it is damaged or is not from {REPOSITORY} at revision {REVISION}")]
    Checksum(String),
    #[error("{}: cannot be written: {}", .0.display(), .1)]
    Unwritten(PathBuf, io::Error),
}

/// Whether `path` holds an undamaged model. This reads all of it.
pub fn is_sound(path: &Path) -> bool {
    fs::read(path).is_ok_and(|bytes| ModelFile::open(&bytes).is_some())
}

/// Installs the model at `path`, from a folder with the published files or else from the hub.
///
/// `advance` is given the number of bytes that have arrived since its last call.
pub fn install(path: &Path, copy: Option<&Path>, mut advance: impl FnMut(u64)) -> Result<(), InstallError> {
    let unwritten = |error| InstallError::Unwritten(path.to_owned(), error);
    let tokenizer = TOKENIZER.fetch(copy, &mut advance)?;
    // A folder that cannot be made should not cost the long download.
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(unwritten)?;
    let weights = WEIGHTS.fetch(copy, &mut advance)?;
    let model = convert(&weights, &tokenizer).expect("the checksums fix the files' contents");
    overwrite(path, &model).map_err(unwritten)
}

impl Published {
    fn fetch(&self, copy: Option<&Path>, advance: &mut dyn FnMut(u64)) -> Result<Vec<u8>, InstallError> {
        match copy.map(|folder| folder.join(self.name)) {
            Some(path) => self.read(fs::File::open(&path), path.display().to_string(), advance),
            None => {
                let url = download::url(REPOSITORY, REVISION, self.name);
                self.read(download::open(&url), download::without_credentials(&url), advance)
            }
        }
    }

    fn read(
        &self,
        source: io::Result<impl Read>,
        origin: String,
        advance: &mut dyn FnMut(u64),
    ) -> Result<Vec<u8>, InstallError> {
        let unread = |error| InstallError::Unread(origin.clone(), error);
        // One byte too many is enough to spoil the checksum, however much more there is.
        let mut source = source.map_err(unread)?.take(self.bytes + 1);
        let mut bytes = Vec::with_capacity(self.bytes as usize + 1);
        while let count @ 1.. = source.by_ref().take(STEP_BYTES).read_to_end(&mut bytes).map_err(unread)? {
            advance(count as u64);
        }
        if (bytes.len() as u64) < self.bytes {
            return Err(InstallError::Short(origin, bytes.len(), self.bytes));
        }
        let sha256: String = digest(&SHA256, &bytes).as_ref().iter().map(|byte| format!("{byte:02x}")).collect();
        if sha256 == self.sha256 { Ok(bytes) } else { Err(InstallError::Checksum(origin)) }
    }
}
