//! A fix inside an identifier, which has to be made wherever that identifier stands.

use std::ops::Range;

use memchr::memmem;

use super::edit::Edit;
use crate::text::{Block, Format, Place, Word, identifier_around, read_block};

/// How far back the scheme of a URL is looked for. Browsers long refused URLs past this length.
const LONGEST_URL: usize = 2048;

/// The change of one identifier to another. `workspace::fix::Texts::rename` makes it in every file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rename {
    /// The whole identifier as it is.
    pub old: String,
    /// The whole identifier as it will be.
    pub new: String,
    /// The misspelt part of `old`, and its correction.
    part: Range<usize>,
    fix: String,
}

impl Rename {
    /// For the identifier around `part`. `None` if `fix` would not leave one identifier.
    pub fn new(format: Format, text: &str, part: &Range<usize>, fix: &str) -> Option<Self> {
        let whole = identifier_around(format, text, part.clone());
        let new = [&text[whole.start..part.start], fix, &text[part.end..whole.end]].concat();
        let part = part.start - whole.start..part.end - whole.start;
        let old = &text[whole];
        let is_joiner = |c: char| c == '-' && old.contains('-');
        let is_one_name = fix.chars().all(|c| is_name_char(c) || is_joiner(c));
        is_one_name.then(|| Self { old: old.into(), new, part, fix: fix.into() })
    }

    /// An edit for each use of the old name. A URL is no use of it.
    pub fn edits(&self, format: Format, text: &str) -> Vec<Edit> {
        let edit = |at| Edit { range: at + self.part.start..at + self.part.end, text: self.fix.clone() };
        uses(format, text, &self.old).map(edit).collect()
    }

    /// Whether the new name is in use, so that renaming could make two things one.
    /// The same letters as a word of a sentence are no use of it.
    pub fn collides(&self, format: Format, text: &str) -> bool {
        any_use(format, text, &self.new, |range, word| {
            word.is_none_or(|word| word.range() != range || word.place == Place::Code)
        })
    }

    /// Whether the text defines the old name, and does not merely use it.
    pub fn is_defined(&self, format: Format, text: &str) -> bool {
        any_use(format, text, &self.old, |_, word| word.is_some_and(|word| word.declared))
    }

    /// Whether the text defines the new name on a line that is not indented, where other files may see it.
    pub fn collides_at_top_level(&self, format: Format, text: &str) -> bool {
        any_use(format, text, &self.new, |range, word| {
            let line = || text[..range.start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
            word.is_some_and(|word| word.declared) && !text[line()..].starts_with([' ', '\t'])
        })
    }
}

/// `test` gets each use of the name, and the first word that the reader has in it.
fn any_use(format: Format, text: &str, name: &str, test: impl Fn(Range<usize>, Option<&Word>) -> bool) -> bool {
    let (mut block, mut block_end) = (Block::default(), 0);
    uses(format, text, name).any(|at| {
        while block_end <= at {
            block_end = read_block(format, text, block_end, &mut block);
        }
        let next = block.words.get(block.words.partition_point(|word| word.range().start < at));
        test(at..at + name.len(), next.filter(|word| word.range().start < at + name.len()))
    })
}

/// Where `name` stands as a whole identifier, outside any URL.
fn uses<'a>(format: Format, text: &'a str, name: &'a str) -> impl Iterator<Item = usize> + 'a {
    memmem::find_iter(text.as_bytes(), name).filter(move |&at| {
        let (before, end) = (&text[..at], at + name.len());
        // Code that is kept in a string, as a notebook's is, has its line ends and tabs as escapes.
        let follows_escape = before.ends_with("\\n") || before.ends_with("\\t");
        let is_whole = || {
            let whole = identifier_around(format, text, at..end);
            whole.end == end && (follows_escape || whole.start == at)
        };
        (follows_escape || !before.ends_with(is_name_char))
            && !text[end..].starts_with(is_name_char)
            && is_whole()
            && !ends_in_url(before)
    })
}

fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || unicode_normalization::char::is_combining_mark(c)
}

/// A name that is put into a URL, as in `https://host/{name}` or `https://host/$name`, is not part of it.
fn ends_in_url(text: &str) -> bool {
    let in_url = |byte: &&u8| !byte.is_ascii_whitespace() && !b"\"'`<>\\".contains(byte);
    let length = text.as_bytes().iter().rev().take(LONGEST_URL).take_while(in_url).count();
    let run = &text.as_bytes()[text.len() - length..];
    let scheme = [&b"://"[..], b"www.", b"mailto:"].iter().filter_map(|mark| memmem::rfind(run, mark)).max();
    scheme.is_some_and(|scheme| {
        let url = &run[scheme..];
        let in_braces = url.iter().rfind(|byte| b"{}".contains(byte)) == Some(&b'{');
        !(in_braces || [&b"$"[..], b"$(", b"%("].iter().any(|sigil| url.ends_with(sigil)))
    })
}
