//! Tests of the readers, as texts and the words that they give.
//!
//! An expected reading has a line for each run of words between edges. Between words, a space, `-` and `+` are the
//! gaps that link them, `,` is a pause and `…` is opaque. A run starts with `#` in a comment, and `"` in a string.
//! Code is `<used>` or `<declared!>`, and `°` follows a word that is not safe to fix.

mod code;
mod comments;
mod declared;
mod documents;
mod files;
mod half_typed;
mod languages;
mod markup;
mod messages;
mod nonwords;
mod pieces;
mod properties;
mod tokens;

use std::path::Path;

use expect_test::Expect;
use spelt::internals::text::{Block, Format, Gap, Place, Word, read_block};

/// The end of each block, with its words and their spellings.
type Blocks = Vec<(usize, Vec<(Word, String)>)>;

fn blocks_from(format: Format, text: &str, mut start: usize) -> Blocks {
    let (mut blocks, mut block) = (Vec::new(), Block::default());
    while start < text.len() {
        let end = read_block(format, text, start, &mut block);
        assert!(start < end && end <= text.len(), "a block from {start} ends at {end}");
        blocks.push((end, block.words.iter().map(|word| (*word, block.spelling(text, word).to_owned())).collect()));
        start = end;
    }
    blocks
}

fn words(format: Format, text: &str) -> Vec<(Word, String)> {
    blocks_from(format, text, 0).into_iter().flat_map(|(_, words)| words).collect()
}

fn read(file: &str, text: &str) -> Vec<(Word, String)> {
    words(Format::choose(None, Some(Path::new(file)), text), text)
}

#[track_caller]
fn check(file: &str, text: &str, expected: Expect) {
    let mut reading = String::new();
    let mut last: Option<Word> = None;
    for (word, spelling) in read(file, text) {
        let is_code = word.place == Place::Code;
        let gap = last.map_or("", |last| match (last.after, word.before) {
            (Gap::Space, _) => " ",
            (Gap::Hyphen, _) => "-",
            (Gap::Joint, _) => "+",
            _ if is_code && (last.place == Place::Code || last.after != Gap::Edge) => " ",
            (_, Gap::Opaque | Gap::Pause) if last.place == Place::Code => " ",
            (Gap::Edge, _) | (_, Gap::Edge) => "\n",
            (Gap::Pause, Gap::Pause) => ", ",
            _ => " … ",
        });
        let place = match word.place {
            Place::Comment if matches!(gap, "" | "\n") => "# ",
            Place::String if matches!(gap, "" | "\n") => "\" ",
            _ => "",
        };
        let declared = if word.declared { "!" } else { "" };
        let spelling = if is_code { format!("<{spelling}{declared}>") } else { spelling };
        reading += &format!("{gap}{place}{spelling}{}", if word.quoted && !is_code { "°" } else { "" });
        last = Some(word);
    }
    expected.assert_eq(&(reading.replace(">+<", "+").replace("!+", "+") + "\n"));
}

/// The spellings of the words that `keep` accepts, separated by spaces.
fn spellings(file: &str, text: &str, keep: impl Fn(&Word) -> bool) -> String {
    let kept: Vec<_> = read(file, text).into_iter().filter(|(word, _)| keep(word)).map(|(_, word)| word).collect();
    kept.join(" ")
}

/// The words outside code, separated by spaces.
fn text_words(file: &str, text: &str) -> String {
    spellings(file, text, |word| word.place != Place::Code)
}
