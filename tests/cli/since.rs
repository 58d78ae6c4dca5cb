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
fn a_name_that_the_disk_spells_otherwise_is_the_same_file() {
    let project = repository(&[("caf\u{e9}.md", TYPO), ("README.md", TYPO)]);
    project.git(&["config", "core.ignorecase", "true"]);
    for (stored, on_disk) in [("caf\u{e9}.md", "cafe\u{301}.md"), ("README.md", "Readme.md")] {
        std::fs::rename(project.path(stored), project.path(on_disk)).unwrap();
        project.write(on_disk, [TYPO, OTHER_TYPO].concat());
    }
    assert_eq!(project.words("--since HEAD"), ["seperate"; 2]);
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

#[test]
fn a_shallow_clone_without_the_fork_point_says_how_to_fetch() {
    let project = repository(&[("a.md", TYPO)]);
    project.git(&["branch", "topic"]);
    for branch in ["main", "topic"] {
        project.git(&["switch", "--quiet", branch]);
        project.write(&format!("{branch}.md"), OTHER_TYPO);
        commit(&project);
    }
    project.git(&["clone", "--quiet", "--no-local", "--depth", "1", "--no-single-branch", ".", "../clone"]);
    let check =
        || run(project.command("check --format json --since origin/main").current_dir(project.path("../clone")), "");
    check().exits(2).says("git fetch --unshallow");
    project.git(&["-C", "../clone", "fetch", "--quiet", "--unshallow"]);
    assert_eq!(check().field("path"), ["topic.md"]);
}

#[test]
fn staged_lines_are_checked_as_they_would_be_committed() {
    let project = repository(&[("a.md", OTHER_TYPO), ("b.md", OTHER_TYPO)]);
    project.write("a.md", [OTHER_TYPO, TYPO].concat());
    project.git(&["add", "a.md"]);
    project.write("b.md", TYPO);
    project.write("recieve-mail.md", TYPO);
    assert_eq!(project.findings("--staged"), ["a.md:2:9 recieve"]);
    project.write("a.md", [OTHER_TYPO, FIXED, "This is definately not staged.\n"].concat());
    let saved = project.read("a.md");
    assert_eq!(project.findings("--staged --fix"), ["a.md:2:9 recieve"]);
    assert_eq!(project.read("a.md"), saved);
}

#[cfg(unix)]
fn install_hook(project: &Project, name: &str, args: &str) {
    let path = format!(".git/hooks/{name}");
    project.write(&path, format!("#!/bin/sh\nexec '{}' check --format short {args}\n", crate::binary::path()));
    std::fs::set_permissions(project.path(&path), std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    project.git(&["config", "user.name", "test"]);
    project.git(&["config", "user.email", "test@example.invalid"]);
}

#[test]
#[cfg(unix)]
fn a_hook_blocks_only_the_lines_that_a_commit_or_merge_adds() {
    let project = Project::loose(&[("a.md", TYPO)]);
    project.git(&["init", "--quiet", "--initial-branch", "main"]);
    ["pre-commit", "pre-merge-commit"].iter().for_each(|name| install_hook(&project, name, "--hook"));
    let git = |args: &str| run(project.program("git").args(args.split(' ')), "");
    git("add a.md").exits(0);
    git("commit --message First").exits(1).says("a.md:1:9");
    git("commit --no-verify --message First").exits(0);
    git("branch topic").exits(0);
    project.write("a.md", [TYPO, OTHER_TYPO].concat());
    git("commit --all --message More").exits(1).says("a.md:2:23").never_says("a.md:1:9");
    git("commit --all --no-verify --message More").exits(0);
    git("switch topic").exits(0);
    project.write("a.md", ["# Title\n\n", TYPO].concat());
    git("commit --all --message Title").exits(0);
    git("merge --no-edit main").exits(0);
    assert_eq!(project.words("--hook"), ["recieve", "seperate"]);
}

#[test]
fn a_commit_message_has_gits_comment_mark() {
    let project = repository(&[("a.md", FIXED)]);
    for (setting, mark) in [(";", ";"), ("auto", "%"), ("//", "//")] {
        project.git(&["config", "core.commentChar", setting]);
        project.write(".git/COMMIT_EDITMSG", format!("Change it\n\n#12: {TYPO}\n{mark} {OTHER_TYPO}"));
        assert_eq!(project.findings(".git/COMMIT_EDITMSG"), [".git/COMMIT_EDITMSG:3:14 recieve"], "{setting}");
    }
}
