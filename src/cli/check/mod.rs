//! `spelt check`.

mod diff;
mod examine;
mod git;
mod interactive;
mod outcome;
mod plan;
mod progress;
mod refine;
mod request;
mod since;
mod skipped;
mod targets;

use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::SystemTime;

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, ensure};
use examine::examine;
use interactive::Session;
use outcome::{Outcome, Tally};
use progress::Progress;
use rayon::prelude::*;
use skipped::Skipped;
use targets::Target;

use super::config::FlagArgs;
use super::report::{Report, Style};
use super::{FAILURE, console, paths, verbose};
use crate::text::MAX_TEXT_BYTES;
use crate::workspace::Problem;

/// How many files are rendered together before their findings are printed in order.
const BATCH: usize = 1024;

#[derive(clap::Args)]
pub struct Args {
    /// Files and folders to check; `-` is standard input
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to print findings
    #[arg(long, value_enum, default_value_t = Style::Annotated)]
    format: Style,
    /// Also report words that are merely unknown
    #[arg(long)]
    unknown: bool,
    #[command(flatten)]
    flags: FlagArgs,
    #[command(flatten)]
    changes: since::Args,
    /// Apply the safe fixes; with `-`, print the corrected text
    #[arg(long)]
    fix: bool,
    /// Print the safe fixes as a patch, and change nothing
    #[arg(long, conflicts_with_all = ["format", "interactive"])]
    diff: bool,
    /// Ask about each finding; with --fix, about those that are not safe
    #[arg(short, long, conflicts_with = "format")]
    interactive: bool,
    /// Treat standard input as this file, for its format and settings
    #[arg(long, value_name = "PATH")]
    stdin_filename: Option<PathBuf>,
    /// Use a model made by `spelt train`
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// When to use colour
    #[arg(long, value_enum, value_name = "WHEN", default_value_t)]
    color: clap::ColorChoice,
    /// Print no progress bar and no summary
    #[arg(short, long)]
    quiet: bool,
    /// Say why each file or passage is passed over; twice, also what is known of each suspect. The cache is not used
    #[arg(short, long, action = clap::ArgAction::Count)]
    verbose: u8,
    /// Neither read nor write the workspace's cache
    #[arg(long)]
    no_cache: bool,
}

impl Args {
    fn reads_stdin(&self) -> bool {
        self.paths.iter().any(|path| is_stdin(path))
    }

    fn is_verbose(&self) -> bool {
        self.verbose > 0
    }

    /// Saved findings would not say why a passage was passed over.
    fn uses_cache(&self) -> bool {
        !self.no_cache && !self.is_verbose()
    }

    /// Whether more than the summary depends on which fixes are safe.
    fn uses_safety(&self) -> bool {
        self.fix
            || self.diff
            || self.interactive
            || self.is_verbose()
            || matches!(self.format, Style::Json | Style::Sarif)
    }

    fn writes_fixes(&self) -> bool {
        self.fix && !self.diff
    }

    /// Standard output carries the corrected text, so the report goes to standard error.
    fn is_filter(&self) -> bool {
        self.writes_fixes() && self.reads_stdin()
    }

    fn validate(&self) -> anyhow::Result<()> {
        ensure!(
            !self.is_filter() || self.paths.len() == 1,
            "`--fix -` prints the corrected text, so it takes no other path"
        );
        ensure!(
            !self.reads_stdin() || !self.interactive,
            "--interactive reads keys from standard input, so it cannot check `-`"
        );
        ensure!(self.reads_stdin() || self.stdin_filename.is_none(), "--stdin-filename needs `-` among the paths");
        Ok(())
    }
}

fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What every part of one check needs.
struct Run {
    args: Args,
    here: PathBuf,
    started: SystemTime,
    stdin: Vec<u8>,
    progress: Progress,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    args.validate()?;
    match args.color {
        clap::ColorChoice::Auto => {}
        clap::ColorChoice::Always => ColorChoice::Always.write_global(),
        clap::ColorChoice::Never => ColorChoice::Never.write_global(),
    }
    if args.is_verbose() {
        verbose::start(args.verbose);
    }
    let mut stdin = Vec::new();
    if args.reads_stdin() {
        io::stdin().take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut stdin).context("cannot read standard input")?;
    }
    let progress = Progress::new(!args.quiet && !args.is_verbose() && io::stderr().is_terminal());
    let run = Run { here: paths::here()?, started: SystemTime::now(), stdin, progress, args };
    let (mut problems, mut skipped) = (Vec::new(), Skipped::default());
    let targets = targets::gather(&run, &mut problems, &mut skipped);
    problems.extend(skipped.warnings());
    run.progress.clear();
    problems.iter().for_each(|problem| console::problem(problem, &run.here));
    let status = run.report(&targets?, problems, &skipped).context("cannot write the report")?;
    Ok(status.into())
}

impl Run {
    /// Fixes the targets if asked, prints what there is to say, and returns the exit status.
    fn report(&self, targets: &[Target], mut problems: Vec<Problem>, skipped: &Skipped) -> io::Result<u8> {
        let args = &self.args;
        let mut report = Report::start(self.output(), (!args.diff).then_some(args.format))?;
        let mut session = args.interactive.then(Session::default);
        let (mut tally, mut corrected) = (Tally::default(), None);
        self.progress.begin("Reporting", targets.len() as u64, !args.interactive);
        for batch in targets.chunks(if args.interactive { 1 } else { BATCH }) {
            let outcomes: Vec<_> = match &mut session {
                Some(session) if session.has_quit() => break,
                Some(session) => vec![examine(self, &batch[0], Some(session))],
                None => batch.par_iter().with_max_len(4).map(|target| examine(self, target, None)).collect(),
            };
            self.progress.advance(batch.len() as u64);
            self.progress.suspend(|| {
                for Outcome { entries, problems: new, tally: more, corrected_stdin } in outcomes {
                    entries.iter().try_for_each(|entry| report.add(entry))?;
                    if !new.is_empty() {
                        report.flush()?;
                    }
                    new.iter()
                        .filter(|_| !report.is_closed())
                        .for_each(|problem| console::problem(problem, &self.here));
                    problems.extend(new);
                    tally += more;
                    corrected = corrected.take().or(corrected_stdin);
                }
                report.flush()
            })?;
            if report.is_closed() && tally.failing > 0 && !args.writes_fixes() {
                break;
            }
        }
        self.progress.clear();
        report.finish(&problems, &self.here)?;
        if args.is_filter() {
            pass_through(corrected.as_ref().unwrap_or(&self.stdin))?;
        }
        let errors = problems.iter().filter(|problem| problem.is_error()).count();
        if !args.quiet && !report.is_closed() {
            let sentences = [Some(tally.summary(args, errors)), skipped.summary(args.is_verbose())];
            console::say(&sentences.into_iter().flatten().collect::<Vec<_>>().join(" "));
            skipped.languages().inspect(|line| console::say(line));
            tally.advice(args).into_iter().for_each(console::say);
        }
        Ok(if errors > 0 { FAILURE } else { u8::from(tally.failing > 0) })
    }

    fn output(&self) -> Box<dyn Write> {
        match (self.args.is_filter(), self.args.format) {
            (true, _) => Box::new(anstream::stderr()),
            (false, Style::Annotated) if !self.args.diff || is_coloured() => Box::new(anstream::stdout()),
            // Taking colour out would also take control characters out of a patch.
            (false, _) => Box::new(io::stdout()),
        }
    }
}

fn is_coloured() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Prints the text, and any input past the size limit, so that a filter loses nothing.
fn pass_through(bytes: &[u8]) -> io::Result<()> {
    let rest: Box<dyn Read> = if bytes.len() > MAX_TEXT_BYTES { Box::new(io::stdin()) } else { Box::new(io::empty()) };
    let mut out = io::stdout().lock();
    match io::copy(&mut bytes.chain(rest), &mut out).and_then(|_| out.flush()) {
        Err(error) if console::is_closed_pipe(&error) => Ok(()),
        result => result,
    }
}
