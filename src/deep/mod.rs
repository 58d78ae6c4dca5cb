//! Deep checking: a pretrained masked language model gives a second opinion on the checker's shortlist.
//!
//! Only `scorer` and `install` need the `deep` feature. Without it, [`Deep::open`] is an error.

mod cache;
mod cases;
#[cfg(feature = "deep")]
pub mod install;
mod opinion;
mod question;
#[cfg_attr(not(feature = "deep"), path = "no_scorer.rs")]
mod scorer;

use std::fs;
use std::path::PathBuf;
use std::sync::OnceLock;

use cache::Cache;
use cases::Case;
use etcetera::BaseStrategy;
pub use question::Question;
pub use scorer::Scorer;
use tracing::debug_span;

use crate::check::{Checker, Finding, Options, Shortlisted};
use crate::text::Format;

/// The number is that of the file's layout. A release with another layout must still read this one.
const MODEL_FILE: &str = "distilroberta-base-1.model";

/// Why there can be no second opinion.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeepError {
    #[error("deep checking needs a model that is not installed: run `spelt install-model`")]
    NotInstalled,
    #[error("the model for deep checking is damaged: run `spelt install-model` to replace {}", .0.display())]
    Damaged(PathBuf),
    #[error("the model for deep checking cannot be read: {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, String),
    #[error("there is no home folder to keep the model for deep checking in")]
    #[cfg(feature = "deep")]
    NoDataFolder,
    #[error("this spelt was built without the `deep` feature, so it has no deep checking or `spelt install-model`")]
    NotBuilt,
}

/// Where the model is kept: with the user's data, since a cache may be emptied at any time.
pub fn model_path() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.data_dir().join("spelt").join("models").join(MODEL_FILE))
}

/// Whether there is a model. This does not read it.
pub fn is_installed() -> bool {
    model_path().is_some_and(|path| path.is_file())
}

/// The installed model and the scores that it has given. Shared between threads.
pub struct Deep {
    path: PathBuf,
    scorer: OnceLock<Result<Scorer, DeepError>>,
    cache: Cache,
}

impl Deep {
    /// Finds the model, which is not read until a score is missing. With `use_cache`, scores are kept between runs.
    pub fn open(use_cache: bool) -> Result<Self, DeepError> {
        if !cfg!(feature = "deep") {
            return Err(DeepError::NotBuilt);
        }
        let path = model_path().filter(|path| path.is_file()).ok_or(DeepError::NotInstalled)?;
        let folders = etcetera::choose_base_strategy().ok().filter(|_| use_cache);
        let cache = Cache::open(folders.map(|folders| folders.cache_dir().join("spelt").join("scores")));
        Ok(Self { path, scorer: OnceLock::new(), cache })
    }

    /// Reads the model, unless that has been done. It takes about a third of a second.
    pub fn load(&self) -> Result<&Scorer, DeepError> {
        // Other rayon workers wait here, so reading must not use rayon.
        let read = || {
            let _span = debug_span!("load deep model").entered();
            let unreadable = |error: std::io::Error| DeepError::Unreadable(self.path.clone(), error.to_string());
            Scorer::read(&fs::read(&self.path).map_err(unreadable)?).ok_or(DeepError::Damaged(self.path.clone()))
        };
        self.scorer.get_or_init(read).as_ref().map_err(Clone::clone)
    }

    /// Fails if the model was needed and could not be read.
    pub fn is_sound(&self) -> Result<(), DeepError> {
        self.scorer.get().and_then(|read| read.as_ref().err()).cloned().map_or(Ok(()), Err)
    }

    /// Has the model score those questions that it has not met before, on the current rayon pool.
    pub fn answer<'a>(&self, questions: impl IntoIterator<Item = &'a Question>) -> Result<(), DeepError> {
        let open: Vec<_> = questions.into_iter().filter(|question| self.cache.get(question).is_none()).collect();
        if !open.is_empty() {
            let scorer = self.load()?;
            let _span = debug_span!("score", questions = open.len()).entered();
            open.iter().zip(scorer.score(&open)).for_each(|(question, scores)| self.cache.insert(question, scores));
        }
        Ok(())
    }

    /// The findings of [`Checker::check`], with those that the model adds, and with fixes in the model's order.
    ///
    /// Each suspect that has not been scored before takes about 12 ms of processor time.
    pub fn check(
        &self,
        checker: &Checker,
        text: &str,
        format: Format,
        options: &Options,
    ) -> Result<Vec<Finding>, DeepError> {
        let mut outcome = Ok(());
        let findings = checker.check_revised(text, format, options, cases::FLOOR, |entries| {
            let groups = cases::groups(text, entries);
            outcome = self.answer(groups.iter().flatten().map(|case| &case.question));
            self.revise(entries, groups);
        });
        outcome.map(|()| findings)
    }

    /// The same from the known scores alone, with the questions to [`answer`](Self::answer) for the rest. The answers
    /// will not take any of these findings away.
    pub fn check_cached(
        &self,
        checker: &Checker,
        text: &str,
        format: Format,
        options: &Options,
    ) -> (Vec<Finding>, Vec<Question>) {
        let mut open = Vec::new();
        let findings = checker.check_revised(text, format, options, cases::FLOOR, |entries| {
            let groups = cases::groups(text, entries);
            open = self.revise(entries, groups);
        });
        (findings, open)
    }

    /// Revises the groups whose scores are all known, and gives the questions of the others.
    fn revise(&self, entries: &mut [Shortlisted], groups: Vec<Vec<Case>>) -> Vec<Question> {
        let (mut raised, mut open) = (Vec::new(), Vec::new());
        for group in groups {
            match group.iter().map(|case| self.cache.get(&case.question)).collect::<Option<Vec<_>>>() {
                Some(scores) => raised.extend(opinion::revise(entries, &group, &scores)),
                None => open.extend(group.into_iter().map(|case| case.question)),
            }
        }
        // The classifier passed over some suspects in spite of high odds, and only the model may overrule that.
        entries.iter_mut().filter(|entry| !entry.is_reported).for_each(|entry| entry.log_odds = f32::MIN);
        raised.into_iter().for_each(|(entry, log_odds)| entries[entry].log_odds = log_odds);
        open
    }

    /// Keeps the new scores for later runs.
    pub fn save(&self) {
        self.cache.save();
    }
}
