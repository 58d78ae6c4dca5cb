//! Findings in files that are not open.

use std::fs;

use serde_json::{Value, json};

use crate::project::Project;

pub const RECIEVE: &str = "We recieve the reply.\n";
pub const SEPERATE: &str = "Keep it in a seperate folder.\n";

fn watching_client() -> Value {
    json!({ "capabilities": { "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": true } } } })
}

#[test]
fn the_scan_shows_progress_and_publishes_only_files_with_findings() {
    let files =
        [("a.md", RECIEVE), ("clean.md", "All is well.\n"), (".gitignore", "build/\n"), ("build/b.md", SEPERATE)];
    let project = Project::new(&files);
    let mut client = project.start_with(json!({ "capabilities": { "window": { "workDoneProgress": true } } }));
    let token = client.answer("window/workDoneProgress/create", Value::Null)["token"].take();
    let mut stages = Vec::new();
    while stages.last() != Some(&json!("end")) {
        let mut progress = client.next("$/progress");
        assert_eq!(progress["params"]["token"], token);
        stages.push(progress["params"]["value"]["kind"].take());
    }
    stages.dedup();
    assert_eq!(stages, ["begin", "report", "end"]);
    assert_eq!(client.settle().len(), 1);
    assert_eq!(client.findings(), ["a.md recieve"]);
}

#[test]
fn a_buffer_wins_over_the_disk_until_it_is_closed() {
    let project = Project::new(&[("a.md", RECIEVE), ("../outside.md", RECIEVE)]);
    let mut client = project.start();
    client.expect(&["a.md recieve"]);
    client.open("a.md", "All is well.");
    client.open_saved("../outside.md");
    client.expect(&["../outside.md recieve"]);
    project.write("a.md", SEPERATE);
    project.write("b.md", "This is definately the last step.");
    client.expect(&["../outside.md recieve", "b.md definately"]);
    client.close("a.md");
    client.close("../outside.md");
    client.expect(&["a.md seperate", "b.md definately"]);
}

#[test]
fn changes_on_disk_are_followed_without_the_editors_help() {
    let project = Project::new(&[("a.md", RECIEVE)]);
    let mut client = project.start();
    let rename = |from: &str, to: &str| fs::rename(project.path(from), project.path(to)).unwrap();
    client.expect(&["a.md recieve"]);
    project.write("new/deep/b.md", SEPERATE);
    client.expect(&["a.md recieve", "new/deep/b.md seperate"]);
    rename("a.md", "c.md");
    rename("new", "old");
    client.expect(&["c.md recieve", "old/deep/b.md seperate"]);
    // As a branch switch does, put another folder in the place of one.
    fs::remove_dir_all(project.path("old")).unwrap();
    project.write("old/deep/d.md", SEPERATE);
    client.expect(&["c.md recieve", "old/deep/d.md seperate"]);
    project.write("old/deep/d.md", "All is well.");
    client.expect(&["c.md recieve"]);
    project.write(".gitignore", "c.md");
    client.expect(&[]);
    fs::remove_file(project.path(".gitignore")).unwrap();
    client.expect(&["c.md recieve"]);
    project.write("c.md", b"\0\x01 no longer text");
    client.expect(&[]);
}

#[test]
fn a_change_republishes_only_the_files_whose_findings_changed() {
    let project = Project::new(&[("a.md", RECIEVE), ("b.md", "All is well.\n")]);
    let mut client = project.start_with(watching_client());
    let registered = client.answer("client/registerCapability", Value::Null);
    assert_eq!(registered["registrations"][0]["method"], "workspace/didChangeWatchedFiles");
    client.expect(&["a.md recieve"]);
    for name in ["b.md", "new/deep/c.md"] {
        project.write(name, SEPERATE);
        client
            .notify("workspace/didChangeWatchedFiles", json!({ "changes": [{ "uri": project.uri(name), "type": 1 }] }));
        assert_eq!(client.settle().iter().map(|it| &it["uri"]).collect::<Vec<_>>(), [&project.uri(name)]);
    }
    fs::remove_dir_all(project.path("new")).unwrap();
    client.request("workspace/executeCommand", json!({ "command": "spelt.rescan" }));
    client.expect(&["a.md recieve", "b.md seperate"]);
}

#[test]
fn the_server_watches_if_the_editor_refuses_to() {
    let project = Project::new(&[]);
    let mut client = project.start_with(watching_client());
    let id = client.next("client/registerCapability")["id"].take();
    client.send(json!({ "id": id, "error": { "code": -32601, "message": "no" } }));
    client.settle();
    project.write("a.md", RECIEVE);
    client.expect(&["a.md recieve"]);
}

#[cfg(target_os = "linux")]
#[test]
fn ignored_trees_are_not_watched() {
    let project = Project::new(&[(".gitignore", "target"), ("target/a/b/c.md", ""), ("src/a.md", "")]);
    let mut client = project.start();
    client.settle();
    let descriptors = fs::read_dir(format!("/proc/{}/fdinfo", client.process.id())).unwrap();
    let all: String = descriptors.filter_map(|entry| fs::read_to_string(entry.ok()?.path()).ok()).collect();
    assert_eq!(all.matches("inotify wd:").count(), 2);
}

#[test]
fn folders_come_and_go_with_their_own_words() {
    let both = format!("{RECIEVE}\n{SEPERATE}");
    let project = Project::new(&[("a.md", &both), (".spelt-words.txt", "recieve"), ("../second/b.md", &both)]);
    project.write("../second/.spelt-words.txt", "seperate");
    let mut client = project.start();
    client.expect(&["a.md seperate"]);
    let event = |added: &[Value], removed: &[Value]| json!({ "event": { "added": added, "removed": removed } });
    client.notify("workspace/didChangeWorkspaceFolders", event(&[project.folder("../second")], &[]));
    client.expect(&["../second/b.md recieve", "a.md seperate"]);
    client.notify("workspace/didChangeWorkspaceFolders", event(&[], &[project.folder("")]));
    client.expect(&["../second/b.md recieve"]);
}

#[test]
fn a_folder_can_become_a_root_and_stop_being_one() {
    let project = Project::new(&[(".spelt-words.txt", "recieve"), ("inner/a.md", RECIEVE), ("inner/b.md", SEPERATE)]);
    let mut client = project.start();
    client.open_saved("inner/a.md");
    client.expect(&["inner/b.md seperate"]);
    fs::create_dir(project.path("inner/.git")).unwrap();
    client.expect(&["inner/a.md recieve", "inner/b.md seperate"]);
    fs::remove_dir(project.path("inner/.git")).unwrap();
    client.expect(&["inner/b.md seperate"]);
}

#[test]
fn an_opened_subfolder_has_its_roots_words_and_only_its_own_findings() {
    for ignored in ["", "inner"] {
        let files =
            [(".spelt-words.txt", "recieve"), ("a.md", SEPERATE), ("inner/b.md", RECIEVE), ("inner/c.md", SEPERATE)];
        let project = Project::new(&files);
        project.write(".gitignore", ignored);
        let mut client = project.start_with(json!({ "workspaceFolders": null, "rootUri": project.uri("inner") }));
        client.expect(&["inner/c.md seperate"]);
        project.write("inner/d.md", "This is definately the last step.");
        client.expect(&["inner/c.md seperate", "inner/d.md definately"]);
    }
}

#[cfg(unix)]
#[test]
fn a_folder_opened_through_a_link_keeps_the_editors_paths() {
    let project = Project::new(&[("a.md", RECIEVE)]);
    std::os::unix::fs::symlink(&project.root, project.path("../link")).unwrap();
    std::os::unix::fs::symlink(&project.root, project.path("loop")).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(project.path("pipe.md")).status().unwrap().success());
    let mut client = project.start_with(json!({ "workspaceFolders": [project.folder("../link")] }));
    client.expect(&["../link/a.md recieve"]);
    client.open("a.md", SEPERATE);
    client.expect(&["a.md seperate"]);
}

#[test]
fn files_as_they_are_saved_give_the_same_diagnostics() {
    let text = format!("😀 {RECIEVE}\n{SEPERATE}");
    let project = Project::new(&[("plain.md", &text), ("marked.md", &format!("\u{feff}{text}"))]);
    project.write("crlf.md", text.replace('\n', "\r\n"));
    project.write("cr.md", text.trim_end().replace('\n', "\r"));
    project.write("wide.md", format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let mut client = project.start();
    client.settle();
    assert_eq!((client.shown.len(), client.shown["plain.md"].len()), (5, 2));
    assert!(client.shown.values().all(|diagnostics| *diagnostics == client.shown["plain.md"]), "{:#?}", client.shown);
}

#[test]
fn a_word_is_learned_by_saving_it_and_not_by_typing_it() {
    let project = Project::new(&[]);
    let mut client = project.start();
    let source = "# Ask the glorbnaxi for a reply.\ndef glorbnaxi():\n    return glorbnaxi\n";
    let names = ["a.py", "b.py", "c.py", "d.py"];
    names.iter().for_each(|name| client.open(name, source));
    client.settle();
    assert_eq!(client.shown.len(), 4);
    names.iter().for_each(|name| client.save(name));
    client.settle();
    assert!(client.shown.is_empty(), "{:#?}", client.shown);
    for name in names {
        fs::remove_file(project.path(name)).unwrap();
    }
    while client.shown.len() < 4 {
        client.next("textDocument/publishDiagnostics");
    }
}

#[test]
fn a_misspelt_file_name_is_marked_at_the_start_and_never_edited() {
    let project = Project::new(&[("seperate-folder.md", "All is well.")]);
    let mut client = project.start();
    client.expect(&["seperate-folder.md seperate"]);
    client.open_saved("seperate-folder.md");
    assert!(client.actions("seperate-folder.md", "All").iter().all(|action| action["edit"].is_null()));
    client.act("seperate-folder.md", "All", r#"Add "seperate" to workspace"#);
    client.expect(&[]);
}
