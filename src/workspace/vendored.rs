//! Files that are not the project's own writing, by their folder's name or by `.gitattributes`.

use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::document::read_settings;

pub(super) const ATTRIBUTES_FILE: &str = ".gitattributes";

/// Names that mean other people's code wherever they stand, in lower case and without `_` or `-`. Such names as
/// `deps` and `external` often hold a project's own, so they are not here.
const FOLDERS: [&str; 8] =
    ["vendor", "vendored", "thirdparty", "3rdparty", "nodemodules", "bowercomponents", "sitepackages", "distpackages"];

/// Each attribute, with the reason to give for a file that has it.
const ATTRIBUTES: [(&str, &str); 2] = [
    ("linguist-vendored", "is marked linguist-vendored in .gitattributes"),
    ("linguist-generated", "is marked linguist-generated in .gitattributes"),
];
const VENDORED: &str = "is vendored";

/// Whether a folder of this name holds other people's code.
pub(super) fn is_vendored_name(name: &OsStr) -> bool {
    let plain = || name.as_encoded_bytes().iter().filter(|byte| !b"_-".contains(byte)).map(u8::to_ascii_lowercase);
    FOLDERS.iter().any(|folder| plain().eq(folder.bytes()))
}

/// What is known of the entries of one folder.
#[derive(Clone, Default)]
pub(super) struct Attributes {
    nearest: Option<Arc<AttributesFile>>,
    /// Some line takes an attribute away, so no folder can be passed over whole.
    has_exceptions: bool,
    in_vendored_folder: bool,
}

struct AttributesFile {
    /// One for each of [`ATTRIBUTES`]. A line that unsets it is a negated pattern.
    matchers: [Gitignore; 2],
    outer: Option<Arc<AttributesFile>>,
}

impl Attributes {
    /// What the folders of a repository above `root` say.
    pub fn above(root: &Path) -> Self {
        let Some(top) = root.ancestors().position(|folder| folder.join(".git").exists()) else {
            return Self::default();
        };
        let between: Vec<_> = root.ancestors().take(top + 1).skip(1).collect();
        between.into_iter().rfold(Self::default(), Self::with_file_in)
    }

    /// For the entries of a subfolder, before its own file is read.
    pub fn descend(&self, folder: &Path) -> Self {
        let in_vendored_folder = self.in_vendored_folder || folder.file_name().is_some_and(is_vendored_name);
        Self { in_vendored_folder, ..self.clone() }
    }

    /// These attributes, and those that `folder` adds.
    pub fn with_file_in(mut self, folder: &Path) -> Self {
        let Ok(Some(file)) = read_settings(&folder.join(ATTRIBUTES_FILE), Some(folder)) else { return self };
        if !file.text.contains("linguist-") {
            return self;
        }
        let matchers = ATTRIBUTES.map(|(attribute, _)| {
            let mut builder = GitignoreBuilder::new(folder);
            for (pattern, is_set) in file.text.split(['\n', '\r']).filter_map(|line| parse(line, attribute)) {
                self.has_exceptions |= !is_set;
                _ = builder.add_line(None, &format!("{}{pattern}", if is_set { "" } else { "!" }));
            }
            builder.build().unwrap_or_else(|_| Gitignore::empty())
        });
        Self { nearest: Some(Arc::new(AttributesFile { matchers, outer: self.nearest })), ..self }
    }

    /// Why an entry of the folder is skipped, if it is.
    pub fn objection(&self, path: &Path, is_folder: bool) -> Option<&'static str> {
        if !is_folder {
            let [vendored, generated] = self.states(path);
            let marked = [vendored, generated].into_iter().zip(ATTRIBUTES).find(|&(state, _)| state == Some(true));
            let by_folder = (self.in_vendored_folder && vendored.is_none()).then_some(VENDORED);
            return marked.map(|(_, (_, reason))| reason).or(by_folder);
        }
        if self.has_exceptions {
            return None;
        }
        // Attributes belong to files. A folder has one if any file in it, at any depth, would.
        let marked = || self.objection(&path.join("?"), false).and(self.objection(&path.join("?/?"), false));
        path.file_name()
            .is_some_and(is_vendored_name)
            .then_some(VENDORED)
            .or_else(|| self.nearest.as_ref().and_then(|_| marked()))
    }

    /// Whether each attribute is set or unset for a file, by the nearest file that says.
    fn states(&self, path: &Path) -> [Option<bool>; 2] {
        std::array::from_fn(|attribute| {
            let mut nearest_first = std::iter::successors(self.nearest.as_deref(), |file| file.outer.as_deref());
            nearest_first.find_map(|file| match file.matchers[attribute].matched(path, false) {
                Match::None => None,
                decided => Some(decided.is_ignore()),
            })
        })
    }
}

/// A line's pattern and whether it sets the attribute, if it names that.
fn parse<'a>(line: &'a str, attribute: &str) -> Option<(&'a str, bool)> {
    let line = line.trim_start();
    let quoted = line.strip_prefix('"').and_then(|rest| rest.split_once('"'));
    let (pattern, states) = quoted.or_else(|| line.split_once(char::is_whitespace))?;
    let state = |state: &str| match state.split_once('=').unwrap_or((state, "true")) {
        (name, value) if name == attribute => Some(value != "false"),
        (name, _) => (name.strip_prefix(['-', '!']) == Some(attribute)).then_some(false),
    };
    let is_pattern = !pattern.starts_with(['#', '!']) && !pattern.starts_with("[attr]");
    states.split_whitespace().rev().find_map(state).filter(|_| is_pattern).map(|is_set| (pattern, is_set))
}
