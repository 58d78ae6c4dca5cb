//! Asks about each finding, one key at a time.

mod menu;
mod renames;

use std::collections::HashSet;

use menu::Answer;
use renames::Renames;

use super::examine::Checked;
use super::targets::Target;
use crate::check::fix::edit::{self, Edit};
use crate::check::{Finding, Kind, fold, ignore_in_file};
use crate::cli::report::{Row, rows};
use crate::workspace::{Document, Problem, WordList, add_words, baseline};

/// What lasts from file to file.
#[derive(Default)]
pub struct Session {
    /// Words that were added to a list, and words that are not to be asked about again.
    added: HashSet<String>,
    skipped: HashSet<String>,
    quit: bool,
}

/// The answers about one file. They take effect together, once its last question is answered.
struct Review<'a> {
    target: &'a Target,
    document: &'a Document,
    edits: &'a mut Vec<Edit>,
    renames: Renames<'a>,
    dismissed: Vec<Finding>,
    ignored: Vec<String>,
}

impl Session {
    pub fn has_quit(&self) -> bool {
        self.quit
    }

    /// Asks about the findings that `edits` leave, adds the chosen edits, and drops the findings that are accepted.
    /// Other files that use a renamed identifier are written here.
    pub fn walk_through(
        &mut self,
        target: &Target,
        checked: &mut Checked,
        edits: &mut Vec<Edit>,
    ) -> Result<(), Problem> {
        let Checked { document, findings, .. } = checked;
        let renames = Renames::new(target, document);
        let mut review = Review { target, document, edits, renames, dismissed: Vec::new(), ignored: Vec::new() };
        let asked = self.ask_each(&mut review, findings);
        let settled = review.settle();
        findings.retain(|finding| {
            let word = fold(&document.text[finding.range.clone()]);
            !(self.added.contains(&word) || review.ignored.contains(&word) || review.dismissed.contains(finding))
        });
        asked.and(settled)
    }

    fn ask_each(&mut self, review: &mut Review, findings: &[Finding]) -> Result<(), Problem> {
        let (target, document) = (review.target, review.document);
        let settings = &target.workspace.settings;
        for row in rows(&target.shown, settings.severity(Some(&target.named.real)), &document.text, findings, 1) {
            let word = fold(row.word());
            let is_answered =
                self.added.contains(&word) || self.skipped.contains(&word) || review.ignored.contains(&word);
            if is_answered || edit::touches(review.edits, &row.finding.range) || review.renames.touch(row.finding) {
                continue;
            }
            let answer = review.ask(&row);
            self.quit = matches!(answer, Ok(Answer::Quit) | Err(_));
            match answer.map_err(|error| Problem::general(format!("cannot read a key: {error}")))? {
                Answer::Choose(_) | Answer::Skip => {}
                Answer::SkipAll => _ = self.skipped.insert(word),
                Answer::Dismiss => review.dismissed.push(row.finding.clone()),
                Answer::IgnoreInFile => review.ignored.push(word),
                Answer::Add { for_user } => {
                    let list = settings.root().filter(|_| !for_user).map_or(WordList::User, WordList::Workspace);
                    add_words(list, &[row.word().to_owned()])?;
                    self.added.insert(word);
                }
                Answer::Quit => break,
            }
        }
        Ok(())
    }
}

impl Review<'_> {
    /// Asks until the answer can be acted on, and notes any fix that is chosen.
    fn ask(&mut self, row: &Row) -> std::io::Result<Answer> {
        let (finding, mut offered) = (row.finding, self.answers(row));
        let mut index = 0;
        loop {
            // A rename reads the workspace, so only the first suggestion's is planned before it is chosen.
            let note = match finding.suggestions.get(index).and_then(|fix| self.renames.plan(finding, fix)) {
                Some(Ok(plan)) => plan.describe(),
                Some(Err(obstacle)) => {
                    offered.retain(|answer| !matches!(answer, Answer::Choose(chosen) if *chosen == index));
                    format!("cannot be renamed: {obstacle}")
                }
                None => String::new(),
            };
            let answer = menu::ask(row, &note, &offered)?;
            let Answer::Choose(chosen) = answer else { return Ok(answer) };
            let fix = &finding.suggestions[chosen];
            match self.renames.plan(finding, fix) {
                Some(Ok(plan)) => self.renames.add(plan),
                Some(Err(_)) => {
                    index = chosen;
                    continue;
                }
                None => edit::insert(self.edits, Edit { range: finding.range.clone(), text: fix.clone() }),
            }
            return Ok(answer);
        }
    }

    fn answers(&self, row: &Row) -> Vec<Answer> {
        let (settings, Document { text, format, .. }) = (&self.target.workspace.settings, self.document);
        let is_forbidden = settings.options(Some(&self.target.named.real)).forbidden.contains_key(&fold(row.word()));
        let is_one_word = !row.word().contains(char::is_whitespace);
        // A real word is wrong in one place, so a word list is no answer to it.
        let can_add = matches!(row.finding.kind, Kind::Misspelling | Kind::Unknown) && is_one_word && !is_forbidden;
        let others = [
            (Answer::Dismiss, settings.root().is_some()),
            (Answer::IgnoreInFile, is_one_word && ignore_in_file(text, *format, 0, row.word()).is_some()),
            (Answer::Add { for_user: false }, can_add),
            (Answer::Add { for_user: true }, can_add),
        ];
        (0..row.finding.suggestions.len().min(9))
            .map(Answer::Choose)
            .chain(others.into_iter().filter_map(|(answer, is_offered)| is_offered.then_some(answer)))
            .chain([Answer::Skip, Answer::SkipAll, Answer::Quit])
            .collect()
    }

    fn settle(&mut self) -> Result<(), Problem> {
        let Document { text, format, .. } = self.document;
        let renamed =
            self.renames.write().map(|edits| edits.into_iter().for_each(|edit| edit::insert(self.edits, edit)));
        if !self.ignored.is_empty()
            && let Some(comment) = ignore_in_file(text, *format, 0, &self.ignored.join(" "))
        {
            edit::insert(self.edits, comment);
        }
        // An entry of the baseline is known by the words around it, so it is made from the text as it will be.
        if let Some(root) = self.target.workspace.settings.root() {
            let edited = edit::apply(text, self.edits);
            for finding in edit::remaining(&self.dismissed, self.edits) {
                baseline::dismiss(root, &self.target.named.real, &edited, finding.range)?;
            }
        }
        renamed
    }
}
