//! Fixes for a part of an identifier, which have to be made wherever that identifier stands.

use tower_lsp::lsp_types::{CodeAction, Url};

use super::buffers::Buffers;
use super::change;
use super::menu::{FileEdit, Menu};
use crate::check::fix::rename::Rename;
use crate::check::{Finding, Kind};
use crate::lsp::protocol::position::Positions;
use crate::lsp::wording::{count, quote};
use crate::workspace::fix::{Change, Renaming, Source};

#[derive(Default)]
pub struct Renames {
    /// These leave no use of the old name behind.
    pub complete: Vec<CodeAction>,
    /// These may break the program, so each says what it leaves behind.
    pub partial: Vec<CodeAction>,
}

pub fn actions(menu: &Menu, finding: &Finding, fixes: &[String]) -> Renames {
    let (analysis, buffers) = (&menu.analysis, Buffers::new(menu));
    let (texts, mut renames) = (buffers.texts(), Renames::default());
    for (rank, fix) in fixes.iter().enumerate() {
        let Some(rename) = Rename::new(analysis.format, &analysis.text, &finding.range, fix) else { continue };
        let title = format!("Change {} to {}", quote(&rename.old), quote(&rename.new));
        let only_here = |note: &str| menu.action(format!("{title} here{note}"), vec![change::edit(finding, fix)]);
        let preferred = |action| CodeAction { is_preferred: (rank == 0).then_some(true), ..action };
        let own = rename.edits(analysis.format, &analysis.text);
        // A real word that is wrong here is most likely right elsewhere.
        let is_real_word = finding.kind == Kind::WrongWord && rename.old.len() == finding.range.len();
        if is_real_word || !own.iter().any(|edit| edit.range.contains(&finding.range.start)) {
            renames.complete.push(preferred(only_here("")));
            continue;
        }
        let Renaming { changes, obstacle } = texts.rename(&rename);
        let others: Vec<_> = changes.iter().filter(|it| !matches!(it.source, Source::Buffer(0))).collect();
        let left = others.iter().map(|it| it.edits.len()).sum::<usize>();
        let (places, unit) = (own.len() + left, unit(&buffers, &changes));
        let in_this_text = |note: String| {
            let unit = if buffers.is_cell(0) { "cell" } else { "file" };
            menu.action(format!("{title} in this {unit} only ({note})"), own.clone())
        };
        let leaves = format!("leaves {} in {}", count(left, "use"), count(others.len(), &format!("other {unit}")));
        match obstacle {
            // The only use of a name may be a slip for the one that is in the way.
            Some(obstacle) if rename.collides(analysis.format, &analysis.text) => {
                let list = if places == 1 { &mut renames.complete } else { &mut renames.partial };
                list.push(only_here(&format!(" only ({obstacle})")));
            }
            Some(obstacle) if others.is_empty() => renames.partial.push(in_this_text(obstacle.to_string())),
            Some(obstacle) => renames.partial.push(in_this_text(format!("{leaves}; {obstacle}"))),
            None if others.is_empty() => {
                renames.complete.push(preferred(menu.action(format!("{title} ({})", count(places, "place")), own)));
            }
            None => {
                renames.partial.extend((rank == 0).then(|| in_this_text(leaves)));
                let title = format!("{title} in {} ({})", count(changes.len(), unit), count(places, "place"));
                let files = changes.into_iter().map(|change| file_edit(menu, &buffers, change)).collect::<Option<_>>();
                renames.complete.extend(files.map(|files| preferred(menu.action_in_files(title, files))));
            }
        }
    }
    renames
}

/// What the changed texts are called.
fn unit(buffers: &Buffers, changes: &[Change]) -> &'static str {
    let is_cell = |change: &Change| matches!(change.source, Source::Buffer(index) if buffers.is_cell(index));
    if changes.iter().all(is_cell) { "cell" } else { "file" }
}

fn file_edit(menu: &Menu, buffers: &Buffers, change: Change) -> Option<FileEdit> {
    Some(match change.source {
        Source::Buffer(index) => buffers.file_edit(index, change.edits),
        Source::File(path) => {
            let uri = menu.snapshot.uri_of(&path).or_else(|| Url::from_file_path(path).ok())?;
            FileEdit::new(uri, None, Positions::new(&change.text, false), change.edits)
        }
    })
}
