//! Code actions. Their edits are made from the latest text, and carry its version where the client takes one.

mod across_files;
mod ignore_line;
mod rename;

use std::ops::Range;

use tower_lsp::lsp_types::{
    self as lsp, CodeAction, CodeActionKind, Diagnostic, DocumentChanges, OneOf,
    OptionalVersionedTextDocumentIdentifier, TextDocumentEdit, TextEdit, Url, WorkspaceEdit,
};

use super::commands;
use super::diagnostics::{self, count, quote};
use super::document::{Analysis, Document};
use super::position::Positions;
use super::session::Session;
use crate::check::{Finding, Kind, fold};
use crate::text::{Block, Place, read_block};
use rename::Rename;

pub const FIX_ALL: CodeActionKind = CodeActionKind::new("source.fixAll.spelt");
const MAX_FIXES: usize = 5;
/// How many findings of a selection get actions.
const MAX_SELECTED: usize = 10;

/// Kinds are dotted paths, and asking for one asks for all below it.
pub fn is_within(kind: &CodeActionKind, outer: &CodeActionKind) -> bool {
    let rest = kind.as_str().strip_prefix(outer.as_str());
    outer.as_str().is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

pub struct Menu<'a> {
    pub session: &'a Session,
    pub document: &'a Document,
    pub analysis: &'a Analysis,
    pub versioned: bool,
}

struct FileEdit {
    uri: Url,
    /// `None` for a file that is not open.
    version: Option<i32>,
    edits: Vec<TextEdit>,
}

fn text_edits<'a>(
    mut positions: Positions,
    changes: impl IntoIterator<Item = (Range<usize>, &'a str)>,
) -> Vec<TextEdit> {
    changes.into_iter().map(|(range, text)| TextEdit::new(positions.range(&range), text.into())).collect()
}

fn is_in_identifier(finding: &Finding) -> bool {
    finding.place == Place::Code && finding.kind != Kind::RepeatedWord
}

impl Menu<'_> {
    /// Goes by the range alone: Neovim sends the diagnostics of the whole line, and any editor's may be stale.
    pub fn quick_fixes(&self, range: lsp::Range) -> Vec<CodeAction> {
        let Analysis { basis, text, .. } = self.analysis;
        let mut menu = Vec::new();
        let mut offer = |actions: Vec<CodeAction>, diagnostic: Diagnostic| {
            let (kind, diagnostics) = (Some(CodeActionKind::QUICKFIX), Some(vec![diagnostic]));
            menu.extend(actions.into_iter().map(|it| CodeAction {
                kind: kind.clone(),
                diagnostics: diagnostics.clone(),
                ..it
            }));
        };
        for finding in self.analysis.findings_at(range).iter().take(MAX_SELECTED) {
            let range = self.analysis.positions().range(&finding.range);
            offer(self.for_finding(finding), diagnostics::diagnostic(basis, text, finding, range));
        }
        for finding in basis.name_findings.iter().filter(|_| range.start == lsp::Position::default()) {
            offer(self.add_word(&basis.name[finding.range.clone()]), diagnostics::in_name(basis, finding));
        }
        menu
    }

    pub fn fix_all(&self) -> Option<CodeAction> {
        let safe = self.analysis.findings.iter().filter(|finding| finding.safe);
        let changes: Vec<_> =
            safe.filter_map(|it| Some((it.range.clone(), it.suggestions.first()?.as_str()))).collect();
        let title = format!("Fix all safe spelling findings ({})", changes.len());
        (!changes.is_empty()).then(|| CodeAction { kind: Some(FIX_ALL), ..self.action(title, changes) })
    }

    fn for_finding(&self, finding: &Finding) -> Vec<CodeAction> {
        let analysis = self.analysis;
        let mut fixes = finding.suggestions.clone();
        if fixes.is_empty() && finding.kind == Kind::Unknown {
            fixes = analysis.draft.inspector().map_or(Vec::new(), |it| it.suggestions(finding.range.clone()));
        }
        fixes.truncate(MAX_FIXES);
        let mut actions =
            if is_in_identifier(finding) { self.renames(finding, &fixes) } else { self.changes(finding, &fixes) };
        if finding.kind != Kind::RepeatedWord {
            actions.extend(self.add_word(&self.spelling(finding)));
        }
        if let Some((at, comment)) = ignore_line::comment(analysis, finding) {
            actions.push(self.action("Ignore spelling on this line".into(), [(at..at, comment.as_str())]));
        }
        actions
    }

    /// The finding as it reads: markup, entities and soft hyphens can stand inside a word.
    fn spelling(&self, finding: &Finding) -> String {
        let Analysis { format, text, draft, .. } = self.analysis;
        let (mut block, mut at) =
            (Block::default(), draft.inspector().map_or(0, |it| it.restart_before(finding.range.start)));
        while at <= finding.range.start {
            at = read_block(*format, text, at, &mut block);
        }
        let word = block.words.iter().find(|word| word.range() == finding.range);
        word.map_or(self.analysis.written(finding), |word| block.spelling(text, word)).to_owned()
    }

    fn changes(&self, finding: &Finding, fixes: &[String]) -> Vec<CodeAction> {
        let written = quote(self.analysis.written(finding));
        let change = |fix: &String| {
            let title = match finding.kind {
                Kind::RepeatedWord => format!("Remove the repeated {}", quote(fix)),
                _ => format!("Change {written} to {}", quote(fix)),
            };
            self.action(title, [(finding.range.clone(), fix.as_str())])
        };
        let mut actions: Vec<_> = fixes.iter().map(change).collect();
        if let Some(best) = actions.first_mut() {
            best.is_preferred = Some(finding.kind != Kind::Unknown);
        }
        actions.extend(fixes.first().and_then(|best| self.every_occurrence(finding, best)));
        actions
    }

    /// Each occurrence gets the fix that suits its own context and letter case.
    fn every_occurrence(&self, finding: &Finding, best: &str) -> Option<CodeAction> {
        let written = self.analysis.written(finding);
        let folded = fold(written);
        let is_alike = |other: &&Finding| {
            let other_written = self.analysis.written(other);
            let same_word = match other_written.is_ascii() {
                true => other_written.eq_ignore_ascii_case(&folded),
                false => fold(other_written) == folded,
            };
            same_word && other.kind == finding.kind && !is_in_identifier(other)
        };
        let changes: Vec<_> = (self.analysis.findings.iter().filter(is_alike))
            .filter_map(|other| {
                let shared = (self.analysis.written(other) == written).then_some(best);
                Some((other.range.clone(), other.suggestions.first().map(String::as_str).or(shared)?))
            })
            .collect();
        let mut fixes = vec![best];
        for (_, fix) in &changes {
            if !fixes.iter().any(|known| known == fix || fold(known) == fold(fix)) {
                fixes.push(fix);
            }
        }
        let fixes = fixes.into_iter().map(quote).collect::<Vec<_>>().join(" or ");
        let title = format!("Change all {} occurrences of {} to {fixes}", changes.len(), quote(written));
        (changes.len() > 1).then(|| self.action(title, changes))
    }

    fn renames(&self, finding: &Finding, fixes: &[String]) -> Vec<CodeAction> {
        let Analysis { format, text, .. } = self.analysis;
        let (mut actions, mut across_files) = (Vec::new(), None);
        for (fix, rename) in
            fixes.iter().filter_map(|fix| Some((fix, Rename::new(*format, text, &finding.range, fix)?)))
        {
            let (old, new) = (quote(rename.old), quote(&rename.new));
            let mut places = rename.places(*format, text);
            // A real word that is wrong here is most likely right elsewhere.
            let is_real_word = finding.kind == Kind::WrongWord && rename.old.len() == finding.range.len();
            let collides = rename.collides(*format, text);
            let title = if is_real_word || !places.contains(&finding.range) {
                places = vec![finding.range.clone()];
                format!("Change {old} to {new} here")
            } else if collides {
                places = vec![finding.range.clone()];
                format!("Change {old} to {new} here (that name is already in use)")
            } else {
                if actions.is_empty() {
                    across_files = self.across_files(&rename, fix);
                }
                format!("Change {old} to {new} ({})", count(places.len(), "place"))
            };
            let action = self.action(title, places.into_iter().map(|place| (place, fix.as_str())));
            actions.push(CodeAction { is_preferred: (actions.is_empty() && !collides).then_some(true), ..action });
        }
        actions.extend(across_files);
        actions
    }

    fn add_word(&self, word: &str) -> Vec<CodeAction> {
        let basis = &self.analysis.basis;
        if !commands::is_word(word) || diagnostics::is_forbidden(basis, word) {
            return Vec::new();
        }
        let to_workspace = basis.settings.root().map(|_| commands::add_to_workspace(word, &self.document.uri));
        let commands = to_workspace.into_iter().chain([commands::add_to_user(word)]);
        commands
            .map(|command| CodeAction { title: command.title.clone(), command: Some(command), ..Default::default() })
            .collect()
    }

    /// An action that changes this document.
    fn action<'a>(&self, title: String, changes: impl IntoIterator<Item = (Range<usize>, &'a str)>) -> CodeAction {
        self.action_in_files(title, vec![self.file_edit(changes)])
    }

    fn file_edit<'a>(&self, changes: impl IntoIterator<Item = (Range<usize>, &'a str)>) -> FileEdit {
        let edits = text_edits(self.analysis.positions(), changes);
        FileEdit { uri: self.document.uri.clone(), version: Some(self.analysis.version), edits }
    }

    fn action_in_files(&self, title: String, files: Vec<FileEdit>) -> CodeAction {
        let edit = if self.versioned {
            let edits = files.into_iter().map(|FileEdit { uri, version, edits }| TextDocumentEdit {
                text_document: OptionalVersionedTextDocumentIdentifier { uri, version },
                edits: edits.into_iter().map(OneOf::Left).collect(),
            });
            WorkspaceEdit { document_changes: Some(DocumentChanges::Edits(edits.collect())), ..Default::default() }
        } else {
            WorkspaceEdit::new(files.into_iter().map(|file| (file.uri, file.edits)).collect())
        };
        CodeAction { title, edit: Some(edit), ..Default::default() }
    }
}
