//! Other checkers' files.

use crate::project::{NONE, OTHER_TYPO, Project, TYPO};

fn project_with(settings: &[(&str, &str)]) -> Project {
    let project = Project::new(&[("a.md", &[TYPO, OTHER_TYPO].concat()), ("old/deep/b.md", OTHER_TYPO)]);
    settings.iter().for_each(|(name, text)| project.write(name, text));
    project
}

#[test]
fn each_file_gives_its_words_and_excluded_paths() {
    let json = "{\n  // Ours\n  \"words\": [\"Recieve\"],\n  \"ignorePaths\": [\"old/**\"],\n}";
    let typos = |table: &str| {
        format!("[{table}default.extend-words]\nrecieve = 'recieve'\n[{table}files]\nextend-exclude = ['old/']")
    };
    let ini = "[other]\nskip = a.md\n\n[codespell]\n; Ours\nignore-words-list = foo,\n  recieve\nskip: *.svg,./old/*\n";
    let codebook = "words = ['recieve']\nignore_paths = ['old/**/*.md']";
    for (name, text) in [
        ("cspell.json", json),
        (".cspell.json", json),
        (".vscode/cSpell.json", json),
        (".config/cspell.config.jsonc", json),
        ("cspell.config.yaml", "ignoreWords:\n  - recieve\nignorePaths: [/old]"),
        ("cspell.config.toml", "words = ['recieve']\nignorePaths = ['deep']"),
        ("package.json", r#"{ "cspell": { "words": ["recieve"], "ignorePaths": [{ "glob": "./old" }] } }"#),
        (
            ".vscode/settings.json",
            r#"{ "cSpell.words": ["recieve"], "cSpell.ignorePaths": ["${workspaceFolder}/old"] }"#,
        ),
        ("typos.toml", &typos("")),
        ("_typos.toml", &typos("")),
        (".typos.toml", &typos("")),
        ("pyproject.toml", &typos("tool.typos.")),
        ("Cargo.toml", &typos("package.metadata.typos.")),
        ("Cargo.toml", &typos("workspace.metadata.typos.")),
        (".codespellrc", ini),
        ("setup.cfg", ini),
        ("setup.cfg", "[codespell]\nignore-words-list = \"foo,recieve\"  # ours\nskip = 'old' ; nor a.md"),
        ("pyproject.toml", "[tool.codespell]\nignore-words-list = 'foo, recieve'\nskip = '*/deep/*'"),
        ("pyproject.toml", "[tool.codespell]\nignore-words-list = ['recieve']\nskip = ['old/*.md']"),
        ("codebook.toml", codebook),
        (".codebook.toml", codebook),
    ] {
        let output = project_with(&[(name, text)]).json("").never_says("warning");
        assert_eq!(output.findings(), ["a.md:2:23 seperate"], "{name}: {text}");
    }
}

#[test]
fn their_word_files_are_followed() {
    for (name, text) in [
        (
            "cspell.json",
            r#"{ "dictionaryDefinitions": [{ "name": "own", "path": "./lists/own.txt" }], "dictionaries": ["own"] }"#,
        ),
        (
            ".config/cspell.yaml",
            "dictionaries: [own]\ndictionaryDefinitions:\n  - name: own\n    path: ../lists/own.txt",
        ),
        (
            ".vscode/settings.json",
            r#"{ "cSpell.customDictionaries": { "own": { "path": "${workspaceRoot}/lists/own.txt" } } }"#,
        ),
        (".codespellrc", "[codespell]\nignore-words = lists/own.txt"),
    ] {
        assert_eq!(
            project_with(&[(name, text), ("lists/own.txt", "# Ours\n~recieve\nseperate\n")]).findings(""),
            NONE,
            "{name}"
        );
    }
    assert_eq!(project_with(&[(".harper-dictionary.txt", "recieve\nseperate\n")]).findings(""), NONE);
}

#[test]
fn cspells_imports_and_overrides_are_followed() {
    let project = project_with(&[
        ("cspell.json", r#"{ "import": ["@cspell/dict-de-de/cspell-ext.json", "./tools/base.json"] }"#),
        (
            "tools/base.json",
            r#"{ "import": "../cspell.json", "overrides": [{ "filename": "**/a.md", "words": ["seperate"] }] }"#,
        ),
    ]);
    assert_eq!(project.json("").never_says("warning").findings(), ["a.md:1:9 recieve", "old/deep/b.md:1:23 seperate"]);
}

#[test]
fn their_forbidden_words_come_with_their_replacements() {
    for (name, text) in [
        ("cspell.json", r#"{ "flagWords": ["whitelist->allowlist"] }"#),
        ("cspell.json", r#"{ "flagWords": ["whitelist: allowlist, permit"] }"#),
        ("typos.toml", "default.extend-identifiers.whitelist = 'allowlist'"),
        ("pyproject.toml", "[tool.typos.default.extend-words]\nwhitelist = 'allowlist'"),
    ] {
        let rows = Project::new(&[(name, text), ("a.md", "Add it to the whitelist.\n")]).json("").rows();
        assert_eq!((rows.len(), &rows[0]["suggestions"][0]), (1, &"allowlist".into()), "{name}");
    }
    assert_eq!(project_with(&[("codebook.toml", "flag_words = ['message']")]).words("a.md")[1], "message");
}

#[test]
fn typos_patterns_and_file_types_apply() {
    let words = |settings| project_with(&[("typos.toml", settings)]).words("a.md");
    assert_eq!(words("default.extend-ignore-re = ['(?m)^We .*$']"), ["seperate"]);
    assert_eq!(words("default.extend-ignore-words-re = ['^rec.*$']"), ["seperate"]);
    assert_eq!(
        words("type.md.extend-words.recieve = 'recieve'\ntype.py.extend-words.seperate = 'seperate'"),
        ["seperate"]
    );
    assert_eq!(words("[type.notes]\nextend-glob = ['a.*']\ncheck-file = false"), NONE);
}

#[test]
fn a_file_that_cannot_be_read_is_a_warning_that_names_it() {
    for (name, text, message) in [
        ("cspell.json", "{\n  \"words\": [", "cspell.json:2: "),
        ("cspell.json", "[]", "cspell.json: does not hold a table"),
        ("cspell.json", r#"{ "words": { "a": 1 } }"#, "cspell.json: `words` should be a list of strings"),
        ("cspell.config.yaml", "words: [a\nb: c", "cspell.config.yaml:2: "),
        (
            "cspell.config.js",
            "require('fs').writeFileSync('ran', '')",
            "cspell.config.js: is a program, which spelt never runs",
        ),
        ("_typos.toml", "\n[default", "_typos.toml:2: "),
        ("_typos.toml", "default.extend-ignore-re = ['(']", "_typos.toml: `(` is not a valid regular expression"),
        (".codespellrc", "skip = a.md", ".codespellrc:1: "),
        (".codespellrc", "[codespell]\nignore-words = gone.txt", ".codespellrc: the word list gone.txt does not exist"),
    ] {
        let output = project_with(&[(name, text)]).json("a.md").says(&format!("warning: {message}"));
        assert_eq!(output.field("word"), ["recieve", "seperate"]);
    }
    project_with(&[("package.json", "{ broken")]).json("").never_says("warning");
}

#[test]
fn they_are_read_without_a_repository_and_can_be_turned_off() {
    let project = Project::loose(&[("cspell.json", r#"{ "words": ["recieve"] }"#), ("docs/a.md", TYPO)]);
    assert_eq!(project.words("docs/a.md"), NONE);
    project.write("spelt.toml", "other-checkers = false");
    assert_eq!(project.words(""), ["recieve"]);
}

#[test]
fn their_comments_are_honoured() {
    let code = "# We will recieve it.  # codespell:ignore\n# cspell:ignore seperate\n# Two seperate files occured.\n";
    assert_eq!(Project::new(&[("a.py", code)]).words(""), ["occured"]);
}

#[test]
fn a_nested_cspell_file_holds_for_its_folder() {
    let nested = r#"{ "words": ["seperate"], "ignorePaths": ["a.md"], "dictionaries": ["shared"] }"#;
    let project = project_with(&[("old/cspell.json", nested), ("old/deep/a.md", "It occured.\n"), ("old/c.md", TYPO)]);
    assert_eq!(project.flagged(""), ["a.md", "a.md", "old/c.md"]);
    project.write("cspell.json", r#"{ "dictionaryDefinitions": [{ "name": "shared", "words": ["recieve"] }] }"#);
    assert_eq!(project.flagged(""), ["a.md", "a.md"]);
}

#[test]
fn cspell_turns_files_dictionaries_and_patterns_on_and_off() {
    let own = r#""dictionaryDefinitions": [{ "name": "own", "path": "own.txt" }]"#;
    for (settings, expected) in [
        (own.to_owned(), "a.md a.md old/deep/b.md"),
        (format!(r#"{own}, "overrides": [{{ "filename": "old/**", "dictionaries": ["own"] }}]"#), "a.md a.md"),
        (format!(r#"{own}, "languageSettings": [{{ "languageId": "c,markdown", "dictionaries": ["own"] }}]"#), "a.md"),
        (
            format!(r#"{own}, "languageSettings": [{{ "languageId": "python", "enabled": false }}]"#),
            "a.md a.md old/deep/b.md",
        ),
        (r#""files": ["old"], "ignorePaths": ["own.txt"]"#.into(), "old/deep/b.md"),
        (r#""overrides": [{ "filename": "*.{md,txt}", "enabled": false }]"#.into(), ""),
        (
            r#""patterns": [{ "name": "p", "pattern": "/SEP\\w+/gi" }], "ignoreRegExpList": ["p", "Urls"]"#.into(),
            "a.md",
        ),
    ] {
        let project =
            project_with(&[(".cspell.config.jsonc", &format!("{{ {settings} }}")), ("own.txt", "seperate\n")]);
        assert_eq!(project.flagged("").join(" "), expected, "{settings}");
    }
    assert_eq!(project_with(&[(".vscode/settings.json", r#"{ "cSpell.enabled": false }"#)]).words("").len(), 3);
    project_with(&[("cspell.json", r#"{ "enabled": false }"#)]).spelt("check").exits(0).says("turns checking off");
}

#[test]
fn typos_corrects_identifiers_and_matches_single_words() {
    let settings = "[default]\nlocale = 'en-us'\ncheck-filename = false\nextend-ignore-words-re = ['^recieve$']\n\
        [default.extend-identifiers]\nGithub = 'GitHub'\nold_name = 'new_name'";
    let code = "# The colour of Github and GitHub.\ndef recieveAll(old_name): pass\n";
    assert_eq!(
        Project::new(&[("typos.toml", settings), ("seperate-files.py", code)]).words(""),
        ["colour", "Github", "old_name"]
    );
}

#[test]
fn codespell_and_codebook_hide_paths_and_text() {
    for (name, settings, expected) in [
        (".codespellrc", "[codespell]\nskip = ./o*b.md", "recieve seperate"),
        (".codespellrc", "[codespell]\nignore-regex = ^We[^!]*", "seperate seperate"),
        (".codespellrc", "[codespell]\nexclude-file = lines.txt", "recieve"),
        ("codebook.toml", "include_paths = ['*.md']\nignore_patterns = ['^Keep.*']", "recieve"),
        ("codebook.toml", "[[overrides]]\npaths = ['old/*.md']\nextra_words = ['seperate']", "recieve seperate"),
    ] {
        let project = project_with(&[(name, settings), ("lines.txt", OTHER_TYPO)]);
        assert_eq!(project.words("a.md old").join(" "), expected, "{settings}");
    }
}

#[test]
fn config_names_every_key_that_is_not_taken() {
    let project = project_with(&[
        (
            "cspell.json",
            r#"{ "version": "0.2", "language": "en", "dictionaries": ["rust"], "overrides": [{ "minWordLength": 3 }] }"#,
        ),
        ("typos.toml", "files.ignore-hidden = false\ndefault.binary = true"),
        ("setup.cfg", "[codespell]\nbuiltin = clear"),
    ]);
    let output = project.spelt("config").exits(0).stdout;
    assert_eq!(
        output.lines().filter_map(|line| line.strip_prefix("# not taken from ")).collect::<Vec<_>>(),
        [
            "cspell.json: dictionary rust, language, overrides.minWordLength",
            "setup.cfg: builtin",
            "typos.toml: default.binary, files.ignore-hidden",
        ]
    );
}
