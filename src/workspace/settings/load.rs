//! Gathers the layers in order, with the model and dictionaries that they name.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::layer::{Fault, Layer, PYPROJECT};
use super::profile::{english, meant_english};
use super::resources::Resources;
use super::values::Strings;
use super::{Flags, Settings, Sources};
use crate::workspace::baseline::{BASELINE_FILE, Baseline};
use crate::workspace::root::VERSION_CONTROL;
use crate::workspace::{
    Problem, SETTINGS_FILE, WORDS_FILE, hunspell, imports, real_path, user_folder, user_words_file,
};

/// Everything that was read.
#[derive(Default)]
pub struct Loaded {
    pub layers: Vec<Layer>,
    /// The indexes of the layers that came from other checkers.
    pub imported: Range<usize>,
    /// Their keys that spelt has no use for, each with its file.
    pub not_taken: Vec<(PathBuf, String)>,
    pub resources: Resources,
    pub baseline: Arc<Baseline>,
    pub problems: Vec<Problem>,
    /// For some problems, the text of the file and the place in it.
    pub places: HashMap<Problem, (Arc<str>, Range<usize>)>,
    /// Something that the user wrote is not in force.
    pub is_faulty: bool,
    pub watched: Vec<PathBuf>,
    /// Word lists, dictionaries and imported settings, which are not themselves checked.
    pub lists: Vec<PathBuf>,
}

struct Loader<'a> {
    sources: &'a Sources,
    previous: &'a [Layer],
    /// The files of settings that have been read, since `extend` can form a loop.
    seen: HashSet<PathBuf>,
    loaded: Loaded,
}

pub fn load(sources: &Sources, flags: &Flags, previous: Option<&Settings>) -> Loaded {
    let resources = previous.map(|previous| previous.loaded.resources.clone()).unwrap_or_default();
    let baseline = previous.map(|previous| previous.loaded.baseline.clone());
    let previous = previous.map_or(&[][..], |previous| &previous.loaded.layers);
    let mut loader =
        Loader { sources, previous, seen: HashSet::new(), loaded: Loaded { resources, ..Loaded::default() } };
    let root = sources.root.as_deref();
    let user = user_folder()
        .filter(|_| !flags.no_user_settings)
        .map(|folder| loader.settings_file(&folder.join(SETTINGS_FILE), None))
        .unwrap_or_default();
    let editor = loader.own(None, Ok(Layer::from_editor(&sources.editor, root.unwrap_or(Path::new("")))));
    let names = root.into_iter().flat_map(|root| [PYPROJECT, SETTINGS_FILE].map(|name| root.join(name)));
    let workspace: Vec<_> = names.flat_map(|path| loader.settings_file(&path, root)).collect();
    let wants_imports =
        user.iter().chain(&editor).chain(&workspace).rev().find_map(|layer| layer.values.other_checkers);

    loader.push(user);
    if let Some(list) = user_words_file().filter(|_| !flags.no_user_settings) {
        loader.word_list(&list, None);
    }
    loader.push(editor);
    if let Some(root) = root {
        if wants_imports != Some(false) {
            loader.imports(root);
        }
        loader.push(workspace);
        loader.word_list(&root.join(WORDS_FILE), Some(root));
        if !flags.no_baseline {
            loader.baseline(root, baseline.unwrap_or_default());
        }
    }
    if let Some(Err(problem)) = sources.model.as_deref().map(|path| loader.model(path)) {
        loader.loaded.is_faulty = true;
        loader.loaded.problems.push(problem);
    }
    loader.loaded
}

impl Loader<'_> {
    /// The layers of a file of spelt's own, after those of the files that it extends.
    fn settings_file(&mut self, path: &Path, within: Option<&Path>) -> Vec<Layer> {
        self.loaded.watched.push(path.to_owned());
        if !self.seen.insert(real_path(path).unwrap_or_else(|_| path.to_owned())) {
            return Vec::new();
        }
        self.own(Some(path), Layer::from_toml(path, within))
    }

    /// The good keys of a source of spelt's own. While it is faulty, what it last gave stays in force beneath them.
    fn own(&mut self, path: Option<&Path>, read: Result<Option<Layer>, Problem>) -> Vec<Layer> {
        let is_unread = read.is_err();
        let mut layer = read.map_err(|problem| self.loaded.problems.push(problem)).ok().flatten();
        layer.iter_mut().for_each(|layer| self.prepare(layer));
        let is_faulty = is_unread || layer.as_ref().is_some_and(|layer| !layer.faults.is_empty());
        self.loaded.is_faulty |= is_faulty;
        let mut layers = Vec::new();
        for layer in self.last_good(path).filter(|_| is_faulty).into_iter().chain(layer) {
            layer.faults.iter().for_each(|fault| self.report(&layer, fault.clone()));
            layers.extend(self.extended(&layer));
            layers.push(layer);
        }
        layers
    }

    /// The layers of the files that a layer extends. A workspace may share them with others in the same checkout.
    fn extended(&mut self, layer: &Layer) -> Vec<Layer> {
        let is_top = |folder: &&Path| VERSION_CONTROL.iter().any(|name| folder.join(name).exists());
        let mut layers = Vec::new();
        for name in layer.values.extend.iter().flat_map(Strings::iter) {
            let within = layer.within.as_deref().map(|root| root.ancestors().find(is_top).unwrap_or(root));
            let path = layer.resolve(Path::new(name));
            if !path.exists() {
                self.loaded.is_faulty = true;
                self.report(layer, layer.fault(name, format!("extends {name}, which does not exist")));
            }
            self.loaded.lists.extend((!path.ends_with(PYPROJECT)).then(|| path.clone()));
            layers.extend(self.settings_file(&path, within));
        }
        layers
    }

    /// What another checker's file or a word list gives, or last gave if it cannot be read now.
    fn or_last_good(&mut self, path: &Path, read: Result<Option<Layer>, Problem>) -> Option<Layer> {
        read.unwrap_or_else(|problem| {
            self.loaded.problems.push(problem.into_warning());
            self.last_good(Some(path))
        })
    }

    fn last_good(&self, path: Option<&Path>) -> Option<Layer> {
        self.previous.iter().find(|layer| layer.path.as_deref() == path && layer.faults.is_empty()).cloned()
    }

    fn report(&mut self, layer: &Layer, Fault { problem, range }: Fault) {
        self.loaded.places.extend(range.map(|range| (problem.clone(), (layer.text.clone(), range))));
        if !self.loaded.problems.contains(&problem) {
            self.loaded.problems.push(problem);
        }
    }

    /// Loads what a layer names. A dictionary that is missing spoils only the files that need it, so it is no fault.
    fn prepare(&mut self, layer: &mut Layer) {
        if let (Some(model), None) = (&layer.values.model, &self.sources.model)
            && let Err(problem) = self.model(&layer.resolve(model))
        {
            layer.faults.push(layer.fault(&model.to_string_lossy(), format!("model {problem}")));
        }
        let rules = layer.values.overrides.iter().map(|rules| rules.rules()).chain([layer.values.rules()]);
        let languages = rules.filter_map(|rules| rules.language).flat_map(Strings::iter);
        let mut misnamed = Vec::new();
        for language in languages.filter(|language| english(language).is_none()) {
            match (self.dictionary(layer, language), meant_english(language)) {
                (Ok(()), _) => {}
                (Err(_), Some(meant)) => misnamed.push((language.to_owned(), meant)),
                (Err(message), None) => self.report(layer, layer.fault(language, message)),
            }
        }
        for (name, meant) in misnamed {
            layer.faults.push(layer.fault(&name, format!("unknown language `{name}`; did you mean `{meant}`?")));
            let overrides = layer.values.overrides.iter_mut().map(|rules| &mut rules.language);
            for names in overrides.chain([&mut layer.values.language]).flatten() {
                *names = Strings::Many(names.iter().filter(|other| *other != name).map(str::to_owned).collect());
            }
        }
    }

    fn model(&mut self, path: &Path) -> Result<(), Problem> {
        self.loaded.watched.push(path.to_owned());
        self.loaded.resources.load_model(path)
    }

    fn dictionary(&mut self, layer: &Layer, language: &str) -> Result<(), String> {
        let path = hunspell::locate(language, &layer.base)?;
        self.loaded.watched.push(path.clone());
        self.loaded.lists.extend([path.clone(), path.with_extension("aff")]);
        self.loaded.resources.load_dictionary(layer, language, path)
    }

    /// A baseline that cannot be read leaves the last one in force.
    fn baseline(&mut self, root: &Path, last: Arc<Baseline>) {
        self.loaded.watched.push(root.join(BASELINE_FILE));
        let (baseline, flaw) = match Baseline::read(root) {
            Ok((baseline, flaw)) => (Arc::new(baseline), flaw),
            Err(problem) => (last, Some(problem)),
        };
        self.loaded.baseline = baseline;
        self.loaded.is_faulty |= flaw.is_some();
        self.loaded.problems.extend(flaw);
    }

    fn imports(&mut self, root: &Path) {
        let first = self.loaded.layers.len();
        self.loaded.watched.extend(imports::candidates(root));
        let imported = imports::read_all(root);
        self.loaded.problems.extend(imported.warnings);
        self.loaded.not_taken = imported.not_taken;
        self.loaded.watched.extend(imported.lists.iter().cloned());
        self.loaded.lists.extend(imported.lists);
        for (path, read) in imported.layers {
            let layer = self.or_last_good(&path, read);
            self.loaded.watched.push(path);
            self.push(layer);
        }
        self.loaded.imported = first..self.loaded.layers.len();
    }

    /// Adds layers, each followed by its word lists.
    fn push(&mut self, layers: impl IntoIterator<Item = Layer>) {
        for layer in layers {
            self.loaded.layers.push(layer.clone());
            for name in &layer.values.word_files {
                // Vim names its spellfile before any word is added to it.
                if !self.word_list(&layer.resolve(name), layer.within.as_deref()) && layer.path.is_some() {
                    let name = name.to_string_lossy();
                    let fault = layer.fault(&name, format!("the word list {name} does not exist"));
                    self.report(&layer, Fault { problem: fault.problem.into_warning(), ..fault });
                }
            }
        }
    }

    /// Adds a word list, and says whether there is one.
    fn word_list(&mut self, path: &Path, within: Option<&Path>) -> bool {
        self.loaded.watched.push(path.to_owned());
        self.loaded.lists.push(path.to_owned());
        self.loaded.lists.extend(real_path(path).ok().filter(|real| real != path));
        let read = match Layer::from_word_list(path, within) {
            Ok(None) => return false,
            Ok(Some((layer, problem))) => {
                self.loaded.problems.extend(problem);
                Ok(Some(layer))
            }
            Err(problem) => Err(problem),
        };
        let layer = self.or_last_good(path, read);
        self.loaded.layers.extend(layer);
        true
    }
}
