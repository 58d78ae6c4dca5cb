//! The server keeps running whatever it is sent, and ends with its client.

use serde_json::{Value, json};

use crate::client::Client;
use crate::project::Project;

#[test]
fn offers_incremental_sync_in_utf16_and_only_pushes_diagnostics() {
    let project = Project::new(&[]);
    let mut client = Client::spawn(&project);
    let abilities =
        json!({ "general": { "positionEncodings": ["utf-8", "utf-16"] }, "textDocument": { "diagnostic": {} } });
    // Not waiting for the answer is against the protocol, but harmless.
    let id = client.ask("initialize", json!({ "capabilities": abilities }));
    client.notify("initialized", Value::Null);
    client.open("untitled:1", "We recieve the reply.");
    let offered = client.response(id)["result"]["capabilities"].take();
    assert_eq!(offered["positionEncoding"], "utf-16");
    assert_eq!(offered["textDocumentSync"]["change"], 2);
    assert_eq!(offered["diagnosticProvider"], Value::Null);
    client.expect(&["untitled:1 recieve"]);
}

#[test]
fn exit_ends_the_process_while_input_is_open() {
    let project = Project::new(&[]);
    for (shutdown_params, status) in [(Some(Value::Null), 0), (Some(json!({})), 0), (None, 1)] {
        let mut client = project.start();
        if let Some(params) = shutdown_params {
            assert_eq!(client.request("shutdown", params), Value::Null);
        }
        client.notify("exit", Value::Null);
        assert_eq!(client.exit_status(), Some(status));
    }
}

#[test]
fn the_end_of_input_ends_the_process_while_a_request_waits() {
    let project = Project::new(&[]);
    let mut client = Client::spawn(&project);
    client.request("initialize", json!({ "capabilities": {} }));
    // With no `initialized` there is no scan, so this is never answered.
    client.ask("spelt/status", Value::Null);
    drop(client.process.stdin.take());
    assert_eq!(client.exit_status(), Some(1));
}

#[test]
fn the_server_ends_with_the_editors_process() {
    let project = Project::new(&[]);
    // It ends when its input does.
    let mut editor =
        project.spelt().args(["check", "--quiet", "-"]).stdin(std::process::Stdio::piped()).spawn().unwrap();
    let mut client = project.start_with(json!({ "processId": editor.id() }));
    client.settle();
    editor.wait().unwrap();
    assert_eq!(client.exit_status(), Some(1));
}

#[test]
fn an_undecodable_message_gets_an_error_and_the_next_is_served() {
    let project = Project::new(&[]);
    let mut client = project.start();
    let deep = "[".repeat(10_000);
    let invalid = br#"{"jsonrpc":"2.0","id":{},"method":"shutdown"}"#;
    for (body, code) in [
        (&b"{"[..], -32700),
        (b"", -32700),
        (b"\xff", -32700),
        (deep.as_bytes(), -32700),
        (b"[1]", -32600),
        (invalid, -32600),
    ] {
        client.send_bytes(body);
        assert_eq!(client.take(|message| message["error"].is_object())["error"]["code"], code);
    }
    client.notify("textDocument/didOpen", json!({ "textDocument": 1 }));
    client.send(json!({ "id": 999, "result": null }));
    let id = client.ask("textDocument/hover", json!([]));
    assert_eq!(client.response(id)["error"]["code"], -32602);
    client.open("a.md", "We recieve the reply.");
    client.expect(&["a.md recieve"]);
}

#[test]
fn a_lone_surrogate_keeps_its_width() {
    let project = Project::new(&[]);
    let mut client = project.start();
    let text = r"\ud83d \ude00 \ud83d\ude00 \\ud83d We recieve the reply.";
    let document = format!(r#"{{"uri":"untitled:1","languageId":"plaintext","version":1,"text":"{text}"}}"#);
    client.send_bytes(
        format!(r#"{{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{{"textDocument":{document}}}}}"#)
            .as_bytes(),
    );
    client.expect(&["untitled:1 recieve"]);
    assert_eq!(client.shown["untitled:1"].last().unwrap()["range"]["start"]["character"], 17);
}

#[test]
fn waiting_requests_block_neither_changes_nor_cancellation() {
    let project = Project::new(&[]);
    let mut client = Client::spawn(&project);
    client.request("initialize", json!({ "capabilities": {} }));
    let waiting: Vec<_> = (0..50).map(|_| client.ask("spelt/status", Value::Null)).collect();
    client.open("untitled:1", "We recieve the reply.");
    client.next("textDocument/publishDiagnostics");
    for id in waiting {
        client.notify("$/cancelRequest", json!({ "id": id }));
        assert_eq!(client.response(id)["error"]["code"], -32800);
    }
    client.notify("initialized", json!({}));
    client.expect(&["untitled:1 recieve"]);
}

#[test]
fn a_client_that_never_answers_holds_up_nothing() {
    let project = Project::new(&[("saved.md", "Keep it in a seperate folder.")]);
    let workspace = json!({ "configuration": true, "didChangeWatchedFiles": { "dynamicRegistration": true } });
    let mut client = project
        .start_with(json!({ "capabilities": { "workspace": workspace, "window": { "workDoneProgress": true } } }));
    client.open("a.md", "We receive the reply.");
    for _ in 0..250 {
        client.replace("a.md", "receive", "recieve");
        client.replace("a.md", "recieve", "receive");
    }
    client.replace("a.md", "receive", "recieve");
    client.expect(&["a.md recieve", "saved.md seperate"]);
    for method in ["workspace/configuration", "client/registerCapability", "window/workDoneProgress/create"] {
        client.next(method);
    }
}

#[test]
fn unknown_values_among_the_capabilities_are_ignored() {
    let project = Project::new(&[]);
    let capabilities = json!({
        "textDocument": { "hover": { "contentFormat": ["asciidoc", "markdown"] }, "completion": { "completionItem": 7 } },
        "workspace": { "workspaceEdit": { "resourceOperations": ["copy"], "failureHandling": "retry", "documentChanges": true } },
    });
    let mut client = project.start_with(json!({ "capabilities": capabilities, "trace": "compact" }));
    client.open("a.md", "We recieve the reply.");
    assert!(client.actions("a.md", "recieve")[0]["edit"]["documentChanges"].is_array());
}

#[test]
fn the_log_says_once_why_a_document_is_passed_over() {
    let project = Project::new(&[("spelt.toml", "exclude = ['a.md']")]);
    let mut client = project.start();
    client.open("a.md", "We recieve the reply.");
    client.logged(&["a.md", "not checked", "exclude"]);
    client.replace("a.md", "We", "They");
    client.settle();
    assert!(!client.unread.iter().any(|it| it.to_string().contains("not checked")));
}
