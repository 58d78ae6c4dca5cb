//! The cache of counts must never show in the findings.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use crate::check::{JARGON, jargon_files};
use crate::project::{NONE, Project};

/// A workspace that is large by its bytes, yet quick to read.
fn large_project() -> Project {
    let project = Project::new(&[("notes.md", JARGON)]);
    for index in 0..3 {
        fs::File::create(project.path(&format!("{index}.bin"))).unwrap().set_len(24 << 20).unwrap();
    }
    project
}

fn cached_files(project: &Project) -> Vec<PathBuf> {
    let entries = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    entries(project.path("../cache/spelt/counts")).flat_map(entries).collect()
}

/// The flagged words of the notes, which must be the same with a fresh cache, a used one and none.
#[track_caller]
fn words(project: &Project) -> Vec<String> {
    // Files that have only just changed are not trusted to the cache.
    std::thread::sleep(Duration::from_millis(80));
    let expected = project.json("--unknown --no-cache notes.md");
    for _ in 0..2 {
        assert_eq!(project.json("--unknown notes.md").stdout, expected.stdout);
    }
    expected.field("word")
}

#[test]
fn only_a_large_workspace_is_cached() {
    let (small, large) = (Project::new(&[("notes.md", JARGON)]), large_project());
    small.spelt("check").exits(0);
    large.spelt("check --no-cache").exits(0);
    assert!(cached_files(&small).is_empty() && cached_files(&large).is_empty());
    large.spelt("check").exits(0);
    assert!(!cached_files(&large).is_empty());
}

#[test]
fn additions_edits_and_removals_are_noticed() {
    let (project, files) = (large_project(), jargon_files());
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
    assert!(cached_files(&project).len() < 24, "spent shards are removed");
}

#[test]
fn a_damaged_or_unwritable_cache_changes_nothing() {
    let project = large_project();
    jargon_files().iter().for_each(|(name, text)| project.write(name, text));
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..6 {
        assert_eq!(words(&project), NONE);
        let files = cached_files(&project);
        for file in &files {
            let mut bytes = fs::read(file).unwrap();
            let at = random.usize(..bytes.len().max(1));
            match random.u8(..5) {
                0 => bytes.truncate(at),
                1 => bytes.iter_mut().skip(at).take(1).for_each(|byte| *byte ^= 1),
                2 => bytes = fs::read(random.choice(&files).unwrap()).unwrap(),
                _ => {}
            }
            fs::write(file, bytes).unwrap();
        }
    }
    fs::remove_dir_all(project.path("../cache")).unwrap();
    project.write("../cache", "not a folder");
    assert_eq!(words(&project), NONE);
}
