//! Second opinions. The test that is ignored needs the real model: `tests/deep/run.sh` runs it.

use serde_json::{Value, json};

use crate::project::Project;
use crate::workspace::RECIEVE;

const SETTINGS: (&str, &str) = ("spelt.toml", "deep = true");

#[test]
fn a_missing_model_is_named_once_and_other_findings_go_on() {
    let project = Project::new(&[SETTINGS, ("a.md", RECIEVE)]);
    let mut client = project.start();
    client.open("b.md", RECIEVE);
    assert!(client.warning().contains("spelt install-model"));
    client.replace("b.md", "We", "They");
    client.expect(&["a.md recieve", "b.md recieve"]);
    let status = client.request("spelt/status", Value::Null);
    assert_eq!(status["modelInstalled"], false);
    assert!(status["problems"][0].as_str().unwrap().contains("spelt install-model"), "{status}");
}

/// Several slips, so that some are sure to need the model, and one that does not.
const TEXT: &str = "We recieve the reply.\n\n\
    Ask the gardener witch roses need pruning first.\n\n\
    The children put on there muddy boots and ran outside.\n\n\
    Both twins now every verse by heart.\n\n\
    Sailors rarely here whales singing.\n\n\
    Our uncle as three horses.\n";

#[test]
#[ignore = "needs the model for deep checking"]
fn second_opinions_come_once_the_model_is_there_and_never_blink() {
    let Some(model) = spelt::internals::deep::model_path().filter(|path| path.is_file()) else {
        panic!("no model is installed")
    };
    let project = Project::new(&[SETTINGS, ("a.md", TEXT), ("b.md", TEXT)]);
    let mut client = project.start();
    client.open_saved("a.md");
    client.warning();
    client.settle();
    let plain = client.findings();

    project.write("../data/spelt/models/copy", std::fs::read(&model).unwrap());
    let copy = project.path("../data/spelt/models/copy");
    std::fs::rename(&copy, copy.with_file_name(model.file_name().unwrap())).unwrap();
    let report = project.spelt().args(["check", "--format", "json", "--no-cache"]).output().unwrap().stdout;
    let rows = serde_json::Deserializer::from_slice(&report).into_iter::<Value>().map(Result::unwrap);
    let deep: Vec<_> = rows.map(|row| [&row["path"], &row["word"]].map(|it| it.as_str().unwrap()).join(" ")).collect();
    assert!(deep.len() > plain.len() && plain.iter().all(|finding| deep.contains(finding)), "{plain:?} {deep:?}");
    client.expect(&Vec::from_iter(deep.iter().map(String::as_str)));

    client.open_saved("b.md");
    client.replace("a.md", "We recieve", "All of us recieve");
    for key in " Then we wait.".chars() {
        client.press("a.md", client.text("a.md").find('\n').unwrap(), key);
    }
    for published in client.settle() {
        let marked = published["diagnostics"].as_array().unwrap().iter().filter(|it| it["code"] != json!("unknown"));
        assert_eq!(marked.count(), deep.len() / 2, "{published}");
    }
}
