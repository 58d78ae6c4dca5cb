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
        ("language = 'en-UK'", "did you mean `en-GB`?"),
        ("format = 'markdwn'", "unknown format `markdwn`"),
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
        enabled = true  # default
        language = "en"  # default
        model = "built in"  # default
        deep = false  # default
        sensitivity = "high"  # spelt.toml
        severity = "hint"  # /config/spelt/spelt.toml
        spans = ["prose", "comment", "string", "code"]  # default
        kinds = ["misspelling", "wrong-word", "repeated-word", "letter-case", "unknown"]  # default
        fail-on = ["misspelling", "wrong-word", "repeated-word", "letter-case", "unknown"]  # default
        skip-vendored = true  # default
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

#[test]
fn checking_is_turned_off_and_formats_are_named_by_path() {
    let settings = "enabled = false\n[[overrides]]\npaths = ['docs']\nenabled = true\n\
        [[overrides]]\npaths = ['*.txt']\nformat = 'python'\nspans = ['string']";
    let code = "# Keep them in seperate folders.\nnote = 'We will recieve the message.'\n";
    let project = Project::new(&[("spelt.toml", settings), ("recieve-mail.md", TYPO), ("docs/a.txt", code)]);
    assert_eq!(project.findings(""), ["docs/a.txt:2:17 recieve"]);
}

#[test]
fn kinds_choose_what_is_shown_and_fail_on_what_fails() {
    let project = Project::new(&[("a.md", TYPO), ("b.md", "It is on the the table.\n")]);
    assert_eq!(project.words("--kinds repeated-word"), ["the the"]);
    project.write("spelt.toml", "fail-on = ['wrong-word']\nkinds = []");
    assert_eq!(project.words(""), NONE);
    assert!(project.spelt("check --kinds misspelling,repeated-word").exits(0).stdout.contains("recieve"));
    project.spelt("check --kinds misspelling --fail-on misspelling").exits(1);
    project.write("spelt.toml", "fail-on = []\n[[overrides]]\npaths = ['b.md']\nfail-on = ['repeated-word']");
    project.spelt("check a.md").exits(0);
    project.spelt("check b.md").exits(1);
}

#[test]
fn an_everyday_word_in_a_list_is_still_judged_in_its_sentence() {
    let text = "The data is read form the file and then written to the disk.\n";
    assert_eq!(words_with("words = ['form']", "a.md", text), ["form"]);
    assert_eq!(words_with("[[overrides]]\npaths = ['a.md']\nwords = ['form']", "a.md", text), NONE);
    assert_eq!(words_with("words = ['form']", "a.md", &format!("{text}\n<!-- spelt:ignore form -->\n")), NONE);
    Project::new(&[]).spelt("add form lien").says("`form` is an everyday word").never_says("`lien`");
}

#[test]
fn forbidden_phrases_are_found_across_lines_and_replaced_in_their_case() {
    let settings = "words = ['order']\n[forbidden]\n'in order to' = 'to'\ne-mail = 'email'\n\
        Github = 'GitHub'\nold_name = 'new_name'\n'Windows 7' = []";
    let code = "# In order to win, IN ORDER TO lose, and in\n# order to draw. It is in order. To win, within order to.\n\
        # Send E-mail to Github, not GitHub or github, on Windows 7 but not Windows 70.\nold_name = my_old_name\n";
    let rows = Project::new(&[("spelt.toml", settings), ("a.py", code)]).json("--kinds misspelling").rows();
    let found: Vec<_> = rows.iter().map(|row| format!("{} {}\n", row["word"], row["suggestions"])).collect();
    expect![[r#"
        "In order to" ["To"]
        "IN ORDER TO" ["TO"]
        "in\n# order to" ["to"]
        "E-mail" ["Email"]
        "Github" ["GitHub"]
        "Windows 7" []
        "old_name" ["new_name"]
    "#]]
    .assert_eq(&found.concat());
}

#[test]
fn a_forbidden_abbreviation_is_found_in_a_sentence_but_not_in_a_url() {
    let text = "E.g., use a tool (e.g. this one), but not https://example.com/e.g./page.\n";
    assert_eq!(words_with("forbidden = { 'e.g.' = 'for example' }", "a.md", text), ["E.g.", "e.g."]);
}

#[test]
fn patterns_keep_their_anchors_and_may_span_lines() {
    let text = [TYPO, OTHER_TYPO, "This is definately the last step.\n"].concat();
    let words = |pattern: &str| words_with(&format!("ignore-patterns = ['{pattern}']"), "a.md", &text).join(" ");
    assert_eq!(words("^.*"), "seperate definately");
    assert_eq!(words(".*$"), "recieve seperate definately");
    assert_eq!(words(r"(?s)will.*?in \w"), "definately");
    assert_eq!(words("(?i)SEP|x*"), "recieve definately");
}

#[test]
fn settings_may_stand_in_pyproject_and_extend_a_shared_file() {
    let project = Project::new(&[
        ("shared/base.toml", "extend = 'base.toml'\nword-files = ['words.txt']\nkinds = []"),
        ("shared/words.txt", "recieve\n"),
        (
            "pyproject.toml",
            "[tool.spelt]\nextend = 'shared/base.toml'\nkinds = ['misspelling']\nforbidden.folders = []",
        ),
        ("a.md", &[TYPO, OTHER_TYPO].concat()),
        ("inner/spelt.toml", "extend = ['../shared/base.toml']\nkinds = ['misspelling']"),
        ("inner/b.md", &[TYPO, OTHER_TYPO].concat()),
        ("../outside.toml", "secret = 1"),
    ]);
    assert_eq!(project.findings(""), ["a.md:2:23 seperate", "a.md:2:32 folders", "inner/b.md:2:23 seperate"]);
    for (table, message) in [
        ("word = []", "pyproject.toml:2: unknown field `word`"),
        ("extend = 'gone.toml'", "pyproject.toml:2: extends gone.toml, which does not exist"),
        ("extend = '../outside.toml'", "leads outside the workspace"),
    ] {
        project.write("pyproject.toml", format!("[tool.spelt]\n{table}"));
        project.spelt("check").exits(2).says(message).never_says("secret");
    }
}

#[test]
fn a_missing_dictionary_spoils_only_the_files_that_need_it() {
    let settings = "[[overrides]]\npaths = ['xx']\nlanguage = ['en', 'xx_XX']";
    let project = Project::new(&[("spelt.toml", settings), ("a.md", TYPO), ("xx/b.md", TYPO)]);
    assert!(project.spelt("check").exits(2).says("xx_XX").never_says("b.md").stdout.contains("a.md"));
}
