//! Findings as people and programs read them.

mod annotated;
mod ci;
mod row;
mod sarif;

use std::io::{self, BufWriter, Write};
use std::path::Path;

pub use annotated::annotated;
pub use row::{Row, rows};
use serde::Serialize;

use super::console::{self, printable, printable_json};
use super::paths;
use crate::workspace::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Style {
    /// Each finding under its line of text
    Annotated,
    /// One line a finding, for quickfix lists
    Short,
    /// One JSON object a line
    Json,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations in GitHub Actions
    Github,
    /// GitLab's Code Quality
    Gitlab,
    /// JUnit XML, with a failed test for each finding
    Junit,
}

impl Style {
    /// One finding, without a final line end.
    pub fn render(self, row: &Row, here: &Path) -> String {
        match self {
            Self::Annotated => annotated(row, &annotated::alternatives(row)) + "\n",
            Self::Short => short(row),
            Self::Json => printable_json(&json(row)),
            Self::Sarif => printable_json(&sarif::result(row, here).to_string()),
            Self::Github => ci::github(row, here),
            Self::Gitlab => printable_json(&ci::gitlab(row, here)),
            Self::Junit => ci::junit(row, here),
        }
    }
}

fn short(row: &Row) -> String {
    let place = ci::place(row.path, row);
    // In a CI log, a line that starts with `::` is a command.
    let guard = if place.trim_start().starts_with("::") { "./" } else { "" };
    printable(&format!("{guard}{place}: {}: {}", row.finding.kind.name(), row.message())).into_owned()
}

fn json(row: &Row) -> String {
    #[derive(Serialize)]
    struct Line<'a> {
        path: String,
        line: usize,
        column: usize,
        word: &'a str,
        kind: &'a str,
        confidence: f64,
        safe: bool,
        suggestions: &'a [String],
    }
    let line = Line {
        path: paths::portable(row.path),
        line: row.start.line,
        column: row.start.column,
        word: row.word(),
        kind: row.finding.kind.name(),
        confidence: row.confidence(),
        safe: row.finding.safe,
        suggestions: &row.finding.suggestions,
    };
    serde_json::to_string(&line).expect("strings and numbers always serialize")
}

/// A problem, with its path as seen from `here`.
fn describe(problem: &Problem, here: &Path) -> String {
    Problem { path: problem.path.as_deref().map(|path| paths::brief(here, path)), ..problem.clone() }.to_string()
}

/// A report being written. Once its reader has gone, it takes everything in silence.
pub struct Report {
    out: BufWriter<Box<dyn Write>>,
    style: Option<Style>,
    entries: usize,
    /// JUnit's entries wait, since it gives their number first.
    held: Vec<String>,
    closed: bool,
}

impl Report {
    /// `out` takes text with or without colour. `style` is `None` for entries that are complete as they are.
    pub fn start(out: Box<dyn Write>, style: Option<Style>) -> io::Result<Self> {
        let out = BufWriter::with_capacity(64 << 10, out);
        let mut report = Self { out, style, entries: 0, held: Vec::new(), closed: false };
        match style {
            Some(Style::Sarif) => report.attempt(|out| writeln!(out, "{}", sarif::opening()))?,
            Some(Style::Gitlab) => report.attempt(|out| write!(out, "["))?,
            _ => {}
        }
        Ok(report)
    }

    pub fn add(&mut self, entry: &str) -> io::Result<()> {
        self.entries += 1;
        let comma = match self.style {
            Some(Style::Junit) => {
                self.held.push(entry.to_owned());
                return Ok(());
            }
            Some(Style::Sarif) if self.entries > sarif::MOST_RESULTS => return Ok(()),
            Some(Style::Sarif | Style::Gitlab) if self.entries > 1 => ",",
            _ => "",
        };
        self.attempt(|out| writeln!(out, "{comma}{entry}"))
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.attempt(|out| out.flush())
    }

    pub fn finish(&mut self, problems: &[Problem], here: &Path) -> io::Result<()> {
        let closing = match self.style {
            Some(Style::Sarif) => {
                let cut = sarif::cut_short(self.entries);
                cut.iter().for_each(|problem| console::problem(problem, here));
                printable_json(&sarif::closing(&[problems, cut.as_slice()].concat(), here))
            }
            Some(Style::Gitlab) => "]".into(),
            Some(Style::Junit) => ci::junit_suite(&self.held, problems, here),
            _ => return self.flush(),
        };
        self.attempt(|out| writeln!(out, "{closing}"))?;
        self.flush()
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    fn attempt(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        if self.closed {
            return Ok(());
        }
        let result = write(&mut self.out);
        self.closed = result.as_ref().is_err_and(console::is_closed_pipe);
        if self.closed { Ok(()) } else { result }
    }
}
