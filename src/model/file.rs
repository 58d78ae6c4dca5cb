//! The model file: a header, then named sections that are read where they lie.
//!
//! `docs/model.md` describes the format. Numbers are little-endian and need no alignment.

use std::collections::BTreeMap;

use bytes::Bytes;

const MAGIC: &[u8; 8] = b"SPELTMDL";
const VERSION: u32 = 2;
const HEADER_BYTES: usize = 16;

/// Why a model cannot be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    #[error("not a spelt model; make one with `spelt train`")]
    NotAModel,
    #[error("the model has format version {0}, but this spelt reads up to {VERSION}; upgrade spelt")]
    Newer(u32),
    #[error("the model is damaged: its checksum does not match; copy or train it again")]
    Checksum,
    #[error("the model is damaged: its sections are malformed; copy or train it again")]
    Malformed,
    #[error("the model has a network of another shape than this spelt can run; upgrade spelt, or train it again")]
    Shape,
    #[error("the model weighs the feature {0:?}, which this spelt does not have; upgrade spelt, or train it again")]
    UnknownFeature(String),
}

/// A section's name.
pub(crate) type Tag = [u8; 4];

#[derive(Clone, Default)]
pub(crate) struct Sections(BTreeMap<Tag, Bytes>);

impl Sections {
    /// Finds the sections without touching their contents.
    pub fn locate(file: &Bytes) -> Result<Self, ModelError> {
        if !file.starts_with(MAGIC) {
            return Err(ModelError::NotAModel);
        }
        match number_at(file, 8).ok_or(ModelError::Malformed)? {
            1..=VERSION => {}
            0 => return Err(ModelError::Malformed),
            newer => return Err(ModelError::Newer(newer)),
        }
        let mut sections = Self::default();
        let mut at = HEADER_BYTES;
        while at < file.len() {
            let tag = number_at(file, at).ok_or(ModelError::Malformed)?.to_le_bytes();
            let length = number_at(file, at + 4).ok_or(ModelError::Malformed)? as usize;
            let end = (at + 8).checked_add(length).filter(|&end| end <= file.len()).ok_or(ModelError::Malformed)?;
            sections.0.insert(tag, file.slice(at + 8..end));
            at = end;
        }
        Ok(sections)
    }

    /// An absent section is empty.
    pub fn get(&self, tag: Tag) -> Column {
        Column(self.0.get(&tag).cloned().unwrap_or_default())
    }

    pub fn has(&self, tag: Tag) -> bool {
        self.0.contains_key(&tag)
    }

    pub fn insert(&mut self, tag: Tag, contents: Vec<u8>) {
        self.0.insert(tag, contents.into());
    }

    pub fn to_file(&self) -> Vec<u8> {
        let mut file = [&MAGIC[..], &VERSION.to_le_bytes(), &[0; 4]].concat();
        for (tag, contents) in &self.0 {
            file.extend(tag);
            file.extend((contents.len() as u32).to_le_bytes());
            file.extend(contents.as_ref());
        }
        let checksum = crc32fast::hash(&file[HEADER_BYTES..]);
        file[12..HEADER_BYTES].copy_from_slice(&checksum.to_le_bytes());
        file
    }
}

pub(super) fn stated_checksum(file: &[u8]) -> u32 {
    number_at(file, 12).unwrap_or(0)
}

pub(super) fn verify(file: &[u8]) -> Result<(), ModelError> {
    let body = file.get(HEADER_BYTES..).ok_or(ModelError::Malformed)?;
    if crc32fast::hash(body) == stated_checksum(file) { Ok(()) } else { Err(ModelError::Checksum) }
}

fn number_at(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

/// An array of numbers. Past its end all are zero, so that no file can make a lookup panic.
#[derive(Clone, Default)]
pub(crate) struct Column(Bytes);

impl Column {
    #[inline]
    pub fn u8(&self, index: usize) -> u8 {
        self.0.get(index).copied().unwrap_or(0)
    }

    #[inline]
    pub fn u16(&self, index: usize) -> u16 {
        self.0.as_chunks().0.get(index).map_or(0, |bytes| u16::from_le_bytes(*bytes))
    }

    #[inline]
    pub fn u32(&self, index: usize) -> u32 {
        self.0.as_chunks().0.get(index).map_or(0, |bytes| u32::from_le_bytes(*bytes))
    }

    pub fn floats(&self) -> Vec<f32> {
        self.0.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect()
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn take(&self, bytes: usize) -> Self {
        Self(self.0.slice(..bytes.min(self.0.len())))
    }

    pub fn skip(&self, bytes: usize) -> Self {
        Self(self.0.slice(bytes.min(self.0.len())..))
    }
}

impl From<Vec<u8>> for Column {
    fn from(bytes: Vec<u8>) -> Self {
        Self(bytes.into())
    }
}

pub(crate) fn u32_bytes(numbers: impl IntoIterator<Item = u32>) -> Vec<u8> {
    numbers.into_iter().flat_map(u32::to_le_bytes).collect()
}

pub(crate) fn float_bytes(numbers: impl IntoIterator<Item = f32>) -> Vec<u8> {
    numbers.into_iter().flat_map(f32::to_le_bytes).collect()
}
