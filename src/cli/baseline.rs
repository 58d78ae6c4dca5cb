//! `spelt baseline`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use rayon::prelude::*;

use super::console::{self, counted, printable};
use super::{FAILURE, paths};
use crate::check::{self, Checker, Counts, Finding, Options, Sensitivity, Unknowns};
use crate::deep::Deep;
use crate::text::Format;
use crate::workspace::baseline::{self, BASELINE_FILE, Baseline, Record, Sighting};
use crate::workspace::index::{Request, check_files};
use crate::workspace::{self, Document, Flags, Limits, Problem, Settings, Sources, Unread};

#[derive(clap::Args)]
pub struct Args {
    /// Drop the entries whose text is fixed or gone, and add none
    #[arg(long)]
    prune: bool,
    /// List the accepted words and ignore comments that nothing needs, and change nothing
    #[arg(long, conflicts_with = "prune")]
    unused: bool,
    /// Also record words that are merely unknown, for `check --unknown`
    #[arg(long, conflicts_with = "unused")]
    unknown: bool,
    /// Also ask the pretrained model, for `check --deep`
    #[arg(long)]
    deep: bool,
}

/// Works on the current workspace and those nested in it, as `spelt check` at its root does.
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let here = paths::here()?;
    let (mut roots, mut status) = (vec![paths::root_of(&here, &here)], 0);
    let mut is_outermost = true;
    while let Some(root) = roots.pop() {
        let lines = Workspace::open(&root, &args, &here).and_then(|workspace| {
            roots.extend(workspace.nested_roots.iter().rev().cloned());
            if args.unused { workspace.unused(&here) } else { workspace.record(args.prune, is_outermost, &here) }
        });
        is_outermost = false;
        match lines {
            Ok(lines) => {
                status = status.max(u8::from(args.unused && !lines.is_empty()));
                lines.iter().try_for_each(|line| writeln!(io::stdout(), "{}", printable(line)))?;
            }
            Err(problem) => {
                console::problem(&problem, &here);
                status = FAILURE;
            }
        }
    }
    Ok(status.into())
}

struct Workspace {
    root: PathBuf,
    settings: Settings,
    /// Without the user's own words and settings, since the baseline is for everyone.
    shared: Settings,
    checker: Checker,
    deep: Option<Deep>,
    files: Vec<PathBuf>,
    nested_roots: Vec<PathBuf>,
}

impl Workspace {
    fn open(root: &Path, args: &Args, here: &Path) -> Result<Self, Problem> {
        let unknowns = if args.unknown { Unknowns::Everywhere } else { Unknowns::Nowhere };
        let [settings, shared] = [false, true].map(|no_user_settings| {
            let sources = Sources { root: Some(root.to_owned()), unknowns, ..Sources::default() };
            Settings::load_with(sources, Flags { no_baseline: true, no_user_settings, ..Flags::default() })
        });
        let (errors, warnings): (Vec<_>, Vec<_>) = settings.problems().iter().partition(|problem| problem.is_error());
        warnings.into_iter().for_each(|problem| console::problem(problem, here));
        errors.first().map_or(Ok(()), |&error| Err(error.clone()))?;
        let deep = (args.deep || settings.deep()).then(|| Deep::open(true)).transpose().map_err(Problem::general)?;
        deep.as_ref().map(Deep::load).transpose().map_err(Problem::general)?;
        let (checker, files, nested_roots) = learn(root, &settings)?;
        Ok(Self { root: root.to_owned(), settings, shared, checker, deep, files, nested_roots })
    }

    /// Visits each file, with its text if that is checked. A file that cannot be read is an error, since its
    /// entries would be lost.
    fn each_file<T: Send>(&self, visit: impl Fn(&Path, Option<&Document>) -> T + Sync) -> Result<Vec<T>, Problem> {
        let read = |path: &PathBuf| match workspace::read_as(path, self.settings.format(path)) {
            Ok(document) => Ok(visit(path, Some(&document))),
            Err(unread @ Unread::Io(_)) => Err(Problem::error(path, unread)),
            Err(_) => Ok(visit(path, None)),
        };
        let visited = self.files.par_iter().map(read).collect();
        self.deep.iter().for_each(Deep::save);
        visited
    }

    /// The findings of `spelt check`. The pretrained model is loaded by now, so asking it cannot fail.
    fn check(&self, text: &str, format: Format, options: &Options) -> Vec<Finding> {
        let deep = self.deep.as_ref().and_then(|deep| deep.check(&self.checker, text, format, options).ok());
        deep.unwrap_or_else(|| self.checker.check(text, format, options))
    }

    fn record(&self, prune: bool, is_outermost: bool, here: &Path) -> Result<Vec<String>, Problem> {
        let (old, flaw) = Baseline::read(&self.root)?;
        flaw.filter(|_| prune).map_or(Ok(()), Err)?;
        let uncounted = self.checker.with_counts(Counts::default());
        let seen = self.each_file(|path, document| {
            let sighting = self.sight(path, document, &uncounted);
            let in_name = workspace::check_name(&self.checker, &self.settings, path).len();
            (sighting.findings.len() + in_name, (path.to_owned(), old.record(path, &sighting, prune)))
        })?;
        let (counts, records): (Vec<_>, Vec<(_, Record)>) = seen.into_iter().unzip();
        let (findings, entries) =
            (counts.iter().sum::<usize>(), records.iter().map(|(_, one)| one.size()).sum::<usize>());
        let file = paths::brief(here, &self.root.join(BASELINE_FILE)).display().to_string();
        // A submodule or a nested project gets no file that it has no use for.
        if !old.exists() && (prune || findings == 0 && !is_outermost) {
            return Ok(Vec::from_iter(is_outermost.then(|| format!("There is no {file} to prune."))));
        }
        baseline::save(&self.root, records)?;
        let files = counted(counts.iter().filter(|&&count| count > 0).count(), "file");
        Ok(vec![if prune {
            format!("Stale entries dropped from {file}: {} of {}.", old.size().saturating_sub(entries), old.size())
        } else {
            format!(
                "Recorded {} in {files}. Commit {file}, and only new ones are reported.",
                counted(findings, "finding")
            )
        }])
    }

    /// Counts move either way: a word gains a likelier neighbour, or loses the uses that vouched for it. So a near
    /// miss is a word with some chance either today or without any counts.
    fn sight<'a>(&self, path: &Path, document: Option<&'a Document>, uncounted: &Checker) -> Sighting<'a> {
        let keen = Options { sensitivity: Sensitivity::NearMisses, ..(*self.shared.options(Some(path))).clone() };
        let look = |text: &str, format: Format| {
            let ranges = |findings: Vec<Finding>| findings.into_iter().map(|finding| finding.range).collect::<Vec<_>>();
            let near = [&self.checker, uncounted].map(|checker| checker.check(text, format, &keen));
            (ranges(self.check(text, format, &self.settings.options(Some(path)))), near.map(ranges).concat())
        };
        let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        let (found, near) =
            if self.settings.checks_file_names() { look(name, Format::FILE_NAME) } else { Default::default() };
        let in_name = found.into_iter().chain(near).map(|range| name[range].to_owned()).collect();
        let (findings, near_misses) =
            document.map(|document| look(&document.text, document.format)).unwrap_or_default();
        Sighting { text: document.map_or("", |document| &document.text), findings, near_misses, in_name }
    }

    /// A word or comment is needed if it hides a finding, a near miss, or an editor's hint.
    fn unused(&self, here: &Path) -> Result<Vec<String>, Problem> {
        let seen = self.each_file(|path, document| {
            let options = Options {
                sensitivity: Sensitivity::NearMisses,
                unknowns: Unknowns::AsHints,
                accepted: Default::default(),
                directives: false,
                ..(*self.shared.options(Some(path))).clone()
            };
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let texts = document.map(|document| (document.text.as_str(), document.format));
            let (mut needed, mut unused) = (HashSet::new(), Vec::new());
            for (text, format) in texts.into_iter().chain([(&*name, Format::FILE_NAME)]) {
                let findings = self.check(text, format, &options);
                needed.extend(findings.iter().flat_map(|finding| check::accepted_as(text, format, finding)));
                unused.extend(unused_comments(path, text, format, &findings));
            }
            (needed, unused)
        })?;
        let (needed, comments): (Vec<_>, Vec<_>) = seen.into_iter().unzip();
        let words = self.shared.unused_words(&needed.into_iter().flatten().collect());
        let line =
            |problem: Problem| Problem { path: problem.path.map(|path| paths::relative(here, &path)), ..problem };
        Ok(words.into_iter().chain(comments.concat()).map(|problem| line(problem).to_string()).collect())
    }
}

fn unused_comments(path: &Path, text: &str, format: Format, findings: &[Finding]) -> Vec<Problem> {
    let (mut line, mut counted_to) = (1, 0);
    let unused = check::unused_directives(text, format, findings).into_iter().map(|check::Unused { range, word }| {
        line += text[std::mem::replace(&mut counted_to, range.start)..range.start].matches('\n').count();
        let word = word.map(|word| format!("`{word}` in ")).unwrap_or_default();
        Problem::warning(path, format!("nothing needs {word}this `{}`", &text[range])).on_line(Some(line))
    });
    unused.collect()
}

/// A checker with the workspace's counts, its files, and the roots nested in it.
fn learn(root: &Path, settings: &Settings) -> Result<(Checker, Vec<PathBuf>, Vec<PathBuf>), Problem> {
    let listing = workspace::list(settings, &[root.to_owned()], &[], Limits::COMMAND);
    if let Some(limit) = listing.exceeded {
        return Err(Problem::error(root, format!("holds {limit}, which is the limit for one workspace")));
    }
    listing.problems.into_iter().find(Problem::is_error).map_or(Ok(()), Err)?;
    let request = Request {
        settings,
        files: &listing.files,
        is_wanted: &|_| false,
        cache: None,
        second_opinion: None,
        progress: &|_| {},
    };
    Ok((check_files(&request).checker, listing.files.into_iter().map(|file| file.path).collect(), listing.nested_roots))
}
