//! `textDocument/hover`: why a word is marked, in a writer's terms.

use std::sync::Arc;

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{Hover, HoverContents, HoverParams, MarkupContent, MarkupKind, Range};

use crate::check::{Explanation, Finding, Kind, Reasons, fold};
use crate::lsp::session::Session;
use crate::lsp::snapshot::Snapshot;
use crate::lsp::snapshot::analysis::Analysis;
use crate::lsp::wording::{count, quote};
use crate::text::Place;

/// Less likely candidates would be shown as 0%.
const LEAST_PROBABILITY: f32 = 0.005;
/// A reason is named if it makes a candidate twice as likely as any other.
const LEAST_LEAD: f32 = std::f32::consts::LOG10_2;

/// Only a finding has a hover, so that other servers' hovers stay as they are.
pub async fn handle(session: &Arc<Session>, params: HoverParams) -> Result<Option<Hover>> {
    let at = params.text_document_position_params;
    let hover = move |snapshot: &Snapshot| {
        let analysis = snapshot.analysis(snapshot.documents.get(&at.text_document.uri)?)?;
        let finding = analysis.findings_at(Range::new(at.position, at.position)).first()?;
        let value = describe(&analysis, finding);
        let contents = match snapshot.capabilities.markdown_hover {
            true => MarkupContent { kind: MarkupKind::Markdown, value: value.join("\n\n", escape) },
            false => MarkupContent { kind: MarkupKind::PlainText, value: value.join("\n", str::to_owned) },
        };
        Some(Hover {
            contents: HoverContents::Markup(contents),
            range: Some(analysis.positions().range(&finding.range)),
        })
    };
    session.read(hover).await
}

/// Plain text: a paragraph, and a list of the words that may be meant.
struct Description {
    summary: String,
    candidates: Vec<String>,
}

impl Description {
    fn join(&self, gap: &str, show: fn(&str) -> String) -> String {
        let list: String = self.candidates.iter().map(|line| format!("\n- {}", show(line))).collect();
        let heading = if list.is_empty() { String::new() } else { format!("{gap}You may have meant:") };
        format!("{}{heading}{list}", show(&self.summary))
    }
}

fn describe(analysis: &Analysis, finding: &Finding) -> Description {
    let written = analysis.written(finding);
    let word = quote(written);
    let only = |summary: String| Description { summary: format!("spelt: {summary}"), candidates: Vec::new() };
    if analysis.file.forbids(written) {
        return only(format!("your settings forbid {word}."));
    }
    let verdict = match finding.confidence {
        _ if finding.kind == Kind::Unknown => format!("{word} is not a word that spelt knows, but may well be right."),
        0.95.. => format!("{word} is almost certainly a mistake."),
        sure @ 0.6.. => format!("{word} is probably a mistake ({}).", percent(sure)),
        sure => format!("{word} may be a mistake ({}).", percent(sure)),
    };
    let explanation = analysis.inspector.explain(finding.range.clone()).filter(|_| finding.kind != Kind::RepeatedWord);
    let Some(Explanation { known, uses, files, candidates, .. }) = explanation else { return only(verdict) };
    let usage = match uses as usize {
        0 => "No saved file uses it.".to_owned(),
        1 => "The workspace uses it only once.".to_owned(),
        uses => format!("The workspace uses it {} in {}.", count(uses, "time"), count(files as usize, "file")),
    };
    let cause = match finding.kind {
        Kind::WrongWord => "It is a real word, but does not fit the words around it.".to_owned(),
        Kind::Misspelling if !known => format!("It is not in the dictionary. {usage}"),
        Kind::Misspelling if finding.place == Place::Code => {
            "The workspace has a name that differs only in this part.".to_owned()
        }
        Kind::LetterCase => return only(format!("{verdict} It is a name, so it starts with a capital.")),
        Kind::Unknown => usage,
        _ => return only(verdict),
    };
    // The reasons are those of the ranking. A rule or a second opinion may have chosen another fix.
    let is_ranked = |best: &String| candidates.first().is_some_and(|first| fold(&first.word) == fold(best));
    let likely = candidates.iter().filter(|it| it.probability >= LEAST_PROBABILITY);
    let candidates = match finding.suggestions.first().is_some_and(is_ranked) {
        true => likely.map(|it| candidate(it, &candidates)).collect(),
        false => finding.suggestions.iter().map(|fix| quote(fix)).collect(),
    };
    Description { candidates, ..only(format!("{verdict} {cause}")) }
}

/// The word, its probability, and the ways in which it beats all the others.
fn candidate(one: &Reasons, all: &[Reasons]) -> String {
    let leads = |score: fn(&Reasons) -> f32| {
        let others = all.iter().filter(|other| other.word != one.word);
        others.map(score).reduce(f32::max).is_some_and(|next| score(one) - next >= LEAST_LEAD)
    };
    let reasons = [
        (leads(|it| it.context), "fits the sentence best"),
        (leads(|it| it.slip), "is closest to what you typed"),
        (leads(|it| it.workspace), "is used in this workspace"),
    ];
    let reasons: Vec<_> = reasons.into_iter().filter_map(|(holds, reason)| holds.then_some(reason)).collect();
    let line = format!("{} ({})", quote(&one.word), percent(one.probability));
    if reasons.is_empty() { line } else { format!("{line}, which {}", reasons.join(" and ")) }
}

fn percent(probability: f32) -> String {
    match probability * 100.0 {
        99.5.. => "over 99%".into(),
        percent => format!("{:.0}%", percent.max(1.0)),
    }
}

/// Keeps the user's text from being read as Markdown. Marks that mean nothing inside a line stay plain, since some
/// editors show the backslashes.
fn escape(text: &str) -> String {
    let is_markup = |c: char| c.is_ascii_punctuation() && !"\"'.,:%()-".contains(c);
    text.chars().flat_map(|c| is_markup(c).then_some('\\').into_iter().chain([c])).collect()
}
