//! `spelt suggest`.

use std::io::{self, BufRead, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::SystemTime;

use super::console::{self, counted, printable};
use super::{FAILURE, paths};
use crate::check::{Checker, Counts, Explanation, Finding, IncrementalChecker, Kind, Options, Unknowns, fold};
use crate::text::{Blocks, Format, Word};
use crate::workspace::index::{CacheUse, Request, check_files};
use crate::workspace::{Limits, Settings, Sources, find_root, list};

/// A larger workspace would keep the user waiting, so it is not learned.
const LEARNED: Limits = Limits { entries: 50_000, bytes: 256 << 20 };

#[derive(clap::Args)]
pub struct Args {
    /// A word or a phrase; without one, spelt prompts until `exit` or the end of input
    text: Vec<String>,
    /// Show what the context, the slip and the workspace each contributed, and why each other word is let pass
    #[arg(long)]
    explain: bool,
    /// Use a model made by `spelt train`
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
}

struct Adviser {
    checker: Checker,
    options: Arc<Options>,
    explains: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (here, started) = (paths::here()?, SystemTime::now());
    let root = Some(paths::root_of(&here, &here));
    let settings =
        Settings::load(Sources { root, model: args.model, unknowns: Unknowns::Everywhere, ..Sources::default() });
    settings.problems().iter().for_each(|problem| console::problem(problem, &here));
    if settings.problems().iter().any(|problem| problem.is_error()) {
        return Ok(ExitCode::from(FAILURE));
    }
    let learned = find_root(&here).and_then(|root| learn(&settings, root, started));
    let adviser = Adviser {
        checker: learned.unwrap_or_else(|| Checker::new(settings.model(), Counts::default())),
        options: settings.options(None),
        explains: args.explain,
    };
    let mut out = io::stdout().lock();
    if !args.text.is_empty() {
        adviser.advise(&args.text.join(" "), &mut out)?;
        return Ok(ExitCode::SUCCESS);
    }
    let prompts = io::stdin().is_terminal();
    if prompts {
        console::say("Type a word or a phrase, or `exit` to leave.");
    }
    let mut lines = io::stdin().lock().split(b'\n');
    loop {
        if prompts {
            write!(out, "> ").and_then(|()| out.flush())?;
        }
        let Some(line) = lines.next().transpose()? else { return Ok(ExitCode::SUCCESS) };
        match encoding_rs::UTF_8.decode(&line).0.trim() {
            "exit" => return Ok(ExitCode::SUCCESS),
            "" => {}
            text => adviser.advise(text, &mut out)?,
        }
    }
}

/// A checker with the counts of the workspace, from its cache where it has one.
fn learn(settings: &Settings, root: PathBuf, started: SystemTime) -> Option<Checker> {
    let listing = list(settings, &[root], &[], LEARNED);
    let cache = Some(CacheUse { started, arguments: None });
    let request = Request {
        settings,
        files: &listing.files,
        is_wanted: &|_| false,
        cache,
        second_opinion: None,
        progress: &|_| {},
    };
    listing.exceeded.is_none().then(|| check_files(&request).checker)
}

impl Adviser {
    fn advise(&self, text: &str, out: &mut impl Write) -> io::Result<()> {
        let mut incremental = IncrementalChecker::new(Format::PLAIN);
        let findings = incremental.update(&self.checker, Arc::new(text.to_owned()), &self.options);
        for finding in &findings {
            let (word, confidence) = (printable(&text[finding.range.clone()]), finding.confidence);
            writeln!(out, "{word}: {} (confidence {confidence:.2})", finding.kind.name())?;
            let explanation = incremental.explain(finding.range.clone());
            if let Some(reason) = explanation
                .as_ref()
                .and_then(|it| it.passed_because)
                .filter(|_| self.explains && finding.kind == Kind::Unknown)
            {
                writeln!(out, "  It is not taken for a slip, since {reason}.")?;
            }
            match explanation.filter(|explanation| agrees(explanation, finding)) {
                Some(explanation) => self.list(&explanation, out)?,
                None if finding.suggestions.is_empty() => writeln!(out, "  no candidates")?,
                None => finding.suggestions.iter().try_for_each(|one| writeln!(out, "  {}", printable(one)))?,
            }
        }
        let is_word = !text.contains(char::is_whitespace);
        if let Some(explanation) = incremental.explain(0..text.len()).filter(|_| is_word && findings.is_empty()) {
            self.pass(&explanation, out)?;
            return self.list(&explanation, out);
        }
        let mut blocks = Blocks::new(Format::PLAIN, text);
        while let Some(block) = blocks.next_block().filter(|_| self.explains) {
            let passed = block.words.iter().map(Word::range);
            let passed =
                passed.filter(|word| !findings.iter().any(|it| it.range.start < word.end && word.start < it.range.end));
            passed.filter_map(|word| incremental.explain(word)).try_for_each(|it| self.pass(&it, out))?;
        }
        if findings.is_empty() { writeln!(out, "No doubtful words.") } else { Ok(()) }
    }

    /// The line for a word that is no finding.
    fn pass(&self, explanation: &Explanation, out: &mut impl Write) -> io::Result<()> {
        let (word, decision) = (printable(&explanation.word), if explanation.known { "correct" } else { "accepted" });
        if !self.explains {
            return writeln!(out, "{word}: {decision}");
        }
        let by_rules = "a setting or a finding beside it accounts for it";
        let is_listed = self.options.accepted.contains(&fold(&explanation.word));
        let reason =
            if is_listed { "it is among the accepted words" } else { explanation.passed_because.unwrap_or(by_rules) };
        writeln!(out, "{word}: {decision}, since {reason}")
    }

    fn list(&self, explanation: &Explanation, out: &mut impl Write) -> io::Result<()> {
        let width = explanation.candidates.iter().map(|one| one.word.chars().count()).fold(9, usize::max);
        if self.explains {
            let (uses, files) =
                (counted(explanation.uses as usize, "time"), counted(explanation.files as usize, "file"));
            writeln!(out, "  The workspace uses it {uses}, in {files}. Contributions are base-10 logarithms.")?;
            writeln!(out, "  {:width$}  probability  context   slip  workspace", "candidate")?;
        }
        for one in &explanation.candidates {
            let (word, probability) = (printable(&one.word), one.probability);
            if self.explains {
                let (context, slip, workspace) = (one.context, one.slip, one.workspace);
                writeln!(out, "  {word:width$}  {probability:11.3}  {context:7.1}  {slip:5.1}  {workspace:+9.1}")?;
            } else {
                writeln!(out, "  {word:width$}  {probability:.3}")?;
            }
        }
        Ok(())
    }
}

/// A finding that comes from a setting or a dictionary has suggestions that the model did not rank.
fn agrees(explanation: &Explanation, finding: &Finding) -> bool {
    let best = explanation.candidates.first().zip(finding.suggestions.first());
    best.is_some_and(|(candidate, suggestion)| candidate.word == suggestion.replace('’', "'"))
}
