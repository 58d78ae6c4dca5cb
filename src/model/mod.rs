//! The vocabulary, candidate search, n-grams, error model and file format.

pub(crate) mod error_model;
pub(crate) mod file;
mod graph;
mod index;
pub(crate) mod letters;
pub(crate) mod network;
pub(crate) mod ngrams;
pub(crate) mod table;
pub(crate) mod vocabulary;
mod weights;
pub(crate) mod window;

use std::sync::{Arc, LazyLock};

use bytes::Bytes;

pub use error_model::ErrorModel;
pub use file::ModelError;
use file::Sections;
pub use index::{Index, MAX_DISTANCE, Near};
pub use letters::Letters;
pub use ngrams::{Link, Ngrams};
pub use vocabulary::{Confusion, Dialect, Token, Traits, Vocabulary};
pub(crate) use weights::Weights;
pub use window::Window;

static ENGLISH: Bytes = Bytes::from_static(include_bytes!("../../data/english.model"));

/// Cheap to clone.
#[derive(Clone)]
pub struct Model(Arc<Parts>);

pub struct Parts {
    pub vocabulary: Vocabulary,
    pub ngrams: Ngrams,
    pub window: Window,
    pub error_model: ErrorModel,
    pub letters: Letters,
    pub(crate) weights: Weights,
    pub(crate) sections: Sections,
    checksum: u32,
}

impl Model {
    /// The embedded English model. A test verifies its checksum, so that no start has to.
    pub fn english() -> Self {
        static MODEL: LazyLock<Model> =
            LazyLock::new(|| Model::of_sections(english_sections(), file::stated_checksum(&ENGLISH)));
        MODEL.clone()
    }

    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, ModelError> {
        let bytes = Bytes::from(bytes);
        let sections = Sections::locate(&bytes)?;
        file::verify(&bytes)?;
        Ok(Self::of_sections(sections, file::stated_checksum(&bytes)))
    }

    /// A model with no slips or weights of its own borrows those of the English one.
    pub(crate) fn of_sections(sections: Sections, checksum: u32) -> Self {
        let holder_of = |tag| if sections.has(tag) { sections.clone() } else { english_sections() };
        Self(Arc::new(Parts {
            vocabulary: Vocabulary::open(&sections),
            ngrams: Ngrams::open(&sections),
            window: Window::open(&sections),
            error_model: ErrorModel::open(&holder_of(error_model::RULES)),
            letters: Letters::open(&sections),
            weights: Weights::open(&holder_of(weights::RANKING)),
            sections,
            checksum,
        }))
    }

    /// Tells one model from another, for caches.
    pub fn checksum(&self) -> u32 {
        self.0.checksum
    }
}

impl std::ops::Deref for Model {
    type Target = Parts;

    #[inline]
    fn deref(&self) -> &Parts {
        &self.0
    }
}

fn english_sections() -> Sections {
    Sections::locate(&ENGLISH).expect("the embedded model is well formed")
}
