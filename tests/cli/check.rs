//! Which files are checked, and against which workspace.

use crate::project::{FIXED, NONE, OTHER_TYPO, Project, TYPO, run, saved_forms};

/// Enough uses to establish a word that no vocabulary has.
pub fn jargon_files() -> Vec<(String, String)> {
    let code = "/// Starts the zorblat.\npub fn start_zorblat(zorblat: Zorblat) -> Zorblat {\n    zorblat\n}\n";
    (0..8).map(|index| (format!("src/part{index}/lib.rs"), code.to_owned())).collect()
}

pub const JARGON: &str = "Start the zorblat first.\n";

#[test]
fn the_status_tells_clean_from_findings_from_error() {
    let project = Project::new(&[("good.md", FIXED), ("bad.md", TYPO)]);
    project.spelt("check good.md").exits(0).says("Checked 1 file: no findings.");
    project.spelt("check").exits(1).says("Checked 2 files: 1 finding in 1 file; --fix would fix 1.");
    let partial = project.json("bad.md missing.md").exits(2).says("missing.md: does not exist");
    assert!(partial.stdout.contains("recieve"));
}

#[test]
fn findings_come_once_each_in_path_and_position_order() {
    let both = [TYPO, OTHER_TYPO].concat();
    let project = Project::new(&[("b.md", TYPO), ("a/z.md", &both), ("c.md", TYPO)]);
    let expected = ["a/z.md:1:9 recieve", "a/z.md:2:23 seperate", "b.md:1:9 recieve", "c.md:1:9 recieve"];
    assert_eq!(project.findings("c.md . ./b.md a"), expected);
}

#[test]
fn paths_are_relative_to_the_current_folder() {
    let project = Project::new(&[("docs/a.md", TYPO), ("src/b.md", TYPO)]);
    let mut command = project.command("check --format json ../src");
    command.arg(project.path("docs/a.md")).current_dir(project.path("docs"));
    assert_eq!(run(&mut command, "").field("path"), ["../src/b.md", "a.md"]);
}

#[test]
fn a_file_gives_the_same_findings_however_it_is_saved() {
    let project = Project::new(&[]);
    for (form, bytes) in saved_forms("We will recieve it.\n\n🎉 The café will recieve the message.\n") {
        project.write("a.md", bytes);
        assert_eq!(project.findings(""), ["a.md:1:9 recieve", "a.md:3:17 recieve"], "{form}");
    }
}

#[test]
fn bad_bytes_are_said_once_and_the_rest_is_checked() {
    let project = Project::new(&[]);
    project.write("a.txt", [b"A caf\xe9 for the na\xefve.\n", TYPO.as_bytes()].concat());
    let output = project.json("");
    assert_eq!(output.findings(), ["a.txt:2:9 recieve"]);
    assert_eq!(output.stderr.matches("a.txt: has bytes that are not valid").count(), 1);
}

#[test]
fn a_binary_file_is_mentioned_only_if_its_name_promises_text() {
    let project = Project::new(&[("a.md", "W\0e\0"), ("a.png", "W\0e\0")]);
    project.spelt("check").exits(0).says("warning: a.md: has NUL bytes").never_says("a.png");
}

#[test]
fn the_walk_takes_dotfiles_and_leaves_what_is_ignored_binary_or_generated() {
    let project = Project::new(&[
        (".gitignore", "build/\n*.log\n!kept.log\n"),
        (".git/info/exclude", "mine.md\n"),
        ("../config/git/ignore", "*.bak\n"),
        ("docs/.ignore", "draft.md\n"),
        ("picture.png", "\0\0\0We will recieve the message.\0"),
    ]);
    let others = [".git/notes.md", "build/a.md", "a.log", "mine.md", "a.bak", "docs/draft.md", "Cargo.lock"];
    let checked = [".github/notes.md", "draft.md", "kept.log"];
    others.iter().chain(&checked).for_each(|name| project.write(name, TYPO));
    assert_eq!(project.flagged(""), checked);
    assert_eq!(project.flagged("build a.log picture.png Cargo.lock"), ["a.log", "build/a.md"]);
}

#[test]
fn ignore_files_above_the_repository_do_not_apply() {
    let project = Project::new(&[("../.gitignore", "*\n"), ("a.md", TYPO)]);
    assert_eq!(project.flagged(""), ["a.md"]);
}

#[test]
fn a_source_archive_that_ignores_everything_is_checked() {
    let project = Project::new(&[(".gitignore", "*.log\n/*\n!/debian/\n"), (".venv/.gitignore", "*\n")]);
    ["a.md", "a.log", "docs/b.md", ".venv/c.md"].iter().for_each(|name| project.write(name, TYPO));
    assert_eq!(project.flagged(""), NONE);
    std::fs::remove_dir_all(project.path(".git")).unwrap();
    assert_eq!(project.flagged(""), ["a.md", "docs/b.md"]);
}

#[test]
fn exclude_holds_for_named_files_but_not_for_a_commit_message() {
    let project = Project::new(&[("spelt.toml", "exclude = ['vendor', '.*']"), ("vendor/x/a.md", TYPO)]);
    project.write(".git/COMMIT_EDITMSG", [TYPO, "# ", OTHER_TYPO].concat());
    assert_eq!(project.flagged(". vendor vendor/x vendor/x/a.md"), NONE);
    assert_eq!(project.findings(".git/COMMIT_EDITMSG"), [".git/COMMIT_EDITMSG:1:9 recieve"]);
}

#[test]
fn a_linked_work_trees_message_is_checked_with_that_trees_words() {
    let message = "../main/.git/worktrees/project/COMMIT_EDITMSG";
    let project = Project::new(&[(".spelt-words.txt", "recieve\n"), (message, &[TYPO, OTHER_TYPO].concat())]);
    assert_eq!(project.words(message), ["seperate"]);
}

#[test]
fn one_file_and_standard_input_are_judged_by_the_whole_workspace() {
    let project = Project::new(&[("notes.md", JARGON)]);
    assert_eq!(project.words("--unknown notes.md"), ["zorblat"]);
    jargon_files().iter().for_each(|(name, text)| project.write(name, text));
    assert_eq!(project.words("--unknown notes.md"), NONE);
    assert_eq!(project.pipe("check --format json --unknown -", JARGON).findings(), NONE);
}

#[test]
fn without_a_root_the_workspace_is_the_paths_given() {
    let project = Project::loose(&[("notes.md", JARGON), ("docs/a.md", TYPO), (".spelt-words.txt", "recieve\n")]);
    jargon_files().iter().for_each(|(name, text)| project.write(name, text));
    assert_eq!(project.words("--unknown notes.md"), ["zorblat"]);
    assert_eq!(project.words("--unknown notes.md src docs/a.md"), NONE);
}

#[test]
fn each_file_alone_and_any_number_of_threads_agree_with_the_whole() {
    let project = Project::new(&[]);
    let mut files = jargon_files();
    files.extend(
        [TYPO, OTHER_TYPO, "Start the zorblta first.\n"]
            .iter()
            .zip(0..)
            .map(|(text, n)| (format!("{n}.md"), text.to_string())),
    );
    files.sort();
    files.iter().for_each(|(name, text)| project.write(name, text));
    let whole = project.json("--unknown").exits(1).stdout;
    assert_eq!(
        files.iter().map(|(name, _)| project.json(&format!("--unknown {name}")).stdout).collect::<String>(),
        whole
    );
    for threads in ["1", "7"] {
        assert_eq!(
            run(project.command("check --format json --unknown").env("RAYON_NUM_THREADS", threads), "").stdout,
            whole
        );
    }
}

#[test]
fn a_nested_root_is_a_workspace_of_its_own() {
    let both = [TYPO, OTHER_TYPO].concat();
    let project = Project::new(&[
        ("spelt.toml", "words = ['seperate']"),
        ("a.md", &both),
        ("inner/spelt.toml", "words = ['recieve']"),
        ("inner/b.md", &both),
    ]);
    assert_eq!(project.findings(""), ["a.md:1:9 recieve", "inner/b.md:2:23 seperate"]);
    assert_eq!(project.findings(". inner/b.md"), project.findings(""));
    assert_eq!(project.findings("inner/b.md"), ["inner/b.md:2:23 seperate"]);
    project.write("spelt.toml", "exclude = ['*']");
    assert_eq!(project.findings(". inner/b.md"), NONE);
    assert_eq!(project.pipe("check --format json -", TYPO).field("word"), ["recieve"]);
}

#[test]
fn standard_input_takes_its_format_and_settings_from_a_name() {
    let project = Project::new(&[("spelt.toml", "spans = ['comment']\nexclude = ['old']")]);
    let code = "// We will recieve it.\nconst A: &str = \"in seperate folders\";\n";
    let check = |name: &str| project.pipe(&format!("check --format json --stdin-filename {name} -"), code).findings();
    assert_eq!(check("src/new.rs"), ["src/new.rs:1:12 recieve"]);
    assert_eq!(check("old/a.rs"), NONE);
    assert_eq!(Project::loose(&[]).pipe("check --format json -", TYPO).findings(), ["-:1:9 recieve"]);
}

#[test]
fn a_misspelled_file_name_is_on_line_zero_and_is_never_fixed() {
    let project = Project::new(&[("docs/how-to-recieve-mail.md", FIXED)]);
    assert_eq!(project.findings("--fix"), ["docs/how-to-recieve-mail.md:0:8 recieve"]);
    assert_eq!(project.json("").rows()[0]["safe"], false);
    project.write("spelt.toml", "file-names = false");
    assert_eq!(project.findings(""), NONE);
}

#[test]
fn a_model_that_cannot_be_used_is_an_error() {
    let project = Project::new(&[("a.md", FIXED)]);
    project.spelt("check --model a.md").exits(2).says("a.md: not a spelt model");
    project.write("spelt.toml", "\nmodel = 'gone.model'\n");
    project.spelt("check").exits(2).says("spelt.toml:2: model ").says("gone.model: cannot be read");
}

#[test]
fn only_a_fix_or_a_report_of_safety_searches_a_large_workspace() {
    let project =
        Project::new(&[("spelt.toml", "exclude = [\"old.py\"]"), ("a.md", TYPO), ("old.py", "recieve = 1\n")]);
    project.spelt("check a.md").exits(1).never_says("--fix");
    std::fs::File::create(project.path("large.bin")).unwrap().set_len(9 << 20).unwrap();
    project.spelt("check a.md").exits(1).says("--fix would fix up to 1.");
    assert_eq!(project.json("a.md").rows()[0]["safe"], false);
    project.spelt("check --fix a.md").exits(1);
    assert_eq!(project.read("a.md"), TYPO);
}
