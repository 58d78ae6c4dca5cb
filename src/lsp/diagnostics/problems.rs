//! Faults in settings files, as diagnostics in those files.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use tower_lsp::lsp_types::{Diagnostic, DiagnosticSeverity, Url};

use super::render::diagnostic;
use crate::lsp::protocol::position::Positions;
use crate::lsp::protocol::position::{moved, unchanged_ends};
use crate::lsp::snapshot::Snapshot;
use crate::lsp::snapshot::document::Document;
use crate::workspace::Problem;

const CODE: &str = "settings";

/// A problem, the saved text of its file, and the bytes that are at fault.
struct Located<'a> {
    problem: &'a Problem,
    text: &'a str,
    range: Range<usize>,
}

/// The diagnostics of each settings file as it is saved.
pub fn in_saved_files(snapshot: &Snapshot) -> BTreeMap<PathBuf, (Url, Vec<Diagnostic>)> {
    let of_file = |(path, problems): (&Path, Vec<Located>)| {
        let uri = snapshot.uri_of(path).or_else(|| Url::from_file_path(path).ok())?;
        let diagnostics = problems.iter().map(|it| render(it.problem, Positions::new(it.text, false), &it.range));
        Some((path.to_owned(), (uri, diagnostics.collect())))
    };
    located(snapshot).into_iter().filter_map(of_file).collect()
}

/// The diagnostics of an open settings file. They follow edits before them, and go once their own text is edited.
pub fn in_document(snapshot: &Snapshot, document: &Document) -> Vec<Diagnostic> {
    let Some(problems) = document.origin.file().and_then(|path| located(snapshot).remove(path)) else {
        return Vec::new();
    };
    let (text, after_mark) = document.text();
    let follow = |Located { problem, text: saved, range }: Located| {
        let range = moved(range, unchanged_ends(saved, &text), saved.len(), text.len())?;
        Some(render(problem, Positions::new(&text, after_mark), &range))
    };
    problems.into_iter().filter_map(follow).collect()
}

fn located(snapshot: &Snapshot) -> BTreeMap<&Path, Vec<Located<'_>>> {
    let mut files = BTreeMap::<_, Vec<Located>>::new();
    for settings in snapshot.roots.values().map(|root| &root.settings) {
        for problem in settings.problems() {
            let (Some(path), Some((text, range))) = (&problem.path, settings.locate(problem)) else { continue };
            let known = files.entry(path.as_path()).or_default();
            // The user's own file belongs to every root.
            if known.iter().all(|it| it.problem != problem) {
                known.push(Located { problem, text, range });
            }
        }
    }
    files
}

fn render(problem: &Problem, mut positions: Positions, range: &Range<usize>) -> Diagnostic {
    let severity = if problem.is_error() { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING };
    diagnostic(positions.range(range), severity, CODE, problem.message.clone())
}
