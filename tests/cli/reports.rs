//! What each format prints.

use expect_test::expect;
use serde_json::{Value, json};

use crate::project::{Output, Project, TYPO, run};

/// Forbidden words, so that the suggestions do not depend on the model.
fn sample() -> Project {
    Project::new(&[
        ("spelt.toml", "forbidden = { utilize = ['use', 'apply'] }"),
        ("docs/a.md", "# Title\n\nThe café can utilize it.\n"),
        ("docs/utilize.md", ""),
    ])
}

#[test]
fn annotated() {
    let project = sample();
    project.write("main.py", "\n".repeat(8) + "\t# 日本語 It is on the\r\n\t# the table.\r\n");
    expect![[r#"
        misspelling: `utilize` should be `use`
         --> docs/a.md:3:14
        3 | The café can utilize it.
          |              ^^^^^^^ or `apply`

        misspelling: `utilize` in the file name should be `use`
         --> docs/utilize.md
          | utilize.md
          | ^^^^^^^ or `apply`

        repeated-word: `the` is repeated
          --> main.py:9:17
         9 |     # 日本語 It is on the
           |                       ^^^
        10 |     # the table.
           | ^^^^^^^^^

    "#]]
    .assert_eq(&project.spelt("check").exits(1).stdout);
}

#[test]
fn short() {
    expect![[r#"
        docs/a.md:3:14: misspelling: `utilize` should be `use`
        docs/utilize.md:1:1: misspelling: `utilize` in the file name should be `use`
    "#]]
    .assert_eq(&sample().spelt("check --format short").stdout);
}

#[test]
fn json_has_its_fields_in_order() {
    let line = Project::new(&[("a.md", TYPO)]).json("").stdout;
    assert!(
        line.starts_with(r#"{"path":"a.md","line":1,"column":9,"word":"recieve","kind":"misspelling","confidence":"#),
        "{line}"
    );
    assert!(line.contains(r#","safe":true,"suggestions":["receive""#), "{line}");
}

#[test]
fn github_takes_paths_from_the_top_of_the_checkout_and_repeats_them_for_its_log() {
    let project = sample();
    let mut command = project.command("check --format github");
    command.current_dir(project.path("docs"));
    expect![[r#"
        ::warning file=docs/a.md,line=3,col=14,endColumn=20,title=spelt misspelling::docs/a.md:3:14: `utilize` should be `use`
        ::warning file=docs/utilize.md,title=spelt misspelling::docs/utilize.md:1:1: `utilize` in the file name should be `use`
    "#]]
    .assert_eq(&run(&mut command, "").stdout);
}

#[test]
fn sarif_has_regions_fixes_and_errors() {
    let log = |args| serde_json::from_str::<Value>(&sample().spelt(args).stdout).unwrap()["runs"][0].take();
    let run = log("check --format sarif docs missing.md");
    let region = json!({ "startLine": 3, "startColumn": 14, "endLine": 3, "endColumn": 21 });
    assert_eq!(
        run["results"][0]["locations"][0]["physicalLocation"],
        json!({ "artifactLocation": { "uri": "docs/a.md" }, "region": region })
    );
    assert_eq!(
        run["results"][0]["fixes"][1]["artifactChanges"][0]["replacements"][0]["insertedContent"]["text"],
        "apply"
    );
    assert_eq!(run["invocations"][0]["executionSuccessful"], false);
    assert_eq!(log("check --format sarif spelt.toml")["results"], json!([]));
}

#[test]
#[cfg(unix)]
fn names_and_text_stay_text() {
    let name = "::a,b%\n\x1b[2J#.md";
    let settings = "forbidden = { utilize = \"use\\n::error::x\\u001b[2J\\u009b\" }";
    let project = Project::new(&[("spelt.toml", settings), (name, "\x1b[2J \u{9b} \u{202e} We can utilize it.\n")]);
    for format in ["annotated", "short", "json", "sarif", "github", "gitlab", "junit"] {
        let text = project.spelt(&format!("check --color always --format {format}")).exits(1).stdout;
        assert!(
            !["\x1b[2J", "\u{9b}", "\u{202e}", "\n::error"].iter().any(|raw| text.contains(raw)),
            "{format}: {text:?}"
        );
    }
    assert_eq!(project.flagged(""), [name]);
    assert!(project.spelt("check --format short").stdout.starts_with(r"./::a,b%\n\u{1b}[2J#.md:1:"));
    assert!(
        project.spelt("check --format github").stdout.starts_with(r"::warning file=%3A%3Aa%2Cb%25%0A\u{1b}[2J#.md,")
    );
    assert!(project.spelt("check --format sarif").stdout.contains(r#""uri":"%3A%3Aa%2Cb%25%0A%1B%5B2J%23.md""#));
    run(project.command("check --color always").arg("gone\x1b[2J"), "").exits(2).never_says("\x1b[2J");
}

#[test]
fn a_long_line_is_shown_in_part_with_its_true_column() {
    let filler = "This part is fine. ".repeat(2000);
    let text = Project::new(&[("a.txt", &[&filler, TYPO.trim_end(), " ", &filler].concat())]).spelt("check").stdout;
    assert!(text.len() < 600 && text.contains("a.txt:1:38009") && text.contains("We will recieve"), "{text}");
}

#[test]
fn a_saved_report_is_neither_checked_nor_learned_from() {
    let project = Project::new(&[("a.md", TYPO)]);
    for format in ["annotated", "short", "json", "sarif", "github", "gitlab", "junit"] {
        project.write(&format!("{format}.txt"), project.spelt(&format!("check --format {format}")).exits(1).stdout);
    }
    assert_eq!(project.json("--unknown").says("Checked 1 file").findings(), ["a.md:1:9 recieve"]);
}

#[test]
fn colour_and_the_summary_can_be_chosen() {
    assert!(sample().spelt("check --color always").stdout.contains("\x1b["));
    assert_eq!(sample().spelt("check --quiet").never_says("\x1b[").stderr, "");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let project = sample();
    for (args, status) in [("check", 1), ("check --format sarif", 1), ("config", 0), ("man", 0), ("completions zsh", 0)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(
            Output::from(project.command(args).stdout(writer).output().unwrap()).exits(status).stderr,
            "",
            "{args}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    Output::from(sample().command("check").stdout(full).output().unwrap()).exits(2).says("cannot write the report");
}

#[test]
fn completions_and_the_man_page_know_the_options() {
    for args in ["man", "completions bash", "completions zsh", "completions fish", "completions powershell"] {
        assert!(sample().spelt(args).exits(0).stdout.contains("interactive"), "{args}");
    }
}

#[test]
fn gitlab_has_paths_from_the_top_and_fingerprints_that_outlast_moved_lines() {
    let project = sample();
    let issues = |text: &str| {
        project.write("docs/a.md", text);
        let output = run(project.command("check --format gitlab a.md").current_dir(project.path("docs")), "");
        serde_json::from_str::<Vec<Value>>(&output.stdout).unwrap()
    };
    let (before, after) = (issues(&"We utilize it.\n".repeat(2)), issues(&"\nWe utilize it.\n".repeat(2)));
    assert_eq!(after[1]["location"], json!({ "path": "docs/a.md", "lines": { "begin": 4, "end": 4 } }));
    assert_eq!((&after[1]["check_name"], &after[1]["severity"]), (&json!("spelt/misspelling"), &json!("minor")));
    assert!(before[1]["fingerprint"] == after[1]["fingerprint"] && after[0]["fingerprint"] != after[1]["fingerprint"]);
    assert!(issues("").is_empty());
}

#[test]
fn junit_has_a_case_for_each_finding_and_error() {
    expect![[r#"
        <?xml version="1.0" encoding="UTF-8"?><testsuites name="spelt" tests="2" failures="1" errors="1">
        <testsuite name="spelt" tests="2" failures="1" errors="1">
        <testcase classname="docs/a.md" name="docs/a.md:3:14 utilize" file="docs/a.md" line="3"><failure type="misspelling" message="`utilize` should be `use`">docs/a.md:3:14: `utilize` should be `use`</failure></testcase>
        <testcase classname="spelt" name="&lt;&amp;&gt;: does not exist"><error message="&lt;&amp;&gt;: does not exist"/></testcase>
        </testsuite>
        </testsuites>
    "#]]
    .assert_eq(&sample().spelt("check --format junit docs/a.md <&>").exits(2).stdout);
    assert!(Project::new(&[]).spelt("check --format junit").stdout.contains(r#"tests="1" failures="0""#));
}

#[test]
fn sarif_has_paths_from_the_top_and_stops_at_code_scannings_limit() {
    let project = Project::new(&[("spelt.toml", "forbidden = { go = [] }")]);
    (0..3).for_each(|index| project.write(&format!("docs/{index}.md"), "Go.\n\n".repeat(8400)));
    let output = run(project.command("check --format sarif").current_dir(project.path("docs")), "");
    let log: Value = serde_json::from_str(&output.exits(1).says("first 25000 of 25200").stdout).unwrap();
    let results = log["runs"][0]["results"].as_array().unwrap();
    assert_eq!(results.len(), 25_000);
    assert_eq!(results[0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "docs/0.md");
}
