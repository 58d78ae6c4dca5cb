//! `--since`, with real git.

use crate::project::{FIXED, NONE, OTHER_TYPO, Project, TYPO, run};

fn repository(files: &[(&str, &str)]) -> Project {
    let project = Project::loose(files);
    project.git(&["init", "--quiet", "--initial-branch", "main"]);
    commit(&project);
    project
}

fn commit(project: &Project) {
    project.git(&["add", "--all"]);
    project.git(&["commit", "--quiet", "--message", "Change"]);
}

#[test]
fn committed_unsaved_and_untracked_changes_are_reported() {
    let project = repository(&[("a.md", TYPO), ("docs/é b.md", TYPO), ("how-to-recieve-mail.md", TYPO)]);
    assert_eq!(project.findings("--since HEAD"), NONE);
    project.write("a.md", [OTHER_TYPO, TYPO].concat());
    commit(&project);
    project.write("docs/é b.md", [TYPO, OTHER_TYPO].concat());
    project.write("two-seperate-files.md", TYPO);
    let expected = [
        "a.md:1:23 seperate",
        "docs/é b.md:2:23 seperate",
        "two-seperate-files.md:0:5 seperate",
        "two-seperate-files.md:1:9 recieve",
    ];
    assert_eq!(project.findings("--since HEAD~1"), expected);
    let below = run(project.command("check --format json --since HEAD").current_dir(project.path("docs")), "");
    assert_eq!(below.findings(), ["é b.md:2:23 seperate"]);
}

#[test]
fn a_fix_touches_changed_lines_only() {
    let project = repository(&[("a.md", OTHER_TYPO)]);
    project.write("a.md", [OTHER_TYPO, TYPO].concat());
    project.spelt("check --fix --since HEAD").exits(0);
    assert_eq!(project.read("a.md"), [OTHER_TYPO, FIXED].concat());
}

#[test]
fn moving_a_file_or_changing_its_line_ends_changes_no_line() {
    let project = repository(&[("old/how-to-recieve-mail.md", TYPO), ("a.md", OTHER_TYPO)]);
    project.git(&["mv", "old", "new"]);
    project.write("a.md", OTHER_TYPO.replace('\n', "\r\n"));
    assert_eq!(project.findings("--since HEAD"), NONE);
}

#[test]
fn what_another_branch_did_since_is_not_this_ones_change() {
    let project = repository(&[("a.md", TYPO)]);
    project.git(&["branch", "topic"]);
    project.write("a.md", FIXED);
    commit(&project);
    project.git(&["switch", "--quiet", "topic"]);
    assert_eq!(project.findings("--since main"), NONE);
}

#[test]
fn a_bad_revision_or_no_repository_is_an_error() {
    let project = repository(&[("a.md", TYPO)]);
    project.spelt("check --since nowhere").exits(2).says("cannot find the revision `nowhere`");
    project.spelt("check --since=--output=written").exits(2).says("cannot find the revision");
    Project::loose(&[]).spelt("check --since HEAD").exits(2).says("needs a git repository");
}

#[test]
#[cfg(unix)]
fn the_repositorys_configuration_runs_nothing() {
    let project = repository(&[("a.md", TYPO), (".gitattributes", "* filter=mark diff=mark\n")]);
    for key in [
        "core.fsmonitor",
        "core.pager",
        "diff.external",
        "diff.mark.textconv",
        "diff.mark.command",
        "filter.mark.clean",
    ] {
        project.git(&["config", key, "touch ran; cat"]);
    }
    project.write("a.md", [TYPO, OTHER_TYPO].concat());
    assert_eq!(project.words("--since HEAD"), ["seperate"]);
    assert!(!project.path("ran").exists());
}
