//! The command line: arguments and reports.

mod add;
mod baseline;
mod check;
mod config;
mod console;
mod evaluate;
mod install_model;
mod manual;
mod paths;
mod report;
mod suggest;
mod train;
mod verbose;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// The exit status for an error. clap uses it too.
const FAILURE: u8 = 2;

/// A spell checker for prose and source code that judges each word by its context
#[derive(Parser)]
#[command(name = "spelt", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Check files and folders
    #[command(after_help = "Exit status: 0 if clean, 1 if there are findings, 2 after an error.")]
    Check(check::Args),
    /// Record today's findings, so that only new ones are reported
    Baseline(baseline::Args),
    /// Accept words from now on
    Add(add::Args),
    /// Rank the corrections for a word, or for each doubtful word of a phrase
    Suggest(suggest::Args),
    /// Print the settings in force, and where each came from
    Config(config::Args),
    /// Build a model from your own text
    Train(train::Args),
    /// Fetch the pretrained model that `--deep` uses
    InstallModel(install_model::Args),
    /// Measure accuracy on your own folders, by planting errors in a copy
    Evaluate(evaluate::Args),
    /// Run the language server on standard input and output
    Lsp {
        /// Accepted for editors that pass it; there is no other transport
        #[arg(long)]
        stdio: bool,
        /// Use a model made by `spelt train`
        #[arg(long, value_name = "FILE")]
        model: Option<PathBuf>,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

pub fn main() -> ExitCode {
    // Windows' shells leave `*.md` for the program to expand.
    let outcome = match Cli::parse_from(wild::args_os()).command {
        Command::Check(args) => check::run(args),
        Command::Baseline(args) => baseline::run(args),
        Command::Add(args) => add::run(args),
        Command::Suggest(args) => suggest::run(args),
        Command::Config(args) => config::run(args),
        Command::Train(args) => train::run(args),
        Command::InstallModel(args) => install_model::run(args),
        Command::Evaluate(args) => evaluate::run(args),
        Command::Lsp { model, .. } => {
            let model = model.map(std::path::absolute).transpose();
            model.map(crate::lsp::serve).map_err(Into::into)
        }
        Command::Completions { shell } => manual::completions(shell),
        Command::Man => manual::man_page(),
    };
    outcome.unwrap_or_else(|error| {
        if error.downcast_ref().is_some_and(console::is_closed_pipe) {
            return ExitCode::SUCCESS;
        }
        console::error(&format!("{error:#}"));
        ExitCode::from(FAILURE)
    })
}
