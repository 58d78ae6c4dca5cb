//! `spelt baseline`, and what a check reports afterwards.

use expect_test::expect;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::json;
use spelt::internals::workspace::baseline::dismiss;

use crate::project::{FIXED, NONE, OTHER_TYPO, Project, TYPO, run, saved_forms};

const FILE: &str = ".spelt-baseline";
const CLEAN: &str = "Nothing is wrong with this line.\n";
const THIRD_TYPO: &str = "This is definately the last step.\n";

fn recorded(files: &[(&str, &str)]) -> Project {
    let project = Project::new(files);
    project.spelt("check").exits(1);
    project.spelt("baseline").exits(0);
    assert_eq!(project.findings(""), NONE);
    project
}

fn entries(project: &Project, mark: &str) -> Vec<String> {
    project.read(FILE).lines().filter(|line| line.split('\t').nth(1) == Some(mark)).map(str::to_owned).collect()
}

#[test]
fn one_command_turns_a_workspace_green_and_a_new_typo_red() {
    let project = Project::new(&[("docs/a.md", TYPO), ("how-to-recieve-mail.md", OTHER_TYPO)]);
    let output = run(project.command("baseline").current_dir(project.path("docs")), "").exits(0);
    assert!(output.stdout.starts_with("Recorded 3 findings in 2 files."), "{}", output.stdout);
    assert_eq!(project.findings(""), NONE);
    assert_eq!(project.words("--no-baseline").len(), 3);
    project.write("docs/a.md", [TYPO, THIRD_TYPO].concat());
    assert_eq!(project.findings(""), ["docs/a.md:2:9 definately"]);
}

/// Every later release has to read this.
#[test]
fn format_1_is_written_and_read() {
    let project =
        recorded(&[("spelt.toml", "forbidden.utilize = 'use'"), ("utilize 100%.md", "# Use\n\nWe utilize it.\n")]);
    expect![[r#"
        # spelt baseline, format 1
        utilize 100%25.md	file	0a37c277 b3cc5e4e
        utilize 100%25.md	found	utilize	use | we _ it
        utilize 100%25.md	name	utilize
    "#]]
    .assert_eq(&project.read(FILE));
}

#[test]
fn entries_survive_moves_edits_and_new_line_ends() {
    let text = [CLEAN, TYPO, "\n", OTHER_TYPO].concat();
    let project = recorded(&[("a.md", &text)]);
    for changed in [
        [OTHER_TYPO, "\n# New\n\nMore text.\n\n", TYPO].concat(),
        text.replace("We will recieve the message.", "- Today we shall recieve the message, too."),
        text.replace("recieve ", "recieve\n").replace("line.\n", "line. "),
    ] {
        project.write("a.md", &changed);
        assert_eq!(project.findings(""), NONE, "{changed}");
    }
    let baseline = project.read(FILE);
    for ((form, text), (_, baseline)) in saved_forms(&text).into_iter().zip(saved_forms(&baseline)) {
        project.write("a.md", text);
        project.write(FILE, baseline);
        assert_eq!(project.findings(""), NONE, "{form}");
    }
}

#[test]
fn any_order_of_the_same_lines_stays_green() {
    let lines = [TYPO, OTHER_TYPO, THIRD_TYPO, CLEAN, "\n", TYPO, "# A heading\n"];
    let project = recorded(&[("a.md", &lines.concat())]);
    let config = Config { cases: 8, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let shuffled = TestRunner::new(config).run(&Just(lines.to_vec()).prop_shuffle(), |lines| {
        project.write("a.md", lines.concat());
        prop_assert_eq!(project.findings(""), NONE);
        Ok(())
    });
    shuffled.unwrap();
}

#[test]
fn a_new_copy_of_an_old_typo_is_new() {
    let project = recorded(&[("a.md", &[CLEAN, TYPO].concat())]);
    project.write("a.md", [TYPO, "\nSome other words.\n\n", CLEAN, TYPO].concat());
    assert_eq!(project.findings(""), ["a.md:1:9 recieve"]);
    project.write("a.md", [CLEAN, TYPO].concat());
    project.write("b.md", [CLEAN, TYPO].concat());
    assert_eq!(project.flagged(""), ["b.md"]);
    project.write("a.md", [CLEAN, FIXED, "\nCustomers usually recieve their parcels on time.\n"].concat());
    assert_eq!(project.flagged(""), ["a.md", "b.md"]);
}

#[test]
fn a_renamed_file_keeps_its_entries_but_lends_them_to_no_other() {
    let text = ["# Mail\n\n", CLEAN, TYPO, "That is all.\n"].concat();
    let project = recorded(&[("old/recieve-mail.md", &text)]);
    std::fs::remove_dir_all(project.path("old")).unwrap();
    project.write("new/recieve-mail.md", [&text, "One more line.\n"].concat());
    project.write("other.md", ["# Other\n\n", TYPO].concat());
    assert_eq!(project.flagged(""), ["other.md"]);
    project.spelt("baseline --prune").exits(0);
    assert!(!project.read(FILE).contains("old/"));
    assert_eq!(project.flagged(""), ["other.md"]);
}

#[test]
fn unchanged_text_stays_green_when_the_counts_move() {
    let uses: String = (0..30).map(|index| format!("def recieve_{index}(recieve):\n    return recieve\n")).collect();
    let project = Project::new(&[
        ("a.md", OTHER_TYPO),
        ("use.py", "x = recieve_1(1)\ndef recieve_all(): pass\n"),
        ("lib.py", &uses),
    ]);
    project.spelt("baseline").exits(0);
    let before = project.flagged("--no-baseline use.py").len();
    std::fs::remove_file(project.path("lib.py")).unwrap();
    assert!(project.flagged("--no-baseline use.py").len() > before);
    assert_eq!(project.findings(""), NONE);
}

#[test]
fn pruning_drops_what_is_fixed_and_adds_nothing() {
    let project = recorded(&[("a.md", &[TYPO, OTHER_TYPO].concat()), ("b.md", TYPO)]);
    std::fs::remove_file(project.path("b.md")).unwrap();
    project.write("a.md", [FIXED, OTHER_TYPO, THIRD_TYPO].concat());
    assert!(project.spelt("baseline --prune").exits(0).stdout.starts_with("Stale entries dropped"));
    assert_eq!(entries(&project, "found").len(), 1);
    assert_eq!(project.words(""), ["definately"]);
}

#[test]
fn a_dismissal_is_for_one_finding_and_outlives_a_new_baseline() {
    let text = [TYPO, "\nCustomers usually recieve their parcels on time.\n"].concat();
    let project = Project::new(&[("a.md", &text)]);
    let second = text.rfind("recieve").unwrap();
    dismiss(&project.root, &project.path("a.md"), &text, second..second + 7).unwrap();
    assert_eq!(project.findings(""), ["a.md:1:9 recieve"]);
    project.write(".spelt-words.txt", "recieve\n");
    project.spelt("baseline").exits(0);
    assert_eq!(entries(&project, "right").len(), 1);
}

#[test]
fn a_notebook_cell_is_dismissed_by_its_own_text() {
    let cell = json!({ "cell_type": "markdown", "source": ["# Mail\n", "We will recieve the message."] });
    let notebook = format!("{:#}", json!({ "cells": [cell] }));
    let project = Project::new(&[("a.ipynb", &notebook)]);
    assert_eq!(project.words(""), ["recieve"]);
    dismiss(&project.root, &project.path("a.ipynb"), "# Mail\nWe will recieve the message.", 15..22).unwrap();
    assert_eq!(project.words(""), NONE);
}

#[test]
fn the_users_own_words_do_not_leave_others_red() {
    let project = Project::new(&[("a.md", TYPO), ("../config/spelt/words.txt", "recieve\n")]);
    project.spelt("baseline").exits(0);
    project.write("../config/spelt/words.txt", "");
    assert_eq!(project.findings(""), NONE);
}

#[test]
fn each_nested_workspace_with_findings_gets_its_own() {
    let project = recorded(&[("one/spelt.toml", ""), ("one/a.md", TYPO), ("two/spelt.toml", ""), ("two/a.md", CLEAN)]);
    assert_eq!(["one", "two"].map(|root| project.path(root).join(FILE).exists()), [true, false]);
}

#[test]
fn two_branches_merge_their_entries() {
    let project = Project::loose(&[("a.md", TYPO), ("m.md", TYPO), ("z.md", TYPO)]);
    project.git(&["init", "--quiet", "--initial-branch", "main"]);
    let commit = |name: &str, text: &str| {
        project.write(name, text);
        project.spelt("baseline").exits(0);
        project.git(&["add", "--all"]);
        project.git(&["commit", "--quiet", "--message", "Change"]);
    };
    commit("a.md", TYPO);
    project.git(&["branch", "topic"]);
    commit("b.md", OTHER_TYPO);
    project.git(&["switch", "--quiet", "topic"]);
    commit("y.md", THIRD_TYPO);
    project.git(&["merge", "--quiet", "--no-edit", "main"]);
    assert_eq!(project.findings(""), NONE);
}

#[test]
fn a_damaged_or_newer_baseline_is_an_error_and_loses_nothing() {
    let project = recorded(&[("a.md", TYPO)]);
    project.write(FILE, project.read(FILE).replacen('\n', "\n<<<<<<< HEAD\n", 1));
    project.spelt("check").exits(2).says(".spelt-baseline:2: is not an entry");
    project.spelt("check --no-baseline").exits(1);
    project.spelt("baseline").exits(0);
    assert_eq!(project.findings(""), NONE);
    for (text, message) in [("# spelt baseline, format 2\n", "needs a newer spelt"), ("My notes\n", "does not begin")] {
        project.write(FILE, text);
        project.spelt("baseline").exits(2).says(message);
        assert_eq!(project.read(FILE), text);
    }
}

#[test]
#[cfg(unix)]
fn a_link_out_of_the_workspace_is_not_written() {
    let project = Project::new(&[("a.md", TYPO), ("../private.txt", "")]);
    std::os::unix::fs::symlink("../private.txt", project.path(FILE)).unwrap();
    project.spelt("baseline").exits(2).says("leads outside the workspace");
    assert_eq!(project.read("../private.txt"), "");
}

#[test]
fn unused_words_and_comments_are_listed() {
    let code = "# spelt:ignore seperate, occured\n# Keep the files in seperate folders.\n\
        x = 1  # spelt:ignore-line\n# This is definately so. spelt:ignore-line\n# spelt:off\n";
    let project = Project::new(&[
        ("spelt.toml", "words = [\n  'recieve',\n  'zorblat',\n]"),
        (".spelt-words.txt", "# Ours\nfrobnicate\nqwerzuiop\n"),
        ("cspell.json", r#"{ "words": ["theirs"] }"#),
        ("a.md", &[TYPO, "The qwerzuiop is here.\n"].concat()),
        ("b.py", code),
    ]);
    expect![[r#"
        spelt.toml:3: nothing needs the accepted word `zorblat`
        .spelt-words.txt:2: nothing needs the accepted word `frobnicate`
        b.py:1: nothing needs `occured` in this `spelt:ignore`
        b.py:3: nothing needs this `spelt:ignore-line`
        b.py:5: nothing needs this `spelt:off`
    "#]]
    .assert_eq(&project.spelt("baseline --unused").exits(1).stdout);
    assert!(!project.path(FILE).exists());
}
