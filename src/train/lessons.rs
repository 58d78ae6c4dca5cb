//! What the sentence scorer learns from, for `data/sentence_scorer.py`.

use std::path::PathBuf;

use super::corpus::Corpus;
use super::frequencies::renumbered;
use super::window::{confused_words, count};
use super::{Progress, TrainError};
use crate::model::{Model, Token};

/// A corpus in the word classes of a model's window scorer.
pub struct Lessons {
    /// Technical text and general text. A sentence has class 0 before it and after it.
    pub texts: [Vec<u16>; 2],
    /// The classes of words that are confused. Class 0 stands for no word at all.
    pub confused: Vec<[u16; 2]>,
}

pub fn lessons(
    model: &Model,
    technical: &[PathBuf],
    general: &[PathBuf],
    progress: &dyn Progress,
) -> Result<Lessons, TrainError> {
    let texts = renumbered(&Corpus::read(technical, general, progress)?, &model.vocabulary.index);
    let priors: Vec<f32> = count(model, texts.iter().flatten().copied()).into_iter().map(f32::ln).collect();
    let classes: Vec<u16> = (0..priors.len() as u32).map(|row| model.window.class(Token(row))).collect();
    let class = |token: &Token| classes[token.row()];
    let confused = confused_words(model, &classes, &priors, usize::MAX).into_iter().zip(&classes);
    Ok(Lessons {
        texts: texts.map(|text| text.iter().map(class).collect()),
        confused: confused.flat_map(|(others, &own)| others.into_iter().map(move |it| [own, class(&it)])).collect(),
    })
}
