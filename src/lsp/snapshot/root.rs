//! One workspace at one moment: its settings, and what has been learned of its saved files.

use std::path::Path;
use std::sync::Arc;

use super::editor_settings::{EditorSettings, Switch};
use super::root_id::RootId;
use crate::check::{Checker, Counts, Unknowns};
use crate::workspace::{Settings, Sources};

#[derive(Clone)]
pub struct Root {
    pub settings: Arc<Settings>,
    pub switch: Switch,
    pub checker: Checker,
    /// The checker has the counts of the saved files.
    pub is_learned: bool,
}

impl Root {
    /// Reads a root's settings. `old` lends its last good values, and its models and dictionaries.
    pub fn load(id: &RootId, editor: &EditorSettings, model: Option<&Path>, old: Option<&Self>) -> Self {
        let section = editor.section(id.section.as_deref());
        let sources = Sources {
            root: id.scope.settings_folder(),
            editor: section.values.clone(),
            model: model.map(Path::to_owned),
            unknowns: Unknowns::AsHints,
        };
        let settings = match old {
            Some(old) => old.settings.reload(sources),
            None => Settings::load(sources),
        };
        let checker = Checker::new(settings.model(), Counts::default());
        Self { settings: Arc::new(settings), switch: section.switch.clone(), checker, is_learned: false }
    }

    pub fn has_settings_of(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.settings, &other.settings);
        self.switch == other.switch
            && ours.same_as(theirs)
            && ours.watched_files() == theirs.watched_files()
            && ours.problems() == theirs.problems()
    }

    /// Takes a checker that has learned the saved files, unless its counts are for another model.
    pub fn with_learned(&self, checker: &Checker) -> Self {
        match self.checker.model().checksum() == checker.model().checksum() {
            true => Self { checker: checker.clone(), is_learned: true, ..self.clone() },
            false => self.clone(),
        }
    }
}
