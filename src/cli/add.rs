//! `spelt add`.

use std::io::Write;
use std::process::ExitCode;

use super::console::{self, printable};
use super::paths;
use crate::check::fold;
use crate::workspace::{Settings, WordList, add_words, is_everyday};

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
    let model = Settings::at(root).model();
    for word in args.words.iter().filter(|word| is_everyday(&model, &fold(word.trim()))) {
        console::say(&printable(&format!(
            "`{word}` is an everyday word, so it is still reported where another word is meant. Dismiss such a finding \
             with `spelt check --interactive`, or write `spelt:ignore {word}` in a comment of its file."
        )));
    }
    Ok(ExitCode::SUCCESS)
}
