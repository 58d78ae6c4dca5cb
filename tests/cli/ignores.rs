//! Ignore rules, beside real git.

use crate::project::{Project, TYPO, run};

fn repository(rules: &[(&str, &str)], files: &[&str]) -> Project {
    let project = Project::loose(rules);
    project.git(&["init", "--quiet"]);
    files.iter().for_each(|name| project.write(name, TYPO));
    project
}

/// Checks that spelt reads the files that git has or would add, and returns them.
#[track_caller]
fn agreed(project: &Project) -> Vec<String> {
    let listed = run(project.program("git").args(["ls-files", "-z", "--cached", "--others", "--exclude-standard"]), "");
    let mut gits: Vec<_> = listed.stdout.split('\0').filter(|name| name.to_lowercase().ends_with(".md")).collect();
    gits.sort_unstable();
    let ours = project.flagged("");
    assert_eq!(ours, gits);
    ours
}

#[test]
fn patterns_mean_what_they_mean_to_git() {
    let files = ["a.md", "b.md", "{a,b}.md", "7.md", "c[.md", "#d.md", "e/a.md", "e/f/b.md", "e f.md"];
    let project = repository(&[], &files);
    for rules in [
        "{a,b}.md",
        "*.{md,txt}",
        "[[:digit:]].md\nc[.md",
        "\\#d.md\n#a.md\ne\\ f.md",
        "/a.md\ne/**/b.md",
        "e/\n!e/a.md",
        "*\n!*/\n![ab].md",
        "[!a].md  \r\n\\{*",
    ] {
        project.write(".gitignore", rules);
        agreed(&project);
    }
}

#[test]
fn tracked_files_are_checked_whatever_the_rules_say() {
    let files = ["kept.md", "lost.md", "out/deep/kept.md", "out/deep/lost.md", "out/lost.md", "out-2/lost.md"];
    let project = repository(&[(".gitignore", "/*.md\nout*/\n")], &files);
    project.git(&["add", "--force", "kept.md", "out/deep/kept.md"]);
    assert_eq!(agreed(&project), ["kept.md", "out/deep/kept.md"]);
    project.write(".ignore", "{out,other}\n");
    assert_eq!(project.flagged(""), ["kept.md"]);
}

#[test]
fn gits_settings_name_the_excludes_file_and_say_whether_case_matters() {
    let project =
        repository(&[("../home/my rules", "a.md\n"), ("../config/git/ignore", "b.md\n")], &["a.md", "b.md", "C.md"]);
    project.write(".git/info/exclude", "c.md\n");
    project.git(&["config", "core.ignoreCase", "false"]);
    assert_eq!(agreed(&project), ["C.md", "a.md"]);
    project.git(&["config", "core.excludesFile", "~/my rules"]);
    assert_eq!(agreed(&project), ["C.md", "b.md"]);
    project.git(&["config", "core.ignoreCase", "true"]);
    assert_eq!(agreed(&project), ["b.md"]);
}

#[test]
#[cfg(unix)]
fn asking_git_runs_nothing_that_the_repository_names() {
    let project = repository(&[(".gitignore", "a.md\n")], &["a.md"]);
    project.git(&["add", "--force", "a.md"]);
    project.git(&["config", "core.fsmonitor", "touch ran; cat"]);
    assert_eq!(project.flagged(""), ["a.md"]);
    assert!(!project.path("ran").exists());
}
