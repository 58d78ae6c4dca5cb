//! Links, pipes, modes and names that only Unix has.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::project::{FIXED, Project, TYPO, run};

fn link(project: &Project, name: &str, target: &str) {
    symlink(target, project.path(name)).unwrap();
}

#[test]
fn pipes_devices_and_loops_do_not_hang_a_check() {
    let project = Project::new(&[("docs/a.md", TYPO)]);
    run(project.program("mkfifo").args(["pipe.md", ".gitignore", "docs/.ignore", "cspell.json"]), "").exits(0);
    link(&project, "docs/up", "..");
    link(&project, "loop", "loop");
    link(&project, ".ignore", "/dev/zero");
    assert_eq!(project.json("").says("cspell.json: is not a regular file").field("path"), ["docs/a.md"]);
    project.spelt("check pipe.md").exits(2).says("pipe.md: is not a regular file");
    project.spelt("check loop").exits(2).says("loop: cannot be read");
}

#[test]
fn a_fix_keeps_the_mode_and_goes_through_a_link() {
    let project = Project::new(&[("docs/a.md", TYPO)]);
    fs::set_permissions(project.path("docs/a.md"), fs::Permissions::from_mode(0o750)).unwrap();
    link(&project, "link.md", "docs/a.md");
    assert_eq!(project.flagged("link.md"), ["link.md"]);
    project.spelt("check --fix link.md docs/a.md").exits(0);
    assert_eq!(project.read("docs/a.md"), FIXED);
    assert!(project.path("link.md").is_symlink());
    assert_eq!(fs::metadata(project.path("docs/a.md")).unwrap().permissions().mode() & 0o7777, 0o750);
}

#[test]
fn a_workspace_can_be_reached_through_a_link() {
    let project = Project::new(&[("a.md", TYPO)]);
    link(&project, "../alias", "project");
    assert_eq!(project.flagged("../alias"), ["a.md"]);
}

#[test]
fn a_repositorys_links_neither_show_nor_change_what_is_oov() {
    let private = "privateword = 'We will recieve the message.'\n";
    for outside in ["../private.md", ".git/config"] {
        let project = Project::new(&[(outside, private)]);
        ["notes.md", ".spelt-words.txt", "_typos.toml"].iter().for_each(|name| link(&project, name, outside));
        project.spelt("check --fix").exits(0).says("leads outside the workspace").never_says("privateword");
        project
            .spelt("check --fix notes.md")
            .exits(2)
            .says("notes.md: is a link that leads outside")
            .never_says("privateword");
        project.spelt("config").exits(0).never_says("privateword");
        project.spelt("add word").exits(2).says("leads outside the workspace");
        link(&project, "spelt.toml", outside);
        project.spelt("config").exits(2).never_says("privateword");
        assert_eq!(project.read(outside), private);
    }
}

#[test]
fn a_dangling_link_is_not_written_through() {
    let project = Project::new(&[]);
    link(&project, ".spelt-words.txt", "../new.txt");
    project.spelt("add word").exits(2);
    assert!(!project.path("../new.txt").exists());
}

#[test]
fn the_users_own_list_may_be_a_link() {
    let project = Project::new(&[("../dotfiles/words", "one\n"), ("../config/spelt/spelt.toml", "")]);
    link(&project, "../config/spelt/words.txt", "../../dotfiles/words");
    project.spelt("add --user two").exits(0);
    assert_eq!(project.read("../dotfiles/words"), "one\ntwo\n");
}

#[test]
fn a_link_cannot_pass_another_file_off_as_a_dictionary() {
    let project =
        Project::new(&[("spelt.toml", "language = './own.dic'"), ("own.aff", ""), ("../private", "1\nword\n")]);
    link(&project, "own.dic", "../private");
    project.spelt("check").exits(2).says("is a link to a file of another kind");
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_that_is_not_utf8_is_reported_and_fixed() {
    use std::os::unix::ffi::OsStrExt;
    let project = Project::new(&[]);
    let path = project.root.join(std::ffi::OsStr::from_bytes(b"caf\xe9.md"));
    fs::write(&path, TYPO).unwrap();
    assert!(project.spelt("check --format sarif").stdout.contains(r#""uri":"caf%E9.md""#));
    project.spelt("check --fix").exits(0);
    assert_eq!(fs::read_to_string(path).unwrap(), FIXED);
}
