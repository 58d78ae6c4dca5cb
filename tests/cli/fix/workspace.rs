//! What the rest of a workspace says about a fix.

use crate::project::{FIXED, Project, TYPO};

/// Whether `--fix` corrects `name`, once JSON and `--diff` are seen to agree with it.
#[track_caller]
fn is_fixed(project: &Project, name: &str) -> bool {
    let old = project.read(name);
    let is_safe = project.json(name).rows().iter().any(|row| row["safe"] == true);
    let is_in_diff = project.spelt(&format!("check --diff {name}")).stdout.contains("receive");
    project.spelt(&format!("check --fix {name}"));
    let is_fixed = project.read(name) != old;
    assert_eq!([is_safe, is_in_diff], [is_fixed; 2], "{name}");
    is_fixed
}

#[test]
fn a_spelling_that_anything_else_has_outside_prose_stays() {
    for other in [
        ("b.md", "See [this](a.md#we-will-recieve-the-message).\n"),
        ("b.rst", "See :ref:`recieve`.\n"),
        ("b.py", "assert 'will\\nrecieve' in page\n"),
        ("b.js", "onRecieveMessage();\n"),
        ("b.json", "{\"RECIEVE\": 1}\n"),
        ("b.po", "msgid \"We will recieve the message.\"\nmsgstr \"\"\n"),
        ("tests/golden/page.md", TYPO),
        ("old/b.py", "recieve()\n"),
        ("how-to-recieve.png", "\0"),
    ] {
        let project = Project::new(&[("a.md", TYPO), ("spelt.toml", "exclude = ['old']"), other]);
        assert!(!is_fixed(&project, "a.md"), "{other:?}");
    }
}

#[test]
fn the_same_slip_in_prose_a_longer_word_or_an_ignored_file_holds_nothing_back() {
    for other in [("b.md", TYPO), ("vendor/b.md", TYPO), ("b.py", "x = 'reciever'\n"), ("build/a.json", "\"recieve\"")]
    {
        let project = Project::new(&[("a.md", TYPO), (".gitignore", "build\n"), other]);
        assert!(is_fixed(&project, "a.md"), "{other:?}");
    }
}

#[test]
fn a_saved_report_holds_nothing_back() {
    let project = Project::new(&[("a.md", TYPO)]);
    project.write("report.json", project.json("").stdout);
    assert!(is_fixed(&project, "a.md"));
}

#[test]
fn only_the_projects_own_writing_is_fixed() {
    let comment = format!("# {TYPO}");
    for name in [
        "third_party/lib/a.py",
        "app/migrations/0001_initial.py",
        "src/__snapshots__/a.py",
        "tests/data/a.py",
        "tests/parser/input.py",
        "a.expected.py",
        "build/a.py",
        "signed.py",
    ] {
        let project = Project::new(&[(name, &comment), (".gitignore", "build\n"), ("signed.py.asc", "")]);
        assert!(!is_fixed(&project, name), "{name}");
    }
    for name in ["LICENSE-MIT.txt", "AUTHORS.md", "tests/reply.txt"] {
        assert!(!is_fixed(&Project::new(&[(name, TYPO)]), name), "{name}");
    }
    for name in ["src/snapshot.py", "tests/parser/test_input.py", "tests/conftest.py"] {
        assert!(is_fixed(&Project::new(&[(name, &comment)]), name), "{name}");
    }
}

#[test]
fn folders_above_the_root_do_not_count() {
    let project = Project::loose(&[("vendor/fixtures/own/a.md", TYPO), ("vendor/fixtures/own/spelt.toml", "")]);
    project.spelt("check --fix vendor/fixtures/own").exits(0);
    assert_eq!(project.read("vendor/fixtures/own/a.md"), FIXED);
}

#[test]
fn a_folder_under_another_licence_was_copied_in() {
    let licences = [("LICENSE", "Ours, 2020.\n"), ("own/LICENSE", "Ours, 2021.\r\n"), ("lib/COPYING", "Theirs.\n")];
    let project = Project::new(&[&licences[..], &[("own/a.md", TYPO), ("lib/docs/a.md", TYPO)]].concat());
    assert_eq!([is_fixed(&project, "own/a.md"), is_fixed(&project, "lib/docs/a.md")], [true, false]);
}
