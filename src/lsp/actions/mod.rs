//! Code actions. Their edits are made from the latest text, and carry its version where the client takes one.

mod buffers;
mod change;
pub mod dismiss;
pub mod fix_all;
mod ignore_line;
pub mod menu;
mod rename;

use tower_lsp::lsp_types::{CodeAction, CodeActionKind, Diagnostic, Position, Range};

use super::diagnostics::render;
use crate::check::Finding;
use menu::Menu;
use rename::Renames;

const MAX_FIXES: usize = 5;
/// How many findings of a selection get actions.
const MAX_SELECTED: usize = 10;

/// Goes by the range alone: Neovim sends the diagnostics of the whole line, and any editor's may be stale.
pub fn quick_fixes(menu: &Menu, range: Range) -> Vec<CodeAction> {
    let (analysis, file) = (&menu.analysis, &menu.analysis.file);
    let mut all = Vec::new();
    let mut offer = |actions: Vec<CodeAction>, diagnostic: Diagnostic| {
        let (kind, diagnostics) = (Some(CodeActionKind::QUICKFIX), Some(vec![diagnostic]));
        for action in actions {
            // Editors have a key that applies the preferred fix unseen.
            let is_preferred = action.is_preferred.filter(|_| !file.settings.is_faulty());
            all.push(CodeAction { kind: kind.clone(), diagnostics: diagnostics.clone(), is_preferred, ..action });
        }
    };
    for finding in analysis.findings_at(range).iter().take(MAX_SELECTED) {
        let diagnostic = render::one(file, &analysis.text, finding, analysis.positions().range(&finding.range));
        offer(for_finding(menu, finding, diagnostic.range), diagnostic);
    }
    for finding in file.name_findings.iter().filter(|_| range.start == Position::default()) {
        offer(dismiss::in_name(menu, finding), render::in_name(file, finding));
    }
    all
}

/// The first action never breaks a program: a rename that leaves uses behind comes after the dictionaries.
fn for_finding(menu: &Menu, finding: &Finding, range: Range) -> Vec<CodeAction> {
    let mut fixes = finding.suggestions.clone();
    if fixes.is_empty() {
        fixes = menu.analysis.inspector.suggestions(finding.range.clone());
    }
    fixes.truncate(MAX_FIXES);
    let Renames { complete, partial } = match change::is_in_identifier(finding) {
        true => rename::actions(menu, finding, &fixes),
        false => Renames { complete: change::actions(menu, finding, &fixes), partial: Vec::new() },
    };
    let mut actions = complete;
    let mut dismissals = dismiss::in_text(menu, finding, range);
    if actions.is_empty() {
        actions.extend(dismissals.extract_if(.., |action| action.command.is_some()));
    }
    [actions, partial, dismissals].concat()
}
