//! `spelt add`.

use std::io::Write;
use std::process::ExitCode;

use super::console::printable;
use super::paths;
use crate::workspace::{WordList, add_words};

#[derive(clap::Args)]
pub struct Args {
    /// Words or whole identifiers; letter case does not matter
    #[arg(required = true, value_name = "WORD")]
    words: Vec<String>,
    /// Add to your own list, for every workspace
    #[arg(long)]
    user: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let here = paths::here()?;
    let root = paths::root_of(&here, &here);
    let list = if args.user { WordList::User } else { WordList::Workspace(&root) };
    let added = add_words(list, &args.words)?;
    let list = paths::brief(&here, &list.path()?);
    let message = if added.is_empty() {
        format!("Already in {}: {}", list.display(), args.words.join(", "))
    } else {
        format!("Added to {}: {}", list.display(), added.join(", "))
    };
    writeln!(std::io::stdout(), "{}", printable(&message))?;
    Ok(ExitCode::SUCCESS)
}
