//! The fixes of `spelt check --fix`, for one document or for all the cells of a notebook.

use serde::{Deserialize, Serialize};
use serde_json::json;
use tower_lsp::lsp_types::{CodeAction, Url};
use tracing::info;

use super::buffers::Buffers;
use super::menu::Menu;
use crate::check::fix::edit::safe_edits;
use crate::check::{self, Finding};
use crate::lsp::protocol::names::{FIX_ALL, FIX_NOTEBOOK};
use crate::workspace::fix::{Dependencies, spellings};

#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
pub enum Extent {
    Document,
    Notebook,
}

/// What `codeAction/resolve` needs to make an action's edit.
pub type Deferred = (Url, Extent);

/// The action with its edit, if there is anything to fix. It searches the workspace for what depends on the words.
pub fn action(menu: &Menu, extent: Extent) -> Option<CodeAction> {
    let mut texts: Vec<_> = texts(menu, extent).into_iter().map(with_confirmed_findings).collect();
    let words = texts.iter().flat_map(|(menu, findings)| spellings(&menu.analysis.text, findings));
    let words: Vec<_> = words.collect();
    if words.is_empty() {
        return None;
    }
    let buffers = Buffers::new(menu);
    let dependencies = Dependencies::find(&buffers.texts(), words);
    let (mut files, mut fixes) = (Vec::new(), 0);
    for (menu, findings) in &mut texts {
        let path = menu.document.origin.holder();
        dependencies.confirm(&menu.analysis.file.settings, path, &menu.analysis.text, findings);
        let edits = safe_edits(findings);
        fixes += edits.len();
        files.extend((!edits.is_empty()).then(|| menu.file_edit(edits)));
    }
    let CodeAction { title, kind, .. } = blank(extent);
    (fixes > 0).then(|| CodeAction { kind, ..menu.action_in_files(format!("{title} ({fixes})"), files) })
}

/// The action without its edit, if there may be one. Most menus are never opened, so they must cost no search.
pub fn deferred(menu: &Menu, extent: Extent) -> Option<CodeAction> {
    let data: Deferred = (menu.document.uri.clone(), extent);
    let is_likely = texts(menu, extent).iter().any(|menu| menu.analysis.findings.iter().any(|it| it.safe));
    is_likely.then(|| CodeAction { data: Some(json!(data)), ..blank(extent) })
}

fn blank(extent: Extent) -> CodeAction {
    let (title, kind) = match extent {
        Extent::Document => ("Fix all safe spelling findings", FIX_ALL),
        Extent::Notebook => ("Fix all safe spelling findings in the notebook", FIX_NOTEBOOK),
    };
    CodeAction { title: title.into(), kind: Some(kind), ..Default::default() }
}

/// The texts that may be fixed.
fn texts<'a>(menu: &Menu<'a>, extent: Extent) -> Vec<Menu<'a>> {
    let (own, file) = (menu.document, &menu.analysis.file);
    if extent == Extent::Notebook && !own.origin.is_cell() {
        return Vec::new();
    }
    // Either way, words that the user has accepted or that the workspace uses could be taken for slips.
    if file.settings.is_faulty() || !file.root.is_learned {
        let cause = if file.settings.is_faulty() { "the settings are faulty" } else { "the scan has not finished" };
        info!("{own}: no automatic fixes, because {cause}");
        return Vec::new();
    }
    let documents = menu.snapshot.documents.values().filter(|open| match extent {
        Extent::Document => open.document.uri == own.uri,
        Extent::Notebook => open.document.origin == own.origin,
    });
    documents.filter_map(|open| Menu::new(menu.snapshot, open)).collect()
}

/// The findings are `safe` as far as the text alone can show.
fn with_confirmed_findings(menu: Menu) -> (Menu, Vec<Finding>) {
    let (analysis, mut findings) = (&menu.analysis, menu.analysis.findings.clone());
    check::fix::confirm(analysis.file.root.checker.model(), analysis.format, &analysis.text, &mut findings);
    (menu, findings)
}
