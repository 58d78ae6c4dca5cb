//! Fixes that change a name.

use serde_json::Value;

use crate::client::titles;
use crate::project::Project;

const DEFINITION: &str = "def recieve_reply(socket):\n    return socket\n";
const RENAME: &str = r#"Change "recieve_reply" to "receive_reply""#;

#[test]
fn a_fix_changes_the_whole_identifier_and_no_other() {
    let project = Project::new(&[]);
    let mut client = project.start();
    let text = |name: &str| {
        format!(
            "def {name}(socket):\n    # See {name} and https://example.com/recieve_reply\n    \
             return {name}(socket) + recieve_reply2 + _recieve_reply + érecieve_reply\n"
        )
    };
    client.open("a.py", &text("recieve_reply"));
    client.act("a.py", "recieve", &format!("{RENAME} (3 places)"));
    assert_eq!(client.text("a.py"), text("receive_reply"));
    client.settle();
}

#[test]
fn two_names_are_never_made_one() {
    let project = Project::new(&[("a.py", DEFINITION), ("b.py", "recieve_reply(1)\n")]);
    let mut client = project.start();
    let rest = "def receive_reply(socket):\n    return recieve_reply(socket)\n";
    client.open("a.py", &format!("{DEFINITION}{rest}"));
    let actions = client.actions("a.py", "recieve");
    assert_eq!(actions[0]["title"], format!("{RENAME} here (that name is already in use)"));
    assert_eq!(actions[0]["edit"]["changes"][project.uri("a.py")].as_array().unwrap().len(), 1);
    assert_eq!(actions[0]["isPreferred"], Value::Null);
    assert!(!titles(&actions).iter().any(|title| title.starts_with("Replace in") && title.contains("receive_reply")));
}

#[test]
fn a_word_in_a_comment_is_no_use_of_a_name() {
    let project = Project::new(&[]);
    let mut client = project.start();
    client.open("a.py", "# We receive the reply.\ndef recieve(socket):\n    return recieve(socket)\n");
    client.act("a.py", "recieve", r#"Change "recieve" to "receive" (2 places)"#);
    client.expect(&[]);
}

#[test]
fn replacing_in_other_files_takes_their_latest_text() {
    let marked = "\u{feff}recieve_reply(1)\r\nprint('😀', recieve_reply(2))\r\n";
    let project =
        Project::new(&[("a.py", DEFINITION), ("marked.py", marked), ("open.py", "x = 1\n"), ("other.py", "x = 1\n")]);
    let mut client = project.start();
    client.open_saved("a.py");
    client.open("open.py", "x = 1\nrecieve_reply(x)\n");
    let action = client.act("a.py", "recieve", "Replace in 3 files");
    assert_eq!((&action["isPreferred"], action["kind"].as_str()), (&Value::Null, Some("quickfix")));
    assert_eq!(client.text("a.py"), DEFINITION.replace("recieve", "receive"));
    assert_eq!(client.text("open.py"), "x = 1\nreceive_reply(x)\n");
    assert_eq!(project.read("marked.py"), marked.replace("recieve", "receive"));
    client.save("a.py");
    client.expect(&[]);
}

#[test]
fn nothing_is_replaced_if_another_file_has_the_new_name_or_cannot_be_saved_whole() {
    for other in [&b"receive_reply = recieve_reply\n"[..], b"recieve_reply(1) # caf\xe9\n"] {
        let project = Project::new(&[("a.py", DEFINITION)]);
        project.write("b.py", other);
        let mut client = project.start();
        client.open_saved("a.py");
        let offered = titles(&client.actions("a.py", "recieve")).join("\n");
        assert!(offered.contains(RENAME) && !offered.contains("Replace in"), "{offered}");
        if other.contains(&0xe9) {
            assert!(client.next("window/logMessage").to_string().contains("b.py: has bytes that are not valid"));
        }
    }
}
