//! Why a word is marked: its candidates, and what the context, the slip and the workspace each said.

use std::fmt::Write;

use tower_lsp::lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind, Position, Range};

use super::diagnostics::{count, quote};
use super::document::Analysis;
use crate::check::{Explanation, Finding, Kind, Reasons};

const MAX_CANDIDATES: usize = 5;
const LEGEND: &str = "Context, slip and workspace are base-10 logarithms; their sum ranks the candidates.";

/// Only a finding has a hover, so that other servers' hovers stay as they are.
pub fn hover(analysis: &Analysis, position: Position, markdown: bool) -> Option<Hover> {
    let finding = analysis.findings_at(Range::new(position, position)).first()?;
    let explanation = analysis.draft.explain(finding.range.clone()).filter(|_| finding.kind != Kind::RepeatedWord);
    let kind = if markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
    let value = describe(analysis.written(finding), finding, explanation.as_ref(), markdown);
    let range = Some(analysis.positions().range(&finding.range));
    Some(Hover { contents: HoverContents::Markup(MarkupContent { kind, value }), range })
}

fn describe(written: &str, finding: &Finding, explanation: Option<&Explanation>, markdown: bool) -> String {
    let show = |word: &str| if markdown { escape(word) } else { word.to_owned() };
    let mut text =
        format!("spelt: {} is {} likely to be a mistake.", show(&quote(written)), percent(finding.confidence));
    let Some(explanation) = explanation else { return text };
    text += if explanation.known { " The vocabulary has it, and " } else { " The vocabulary lacks it, and " };
    let _ = match explanation.uses as usize {
        0 => write!(text, "no saved file uses it."),
        uses => write!(
            text,
            "the workspace uses it {} in {}.",
            count(uses, "time"),
            count(explanation.files as usize, "file")
        ),
    };
    if explanation.candidates.is_empty() {
        return text;
    }
    text += "\n\n";
    if markdown {
        text += "| Candidate | Probability | Context | Slip | Workspace |\n|:--|--:|--:|--:|--:|\n";
    }
    for Reasons { word, probability, context, slip, workspace } in explanation.candidates.iter().take(MAX_CANDIDATES) {
        let (word, probability) = (show(word), percent(*probability));
        let _ = if markdown {
            writeln!(text, "| {word} | {probability} | {context:+.1} | {slip:+.1} | {workspace:+.1} |")
        } else {
            writeln!(text, "{word}: {probability} (context {context:+.1}, slip {slip:+.1}, workspace {workspace:+.1})")
        };
    }
    text + "\n" + LEGEND
}

fn percent(probability: f32) -> String {
    match probability * 100.0 {
        ..0.5 => "under 1%".into(),
        99.5.. => "over 99%".into(),
        percent => format!("{percent:.0}%"),
    }
}

fn escape(text: &str) -> String {
    let is_markup = |c: char| c.is_ascii_punctuation() && !matches!(c, '"' | '\'');
    text.chars().flat_map(|c| is_markup(c).then_some('\\').into_iter().chain([c])).collect()
}
