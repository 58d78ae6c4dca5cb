//! Findings that the baseline records are not shown.

use crate::client::titles;
use crate::project::Project;
use crate::workspace::{RECIEVE, SEPERATE};

#[test]
fn the_baseline_applies_and_reloads_as_it_changes() {
    let project = Project::new(&[("a.md", RECIEVE), ("seperate-folder.md", SEPERATE)]);
    let mut client = project.start();
    client.open_saved("a.md");
    let all = ["a.md recieve", "seperate-folder.md seperate", "seperate-folder.md seperate"];
    client.expect(&all);
    assert!(project.spelt().arg("baseline").output().unwrap().status.success());
    client.expect(&[]);
    assert!(client.fix_all("a.md", "source.fixAll").is_empty());

    client.replace("a.md", "We", "Servers recieve many requests.\n\nWe");
    client.expect(&["a.md recieve"]);
    assert_eq!(client.shown["a.md"][0]["range"]["start"]["line"], 0);
    client.close("a.md");
    std::fs::remove_file(project.path(".spelt-baseline")).unwrap();
    client.expect(&all);
}

#[test]
fn a_real_word_is_dismissed_in_one_place_and_not_offered_for_the_dictionary() {
    let text = "Read the reply form the socket.\n\nThe data comes form the server.\n";
    let project = Project::new(&[("a.md", text)]);
    let mut client = project.start();
    client.open_saved("a.md");
    client.expect(&["a.md form", "a.md form"]);
    assert!(!titles(&client.actions("a.md", "form")).concat().contains("dictionary"));
    client.act("a.md", "form", "This is right here");
    client.expect(&["a.md form"]);
    assert_eq!((client.text("a.md"), &client.shown["a.md"][0]["range"]["start"]["line"]), (text, &2.into()));
    let report = project.spelt().args(["check", "--format", "json"]).output().unwrap().stdout;
    assert_eq!(String::from_utf8(report).unwrap().lines().count(), 1);
}

#[test]
fn a_finding_in_a_files_name_can_be_dismissed() {
    let project = Project::new(&[("seperate-folder.md", "All is well.")]);
    let mut client = project.start();
    client.open_saved("seperate-folder.md");
    client.act("seperate-folder.md", "All", "This is right here");
    client.expect(&[]);
}

#[test]
fn nothing_is_dismissed_once_the_text_has_moved() {
    let project = Project::new(&[]);
    let mut client = project.start();
    client.open("a.md", RECIEVE);
    let action = client.actions("a.md", "recieve").into_iter().find(|it| it["title"] == "This is right here").unwrap();
    client.replace("a.md", "recieve", "definately want");
    client.apply(&action);
    assert!(client.warning().contains("the text has changed"));
    client.expect(&["a.md definately"]);
    assert!(!project.path(".spelt-baseline").exists());
}
