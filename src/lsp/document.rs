//! An open document: a rope that takes changes at once, and an analysis that follows it.

use std::fmt;
use std::sync::{Arc, Mutex};

use ropey::Rope;
use tower_lsp::lsp_types::{Diagnostic, Range, TextDocumentContentChangeEvent, TextDocumentItem, Url};

use super::basis::Basis;
use super::output::Output;
use super::position::{self, Positions};
use super::uri::Origin;
use super::{diagnostics, lock};
use crate::check::{Finding, IncrementalChecker};
use crate::text::{Format, MAX_TEXT_BYTES};
use crate::workspace::{self, Unread};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Finds what a document is judged against; `None` while the settings exclude it. It may be slow.
pub type FindBasis = Box<dyn Fn(&Origin) -> Option<Basis> + Send + Sync>;

pub struct Document {
    pub uri: Url,
    pub origin: Origin,
    language_id: String,
    find_basis: FindBasis,
    output: Output,
    /// Held only for moments, so that a change never waits for a check.
    buffer: Mutex<Buffer>,
    /// Held for the length of a check, and taken before `buffer`.
    checked: Mutex<Checked>,
}

struct Buffer {
    rope: Rope,
    version: i32,
    /// The text or the basis has changed since the last check began.
    changed: bool,
    basis_changed: bool,
    /// A check is on its way, and will see any further change.
    awaited: bool,
    closed: bool,
}

#[derive(Default)]
struct Checked {
    basis: Option<Arc<Basis>>,
    analysis: Option<Analysis>,
    shown: Option<(i32, Vec<Diagnostic>)>,
    told_too_large: bool,
    told_too_deep: bool,
}

/// One version of a document, and its findings.
pub struct Analysis {
    pub version: i32,
    pub text: Arc<String>,
    pub format: Format,
    pub basis: Arc<Basis>,
    pub draft: IncrementalChecker,
    pub findings: Vec<Finding>,
    rope: Rope,
    after_mark: bool,
}

impl Document {
    /// The caller arranges the first [`Self::settle`].
    pub fn new(item: TextDocumentItem, origin: Origin, find_basis: FindBasis, output: Output) -> Self {
        let (rope, version) = (Rope::from_str(&item.text), item.version);
        let buffer =
            Mutex::new(Buffer { rope, version, changed: true, basis_changed: true, awaited: true, closed: false });
        Self {
            uri: item.uri,
            origin,
            language_id: item.language_id,
            find_basis,
            output,
            buffer,
            checked: Mutex::default(),
        }
    }

    /// Returns whether the caller must arrange a [`Self::settle`].
    pub fn change(&self, version: i32, changes: &[TextDocumentContentChangeEvent]) -> bool {
        let mut buffer = lock(&self.buffer);
        for change in changes {
            position::apply(&mut buffer.rope, change);
        }
        (buffer.version, buffer.changed) = (version, true);
        !std::mem::replace(&mut buffer.awaited, true)
    }

    /// Makes the next check look for new settings and counts.
    pub fn rebase(&self) {
        let mut buffer = lock(&self.buffer);
        (buffer.changed, buffer.basis_changed) = (true, true);
    }

    /// Nothing is published for the document after this returns.
    pub fn close(&self) {
        lock(&self.buffer).closed = true;
    }

    pub fn contents(&self) -> (Rope, i32) {
        let buffer = lock(&self.buffer);
        (buffer.rope.clone(), buffer.version)
    }

    /// Checks until the client has the diagnostics of the latest text. Those of older texts are dropped.
    pub fn settle(&self) {
        self.with_analysis(|_| Some(()));
    }

    /// Settles, then answers a question about the latest text.
    pub fn with_analysis<T>(&self, answer: impl FnOnce(&Analysis) -> Option<T>) -> Option<T> {
        let mut checked = lock(&self.checked);
        let mut buffer = lock(&self.buffer);
        while std::mem::take(&mut buffer.changed) && !buffer.closed {
            let (rope, version, rebase) =
                (buffer.rope.clone(), buffer.version, std::mem::take(&mut buffer.basis_changed));
            drop(buffer);
            let diagnostics = self.output.guard(self, || self.check(&mut checked, rope, version, rebase));
            let latest = (version, diagnostics.unwrap_or_default());
            buffer = lock(&self.buffer);
            if !buffer.changed && !buffer.closed && checked.shown.as_ref() != Some(&latest) {
                self.output.publish(&self.uri, Some(version), &latest.1);
                checked.shown = Some(latest);
            }
        }
        buffer.awaited = false;
        if buffer.closed {
            return None;
        }
        drop(buffer);
        self.output.guard(self, || answer(checked.analysis.as_ref()?))
    }

    fn check(&self, checked: &mut Checked, rope: Rope, version: i32, rebase: bool) -> Option<Vec<Diagnostic>> {
        let last = checked.analysis.take();
        if rebase {
            checked.basis = (self.find_basis)(&self.origin).map(Arc::new);
        }
        let basis = checked.basis.clone()?;
        if rope.len_bytes() > MAX_TEXT_BYTES {
            if !std::mem::replace(&mut checked.told_too_large, true) {
                self.output.warn(&format!("{self} {}, so it is not checked", Unread::TooLarge));
            }
            return None;
        }
        let mut text = String::from(&rope);
        let after_mark = text.starts_with(BYTE_ORDER_MARK);
        if after_mark {
            text.remove(0);
        }
        let format = match self.origin {
            Origin::CommitBox(_) => Format::COMMIT_MESSAGE,
            _ => Format::choose(Some(&self.language_id), self.origin.file(), &text),
        };
        if workspace::Document::is_generated(self.origin.file(), format, &text) {
            return None;
        }
        let mut draft = last
            .filter(|last| last.format == format)
            .map_or_else(|| IncrementalChecker::new(format), |last| last.draft);
        let text = Arc::new(text);
        let findings = draft.update(&basis.checker, Arc::clone(&text), &basis.options);
        if draft.is_too_deep() && !std::mem::replace(&mut checked.told_too_deep, true) {
            self.output.warn(&format!("{self} {}", workspace::Document::TOO_DEEP));
        }
        let diagnostics = diagnostics::render(&basis, &text, after_mark, &findings);
        checked.analysis = Some(Analysis { version, text, format, basis, draft, findings, rope, after_mark });
        Some(diagnostics)
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.origin.file() {
            Some(path) => path.display().fmt(f),
            None => self.uri.fmt(f),
        }
    }
}

impl Analysis {
    pub fn positions(&self) -> Positions<'_> {
        Positions::new(&self.text, self.after_mark)
    }

    pub fn written(&self, finding: &Finding) -> &str {
        &self.text[finding.range.clone()]
    }

    /// The findings that overlap `range`, or else those that touch it.
    pub fn findings_at(&self, range: Range) -> &[Finding] {
        let mark = self.rope.len_bytes() - self.text.len();
        let [start, end] = [range.start, range.end]
            .map(|at| self.rope.char_to_byte(position::char_index(&self.rope, at)).saturating_sub(mark));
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

    use super::*;
    use crate::check::{Checker, Counts, Dictionary, Options};
    use crate::lsp::roots::Root;
    use crate::workspace::{Settings, Sources};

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

    fn faulty_basis(origin: &Origin) -> Option<Basis> {
        let settings = Arc::new(Settings::load(Sources::default()));
        let root = Root { checker: Checker::new(settings.model(), Counts::default()), settings, saved: None };
        let options = Options { dictionaries: vec![Arc::new(Faulty)], ..Options::default() };
        Some(Basis { options: Arc::new(options), ..Basis::new(&root, origin) })
    }

    #[test]
    fn a_panic_costs_one_versions_diagnostics_and_is_logged() {
        let mut sent = tempfile::tempfile().unwrap();
        let item = TextDocumentItem::new("untitled:1".parse().unwrap(), "plaintext".into(), 1, String::new());
        let document =
            Document::new(item, Origin::Elsewhere, Box::new(faulty_basis), Output::new(sent.try_clone().unwrap()));
        let repeated = ["the"; 2].join(" ");
        for (version, last_word) in [(2, "zzyzzxq"), (3, "socket")] {
            let text = format!("Read the reply from {repeated} {last_word}.");
            document.change(version, &[TextDocumentContentChangeEvent { range: None, range_length: None, text }]);
            document.settle();
        }
        let mut messages = String::new();
        sent.rewind().and_then(|()| sent.read_to_string(&mut messages)).unwrap();
        let [_, logged, cleared, recovered] = messages.split("Content-Length").collect::<Vec<_>>()[..] else {
            panic!("{messages}")
        };
        assert!(logged.contains("panicked while checking untitled:1") && logged.contains("a fault"), "{logged}");
        assert!(cleared.contains(r#""version":2,"diagnostics":[]"#), "{cleared}");
        assert!(recovered.contains(r#""version":3"#) && recovered.contains("repeated-word"), "{recovered}");
    }
}
