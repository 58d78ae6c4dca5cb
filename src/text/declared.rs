//! The human languages that a text says it is written in.

use std::ops::Range;

use super::Format;
use super::markup::{html, latex};
use super::scan::{ALNUM, BLANK, LETTER, NEWLINE, Scan, is};

/// How far into a file its language is looked for, in bytes. A PO header may follow a long list of translators.
const HEAD: usize = 16 << 10;

/// The length of the longest tag that BCP 47 asks programs to hold.
const LONGEST_TAG: usize = 35;

/// The language that markup gives to a passage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Declared {
    /// A tag such as `de` or `pt-BR`.
    Tag(String),
    /// The language that the file translates into: [`FileLanguages::translation`].
    Translation,
}

/// A passage whose language is declared. It lies within one block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LanguageSpan {
    pub range: Range<usize>,
    pub language: Declared,
}

/// The tags that a file declares at its top.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FileLanguages {
    /// Of the text outside any [`LanguageSpan`].
    pub main: Option<String>,
    /// Of the translations, in a file that holds both them and their sources.
    pub translation: Option<String>,
}

/// Reads the head of a text. No block depends on the result, so it is asked for again after any edit.
pub fn file_languages(format: Format, text: &str) -> FileLanguages {
    let head = &text.as_bytes()[..text.len().min(HEAD)];
    let (main, translation) = match format.name() {
        "po" => (None, value(head, &["\"Language:"])),
        "xliff" => (value(head, &["source-language=", "srcLang="]), value(head, &["target-language=", "trgLang="])),
        "qt-linguist" => (value(head, &["sourcelanguage="]), value(head, &[" language="])),
        "arb" => (value(head, &["\"@@locale\":"]), None),
        "html" | "xml" => (html::root_language(head), None),
        "latex" => (latex::main_language(head), None),
        "markdown" | "mdx" => (front_matter_language(head), None),
        _ => (None, None),
    };
    FileLanguages { main, translation }
}

fn front_matter_language(head: &[u8]) -> Option<String> {
    let matter = head.strip_prefix(b"---")?;
    let matter = &matter[..matter.find(0, b"---")?];
    let mut lines = matter.split(|&byte| is(byte, NEWLINE));
    lines.find(|line| line.has(0, "lang:")).and_then(|line| value(line, &["lang:"]))
}

/// The tag after the first of `keys` that occurs.
fn value(bytes: &[u8], keys: &[&str]) -> Option<String> {
    let after = keys.iter().find_map(|key| Some(bytes.find(0, key.as_bytes())? + key.len()))?;
    let start = bytes.skip(after, BLANK);
    let start = start + usize::from(b"\"'".contains(&bytes.at(start)));
    tag(bytes.get(start..bytes.name_end(start, b"-@."))?)
}

/// The tag with hyphens for underscores; `None` for a template's variable or the name of a programming language.
pub(super) fn tag(written: &[u8]) -> Option<String> {
    let primary = written.skip(0, LETTER);
    let is_tag = (2..=3).contains(&primary)
        && b"\n-_@.".contains(&written.at(primary))
        && written.len() <= LONGEST_TAG
        && written.iter().all(|&byte| is(byte, ALNUM) || b"-_@.".contains(&byte));
    is_tag.then(|| String::from_utf8_lossy(written).replace('_', "-"))
}
