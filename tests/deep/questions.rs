//! What the model is shown of a text.

use spelt::internals::deep::Question;

fn around(text: &str, word: &str) -> (String, String) {
    let start = text.find(word).unwrap();
    let question = Question::new(text, 0..text.len(), start..start + word.len(), [word]);
    (question.before, question.after)
}

#[test]
fn wrapping_and_comment_marks_make_no_difference() {
    let plain = around("Copy the settings form the old file.", "form");
    assert_eq!(plain, ("Copy the settings ".into(), " the old file.".into()));
    let indented = format!("\n{}* ", " ".repeat(200));
    for margin in ["\n", "\r\n", "\r", "\n    /// ", "\r\n\t# ", "\n> ", "\n-- ", &indented] {
        assert_eq!(around(&format!("Copy the settings{margin}form the{margin}old file."), "form"), plain, "{margin:?}");
    }
}

#[test]
fn other_sentences_are_left_out() {
    let question = Question::new("One. Take it form here. Two.", 5..23, 13..17, ["form", "from"]);
    assert_eq!((question.before.as_str(), question.after.as_str()), ("Take it ", " here."));
}

#[test]
fn a_long_sentence_is_cut_between_characters() {
    for padding in ["", "a", "ab"] {
        let (before, after) = around(&format!("{0}{padding} form {padding}{0}", "日".repeat(5000)), "form");
        assert!(before.starts_with('日') && before.len() <= 120, "{before}");
        assert!(after.ends_with('日') && after.len() <= 120, "{after}");
    }
}
