//! What only the server uses of the settings: the editor's layer, and reloading.

use std::sync::Arc;

use serde_json::{Value, json};
use spelt::internals::check::Sensitivity;
use spelt::internals::workspace::{Settings, Sources};

use crate::project::{Project, saved_forms};

fn sources(project: &Project, editor: Value) -> Sources {
    Sources { root: Some(project.root.clone()), editor, ..Sources::default() }
}

fn load(project: &Project, editor: Value) -> Settings {
    Settings::load(sources(project, editor))
}

fn reload(settings: &Settings) -> Settings {
    settings.reload(Sources { root: settings.root().map(Into::into), ..Sources::default() })
}

#[test]
fn the_editor_yields_to_the_workspace_and_its_blanks_are_unset() {
    let project = Project::new(&[("spelt.toml", "sensitivity = 'high'")]);
    let editor =
        json!({ "sensitivity": "low", "workspaceDiagnostics": false, "model": "", "forbidden": [], "spans": null });
    let settings = load(&project, editor);
    assert_eq!(settings.problems(), []);
    assert_eq!((settings.options(None).sensitivity, settings.workspace_diagnostics()), (Sensitivity::High, false));
    assert!(load(&project, json!({ "colour": 1 })).problems()[0].message.contains("unknown field `colour`"));
}

#[test]
fn a_vim_spellfile_may_be_anywhere_and_appear_later() {
    let project = Project::new(&[]);
    let spellfile = project.path("../vim/en.utf-8.add");
    let editor = json!({ "wordFiles": [spellfile] });
    let settings = load(&project, editor.clone());
    assert!(settings.problems().is_empty() && settings.watched_files().contains(&spellfile));
    project.write("../vim/en.utf-8.add", "/encoding=utf-8\nZorblat\n#undone\nrare/?\nutilize/!\n");
    let options = settings.reload(sources(&project, editor)).options(None);
    assert_eq!(
        ["zorblat", "rare", "undone", "utilize"].map(|word| options.accepted.contains(word)),
        [true, true, false, false]
    );
    assert!(options.forbidden.contains_key("utilize"));
}

#[test]
fn a_file_gone_bad_keeps_its_last_good_values_beneath_its_good_keys() {
    let project = Project::new(&[("spelt.toml", "words = ['one']")]);
    let good = load(&project, Value::Null);
    project.write("spelt.toml", "words = ['two']\noops");
    project.write(".spelt-words.txt", "three\n");
    let bad = reload(&reload(&good));
    assert_eq!(bad.problems()[0].line, Some(2));
    assert_eq!(["one", "two", "three"].map(|word| bad.options(None).accepted.contains(word)), [true, true, true]);
    assert!(bad.is_faulty() && !good.is_faulty());
    std::fs::remove_file(project.path("spelt.toml")).unwrap();
    assert!(!reload(&bad).options(None).accepted.contains("one"));
}

#[test]
fn options_are_shared_until_something_changes() {
    let project = Project::new(&[("spelt.toml", "[[overrides]]\npaths = ['*.py']\nspans = ['comment']")]);
    let settings = load(&project, Value::Null);
    let options = |settings: &Settings, name| settings.options(Some(&project.path(name)));
    assert!(Arc::ptr_eq(&options(&settings, "a.py"), &options(&reload(&settings), "src/b.py")));
    assert!(!Arc::ptr_eq(&options(&settings, "a.py"), &options(&settings, "a.md")));
    project.write(".spelt-words.txt", "new\n");
    assert!(!reload(&settings).same_as(&settings));
}

#[test]
fn each_bad_key_or_item_is_left_out_and_located() {
    let text = "words = ['one', 2]\nsensitivty = 'high'\nkinds = ['typo']\nexclude = ['vendor', 'a[']\n\
        language = 'en-UK'\n[[overrides]]\npaths = ['*.py']\nwords = ['two']\nspans = 'all'\n[[overrides]]\npaths = 1\n";
    for (form, bytes) in saved_forms(text) {
        let project = Project::new(&[]);
        project.write("spelt.toml", bytes);
        let settings = load(&project, Value::Null);
        let underlined = |problem| settings.locate(problem).map(|(text, range)| &text[range]).unwrap();
        let underlined: Vec<_> = settings.problems().iter().map(underlined).collect();
        assert_eq!(underlined, ["2", "sensitivty", "'typo'", "'a['", "'all'", "1", "'en-UK'"], "{form}");
        let options = settings.options(Some(&project.path("a.py")));
        assert!(options.accepted.contains("one") && options.accepted.contains("two") && !options.kinds.is_empty());
        assert!(settings.is_faulty() && settings.is_excluded(&project.path("vendor/a.md")));
    }
}

#[test]
fn an_error_of_syntax_spares_the_other_lines() {
    let project = Project::new(&[("spelt.toml", "words = ['one']\nseverity = \nexclude = ['vendor']\n")]);
    let settings = load(&project, Value::Null);
    assert_eq!(settings.problems().iter().map(|problem| problem.line).collect::<Vec<_>>(), [Some(2)]);
    assert!(settings.options(None).accepted.contains("one") && settings.is_excluded(&project.path("vendor/a.md")));
}

#[test]
fn the_editor_keeps_its_good_settings_and_an_empty_list_means_none() {
    let project = Project::new(&[]);
    let settings = load(&project, json!({ "words": ["one"], "sensitivity": "loud", "kinds": [], "spans": {} }));
    let options = settings.options(None);
    assert!(settings.is_faulty() && settings.problems()[0].message.contains("sensitivity: unknown variant `loud`"));
    assert!(options.accepted.contains("one") && options.kinds.is_empty() && options.places.is_empty());
}
