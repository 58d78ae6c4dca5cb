//! Seeded random sessions, compared with a fresh start.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::client::Client;
use crate::project::Project;
use crate::text;

const NAMES: [&str; 6] = ["a.md", "b.py", "c.rs", "d.txt", "docs/e.html", "docs/f.js"];
const PIECES: [&str; 33] = [
    // Whole sentences keep the jumble from being passed over as another language.
    "\n\nThis is definately the last step that we have to take.\n\n",
    "\n# It is neccessary to wait until the server has answered.\n",
    "\n// The error occured twice while we were reading the file.\n",
    "We recieve the reply. ",
    "a seperate folder ",
    "the the ",
    "Read it form the socket. ",
    "glorbnaxi ",
    "fooBarRecieve",
    "e",
    " ",
    "\n",
    "\n\n",
    "\r\n",
    "\r",
    "😀",
    "é",
    "\u{2028}",
    "# ",
    "// ",
    "/* ",
    " */",
    "\"",
    "'",
    "`",
    "```\n",
    "\"\"\"",
    "<!-- ",
    " -->",
    "spelt:off ",
    "spelt:on ",
    "spelt:ignore-next-line\n",
    "def ",
];
/// Keeps the documents, and so the memory that they need, at a steady size.
const STEADY_BYTES: usize = 1500;

/// Sends one notification with up to three changes.
fn edit(client: &mut Client, name: &str, rng: &mut Rng) {
    let (mut text, mut changes) = (client.text(name).to_owned(), Vec::new());
    for _ in 0..rng.usize(1..=3) {
        let boundaries = text::boundaries(&text);
        let first = rng.usize(..boundaries.len());
        let reach = if text.len() > STEADY_BYTES { 60 } else { 6 };
        let (start, end) = (boundaries[first].0, boundaries[(first + rng.usize(..reach)).min(boundaries.len() - 1)].0);
        let mut piece = PIECES[rng.usize(..PIECES.len())].to_owned();
        if rng.u8(..8) == 0 {
            piece = (0..rng.usize(3..12)).map(|_| rng.lowercase()).collect();
        }
        changes.push(json!({ "range": text::range(&text, start, end), "text": piece }));
        text.replace_range(start..end, &piece);
    }
    client.change(name, changes.into(), text);
}

#[test]
fn random_edits_leave_the_diagnostics_of_the_final_text() {
    let project = Project::new(&[]);
    let mut client = project.start();
    let mut compared = 0;
    for seed in 0..60 {
        let (mut rng, name) = (Rng::with_seed(seed), NAMES[seed as usize % NAMES.len()]);
        client.open(name, "");
        for _ in 0..80 {
            edit(&mut client, name, &mut rng);
            // A request makes the server check this version, and not skip to a later one.
            if rng.bool() {
                client.actions_with(name, text::range("", 0, 0), json!({ "diagnostics": [] }));
            }
        }
        // An empty change ends the word being typed.
        client.change(name, json!([]), client.text(name).to_owned());
        client.settle();
        let (edited, text) = (client.shown.clone(), client.text(name).to_owned());
        client.close(name);
        client.open(name, &text);
        client.settle();
        assert_eq!(edited, client.shown, "seed {seed}: {text:?}");
        compared += edited.values().flatten().count();
        client.close(name);
    }
    client.expect(&[]);
    assert!(compared > 100, "only {compared} diagnostics were compared");
}

/// Edits, opens, closes, saves and cancels requests at random.
fn operate(client: &mut Client, operations: usize, rng: &mut Rng) {
    let mut requests = Vec::new();
    for done in 1..=operations {
        let name = NAMES[rng.usize(..NAMES.len())];
        match rng.u8(..100) {
            _ if !client.buffers.contains_key(name) => client.open_saved(name),
            0..3 => client.close(name),
            3..6 => client.save(name),
            6..20 => {
                let range = text::range(client.text(name), 0, client.text(name).len());
                let params = json!({ "textDocument": client.document(name), "range": range, "position": range["start"], "context": { "diagnostics": [] } });
                let id = client.ask(if rng.bool() { "textDocument/codeAction" } else { "textDocument/hover" }, params);
                if rng.bool() {
                    client.notify("$/cancelRequest", json!({ "id": id }));
                }
                requests.push(id);
            }
            _ => edit(client, name, rng),
        }
        if done % 250 == 0 || done == operations {
            for id in requests.drain(..) {
                let error = client.response(id)["error"].take();
                assert!(error.is_null() || error["code"] == -32800, "{error}");
            }
            client.settle();
        }
    }
}

/// Saves everything, and compares what is shown with what `spelt check` reports.
fn assert_agrees_with_the_command_line(client: &mut Client) {
    let project = client.project;
    client.buffers.clone().keys().for_each(|name| client.save(name));
    client.settle();
    let mut shown = BTreeSet::new();
    for (name, diagnostics) in &client.shown {
        let text = project.read(name);
        for diagnostic in diagnostics.iter().filter(|it| it["code"] != "unknown") {
            let range = text::offsets(&text, &diagnostic["range"]);
            let line = diagnostic["range"]["start"]["line"].as_u64().unwrap() + 1;
            let column = text[..range.start].chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count() + 1;
            shown.insert(json!([name, line, column, text[range], diagnostic["code"]]).to_string());
        }
    }
    let report =
        String::from_utf8(project.spelt().args(["check", "--format", "json"]).output().unwrap().stdout).unwrap();
    let rows = report.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let reported: BTreeSet<_> =
        rows.map(|row| json!(["path", "line", "column", "word", "kind"].map(|key| &row[key])).to_string()).collect();
    assert_eq!(shown, reported);
    assert!(!shown.is_empty());
}

#[test]
fn a_random_session_settles_to_what_the_command_line_reports() {
    let project = Project::new(&NAMES.map(|name| (name, "")));
    let (mut client, mut rng) = (project.start(), Rng::with_seed(1));
    for _ in 0..4 {
        operate(&mut client, 600, &mut rng);
        assert_agrees_with_the_command_line(&mut client);
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow: cargo test --release --test lsp -- --ignored random::"]
fn a_hundred_thousand_operations_leave_memory_flat() {
    let project = Project::new(&NAMES.map(|name| (name, "")));
    let (mut client, mut rng) = (project.start(), Rng::with_seed(2));
    let private_kib = [(); 10].map(|()| {
        operate(&mut client, 10_000, &mut rng);
        assert_agrees_with_the_command_line(&mut client);
        let status = std::fs::read_to_string(format!("/proc/{}/status", client.process.id())).unwrap();
        let resident = status.lines().find_map(|line| line.strip_prefix("RssAnon:")?.strip_suffix("kB"));
        resident.unwrap().trim().parse::<u64>().unwrap()
    });
    println!("private KiB after each 10,000 operations: {private_kib:?}");
    // The first rounds fill caches, and an allocator's share swings by some megabytes after that.
    let filled = private_kib[..7].iter().max().unwrap();
    assert!(private_kib[8].min(private_kib[9]) < filled + filled / 8);
}
