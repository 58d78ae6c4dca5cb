//! `spelt train`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::console;
use crate::model::{Model, ModelError};
use crate::train::{Progress, Recipe, train};
use crate::workspace::{Problem, load_model, overwrite, real_path};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("words").required(true).multiple(true))]
pub struct Args {
    /// A file or folder of text or code to learn from; each entry of a folder counts as one source
    #[arg(long, value_name = "PATH", num_args = 1.., group = "words")]
    corpus: Vec<PathBuf>,
    /// More text, of an everyday kind, if the corpus is technical
    #[arg(long, value_name = "PATH", num_args = 1.., group = "words")]
    general: Vec<PathBuf>,
    /// A list of words, one a line; without one, the words come from the text
    #[arg(long, value_name = "FILE", num_args = 1.., group = "words")]
    vocab: Vec<PathBuf>,
    /// A language model in the ARPA format
    #[arg(long, value_name = "FILE", num_args = 1.., group = "words")]
    arpa: Vec<PathBuf>,
    /// Misspellings, as `wrong<TAB>right` or `right: wrong, wrong*3`; without them, the built-in slips are used
    #[arg(long, value_name = "FILE", num_args = 1..)]
    errors: Vec<PathBuf>,
    /// How words sound, as `word<TAB>sounds`, to find the words that sound the same
    #[arg(long, value_name = "FILE")]
    pronunciations: Option<PathBuf>,
    /// A folder of clean projects, none of them in the corpus, to fit the classifier on; without it, the built-in one is used
    #[arg(long, value_name = "PATH", num_args = 1..)]
    fit: Vec<PathBuf>,
    /// Keep this model's words, n-grams and slips, and only fit its classifier again
    #[arg(long, value_name = "FILE", group = "words", requires = "fit")]
    #[arg(conflicts_with_all = ["corpus", "general", "vocab", "arpa", "pronunciations"])]
    refit: Option<PathBuf>,
    /// The most bigrams and trigrams to keep; each takes a little over two bytes
    #[arg(long, value_name = "COUNT", default_value_t = 5_000_000)]
    ngrams: usize,
    /// Where to write the model
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { corpus, general, vocab, arpa, errors, pronunciations, fit, refit, ngrams, output } = args;
    let base = refit.as_deref().map(load_model).transpose()?;
    let cannot_write = || format!("{}: cannot be written", output.display());
    // Through a link, and refused before the work and not after.
    let target = real_path(&output).or_else(|_| std::path::absolute(&output)).with_context(cannot_write)?;
    if target.metadata().is_ok_and(|found| !found.is_file() || (found.len() > 0 && !holds_a_model(&target))) {
        bail!("{}: exists and is not a spelt model; choose another name for the output", output.display());
    }
    tempfile::tempfile_in(target.parent().unwrap_or(&target)).with_context(cannot_write)?;

    let bar = Bar::default();
    let bytes = train(&Recipe { base, corpus, general, vocab, errors, arpa, pronunciations, fit, ngrams }, &bar);
    bar.0.finish_and_clear();
    let bytes = bytes?;
    overwrite(&target, &bytes).with_context(cannot_write)?;
    let megabytes = bytes.len() as f64 / 1e6;
    let words = console::counted(Model::from_bytes(bytes)?.vocabulary.size(), "word");
    console::say(&format!("Wrote {}: {words}, {megabytes:.1} MB", console::printable(&output.to_string_lossy())));
    Ok(ExitCode::SUCCESS)
}

fn holds_a_model(path: &Path) -> bool {
    let is_other = |bytes| matches!(Model::from_bytes(bytes), Err(ModelError::NotAModel));
    std::fs::read(path).is_ok_and(|bytes| !is_other(bytes))
}

/// A line for each stage, and on a terminal a bar as well.
pub(super) struct Bar(ProgressBar);

impl Default for Bar {
    fn default() -> Self {
        Self(ProgressBar::no_length().with_finish(ProgressFinish::AndClear))
    }
}

impl Progress for Bar {
    fn begin(&self, stage: &str, steps: u64) {
        self.0.suspend(|| console::say(&format!("{stage}...")));
        let template = if steps == 0 { "{spinner} {elapsed}" } else { "{bar:40} {pos}/{len} {elapsed}" };
        self.0.set_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()));
        self.0.reset();
        self.0.set_length(steps);
    }

    fn advance(&self) {
        self.0.inc(1);
    }

    fn warn(&self, path: &Path, message: &str) {
        let problem = Problem::warning(path, message);
        self.0.suspend(|| console::problem(&problem, Path::new("")));
    }
}
