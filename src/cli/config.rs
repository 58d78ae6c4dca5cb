//! `spelt config`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;

use super::console::{self, printable};
use super::{FAILURE, paths};
use crate::workspace::{self, Problem, Settings};

#[derive(clap::Args)]
pub struct Args {
    /// A file or folder in the workspace
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Print the JSON schema of spelt.toml instead
    #[arg(long)]
    schema: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut out = io::stdout().lock();
    if args.schema {
        writeln!(out, "{:#}", workspace::schema())?;
        return Ok(ExitCode::SUCCESS);
    }
    let here = paths::here()?;
    let path = dunce::canonicalize(&args.path).with_context(|| args.path.display().to_string())?;
    let root = paths::root_of(path.parent().filter(|_| !path.is_dir()).unwrap_or(&path), &here);
    let settings = Settings::at(root.clone());
    settings.problems().iter().for_each(|problem| console::problem(problem, &here));

    let mut line = |text: String| writeln!(out, "{}", printable(&text));
    line(format!("# workspace: {}", root.display()))?;
    if let Some(folder) = workspace::user_folder() {
        line(format!("# user settings: {}", folder.display()))?;
    }
    for dictionary in settings.dictionary_files() {
        line(format!("# dictionary: {}", dictionary.display()))?;
    }
    if settings.is_excluded(&path) {
        line(format!("# {} is excluded", args.path.display()))?;
    }
    for entry in settings.describe() {
        let source =
            entry.source.as_deref().map_or(Path::new("default"), |path| path.strip_prefix(&root).unwrap_or(path));
        line(format!("{} = {}  # {}", entry.key, toml::Value::try_from(entry.value)?, source.display()))?;
    }
    Ok(if settings.problems().iter().any(Problem::is_error) { FAILURE.into() } else { ExitCode::SUCCESS })
}
