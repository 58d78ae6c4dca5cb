//! The tokenizer and the 8-bit network, against transformers in floating point. `reference.py` made the figures.

use std::sync::LazyLock;

use serde::Deserialize;
use spelt::internals::deep::{Deep, Question, Scorer};

static DEEP: LazyLock<Deep> = LazyLock::new(|| Deep::open(false).unwrap());

#[derive(Deserialize)]
#[serde(untagged)]
enum Row {
    Pieces { text: String, pieces: Vec<u32> },
    Scores { before: String, after: String, readings: Vec<String>, scores: Vec<f32> },
}

fn scorer() -> &'static Scorer {
    DEEP.load().unwrap()
}

fn rows() -> Vec<Row> {
    serde_json::from_str(include_str!("reference.json")).unwrap()
}

fn questions() -> (Vec<Question>, Vec<Vec<f32>>) {
    let split = |row| match row {
        Row::Scores { before, after, readings, scores } => Some((Question { before, after, readings }, scores)),
        Row::Pieces { .. } => None,
    };
    rows().into_iter().filter_map(split).unzip()
}

#[test]
#[ignore = "needs the model"]
fn pieces_match() {
    let mut texts = 0;
    for row in rows() {
        if let Row::Pieces { text, pieces } = row {
            assert_eq!(scorer().pieces(&text), pieces, "{text}");
            texts += 1;
        }
    }
    assert!(texts > 0);
}

#[test]
#[ignore = "needs the model"]
fn scores_match_within_the_error_of_quantising() {
    let (questions, expected) = questions();
    let actual = scorer().score(&questions.iter().collect::<Vec<_>>());
    let errors: Vec<_> = actual.concat().iter().zip(expected.concat()).map(|(a, b)| (a - b).abs()).collect();
    assert_eq!(errors.len(), expected.concat().len());
    assert!(errors.iter().all(|&error| error < 1.0), "{actual:?}");
    assert!(errors.iter().sum::<f32>() / (errors.len() as f32) < 0.3, "{actual:?}");
}

#[test]
#[ignore = "needs the model"]
fn a_score_does_not_depend_on_what_else_is_asked() {
    let (questions, _) = questions();
    let together = scorer().score(&questions.iter().collect::<Vec<_>>());
    for (question, scores) in questions.iter().zip(together) {
        let alone = Question { readings: vec![question.readings[1].clone()], ..question.clone() };
        assert_eq!(scorer().score(&[&alone]), [[scores[1]]], "{question:?}");
    }
}
