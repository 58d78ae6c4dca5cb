//! Passing a limit gets one message that names it.

use crate::project::Project;
use crate::workspace::RECIEVE;

const FORBIDDEN: (&str, &str) = ("spelt.toml", "[forbidden]\nred = 'blue'");

#[test]
fn the_last_finding_shown_says_how_many_follow() {
    let project = Project::new(&[FORBIDDEN, ("a.md", &"The door is red.\n\n".repeat(1200))]);
    let mut client = project.start();
    client.settle();
    let shown = &client.shown["a.md"];
    assert_eq!(shown.len(), 1000);
    assert!(
        shown[999]["message"]
            .as_str()
            .unwrap()
            .ends_with("(200 more follow: only a file's first 1000 findings are marked)")
    );
}

#[test]
fn hints_stop_at_their_limit_and_findings_go_on() {
    let project = Project::new(&[]);
    let mut client = project.start();
    let names = ('a'..='z').flat_map(|one| {
        ['a', 'e', 'o'].map(|two| format!("Ask the glorbn{two}{one}axi team about it when they come back.\n\n"))
    });
    client.open("a.md", &(names.collect::<String>() + RECIEVE));
    client.expect(&["a.md recieve"]);
    assert_eq!(client.shown["a.md"].len(), 51);
    assert!(client.shown["a.md"][49]["message"].as_str().unwrap().contains("first 50 unknown words"));
}

#[test]
fn a_document_that_is_nested_too_deeply_gets_a_message() {
    let project = Project::new(&[]);
    let mut client = project.start();
    client.open("a.js", &format!("{}1{}", "`${\n".repeat(100), "}`\n".repeat(100)));
    assert!(client.warning().contains("a.js has text nested past the limit of 24 levels"));
    client.expect(&[]);
}

#[test]
fn a_document_past_the_size_limit_is_refused_once() {
    let project = Project::new(&[]);
    let mut client = project.start();
    client.open("a.md", &" ".repeat(spelt::internals::text::MAX_TEXT_BYTES + 1));
    assert!(client.warning().contains("a.md is larger than the limit of 32 MiB"));
    client.change("a.md", serde_json::json!([]), String::new());
    client.settle();
    client.change("a.md", serde_json::json!([{ "text": RECIEVE }]), RECIEVE.into());
    client.expect(&["a.md recieve"]);
}

#[test]
fn past_the_limit_of_files_with_findings_an_opened_file_is_still_checked() {
    let project = Project::new(&[FORBIDDEN]);
    (0..2010).for_each(|number| project.write(&format!("{number:04}.md"), "The door is red."));
    let mut client = project.start();
    client.settle();
    assert!(client.warning().contains("limit of 2000 files with findings"));
    assert_eq!(client.shown.len(), 2000);
    client.open_saved("2009.md");
    client.settle();
    assert_eq!(client.shown.len(), 2001);
}

#[test]
fn a_folder_of_many_projects_is_bounded() {
    let project = Project::new(&[]);
    for number in 0..210 {
        project.write(&format!("{number}/.git/HEAD"), "");
        project.write(&format!("{number}/a.md"), RECIEVE);
    }
    let mut client = project.start();
    client.settle();
    assert!(client.warning().contains("limit of 200 projects"));
    assert_eq!(client.shown.len(), 199);
}
