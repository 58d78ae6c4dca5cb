//! The renames that are chosen in one file. Each is made in every file that uses the name, or in none.

use crate::check::fix::edit::{self, Edit};
use crate::check::fix::rename::Rename;
use crate::check::{Finding, Kind};
use crate::cli::check::targets::Target;
use crate::cli::console::counted;
use crate::text::Place;
use crate::workspace::fix::{Buffer, Change, Obstacle, Source, Texts, write_changes};
use crate::workspace::{Document, Problem};

pub struct Renames<'a> {
    target: &'a Target,
    document: &'a Document,
    new_names: Vec<String>,
    /// The edits to this file, and the changes to others.
    own: Vec<Edit>,
    others: Vec<Change>,
}

/// A rename that can be made in full.
pub struct Plan {
    new_name: String,
    changes: Vec<Change>,
}

impl Plan {
    pub fn describe(&self) -> String {
        let uses: usize = self.changes.iter().map(|change| change.edits.len()).sum();
        match self.changes.len() {
            1 if uses == 1 => "this is its only use".into(),
            1 => format!("a fix changes all {uses} uses in this file"),
            files => format!("a fix changes all {uses} uses in {}", counted(files, "file")),
        }
    }
}

impl<'a> Renames<'a> {
    pub fn new(target: &'a Target, document: &'a Document) -> Self {
        Self { target, document, new_names: Vec::new(), own: Vec::new(), others: Vec::new() }
    }

    /// Whether a chosen rename corrects the finding.
    pub fn touch(&self, finding: &Finding) -> bool {
        edit::touches(&self.own, &finding.range)
    }

    /// `None` if the fix is no rename, and changes one place.
    pub fn plan(&self, finding: &Finding, fix: &str) -> Option<Result<Plan, Obstacle>> {
        let Document { text, format, .. } = self.document;
        if finding.place != Place::Code || finding.kind == Kind::RepeatedWord {
            return None;
        }
        let Some(rename) = Rename::new(*format, text, &finding.range, fix) else {
            return Some(Err(Obstacle::NotAName(fix.into())));
        };
        // A real word that is wrong here is most likely right elsewhere.
        let is_real_word = finding.kind == Kind::WrongWord && rename.old.len() == finding.range.len();
        if is_real_word || !edit::touches(&rename.edits(*format, text), &finding.range) {
            return None;
        }
        let workspace = self.target.workspace;
        let buffer = Buffer { path: Some(&self.target.named.real), format: *format, text };
        let renaming = Texts::new(&workspace.settings, workspace.starts.clone(), vec![buffer]).rename(&rename);
        // One stray use is a slip for the name that it clashes with.
        let is_stray =
            || matches!(&renaming.changes[..], [one] if one.edits.len() == 1) && !rename.is_defined(*format, text);
        match renaming.obstacle {
            Some(Obstacle::Clash { .. }) if is_stray() => None,
            Some(obstacle) => Some(Err(obstacle)),
            None if self.new_names.contains(&rename.new) => {
                Some(Err(Obstacle::Clash { name: rename.new, path: self.target.shown.clone() }))
            }
            None => Some(Ok(Plan { new_name: rename.new, changes: renaming.changes })),
        }
    }

    pub fn add(&mut self, plan: Plan) {
        self.new_names.push(plan.new_name);
        for change in plan.changes {
            let same = self.others.iter_mut().find(|other| other.source == change.source && other.text == change.text);
            match (&change.source, same) {
                (Source::Buffer(_), _) => change.edits.into_iter().for_each(|edit| edit::insert(&mut self.own, edit)),
                (_, Some(same)) => change.edits.into_iter().for_each(|edit| edit::insert(&mut same.edits, edit)),
                (_, None) => self.others.push(change),
            }
        }
    }

    /// Writes the other files, if this one can still be written too, and returns the edits to this one.
    pub fn write(&mut self) -> Result<Vec<Edit>, Problem> {
        if !self.others.is_empty() {
            let source = Source::File(self.target.named.real.clone());
            self.others.push(Change { source, text: self.document.text.clone(), edits: Vec::new() });
            write_changes(&self.others)?;
        }
        Ok(std::mem::take(&mut self.own))
    }
}
