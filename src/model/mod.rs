//! The vocabulary, candidate search, n-grams, error model and file format.

pub(crate) mod calibration;
pub(crate) mod error_model;
pub(crate) mod features;
pub(crate) mod file;
mod graph;
mod index;
pub(crate) mod lanes;
pub(crate) mod letters;
pub(crate) mod network;
pub(crate) mod ngrams;
pub(crate) mod sentence;
pub(crate) mod table;
pub(crate) mod vocabulary;
mod weights;
pub(crate) mod window;

use std::sync::{Arc, LazyLock};

use bytes::Bytes;

use calibration::Calibration;
pub use error_model::ErrorModel;
pub use file::ModelError;
use file::Sections;
pub use graph::Prefix;
pub use index::{Index, MAX_DISTANCE, Near};
pub use letters::Letters;
pub use ngrams::{Link, Ngrams};
use sentence::SentenceScorer;
pub use vocabulary::{Confusion, Dialect, Listings, Token, Traits, Vocabulary};
pub(crate) use weights::Weights;
pub use window::Window;

use crate::text::english;

static ENGLISH: Bytes = Bytes::from_static(include_bytes!("../../data/english.model"));

/// In English text, [`english::COMMONEST`] has a log frequency of about -3.
const LEAST_IF_ENGLISH: f32 = -5.0;

/// Cheap to clone.
#[derive(Clone)]
pub struct Model(Arc<Parts>);

pub struct Parts {
    pub vocabulary: Vocabulary,
    pub ngrams: Ngrams,
    pub window: Window,
    pub error_model: ErrorModel,
    pub letters: Letters,
    /// Whether the rules of [`english`] hold for its words.
    pub is_english: bool,
    pub(crate) weights: Weights,
    /// Only the embedded model has these two.
    pub(crate) calibration: Option<Calibration>,
    pub(crate) sentences: Option<SentenceScorer>,
    pub(crate) sections: Sections,
    checksum: u32,
}

impl Model {
    /// The embedded English model. A test verifies its checksum, so that no start has to.
    pub fn english() -> Self {
        static MODEL: LazyLock<Model> = LazyLock::new(|| {
            let parts = Parts::open(english_sections(), file::stated_checksum(&ENGLISH));
            let parts = parts.expect("the embedded model is well formed");
            let (calibration, sentences) =
                (Some(Calibration::english(&parts.vocabulary)), Some(SentenceScorer::english()));
            Model(Arc::new(Parts { calibration, sentences, ..parts }))
        });
        MODEL.clone()
    }

    /// Opens a model file that `spelt train` made, in this release or an earlier one.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, ModelError> {
        let bytes = Bytes::from(bytes);
        let sections = Sections::locate(&bytes)?;
        file::verify(&bytes)?;
        Ok(Self(Arc::new(Parts::open(sections, file::stated_checksum(&bytes))?)))
    }

    /// The model that training has made so far.
    #[cfg(feature = "cli")]
    pub(crate) fn of_sections(sections: &Sections) -> Self {
        Self(Arc::new(Parts::open(sections.clone(), 0).expect("training writes well-formed sections")))
    }

    /// Tells one model from another, for caches.
    pub fn checksum(&self) -> u32 {
        self.0.checksum
    }
}

impl Parts {
    /// A model with no error model or weights of its own borrows those of the English one.
    fn open(sections: Sections, checksum: u32) -> Result<Self, ModelError> {
        let holder_of = |tag| if sections.has(tag) { sections.clone() } else { english_sections() };
        let vocabulary = Vocabulary::open(&sections);
        let commonest = vocabulary.find(english::COMMONEST);
        Ok(Self {
            is_english: commonest.is_some_and(|token| vocabulary.frequency(token) > LEAST_IF_ENGLISH),
            vocabulary,
            ngrams: Ngrams::open(&sections),
            window: Window::open(&sections)?,
            error_model: ErrorModel::open(&holder_of(error_model::RULES)),
            letters: Letters::open(&sections),
            weights: Weights::open(&holder_of(weights::RANKING))?,
            calibration: None,
            sentences: None,
            sections,
            checksum,
        })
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
