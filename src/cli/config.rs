//! `spelt config`, and the flags that stand for settings.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;

use super::console::{self, printable};
use super::{FAILURE, paths};
use crate::workspace::{self, FindingKind, Flags, Problem, Settings, real_path};

/// The flags of `spelt check` that win over settings.
#[derive(clap::Args)]
pub struct FlagArgs {
    /// Report only these kinds of finding, separated by commas
    #[arg(long, value_name = "KINDS", value_delimiter = ',')]
    kinds: Option<Vec<FindingKind>>,
    /// End with status 1 only for these kinds, separated by commas
    #[arg(long, value_name = "KINDS", value_delimiter = ',')]
    fail_on: Option<Vec<FindingKind>>,
    /// Also ask the pretrained model from `spelt install-model`
    #[arg(long, overrides_with = "no_deep")]
    deep: bool,
    /// Do without that model, whatever the settings say
    #[arg(long)]
    no_deep: bool,
    /// Also report the findings that the baseline holds
    #[arg(long)]
    no_baseline: bool,
}

impl FlagArgs {
    pub fn flags(&self) -> Flags {
        let deep = (self.deep || self.no_deep).then_some(self.deep);
        Flags {
            kinds: self.kinds.clone(),
            fail_on: self.fail_on.clone(),
            deep,
            no_baseline: self.no_baseline,
            ..Flags::default()
        }
    }
}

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
    let path = real_path(&args.path).with_context(|| args.path.display().to_string())?;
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
    } else if path.is_file() && !settings.is_enabled(Some(&path)) {
        line(format!("# {} is not checked", args.path.display()))?;
    }
    for entry in settings.describe() {
        let source =
            entry.source.as_deref().map_or(Path::new("default"), |path| path.strip_prefix(&root).unwrap_or(path));
        line(format!("{} = {}  # {}", entry.key, toml::Value::try_from(entry.value)?, source.display()))?;
    }
    for (file, keys) in settings.not_taken() {
        let file = file.strip_prefix(&root).unwrap_or(file).display();
        line(format!("# not taken from {file}: {}", Vec::from_iter(keys).join(", ")))?;
    }
    Ok(if settings.problems().iter().any(Problem::is_error) { FAILURE.into() } else { ExitCode::SUCCESS })
}
