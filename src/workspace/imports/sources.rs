//! Finding and parsing other checkers' files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{codespell, cspell};
use crate::workspace::document::read_settings;
use crate::workspace::settings::layer::parse_toml;
use crate::workspace::{Problem, real_path};

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Cspell,
    VsCode,
    Typos,
    Codespell,
    Codebook,
    Harper,
}

/// Files that hold nothing but one checker's settings, apart from cspell's many.
const DEDICATED: [(&str, Tool); 7] = [
    ("typos.toml", Tool::Typos),
    ("_typos.toml", Tool::Typos),
    (".typos.toml", Tool::Typos),
    (".codespellrc", Tool::Codespell),
    ("codebook.toml", Tool::Codebook),
    (".codebook.toml", Tool::Codebook),
    (".harper-dictionary.txt", Tool::Harper),
];

/// Files that may hold a checker's settings among other things, with JSON pointers to them.
const SHARED: [(&str, &[(&str, Tool)]); 5] = [
    ("package.json", &[("/cspell", Tool::Cspell)]),
    (".vscode/settings.json", &[("", Tool::VsCode)]),
    ("pyproject.toml", &[("/tool/typos", Tool::Typos), ("/tool/codespell", Tool::Codespell)]),
    ("Cargo.toml", &[("/workspace/metadata/typos", Tool::Typos), ("/package/metadata/typos", Tool::Typos)]),
    ("setup.cfg", &[("/codespell", Tool::Codespell)]),
];

/// A file and where in it each tool's settings are.
pub struct Source {
    path: PathBuf,
    parts: Vec<(&'static str, Tool)>,
    shared: bool,
}

/// A file that exists, with each tool's settings in it.
pub struct Parsed {
    pub path: PathBuf,
    pub shared: bool,
    pub settings: Result<Vec<(Tool, Value)>, Problem>,
}

impl Source {
    pub fn dedicated(path: PathBuf, tool: Tool) -> Self {
        Self { path, parts: vec![(if tool == Tool::Codespell { "/codespell" } else { "" }, tool)], shared: false }
    }

    fn read(&self, root: &Path, warnings: &mut Vec<Problem>) -> Result<Vec<(Tool, Value)>, Problem> {
        if self.parts[0].1 == Tool::Harper {
            return Ok(vec![(Tool::Harper, Value::Null)]);
        }
        let file = match read_settings(&self.path, Some(root)) {
            Ok(Some(file)) => file,
            Err(problem) if !self.shared => return Err(problem),
            _ => return Ok(Vec::new()),
        };
        // A broken `package.json` that names no checker is not spelt's concern.
        if self.shared && !["cspell", "cSpell", "typos", "codespell"].iter().any(|tool| file.text.contains(tool)) {
            return Ok(Vec::new());
        }
        warnings.extend(file.flaw(&self.path).map(Problem::into_warning));
        let tree = parse(&self.path, &file.text)?;
        let parts = self.parts.iter().filter_map(|&(at, tool)| Some((tool, tree.pointer(at)?)));
        let table = |(tool, settings): (Tool, &Value)| match tool {
            _ if !(settings.is_object() || settings.is_null()) => {
                Err(Problem::error(&self.path, "does not hold a table of settings"))
            }
            Tool::VsCode => Ok((Tool::Cspell, cspell::from_vs_code(settings))),
            _ => Ok((tool, settings.clone())),
        };
        parts.map(table).collect()
    }
}

impl Parsed {
    pub fn cspell(&self) -> impl Iterator<Item = &Value> {
        self.settings.iter().flatten().filter(|(tool, _)| *tool == Tool::Cspell).map(|(_, settings)| settings)
    }
}

pub fn of_root(root: &Path) -> impl Iterator<Item = Source> {
    let shared =
        SHARED.iter().map(|(name, parts)| Source { path: root.join(name), parts: parts.to_vec(), shared: true });
    let cspell = cspell::FOLDERS.iter().flat_map(move |folder| cspell::NAMES.map(|name| root.join(folder).join(name)));
    let others = DEDICATED.iter().map(|&(name, tool)| Source::dedicated(root.join(name), tool));
    shared.chain(cspell.map(|path| Source::dedicated(path, Tool::Cspell))).chain(others)
}

/// Every file of another checker that a root could hold.
pub fn candidates(root: &Path) -> impl Iterator<Item = PathBuf> {
    of_root(root).map(|source| source.path)
}

/// Whether a file of this name holds nothing but a checker's settings.
pub fn is_dedicated(name: &str) -> bool {
    cspell::NAMES.contains(&name) || DEDICATED.iter().any(|&(dedicated, _)| dedicated == name)
}

/// Reads the sources that exist, each after the files that it imports.
pub fn parse_all(root: &Path, sources: impl Iterator<Item = Source>, warnings: &mut Vec<Problem>) -> Vec<Parsed> {
    enum Step {
        Read(Source),
        Emit(Parsed),
    }
    let mut steps: Vec<_> = sources.map(Step::Read).collect();
    steps.reverse();
    let (mut seen, mut all) = (HashSet::new(), Vec::new());
    while let Some(step) = steps.pop() {
        let source = match step {
            Step::Read(source) => source,
            Step::Emit(parsed) => {
                all.push(parsed);
                continue;
            }
        };
        // Imports can form a loop, and `cspell.json` and `cSpell.json` can be one file.
        if !source.path.exists() || !real_path(&source.path).is_ok_and(|real| seen.insert(real)) {
            continue;
        }
        let parsed = Parsed { settings: source.read(root, warnings), path: source.path, shared: source.shared };
        let (origin, mut imported) = (cspell::Origin { root, file: &parsed.path }, Vec::new());
        for (name, path) in parsed.cspell().flat_map(|settings| cspell::imports(settings, origin)) {
            if name.starts_with('.') && !path.exists() {
                warnings.push(Problem::warning(&parsed.path, format!("imports {name}, which does not exist")));
            }
            imported.push(Step::Read(Source::dedicated(path, Tool::Cspell)));
        }
        steps.push(Step::Emit(parsed));
        steps.extend(imported.into_iter().rev());
    }
    all
}

/// Reads any of the syntaxes as one kind of tree.
fn parse(path: &Path, text: &str) -> Result<Value, Problem> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match name.rsplit('.').next().unwrap_or_default() {
        "toml" => parse_toml(path, text),
        "cfg" | "codespellrc" => codespell::parse_ini(path, text),
        "yaml" | "yml" => serde_yaml_ng::from_str(text)
            .map_err(|error| Problem::error(path, &error).on_line(error.location().map(|at| at.line()))),
        "js" | "cjs" | "mjs" | "ts" | "cts" | "mts" => {
            Err(Problem::error(path, "is a program, which spelt never runs; move its words to cspell.json"))
        }
        _ => jsonc_parser::parse_to_serde_value(text, &Default::default())
            .map_err(|error| Problem::error(path, error.kind()).on_line(Some(error.line_display()))),
    }
}
