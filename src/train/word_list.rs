//! Word lists: `word`, or `word<TAB>tags`. And pronunciations: `word<TAB>sounds`.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use super::lines::{self, BadLine};
use crate::check::fold;
use crate::model::vocabulary::title;
use crate::model::{Dialect, Traits};

#[derive(Clone, Default)]
pub(super) struct Listed {
    /// Empty for a word that is only listed as obscure.
    pub traits: Traits,
    pub obscure: bool,
    pub mixed_case: Option<String>,
}

/// By folded word.
pub(super) type WordList = BTreeMap<String, Listed>;

/// Passes over entries that are not words, such as numbers. Each word of a phrase or a hyphenated entry is taken.
pub(super) fn parse(text: &str, list: &mut WordList) -> Result<(), BadLine> {
    lines::for_each(text, |line| {
        if line.starts_with('#') {
            return Ok(());
        }
        let (entry, tags) = line.split_once('\t').unwrap_or((line, ""));
        let (traits, obscure) = parse_tags(tags)?;
        for word in entry.split([' ', '-']).filter(|word| lines::is_word(word)) {
            let word: String = word.nfc().collect();
            let listed = list.entry(fold(&word)).or_default();
            listed.obscure |= obscure;
            if !obscure {
                let mut case = case_of(&word);
                if case == Traits::LOWER && !traits.any(Traits::JARGON | Traits::NAME) {
                    case = case | Traits::PLAIN;
                }
                // Jargon and names say nothing of dialects if a dictionary does.
                let is_settled = listed.traits.any(Traits::STANDARD) && !traits.any(Traits::STANDARD);
                if traits.any(Traits::STANDARD) && !listed.traits.any(Traits::STANDARD) {
                    listed.traits = listed.traits.without(Traits::ALL_DIALECTS);
                }
                listed.traits =
                    listed.traits | case | if is_settled { traits.without(Traits::ALL_DIALECTS) } else { traits };
                listed.mixed_case = listed.mixed_case.take().or((case == Traits::MIXED).then_some(word));
            }
        }
        Ok(())
    })
}

fn parse_tags(tags: &str) -> Result<(Traits, bool), String> {
    let (mut traits, mut obscure) = (Traits::default(), false);
    for tag in tags.split_whitespace() {
        traits = traits
            | match tag {
                "US" => Traits::of_dialects(&[Dialect::American]),
                "GB" => Traits::of_dialects(&[Dialect::British]),
                "CA" => Traits::of_dialects(&[Dialect::Canadian]),
                "AU" => Traits::of_dialects(&[Dialect::Australian]),
                "rare" => Traits::RARE,
                "jargon" => Traits::JARGON,
                "name" => Traits::NAME,
                "obscure" => {
                    obscure = true;
                    continue;
                }
                _ => {
                    return Err(format!(
                        "has the tag `{tag}`; the tags are US, GB, CA, AU, rare, obscure, jargon and name"
                    ));
                }
            };
    }
    if !traits.any(Traits::ALL_DIALECTS) {
        traits = traits | Traits::ALL_DIALECTS;
    }
    if !traits.any(Traits::RARE | Traits::JARGON | Traits::NAME) {
        traits = traits | Traits::STANDARD;
    }
    Ok((traits, obscure))
}

fn case_of(word: &str) -> Traits {
    let lower = word.to_lowercase();
    if word == lower {
        Traits::LOWER
    } else if word == title(&lower) {
        Traits::TITLE
    } else if word == word.to_uppercase() {
        Traits::UPPER
    } else {
        Traits::MIXED
    }
}

/// The groups of folded words that sound the same.
pub(super) fn parse_homophones(text: &str) -> Result<Vec<Vec<String>>, BadLine> {
    let mut by_sound: BTreeMap<String, Vec<String>> = BTreeMap::new();
    lines::for_each(text, |line| {
        let (word, sounds) = line.split_once('\t').ok_or("is not `word<TAB>sounds`")?;
        by_sound.entry(sounds.trim().to_owned()).or_default().extend(lines::is_word(word).then(|| fold(word)));
        Ok(())
    })?;
    Ok(by_sound.into_values().filter(|group| group.len() > 1).collect())
}
