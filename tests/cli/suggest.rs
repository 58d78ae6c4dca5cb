//! `spelt suggest`.

use crate::project::Project;

/// Each line's words.
fn table(text: &str) -> Vec<Vec<&str>> {
    text.lines().map(|line| line.split_whitespace().collect()).collect()
}

#[test]
fn a_word_gets_ranked_candidates_with_probabilities() {
    let output = Project::loose(&[]).spelt("suggest Recieve").exits(0);
    let rows = table(&output.stdout);
    assert_eq!((&rows[0][..2], rows[1][0]), (&["Recieve:", "misspelling"][..], "Receive"));
    let probabilities: Vec<f32> = rows[1..].iter().map(|row| row[1].parse().unwrap()).collect();
    assert!(probabilities.is_sorted_by(|a, b| a >= b) && (0.9..1.01).contains(&probabilities.iter().sum::<f32>()));
}

#[test]
fn the_prompt_answers_each_line_until_exit() {
    let input = "I wich you luck\r\n\nthe file wich is newer\nall is well\nhouse\nexit\nrecieve\n";
    let output = Project::loose(&[]).pipe("suggest", input).exits(0).never_says("receive");
    let rows = table(&output.stdout);
    let fixes: Vec<&str> = rows.windows(2).filter(|pair| pair[0][0] == "wich:").map(|pair| pair[1][0]).collect();
    assert_eq!(fixes, ["wish", "which"]);
    assert!(output.stdout.contains("No doubtful words.\nhouse: correct\n"), "{}", output.stdout);
}

#[test]
fn an_explanation_shows_what_the_workspace_adds() {
    let workspace_share = |project: Project| {
        let output = project.spelt("suggest --explain the mainfest").exits(0);
        let rows = table(&output.stdout);
        assert_eq!(
            (&rows[2][..], rows[3][0]),
            (&["candidate", "probability", "context", "slip", "workspace"][..], "manifest")
        );
        rows[3][4].parse::<f32>().unwrap()
    };
    assert_eq!(workspace_share(Project::new(&[])), 0.0);
    assert!(workspace_share(Project::new(&[("a.md", &"Read the manifest first.\n".repeat(200))])) > 0.5);
}

#[test]
fn an_explanation_says_why_each_word_is_let_pass() {
    let project = Project::new(&[(".spelt-words.txt", "recieve\n")]);
    let output = project.spelt("suggest --explain we recieve the qzxvk").exits(0).stdout;
    assert!(output.contains("recieve: accepted, since it is among the accepted words\n"), "{output}");
    assert!(output.contains("the: correct, since it is a word"), "{output}");
    assert!(output.contains("qzxvk: unknown") && output.contains("  It is not taken for a slip, since "), "{output}");
    assert!(!project.spelt("suggest we recieve the").stdout.contains("since"));
}
