//! `--interactive`, with keys from a pipe. tests/integrations/run.sh tries it in a terminal.

use std::io::{BufRead, BufReader, Write};

use crate::project::{FIXED, OTHER_TYPO, Output, Project, TYPO, saved_forms};

#[test]
fn one_key_chooses_skips_or_adds() {
    let project = Project::new(&[("a.md", &[TYPO, TYPO, OTHER_TYPO].concat()), ("b.md", OTHER_TYPO)]);
    let output = project.pipe("check --interactive", "1?sa").exits(1);
    output.says("We will recieve the message.").says("[1] receive").says("fixed 1 finding, 1 left");
    assert_eq!(project.read("a.md"), [FIXED, TYPO, OTHER_TYPO].concat());
    assert_eq!(project.read(".spelt-words.txt"), "seperate\n");
}

#[test]
fn quitting_keeps_the_choices_made() {
    let project = Project::new(&[("a.md", &[TYPO, OTHER_TYPO].concat()), ("b.md", TYPO)]);
    project.pipe("check -i", "1q1").exits(1);
    assert_eq!([project.read("a.md"), project.read("b.md")], [[FIXED, OTHER_TYPO].concat(), TYPO.into()]);
}

#[test]
fn with_fix_it_asks_about_the_rest_and_renames_an_identifier_throughout() {
    let code = "# We will recieve the message.\ndef seperate_files():\n    pass\n\nseperate_files()\n";
    let project = Project::new(&[("a.py", code)]);
    project.pipe("check --fix -i", "1").exits(0).says("all 2 uses in this file");
    assert_eq!(project.read("a.py"), code.replace("recieve", "receive").replace("seperate", "separate"));
}

#[test]
fn a_file_that_changes_while_the_question_waits_is_left_alone() {
    let project = Project::new(&[("a.md", TYPO)]);
    let mut child = project.command("check -i").spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("[q]")));
    project.write("a.md", "Newer work.\n");
    child.stdin.take().unwrap().write_all(b"1").unwrap();
    Output::from(child.wait_with_output().unwrap())
        .exits(2)
        .says("a.md: changed since it was read, so it is left alone");
    assert_eq!(project.read("a.md"), "Newer work.\n");
}

const DEFINITION: &str = "def seperate_files():\n    pass\n";
const USE: &str = "from b import seperate_files\n\n# See https://example.com/seperate_files\nseperate_files()\n";

#[test]
fn a_rename_changes_every_file_but_no_url() {
    let project = Project::new(&[("b.py", DEFINITION), ("c.py", USE)]);
    let (_, utf16) = saved_forms(USE).pop().unwrap();
    project.write("d.py", utf16);
    project.pipe("check -i", "1").exits(0).says("all 5 uses in 3 files");
    let renamed = USE.replace("seperate", "separate").replace("com/separate", "com/seperate");
    assert_eq!(project.read("b.py"), DEFINITION.replace("seperate", "separate"));
    assert_eq!(project.read("c.py"), renamed);
    assert_eq!(project.bytes("d.py"), saved_forms(&renamed).pop().unwrap().1);
}

#[test]
fn a_rename_that_cannot_be_complete_is_refused_with_the_reason() {
    for (other, reason) in [
        (("c.py", "from b import seperate_files\nfrom d import separate_files\n"), "is already used in c.py"),
        (("old/c.py", USE), "c.py uses it and is excluded"),
        (("c_pb2.py", USE), "c_pb2.py uses it and is generated"),
        (("seperate_files.py", ""), "seperate_files.py is named after it"),
    ] {
        let project = Project::new(&[("b.py", DEFINITION), ("spelt.toml", "exclude = ['old']"), other]);
        project.pipe("check -i b.py", "1").exits(1).says(reason).never_says("[1]");
        assert_eq!([project.read("b.py"), project.read(other.0)], [DEFINITION, other.1]);
    }
}

#[test]
fn two_names_are_never_merged() {
    let both = [DEFINITION, "def separate_files():\n    return 1\n"].concat();
    let project = Project::new(&[("a.py", &both)]);
    project.pipe("check -i", "1").exits(1).says("`separate_files` is already used in a.py");
    assert_eq!(project.read("a.py"), both);

    // The files of a Go package share their names.
    let go = |name: &str| format!("package a\n\nfunc {name}Files() {{}}\n");
    let project = Project::new(&[("a.go", &go("seperate")), ("b.go", &go("separate"))]);
    project.pipe("check -i", "1").exits(1).says("`separateFiles` is already used in b.go");
}

#[test]
fn a_stray_use_takes_the_name_that_is_defined() {
    let project = Project::new(&[("a.py", "def separate_files():\n    pass\n\nseperate_files()\n")]);
    project.pipe("check -i", "1").exits(0);
    assert!(!project.read("a.py").contains("seperate"));
}

#[test]
fn right_here_dismisses_one_finding_for_good() {
    let text = "Read the value form the socket, and we will recieve it.\n\nThen take a copy form the list.\n";
    let project = Project::new(&[("a.md", text)]);
    assert_eq!(project.words(""), ["form", "recieve", "form"]);
    project.pipe("check -i", "r1s").exits(1).says("[r] right here").says("fixed 1 finding, 1 left");
    assert_eq!(project.findings(""), ["a.md:3:18 form"]);
}

#[test]
fn a_real_word_is_not_offered_for_a_word_list() {
    let project = Project::new(&[("a.md", "Read the value form the socket.\n")]);
    project.pipe("check -i", "au").exits(1).says("[1] from").never_says("add to workspace");
    assert!(!project.path(".spelt-words.txt").exists());
}

#[test]
fn words_are_ignored_in_one_file_by_one_comment() {
    let text = [TYPO, OTHER_TYPO, TYPO].concat();
    let project = Project::new(&[("a.md", &text), ("b.md", TYPO)]);
    project.pipe("check -i a.md", "ii").exits(0);
    assert_eq!(project.read("a.md"), text + "\n<!-- spelt:ignore recieve seperate -->\n");
    assert_eq!(project.flagged(""), ["b.md"]);
}
