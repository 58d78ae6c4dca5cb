//! The keys of `spelt.toml`.

use expect_test::{expect, expect_file};

use crate::project::{NONE, OTHER_TYPO, Project, TYPO, saved_forms};

fn words_with(settings: &str, name: &str, text: &str) -> Vec<String> {
    Project::new(&[("spelt.toml", settings), (name, text)]).words("")
}

#[test]
fn words_and_patterns_silence_findings() {
    let both = [TYPO, OTHER_TYPO].concat();
    assert_eq!(words_with("words = ['Recieve']", "a.md", &both), ["seperate"]);
    assert_eq!(words_with("words = ['auto-recieve']", "a.md", "We will auto-recieve the message.\n"), NONE);
    assert_eq!(words_with("ignore-patterns = ['(?m)^Keep .*']", "a.md", &both), ["recieve"]);
}

#[test]
fn spans_and_kinds_narrow_a_check() {
    let code = "# We will recieve the the message.\nnote = 'in seperate folders'\n";
    assert_eq!(words_with("spans = ['string']", "a.py", code), ["seperate"]);
    assert_eq!(words_with("kinds = ['repeated-word']", "a.py", code), ["the the"]);
}

#[test]
fn overrides_hold_for_their_paths_only() {
    let settings =
        "severity = 'error'\n[[overrides]]\npaths = ['docs/', '!docs/new.md']\nwords = ['recieve']\nseverity = 'hint'";
    let both = [TYPO, OTHER_TYPO].concat();
    let project =
        Project::new(&[("spelt.toml", settings), ("a.md", TYPO), ("docs/old/b.md", &both), ("docs/new.md", TYPO)]);
    let report = project.spelt("check --format github").stdout;
    let starts: Vec<_> = report.lines().map(|line| line.split(",col").next().unwrap()).collect();
    assert_eq!(
        starts,
        ["::error file=a.md,line=1", "::error file=docs/new.md,line=1", "::notice file=docs/old/b.md,line=2"]
    );
}

#[test]
fn the_workspace_wins_over_the_user_and_lists_add_up() {
    let project = Project::new(&[
        ("../config/spelt/spelt.toml", "words = ['recieve', 'seperate']\nspans = []\nforbidden = { message = [] }"),
        ("a.md", &[TYPO, OTHER_TYPO].concat()),
    ]);
    assert_eq!(project.words(""), NONE);
    project.write("spelt.toml", "spans = ['prose']\nforbidden = { seperate = 'separate' }");
    assert_eq!(project.words(""), ["message", "seperate"]);
    project.spelt("add message").exits(0);
    assert_eq!(project.words(""), ["seperate"]);
}

#[test]
fn a_bad_file_is_an_error_with_its_line() {
    for (bad, message) in [
        ("sensitivty = 'high'", "unknown field `sensitivty`"),
        ("sensitivity = 'loud'", "expected one of `low`, `normal`, `high`"),
        ("exclude = 'tests'", "expected a sequence"),
        ("exclude = ['a[']", "unclosed character class"),
        ("ignore-patterns = ['(a']", "unclosed group"),
        ("language = 3", "a string or a list of strings"),
        ("[[overrides]]", "missing field `paths`"),
        ("words = ['a' 'b']", "comma"),
    ] {
        let project = Project::new(&[("spelt.toml", &format!("# Settings\n\n{bad}\n")), ("a.md", TYPO)]);
        project.spelt("check --fix").exits(2).says("error: spelt.toml:3: ").says(message);
        assert_eq!(project.read("a.md"), TYPO);
    }
}

#[test]
fn settings_are_read_however_they_are_saved() {
    let project = Project::new(&[("a.md", TYPO)]);
    for (form, bytes) in saved_forms("words = ['recieve']\nsensitivity = 'low'\n") {
        project.write("spelt.toml", bytes);
        assert_eq!(project.words(""), NONE, "{form}");
    }
}

#[test]
fn word_files_are_read_but_not_checked_and_must_be_inside() {
    let settings = "word-files = ['docs/words.txt', 'gone.txt', '../private.txt']";
    let project = Project::new(&[
        ("spelt.toml", settings),
        ("docs/words.txt", "recieve\n# a seperate list\n"),
        ("../private.txt", "seperate\n"),
        ("a.md", &[TYPO, OTHER_TYPO].concat()),
    ]);
    let output = project.json(". docs/words.txt").says("spelt.toml:1: the word list gone.txt does not exist");
    assert_eq!(output.says("private.txt: leads outside the workspace").findings(), ["a.md:2:23 seperate"]);
}

#[test]
#[cfg(unix)]
fn config_says_where_each_setting_came_from() {
    let project = Project::new(&[
        ("../config/spelt/spelt.toml", "sensitivity = 'low'\nseverity = 'hint'"),
        (
            "spelt.toml",
            "sensitivity = 'high'\nexclude = ['tests']\n[[overrides]]\npaths = ['*.py']\nspans = ['comment']",
        ),
        ("cspell.json", r#"{ "words": ["zorblat"], "flagWords": ["hte->the"] }"#),
        (".spelt-words.txt", "frobnicate\n"),
    ]);
    let scratch = project.path("..").display().to_string();
    expect![[r##"
        # workspace: /project
        # user settings: /config/spelt
        language = "en"  # default
        model = "built in"  # default
        sensitivity = "high"  # spelt.toml
        severity = "hint"  # /config/spelt/spelt.toml
        spans = ["prose", "comment", "string", "code"]  # default
        kinds = ["misspelling", "wrong-word", "repeated-word", "unknown"]  # default
        file-names = true  # default
        workspace-diagnostics = true  # default
        other-checkers = true  # default
        words = ["zorblat"]  # cspell.json
        words = ["frobnicate"]  # .spelt-words.txt
        forbidden = { hte = ["the"] }  # cspell.json
        exclude = ["tests"]  # spelt.toml
        overrides = [{ paths = ["*.py"], spans = ["comment"] }]  # spelt.toml
    "##]]
    .assert_eq(&project.spelt("config").exits(0).stdout.replace(&scratch, ""));
}

/// Run with `UPDATE_EXPECT=1` to write the schema again.
#[test]
fn the_schema_is_current() {
    expect_file!["../../spelt.schema.json"].assert_eq(&Project::new(&[]).spelt("config --schema").exits(0).stdout);
}
