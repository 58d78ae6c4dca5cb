//! `spelt check --deep`.

use std::fs;

use super::{MODEL, command};
use crate::project::{FIXED, Output, Project, TYPO, run, saved_forms};

/// Real-word errors that the built-in model suspects, but is not sure enough of to report.
const WRONG: &str = "The value is kept until the last reader as finished with it.\n\n\
    It is best to keep the two apart, as they change at different rats.\n";
const RIGHT: &str = "Send the requests in order, and use the old one as a guide.\n";

fn spelt(project: &Project, args: &str) -> Output {
    run(&mut command(project, args), "")
}

/// A project whose user has a copy of the model that is installed here.
fn with_model(files: &[(&str, &str)]) -> Project {
    let project = Project::new(files);
    project.write(MODEL, fs::read(spelt::internals::deep::model_path().unwrap()).unwrap());
    project
}

#[test]
fn a_missing_model_is_an_error_that_names_the_command() {
    let project = Project::new(&[("a.md", TYPO)]);
    spelt(&project, "check --deep").exits(2).says("`spelt install-model`").never_says("recieve");
    project.write("spelt.toml", "deep = true\n");
    project.write("a.md", FIXED);
    spelt(&project, "check").exits(2).says("`spelt install-model`");
}

#[test]
fn a_damaged_model_is_an_error_that_names_the_command() {
    for damaged in ["", "not a model"] {
        let project = Project::new(&[("a.md", WRONG), (MODEL, damaged)]);
        spelt(&project, "check --deep").exits(2).says("is damaged: run `spelt install-model`");
    }
}

#[test]
#[ignore = "needs the model"]
fn findings_are_added_and_sure_ones_stay_and_none_is_fixed_unasked() {
    let project = with_model(&[("a.md", &format!("{WRONG}\n{RIGHT}\n{TYPO}"))]);
    let plain = spelt(&project, "check --format json").rows();
    let deep = spelt(&project, "check --deep --format json").rows();
    let same_place =
        |a: &serde_json::Value, b: &serde_json::Value| a["line"] == b["line"] && a["column"] == b["column"];
    assert!(plain.iter().all(|old| deep.iter().any(|new| same_place(old, new))), "{deep:?}");
    let added: Vec<_> = deep.iter().filter(|new| !plain.iter().any(|old| same_place(old, new))).collect();
    assert!(!added.is_empty());
    for row in added {
        let fix = format!("{} {}", row["word"].as_str().unwrap(), row["suggestions"][0].as_str().unwrap());
        assert!(["as has", "rats rates"].contains(&fix.as_str()), "{row}");
        assert_eq!(row["safe"], false);
    }
}

#[test]
#[ignore = "needs the model"]
fn known_sentences_do_not_need_the_model_however_they_are_saved() {
    let project = with_model(&[("a.md", WRONG)]);
    let first = spelt(&project, "check --deep --format json").findings();
    project.write(MODEL, "not a model");
    for (name, bytes) in saved_forms(WRONG) {
        project.write("a.md", bytes);
        assert_eq!(spelt(&project, "check --deep --format json").findings(), first, "{name}");
    }
    spelt(&project, "check --deep --no-cache").exits(2).says("is damaged");
}

#[test]
#[ignore = "needs the model"]
fn a_damaged_cache_changes_nothing() {
    let (project, scores) = (with_model(&[("a.md", WRONG)]), "../cache/spelt/scores");
    let first = spelt(&project, "check --deep --format json").rows();
    let mut bytes = project.bytes(scores);
    bytes.iter_mut().skip(11).step_by(12).for_each(|sign| *sign ^= 0x80);
    project.write(scores, bytes);
    assert_eq!(spelt(&project, "check --deep --format json").rows(), first);
}

#[test]
#[ignore = "needs the model"]
fn a_sound_model_is_not_installed_again_but_a_damaged_one_is() {
    let project = with_model(&[]);
    spelt(&project, "install-model --from nowhere").exits(0).says("already installed");
    let mut bytes = project.bytes(MODEL);
    bytes[50_000_000] ^= 1;
    project.write(MODEL, bytes);
    spelt(&project, "install-model --from nowhere").exits(2).says("tokenizer.json");
}
