//! Code actions on words, and the commands behind them.

use serde_json::{Value, json};

use crate::client::titles;
use crate::project::Project;
use crate::text;

#[test]
fn fixes_come_best_first_in_the_words_letter_case() {
    let project = Project::new(&[]);
    let mut client = project.start();
    client.open("a.md", "Teh reply is late.");
    let actions = client.actions("a.md", "Teh");
    let fixes: Vec<_> = actions.iter().filter(|it| it["title"].as_str().unwrap().starts_with("Change")).collect();
    assert!((1..=5).contains(&fixes.len()));
    let edit =
        json!({ "changes": { project.uri("a.md"): [{ "range": client.range_of("a.md", "Teh"), "newText": "The" }] } });
    assert_eq!((&fixes[0]["edit"], &fixes[0]["kind"]), (&edit, &json!("quickfix")));
    assert_eq!(actions.iter().filter(|it| it["isPreferred"] == true).collect::<Vec<_>>(), fixes[..1]);
}

#[test]
fn actions_are_for_the_word_at_the_cursor_in_the_latest_text() {
    let project = Project::new(&[]);
    let abilities = json!({ "workspace": { "workspaceEdit": { "documentChanges": true } } });
    let mut client = project.start_with(json!({ "capabilities": abilities }));
    client.open("a.md", "We recieve the reply in a seperate folder.");
    client.settle();
    let whole_line_before_the_edit = json!({ "diagnostics": client.shown["a.md"], "only": ["quickfix"] });
    client.replace("a.md", "We", "Then we");
    let range = client.range_of("a.md", "seperate");
    for side in ["start", "end"] {
        let cursor = json!({ "start": range[side], "end": range[side] });
        let actions = client.actions_with("a.md", cursor, whole_line_before_the_edit.clone());
        assert!(!titles(&actions).concat().contains("recieve"));
        let document = json!({ "uri": project.uri("a.md"), "version": 2 });
        let expected = json!([{ "textDocument": document, "edits": [{ "range": range, "newText": "separate" }] }]);
        assert_eq!(actions[0]["edit"]["documentChanges"], expected);
    }
    assert!(client.actions("a.md", "reply").is_empty());
}

#[test]
fn every_occurrence_is_fixed_in_its_own_letter_case() {
    let project = Project::new(&[]);
    let mut client = project.start();
    client.open("a.md", "We recieve the reply.\r\n\r\nRecieve the data from https://example.com/recieve today.\r\n");
    client.act("a.md", "recieve", "Change all 2 occurrences");
    assert_eq!(
        client.text("a.md"),
        "We receive the reply.\r\n\r\nReceive the data from https://example.com/recieve today.\r\n"
    );
    client.expect(&[]);
}

#[test]
fn a_repeated_word_is_removed_and_cannot_be_added() {
    let project = Project::new(&[]);
    let mut client = project.start();
    client.open("a.md", "Read the reply from the\nthe socket.");
    assert!(!titles(&client.actions("a.md", "the\nthe")).concat().contains("Add"));
    client.act("a.md", "the\nthe", r#"Remove the repeated "the""#);
    assert!(client.text("a.md").split_whitespace().eq("Read the reply from the socket.".split(' ')));
    client.expect(&[]);
}

#[test]
fn fix_all_changes_only_what_is_safe() {
    let source = "# We recieve the reply from the server.\ndef keep_seperate_folder():\n    return 'This is definately the last step.'\n";
    let project = Project::new(&[("a.py", source)]);
    let mut client = project.start();
    client.open_saved("a.py");
    for kind in ["source", "source.fixAll", "source.fixAll.spelt"] {
        let actions =
            client.actions_with("a.py", text::range(source, 0, 0), json!({ "diagnostics": [], "only": [kind] }));
        let [fix_all] = &actions[..] else { panic!("{actions:?}") };
        assert_eq!(
            text::edited(source, &fix_all["edit"]["changes"][project.uri("a.py")]),
            source.replace("recieve", "receive")
        );
    }
    let other = json!({ "diagnostics": [], "only": ["source.fixAll.eslint", "refactor"] });
    assert!(client.actions_with("a.py", client.range_of("a.py", "recieve"), other).is_empty());
    client.expect(&["a.py recieve", "a.py seperate", "a.py definately"]);
}

#[test]
fn ignoring_a_line_writes_a_comment_in_the_files_own_way() {
    let project = Project::new(&[]);
    let mut client = project.start();
    for (name, before, after) in [
        ("a.md", "We recieve the reply.  \nNext.", "We recieve the reply. <!-- spelt:ignore-line -->  \nNext."),
        (
            "a.py",
            "if x:\r\n    y = 'We recieve it'\r\n",
            "if x:\r\n    # spelt:ignore-next-line\r\n    y = 'We recieve it'\r\n",
        ),
        (
            "a.rs",
            "/// We recieve the reply.\nfn f() {}\n",
            "// spelt:ignore-next-line\n/// We recieve the reply.\nfn f() {}\n",
        ),
        ("a.css", "/* We recieve the reply\n*/\n", "/* We recieve the reply spelt:ignore-line\n*/\n"),
        ("a.sh", "echo \\\n  'We recieve it'\n", "echo \\\n  'We recieve it' # spelt:ignore-line\n"),
        (
            "a.js",
            "// eslint-disable-next-line\nsay('We recieve it');",
            "// eslint-disable-next-line\nsay('We recieve it'); // spelt:ignore-line",
        ),
    ] {
        client.open(name, before);
        client.act(name, "recieve", "Ignore spelling on this line");
        assert_eq!(client.text(name), after);
        client.expect(&[]);
    }
}

#[test]
fn no_comment_is_offered_where_it_would_change_data() {
    let project = Project::new(&[]);
    let mut client = project.start();
    for (name, text) in [
        ("a.js", "let text = `\nWe recieve the reply.\n`;\n"),
        ("a.jsx", "let page = <p>\n  We recieve the reply.\n</p>;\n"),
        ("a.sh", "cat <<END\nWe recieve the reply.\nEND\n"),
        ("a.yaml", "text: |\n  Wait.\n  We recieve the reply.\n"),
        ("a.json", "{\n  \"text\": \"We recieve the reply.\"\n}\n"),
        ("a.md", "---\ntitle: We recieve the reply\n---\n"),
        ("a.txt", "We recieve the reply.\n"),
    ] {
        client.open(name, text);
        let offered = titles(&client.actions(name, "recieve")).join("\n");
        assert!(offered.contains("receive") && !offered.contains("Ignore spelling"), "{name}: {offered}");
    }
}

#[test]
fn an_added_word_clears_at_once_in_every_file() {
    let text = "We recieve the reply in a seperate folder.";
    let project = Project::new(&[("a.md", text), ("b.md", text), ("inner/spelt.toml", ""), ("inner/c.md", text)]);
    project.write(".spelt-words.txt", "# Ours\r\nzebrafy");
    let mut client = project.start();
    client.open_saved("a.md");
    client.act("a.md", "recieve", r#"Add "recieve" to workspace dictionary"#);
    client.expect(&["a.md seperate", "b.md seperate", "inner/c.md recieve", "inner/c.md seperate"]);
    assert_eq!(project.read(".spelt-words.txt"), "# Ours\r\nzebrafy\r\nrecieve\r\n");
    client.act("a.md", "seperate", r#"Add "seperate" to user dictionary"#);
    client.expect(&["inner/c.md recieve"]);
    assert_eq!(project.read("../config/spelt/words.txt"), "seperate\n");
}

#[test]
fn a_word_is_added_as_it_reads() {
    let project = Project::new(&[]);
    let mut client = project.start();
    client.open("a.md", "We re\u{ad}cieve the reply.");
    client.act("a.md", "cieve", r#"Add "recieve" to workspace dictionary"#);
    client.settle();
    assert_eq!(project.read(".spelt-words.txt"), "recieve\n");
    client.expect(&[]);
}

#[test]
fn commands_refuse_bad_arguments_and_write_nothing() {
    let project = Project::new(&[("../elsewhere/a.md", "")]);
    let mut client = project.start();
    let (inside, outside) = (project.uri("a.md"), project.uri("../elsewhere/a.md"));
    for (command, arguments) in [
        ("spelt.addToWorkspace", json!(["word", outside])),
        ("spelt.addToWorkspace", json!(["word", project.uri("") + "/%2E%2E%2Felsewhere/a.md"])),
        ("spelt.addToWorkspace", json!(["two\nlines", inside])),
        ("spelt.addToWorkspace", json!(["!forbids", inside])),
        ("spelt.addToWorkspace", json!(["word"])),
        ("spelt.addToUser", json!([""])),
        ("spelt.addToUser", json!([7])),
        ("spelt.removeFromWorkspace", json!(["word", outside])),
        ("spelt.dismiss", json!([inside])),
        ("spelt.applyEdit", json!([7])),
        ("spelt.nothing", json!([])),
    ] {
        let id = client.ask("workspace/executeCommand", json!({ "command": command, "arguments": arguments }));
        assert_eq!(client.response(id)["error"]["code"], -32602, "{command} {arguments}");
    }
    for list in [".spelt-words.txt", "../elsewhere/.spelt-words.txt", "../config/spelt/words.txt"] {
        assert!(!project.path(list).exists());
    }
}

#[test]
fn a_word_that_cannot_be_saved_gets_a_message() {
    let project = Project::new(&[]);
    let mut client = project.start();
    client.settle();
    project.write("../config", "a file in place of the folder");
    let params = json!({ "command": "spelt.addToUser", "arguments": ["word"] });
    assert_eq!(client.request("workspace/executeCommand", params), Value::Null);
    assert!(client.warning().contains("the word was not added"));
}

#[test]
fn a_client_that_names_every_kind_gets_fix_all_only_beside_a_finding() {
    let project = Project::new(&[]);
    let mut client = project.start();
    client.open("a.md", "All is well.\n\nWe recieve the reply from the server.\n");
    client.settle();
    let every_kind = json!({ "diagnostics": [], "only": ["", "quickfix", "refactor", "source", "source.fixAll"] });
    assert!(client.actions_with("a.md", client.range_of("a.md", "well"), every_kind.clone()).is_empty());
    let actions = client.actions_with("a.md", client.range_of("a.md", "recieve"), every_kind);
    assert_eq!(titles(&actions).last(), Some(&"Fix all safe spelling findings (1)"));
}

#[test]
fn fix_all_in_a_menu_is_worked_out_once_it_is_chosen() {
    let project = Project::new(&[]);
    let actions = json!({ "codeActionLiteralSupport": {}, "resolveSupport": { "properties": ["edit"] } });
    let mut client = project.start_with(json!({ "capabilities": { "textDocument": { "codeAction": actions } } }));
    client.open("a.md", "We recieve the reply from the server.\n");
    let offered = client.actions("a.md", "recieve").pop().unwrap();
    assert_eq!((&offered["kind"], &offered["edit"]), (&json!("source.fixAll.spelt"), &Value::Null));
    let resolved = client.request("codeAction/resolve", offered);
    client.apply(&resolved);
    assert_eq!(client.text("a.md"), "We receive the reply from the server.\n");
    client.expect(&[]);
}

#[test]
fn fix_all_leaves_a_word_that_another_text_depends_on() {
    let project = Project::new(&[("a.md", "We recieve the reply from the server.\n")]);
    let mut client = project.start();
    client.open_saved("a.md");
    assert_eq!(client.fix_all("a.md", "source.fixAll").len(), 1);
    client.open("b.py", "assert 'recieve' in open('a.md').read()\n");
    assert!(client.fix_all("a.md", "source.fixAll").is_empty());
}

#[test]
fn a_client_without_action_literals_gets_commands() {
    let project = Project::new(&[]);
    for applies_edits in [true, false] {
        let capabilities = json!({ "textDocument": { "codeAction": {} }, "workspace": { "applyEdit": applies_edits } });
        let mut client = project.start_with(json!({ "capabilities": capabilities }));
        client.open("a.md", "We recieve the reply.");
        let commands = client.actions("a.md", "recieve");
        assert!(commands.iter().all(|it| it["command"].is_string() && it["edit"].is_null()), "{commands:#?}");
        assert!(titles(&commands)[0].starts_with(if applies_edits { "Change" } else { "Add" }));
        if applies_edits {
            client.request("workspace/executeCommand", commands[0].clone());
            let asked = client.answer("workspace/applyEdit", json!({ "applied": true }));
            client.apply(&asked);
            assert_eq!(client.text("a.md"), "We receive the reply.");
            client.expect(&[]);
        }
    }
}

#[test]
fn a_word_can_be_ignored_in_one_file() {
    let text = "We recieve the reply.\n\nThen we recieve it in a seperate folder.\n";
    let project = Project::new(&[("a.md", text), ("b.md", "We recieve the reply.\n")]);
    let mut client = project.start();
    client.open_saved("a.md");
    client.act("a.md", "recieve", r#"Ignore "recieve" in this file"#);
    client.expect(&["a.md seperate", "b.md recieve"]);
}

#[test]
fn an_added_word_can_be_taken_back() {
    let lists = [(".spelt-words.txt", "# Ours\nrecieve\nzebrafy\n"), ("../config/spelt/words.txt", "seperate\n")];
    let project = Project::new(&lists);
    let mut client = project.start();
    client.open("a.md", "We recieve the reply in a seperate folder.");
    client.expect(&[]);
    let expected = json!({
        "workspace": { "path": project.path(lists[0].0), "words": ["recieve", "zebrafy"] },
        "user": { "path": project.path(lists[1].0), "words": ["seperate"] },
    });
    assert_eq!(client.request("spelt/wordLists", json!({})), expected);
    let remove = json!({ "command": "spelt.removeFromWorkspace", "arguments": ["recieve", project.uri("a.md")] });
    client.request("workspace/executeCommand", remove);
    client.expect(&["a.md recieve"]);
    assert_eq!(project.read(".spelt-words.txt"), "# Ours\nzebrafy\n");
    client.request("workspace/executeCommand", json!({ "command": "spelt.removeFromUser", "arguments": ["seperate"] }));
    client.expect(&["a.md recieve", "a.md seperate"]);
}
