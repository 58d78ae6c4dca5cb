//! Passing a limit gets a message that names it.

use spelt::internals::text::{MAX_NESTING, MAX_TEXT_BYTES};
use spelt::internals::workspace::{Limits, MAX_DEPTH, MAX_FINDINGS, PathFilter, Settings, list};

use crate::project::{FIXED, Project, TYPO};

#[test]
fn too_large_a_text_is_named_and_a_large_binary_is_not() {
    let large = FIXED.repeat(MAX_TEXT_BYTES / FIXED.len() + 10);
    let project = Project::new(&[("large.txt", &large), ("a.md", TYPO)]);
    std::fs::File::create(project.path("film.bin")).unwrap().set_len(1 << 30).unwrap();
    let message = "large.txt: is larger than the limit of 32 MiB";
    project.spelt("check").exits(1).says(&format!("warning: {message}")).never_says("film");
    project.spelt("check large.txt").exits(2).says(&format!("error: {message}"));
    assert!(project.pipe("check --fix -", &large).exits(2).says("limit of 32 MiB").stdout == large);
}

#[test]
fn findings_past_the_limit_are_counted_but_not_shown() {
    let project =
        Project::new(&[("spelt.toml", "forbidden = { cat = 'dog' }"), ("a.txt", &"A cat. ".repeat(MAX_FINDINGS + 5))]);
    let output = project.json("").says("has 10005 findings").says("the first 10000");
    assert_eq!(output.rows().len(), MAX_FINDINGS);
}

#[test]
fn too_deep_a_folder_is_named() {
    let deepest = "d/".repeat(MAX_DEPTH);
    let project = Project::new(&[(&format!("{deepest}a.md"), TYPO), (&format!("{deepest}d/b.md"), TYPO)]);
    assert_eq!(project.json("").says("limit of 128 nested folders").rows().len(), 1);
}

#[test]
fn too_deep_a_text_is_named() {
    let nested = |depth| format!("{}1{}\n", "`${\n".repeat(depth), "}`\n".repeat(depth));
    let project = Project::new(&[("deep.js", &nested(100)), ("shallow.js", &nested(5))]);
    let message = format!("deep.js: has text nested past the limit of {MAX_NESTING} levels");
    project.spelt("check").exits(0).says(&message).never_says("shallow");
    project.pipe("check --stdin-filename deep.js -", nested(100)).exits(0).says(&message);
}

fn settings(project: &Project) -> Settings {
    Settings::at(project.root.clone())
}

#[test]
fn a_walk_stops_at_its_limits_with_the_shallow_files() {
    let project = Project::new(&[("top.md", TYPO), ("a/1.md", TYPO), ("a/2.md", TYPO), ("a/b/3.md", TYPO)]);
    let list =
        |entries, bytes| list(&settings(&project), std::slice::from_ref(&project.root), &[], Limits { entries, bytes });
    assert_eq!((list(100, 1000).files.len(), list(100, 1000).exceeded), (4, None));
    assert_eq!(
        (list(4, 1000).files.len(), list(4, 1000).exceeded.unwrap().as_str()),
        (3, "more than 4 files and folders")
    );
    assert!(list(100, 10).exceeded.is_some());
}

#[test]
fn the_filter_for_one_path_agrees_with_the_walk() {
    let project = Project::new(&[
        (".gitignore", "/out\n*.log\n"),
        ("a/.gitignore", "!*.log\n"),
        ("spelt.toml", "exclude = ['old/', '!old/b.md']"),
    ]);
    let names = [
        "a.md",
        "a.log",
        "a/a.log",
        "out/a.md",
        "a/out/a.md",
        "old/b.md",
        "in/.git",
        "in/a.md",
        "yarn.lock",
        "cspell.json",
    ];
    names.iter().for_each(|name| project.write(name, "{}"));
    let settings = settings(&project);
    let limits = Limits { entries: 100, bytes: 1000 };
    let listing = list(&settings, std::slice::from_ref(&project.root), &[], limits);
    assert_eq!(listing.nested_roots, [project.path("in")]);
    let mut filter = PathFilter::new(&settings);
    let included: Vec<_> = names.into_iter().filter(|name| filter.includes(&project.path(name), false)).collect();
    let listed: Vec<_> =
        names.into_iter().filter(|name| listing.files.iter().any(|file| file.path == project.path(name))).collect();
    assert_eq!(included, ["a.md", "a/a.log", "a/out/a.md"]);
    assert_eq!(listed, included);
}
