//! The saved index must never show in the findings.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use crate::check::{JARGON, jargon_files};
use crate::project::{FIXED, NONE, OTHER_TYPO, Project, TYPO};

fn cached_files(project: &Project) -> Vec<PathBuf> {
    let entries = fs::read_dir(project.path("../cache/spelt/index")).into_iter().flatten();
    entries.map(|entry| entry.unwrap().path()).collect()
}

/// Files that have only just changed are not trusted to the cache.
fn let_files_settle() {
    std::thread::sleep(Duration::from_millis(80));
}

/// The flagged words of the notes, which must be the same with a fresh cache, a used one and none.
#[track_caller]
fn words(project: &Project) -> Vec<String> {
    let_files_settle();
    let expected = project.json("--unknown --no-cache notes.md");
    for _ in 0..2 {
        assert_eq!(project.json("--unknown notes.md").stdout, expected.stdout);
    }
    expected.field("word")
}

#[test]
fn every_marked_workspace_is_cached_in_one_private_file() {
    let (loose, marked) = (Project::loose(&[("notes.md", JARGON)]), Project::new(&[("notes.md", JARGON)]));
    loose.spelt("check").exits(0);
    marked.spelt("check --no-cache").exits(0);
    assert!(cached_files(&loose).is_empty() && cached_files(&marked).is_empty());
    marked.spelt("check").exits(0);
    let [file] = &cached_files(&marked)[..] else { panic!("one file for one workspace") };
    #[cfg(unix)]
    for path in [file.as_path(), file.parent().unwrap()] {
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o077, 0);
    }
    assert!(!String::from_utf8_lossy(&fs::read(file).unwrap()).contains("Start the"));
}

#[test]
fn a_cache_that_is_unused_or_abandoned_is_removed() {
    let project = Project::new(&[("notes.md", JARGON)]);
    for (name, days) in [("unused", 31), ("recent", 2), (".tmp-abandoned", 1)] {
        let name = format!("../cache/spelt/index/{name}");
        project.write(&name, "words");
        let then = std::time::SystemTime::now() - Duration::from_secs(days * 24 * 3600);
        fs::File::options().write(true).open(project.path(&name)).unwrap().set_modified(then).unwrap();
    }
    project.spelt("check").exits(0);
    let left = cached_files(&project);
    assert!(left.len() == 2 && left.iter().any(|path| path.ends_with("recent")), "{left:?}");
}

#[test]
fn saved_findings_follow_the_settings_and_the_arguments() {
    let project = Project::new(&[("a.md", TYPO), ("b.md", OTHER_TYPO), ("notes.md", JARGON)]);
    let words = |args: &str| {
        let_files_settle();
        let first = project.words(args);
        assert_eq!(project.words(args), first);
        first
    };
    assert_eq!(words(""), ["recieve", "seperate"]);
    assert_eq!(words("--unknown"), ["recieve", "seperate", "zorblat"]);
    project.write(".spelt-words.txt", "recieve\n");
    assert_eq!(words(""), ["seperate"]);
    project.write("../config/spelt/spelt.toml", "forbidden = { message = [] }\n");
    assert_eq!(words(""), ["message", "seperate"]);
}

/// The workspace is large beside each change, so the cache is not saved again but caught up with.
#[test]
fn a_change_to_one_file_reaches_the_saved_findings_of_another() {
    // Its own unknown words keep the workspace's share of them steady.
    let long = format!("{FIXED}\n").repeat(30) + "Ask the flurble.\n\n";
    let project =
        Project::new(&[("notes.md", JARGON), ("long.md", &long.repeat(100)), (".spelt-words.txt", "flurble")]);
    let words = || {
        let_files_settle();
        project.words("--unknown")
    };
    assert_eq!(words(), ["zorblat"]);
    let saved = fs::read(&cached_files(&project)[0]).unwrap();
    project.write("lib.rs", "fn zorblat(zorblat: Zorblat) -> Zorblat { zorblat }\n");
    assert_eq!(words(), NONE);
    fs::remove_file(project.path("lib.rs")).unwrap();
    assert_eq!(words(), ["zorblat"]);
    assert!(fs::read(&cached_files(&project)[0]).unwrap() == saved);
}

#[test]
fn additions_edits_and_removals_are_noticed() {
    let (project, files) = (Project::new(&[("notes.md", JARGON)]), jargon_files());
    assert_eq!(words(&project), ["zorblat"]);
    for (name, text) in &files {
        project.write(name, text);
        words(&project);
    }
    assert_eq!(words(&project), NONE);
    for (name, text) in &files[..4] {
        // The same size and modification time.
        let modified = fs::metadata(project.path(name)).unwrap().modified().unwrap();
        project.write(name, text.replace("orblat", "urplex"));
        if cfg!(unix) {
            fs::File::open(project.path(name)).unwrap().set_modified(modified).unwrap();
        }
        words(&project);
    }
    files[4..].iter().for_each(|(name, _)| fs::remove_file(project.path(name)).unwrap());
    assert_eq!(words(&project), ["zorblat"]);
    assert_eq!(project.json("--unknown").stdout, project.json("--unknown --no-cache").stdout);
    assert!(cached_files(&project).len() == 1, "no temporary file is left");
}

#[test]
fn a_damaged_or_unwritable_cache_changes_nothing() {
    let project = Project::new(&[("notes.md", JARGON)]);
    jargon_files().iter().for_each(|(name, text)| project.write(name, text));
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..12 {
        assert_eq!(words(&project), NONE);
        let files = cached_files(&project);
        for file in &files {
            let mut bytes = fs::read(file).unwrap();
            let at = random.usize(..bytes.len().max(1));
            match random.u8(..3) {
                0 => bytes.truncate(at),
                _ => bytes.iter_mut().skip(at).take(1).for_each(|byte| *byte ^= 1),
            }
            fs::write(file, bytes).unwrap();
        }
    }
    fs::remove_dir_all(project.path("../cache")).unwrap();
    project.write("../cache", "not a folder");
    assert_eq!(words(&project), NONE);
}
