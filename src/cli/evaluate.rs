//! `spelt evaluate`.

use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;

use super::console::printable;
use super::paths;
use super::train::Bar;
use crate::model::Model;
use crate::train::{Evaluation, PlantedFile, evaluate};
use crate::workspace::load_model;

#[derive(clap::Args)]
pub struct Args {
    /// Folders to measure on, each as one workspace with default settings; they are not changed
    #[arg(required = true, value_name = "FOLDER")]
    folders: Vec<PathBuf>,
    /// Plant these misspellings as well as slips of the fingers; the format is that of `spelt train --errors`
    #[arg(long, value_name = "FILE")]
    errors: Vec<PathBuf>,
    /// Use a model made by `spelt train`
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Also print each of the other flags
    #[arg(long)]
    list: bool,
    /// Write the files with their errors, and errors.tsv, to this new folder, to try other checkers on
    #[arg(long, value_name = "FOLDER")]
    planted: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let model = args.model.as_deref().map(load_model).transpose()?.unwrap_or_else(Model::english);
    if let Some(folder) = &args.planted {
        std::fs::create_dir(folder).with_context(|| format!("{}: cannot be made as a new folder", folder.display()))?;
    }
    let evaluation = evaluate(&model, &args.folders, &args.errors, &Bar::default())?;
    if let Some(folder) = &args.planted {
        write_planted(folder, &evaluation.planted)
            .with_context(|| format!("{}: cannot be written", folder.display()))?;
    }
    report(&evaluation, args.list, &mut io::stdout().lock())?;
    Ok(ExitCode::SUCCESS)
}

fn report(evaluation: &Evaluation, lists: bool, out: &mut impl Write) -> io::Result<()> {
    for (path, line, word, finding) in evaluation.others.iter().filter(|_| lists) {
        let (kind, fix) = (finding.kind.name(), finding.suggestions.first().map_or("", String::as_str));
        let row = format!("{}:{line}: {kind} {:.2}: {word} -> {fix}", paths::portable(path), finding.confidence);
        writeln!(out, "{}", printable(&row))?;
    }
    writeln!(out, "{:<12} {:>8} {:>8} {:>8}", "Error", "Planted", "Flagged", "Fixed")?;
    for (kind, &[planted, flagged, fixed]) in &evaluation.recall {
        let percent = |count: usize| 100.0 * count as f64 / planted as f64;
        writeln!(out, "{kind:<12} {planted:>8} {:>7.1}% {:>7.1}%", percent(flagged), percent(fixed))?;
    }
    let (others, words) = (evaluation.others.len(), evaluation.words);
    let rate = 1e5 * others as f64 / words as f64;
    writeln!(out, "\nOther flags: {others} in {words} words, or {rate:.1} for each 100,000, true errors included.")?;
    writeln!(out, "\n{:<12} {:>8} {:>17}", "Confidence", "Mean", "Right, at least")?;
    for [edge, mean, right] in evaluation.calibration() {
        let bin = if edge > 0.0 { format!("from {edge:.2}") } else { "lowest".to_owned() };
        writeln!(out, "{bin:<12} {mean:>8.2} {right:>17.2}")?;
    }
    Ok(())
}

/// Each row of errors.tsv has a path, the error's first byte and the one after its last, what was meant, and its kind.
fn write_planted(folder: &Path, files: &[PlantedFile]) -> io::Result<()> {
    let mut table = String::new();
    for PlantedFile { path, text, errors } in files {
        let inner: PathBuf = path.components().filter(|part| matches!(part, Component::Normal(_))).collect();
        let target = folder.join(&inner);
        std::fs::create_dir_all(target.parent().unwrap_or(folder))?;
        std::fs::write(target, text)?;
        let name = paths::portable(&inner);
        for (range, meant, kind) in errors {
            let meant = meant.split_whitespace().collect::<Vec<_>>().join(" ");
            table += &format!("{}\t{}\t{}\t{meant}\t{kind}\n", printable(&name), range.start, range.end);
        }
    }
    std::fs::write(folder.join("errors.tsv"), table)
}
