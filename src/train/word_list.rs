//! Word lists: `word`, or `word<TAB>tags`. And pronunciations: `word<TAB>sounds`.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use super::lines::{self, BadLine};
use crate::check::fold;
use crate::model::vocabulary::title;
use crate::model::{Dialect, Listings, Traits};

const TAGS: &str = "US, GB, CA, AU, rare, jargon, name, obscure, term, foreign and disputed";

#[derive(Clone, Default)]
pub(super) struct Listed {
    /// Empty for a word that is not accepted.
    pub traits: Traits,
    pub obscure: bool,
    pub listings: Listings,
    /// A dictionary has it, and so does a list of errors.
    pub disputed: bool,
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
        let Listed { traits, obscure, listings, disputed, .. } = parse_tags(tags)?;
        for word in entry.split([' ', '-']).filter(|word| lines::is_word(word)) {
            let word: String = word.nfc().collect();
            let listed = list.entry(fold(&word)).or_default();
            listed.obscure |= obscure;
            listed.listings |= listings;
            listed.disputed |= disputed;
            if traits != Traits::default() {
                let mut case = case_of(&word);
                if case == Traits::LOWER && !traits.intersects(Traits::JARGON | Traits::NAME) {
                    case |= Traits::PLAIN;
                }
                // Jargon and names say nothing of dialects if a dictionary does.
                let is_settled = listed.traits.intersects(Traits::STANDARD) && !traits.intersects(Traits::STANDARD);
                if traits.intersects(Traits::STANDARD) && !listed.traits.intersects(Traits::STANDARD) {
                    listed.traits = listed.traits.difference(Traits::ALL_DIALECTS);
                }
                listed.traits =
                    listed.traits | case | if is_settled { traits.difference(Traits::ALL_DIALECTS) } else { traits };
                listed.mixed_case = listed.mixed_case.take().or((case == Traits::MIXED).then_some(word));
            }
        }
        Ok(())
    })
}

fn parse_tags(tags: &str) -> Result<Listed, String> {
    let mut listed = Listed::default();
    for tag in tags.split_whitespace() {
        let mut add = |traits| listed.traits |= traits;
        match tag {
            "US" => add(Traits::of_dialects(&[Dialect::American])),
            "GB" => add(Traits::of_dialects(&[Dialect::British])),
            "CA" => add(Traits::of_dialects(&[Dialect::Canadian])),
            "AU" => add(Traits::of_dialects(&[Dialect::Australian])),
            "rare" => add(Traits::RARE),
            "jargon" => add(Traits::JARGON),
            "name" => add(Traits::NAME),
            "obscure" => listed.obscure = true,
            "term" => listed.listings |= Listings::TERM,
            "foreign" => listed.listings |= Listings::FOREIGN,
            "disputed" => listed.disputed = true,
            _ => return Err(format!("has the tag `{tag}`; the tags are {TAGS}")),
        }
    }
    if listed.obscure && listed.traits.intersects(Traits::NAME) {
        listed.listings |= Listings::NAME;
    }
    if listed.obscure || listed.disputed || !listed.listings.is_empty() {
        return Ok(Listed {
            traits: Traits::default(),
            obscure: listed.obscure && listed.listings.is_empty(),
            ..listed
        });
    }
    if !listed.traits.intersects(Traits::ALL_DIALECTS) {
        listed.traits |= Traits::ALL_DIALECTS;
    }
    if !listed.traits.intersects(Traits::RARE | Traits::JARGON | Traits::NAME) {
        listed.traits |= Traits::STANDARD;
    }
    Ok(listed)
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
