//! `--fix` and `--diff`.

mod commonmark;
mod places;
mod workspace;

use std::fs;

use expect_test::expect;

use crate::project::{FIXED, Project, TYPO, run, saved_forms};

#[test]
fn only_safe_fixes_are_applied_and_the_rest_is_reported_where_it_now_stands() {
    let code = "let s = \"in seperate folders\"; // We will recieve the message.\n";
    let project = Project::new(&[("a.js", code), ("b.md", "It occured on the the first day.\n")]);
    let output = project.json("--fix").says("fixed 2 findings, 2 left");
    assert_eq!(output.findings(), ["a.js:1:13 seperate", "b.md:1:16 the the"]);
    assert_eq!(project.read("a.js"), code.replace("recieve", "receive"));
    assert_eq!(project.read("b.md"), "It occurred on the the first day.\n");
}

#[test]
fn every_other_byte_is_kept() {
    let project = Project::new(&[]);
    let forms = |word: &str| saved_forms(&format!("🎉 The cafe\u{301} is open.  \n\nWe will {word} the message.\t\n"));
    for ((form, old), (_, new)) in forms("recieve").into_iter().zip(forms("receive")) {
        assert_eq!(project.pipe("check --fix -", &old).exits(0).bytes, new, "{form}");
        project.write("a.txt", old);
        project.spelt("check --fix").exits(0);
        assert_eq!(project.bytes("a.txt"), new, "{form}");
    }
    assert_eq!(fs::read_dir(&project.root).unwrap().count(), 2, "only .git and a.txt");
}

#[test]
fn a_file_that_cannot_be_written_back_exactly_is_left_alone() {
    let project = Project::new(&[]);
    let latin1 = [b"A caf\xe9.\n", TYPO.as_bytes()].concat();
    project.write("a.txt", &latin1);
    project
        .spelt("check --fix")
        .exits(1)
        .says("a.txt: cannot be written back exactly")
        .says("fixed 0 findings, 1 left");
    assert_eq!(project.bytes("a.txt"), latin1);
    assert_eq!(project.pipe("check --fix -", &latin1).exits(1).bytes, latin1);
}

#[test]
fn a_read_only_file_is_left_alone() {
    let project = Project::new(&[("a.md", TYPO)]);
    let mut permissions = fs::metadata(project.path("a.md")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(project.path("a.md"), permissions).unwrap();
    project.spelt("check --fix").exits(2).says("a.md: is read-only, so it is left alone");
    assert_eq!(project.read("a.md"), TYPO);
}

#[test]
fn a_filter_passes_on_whatever_it_does_not_fix() {
    let project = Project::new(&[("spelt.toml", "exclude = ['old.md']")]);
    for input in ["", FIXED, "\0\x1b[31m binary recieve"] {
        assert_eq!(project.pipe("check --fix -", input).exits(0).stdout, input);
    }
    assert_eq!(project.pipe("check --fix --stdin-filename old.md -", TYPO).exits(0).stdout, TYPO);
    let left = "note = 'We will recieve the message.'\n";
    assert_eq!(project.pipe("check --fix --stdin-filename a.py -", left).exits(1).says("`recieve`").stdout, left);
    project.pipe("check --fix - spelt.toml", TYPO).exits(2).says("takes no other path");
}

#[test]
fn a_diff_changes_nothing() {
    let project = Project::new(&[("a.md", &["# Title\n\n", TYPO].concat())]);
    let output = project.spelt("check --diff --fix").exits(1).says("--fix would fix 1 finding, 0 left");
    expect![["--- a/a.md\n+++ b/a.md\n@@ -1,3 +1,3 @@\n # Title\n \n-We will recieve the message.\n+We will receive the message.\n"]]
        .assert_eq(&output.stdout);
    assert!(project.read("a.md").ends_with(TYPO));
}

#[test]
fn a_diff_applies_with_git_to_the_same_result_as_a_fix() {
    let project = Project::loose(&[]);
    project.git(&["init", "--quiet"]);
    let name = if cfg!(unix) { "odd \"name\"\n.md" } else { "odd name.md" };
    let forms = |text: &str| saved_forms(&[text, "\nA \x1b[1m mark.\n\n", text].concat());
    for ((form, old), (_, new)) in
        forms(TYPO).into_iter().zip(forms(FIXED)).filter(|((form, _), _)| !form.starts_with("UTF-16"))
    {
        project.write(name, &old);
        project.write("two words.md", &old);
        run(project.program("git").arg("apply"), project.spelt("check --diff").exits(1).bytes).exits(0);
        assert_eq!([project.bytes(name), project.bytes("two words.md")], [new.clone(), new], "{form}");
    }
}

#[test]
fn killing_a_fix_leaves_every_file_whole() {
    let padding = "The rest of this file is correct.\n".repeat(500);
    let (old, new) = ([TYPO, &padding].concat(), [FIXED, &padding].concat());
    let project = Project::new(&[]);
    let names: Vec<_> = (0..3).map(|index| format!("{index}.md")).collect();
    let copies = || {
        let paths = fs::read_dir(&project.root).unwrap().flatten().map(|entry| entry.path());
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "tmp"))
    };
    for _ in 0..10 {
        names.iter().for_each(|name| project.write(name, &old));
        let mut child = project.command("check --fix").spawn().unwrap();
        // Strike as soon as anything is being written.
        while copies().next().is_none() && child.try_wait().unwrap().is_none() {}
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(names.iter().all(|name| [&old, &new].contains(&&project.read(name))));
        project.spelt("check --fix").exits(0).says("Checked 3 files");
        assert!(names.iter().all(|name| project.read(name) == new));
        copies().for_each(|path| fs::remove_file(path).unwrap());
    }
}

#[test]
fn a_utf16_file_does_not_spoil_the_patch_for_the_others() {
    let project = Project::loose(&[("a.md", TYPO), ("c.md", TYPO)]);
    project.git(&["init", "--quiet"]);
    let (_, utf16) = saved_forms(TYPO).pop().unwrap();
    project.write("b.md", &utf16);
    let patch = project.spelt("check --diff").exits(1).stdout;
    assert!(patch.contains("# b.md is UTF-16") && patch.contains("# +We will receive"), "{patch}");
    run(project.program("git").arg("apply"), patch).exits(0);
    assert_eq!(
        [project.bytes("a.md"), project.bytes("b.md"), project.bytes("c.md")],
        [FIXED.into(), utf16, FIXED.into()]
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_no_temporary_file() {
    use std::os::unix::process::ExitStatusExt;

    let project = Project::new(&[]);
    let has_copy = || {
        let mut names = fs::read_dir(&project.root).unwrap().flatten().map(|entry| entry.file_name());
        names.any(|name| name.as_encoded_bytes().ends_with(b".tmp"))
    };
    let mut interrupted = 0;
    for _ in 0..5 {
        (0..50).for_each(|index| project.write(&format!("{index}.md"), TYPO));
        let mut child = project.command("check --fix").spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            if has_copy() {
                // SAFETY: the child has not been waited for, so the id is still its own.
                unsafe { libc::kill(child.id() as i32, libc::SIGINT) };
                break;
            }
        }
        interrupted += usize::from(child.wait().unwrap().signal() == Some(libc::SIGINT));
        assert!(!has_copy());
    }
    assert!(interrupted > 0, "no run was interrupted");
}
