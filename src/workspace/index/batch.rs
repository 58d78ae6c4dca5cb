//! Checks a workspace's files once, on every core, doing only what the saved index does not already hold.

use std::cmp::Reverse;
use std::path::Path;
use std::time::SystemTime;

use rayon::prelude::*;

use super::cache::{Cache, Record};
use super::readers::Readers;
use super::text::{TextSummary, read};
use crate::check::analysis::{Analysis, Part, Source};
use crate::check::classify::Decision;
use crate::check::counts::Delta;
use crate::check::counts::evidence::{self, Changes, Key};
use crate::check::{Checker, Counts, Finding, Options};
use crate::text::{self, Format};
use crate::workspace::{Document, File, Settings, Unread, check_name};

/// Most files are one part, and a long one still has enough parts to be classified on several cores.
const PART_BYTES: usize = 64 << 10;

/// Gives a text's findings in place of the checker's own, or `None` if it has failed. They are cached like any others.
pub type SecondOpinion<'a> = &'a (dyn Fn(&Checker, &Document, &Options) -> Option<Vec<Finding>> + Sync);

/// What is asked of one workspace.
pub struct Request<'a> {
    pub settings: &'a Settings,
    /// All its files, as [`list`](crate::workspace::list) gives them.
    pub files: &'a [File],
    /// Whether a file is to be checked, and not merely counted.
    pub is_wanted: &'a (dyn Fn(&Path) -> bool + Sync),
    /// `None` to neither read nor write the cache. The result is the same.
    pub cache: Option<CacheUse>,
    pub second_opinion: Option<SecondOpinion<'a>>,
    /// Hears of each file when it has been counted, and of each wanted one again when it has been checked.
    pub progress: &'a (dyn Fn(&File) + Sync),
}

/// What the cache must know of a run.
#[derive(Clone, Copy)]
pub struct CacheUse {
    /// A moment before the settings were loaded and the files listed.
    pub started: SystemTime,
    /// A hash of the arguments that can change a finding, if any were given.
    pub arguments: Option<u64>,
}

/// A workspace's counts, and the findings of its wanted files.
pub struct Survey {
    pub checker: Checker,
    /// In the order of the request.
    pub files: Vec<CheckedFile>,
}

/// One file's findings.
pub struct CheckedFile {
    pub file: File,
    pub text: Result<TextSummary, Unread>,
    pub findings: Vec<Finding>,
    /// Their ranges are in the file's name.
    pub name_findings: Vec<Finding>,
}

impl Survey {
    /// Checks a text that is none of the workspace's files, such as standard input. It is not counted.
    pub fn check_text(&self, document: &Document, options: &Options) -> (TextSummary, Vec<Finding>) {
        let readers = Readers::new(self.checker.model());
        let format = options.format_for(document.format, &document.text);
        let source = Source { format, ..source(document, &self.checker, Some(options)) };
        let (analysis, _) = readers.read(&source, true);
        let (decisions, _) = decide(&analysis, &self.checker, options, false);
        let findings = self.checker.findings_from(decisions, &document.text, format, options);
        (TextSummary::new(document, &analysis, Some(options)), findings)
    }
}

/// A text, its findings, and their evidence.
type Checked = (TextSummary, Vec<Finding>, Vec<Key>);

/// One file on its way through a run.
struct Entry<'a> {
    file: &'a File,
    is_wanted: bool,
    /// What the cache has of the file, or is to have; `None` until the file has been counted.
    record: Option<Record>,
    /// From the reading that counted it.
    analysis: Option<Analysis>,
    /// Those in the text, and those in the name.
    findings: [Vec<Finding>; 2],
}

/// What every file of one run needs.
struct Batch<'a> {
    request: &'a Request<'a>,
    cache: Option<&'a Cache<'a>>,
    checker: &'a Checker,
    readers: Readers<'a>,
    /// A file larger than this would leave one thread working alone.
    long_file: u64,
}

/// Counts the files of a workspace, and checks the wanted ones. A file whose counts and findings are in the cache
/// is not opened.
pub fn check_files(request: &Request) -> Survey {
    let cache = request.cache.and_then(|usage| Cache::open(request.settings, usage));
    let files: Vec<_> = request.files.iter().filter(|file| cache.as_ref().is_none_or(|it| !it.holds(file))).collect();
    let (mut counts, removed, records) = cache.as_ref().and_then(|cache| cache.restore(&files)).unwrap_or_default();
    let mut records = records.into_iter();
    let mut entries: Vec<_> = (files.into_iter())
        .map(|file| Entry {
            file,
            is_wanted: (request.is_wanted)(&file.path),
            record: records.next().flatten(),
            analysis: None,
            findings: Default::default(),
        })
        .collect();

    let checker = Checker::new(request.settings.model(), Counts::default());
    let unread = entries.iter_mut().filter(|entry| entry.record.is_none()).collect();
    let added = tracing::debug_span!("count")
        .in_scope(|| Batch::run(request, cache.as_ref(), &checker, unread, |batch, entry| batch.count(entry)));
    let changes = counts.apply(added.merge(removed));

    let checker = Checker::new(request.settings.model(), counts);
    let wanted = entries.iter_mut().filter(|entry| entry.is_wanted).collect();
    tracing::debug_span!("check").in_scope(|| {
        Batch::run(request, cache.as_ref(), &checker, wanted, |batch, entry| batch.check(entry, &changes))
    });

    if let Some(cache) = cache {
        let records = entries.iter_mut().filter_map(|entry| Some((entry.record.as_mut()?, entry.is_wanted)));
        cache.save(checker.counts(), &changes, records.collect());
    }
    let checked = |Entry { file, record, findings: [findings, name_findings], .. }: Entry| {
        Some(CheckedFile { file: file.clone(), text: record?.text, findings, name_findings })
    };
    Survey { checker, files: entries.into_iter().filter(|entry| entry.is_wanted).filter_map(checked).collect() }
}

impl<'a> Batch<'a> {
    /// Does one stage's work on some entries, and returns what it counted.
    fn run(
        request: &'a Request,
        cache: Option<&'a Cache<'a>>,
        checker: &'a Checker,
        mut entries: Vec<&mut Entry>,
        work: impl Fn(&Self, &mut Entry) + Sync,
    ) -> Delta {
        let bytes: u64 = entries.iter().map(|entry| entry.file.readable_size()).sum();
        let long_file = bytes / rayon::current_num_threads() as u64;
        let batch = Self { request, cache, checker, readers: Readers::new(checker.model()), long_file };
        // Large files first, so that no thread is left alone with one at the end.
        entries.sort_by_key(|entry| Reverse(entry.file.size));
        entries.into_iter().par_bridge().for_each(|entry| {
            let _span = tracing::debug_span!("file", path = %entry.file.path.display()).entered();
            work(&batch, entry);
            (request.progress)(entry.file);
        });
        batch.readers.finish()
    }

    fn count(&self, entry: &mut Entry) {
        let mut counts = Vec::new();
        let text = read(self.request.settings, &entry.file.path).map(|document| {
            let options = entry.is_wanted.then(|| self.request.settings.options(Some(&entry.file.path)));
            let source = Source {
                // A commit message says nothing of how the workspace writes.
                counts: entry.file.is_counted && document.format != Format::COMMIT_MESSAGE,
                ..source(&document, self.checker, options.as_deref())
            };
            let mut analysis;
            (analysis, counts) = self.readers.read(&source, entry.file.size > self.long_file);
            self.readers.with(|worker| {
                worker.delta.add_file(&counts);
                analysis.parts.iter_mut().for_each(|part| part.drop_settled(&worker.delta));
            });
            let summary = TextSummary::new(&document, &analysis, options.as_deref());
            entry.analysis = entry.is_wanted.then_some(analysis);
            summary
        });
        entry.record = Some(Record::new(self.cache, entry.file, text, &counts));
    }

    fn check(&self, entry: &mut Entry, changes: &Changes) {
        let Some(record) = &mut entry.record else { return };
        if let Some(findings) = self.cache.and_then(|cache| cache.findings(record, changes)) {
            entry.findings = findings;
            return;
        }
        let (path, mut reads) = (&entry.file.path, Vec::new());
        let known = entry.analysis.take().zip(record.text.as_ref().ok().copied()).and_then(|(mut it, text)| {
            // Any rule that consulted the counts did so before they were complete.
            it.invalidate(&Changes::total());
            (!it.parts.iter().any(Part::needs_text)).then_some((it, text))
        });
        let mut findings = Vec::new();
        if record.text.is_ok() {
            let checked = match self.request.second_opinion {
                Some(ask) => self.ask_about(entry.file, known.map(|(_, summary)| summary), ask).transpose(),
                None => Some(self.check_text(entry.file, known)),
            };
            // Whoever gave a second opinion that failed knows why, and tells the user.
            let Some(checked) = checked else { return };
            record.text = checked.map(|checked| {
                (findings, reads) = (checked.1, checked.2);
                checked.0
            });
        }
        let (name_findings, name_reads) = evidence::record_if(self.cache.is_some(), || {
            if text::is_generated_name(path) {
                Vec::new()
            } else {
                check_name(self.checker, self.request.settings, path)
            }
        });
        entry.findings = [findings, name_findings];
        if let Some(cache) = self.cache {
            reads.extend(name_reads);
            cache.keep_findings(record, &entry.findings, reads);
        }
    }

    /// Like [`Self::check_text`], by a second opinion; `None` if that fails.
    fn ask_about(
        &self,
        file: &File,
        known: Option<TextSummary>,
        ask: SecondOpinion,
    ) -> Result<Option<Checked>, Unread> {
        let (document, options) =
            (read(self.request.settings, &file.path)?, self.request.settings.options(Some(&file.path)));
        let summary = known.filter(|summary| summary.describes(&document.text)).unwrap_or_else(|| {
            let (analysis, _) = self.readers.read(&source(&document, self.checker, Some(&options)), false);
            TextSummary::new(&document, &analysis, Some(&options))
        });
        let (findings, reads) = evidence::record_if(self.cache.is_some(), || ask(self.checker, &document, &options));
        Ok(findings.map(|findings| (summary, findings, reads)))
    }

    /// The findings in a file, and their evidence. The text of a `known` file is read only if it has decisions.
    fn check_text(&self, file: &File, known: Option<(Analysis, TextSummary)>) -> Result<Checked, Unread> {
        let (options, records) = (self.request.settings.options(Some(&file.path)), self.cache.is_some());
        let decided = known.map(|(analysis, text)| (decide(&analysis, self.checker, &options, records), text));
        if let Some(((decisions, reads), summary)) = &decided
            && decisions.is_empty()
        {
            return Ok((*summary, Vec::new(), reads.clone()));
        }
        let document = read(self.request.settings, &file.path)?;
        let ((decisions, reads), summary) = match decided {
            Some((decided, summary)) if summary.describes(&document.text) => (decided, summary),
            _ => {
                let source = source(&document, self.checker, Some(&options));
                let (analysis, _) = self.readers.read(&source, file.size > self.long_file);
                (
                    decide(&analysis, self.checker, &options, records),
                    TextSummary::new(&document, &analysis, Some(&options)),
                )
            }
        };
        Ok((summary, self.checker.findings_from(decisions, &document.text, document.format, &options), reads))
    }
}

/// A text that is not counted, to be judged by the checker as it is.
fn source<'a>(document: &'a Document, checker: &'a Checker, options: Option<&'a Options>) -> Source<'a> {
    let Document { text, format, .. } = document;
    Source { text, format: *format, checker, options, counts: false, part_bytes: PART_BYTES }
}

/// Classifies the parts side by side. With `records`, it also gives their evidence.
fn decide(analysis: &Analysis, checker: &Checker, options: &Options, records: bool) -> (Vec<Decision>, Vec<Key>) {
    let (profile, span) = (analysis.profile(), tracing::Span::current());
    let decide_part = |part: &Part| {
        let _span = span.enter();
        evidence::record_if(records, || part.decide_once(checker, options, profile))
    };
    let (decisions, reads): (Vec<_>, Vec<_>) = analysis.parts.par_iter().with_max_len(1).map(decide_part).unzip();
    (decisions.into_iter().flatten().collect(), reads.concat())
}
