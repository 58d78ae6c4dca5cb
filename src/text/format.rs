//! Choosing a document's format, and starting its reader.

use std::ops::Range;
use std::path::Path;
use std::sync::{LazyLock, OnceLock};

use foldhash::HashMap;

use super::code::table::LANGUAGES;
use super::code::{self, Habit, Language};
use super::markup::table::MARKUPS;
use super::markup::{Markup, Page};
use super::reader::Reader;
use super::scan::Scan;
use super::{Place, english, file_languages, sniff};

/// How a document is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Format {
    row: u8,
    translations: bool,
}

pub struct Row {
    /// The format's own name, then editors' language ids, interpreters and the tags of code blocks.
    ///
    /// A `~` marks another format's id, which editors give to these files for want of a better one.
    pub names: &'static str,
    /// Extensions, with their dot, and whole file names.
    pub files: &'static str,
    pub reading: Reading,
}

pub enum Reading {
    Lines(&'static Markup),
    Code(fn() -> Language),
    FileName,
}

/// Formats that only other readers and the checker use.
const INTERNAL: &str = "file-name unknown-code typst-code";

/// Formats that hold messages together with their translations.
const BILINGUAL: &str = "po xliff qt-linguist";

type Index = HashMap<&'static [u8], Format>;

static BY_NAME: LazyLock<Index> = LazyLock::new(|| index(|row| row.names));
static BY_FILE: LazyLock<Index> = LazyLock::new(|| index(|row| row.files));

/// Where two rows claim a key, the first has it.
fn index(keys: fn(&Row) -> &'static str) -> Index {
    let entries = |format: Format| keys(format.row()).split_ascii_whitespace().map(move |key| (key.as_bytes(), format));
    Format::all().rev().flat_map(entries).collect()
}

impl Format {
    pub const PLAIN: Self = Self::of_row(0);
    pub const COMMIT_MESSAGE: Self = Self::of_row(1);
    /// A file's name, without its folder.
    pub const FILE_NAME: Self = Self::of_row(2);
    /// Text of no known format, which may be prose or code.
    pub const GENERAL: Self = Self::of_row(3);
    pub(super) const UNKNOWN_CODE: Self = Self::of_row(MARKUPS.len() as u8);

    const fn of_row(row: u8) -> Self {
        Self { row, translations: false }
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..(MARKUPS.len() + LANGUAGES.len()) as u8).map(Self::of_row)
    }

    /// The names of the formats that a user can ask for.
    pub fn names() -> impl Iterator<Item = &'static str> {
        Self::all().map(Self::name).filter(|name| !name.as_bytes().is_in(INTERNAL))
    }

    /// The format with this name or alias, such as `latex` or `tex`, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        let format = *BY_NAME.get(name.as_bytes()).or_else(|| BY_NAME.get(name.to_ascii_lowercase().as_bytes()))?;
        (!name.starts_with('~') && !format.name().as_bytes().is_in(INTERNAL)).then_some(format)
    }

    /// The same format, reading translations as well as their sources if it holds both.
    pub fn with_translations(self) -> Self {
        Self { translations: self.name().as_bytes().is_in(BILINGUAL), ..self }
    }

    pub(super) fn reads_translations(self) -> bool {
        self.translations
    }

    /// Whether the file's name alone says that it is text.
    pub fn is_promised_by(path: &Path) -> bool {
        Self::choose(None, Some(path), "") != Self::GENERAL
    }

    /// Chooses by language id, then file name, then shebang. Translations are read if they are declared to be English.
    pub fn choose(language_id: Option<&str>, path: Option<&Path>, text: &str) -> Self {
        let name = path.and_then(Path::file_name).map(|name| name.as_encoded_bytes());
        let by_file = name.and_then(Self::of_file);

        let by_id = language_id.map(str::as_bytes).and_then(|id| {
            let is_loose_id = |name: &str| name.as_bytes().strip_prefix(b"~") == Some(id);
            by_file.filter(|format| format.row().names.split(' ').any(is_loose_id)).or_else(|| BY_NAME.get(id).copied())
        });
        // Editors go by the extension alone, so for one that is shared the text knows better.
        let by_text = name.and_then(|name| sniff::format_name(name, text.as_bytes())).map(Self::named);
        let by_id = by_text.filter(|_| by_id.is_none() || by_id == by_file).or(by_id);
        let format = by_id
            .filter(|&format| format != Self::PLAIN && format != Self::GENERAL)
            .or(by_file)
            .or_else(|| Self::of_first_line(text.as_bytes()))
            .unwrap_or(if name.is_some() { Self::GENERAL } else { Self::PLAIN });
        let is_english = |tag: String| tag.split(['-', '@', '.']).next() == Some(english::TAG);
        let translated = format.with_translations();
        let is_wanted = translated != format && file_languages(format, text).translation.is_some_and(is_english);
        if is_wanted { translated } else { format }
    }

    fn of_file(name: &[u8]) -> Option<Self> {
        let known = |key: &[u8]| BY_FILE.get(key).copied();
        let dot = name.iter().rposition(|&byte| byte == b'.');
        let Some((stem, extension)) = dot.map(|dot| name.split_at(dot)) else { return known(name) };
        known(name).or_else(|| known(&extension.to_ascii_lowercase())).or_else(|| {
            // `config.h.in` is read as `config.h` is, and `Dockerfile.dev` as `Dockerfile`.
            let is_template = extension.is_in(".in .tmpl .tpl .template .example .sample .dist .j2");
            if is_template { Self::of_file(stem) } else { known(stem) }
        })
    }

    fn of_first_line(text: &[u8]) -> Option<Self> {
        if text.has(0, "<?xml") {
            return Some(Self::named("xml"));
        }
        let head = text[..text.len().min(200)].strip_prefix(b"#!")?;
        head[..head.line_end(0)].split(|byte| b" \t/".contains(byte)).find_map(|word| {
            let version = word.iter().rev().take_while(|byte| b"0123456789.".contains(byte)).count();
            BY_NAME.get(&word[..word.len() - version]).copied().filter(|format| format.language().is_some())
        })
    }

    /// The format that a code block's tag names, by language or by extension.
    pub(super) fn tagged(tag: &[u8]) -> Option<Self> {
        let mut key = [b'.'; 24];
        let key = key.get_mut(..=tag.len())?;
        key[1..].copy_from_slice(tag);
        key.make_ascii_lowercase();
        let format = *BY_NAME.get(&key[1..]).or_else(|| BY_FILE.get(&*key))?;
        // A block of `text` is a program's output more often than prose.
        Some(if format == Self::PLAIN { Self::GENERAL } else { format })
    }

    pub(super) fn named(name: &str) -> Self {
        BY_NAME[name.as_bytes()]
    }

    fn row(self) -> &'static Row {
        let index = usize::from(self.row);
        MARKUPS.get(index).unwrap_or_else(|| &LANGUAGES[index - MARKUPS.len()])
    }

    fn language(self) -> Option<&'static Language> {
        static BUILT: [OnceLock<Box<Language>>; LANGUAGES.len()] = [const { OnceLock::new() }; LANGUAGES.len()];
        let Reading::Code(build) = self.row().reading else { return None };
        Some(BUILT[usize::from(self.row) - MARKUPS.len()].get_or_init(|| {
            let mut language = build();
            language.format = self;
            Box::new(language)
        }))
    }

    pub fn name(self) -> &'static str {
        self.row().names.split(' ').next().unwrap_or_default()
    }

    /// Whether this is markup or plain text, rather than code or data.
    pub fn is_prose(self) -> bool {
        self != Self::GENERAL && matches!(self.row().reading, Reading::Lines(markup) if markup.place == Place::Prose)
    }

    /// The marks that open and close a comment on one line; `None` where the format has no comments.
    pub fn comment_marks(self) -> Option<(&'static str, &'static str)> {
        if let Reading::Lines(markup) = self.row().reading {
            return markup.comment_marks;
        }
        // JSON's comments are read where they occur, but adding one would break the file.
        let language = self.language().filter(|language| !language.has(Habit::QUOTED_KEYS))?;
        let line = language.line_comments.first().map(|&mark| (mark, ""));
        line.filter(|_| self.name() != "ocaml").or(language.block_comments.first().copied())
    }

    pub(super) fn has_hyphenated_names(self) -> bool {
        self == Self::FILE_NAME || self.language().is_some_and(|language| language.has(Habit::HYPHENATED_NAMES))
    }

    /// Reads to the end of `range` or of the block, and returns that point.
    pub(super) fn read(self, reader: &mut Reader, range: Range<usize>) -> usize {
        match (&self.row().reading, self.language()) {
            (_, Some(language)) => code::read(reader, language, range),
            (Reading::Lines(markup), _) => Page::new(markup, range).read(reader),
            _ => {
                reader.file_name(range.clone());
                range.end
            }
        }
    }

    /// Reads text in this format that lies inside other text.
    pub(super) fn embed(self, reader: &mut Reader, range: Range<usize>) {
        reader.edge();
        reader.nested(range, |reader, range| {
            self.read(reader, range);
        });
        reader.edge();
    }

    /// Reads a code block.
    pub(super) fn quote(self, reader: &mut Reader, range: Range<usize>) {
        reader.quoting(true, |reader| self.embed(reader, range));
    }
}
