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
        ("cspell.json", r#"{ "dictionaryDefinitions": [{ "name": "own", "path": "./lists/own.txt" }] }"#),
        (".config/cspell.yaml", "dictionaryDefinitions:\n  - name: own\n    path: ../lists/own.txt"),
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
            r#"{ "import": "../cspell.json", "overrides": [{ "filename": "a.md", "words": ["seperate"] }] }"#,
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
