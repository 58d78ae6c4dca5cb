//! Fixes that change a name.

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
    let renames: Vec<_> = actions.iter().filter(|it| it["title"].as_str().unwrap().starts_with(RENAME)).collect();
    let [only_here] = renames[..] else { panic!("{:#?}", titles(&actions)) };
    assert!(only_here["title"].as_str().unwrap().contains("already used"), "{only_here}");
    assert_eq!(only_here["edit"]["changes"][project.uri("a.py")].as_array().unwrap().len(), 1);
    assert!(actions.iter().all(|action| action["isPreferred"].is_null()));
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
fn the_first_fix_renames_in_every_file_from_its_latest_text() {
    let marked = "\u{feff}recieve_reply(1)\r\nprint('😀', recieve_reply(2))\r\n";
    let project =
        Project::new(&[("a.py", DEFINITION), ("marked.py", marked), ("open.py", "x = 1\n"), ("other.py", "x = 1\n")]);
    let mut client = project.start();
    client.open_saved("a.py");
    client.open("open.py", "x = 1\nrecieve_reply(x)\n");
    let first = client.actions("a.py", "recieve").remove(0);
    assert_eq!(first["title"], format!("{RENAME} in 3 files (4 places)"));
    assert_eq!(first["isPreferred"], true);
    client.apply(&first);
    assert_eq!(client.text("a.py"), DEFINITION.replace("recieve", "receive"));
    assert_eq!(client.text("open.py"), "x = 1\nreceive_reply(x)\n");
    assert_eq!(project.read("marked.py"), marked.replace("recieve", "receive"));
    client.save("a.py");
    client.expect(&[]);
}

#[test]
fn a_rename_in_one_file_says_what_it_leaves_and_that_stays_marked() {
    let user = "from a import recieve_reply\n\nrecieve_reply(1)\n";
    let project = Project::new(&[("a.py", DEFINITION), ("b.py", user)]);
    let mut client = project.start();
    client.open_saved("a.py");
    client.act("a.py", "recieve", &format!("{RENAME} in this file only (leaves 2 uses in 1 other file)"));
    client.save("a.py");
    client.expect(&["b.py recieve", "b.py recieve"]);
}

#[test]
fn the_menu_says_why_a_rename_cannot_be_complete() {
    for (name, other) in [
        ("clash.py", &b"receive_reply = recieve_reply\n"[..]),
        ("excluded.py", b"recieve_reply(1)\n"),
        ("malformed.py", b"recieve_reply(1) # caf\xe9\n"),
    ] {
        let project = Project::new(&[("a.py", DEFINITION), ("spelt.toml", "exclude = ['excluded.py']")]);
        project.write(name, other);
        let mut client = project.start();
        client.open_saved("a.py");
        let actions = client.actions("a.py", "recieve");
        assert!(actions[0]["edit"].is_null(), "{:#?}", titles(&actions));
        let renames: Vec<_> = titles(&actions).into_iter().filter(|title| title.starts_with(RENAME)).collect();
        assert!(
            matches!(renames[..], [title] if title.contains("this file only") && title.contains(name)),
            "{renames:?}"
        );
        if other.contains(&0xe9) {
            client.logged(&["malformed.py: has bytes that are not valid"]);
        }
    }
}
