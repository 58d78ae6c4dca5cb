//! `spelt install-model` and `--deep`. The tests that are ignored need the real model: `tests/deep/run.sh` runs them.
#![cfg(feature = "deep")]

mod check;
mod hub;
mod install;

use std::path::PathBuf;
use std::process::Command;

use crate::project::Project;

/// spelt, with its data in `../data` and no proxy.
fn command(project: &Project, args: &str) -> Command {
    let mut command = project.command(args);
    command.envs(["XDG_DATA_HOME", "APPDATA"].map(|name| (name, project.path("../data"))));
    for name in ["ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"] {
        command.env_remove(name).env_remove(name.to_lowercase());
    }
    command
}

const MODEL: &str = "../data/spelt/models/distilroberta-base-1.model";

/// The files in the project's folder of models.
fn stored(project: &Project) -> Vec<PathBuf> {
    let entries = project.path(MODEL).parent().unwrap().read_dir();
    entries.into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}
