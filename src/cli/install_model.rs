//! `spelt install-model`.

use std::path::PathBuf;
use std::process::ExitCode;

use crate::deep::DeepError;

#[derive(clap::Args)]
#[command(after_help = "This is the only command that uses the network. It fetches distilroberta-base (332 MB) from \
    Hugging Face, or from the mirror in HF_ENDPOINT, and keeps 86 MB in your data folder.")]
pub struct Args {
    /// Take model.safetensors and tokenizer.json from this folder, and do not use the network
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
}

#[cfg(not(feature = "deep"))]
pub fn run(_: Args) -> anyhow::Result<ExitCode> {
    Err(DeepError::NotBuilt.into())
}

#[cfg(feature = "deep")]
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    use anyhow::Context;
    use indicatif::{ProgressBar, ProgressStyle};

    use super::console;
    use crate::deep::install::{DOWNLOAD_BYTES, install, is_sound};

    let path = crate::deep::model_path().ok_or(DeepError::NoDataFolder)?;
    let shown = path.display().to_string();
    let shown = console::printable(&shown);
    if is_sound(&path) {
        console::say(&format!("The model is already installed: {shown}"));
        return Ok(ExitCode::SUCCESS);
    }

    let verb = if args.from.is_some() { "reading" } else { "downloading" };
    let style = ProgressStyle::with_template("{msg} {wide_bar} {decimal_bytes}/{decimal_total_bytes}, {eta} left")?;
    let bar = ProgressBar::new(DOWNLOAD_BYTES).with_style(style).with_message(verb);
    let tenths = || bar.position() * 10 / DOWNLOAD_BYTES;
    let outcome = install(&path, args.from.as_deref(), |bytes| {
        let before = tenths();
        bar.inc(bytes);
        // Logs and editors cannot show a bar.
        if bar.is_hidden() && tenths() > before {
            console::say(&format!("{verb}: {}%", tenths() * 10));
        }
    });
    bar.finish_and_clear();
    outcome.context("the model was not installed")?;
    console::say(&format!("Installed {shown}\nUse it with `spelt check --deep`, or `deep = true` in spelt.toml."));
    Ok(ExitCode::SUCCESS)
}
