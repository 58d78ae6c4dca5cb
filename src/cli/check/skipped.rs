//! The files and languages that a run passes over.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use crate::check::Language;
use crate::cli::console::counted;
use crate::workspace::Problem;

/// A commit hook may name hundreds of files that are skipped, and a few show what kind they are.
const MOST_WARNINGS: usize = 3;
/// The most languages that the summary names, so that it stays one line for a project with many translations.
const MOST_LANGUAGES: usize = 3;

#[derive(Default)]
pub struct Skipped {
    files: usize,
    folders: usize,
    /// Those that the user named, each with the reason.
    named: Vec<(PathBuf, String)>,
    /// How many files have text in each language that is not checked.
    languages: BTreeMap<Language, usize>,
}

impl Skipped {
    /// Counts what a walk came upon.
    pub fn count(&mut self, is_folder: bool) {
        *if is_folder { &mut self.folders } else { &mut self.files } += 1;
    }

    /// Counts a path that the user named. `reason` follows it in a sentence: "is excluded".
    pub fn name(&mut self, path: &Path, is_folder: bool, reason: impl Display) {
        tracing::debug!(path = %path.display(), "skipped: it {reason}");
        self.count(is_folder);
        self.named.push((path.to_owned(), reason.to_string()));
    }

    /// Counts a file in which text was passed over as foreign.
    pub fn count_language(&mut self, language: Language) {
        *self.languages.entry(language).or_default() += 1;
    }

    /// Silence about a named path would pass for a clean result.
    pub fn warnings(&mut self) -> Vec<Problem> {
        self.named.sort();
        let shown = if self.named.len() > MOST_WARNINGS + 1 { MOST_WARNINGS } else { self.named.len() };
        let (shown, rest) = self.named.split_at(shown);
        let more = format!("{} more of the named paths are not checked; --verbose lists them", rest.len());
        let each = shown.iter().map(|(path, reason)| Problem::warning(path, format!("{reason}, so it is not checked")));
        each.chain((!rest.is_empty()).then(|| Problem::general(more).into_warning())).collect()
    }

    /// A sentence for the summary.
    pub fn summary(&self, is_verbose: bool) -> Option<String> {
        let counts = [(self.files, "file"), (self.folders, "folder")].into_iter().filter(|&(count, _)| count > 0);
        let counts: Vec<_> = counts.map(|(count, noun)| counted(count, noun)).collect();
        let hint = if is_verbose { "" } else { " (--verbose says why)" };
        (!counts.is_empty()).then(|| format!("Skipped {}{hint}.", counts.join(" and ")))
    }

    /// A line for the summary, with the commonest languages first.
    pub fn languages(&self) -> Option<String> {
        let mut languages: Vec<_> = self.languages.iter().collect();
        languages.sort_by_key(|&(_, &files)| Reverse(files));
        let (shown, rest) = languages.split_at(languages.len().min(MOST_LANGUAGES));
        let named = shown.iter().map(|&(language, &files)| format!("{} ({})", language.name(), counted(files, "file")));
        let mut named: Vec<_> =
            named.chain((!rest.is_empty()).then(|| counted(rest.len(), "other language"))).collect();
        let last = named.pop()?;
        let all = if named.is_empty() { last } else { format!("{} and {last}", named.join(", ")) };
        let foreign = shown.iter().filter(|(language, _)| !language.is_english());
        let codes: Vec<_> = foreign.map(|(language, _)| format!("\"{}\"", language.code())).collect();
        let advice = match codes.len() {
            0 => "add \"en\" to language".to_owned(),
            1 => format!("install a Hunspell dictionary and set language = [\"en\", {}]", codes[0]),
            _ => format!("install Hunspell dictionaries and set language = [\"en\", {}]", codes.join(", ")),
        };
        Some(format!("Passed over text in {all}. To check it, {advice}."))
    }
}
