//! `--interactive`, with keys from a pipe. tests/integrations/run.sh tries it in a terminal.

use std::io::{BufRead, BufReader, Write};

use crate::project::{FIXED, OTHER_TYPO, Output, Project, TYPO};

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
