//! `spelt add`.

use spelt::internals::workspace::{WordList, list_words, remove_words};

use crate::project::{NONE, Output, Project, TYPO, run, saved_forms};

const LIST: &str = ".spelt-words.txt";

#[test]
fn an_added_word_is_accepted_everywhere_in_any_case() {
    let project = Project::new(&[("docs/a.md", TYPO), ("b.md", "Recieve the message.\n")]);
    let output = run(project.command("add recieve").current_dir(project.path("docs")), "").exits(0);
    assert_eq!(output.stdout.replace('\\', "/"), "Added to ../.spelt-words.txt: recieve\n");
    assert_eq!(project.findings(""), NONE);
    assert!(project.spelt("add Recieve").exits(0).stdout.starts_with("Already in"));
    assert_eq!(project.read(LIST), "recieve\n");
}

#[test]
fn adding_a_word_lifts_its_ban() {
    let project = Project::new(&[("a.md", "Add it to the whitelist.\n"), (LIST, "!Whitelist\n")]);
    assert_eq!(project.words(""), ["whitelist"]);
    project.spelt("add whitelist").exits(0);
    assert_eq!(project.words(""), NONE);
}

#[test]
fn the_users_list_is_outside_the_workspace() {
    let project = Project::new(&[("a.md", TYPO)]);
    project.spelt("add --user recieve").exits(0);
    assert_eq!(project.read("../config/spelt/words.txt"), "recieve\n");
    assert_eq!(project.findings(""), NONE);
    assert!(!project.path(LIST).exists());
}

#[test]
fn comments_order_encoding_and_line_ends_are_kept() {
    let project = Project::new(&[("a.md", TYPO)]);
    let old = "recieve  # from the wire protocol\n\n# Languages\nzig\nC#\n";
    for ((form, old), (_, mut new)) in saved_forms(old).into_iter().zip(saved_forms(&[old, "naïveté\n"].concat())) {
        project.write(LIST, old);
        assert_eq!(project.findings(""), NONE, "{form}");
        project.spelt("add c# naïveté Naïveté").exits(0);
        new.extend((form == "no final line end").then_some(b'\n'));
        assert_eq!(project.bytes(LIST), new, "{form}");
    }
}

#[test]
fn what_is_not_a_word_or_not_a_readable_list_changes_nothing() {
    let project = Project::new(&[(LIST, "one\n")]);
    for bad in ["", "two\nthree", "# comment", "!two"] {
        run(project.command("add fine").arg(bad), "").exits(2).says("is not a word");
    }
    assert_eq!(project.read(LIST), "one\n");
    project.write(LIST, b"caf\xe9\n");
    project.spelt("add two").exits(2).says(".spelt-words.txt:1: has bytes that are not valid");
    assert_eq!(project.bytes(LIST), b"caf\xe9\n");
}

#[test]
fn processes_that_add_together_lose_nothing() {
    let project = Project::new(&[]);
    let words: Vec<_> = ('a'..='z').map(|letter| format!("word{letter}")).collect();
    let children: Vec<_> = words.iter().map(|word| project.command("add").arg(word).spawn().unwrap()).collect();
    children.into_iter().for_each(|child| _ = Output::from(child.wait_with_output().unwrap()).exits(0));
    let mut listed: Vec<_> = project.read(LIST).lines().map(str::to_owned).collect();
    listed.sort();
    assert_eq!(listed, words);
}

#[test]
fn a_killed_process_leaves_the_list_whole_and_unlocked() {
    let old: String = (0..20_000).map(|index| format!("word{index}\n")).collect();
    let project = Project::new(&[]);
    for delay in 0..12 {
        project.write(LIST, &old);
        let mut child = project.command("add first").spawn().unwrap();
        std::thread::sleep(std::time::Duration::from_millis(2 * delay));
        child.kill().unwrap();
        child.wait().unwrap();
        project.spelt("add first second").exits(0);
        assert!(project.read(LIST) == old.clone() + "first\nsecond\n");
    }
}

#[test]
fn a_word_is_taken_back_and_every_other_line_is_kept() {
    let project = Project::new(&[]);
    let list = WordList::Workspace(&project.root);
    for ((form, old), (_, new)) in
        saved_forms("# Ours\nOne  # why\n!bad\ntwo\n").into_iter().zip(saved_forms("# Ours\n!bad\ntwo\n"))
    {
        project.write(LIST, old);
        assert_eq!(remove_words(list, &["one".into(), "three".into()]).unwrap(), ["One"], "{form}");
        assert_eq!((project.bytes(LIST), list_words(list).unwrap()), (new, vec!["two".to_owned()]), "{form}");
    }
}
