//! Gathers the layers in order, with the model and dictionaries that they name.

use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::layer::Layer;
use super::profile::english;
use super::{Settings, Sources};
use crate::model::Model;
use crate::workspace::document::open_regular;
use crate::workspace::hunspell::{self, Hunspell};
use crate::workspace::{File, Problem, SETTINGS_FILE, Unread, WORDS_FILE, imports, user_folder, user_words_file};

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

/// Everything that was read.
#[derive(Default)]
pub struct Loaded {
    pub layers: Vec<Layer>,
    pub resources: Resources,
    pub problems: Vec<Problem>,
    pub watched: Vec<PathBuf>,
    /// Word lists, dictionaries and imported settings, which are not themselves checked.
    pub lists: Vec<PathBuf>,
}

struct Loader<'a> {
    sources: &'a Sources,
    previous: &'a [Layer],
    loaded: Loaded,
}

pub fn load(sources: &Sources, previous: Option<&Settings>) -> Loaded {
    let resources = previous.map(|previous| previous.loaded.resources.clone()).unwrap_or_default();
    let previous = previous.map_or(&[][..], |previous| &previous.loaded.layers);
    let mut loader = Loader { sources, previous, loaded: Loaded { resources, ..Loaded::default() } };
    let root = sources.root.as_deref();
    let user = user_folder().and_then(|folder| loader.settings_file(&folder, None));
    let editor = loader.accept(None, Layer::from_editor(&sources.editor, root.unwrap_or(Path::new(""))));
    let workspace = root.and_then(|root| loader.settings_file(root, Some(root)));
    let wants_imports =
        [&workspace, &editor, &user].into_iter().flatten().find_map(|layer| layer.values.other_checkers);

    loader.push(user);
    if let Some(list) = user_words_file() {
        loader.word_list(&list, None);
    }
    loader.push(editor);
    if let Some(root) = root {
        if wants_imports != Some(false) {
            loader.imports(root);
        }
        loader.push(workspace);
        loader.word_list(&root.join(WORDS_FILE), Some(root));
    }
    if let Some(Err(problem)) = sources.model.as_deref().map(|path| loader.model(path)) {
        loader.loaded.problems.push(problem);
    }
    loader.loaded
}

impl Loader<'_> {
    fn settings_file(&mut self, folder: &Path, within: Option<&Path>) -> Option<Layer> {
        let path = folder.join(SETTINGS_FILE);
        self.loaded.watched.push(path.clone());
        self.accept(Some(&path), Layer::from_toml(&path, within))
    }

    /// The layer if it is sound, or else what the same source last gave.
    fn accept(&mut self, path: Option<&Path>, read: Result<Option<Layer>, Problem>) -> Option<Layer> {
        let sound = read.and_then(|layer| layer.map(|layer| self.prepare(&layer).map(|()| layer)).transpose());
        sound.unwrap_or_else(|problem| {
            self.loaded.problems.push(problem);
            self.previous.iter().find(|layer| layer.path.as_deref() == path).cloned()
        })
    }

    /// Loads what a layer names.
    fn prepare(&mut self, layer: &Layer) -> Result<(), Problem> {
        if let (Some(model), None) = (&layer.values.model, &self.sources.model) {
            let result = self.model(&layer.resolve(model));
            result.map_err(|problem| layer.problem(&model.to_string_lossy(), format!("model {problem}")))?;
        }
        let rules = layer.values.overrides.iter().map(|rules| rules.rules()).chain([layer.values.rules()]);
        let languages = rules.filter_map(|rules| rules.language).flat_map(|languages| languages.iter());
        for language in languages.filter(|language| english(language).is_none()) {
            self.dictionary(layer, language).map_err(|message| layer.problem(language, message))?;
        }
        Ok(())
    }

    fn model(&mut self, path: &Path) -> Result<(), Problem> {
        self.loaded.watched.push(path.to_owned());
        refresh(&mut self.loaded.resources.models, path, load_model)
    }

    fn dictionary(&mut self, layer: &Layer, language: &str) -> Result<(), String> {
        let path = hunspell::locate(language, &layer.base)?;
        self.loaded.watched.push(path.clone());
        self.loaded.lists.extend([path.clone(), path.with_extension("aff")]);
        refresh(&mut self.loaded.resources.dictionaries, &path, |path| Hunspell::load(path).map(Arc::new))?;
        self.loaded.resources.located.insert((layer.base.clone(), language.to_owned()), path);
        Ok(())
    }

    fn imports(&mut self, root: &Path) {
        self.loaded.watched.extend(imports::candidates(root));
        for (path, read) in imports::read_all(root, &mut self.loaded.problems) {
            let layer = self.accept(Some(&path), read.map_err(Problem::into_warning));
            self.loaded.lists.extend((!imports::is_shared(root, &path)).then(|| path.clone()));
            self.loaded.watched.push(path);
            self.push(layer);
        }
    }

    /// Adds a layer, and then its word lists.
    fn push(&mut self, layer: Option<Layer>) {
        let Some(layer) = layer else { return };
        self.loaded.layers.push(layer.clone());
        for name in &layer.values.word_files {
            // Vim names its spellfile before any word is added to it.
            if !self.word_list(&layer.resolve(name), layer.within.as_deref()) && layer.path.is_some() {
                let name = name.to_string_lossy();
                let problem = layer.problem(&name, format!("the word list {name} does not exist"));
                self.loaded.problems.push(problem.into_warning());
            }
        }
    }

    /// Adds a word list, and says whether there is one.
    fn word_list(&mut self, path: &Path, within: Option<&Path>) -> bool {
        self.loaded.watched.push(path.to_owned());
        self.loaded.lists.push(path.to_owned());
        self.loaded.lists.extend(dunce::canonicalize(path).ok().filter(|real| real != path));
        let read = match Layer::from_word_list(path, within) {
            Ok(None) => return false,
            Ok(Some((layer, problem))) => {
                self.loaded.problems.extend(problem);
                Ok(Some(layer))
            }
            Err(problem) => Err(problem.into_warning()),
        };
        let layer = self.accept(Some(path), read);
        self.loaded.layers.extend(layer);
        true
    }
}
