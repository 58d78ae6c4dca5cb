//! Findings as people and programs read them.

mod annotated;
mod row;
mod sarif;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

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
}

impl Style {
    /// One finding, without a final line end.
    pub fn render(self, row: &Row, here: &Path) -> String {
        match self {
            Self::Annotated => annotated(row, &annotated::alternatives(row)) + "\n",
            Self::Short => short(row),
            Self::Json => printable_json(&json(row)),
            Self::Sarif => printable_json(&sarif::result(row).to_string()),
            Self::Github => github(row, here),
        }
    }
}

fn short(row: &Row) -> String {
    let path = paths::portable(row.path);
    // In a CI log, a line that starts with `::` is a command.
    let guard = if path.trim_start().starts_with("::") { "./" } else { "" };
    let (line, column) = if row.is_in_name() { (1, 1) } else { (row.start.line, row.start.column) };
    printable(&format!("{guard}{path}:{line}:{column}: {}: {}", row.finding.kind.name(), row.message())).into_owned()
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

fn github(row: &Row, here: &Path) -> String {
    let data = |text: &str| printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned();
    // GitHub takes paths from the top of the checkout, whatever folder the step runs in.
    let checkout =
        std::env::var_os("GITHUB_WORKSPACE").map(PathBuf::from).filter(|checkout| here.starts_with(checkout));
    let path = checkout.map(|checkout| paths::relative(&checkout, &crate::workspace::absolute(here, row.path)));
    let file = data(&paths::portable(path.as_deref().unwrap_or(row.path))).replace(':', "%3A").replace(',', "%2C");
    let (start, end) = (row.start, row.end);
    let place = match (row.is_in_name(), start.line == end.line) {
        (true, _) => String::new(),
        (false, true) => format!(",line={},col={},endColumn={}", start.line, start.column, end.column - 1),
        (false, false) => format!(",line={},endLine={}", start.line, end.line),
    };
    let level = row.level(["error", "warning", "notice"]);
    format!("::{level} file={file}{place},title=spelt {}::{}", row.finding.kind.name(), data(&row.message()))
}

/// A report being written. Once its reader has gone, it takes everything in silence.
pub struct Report {
    out: BufWriter<Box<dyn Write>>,
    is_sarif: bool,
    entries: usize,
    closed: bool,
}

impl Report {
    /// `out` takes text with or without colour. `style` is `None` for entries that are complete as they are.
    pub fn start(out: Box<dyn Write>, style: Option<Style>) -> io::Result<Self> {
        let is_sarif = style == Some(Style::Sarif);
        let mut report = Self { out: BufWriter::with_capacity(64 << 10, out), is_sarif, entries: 0, closed: false };
        if is_sarif {
            report.attempt(|out| writeln!(out, "{}", sarif::opening()))?;
        }
        Ok(report)
    }

    pub fn add(&mut self, entry: &str) -> io::Result<()> {
        let comma = if self.is_sarif && self.entries > 0 { "," } else { "" };
        self.entries += 1;
        self.attempt(|out| writeln!(out, "{comma}{entry}"))
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.attempt(|out| out.flush())
    }

    pub fn finish(&mut self, problems: &[Problem], here: &Path) -> io::Result<()> {
        if self.is_sarif {
            self.attempt(|out| writeln!(out, "{}", printable_json(&sarif::closing(problems, here))))?;
        }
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
