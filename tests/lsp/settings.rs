//! Settings layer, and reload as they change.

use serde_json::{Value, json};

use crate::client::{Client, titles};
use crate::project::Project;
use crate::text;
use crate::workspace::{RECIEVE, SEPERATE};

#[test]
fn the_user_the_editor_and_the_workspace_layer_in_that_order() {
    let project =
        Project::new(&[("a.md", RECIEVE), ("b.md", SEPERATE), ("../config/spelt/spelt.toml", "severity = 'hint'")]);
    let mut client = project.start();
    client.open_saved("a.md");
    let reaches = |client: &mut Client, severity: u8| {
        while client.shown.values().filter(|diagnostics| diagnostics[0]["severity"] == severity).count() < 2 {
            client.next("textDocument/publishDiagnostics");
        }
    };
    reaches(&mut client, 4);
    client.notify("workspace/didChangeConfiguration", json!({ "settings": { "spelt": { "severity": "warning" } } }));
    reaches(&mut client, 2);
    project.write("spelt.toml", "severity = 'error'");
    reaches(&mut client, 1);
}

#[test]
fn initial_settings_are_in_force_for_the_first_diagnostics() {
    let project = Project::new(&[("b.md", SEPERATE)]);
    let settings = json!({ "words": ["recieve"], "workspaceDiagnostics": false });
    for options in [json!({ "spelt": settings }), settings] {
        let mut client = project.start_with(json!({ "initializationOptions": options }));
        client.open("a.md", RECIEVE);
        assert_eq!(client.settle(), [json!({ "uri": project.uri("a.md"), "version": 1, "diagnostics": [] })]);
        client.notify("workspace/didChangeConfiguration", json!({ "settings": { "spelt": {} } }));
        client.expect(&["a.md recieve", "b.md seperate"]);
    }
}

#[test]
fn settings_are_fetched_from_an_editor_that_does_not_send_them() {
    let project = Project::new(&[("a.md", RECIEVE), ("b.md", SEPERATE)]);
    let mut client = project.start_with(json!({ "capabilities": { "workspace": { "configuration": true } } }));
    client.expect(&["a.md recieve", "b.md seperate"]);
    client.answer("workspace/configuration", json!([{ "exclude": ["a.md"] }]));
    client.expect(&["b.md seperate"]);
    client.notify("workspace/didChangeConfiguration", json!({ "settings": Value::Null }));
    client.answer("workspace/configuration", json!([{ "workspace-diagnostics": false }]));
    client.expect(&[]);
}

#[test]
fn a_bad_file_is_shown_once_with_its_line_and_the_last_good_settings_stay() {
    let project = Project::new(&[("a.md", RECIEVE), ("b.md", SEPERATE), ("spelt.toml", "words = ['recieve']")]);
    let mut client = project.start();
    client.expect(&["b.md seperate"]);
    // Renamed into place, so that the server never sees it empty.
    project.write("../next.toml", "words = []\n'[x](command:y)' = 1\n");
    std::fs::rename(project.path("../next.toml"), project.path("spelt.toml")).unwrap();
    let warning = client.warning();
    assert!(warning.contains("spelt.toml:2:") && warning.contains("[x] (command:y)"), "{warning}");
    client.expect(&["b.md seperate"]);
    project.write("spelt.toml", "words = ['seperate']");
    client.expect(&["a.md recieve"]);
}

#[test]
fn words_from_the_command_line_and_from_other_lists_take_effect() {
    let third = "This is definately the last step.";
    let project =
        Project::new(&[("a.md", RECIEVE), ("b.md", SEPERATE), ("c.md", third), ("d.md", "It is neccessary to wait.")]);
    let mut client = project
        .start_with(json!({ "initializationOptions": { "word-files": [project.path("../spell/en.utf-8.add")] } }));
    client.open_saved("a.md");
    client.settle();
    assert!(project.spelt().args(["add", "recieve"]).output().unwrap().status.success());
    client.expect(&["b.md seperate", "c.md definately", "d.md neccessary"]);
    assert!(project.spelt().args(["add", "--user", "seperate"]).output().unwrap().status.success());
    client.expect(&["c.md definately", "d.md neccessary"]);
    project.write("../spell/en.utf-8.add", "definately\n");
    client.expect(&["d.md neccessary"]);
    project.write(".vscode/cspell.json", r#"{ "words": ["neccessary"] }"#);
    client.expect(&[]);
}

#[test]
fn an_excluded_file_is_not_checked_even_when_open() {
    let project = Project::new(&[("vendor/a.md", RECIEVE)]);
    let mut client = project.start();
    client.open_saved("vendor/a.md");
    client.expect(&["vendor/a.md recieve"]);
    project.write("spelt.toml", "exclude = ['vendor']");
    client.expect(&[]);
}

#[test]
fn a_forbidden_word_is_replaced_and_cannot_be_added() {
    let project = Project::new(&[("spelt.toml", "[forbidden]\nwhitelist = 'allowlist'")]);
    let mut client = project.start();
    client.open("a.md", "Whitelist the host.");
    let actions = client.actions("a.md", "Whitelist");
    assert_eq!(client.shown["a.md"][0]["message"], r#""Whitelist" is forbidden: use "Allowlist""#);
    assert!(!titles(&actions).concat().contains("dictionary"));
    client.apply(&actions[0]);
    client.expect(&[]);
}

#[test]
fn a_model_is_swapped_while_the_server_runs() {
    let project = Project::new(&[("a.md", RECIEVE), ("../corpus.txt", &"We recieve the replay.\n".repeat(50))]);
    let trained =
        project.spelt().args(["train", "--corpus", "../corpus.txt", "--output", "../own.model"]).output().unwrap();
    assert!(trained.status.success(), "{trained:?}");
    let mut client = project.start();
    client.expect(&["a.md recieve"]);
    let mut choose = |model: Value| {
        client.notify("workspace/didChangeConfiguration", json!({ "settings": { "spelt": { "model": model } } }));
        client.settle();
        client.findings().contains(&"a.md recieve".into())
    };
    assert!(!choose(json!(project.path("../own.model"))));
    assert!(choose(Value::Null));
}

#[test]
fn a_bad_key_is_underlined_and_the_good_ones_hold_but_nothing_is_fixed_unasked() {
    let settings = "# 😀\r\nwords = ['seperate']\r\nsensitivty = 'high'\r\n";
    let text = "We recieve the reply from the server.\n\nKeep it in a seperate folder.\n";
    let project = Project::new(&[("a.md", text), ("spelt.toml", settings)]);
    let mut client = project.start();
    client.open_saved("a.md");
    assert!(client.warning().contains("spelt.toml:3:"));
    client.expect(&["a.md recieve"]);
    let underlined = |client: &Client, text: &str| {
        let [fault] = &client.shown["spelt.toml"][..] else { panic!("{:?}", client.shown) };
        assert_eq!((&fault["code"], &fault["severity"]), (&json!("settings"), &json!(1)));
        text[text::offsets(text, &fault["range"])].to_owned()
    };
    assert_eq!(underlined(&client, settings), "sensitivty");
    assert!(client.fix_all("a.md", "source.fixAll").is_empty());
    assert!(client.actions("a.md", "recieve").iter().all(|it| it["isPreferred"] != true && it["kind"] == "quickfix"));

    client.open_saved("spelt.toml");
    client.replace("spelt.toml", "# ", "# Ours\r\n# ");
    client.settle();
    assert_eq!(underlined(&client, client.text("spelt.toml")), "sensitivty");
    client.replace("spelt.toml", "sensitivty", "sensitivity");
    client.save("spelt.toml");
    assert_eq!(client.fix_all("a.md", "source.fixAll").len(), 1);
    client.close("spelt.toml");
    client.settle();
    assert!(!client.shown.contains_key("spelt.toml"));
}

#[test]
fn one_bad_setting_of_the_editors_leaves_the_others() {
    let project = Project::new(&[("a.md", "We recieve the reply from the server.\n"), ("b.md", SEPERATE)]);
    let settings = json!({ "words": ["seperate"], "severity": "loud" });
    let mut client = project.start_with(json!({ "initializationOptions": settings }));
    client.open_saved("a.md");
    assert!(client.warning().contains("loud"));
    client.expect(&["a.md recieve"]);
    assert!(client.fix_all("a.md", "source.fixAll").is_empty());
}

#[test]
fn an_empty_list_of_kinds_or_spans_means_none() {
    let project = Project::new(&[("a.md", RECIEVE)]);
    for key in ["kinds", "spans"] {
        let mut client = project.start_with(json!({ "initializationOptions": { key: [] } }));
        client.open("b.md", SEPERATE);
        client.expect(&[]);
    }
}

#[test]
fn a_null_configuration_clears_what_the_configuration_gave() {
    let project = Project::new(&[("a.md", RECIEVE), ("b.md", SEPERATE)]);
    let capabilities = json!({ "workspace": { "configuration": true } });
    let options = json!({ "words": ["recieve"] });
    let mut client = project.start_with(json!({ "capabilities": capabilities, "initializationOptions": options }));
    for (answer, findings) in [(json!({ "words": ["seperate"] }), "a.md recieve"), (Value::Null, "b.md seperate")] {
        client.notify("workspace/didChangeConfiguration", json!({ "settings": null }));
        client.answer("workspace/configuration", json!([answer]));
        client.expect(&[findings]);
    }

    let mut client = project.start();
    client.notify("workspace/didChangeConfiguration", json!({ "settings": { "spelt": options } }));
    client.expect(&["b.md seperate"]);
    client.notify("workspace/didChangeConfiguration", json!({ "settings": null }));
    client.expect(&["a.md recieve", "b.md seperate"]);
}

#[test]
fn the_editor_turns_spelt_off_for_all_languages_or_for_one() {
    let comment = format!("# {SEPERATE}");
    let project = Project::new(&[("a.md", RECIEVE), ("b.py", &comment), ("spelt.toml", "enabled = true")]);
    let mut client = project.start();
    client.open_as("untitled:1", "python", &comment);
    for (settings, findings) in [
        (json!({ "enabledFor": { "python": false } }), &["a.md recieve"][..]),
        (json!({ "enabled": false }), &[]),
        (json!({ "enabled": false, "enabledFor": { "python": true } }), &["b.py seperate", "untitled:1 seperate"]),
        (json!({ "enabled": true }), &["a.md recieve", "b.py seperate", "untitled:1 seperate"]),
    ] {
        client.notify("workspace/didChangeConfiguration", json!({ "settings": { "spelt": settings } }));
        client.expect(findings);
    }
}

#[test]
fn the_settings_can_name_a_files_format() {
    let settings = "[[overrides]]\npaths = ['*.page']\nformat = 'markdown'";
    let project = Project::new(&[("spelt.toml", settings)]);
    let mut client = project.start();
    client.open_as("a.page", "plaintext", &format!("<a href='x' data-note='{RECIEVE}'></a>\n\n{SEPERATE}"));
    client.expect(&["a.page seperate"]);
}
