//! Which text is taken for English, with no settings.

use crate::project::{NONE, Project, TYPO};

const FRENCH: &str = "Nous avons écrit ce manuel pour les personnes qui découvrent notre outil.\n\n\
    Chaque chapitre peut être lu seul, et les réglages sont décrits à la fin.\n\n";
const ENGLISH: &str = "These tests start a real server and talk to it over the network, so they are slow.\n\n";

fn words(name: &str, text: &str) -> Vec<String> {
    Project::new(&[(name, text)]).words("")
}

#[test]
fn headings_and_short_lines_follow_their_file() {
    assert_eq!(words("a.md", &format!("# Exemple\n\n{FRENCH}## Ressources\n\n- Adresse du projet\n")), NONE);
    assert_eq!(words("a.md", &format!("# Exemple\n\n{ENGLISH}")), ["Exemple"]);
}

#[test]
fn english_in_a_foreign_file_is_checked() {
    assert_eq!(words("a.md", &format!("{FRENCH}{TYPO}\n{FRENCH}")), ["recieve"]);
    assert_eq!(words("a.md", &format!("{FRENCH}```sh\n# Keep the logs in a seperate folder\nls\n```\n")), ["seperate"]);
    assert_eq!(words("a.md", "Завтра мы пойдём в городскую библиотеку.\n\n## Instalation\n"), ["Instalation"]);
}

#[test]
fn borrowed_terms_do_not_make_a_sentence_english() {
    let dutch = "Wij schrijven deze handleiding voor mensen die ons gereedschap nog niet kennen.\n\n\
        Elk hoofdstuk kan afzonderlijk worden gelezen.\n\nDe default cloud storage provider heeft een probleem.\n";
    assert_eq!(words("a.md", dutch), NONE);
}

#[test]
fn a_foreign_sentence_in_an_english_file_is_passed_over() {
    let text = format!("{}Bitte geben Sie hier die Adresse der Plattform ein.\n\n{TYPO}", ENGLISH.repeat(20));
    assert_eq!(words("a.md", &text), ["recieve"]);
}

#[test]
fn bad_spelling_is_not_another_language() {
    for text in [
        "Tommorow evning, probaly somwhere diferent",
        "Unfortunatly neccessary enviroment varaibles dissapeared",
        "beleive freind wierd acheive begining calender existance finaly goverment happend untill",
    ] {
        let expected: Vec<&str> = text.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        assert_eq!(words("a.txt", text), expected);
    }
}

#[test]
fn comments_and_strings_may_differ_in_language() {
    let code = "# Show a greeting to the user when the program starts, and then wait for an answer.\n\
        # Definately\n\
        a = \"Nous avons écrit ce manuel pour les personnes qui découvrent notre outil.\"\n\
        b = \"Chaque chapitre peut être lu seul.\"\nc = \"Exemple\"\n";
    assert_eq!(words("a.py", code), ["Definately"]);
}

#[test]
fn a_little_jargon_does_not_make_comments_foreign() {
    let page = format!("{}```sh\n# cvzf xjf qcow\nls\n# lpush rpush lrem\nls\n# Definately\n```\n", ENGLISH.repeat(10));
    assert!(words("a.md", &page).contains(&"Definately".to_owned()));
}

#[test]
fn names_inside_foreign_strings_are_passed_over() {
    let strings = FRENCH.lines().chain(["outil --env=<nom>=<mon-environnement>", "Voir un_exemple"]);
    let entries: Vec<_> = strings.enumerate().map(|(at, string)| format!("\"key{at}\": \"{string}\"")).collect();
    assert_eq!(words("a.json", &format!("{{{}}}", entries.join(",\n"))), NONE);
}

#[test]
fn a_path_names_the_language_of_short_texts() {
    for name in ["docs/fr/a.md", "README.fr.md", "README_fr.md", "fr-CA.txt", "fr.lproj/a.txt", "values-fr-rCA/a.txt"] {
        assert_eq!(words(name, "Exemple\n"), NONE, "{name}");
        assert_eq!(words(name, TYPO), ["recieve"], "{name}");
    }
    for name in ["a.md", "fr/en/a.md", "user_id.md", "from/a.md", "a.pl.d/b.md"] {
        assert_eq!(words(name, "Exemple\n"), ["Exemple"], "{name}");
    }
}

#[test]
fn english_under_a_name_like_a_language_is_checked() {
    for name in ["it/a.md", "id/a.md", "cs/a.md"] {
        assert_eq!(words(name, &format!("# Instalation\n\n{ENGLISH}")), ["Instalation"], "{name}");
    }
}

#[test]
fn markup_names_the_language_of_a_passage_or_a_file() {
    assert_eq!(words("a.html", "<p>We recieve the word <i lang=\"de\">Adresse</i> in a form.</p>"), ["recieve"]);
    assert_eq!(words("a.tex", "We recieve the word \\foreignlanguage{french}{exemple} in a form."), ["recieve"]);
    assert_eq!(words("a.html", "<html lang=\"fr\"><h1>Exemple</h1></html>"), NONE);
    assert_eq!(words("a.html", &format!("<html lang=\"en\"><h1>Exemple</h1><p>{FRENCH}</p></html>")), NONE);
    assert_eq!(words("a.html", &format!("<html lang=\"fr\"><p>{TYPO}</p></html>")), ["recieve"]);
}

#[test]
fn a_list_of_foreign_words_is_passed_over() {
    let list = "abitudine accademia adottare aggiungere ambiente articolo bicchiere collezione comunità dettaglio \
        dizionario esempio famiglia ghiaccio lezione macchina messaggio negozio oggetto problema ragazzo scuola";
    assert_eq!(words("a.txt", &list.replace(' ', "\n\n")), NONE);
}

#[test]
fn the_summary_names_the_languages_and_the_log_the_passages() {
    let russian = "Завтра мы пойдём в городскую библиотеку, чтобы взять несколько новых книг для наших детей.\n";
    let project = Project::new(&[("a.md", FRENCH), ("b.md", FRENCH), ("ru/a.md", russian), ("it/a.md", ENGLISH)]);
    let output = project.spelt("check").exits(0).says("French (2 files) and Russian (1 file)");
    output.says("language = [\"en\", \"fr\", \"ru\"]").never_says("Italian");
    project.spelt("check --verbose").says("a.md: passed over \"Nous avons écrit");
}
