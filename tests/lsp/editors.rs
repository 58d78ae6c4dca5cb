//! Editors that the tests cannot run, as their sources say that they behave. Only what spelt reads is declared.

use serde_json::{Value, json};

use crate::client::titles;
use crate::project::Project;

const TEXT: &str = "We will recieve the message.\n\nKeep the two files in seperate folders.\n";

/// What LSP4IJ's `ClientCapabilitiesFactory.java` and Sublime LSP's `sessions.py` both declare.
fn capabilities(action_kinds: &[&str]) -> Value {
    json!({
        "general": { "positionEncodings": ["utf-16"] },
        "window": { "workDoneProgress": true },
        "workspace": {
            "applyEdit": true,
            "configuration": true,
            "workspaceFolders": true,
            "workspaceEdit": { "documentChanges": true },
            "didChangeConfiguration": { "dynamicRegistration": true },
        },
        "textDocument": {
            "hover": { "contentFormat": ["markdown", "plaintext"] },
            "publishDiagnostics": { "dataSupport": true, "relatedInformation": true },
            "codeAction": {
                "codeActionLiteralSupport": { "codeActionKind": { "valueSet": action_kinds } },
                "dataSupport": true,
                "resolveSupport": { "properties": ["edit"] },
            },
        },
    })
}

/// A user opens a file, takes the first fix, accepts a word, and another program adds a file.
fn a_session(capabilities: Value, language_id: &str, context: impl Fn(&Value) -> Value) {
    let project = Project::new(&[("a.md", &format!("{TEXT}\n```\nx = 1\n```\n"))]);
    let watches = capabilities["workspace"]["didChangeWatchedFiles"].is_object();
    let mut client = project.start_with(json!({ "capabilities": capabilities, "initializationOptions": {} }));
    client.grants_requests = true;
    client.open_as("a.md", language_id, &project.read("a.md"));
    client.expect(&["a.md recieve", "a.md seperate"]);

    let diagnostic = client.shown["a.md"][0].clone();
    let actions = client.actions_with("a.md", diagnostic["range"].clone(), context(&diagnostic));
    assert_eq!(titles(&actions)[0], r#"Change "recieve" to "receive""#);
    let resolved = client.request("codeAction/resolve", actions[0].clone());
    client.apply(&resolved);
    assert!(client.text("a.md").starts_with("We will receive the message."));

    client.act("a.md", "seperate", r#"Add "seperate" to workspace"#);
    client.expect(&[]);
    project.write("b.md", TEXT);
    if watches {
        let changes = [json!({ "uri": project.uri("b.md"), "type": 1 })];
        client.notify("workspace/didChangeWatchedFiles", json!({ "changes": changes }));
    }
    client.expect(&["b.md recieve"]);
}

#[test]
fn jetbrains_with_lsp4ij() {
    let mut capabilities = capabilities(&["quickfix", "refactor", "source"]);
    capabilities["workspace"]["didChangeWatchedFiles"] = json!({ "dynamicRegistration": true });
    capabilities["textDocument"]["diagnostic"] = json!({ "dynamicRegistration": true });
    // A mapping with no language id sends the name of the IDE's file type.
    a_session(capabilities, "Markdown", |diagnostic| json!({ "diagnostics": [diagnostic], "triggerKind": 2 }));
}

#[test]
fn sublime_text_with_lsp() {
    let capabilities = capabilities(&["quickfix", "refactor", "source.organizeImports"]);
    a_session(capabilities, "markdown", |diagnostic| json!({ "diagnostics": [diagnostic], "triggerKind": 1 }));
}
