//! One cache file: blobs that are read on demand, then a manifest that points to them, then a footer.
//!
//! A file is never changed. Its successor is written beside it and then takes its name, so runs that overlap each
//! see a whole one. Every blob has a checksum.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::folder::MAX_BYTES;

/// The version, and the manifest's length and checksum.
const FOOTER_BYTES: u64 = 16;
/// Large enough that writing costs few system calls.
const BUFFER_BYTES: usize = 256 << 10;

/// Where a value lies.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Blob {
    offset: u64,
    length: u32,
    checksum: u32,
    /// It lies in the file that is being written.
    #[serde(skip)]
    is_new: bool,
}

impl Blob {
    pub fn is_new(self) -> bool {
        self.is_new
    }
}

pub(super) struct Store {
    path: PathBuf,
    /// Stands for the program and the model. A file of another version is not read.
    version: u64,
    old: Option<Mutex<File>>,
    /// Created at the first write. After an error nothing more is written.
    new: Mutex<Option<io::Result<Writer>>>,
}

struct Writer {
    file: BufWriter<NamedTempFile>,
    length: u64,
}

impl Store {
    pub fn open(path: PathBuf, version: u64) -> Self {
        let old = File::options().read(true).write(true).open(&path).or_else(|_| File::open(&path)).ok();
        // Eviction goes by the time of the last use.
        _ = old.as_ref().map(|file| file.set_modified(SystemTime::now()));
        Self { path, version, old: old.map(Mutex::new), new: Mutex::default() }
    }

    /// The manifest of the old file, if it is whole and of this version.
    pub fn manifest<T: DeserializeOwned>(&self) -> Option<T> {
        let end = lock(self.old.as_ref()?).metadata().ok()?.len().checked_sub(FOOTER_BYTES)?;
        let footer = self.read(end, FOOTER_BYTES as u32).ok()?;
        let (version, rest) = footer.split_first_chunk()?;
        let [length, checksum] = [rest.first_chunk()?, rest.last_chunk()?].map(|bytes| u32::from_le_bytes(*bytes));
        let offset = end.checked_sub(length.into()).filter(|_| *version == self.version.to_le_bytes())?;
        self.get(Blob { offset, length, checksum, is_new: false })
    }

    /// A value of the old file; `None` if it is damaged.
    pub fn get<T: DeserializeOwned>(&self, blob: Blob) -> Option<T> {
        let bytes = self.read(blob.offset, blob.length).ok().filter(|bytes| crc32fast::hash(bytes) == blob.checksum)?;
        postcard::from_bytes(&bytes).ok()
    }

    /// Writes a value to the new file. An error shows in [`Self::finish`].
    pub fn put(&self, value: &impl Serialize) -> Blob {
        let bytes = postcard::to_stdvec(value).map_err(io::Error::other);
        Blob { checksum: bytes.as_deref().map_or(0, crc32fast::hash), ..self.append(bytes) }
    }

    /// Copies a blob of the old file to the new one.
    pub fn carry_over(&self, blob: &mut Blob) {
        if !blob.is_new {
            *blob = Blob { checksum: blob.checksum, ..self.append(self.read(blob.offset, blob.length)) };
        }
    }

    /// Ends the new file, puts it in the place of the old one, and returns its path.
    pub fn finish(self, manifest: &impl Serialize) -> io::Result<PathBuf> {
        let Blob { length, checksum, .. } = self.put(manifest);
        self.append(Ok([&self.version.to_le_bytes()[..], &length.to_le_bytes(), &checksum.to_le_bytes()].concat()));
        drop(self.old);
        let writer = self.new.into_inner().unwrap_or_else(PoisonError::into_inner).ok_or(io::ErrorKind::NotFound)??;
        writer.file.into_inner()?.persist(&self.path)?;
        Ok(self.path)
    }

    fn read(&self, offset: u64, length: u32) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; length as usize];
        let mut file = lock(self.old.as_ref().ok_or(io::ErrorKind::NotFound)?);
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    fn append(&self, bytes: io::Result<Vec<u8>>) -> Blob {
        let mut new = lock(&self.new);
        let state = new.get_or_insert_with(|| {
            // A temporary file is private to its owner, as the words of private files should be.
            let file = NamedTempFile::new_in(self.path.parent().ok_or(io::ErrorKind::NotFound)?)?;
            Ok(Writer { file: BufWriter::with_capacity(BUFFER_BYTES, file), length: 0 })
        });
        let Ok(writer) = state else { return Blob::default() };
        bytes.and_then(|bytes| writer.append(&bytes)).unwrap_or_else(|error| {
            *state = Err(error);
            Blob::default()
        })
    }
}

impl Writer {
    fn append(&mut self, bytes: &[u8]) -> io::Result<Blob> {
        let offset = self.length;
        self.length += bytes.len() as u64;
        if self.length > MAX_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.file.write_all(bytes)?;
        Ok(Blob { offset, length: bytes.len() as u32, checksum: 0, is_new: true })
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
