//! What differs between file systems and shells.

use std::fs;

use crate::project::{FIXED, OTHER_TYPO, Project, TYPO};

#[test]
fn a_path_over_260_characters_is_checked_and_fixed() {
    let long = format!("{}a.md", "a-folder-with-a-long-name/".repeat(12));
    let project = Project::new(&[(&long, TYPO), ("spelt.toml", "words = [\"seperate\"]")]);
    project.write(&long.replace("a.md", "b.md"), OTHER_TYPO);
    assert_eq!(project.flagged(""), [long.as_str()]);
    assert_eq!(project.flagged(long.trim_end_matches("a.md")), [long.as_str()]);
    project.spelt(&format!("check --fix {long}")).exits(0);
    assert_eq!(project.read(&long), FIXED);
}

#[test]
fn a_fix_does_not_part_hard_links() {
    let project = Project::new(&[("a.md", TYPO)]);
    fs::hard_link(project.path("a.md"), project.path("../b.md")).unwrap();
    project.spelt("check --fix").exits(2).says("a.md: has other hard links");
    assert_eq!(project.read("a.md"), TYPO);
}

#[cfg(windows)]
mod windows {
    use std::os::windows::fs::OpenOptionsExt;
    use std::time::Duration;

    use super::*;
    use crate::project::Output;

    /// Opens a file as a virus scanner does: others may read it, but not replace it.
    fn hold(project: &Project, name: &str) -> fs::File {
        fs::File::options().read(true).share_mode(1).open(project.path(name)).unwrap()
    }

    #[test]
    fn wildcards_are_expanded() {
        let project = Project::new(&[("a.md", TYPO), ("docs/b.md", TYPO), ("c.txt", TYPO), ("[id].txt", TYPO)]);
        assert_eq!(project.flagged(r"*.md docs\?.md"), ["a.md", "docs/b.md"]);
        assert_eq!(project.flagged("[id].txt"), ["[id].txt"]);
        project.spelt("check *.rst").exits(2).says("*.rst: does not exist");
    }

    #[test]
    fn a_fix_waits_for_a_file_that_is_held_for_a_moment() {
        let project = Project::new(&[("a.md", TYPO)]);
        let held = hold(&project, "a.md");
        let mut fixing = project.command("check --fix").spawn().unwrap();
        let has_copy = || fs::read_dir(&project.root).unwrap().count() > 2;
        while !has_copy() && fixing.try_wait().unwrap().is_none() {}
        std::thread::sleep(Duration::from_millis(50));
        drop(held);
        Output::from(fixing.wait_with_output().unwrap()).exits(0);
        assert_eq!(project.read("a.md"), FIXED);
    }

    #[test]
    fn a_file_that_stays_held_is_named_and_left_whole() {
        let project = Project::new(&[("a.md", TYPO)]);
        let _held = hold(&project, "a.md");
        project.spelt("check --fix").exits(2).says("is held open by another program");
        assert_eq!(project.read("a.md"), TYPO);
        assert_eq!(fs::read_dir(&project.root).unwrap().count(), 2);
    }

    #[test]
    fn a_path_may_be_spelled_in_any_of_windows_ways() {
        let project = Project::new(&[("Docs/a.md", TYPO), ("Docs/b.md", OTHER_TYPO)]);
        project.write("spelt.toml", "[[overrides]]\npaths = [\"Docs/b.md\"]\nwords = [\"seperate\"]");
        let whole = project.path("Docs").display().to_string();
        for path in ["docs", r".\Docs\", &whole.to_lowercase(), &whole.replace('\\', "/"), &format!(r"\\?\{whole}")] {
            let checked = crate::project::run(project.command("check --format json").arg(path), "");
            assert_eq!(checked.field("word"), ["recieve"], "{path}");
        }
    }
}
