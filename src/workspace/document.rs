//! The one rule for reading a file.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use super::problem::line_at;
use super::saved_report::is_report;
use super::{Problem, Settings};
use crate::check::{Checker, Finding};
use crate::text::{self, Format, MAX_NESTING, MAX_TEXT_BYTES};

/// The most findings that are reported for one file.
pub const MAX_FINDINGS: usize = 10_000;

/// Enough of a file to tell that it is binary.
const HEAD_BYTES: u64 = 64 << 10;

/// A text that is to be checked.
#[derive(Debug)]
pub struct Document {
    /// Without any byte order mark.
    pub text: String,
    pub format: Format,
    /// Some bytes were not valid: report [`Document::MALFORMED`] once, and check the rest.
    pub malformed: bool,
    encoding: Encoding,
}

/// Why a file is not checked.
#[derive(Debug, thiserror::Error, serde::Serialize, serde::Deserialize)]
pub enum Unread {
    #[error("is not a text file")]
    Binary,
    #[error("is a generated file")]
    Generated,
    #[error("is a saved report of spelt's")]
    Report,
    #[error("is larger than the limit of {} MiB", MAX_TEXT_BYTES >> 20)]
    TooLarge,
    #[error("is not a regular file")]
    Special,
    #[error("cannot be read: {0}")]
    #[serde(skip)]
    Io(#[from] io::Error),
}

impl Unread {
    /// Whether the file is passed over without a warning, unless it was named.
    pub fn is_silent(&self) -> bool {
        matches!(self, Self::Binary | Self::Generated | Self::Report)
    }

    /// Whether the file's contents are the reason, so that it holds until they change.
    pub(super) fn is_skip(&self) -> bool {
        !matches!(self, Self::Special | Self::Io(_))
    }

    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Io(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory))
    }
}

impl Document {
    pub const MALFORMED: &str = "has bytes that are not valid UTF-8 or UTF-16; the words they touch are not checked";

    /// What the user is to be told of a text that is checked only in part.
    pub fn warnings(malformed: bool, too_deep: bool) -> impl Iterator<Item = String> {
        let too_deep = too_deep.then(|| {
            format!(
                "has text nested past the limit of {MAX_NESTING} levels; that text is checked only as identifiers are"
            )
        });
        malformed.then(|| Self::MALFORMED.to_owned()).into_iter().chain(too_deep)
    }

    /// Decodes bytes. Unless the settings name a format, it follows from the path, if there is one, and from the text.
    pub fn from_bytes_as(path: Option<&Path>, format: Option<Format>, bytes: &[u8]) -> Result<Self, Unread> {
        let document = Self::decode(bytes)?;
        let format = format.unwrap_or_else(|| Format::choose(None, path, &document.text));
        if Self::is_generated(path, format, &document.text) {
            return Err(if is_report(&document.text) { Unread::Report } else { Unread::Generated });
        }
        Ok(Self { format, ..document })
    }

    /// Whether a text, saved or not, is passed over as a lock file, a report, or a minified or generated file.
    pub fn is_generated(path: Option<&Path>, format: Format, text: &str) -> bool {
        format != Format::COMMIT_MESSAGE
            && (path.is_some_and(text::is_generated_name) || text::is_generated_text(format, text) || is_report(text))
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<Self, Unread> {
        let decoded = text::decode(bytes).ok_or(Unread::Binary)?;
        if bytes.len() > MAX_TEXT_BYTES || decoded.text.len() > MAX_TEXT_BYTES {
            return Err(Unread::TooLarge);
        }
        let encoding = match encoding_rs::Encoding::for_bom(bytes) {
            None => Encoding::Utf8,
            Some((encoding, _)) if encoding == encoding_rs::UTF_16LE => Encoding::Utf16(u16::to_le_bytes),
            Some((encoding, _)) if encoding == encoding_rs::UTF_16BE => Encoding::Utf16(u16::to_be_bytes),
            Some(_) => Encoding::MarkedUtf8,
        };
        Ok(Self { text: decoded.text.into_owned(), format: Format::PLAIN, malformed: decoded.malformed, encoding })
    }

    /// For a settings file or word list, an error at the first bytes that are not valid.
    pub(super) fn flaw(&self, path: &Path) -> Option<Problem> {
        let line = self.text.find('\u{fffd}').filter(|_| self.malformed).map(|at| line_at(&self.text, at))?;
        Some(Problem::error(path, "has bytes that are not valid; save it as UTF-8").on_line(Some(line)))
    }

    /// The bytes of a file that holds `text` and is saved as this one was.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        match self.encoding {
            Encoding::Utf8 => text.into(),
            Encoding::MarkedUtf8 => ["\u{feff}", text].concat().into(),
            Encoding::Utf16(bytes) => [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(bytes).collect(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Utf8,
    MarkedUtf8,
    Utf16(fn(u16) -> [u8; 2]),
}

/// Reads a file to be checked, in the format that the settings name, if they do. Never waits on a pipe or a device.
pub fn read_as(path: &Path, format: Option<Format>) -> Result<Document, Unread> {
    if text::is_generated_name(path) {
        return Err(Unread::Generated);
    }
    Document::from_bytes_as(Some(path), format, &read_bytes(path)?)
}

/// The bytes of a regular file within the size limit. A large binary file is given up after its first bytes.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Unread> {
    let (file, size) = open_regular(path)?;
    let mut bytes = Vec::with_capacity(size.min(HEAD_BYTES) as usize + 1);
    if size > HEAD_BYTES {
        (&file).take(HEAD_BYTES).read_to_end(&mut bytes)?;
        text::decode(&bytes).ok_or(Unread::Binary)?;
        if size > MAX_TEXT_BYTES as u64 {
            return Err(Unread::TooLarge);
        }
        bytes.reserve_exact((size - HEAD_BYTES) as usize + 1);
    }
    file.take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A file and its size.
pub(super) fn open_regular(path: &Path) -> Result<(fs::File, u64), Unread> {
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK | libc::O_NOCTTY);
    let file = options.read(true).open(path)?;
    let metadata = file.metadata()?;
    if metadata.is_file() { Ok((file, metadata.len())) } else { Err(Unread::Special) }
}

/// A settings file or word list, or `None` if there is none. A repository's files must lie `within` its root, so
/// that no link or path makes spelt show what is in another file.
pub(super) fn read_settings(path: &Path, within: Option<&Path>) -> Result<Option<Document>, Problem> {
    if within.is_some_and(|root| super::root::escapes(root, path)) {
        return Err(Problem::error(path, "leads outside the workspace, so it is not read"));
    }
    match read_bytes(path).and_then(|bytes| Document::decode(&bytes)) {
        Ok(document) => Ok(Some(document)),
        Err(unread) if unread.is_missing() => Ok(None),
        Err(unread) => Err(Problem::error(path, unread)),
    }
}

/// Whether git or another version-control system keeps a commit message under this name.
pub fn is_commit_message(path: &Path) -> bool {
    Format::choose(None, Some(path), "") == Format::COMMIT_MESSAGE
}

/// The findings in a file's name, whose ranges are in `path.file_name()`. None of them is safe.
pub fn check_name(checker: &Checker, settings: &Settings, path: &Path) -> Vec<Finding> {
    let name = path.file_name().and_then(|name| name.to_str());
    let Some(name) = name.filter(|_| settings.checks_file_names() && !is_commit_message(path)) else {
        return Vec::new();
    };
    let mut findings = checker.check(name, Format::FILE_NAME, &settings.options(Some(path)));
    findings.iter_mut().for_each(|finding| finding.safe = false);
    findings
}
