//! The settings that the editor gives, for the whole window and for each of its folders.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::Value;
use tower_lsp::lsp_types::Url;

use crate::lsp::protocol::uri::file_path;
use crate::text::Format;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct EditorSettings {
    pub general: Section,
    /// Each takes the place of `general` inside its folder.
    pub folders: BTreeMap<PathBuf, Section>,
}

/// How the client gives its settings.
#[derive(Clone, Default)]
pub enum Source {
    /// It has sent only these `initializationOptions`, and is asked for the rest.
    Initial(Arc<EditorSettings>),
    #[default]
    Pushed,
}

/// The settings for one folder.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Section {
    /// The keys of `spelt.toml`, or null.
    pub values: Value,
    pub switch: Switch,
}

/// Where the user has turned spelt off in the editor. No settings file turns it on again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Switch {
    is_off: bool,
    /// The exceptions, by the editor's language id.
    languages: BTreeMap<String, bool>,
}

impl EditorSettings {
    /// Takes the keys of a [`Section`], and `folders`: a section for each folder's URI.
    pub fn new(mut values: Value) -> Self {
        let folders: BTreeMap<Url, Value> = take(&mut values, "folders").unwrap_or_default();
        let folders = folders.into_iter().filter_map(|(uri, values)| Some((file_path(&uri)?, Section::new(values))));
        Self { folders: folders.collect(), general: Section::new(values) }
    }

    /// The folder whose section applies at a path; `None` for the general one. Of equal sections it names the
    /// first, so that their folders can share an index.
    pub fn owner(&self, path: &Path) -> Option<&Path> {
        let (_, section) = self.folders.iter().rev().find(|(folder, _)| path.starts_with(folder))?;
        let first = self.folders.iter().find(|(_, other)| *other == section && *section != self.general);
        first.map(|(folder, _)| folder.as_path())
    }

    pub fn section(&self, owner: Option<&Path>) -> &Section {
        owner.and_then(|folder| self.folders.get(folder)).unwrap_or(&self.general)
    }
}

impl Source {
    /// The settings once the client's configuration is null. Clients that have only `initializationOptions` answer
    /// null whenever they are asked, so those stay.
    pub fn cleared(&self) -> EditorSettings {
        match self {
            Self::Initial(options) => EditorSettings::clone(options),
            Self::Pushed => EditorSettings::default(),
        }
    }
}

impl Section {
    /// Takes the keys of `spelt.toml`, and `enabledFor`: true or false for each language id.
    pub fn new(mut values: Value) -> Self {
        let languages = ["enabledFor", "enabled-for"].into_iter().find_map(|key| take(&mut values, key));
        let is_off = values["enabled"] == false && take::<bool>(&mut values, "enabled").is_some();
        let switch = Switch { is_off, languages: languages.unwrap_or_default() };
        let is_empty = values.as_object().is_some_and(|keys| keys.is_empty());
        Self { values: if is_empty { Value::Null } else { values }, switch }
    }
}

impl Switch {
    /// Whether a text is checked. A file that is not open has no language id, so it goes by its format.
    pub fn allows(&self, language_id: Option<&str>, format: Format) -> bool {
        let applies = |id: &str| match language_id {
            Some(own) => own == id,
            // An id that spelt does not know also gives the plain format.
            None if format == Format::PLAIN => id == "plaintext",
            None => Format::choose(Some(id), None, "") == format,
        };
        self.languages.iter().find(|(id, _)| applies(id)).map_or(!self.is_off, |(_, &is_on)| is_on)
    }

    /// Whether anything at all is checked.
    pub fn allows_any(&self) -> bool {
        !self.is_off || self.languages.values().any(|&is_on| is_on)
    }
}

/// Removes a key if its value is sound. A faulty one stays, to be reported with the other faulty settings.
fn take<T: DeserializeOwned>(values: &mut Value, key: &str) -> Option<T> {
    let value = T::deserialize(values.get(key)?).ok()?;
    values.as_object_mut()?.remove(key);
    Some(value)
}
