//! An index that is updated file by file must always give the findings of a fresh check.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use spelt::internals::check::{Checker, Finding, Kind, Learner};
use spelt::internals::workspace::index::{Request, check_files};
use spelt::internals::workspace::{Index, Limits, Settings, list};
use tempfile::TempDir;

use crate::accuracy::{TEXTS, planted};

const LIMITS: Limits = Limits { entries: 1000, bytes: u64::MAX };

/// Sentences that make jargon, use it, misspell it, and make or break bigrams and declarations.
const LINES: [&str; 8] = [
    "Each worker owns one quarble, and drains the quarble when it is full.\n\n",
    "Start the quarlbe first.\n\n",
    "We will recieve the message form the server.\n\n",
    "def drain_quarble(quarble):\n    return quarble\n\n",
    "Call `drain_quarlbe` before you choose a colour.\n\n",
    "```\n",
    "The reply is short.\n\n",
    "Le serveur envoie une réponse après chaque demande.\n\n",
];

/// The index calls no fix safe.
fn as_shown(findings: Vec<Finding>) -> Vec<Finding> {
    findings.into_iter().map(|finding| Finding { safe: false, ..finding }).collect()
}

/// A folder with an index of it, and the findings that an editor would be showing.
struct Watched {
    _scratch: TempDir,
    root: PathBuf,
    index: Index,
    shown: BTreeMap<PathBuf, Vec<Finding>>,
}

impl Watched {
    fn new(settings: &str) -> Self {
        let scratch = TempDir::new().unwrap();
        let root = spelt::internals::workspace::real_path(scratch.path()).unwrap();
        fs::write(root.join("spelt.toml"), settings).unwrap();
        let index = Index::new(Arc::new(Settings::at(root.clone())));
        let mut watched = Self { _scratch: scratch, root, index, shown: BTreeMap::new() };
        TEXTS.iter().for_each(|(name, marked)| _ = watched.save(name, Some(&planted(marked).0)));
        watched
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.root.join(name)).unwrap_or_default()
    }

    /// Writes or deletes a file. Returns whether the checker is new, and the files that were checked again.
    fn save(&mut self, name: &str, text: Option<&str>) -> (bool, Vec<Arc<Path>>) {
        let path = self.root.join(name);
        _ = text.map_or_else(|| fs::remove_file(&path), |text| fs::write(&path, text));
        self.index.read(&path);
        self.shown.retain(|path, _| self.index.contains(path));
        (self.index.commit(), self.check_stale())
    }

    fn check_stale(&mut self) -> Vec<Arc<Path>> {
        let stale = self.index.stale();
        for path in &stale {
            self.shown.insert(path.to_path_buf(), self.index.check(path).unwrap().findings);
        }
        stale
    }

    #[track_caller]
    fn assert_fresh(&self) {
        let settings = Settings::at(self.root.clone());
        let files = list(&settings, std::slice::from_ref(&self.root), &[], LIMITS).files;
        let request = Request {
            settings: &settings,
            files: &files,
            is_wanted: &|_| true,
            cache: None,
            second_opinion: None,
            progress: &|_| {},
        };
        let fresh =
            check_files(&request).files.into_iter().map(|checked| (checked.file.path, as_shown(checked.findings)));
        assert_eq!(self.shown, fresh.collect());
    }
}

#[test]
fn random_changes_leave_the_findings_of_a_fresh_check() {
    let mut random = fastrand::Rng::with_seed(11);
    for settings in ["", "language = \"en-US\"\nforbidden = { reply = \"answer\" }"] {
        let mut watched = Watched::new(settings);
        for _ in 0..16 {
            let name = random.choice(["guide.md", "notes.md", "notes.txt", "tool.py"]).unwrap();
            let mut text = watched.text(name);
            let at = text.floor_char_boundary(random.usize(..=text.len()));
            match random.u8(..8) {
                0 => text.replace_range(at..text.floor_char_boundary(at + 60), ""),
                1 => text.insert_str(at, random.choice(LINES).unwrap()),
                _ => text.push_str(random.choice(LINES).unwrap()),
            }
            watched.save(name, (random.u8(..10) > 0).then_some(&text));
            watched.assert_fresh();
        }
    }
}

#[test]
fn a_long_file_is_updated_in_parts() {
    let (mut watched, mut random) = (Watched::new(""), fastrand::Rng::with_seed(5));
    let filler = format!("{}{}", LINES[6], " ".repeat(400) + "\n\n");
    let mut text: String = (0..200).map(|at| if at % 20 == 0 { LINES[at / 20 % 5] } else { &filler }).collect();
    for _ in 0..6 {
        let at = text.floor_char_boundary(random.usize(..=text.len()));
        text.replace_range(at..text.floor_char_boundary(at + random.usize(..5000)), random.choice(LINES).unwrap());
        text.push_str(&filler.repeat(5));
        watched.save("log.md", Some(&text));
        watched.assert_fresh();

        let mut learner = Learner::new(watched.index.checker().model());
        let documents = watched.shown.keys().filter_map(|path| watched.index.document(path));
        documents.for_each(|document| learner.count(&document.text, document.format));
        let (checker, path) = (watched.index.checker(), watched.root.join("log.md"));
        let whole = Checker::new(checker.model().clone(), learner.finish());
        let format = watched.index.document(&path).unwrap().format;
        assert_eq!(watched.shown[&path], as_shown(whole.check(&text, format, &Default::default())));
    }
}

#[test]
fn a_save_that_changes_no_word_checks_no_other_file() {
    let mut watched = Watched::new("");
    let (is_new, checked) = watched.save("essay.txt", Some(&format!("\n\n{}", watched.text("essay.txt"))));
    assert!(!is_new);
    assert_eq!(checked, [watched.root.join("essay.txt").into()]);
    watched.assert_fresh();
}

#[test]
fn a_new_word_checks_only_the_files_that_asked_about_it() {
    let mut watched = Watched::new("");
    watched.save("asks.md", Some(LINES[1]));
    watched.save("uses.md", Some("Quarble.\n\nQuarble.\n"));
    let (is_new, checked) = watched.save("uses.md", Some("Quarble.\n\nQuarble.\n\nQuarble.\n"));
    assert!(is_new);
    assert_eq!(checked, ["uses.md", "asks.md"].map(|name| watched.root.join(name).into()));
    watched.assert_fresh();
}

#[test]
fn new_settings_reach_every_file() {
    let mut watched = Watched::new("");
    for settings in ["forbidden = { the = \"a\" }", "kinds = [\"misspelling\"]", "sensitivity = \"high\"", ""] {
        let before = watched.shown.clone();
        fs::write(watched.root.join("spelt.toml"), settings).unwrap();
        watched.index.set_settings(Arc::new(Settings::at(watched.root.clone())));
        watched.check_stale();
        watched.assert_fresh();
        assert!(settings.is_empty() || watched.shown != before);
    }
}

#[test]
fn turning_wrong_words_off_changes_no_misspelling() {
    let misspellings = |settings| {
        let findings = Watched::new(settings).shown.into_values().flatten();
        findings.filter(|finding| finding.kind == Kind::Misspelling).collect::<Vec<_>>()
    };
    let all = misspellings("");
    assert!(!all.is_empty());
    assert_eq!(misspellings("kinds = [\"misspelling\"]"), all);
}
