//! The library's interface: check a text, apply the safe fixes, and serialise findings.

// spelt:ignore responce recieve mesage

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use crate::check::{self, Finding, Kind, Learner, Options, Sensitivity, fix};
use crate::model::{Dialect, Model, ModelError};
use crate::text::{self, MAX_TEXT_BYTES};

/// How a text is read: which parts are prose, comments, strings and code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format(text::Format);

impl Format {
    /// Text with no markup.
    pub const PLAIN: Self = Self(text::Format::PLAIN);

    /// The format that a file's name shows. The file is not opened.
    pub fn of_path(path: impl AsRef<Path>) -> Self {
        Self(text::Format::choose(None, Some(path.as_ref()), ""))
    }

    /// The format with a name such as `markdown` or `rust`.
    ///
    /// ```
    /// assert_eq!(spelt::Format::named("markdown"), Some(spelt::Format::of_path("README.md")));
    /// ```
    pub fn named(name: &str) -> Option<Self> {
        text::Format::from_name(name).map(Self)
    }
}

/// A text is over the limit of 32 MiB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the text is larger than the limit of {} MiB", MAX_TEXT_BYTES >> 20)]
pub struct TooLarge;

fn within_limit(text: &str) -> Result<(), TooLarge> {
    if text.len() > MAX_TEXT_BYTES { Err(TooLarge) } else { Ok(()) }
}

/// Checks texts. Making one takes under a millisecond; cloning it is cheaper still, and threads can share it.
#[derive(Clone)]
pub struct Checker {
    checker: check::Checker,
    options: Arc<Options>,
}

impl Default for Checker {
    fn default() -> Self {
        Self::builder().build()
    }
}

impl Checker {
    /// For any dialect of English, with nothing learned.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts a checker for English that has settings, or words learned from your own texts.
    pub fn builder() -> Builder {
        Builder::of(Model::english())
    }

    /// The findings in a text, in order. The cost is linear in the text, at some tens of megabytes a second.
    ///
    /// ```
    /// # use spelt::{Checker, Format, Kind};
    /// let text = "// Wait for the responce.\nfn wait() {}\n";
    /// let findings = Checker::new().check(text, Format::of_path("lib.rs"))?;
    /// assert_eq!(&text[findings[0].range.clone()], "responce");
    /// assert_eq!(findings[0].kind, Kind::Misspelling);
    ///
    /// let json = serde_json::to_value(&findings[0]).unwrap();
    /// assert_eq!(json["kind"], "misspelling");
    /// assert_eq!(json["suggestions"][0], "response");
    /// # Ok::<(), spelt::TooLarge>(())
    /// ```
    pub fn check(&self, text: &str, format: Format) -> Result<Vec<Finding>, TooLarge> {
        within_limit(text).map(|()| self.checker.check(text, format.0, &self.options))
    }

    /// The text with its [safe](Finding::safe) fixes applied. Whether another file depends on it is yours to know.
    ///
    /// ```
    /// # use spelt::{Checker, Format};
    /// let text = "We will recieve the reply in the morning.\n\n    send(mesage)\n";
    /// let fixed = Checker::new().fix(text, Format::of_path("notes.md"))?;
    /// assert_eq!(fixed, "We will receive the reply in the morning.\n\n    send(mesage)\n");
    /// # Ok::<(), spelt::TooLarge>(())
    /// ```
    pub fn fix(&self, text: &str, format: Format) -> Result<String, TooLarge> {
        Ok(fix::edit::apply(text, &fix::edit::safe_edits(&self.check(text, format)?)))
    }
}

/// Makes a [`Checker`]. The model is chosen first, so all that is learned is learned with it.
///
/// ```
/// # use spelt::{Checker, Dialect, Format};
/// let checker = Checker::builder().dialects([Dialect::British]).accept(["Recieve"]).build();
/// let findings = checker.check("We recieve the color of the wall.", Format::PLAIN)?;
/// assert_eq!(findings.len(), 1);
/// assert_eq!(findings[0].suggestions[0], "colour");
/// # Ok::<(), spelt::TooLarge>(())
/// ```
pub struct Builder {
    model: Model,
    learner: Learner,
    accepted: HashSet<String>,
    options: Options,
}

impl Builder {
    fn of(model: Model) -> Self {
        Self { learner: Learner::new(&model), model, accepted: HashSet::new(), options: Options::default() }
    }

    /// Starts from the contents of a file that `spelt train` made, in place of the English model.
    pub fn with_model(bytes: Vec<u8>) -> Result<Self, ModelError> {
        Model::from_bytes(bytes).map(Self::of)
    }

    /// Words and whole identifiers that are never reported, in any letter case.
    pub fn accept(mut self, words: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.accepted.extend(words.into_iter().map(|word| check::fold(word.as_ref().trim())));
        self
    }

    /// The only dialects of English to accept.
    pub fn dialects(mut self, dialects: impl IntoIterator<Item = Dialect>) -> Self {
        self.options.dialects = dialects.into_iter().collect();
        self
    }

    /// The only kinds of finding to report. [`Kind::Unknown`] is reported only if it is named here.
    pub fn kinds(mut self, kinds: impl IntoIterator<Item = Kind>) -> Self {
        self.options.kinds = kinds.into_iter().collect();
        let wants_unknown = self.options.kinds.contains(&Kind::Unknown);
        self.options.unknowns = if wants_unknown { check::Unknowns::Everywhere } else { check::Unknowns::Nowhere };
        self
    }

    /// How sure the checker must be.
    pub fn sensitivity(mut self, sensitivity: Sensitivity) -> Self {
        self.options.sensitivity = sensitivity;
        self
    }

    /// Learns the jargon and habits of one of your texts, which makes for fewer false alarms and better fixes. Learn
    /// all the texts of a project, those that you will check too.
    pub fn learn(&mut self, text: &str, format: Format) -> Result<(), TooLarge> {
        within_limit(text).map(|()| self.learner.count(text, format.0))
    }

    /// Finishes the checker.
    pub fn build(self) -> Checker {
        let options = Arc::new(Options { accepted: Arc::new(self.accepted), ..self.options });
        Checker { checker: check::Checker::new(self.model, self.learner.finish()), options }
    }
}
