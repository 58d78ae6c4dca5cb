//! Dialects and Hunspell dictionaries. tests/integrations/run.sh tries Debian's.

use crate::project::{NONE, Project, run};

const AFFIXES: &[u8] = b"SET ISO8859-1\nTRY esianrtolcdugmphbyfvkwz\xe4\xfc\nSFX E Y 1\nSFX E 0 e .\n";
const STEMS: &[u8] = b"5\nder\nist\nHund\nsch\xf6n/E\nfreundlich\n";
const GERMAN: &str = "Der schöne Hund ist freundlcih.\n";

fn with_dictionary(stem: &str, settings: &str, text: &str) -> Project {
    let project = Project::new(&[("spelt.toml", settings), ("a.md", text)]);
    project.write(&format!("{stem}.aff"), AFFIXES);
    project.write(&format!("{stem}.dic"), STEMS);
    project
}

#[test]
fn a_dialect_holds_a_project_to_its_spelling() {
    let project = Project::new(&[("a.md", "The color of the sky.\nThe colour of the sea.\n")]);
    for (language, expected) in
        [("'en'", None), ("['en-US', 'en-GB']", None), ("'en-GB'", Some("colour")), ("'en_us'", Some("color"))]
    {
        project.write("spelt.toml", format!("language = {language}"));
        let fixes: Vec<_> = project.json("").rows().iter().map(|row| row["suggestions"][0].clone()).collect();
        assert_eq!(fixes, Vec::from_iter(expected), "{language}");
    }
}

#[test]
fn a_dictionary_is_found_by_path_and_read_in_its_own_encoding() {
    for language in ["dictionaries/own", "dictionaries/own.dic", "./dictionaries/own.aff"] {
        let rows = with_dictionary("dictionaries/own", &format!("language = '{language}'"), GERMAN).json("").rows();
        assert_eq!((rows.len(), &rows[0]["suggestions"][0]), (1, &"freundlich".into()), "{language}");
    }
}

#[test]
fn a_dictionary_is_found_by_name() {
    for language in ["xx_XX", "xx-xx", "xx"] {
        let project = with_dictionary("../installed/xx_XX", &format!("language = '{language}'"), GERMAN);
        project.write("../installed/xx_AA.dic", "not this one");
        let output = run(project.command("check --format json").env("DICPATH", project.path("../installed")), "");
        assert_eq!(output.field("word"), ["freundlcih"], "{language}");
    }
}

#[test]
fn a_dictionary_works_beside_english_or_for_some_paths() {
    let mixed = "Der schöne Hund ist freundlich.\n\nWe will recieve the message.\n";
    assert_eq!(with_dictionary("own", "language = ['en', './own']", mixed).words(""), ["recieve"]);
    let project = with_dictionary("own", "[[overrides]]\npaths = ['a.md']\nlanguage = './own'", GERMAN);
    project.write("b.md", "This one is in English.\n");
    assert_eq!(project.findings(""), ["a.md:1:21 freundlcih"]);
    assert_eq!(project.findings("b.md"), NONE);
}

#[test]
fn a_missing_or_broken_dictionary_is_an_error_that_says_where() {
    let project = Project::new(&[("spelt.toml", "\nlanguage = ['en', 'xx_XX']")]);
    let output = run(project.command("check").env("DICPATH", "somewhere"), "").exits(2);
    output.says("spelt.toml:2: no Hunspell dictionary for \"xx_XX\"").says("looked in somewhere, ");
    let project = with_dictionary("own", "language = './own'", GERMAN);
    project.write("own.dic", "no count\n");
    project.spelt("check").exits(2).says("own.dic cannot be loaded").says("line 1");
}
