//! Fixes for a word in running text.

use tower_lsp::lsp_types::CodeAction;

use super::menu::Menu;
use crate::check::fix::edit::Edit;
use crate::check::{Finding, Kind, fold};
use crate::lsp::wording::quote;
use crate::text::Place;

pub fn is_in_identifier(finding: &Finding) -> bool {
    finding.place == Place::Code && finding.kind != Kind::RepeatedWord
}

pub fn edit(finding: &Finding, fix: &str) -> Edit {
    Edit { range: finding.range.clone(), text: fix.to_owned() }
}

pub fn actions(menu: &Menu, finding: &Finding, fixes: &[String]) -> Vec<CodeAction> {
    let written = quote(menu.analysis.written(finding));
    let change = |fix: &String| {
        let title = match finding.kind {
            Kind::RepeatedWord => format!("Remove the repeated {}", quote(fix)),
            _ => format!("Change {written} to {}", quote(fix)),
        };
        menu.action(title, vec![edit(finding, fix)])
    };
    let mut actions: Vec<_> = fixes.iter().map(change).collect();
    if let Some(best) = actions.first_mut() {
        best.is_preferred = Some(finding.kind != Kind::Unknown);
    }
    actions.extend(fixes.first().and_then(|best| every_occurrence(menu, finding, best)));
    actions
}

/// Each occurrence gets the fix that suits its own context and letter case.
fn every_occurrence(menu: &Menu, finding: &Finding, best: &str) -> Option<CodeAction> {
    let analysis = &menu.analysis;
    let written = analysis.written(finding);
    let folded = fold(written);
    let is_alike = |other: &&Finding| {
        let other_written = analysis.written(other);
        let same_word = match other_written.is_ascii() {
            true => other_written.eq_ignore_ascii_case(&folded),
            false => fold(other_written) == folded,
        };
        same_word && other.kind == finding.kind && !is_in_identifier(other)
    };
    let fix = |other: &Finding| {
        let shared = (analysis.written(other) == written).then_some(best);
        Some(edit(other, other.suggestions.first().map(String::as_str).or(shared)?))
    };
    let edits: Vec<_> = analysis.findings.iter().filter(is_alike).filter_map(fix).collect();
    let mut fixes = vec![best];
    for Edit { text, .. } in &edits {
        if !fixes.iter().any(|known| known == text || fold(known) == fold(text)) {
            fixes.push(text);
        }
    }
    let fixes = fixes.into_iter().map(quote).collect::<Vec<_>>().join(" or ");
    let title = format!("Change all {} occurrences of {} to {fixes}", edits.len(), quote(written));
    (edits.len() > 1).then(|| menu.action(title, edits))
}
