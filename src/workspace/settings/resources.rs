//! The models and dictionaries that settings name.

use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::layer::Layer;
use crate::model::Model;
use crate::workspace::document::open_regular;
use crate::workspace::hunspell::Hunspell;
use crate::workspace::{File, Problem, Unread};

const MAX_MODEL_BYTES: u64 = 2 << 30;

/// Reads a model file.
pub fn load_model(path: &Path) -> Result<Model, Problem> {
    let read = || {
        let (mut file, size) = open_regular(path)?;
        if size > MAX_MODEL_BYTES {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        Ok::<_, Unread>(Some(bytes))
    };
    let bytes = read().map_err(|unread| Problem::error(path, unread))?;
    let too_large = || Problem::error(path, format!("is larger than the limit of {} GiB", MAX_MODEL_BYTES >> 30));
    Model::from_bytes(bytes.ok_or_else(too_large)?).map_err(|error| Problem::error(path, error))
}

/// What is slow to load, by the state of its file, so that a reload can keep it.
#[derive(Clone, Default)]
pub struct Resources {
    models: HashMap<PathBuf, (File, Model)>,
    dictionaries: HashMap<PathBuf, (File, Arc<Hunspell>)>,
    /// The `.dic` file for each layer's base and language.
    located: HashMap<(PathBuf, String), PathBuf>,
}

impl Resources {
    pub fn model(&self, path: &Path) -> Option<Model> {
        Some(self.models.get(path)?.1.clone())
    }

    pub fn dictionary(&self, layer: &Layer, language: &str) -> Option<(&Path, Arc<Hunspell>)> {
        let path = self.located.get(&(layer.base.clone(), language.to_owned()))?;
        Some((path, self.dictionaries.get(path)?.1.clone()))
    }

    /// Loads a model, unless its file is as it was.
    pub fn load_model(&mut self, path: &Path) -> Result<(), Problem> {
        refresh(&mut self.models, path, load_model)
    }

    /// Loads the dictionary at `path` for a layer's language, unless its file is as it was.
    pub fn load_dictionary(&mut self, layer: &Layer, language: &str, path: PathBuf) -> Result<(), String> {
        refresh(&mut self.dictionaries, &path, |path| Hunspell::load(path).map(Arc::new))?;
        self.located.insert((layer.base.clone(), language.to_owned()), path);
        Ok(())
    }

    pub fn same_as(&self, other: &Self) -> bool {
        fn same<T>(ours: &HashMap<PathBuf, (File, T)>, theirs: &HashMap<PathBuf, (File, T)>) -> bool {
            ours.iter().all(|(path, (file, _))| theirs.get(path).is_some_and(|(known, _)| known == file))
        }
        same(&self.models, &other.models) && same(&self.dictionaries, &other.dictionaries)
    }
}

fn refresh<T, E>(
    known: &mut HashMap<PathBuf, (File, T)>,
    path: &Path,
    load: impl FnOnce(&Path) -> Result<T, E>,
) -> Result<(), E> {
    let file = path.metadata().ok().map(|metadata| File::new(path.to_owned(), &metadata));
    if file.is_none() || known.get(path).map(|(known, _)| known) != file.as_ref() {
        let loaded = load(path)?;
        known.extend(file.map(|file| (path.to_owned(), (file, loaded))));
    }
    Ok(())
}
