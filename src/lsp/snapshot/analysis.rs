//! The findings of one version of a document, worked out when first asked for.

use std::ops;
use std::sync::{Arc, Mutex, Weak};

use ropey::Rope;
use tower_lsp::lsp_types::Range;
use tracing::{debug, debug_span};

use super::document::Document;
use super::file::FileSnapshot;
use super::opinion::Opinion;
use super::root::Root;
use crate::check::Finding;
use crate::check::incremental::{IncrementalChecker, Inspector};
use crate::lsp::protocol::log::RECHECK;
use crate::lsp::protocol::output::Output;
use crate::lsp::protocol::position::{self, Positions};
use crate::lsp::sync::{guard, lock};
use crate::text::{Format, MAX_TEXT_BYTES};
use crate::workspace::{self, Unread};

/// One text, and its findings under one state of its root.
pub struct Analysis {
    /// Without any byte order mark.
    pub text: Arc<String>,
    pub format: Format,
    pub file: Arc<FileSnapshot>,
    pub findings: Vec<Finding>,
    pub inspector: Inspector,
    rope: Arc<Rope>,
}

/// Remembers a document's last analysis, so that the same one is not made twice and the next is incremental.
pub struct Analyzer {
    output: Output,
    /// Held for the length of a check.
    memory: Mutex<Memory>,
    /// The text and the root that a second opinion was last asked about.
    asked: Mutex<(Weak<Rope>, Weak<Root>)>,
}

#[derive(Default)]
struct Memory {
    last: Option<Last>,
    incremental: Option<IncrementalChecker>,
    /// The last second opinion, moved along with each edit.
    carried: Option<Opinion>,
    /// The limits that the user has been told of.
    told: Vec<String>,
}

struct Last {
    rope: Arc<Rope>,
    root: Arc<Root>,
    opinion: Option<Arc<Opinion>>,
    file: Option<Arc<FileSnapshot>>,
    analysis: Option<Arc<Analysis>>,
}

impl Analyzer {
    pub fn new(output: Output) -> Self {
        Self { output, memory: Mutex::default(), asked: Mutex::default() }
    }

    /// `None` if the document is not checked.
    pub fn analysis(
        &self,
        document: &Document,
        root: &Arc<Root>,
        opinion: Option<&Arc<Opinion>>,
    ) -> Option<Arc<Analysis>> {
        let mut memory = lock(&self.memory);
        let _span = match memory.last {
            None => debug_span!("open", %document),
            Some(_) => debug_span!(RECHECK),
        }
        .entered();
        let last_opinion = memory.last.as_ref().and_then(|last| last.opinion.as_ref());
        let is_same_opinion = last_opinion.map(Arc::as_ptr) == opinion.map(Arc::as_ptr);
        if !is_same_opinion {
            memory.carried = opinion.map(|opinion| Opinion::clone(opinion));
        }
        let file = match memory.last.as_ref().filter(|last| Arc::ptr_eq(&last.root, root)) {
            Some(last) if is_same_opinion && Arc::ptr_eq(&last.rope, &document.rope) => return last.analysis.clone(),
            Some(last) => last.file.clone(),
            None => guard(document, || FileSnapshot::open(root, &document.origin)).map(Arc::new),
        };
        let analysis = guard(document, || self.check(&mut memory, document, file.clone())).map(Arc::new);
        let (rope, root) = (Arc::clone(&document.rope), Arc::clone(root));
        memory.last = Some(Last { rope, root, opinion: opinion.cloned(), file, analysis: analysis.clone() });
        analysis
    }

    /// Notes that a second opinion is wanted, and returns whether this text and root are new to it.
    pub fn note_asked(&self, document: &Document, root: &Arc<Root>) -> bool {
        let (rope, root) = (Arc::downgrade(&document.rope), Arc::downgrade(root));
        let (last_rope, last_root) = std::mem::replace(&mut *lock(&self.asked), (rope.clone(), root.clone()));
        !(last_rope.ptr_eq(&rope) && last_root.ptr_eq(&root))
    }

    fn check(&self, memory: &mut Memory, document: &Document, file: Option<Arc<FileSnapshot>>) -> Option<Analysis> {
        let incremental = memory.incremental.take();
        let mut tell = |limit: String| {
            if !memory.told.contains(&limit) {
                self.output.warn(&format!("{document} {limit}"));
                memory.told.push(limit);
            }
        };
        let Some(file) = file else {
            debug!("not checked: the settings exclude it, or turn checking off");
            return None;
        };
        if document.rope.len_bytes() > MAX_TEXT_BYTES {
            tell(format!("{}, so it is not checked", Unread::TooLarge));
            return None;
        }
        let (text, _) = document.text();
        let (Document { origin, language_id, .. }, format) = (document, document.format(&file.settings, &text));
        if !file.root.switch.allows(Some(language_id), format) {
            debug!("not checked: the editor's settings turn spelt off");
            return None;
        }
        if workspace::Document::is_generated(origin.file(), format, &text) {
            debug!("not checked: it {}", Unread::Generated);
            return None;
        }
        let mut incremental =
            incremental.filter(|it| it.format() == format).unwrap_or_else(|| IncrementalChecker::new(format));
        let text = Arc::new(match &file.comment_mark {
            Some(mark) => workspace::commit::with_mark(&text, mark).into_owned(),
            None => text,
        });
        let mut findings = incremental.update(&file.root.checker, Arc::clone(&text), &file.options);
        if let Some(opinion) = memory.carried.as_mut().filter(|_| file.settings.deep()) {
            *opinion = opinion.carried_to(&text);
            opinion.apply(&mut findings);
        }
        origin.holder().inspect(|path| file.settings.baseline().retain_new(path, &text, &mut findings));
        workspace::Document::warnings(false, incremental.is_too_deep()).for_each(|it| tell(it.to_string()));
        let inspector = incremental.inspector()?;
        memory.incremental = Some(incremental);
        Some(Analysis { text, format, file, findings, inspector, rope: Arc::clone(&document.rope) })
    }
}

impl Analysis {
    pub fn positions(&self) -> Positions<'_> {
        Positions::new(&self.text, self.rope.len_bytes() > self.text.len())
    }

    pub fn written(&self, finding: &Finding) -> &str {
        &self.text[finding.range.clone()]
    }

    /// Turns a byte offset in the editor's text into one in [`Self::text`].
    pub fn offset(&self, in_rope: usize) -> usize {
        in_rope.saturating_sub(self.rope.len_bytes() - self.text.len())
    }

    pub fn offsets(&self, range: Range) -> ops::Range<usize> {
        let offset = |at| self.offset(self.rope.char_to_byte(position::char_index(&self.rope, at)));
        offset(range.start)..offset(range.end)
    }

    /// The findings that overlap `range`, or else those that touch it.
    pub fn findings_at(&self, range: Range) -> &[Finding] {
        let ops::Range { start, end } = self.offsets(range);
        let between = |start: usize, end: usize| {
            let first = self.findings.partition_point(|it| it.range.end < start);
            &self.findings[first..self.findings.partition_point(|it| it.range.start < end).max(first)]
        };
        let overlapping = between(start + 1, end.max(start + 1));
        if overlapping.is_empty() { between(start, end + 1) } else { overlapping }
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Seek};

    use tower_lsp::lsp_types::TextDocumentItem;

    use super::*;
    use crate::check::{Dictionary, Kind, Options};
    use crate::lsp::protocol::uri::Origin;
    use crate::lsp::snapshot::Snapshot;

    struct Faulty;

    impl Dictionary for Faulty {
        fn accepts(&self, word: &str) -> bool {
            assert_ne!(word, "zzyzzxq", "a fault");
            false
        }

        fn suggest(&self, _: &str) -> Vec<String> {
            Vec::new()
        }
    }

    #[test]
    fn a_panic_costs_one_versions_findings_and_is_logged() {
        let mut sent = tempfile::tempfile().unwrap();
        let output = Output::new(sent.try_clone().unwrap());
        crate::lsp::protocol::log::install(output.clone());
        let snapshot = Snapshot::default();
        let root = Arc::new(Root::load(&snapshot.root_id(&Origin::Elsewhere), &snapshot.editor, None, None));
        let options = Arc::new(Options { dictionaries: vec![Arc::new(Faulty)], ..Options::default() });
        let file = Some(Arc::new(FileSnapshot { options, ..FileSnapshot::open(&root, &Origin::Elsewhere).unwrap() }));
        let analyzer = Analyzer::new(output);
        lock(&analyzer.memory).last =
            Some(Last { rope: Arc::default(), root: root.clone(), opinion: None, file, analysis: None });

        let [failed, recovered] = ["zzyzzxq", "socket"].map(|last_word| {
            let text = format!("Read the reply from {} {last_word}.", ["the"; 2].join(" "));
            let item = TextDocumentItem::new("untitled:1".parse().unwrap(), "plaintext".into(), 1, text);
            analyzer.analysis(&Document::new(item, Origin::Elsewhere), &root, None)
        });
        assert!(failed.is_none());
        assert_eq!(recovered.unwrap().findings[0].kind, Kind::RepeatedWord);
        let mut log = String::new();
        sent.rewind().and_then(|()| sent.read_to_string(&mut log)).unwrap();
        assert!(log.contains("panicked while checking untitled:1") && log.contains("a fault"), "{log}");
    }
}
