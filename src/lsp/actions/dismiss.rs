//! The ways to say that a finding is no mistake: here, on this line, in this file, in the workspace, or anywhere.

use serde_json::{Value, json};
use tower_lsp::lsp_types::{CodeAction, Command, Range};
use unicode_normalization::char::is_combining_mark;

use super::ignore_line;
use super::menu::Menu;
use crate::check::{Finding, Kind, ignore_in_file};
use crate::lsp::protocol::names;
use crate::lsp::snapshot::analysis::Analysis;
use crate::lsp::wording::quote;
use crate::text::Blocks;

const MAX_WORD_BYTES: usize = 200;

/// Nothing that a word list would read as a comment, a mark or a second entry.
pub fn is_word(text: &str) -> bool {
    text.len() <= MAX_WORD_BYTES
        && text.starts_with(char::is_alphanumeric)
        && text.chars().all(|c| c.is_alphanumeric() || is_combining_mark(c) || matches!(c, '\'' | '’' | '_' | '-'))
}

pub fn in_text(menu: &Menu, finding: &Finding, range: Range) -> Vec<CodeAction> {
    let analysis = &menu.analysis;
    let word = spelling(analysis, finding);
    let mut actions = add_word(menu, finding, &word);
    actions.extend(right_here(menu, finding, analysis.written(finding), range));
    let on_line = ignore_line::comment(analysis, finding);
    actions.extend(on_line.map(|comment| menu.action("Ignore spelling on this line".into(), vec![comment])));
    if is_word(&word) && !analysis.file.forbids(&word) {
        let restart = analysis.inspector.restart_before(analysis.text.len());
        let in_file = ignore_in_file(&analysis.text, analysis.format, restart, &word);
        actions
            .extend(in_file.map(|comment| menu.action(format!("Ignore {} in this file", quote(&word)), vec![comment])));
    }
    actions
}

pub fn in_name(menu: &Menu, finding: &Finding) -> Vec<CodeAction> {
    let word = &menu.analysis.file.name[finding.range.clone()];
    let mut actions = add_word(menu, finding, word);
    actions.extend(right_here(menu, finding, word, Range::default()));
    actions
}

/// A real word is not offered: it is right in most places, and wrong only in this one.
fn add_word(menu: &Menu, finding: &Finding, word: &str) -> Vec<CodeAction> {
    let file = &menu.analysis.file;
    if matches!(finding.kind, Kind::WrongWord | Kind::RepeatedWord) || !is_word(word) || file.forbids(word) {
        return Vec::new();
    }
    let title = |list: &str| format!("Add {} to {list} dictionary", quote(word));
    let to_workspace =
        || command(title("workspace"), names::ADD_TO_WORKSPACE, vec![json!(word), json!(menu.document.uri)]);
    let to_user = command(title("user"), names::ADD_TO_USER, vec![json!(word)]);
    file.settings.root().map(|_| to_workspace()).into_iter().chain([to_user]).collect()
}

/// A hint fails no check, so it has no place in the baseline.
fn right_here(menu: &Menu, finding: &Finding, written: &str, range: Range) -> Option<CodeAction> {
    menu.analysis.file.baseline_place(&menu.document.origin).filter(|_| finding.kind != Kind::Unknown)?;
    let arguments = vec![json!(menu.document.uri), json!(range), json!(written)];
    Some(command("This is right here".into(), names::DISMISS, arguments))
}

fn command(title: String, name: &str, arguments: Vec<Value>) -> CodeAction {
    let command = Some(Command::new(title.clone(), name.into(), Some(arguments)));
    CodeAction { title, command, ..Default::default() }
}

/// The finding as it reads: markup, entities and soft hyphens can stand inside a word.
fn spelling(analysis: &Analysis, finding: &Finding) -> String {
    let Analysis { format, text, inspector, .. } = analysis;
    let mut blocks = Blocks::starting_at(*format, text, inspector.restart_before(finding.range.start));
    while let Some(block) = blocks.next_block().filter(|block| block.range.start <= finding.range.start) {
        if let Some(word) = block.words.iter().find(|word| word.range() == finding.range) {
            return block.spelling(text, word).to_owned();
        }
    }
    analysis.written(finding).to_owned()
}
