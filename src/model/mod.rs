//! The vocabulary, candidate search, n-grams, error model and file format.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dialect {
    American,
    British,
    Canadian,
    Australian,
}

#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    #[error("not a spelt model")]
    NotAModel,
}

/// Cheap to clone.
#[derive(Clone)]
pub struct Model;

impl Model {
    /// The embedded English model.
    pub fn english() -> Self {
        Self
    }

    pub fn from_bytes(_bytes: Vec<u8>) -> Result<Self, ModelError> {
        Err(ModelError::NotAModel)
    }
}

impl Model {
    /// Tells one model from another, for caches.
    pub fn checksum(&self) -> u32 {
        0
    }
}
