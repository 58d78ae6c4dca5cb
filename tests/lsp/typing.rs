//! The word being typed is not underlined.

use serde_json::json;

use crate::client::{Client, word};
use crate::project::Project;
use crate::text;

/// Types at the end, and gives the words that are marked in any way after each key.
fn type_keys(client: &mut Client, keys: &str) -> Vec<String> {
    let marked_after = |key| {
        client.press("a.md", client.text("a.md").len(), key);
        client.settle();
        client.shown.values().flatten().map(word).collect::<Vec<_>>().join(" ")
    };
    keys.chars().map(marked_after).collect()
}

fn start<'a>(project: &'a Project, text: &str) -> Client<'a> {
    let mut client = project.start();
    client.open("a.md", text);
    client.settle();
    client
}

#[test]
fn a_sound_sentence_is_never_marked_while_it_is_typed() {
    let project = Project::new(&[]);
    let mut client = start(&project, "");
    let marked = type_keys(&mut client, "The application doesn't read the theory from the socket, and then it waits. ");
    assert_eq!(marked.concat(), "");
}

#[test]
fn a_typo_shows_once_it_is_ended_and_stays_while_typing_goes_on() {
    let project = Project::new(&[]);
    let mut client = start(&project, "We ");
    assert_eq!(type_keys(&mut client, "recieve").concat(), "");
    assert_eq!(type_keys(&mut client, " the reply"), ["recieve"; 10]);
}

#[test]
fn deleting_a_letter_holds_its_word_back_too() {
    let project = Project::new(&[]);
    let mut client = start(&project, "Keep it in a seperate folder. Start the application");
    assert_eq!(type_keys(&mut client, "\x08\x08\x08"), ["seperate"; 3]);
}

#[test]
fn a_save_or_an_edit_elsewhere_ends_the_word() {
    let project = Project::new(&[]);
    let endings: [fn(&mut Client); 3] =
        [|client| client.save("a.md"), |client| client.press("a.md", 0, 'A'), |client| client.press("b.md", 0, 'A')];
    for end in endings {
        let mut client = start(&project, "\n\nKeep it in a seperte folder.");
        client.open("b.md", "");
        client.press("a.md", "\n\nKeep it in a seper".len(), 'a');
        client.settle();
        assert!(client.shown.is_empty());
        end(&mut client);
        client.settle();
        assert_eq!(client.findings(), ["a.md seperate"]);
    }
}

#[test]
fn a_pause_ends_the_word() {
    let project = Project::new(&[]);
    let mut client = start(&project, "We ");
    assert_eq!(type_keys(&mut client, "recieve").concat(), "");
    client.expect(&["a.md recieve"]);
}

#[test]
fn pasted_text_shows_at_once() {
    let project = Project::new(&[]);
    let mut client = start(&project, "Keep it in a X folder.");
    client.replace("a.md", "X", "seperate");
    client.settle();
    assert_eq!(client.findings(), ["a.md seperate"]);
}

#[test]
fn keys_are_recognised_however_the_editor_sends_them() {
    let project = Project::new(&[]);
    let mut client = start(&project, "We reciev");
    client.change("a.md", json!([{ "text": "We recieve" }]), "We recieve".into());
    client.settle();
    assert!(client.shown.is_empty(), "the whole text for one key");

    let text = "We recieve the applicat";
    let key = |at: usize| json!({ "range": text::range(text, at, at), "text": text[at..=at] });
    client.change("a.md", ("We recieve".len()..text.len()).map(key).collect(), text.into());
    client.settle();
    assert_eq!(client.shown["a.md"].iter().map(word).collect::<Vec<_>>(), ["recieve"], "several keys at once");
}

#[test]
fn a_held_finding_has_no_light_bulb_but_can_be_fixed_on_request() {
    let project = Project::new(&[]);
    let mut client = start(&project, "We reciev");
    type_keys(&mut client, "e");
    for (trigger, has_actions) in [(2, false), (1, true)] {
        let context = json!({ "diagnostics": [], "triggerKind": trigger });
        assert_eq!(!client.actions_with("a.md", client.range_of("a.md", "recieve"), context).is_empty(), has_actions);
    }
}
