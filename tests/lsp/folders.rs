//! The editor's folders: their own settings, and their lives on disk.

use std::fs;

use serde_json::{Value, json};

use crate::project::Project;
use crate::workspace::{RECIEVE, SEPERATE};

#[test]
fn each_folder_has_its_own_settings_even_within_one_root() {
    let both = format!("{RECIEVE}\n{SEPERATE}");
    let project = Project::new(&[("one/a.md", &both), ("two/b.md", &both), ("../three/c.md", &both)]);
    let folders = ["one", "two", "../three"].map(|name| project.folder(name));
    let mut settings = json!({ "words": ["recieve"], "folders": { project.uri("two"): { "words": ["seperate"] } } });
    let mut client = project.start_with(json!({ "workspaceFolders": folders, "initializationOptions": settings }));
    client.open("two/open.md", &both);
    client.expect(&["../three/c.md seperate", "one/a.md seperate", "two/b.md recieve", "two/open.md recieve"]);

    settings["folders"] = json!({ project.uri("../three"): { "enabled": false }, project.uri("one"): {} });
    client.notify("workspace/didChangeConfiguration", json!({ "settings": { "spelt": settings } }));
    client.expect(&["one/a.md recieve", "one/a.md seperate", "two/b.md seperate", "two/open.md seperate"]);
}

#[test]
fn an_editor_that_does_not_send_settings_is_asked_for_each_folders() {
    let project = Project::new(&[("a.md", RECIEVE), ("../second/b.md", RECIEVE)]);
    let folders = [project.folder(""), project.folder("../second")];
    let capabilities = json!({ "workspace": { "configuration": true } });
    let mut client = project.start_with(json!({ "workspaceFolders": folders, "capabilities": capabilities }));
    client.expect(&["../second/b.md recieve", "a.md recieve"]);
    let asked = client.answer("workspace/configuration", json!([{}, null, { "words": ["recieve"] }]));
    assert_eq!(asked["items"][2]["scopeUri"], folders[1]["uri"]);
    client.expect(&["a.md recieve"]);
}

#[test]
fn a_folder_that_is_deleted_and_made_again_is_scanned_and_followed() {
    for client_watches in [false, true] {
        let project = Project::new(&[("../second/a.md", RECIEVE)]);
        let capabilities =
            json!({ "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": client_watches } } });
        let folders = [project.folder("../second")];
        let mut client = project.start_with(json!({ "workspaceFolders": folders, "capabilities": capabilities }));
        if client_watches {
            client.answer("client/registerCapability", Value::Null);
        }
        client.expect(&["../second/a.md recieve"]);
        fs::remove_dir_all(project.path("../second")).unwrap();
        client.expect(&[]);
        project.write("../second/b.md", SEPERATE);
        client.expect(&["../second/b.md seperate"]);
        project.write("../second/c.md", RECIEVE);
        client.expect(&["../second/b.md seperate", "../second/c.md recieve"]);
        client.unread.retain(|message| !message.to_string().contains("cannot be read"));
    }
}
