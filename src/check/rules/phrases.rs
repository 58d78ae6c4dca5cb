//! Forbidden text that is not one plain word: a phrase, a whole identifier, or a word in the wrong letter case.

use std::ops::Range;

use aho_corasick::AhoCorasick;

use super::Rules;
use crate::check::classify::{Decision, in_case};
use crate::check::{Finding, Kind, fold};
use crate::model::vocabulary::title;
use crate::text::{Case, Gap, Place, Word};

/// All such rules, with one search for their beginnings.
#[derive(Default)]
pub struct Phrases {
    list: Vec<Phrase>,
    /// Finds the first piece of each phrase in each of its [`FORMS`].
    search: Option<AhoCorasick>,
}

struct Phrase {
    written: String,
    replacements: Vec<String>,
}

/// The search itself ignores only the case of ASCII letters.
const FORMS: [fn(&str) -> String; 4] =
    [fold, |piece| title(&fold(piece)), str::to_uppercase, |piece| piece.replace('\'', "’")];

impl Phrases {
    /// Takes forbidden texts as the user wrote them, with their replacements, and keeps those that it is [`Self::is_for`].
    pub fn new<'a>(rules: impl Iterator<Item = (&'a str, &'a [String])>) -> Self {
        let rules = rules.filter(|(written, replacements)| Self::is_for(written, replacements));
        let mut list: Vec<_> = rules
            .map(|(written, replacements)| Phrase { written: written.to_owned(), replacements: replacements.to_vec() })
            .collect();
        list.sort_by(|a, b| a.written.cmp(&b.written));
        let starts = list.iter().flat_map(|phrase| FORMS.map(|form| form(phrase.first_piece())));
        let search = (!list.is_empty()).then(|| AhoCorasick::builder().ascii_case_insensitive(true).build(starts).ok());
        Self { search: search.flatten(), list }
    }

    /// Whether a rule needs more than a look at one folded word.
    pub fn is_for(written: &str, replacements: &[String]) -> bool {
        let has_humps = written.contains(char::is_lowercase) && written.chars().skip(1).any(char::is_uppercase);
        has_humps
            || written.trim().contains(|c: char| !c.is_alphabetic() && !matches!(c, '\'' | '’'))
            || is_about_case(written, replacements)
    }

    /// A forbidden text as [`crate::check::Options::forbidden`] has it.
    pub fn key(written: &str) -> String {
        fold(&written.split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

/// Whether a replacement differs only in letter case, as in `Github = "GitHub"`.
pub(super) fn is_about_case(written: &str, replacements: &[String]) -> bool {
    replacements.iter().any(|replacement| fold(replacement) == fold(written))
}

impl Phrase {
    fn first_piece(&self) -> &str {
        self.written.split_whitespace().next().unwrap_or_default()
    }

    /// Where the phrase ends if it starts at `start`, and its pieces as the text has them.
    fn match_at(&self, text: &str, words: &[Word], start: usize) -> Option<(usize, String)> {
        let (mut at, mut pieces) = (start, Vec::new());
        for piece in self.written.split_whitespace() {
            if at > start {
                at = next_piece(text, words, at)?;
            }
            let rest = &text[at..];
            let found = &rest[..rest.char_indices().nth(piece.chars().count()).map_or(rest.len(), |(end, _)| end)];
            (fold(found) == fold(piece)).then_some(())?;
            pieces.push(found);
            at += found.len();
        }
        let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
        // An underscore at the very edge is emphasis.
        let is_whole = !text[..start].trim_end_matches('_').ends_with(is_in_name)
            && !text[at..].trim_start_matches('_').starts_with(is_in_name);
        let found = pieces.join(" ");
        let has_wrong_case =
            || [self.written.clone(), title(&self.written)].contains(&found) && !self.replacements.contains(&found);
        (is_whole && (!is_about_case(&self.written, &self.replacements) || has_wrong_case())).then_some((at, found))
    }

    /// The replacements in the letter case of the text that was found.
    fn suggestions(&self, found: &str) -> Vec<String> {
        let case = match found {
            _ if found == self.written || is_about_case(&self.written, &self.replacements) => Case::Lower,
            _ if !found.contains(char::is_lowercase) => Case::Upper,
            _ if found.starts_with(char::is_uppercase) => Case::Title,
            _ => Case::Lower,
        };
        self.replacements.iter().map(|replacement| in_case(case, replacement)).collect()
    }
}

/// Where the piece after one that ends at `end` starts. The reader knows wrapped lines and comment leaders.
fn next_piece(text: &str, words: &[Word], end: usize) -> Option<usize> {
    match words.binary_search_by_key(&end, |word| word.end as usize) {
        Ok(index) if words[index].after == Gap::Space => Some(words.get(index + 1)?.start as usize),
        _ => text[end..].starts_with(' ').then_some(end + 1),
    }
}

/// Whether a replacement would take one half of a pair of emphasis marks with it.
fn cuts_markup(written: &str) -> bool {
    let leader = |c: char| c.is_whitespace() || "*/".contains(c);
    let mut lines = written.split(['\n', '\r']).map(|line| line.trim_start_matches(leader));
    lines.any(|line| line.contains(['*', '<', '{', '}']) || line.contains(" _") || line.contains("_ "))
}

/// The word that gives a match its place: its own first, or else a neighbour in the same sentence, since the reader
/// makes no word of `e.g.` or `3rd`. `None` for a match in a URL or in markup.
fn host<'a>(text: &str, words: &'a [Word], range: &Range<usize>) -> Option<&'a Word> {
    let index = words.partition_point(|word| (word.start as usize) < range.start);
    let is_plain =
        |gap: Option<&str>| gap.is_some_and(|gap| gap.chars().all(|c| c.is_whitespace() || ",;()—".contains(c)));
    let next = words.get(index).filter(|word| {
        (word.start as usize) < range.end
            || word.place != Place::Code && is_plain(text.get(range.end..word.start as usize))
    });
    let previous = || {
        words[..index]
            .last()
            .filter(|word| word.place != Place::Code && is_plain(text.get(word.end as usize..range.start)))
    };
    next.or_else(previous)
}

impl Rules<'_> {
    pub(super) fn rule_on_phrases(&mut self) {
        let (Phrases { list, search: Some(search) }, block) = (&*self.options.phrases, &self.reader.block) else {
            return;
        };
        let (text, words) = (&self.text[..block.range.end], &block.words);
        let mut hits: Vec<_> = (search.find_overlapping_iter(&text[block.range.start..]))
            .map(|hit| (block.range.start + hit.start(), hit.pattern().as_usize() / FORMS.len()))
            .collect();
        hits.sort_unstable();
        hits.dedup();
        for (start, phrase) in hits.into_iter().map(|(start, index)| (start, &list[index])) {
            let Some((end, found)) = phrase.match_at(text, words, start) else { continue };
            let host = host(text, words, &(start..end)).filter(|word| self.options.places.contains(&word.place));
            let Some(host) = host else { continue };
            let later = &words[words.partition_point(|word| (word.start as usize) < start)..];
            self.rule_results
                .overruled
                .extend(later.iter().map(|word| word.start).take_while(|&at| (at as usize) < end));
            let suggestions = if cuts_markup(&text[start..end]) { Vec::new() } else { phrase.suggestions(&found) };
            let (kind, place) = (Kind::Misspelling, host.place);
            let finding = Finding { range: start..end, kind, place, confidence: 1.0, safe: false, suggestions };
            let respelled = Some(Phrases::key(&phrase.written).into());
            self.rule_results.decisions.push(Decision { respelled, ..Decision::new(finding, host, "") });
        }
    }
}
