//! Dialects and Hunspell dictionaries. tests/integrations/run.sh tries Debian's.

use std::sync::Arc;

use spelt::internals::check::{Checker, Counts, Finding, IncrementalChecker};
use spelt::internals::text::Format;
use spelt::internals::workspace::Settings;

use crate::project::{NONE, Project, TYPO, run};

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

const GERMAN_WORDS: &str =
    "der die Hund ist freundlich und vielleicht Vielteich kommt heute nach Hause Arbeits- Zeit Tag";
const SPANISH_WORDS: &str = "el la perro es muy amable también tambor viene hoy a casa cosa caso";

/// A project with a dictionary of these words for each name.
fn with_lists(language: &str, lists: &[(&str, &str)], files: &[(&str, &str)]) -> Project {
    let project = Project::new(files);
    project.write("spelt.toml", format!("language = {language}"));
    for (name, words) in lists {
        project.write(&format!("{name}.aff"), "SET UTF-8\nWORDCHARS ·-'\n");
        project.write(&format!("{name}.dic"), format!("9\n{}\n", words.replace(' ', "\n")));
    }
    project
}

/// Each flagged word with its first suggestion.
fn fixes(project: &Project) -> Vec<String> {
    let fix = |row: &serde_json::Value| format!("{} {}", row["word"], row["suggestions"][0]).replace('"', "");
    project.json("").rows().iter().map(fix).collect()
}

#[test]
fn each_passage_is_checked_in_its_own_language() {
    let text = format!("Der Hund kommt heute nach Hauze.\n\nEl perro viene hoy a hasa.\n\n{TYPO}");
    let lists = [("de", &*format!("{GERMAN_WORDS} hast")), ("es", &*format!("{SPANISH_WORDS} hauce"))];
    let project = with_lists("['en', './de', './es']", &lists, &[("a.md", &text)]);
    assert_eq!(fixes(&project), ["Hauze Hause", "hasa casa", "recieve receive"]);
}

#[test]
fn a_heading_is_checked_in_the_language_of_its_file() {
    let german = "# Vieleicht\n\nDer Hund ist freundlich und kommt heute nach Hause.\n";
    let english = "# Vieleicht\n\nThe dog is friendly, and will come home today.\n";
    let project = with_lists("['en', './de']", &[("de", GERMAN_WORDS)], &[("a.md", german), ("b.md", english)]);
    let rows = project.json("").rows();
    let german_fixes = rows.iter().filter(|row| row["suggestions"][0] == "Vielleicht");
    assert_eq!(german_fixes.map(|row| row["path"].clone()).collect::<Vec<_>>(), ["a.md"]);
}

#[test]
fn languages_that_are_not_set_are_passed_over() {
    let page = "Der Hund ist heute freundlcih.\n\n```sh\n# This comment explains what the command does\nls\n```\n";
    let french = "# Exemple\n\nNous avons écrit ce manuel pour les personnes qui découvrent notre outil.\n";
    let project = with_lists("'./de'", &[("de", GERMAN_WORDS)], &[("a.md", page), ("b.md", french)]);
    assert_eq!(project.words(""), ["freundlcih"]);
}

#[test]
fn a_missing_accent_comes_first_and_then_what_the_workspace_uses() {
    let lists = [("es", &*format!("{SPANISH_WORDS} tambie"))];
    assert_eq!(fixes(&with_lists("'./es'", &lists, &[("a.md", "El perro tambien viene.")])), ["tambien también"]);
    for used in ["casa", "cosa"] {
        let text = format!("{}El perro viene a cxsa.\n", format!("La {used} es muy amable.\n\n").repeat(4));
        assert_eq!(fixes(&with_lists("'./es'", &lists, &[("a.md", &text)])), [format!("cxsa {used}")]);
    }
}

#[test]
fn words_may_hold_punctuation_and_be_elided() {
    let flagged =
        |name: &str, words, text| fixes(&with_lists(&format!("'./{name}'"), &[(name, words)], &[("a.md", text)]));
    assert_eq!(flagged("de", GERMAN_WORDS, "Die Arbeits- und die Zeit ist heute."), NONE);
    assert_eq!(flagged("de", GERMAN_WORDS, "Arbeits und die Zeit ist heute.").len(), 1);
    let catalan = "la col·lecció és molt bona";
    assert_eq!(flagged("ca", catalan, "La col·lecció és molt bona."), NONE);
    assert_eq!(flagged("ca", catalan, "La col·leció és molt bona."), ["col·leció col·lecció"]);
    let french = "le erreur est très grave jusque ici";
    assert_eq!(flagged("fr", french, "L’erreur est très grave jusqu'ici."), NONE);
    assert_eq!(flagged("fr", french, "Xz'erreur est très grave ici.").len(), 1);
}

#[test]
fn a_plain_word_list_needs_no_rules_and_no_count() {
    for list in ["der\nHund\nist\nschöne\nfreundlich\n", "\u{feff}5\r\nder\r\nHund\r\nist\r\nschöne\r\nfreundlich\r\n"]
    {
        let project = Project::new(&[("spelt.toml", "language = './own'"), ("own.dic", list), ("a.md", GERMAN)]);
        assert_eq!(fixes(&project), ["freundlcih freundlich"]);
    }
}

#[test]
fn numbered_flags_may_start_at_zero() {
    let project = Project::new(&[("spelt.toml", "language = './own'"), ("a.md", "evler kediler kedide evdeler\n")]);
    project.write("own.aff", "SET UTF-8\nFLAG num\nSFX 0 N 1\nSFX 0 0 ler .\nSFX 10 N 1\nSFX 10 0 de .\n");
    project.write("own.dic", "2\nev/0\nkedi/10,0\n");
    assert_eq!(project.words(""), ["evdeler"]);
}

const CATALOGUE: &str = "msgid \"\"\nmsgstr \"\"\n\"Language: de\\n\"\n\n\
    msgid \"We recieve the dog\"\nmsgstr \"Der Hund ist freundlcih\"\n\nmsgid \"Perhaps\"\nmsgstr \"Vieleicht\"\n";

#[test]
fn translations_are_checked_if_their_dictionary_is_set() {
    let lists = [("de", GERMAN_WORDS), ("es", SPANISH_WORDS)];
    let words = |language| with_lists(language, &lists, &[("a.po", CATALOGUE)]).words("");
    assert_eq!(words("['en', './es', './de']"), ["recieve", "freundlcih", "Vieleicht"]);
    assert_eq!(words("['en', './es']"), ["recieve"]);
}

#[test]
fn an_open_document_has_the_findings_of_a_fresh_check_as_its_language_changes() {
    let page = format!(
        "---\nlang: de\n---\n\n# Exemple\n\n# Vieleicht\n\n{TYPO}\n{GERMAN}\nDer Hund kommt heute nach Hause.\n\n\
         Nous avons écrit ce manuel pour les personnes qui découvrent notre outil.\n"
    );
    let shown = |findings: Vec<Finding>| {
        Vec::from_iter(findings.into_iter().map(|one| (one.range, one.confidence, one.suggestions)))
    };
    for (language, name, text) in
        [("'en'", "a.md", &*page), ("['en', './de']", "a.md", &page), ("['en', './de']", "a.po", CATALOGUE)]
    {
        let project = with_lists(language, &[("de", GERMAN_WORDS)], &[]);
        let (settings, path) = (Settings::at(project.path("")), project.path(name));
        let (checker, options) = (Checker::new(settings.model(), Counts::default()), settings.options(Some(&path)));
        let format = Format::choose(None, Some(&path), "");
        let mut document = IncrementalChecker::new(format);
        let cuts = || text.char_indices().step_by(5).map(|(at, _)| at);
        for typed in cuts().map(|at| &text[..at]).chain(cuts().map(|at| &text[at..])) {
            let findings = document.update(&checker, Arc::new(typed.to_owned()), &options);
            assert_eq!(shown(findings), shown(checker.check(typed, format, &options)), "{typed}");
        }
    }
}

#[test]
fn the_slow_search_waits_until_the_user_asks() {
    let project = with_lists("'./de'", &[("de", GERMAN_WORDS)], &[]);
    let settings = Settings::at(project.path(""));
    let (checker, mut document) =
        (Checker::new(settings.model(), Counts::default()), IncrementalChecker::new(Format::PLAIN));
    let findings = document.update(&checker, Arc::new("Der Hund ist froindlich.".to_owned()), &settings.options(None));
    assert_eq!((findings.len(), findings[0].suggestions.len()), (1, 0));
    assert_eq!(document.inspector().unwrap().suggestions(findings[0].range.clone())[0], "freundlich");
}

#[test]
fn markup_chooses_the_dictionary() {
    let page =
        "<p>Der Hund ist heute freundlich.</p><p lang='es'>Hauze</p><p lang='de'>Hauze</p><p lang='fr'>Hauze</p>";
    let lists = [("de", GERMAN_WORDS), ("es", "cauze")];
    assert_eq!(
        fixes(&with_lists("['en', './de', './es']", &lists, &[("a.html", page)])),
        ["Hauze Cauze", "Hauze Hause"]
    );
}

#[test]
fn a_missing_dictionary_leaves_the_other_files_checked() {
    let settings = "[[overrides]]\npaths = ['de/']\nlanguage = 'xx_XX'";
    let project = Project::new(&[("spelt.toml", settings), ("de/a.md", GERMAN), ("b.md", TYPO)]);
    let output = project.spelt("check").exits(2).says("no Hunspell dictionary for \"xx_XX\"").never_says("freundlcih");
    assert!(output.stdout.contains("recieve"));
}
