//! `spelt train`.

use crate::project::{Project, saved_forms};

const GERMAN: &str = include_str!("../check/texts/german.txt");
const ARPA: &str = "\\data\\\nngram 1=5\nngram 2=2\n\n\\1-grams:\n-1\t</s>\n-1\tred\t-0.3\n-1\tblue\t-0.3\n-1\tcart\n-1\tcard\n\n\
    \\2-grams:\n-0.1\tred cart\n-0.1\tblue card\n\n\\end\\\n";

/// The first suggestion for each doubtful word.
fn fixes(project: &Project, text: &str) -> Vec<String> {
    let rows = project.pipe("check --format json --unknown --model ../out.model -", text).rows();
    rows.iter().map(|row| row["suggestions"][0].as_str().unwrap_or_default().to_owned()).collect()
}

#[test]
fn a_corpus_alone_gives_another_language_context_ranking() {
    let project = Project::new(&[("../corpus/de.txt", GERMAN)]);
    project.spelt("train --corpus ../corpus --output ../out.model").exits(0).says("Counting n-grams").says("65 words");
    assert_eq!(fixes(&project, "Die Katze fängt eine Naus. Wir wohnen in einem Naus am Fluss."), ["Maus", "Haus"]);
}

#[test]
fn the_model_setting_uses_a_trained_model() {
    let project = Project::new(&[
        ("../de.txt", GERMAN),
        ("spelt.toml", "model = 'de.model'"),
        ("a.txt", "Der Hund läuft durch den Garetn."),
    ]);
    project.spelt("train --corpus ../de.txt --output de.model").exits(0);
    assert_eq!(project.words("a.txt"), ["Garetn"]);
}

#[test]
fn a_word_list_is_the_vocabulary_and_the_corpus_ranks_it() {
    let project = Project::new(&[
        ("../words", "cart\ncard\n1,490\n'\nred-blue\n"),
        ("../text", "A red cart. A blue card. A carx.\n"),
    ]);
    project.spelt("train --corpus ../text --vocab ../words --output ../out.model").exits(0).says("4 words");
    assert_eq!(fixes(&project, "red carx. blue carx."), ["cart", "card"]);
}

#[test]
fn an_arpa_file_gives_words_and_context() {
    let project = Project::new(&[("../lm.arpa", ARPA)]);
    project.spelt("train --arpa ../lm.arpa --output ../out.model").exits(0);
    assert_eq!(fixes(&project, "red carx. blue carx."), ["cart", "card"]);
}

#[test]
fn error_pairs_teach_slips_in_both_forms() {
    let project = Project::new(&[("../words", "cart\ncard\n")]);
    for (pairs, fix) in [("bird: birx*30, birdd\nhard: harx*9\n", "card"), (&"parx\tpart\n".repeat(30), "cart")] {
        project.write("../pairs", pairs);
        project.spelt("train --vocab ../words --errors ../pairs --output ../out.model").exits(0);
        assert_eq!(fixes(&project, "carx"), [fix]);
    }
}

#[test]
fn files_give_the_same_model_however_they_are_saved() {
    let project = Project::new(&[]);
    let files = [
        ("text", GERMAN),
        ("words", "Hund\nläuft\tGB\nKatze\n"),
        ("pairs", "Hund: Hunt*4\nKaze\tKatze\n"),
        ("lm", ARPA),
    ];
    let models: Vec<Vec<u8>> = (0..saved_forms("").len())
        .map(|form| {
            files.iter().for_each(|(name, text)| project.write(name, &saved_forms(text)[form].1));
            project.spelt("train --corpus text --vocab words --errors pairs --arpa lm --output out.model").exits(0);
            project.bytes("out.model")
        })
        .collect();
    assert!(models.iter().all(|model| *model == models[0]));
}

#[test]
fn a_bad_entry_is_named_and_the_old_model_is_kept() {
    let project = Project::new(&[("words", "cart\n")]);
    project.spelt("train --vocab words --output out.model").exits(0);
    let old = project.bytes("out.model");
    let cases: [(&str, &[u8], &str); 8] = [
        ("--errors", b"teh\tthe\n\njust words\n", "bad:3: this line is neither"),
        ("--errors", b"\r\n", "bad: is empty"),
        ("--errors", b"the: teh*many\n", "bad:1: this line has `*many`"),
        ("--vocab", b"cart\r\ncaf\xe9\r\n", "bad:2: this line is not valid UTF-8"),
        ("--vocab", b"cart\tNZ\n", "bad:1: this line has the tag `NZ`"),
        ("--arpa", b"\\data\\\n\\1-grams:\nlikely cart\n", "bad:3: this line is not a log probability"),
        ("--arpa", b"\\data\\\n\\1-grams:\n-1 cart\n", "bad:3: this line ends the file without an `\\end\\`"),
        ("--arpa", b"\0\x01\x02", "bad: is not a text file"),
    ];
    for (option, bytes, message) in cases {
        project.write("bad", bytes);
        project.spelt(&format!("train --vocab words {option} bad --output out.model")).exits(2).says(message);
    }
    project.spelt("train --corpus missing --output out.model").exits(2).says("missing: cannot be read");
    project.spelt("train --vocab words --fit words --output out.model").exits(2).says("too little text");
    assert_eq!(project.bytes("out.model"), old);
}

#[test]
fn a_text_that_cannot_be_read_is_named() {
    let project = Project::new(&[("text", GERMAN), ("wide.txt", "D\0e\0r\0")]);
    project.spelt("train --corpus text wide.txt --output out.model").exits(0).says("wide.txt: has NUL bytes");
}

#[test]
fn a_file_that_is_no_model_is_never_overwritten() {
    let project = Project::new(&[("text", GERMAN)]);
    project.spelt("train --corpus text --output text").exits(2).says("is not a spelt model");
    assert_eq!(project.read("text"), GERMAN);
}

#[test]
fn a_damaged_or_newer_model_gets_a_clear_error() {
    let project = Project::new(&[("words", "cart\n")]);
    project.spelt("train --vocab words --output out.model").exits(0);
    for (place, message) in [(8, "upgrade spelt"), (26, "damaged"), (0, "not a spelt model")] {
        let mut bytes = project.bytes("out.model");
        bytes[place] += 1;
        project.write("bad.model", bytes);
        project.spelt("check --model bad.model words").exits(2).says("bad.model").says(message);
    }
}

#[test]
fn a_refit_learns_the_errors_that_it_is_shown() {
    let project = Project::new(&[]);
    let guide = include_str!("../../docs/command-line.md");
    (0..4).for_each(|copy| project.write(&format!("../fit/{copy}/guide.md"), guide));
    let english = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/data/english.model")).unwrap();
    project.write("../blank.model", without_classifier(english));
    let check = |model| {
        let text = "We will recieve the message from the server, and then send our respnose.\n";
        project.pipe(&format!("check --format json --model ../{model}.model -"), text).field("word")
    };
    assert_eq!(check("blank"), [""; 0]);
    project.spelt("train --fit ../fit --output ../out.model --refit ../blank.model").exits(0);
    assert_eq!(check("out"), ["recieve", "respnose"]);
}

/// Renames the section that classifies misspellings, which leaves it empty.
fn without_classifier(mut model: Vec<u8>) -> Vec<u8> {
    let mut at = 16;
    while &model[at..at + 4] != b"WNON" {
        at += 8 + u32::from_le_bytes(model[at + 4..at + 8].try_into().unwrap()) as usize;
    }
    model[at] = b'X';
    let checksum = crc32fast::hash(&model[16..]);
    model[12..16].copy_from_slice(&checksum.to_le_bytes());
    model
}

#[test]
fn evaluate_plants_errors_and_counts_those_that_are_fixed() {
    let text = "The server reads each message from the queue, and writes the answer to the client.\n".repeat(400);
    let project = Project::new(&[("notes/a.md", &text), ("notes/b.md", "We will recieve the message tomorrow.\n")]);
    let run = project.spelt("evaluate notes --list --planted ../planted").exits(0);
    assert!(run.stdout.contains("b.md:1: misspelling") && run.stdout.contains("Other flags: 1 in"), "{}", run.stdout);
    assert_eq!(project.read("notes/a.md"), text);

    let (planted, table) = (project.read("../planted/notes/a.md"), project.read("../planted/errors.tsv"));
    let rows: Vec<Vec<&str>> = table.lines().map(|row| row.split('\t').collect()).collect();
    assert!(rows.len() > 5, "{table}");
    let mut mended = planted.clone();
    for row in rows.iter().rev().filter(|row| row[0] == "notes/a.md") {
        mended.replace_range(row[1].parse::<usize>().unwrap()..row[2].parse().unwrap(), row[3]);
    }
    assert!(planted != text && mended.eq_ignore_ascii_case(&text));
    project.spelt("evaluate notes --planted ../planted").exits(2).says("cannot be made as a new folder");
}
