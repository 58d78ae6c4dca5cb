//! Open documents: positions, versions, and documents that are not plain files.

use serde_json::{Value, json};

use crate::client::word;
use crate::project::Project;
use crate::text;

#[test]
fn a_diagnostic_names_the_best_fix_and_follows_edits() {
    let project = Project::new(&[]);
    let mut client = project.start();
    client.open("a.md", "# Title\n\nWe recieve the reply.\n");
    let expected = json!({ "uri": project.uri("a.md"), "version": 1, "diagnostics": [{
        "range": client.range_of("a.md", "recieve"),
        "severity": 3,
        "code": "misspelling",
        "source": "spelt",
        "message": r#""recieve" may be a misspelling of "receive""#,
    }] });
    assert_eq!(client.settle(), [expected]);
    client.replace("a.md", "ie", "ei");
    assert_eq!(client.settle(), [json!({ "uri": project.uri("a.md"), "version": 2, "diagnostics": [] })]);
}

#[test]
fn positions_count_utf16_units_and_only_the_protocols_line_ends() {
    let project = Project::new(&[]);
    let mut client = project.start();
    for before in ["😀 é ", "7\r\n", "7\r", "7\n\r\r\n", "7\u{c}", "7\u{85}", "7\u{2028}", "\u{feff}"] {
        client.open("a.txt", &format!("{before}We receive the reply."));
        client.replace("a.txt", "ei", "ie");
        client.expect(&["a.txt recieve"]);
        assert_eq!(client.shown["a.txt"][0]["range"], client.range_of("a.txt", "recieve"), "{before:?}");
        client.act("a.txt", "recieve", r#"Change "recieve" to "receive""#);
        assert_eq!(client.text("a.txt"), format!("{before}We receive the reply."));
        client.expect(&[]);
    }
}

#[test]
fn a_position_out_of_range_means_the_nearest_end() {
    let project = Project::new(&[]);
    let mut client = project.start();
    client.open("a.txt", "We\r\nKeep it");
    let at = |line: u32, character: u32| json!({ "line": line, "character": character });
    let insert = |position: Value, text: &str| json!({ "range": { "start": position, "end": position }, "text": text });
    let changes = json!([insert(at(0, u32::MAX), " recieve the reply."), insert(at(99, 0), " in a seperate folder.")]);
    client.change("a.txt", changes, "We recieve the reply.\r\nKeep it in a seperate folder.".into());
    client.expect(&["a.txt recieve", "a.txt seperate"]);
    for diagnostic in &client.shown["a.txt"] {
        assert_eq!(diagnostic["range"], client.range_of("a.txt", word(diagnostic)));
    }
    let beyond = json!({ "start": at(99, 99), "end": at(7, 0) });
    assert!(client.actions_with("a.txt", beyond, json!({ "diagnostics": [] })).is_empty());
}

#[test]
fn a_burst_of_edits_publishes_only_what_is_true_of_each_version() {
    let project = Project::new(&[]);
    let mut client = project.start();
    client.open("a.md", "We receive the reply.");
    for _ in 0..1000 {
        client.replace("a.md", "ei", "ie");
        client.replace("a.md", "ie", "ei");
    }
    client.replace("a.md", "ei", "ie");
    let published = client.settle();
    let versions: Vec<_> = published.iter().map(|it| it["version"].as_u64().unwrap()).collect();
    assert!(versions.is_sorted_by(|a, b| a < b));
    assert_eq!(versions.last(), Some(&2002));
    for (version, published) in versions.iter().zip(&published) {
        assert_eq!(published["diagnostics"].as_array().unwrap().len() as u64, 1 - version % 2);
    }
}

#[test]
fn untitled_buffers_cells_and_the_commit_box_use_the_workspaces_words() {
    let project = Project::new(&[(".spelt-words.txt", "seperate\n"), ("inner/spelt.toml", "words = ['recieve']")]);
    let mut client = project.start();
    let prose = "We recieve the reply in a seperate folder.";
    let cell = project.uri("a.ipynb").replace("file://", "vscode-notebook-cell:") + "#W0sZmlsZQ%3D%3D";
    let repository = project.uri("inner").replace(':', "%3A").replace('/', "%2F");
    let commit_box = format!("vscode-scm:git/scm0/input?rootUri%3D{}", repository.replace('%', "%25"));
    client.open_as("untitled:Untitled-1", "markdown", prose);
    client.open_as(&cell, "python", &format!("# {prose}"));
    client.open_as(&commit_box, "scminput", prose);
    client.expect(&["untitled:Untitled-1 recieve", &format!("{cell} recieve"), &format!("{commit_box} seperate")]);
    [&cell, &commit_box, "untitled:Untitled-1"].into_iter().for_each(|name| client.close(name));
    client.expect(&[]);
}

#[test]
fn views_of_history_and_generated_files_are_left_alone() {
    let project = Project::new(&[]);
    let mut client = project.start();
    client.open(&project.uri("a.md").replace("file:", "git:"), "We recieve the reply.");
    client.open("file://", "We recieve the reply.");
    assert!(client.settle().is_empty());
    client.open("Cargo.lock", "# We recieve the reply.");
    client.open(".git/COMMIT_EDITMSG", "Keep logs in a seperate folder\n\n# We recieve the reply.\n");
    client.expect(&[".git/COMMIT_EDITMSG seperate"]);
}

#[test]
fn a_uri_is_echoed_as_the_client_spells_it() {
    let project = Project::new(&[("[id]/a b.md", "We recieve the reply.")]);
    let mut client = project.start();
    client.expect(&["%5Bid%5D/a%20b.md recieve"]);
    let respelled = project.uri("") + "/[id]/%61%20b.md";
    client.open(&respelled, "Keep it in a seperate folder.");
    client.open("file:///c%3A/My%20Work/a.md", "We recieve the reply.");
    client.expect(&["[id]/%61%20b.md seperate", "file:///c%3A/My%20Work/a.md recieve"]);
    client.close(&respelled);
    client.expect(&["%5Bid%5D/a%20b.md recieve", "file:///c%3A/My%20Work/a.md recieve"]);
}

#[test]
fn an_unknown_word_is_hinted_once_and_only_while_open() {
    let project = Project::new(&[("a.md", "Ask the glorbnaxi team.\n")]);
    let mut client = project.start();
    assert!(client.settle().is_empty());
    client.open("a.md", "Ask the glorbnaxi team, and then the glorbnaxi board.\n");
    client.settle();
    let [hint] = &client.shown["a.md"][..] else { panic!("{:?}", client.shown) };
    assert_eq!((&hint["code"], &hint["severity"]), (&json!("unknown"), &json!(4)));
    assert_eq!(hint["range"], client.range_of("a.md", "glorbnaxi"));
}

#[test]
fn a_hover_gives_the_reasons_for_a_finding_and_nothing_elsewhere() {
    let project = Project::new(&[("spelt.toml", "")]);
    for (format, row) in [("markdown", "\n\nYou may"), ("plaintext", ".\nYou may")] {
        let abilities = json!({ "textDocument": { "hover": { "contentFormat": [format] } } });
        let mut client = project.start_with(json!({ "capabilities": abilities }));
        client.open("a.md", "We recieve the reply. We re**cie**ve it.");
        client.settle();
        let mut hover = |needle: &str| {
            let position = client.range_of("a.md", needle)["start"].take();
            client
                .request("textDocument/hover", json!({ "textDocument": client.document("a.md"), "position": position }))
        };
        let (plain, marked_up) = (hover("ieve"), hover("**cie"));
        assert_eq!(hover("eply"), Value::Null);
        assert_eq!(plain["contents"]["kind"], format);
        assert_eq!(text::offsets(client.text("a.md"), &plain["range"]), 3..10);
        let reasons = plain["contents"]["value"].as_str().unwrap();
        let parts = ["a mistake", "not in the dictionary", row, "\n- \"receive\" (", "%"];
        assert!(parts.iter().all(|part| reasons.contains(part)), "{reasons}");
        let escaped = marked_up["contents"]["value"].as_str().unwrap().contains(r"re\*\*cie\*\*ve");
        assert_eq!(escaped, format == "markdown", "{marked_up}");
    }
}

#[test]
fn a_hover_says_that_a_real_word_is_a_slip_for_a_name_of_the_workspace() {
    let code = "fn flush_queue() {}\nfn flush_all() { flush_queue(); flush_queue(); flush_queue() }\n";
    let note = "Call `lush_queue` before you exit.\n";
    let project = Project::new(&[("spelt.toml", ""), ("lib.rs", code), ("a.md", note)]);
    let mut client = project.start();
    client.open("a.md", note);
    client.settle();
    let position = client.range_of("a.md", "ush_")["start"].take();
    let hover =
        client.request("textDocument/hover", json!({ "textDocument": client.document("a.md"), "position": position }));
    let reasons = hover["contents"]["value"].as_str().unwrap();
    assert!(reasons.contains("a name that differs only in this part") && reasons.contains("flush"), "{reasons}");
}

#[test]
fn a_commit_message_has_the_comments_that_git_gives_it() {
    let project = Project::new(&[]);
    for arguments in [&["init", "-q"][..], &["config", "core.commentChar", ";"]] {
        assert!(
            std::process::Command::new("git").args(arguments).current_dir(&project.root).status().unwrap().success()
        );
    }
    let mut client = project.start();
    client.open(".git/COMMIT_EDITMSG", "Move the logs\n\n# Keep them in a seperate folder\n; We recieve the reply.\n");
    client.expect(&[".git/COMMIT_EDITMSG seperate"]);
}
