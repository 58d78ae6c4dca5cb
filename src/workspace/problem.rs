//! Something wrong with a file, as data, so that each front end can show it in its own way.

use std::fmt;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// spelt cannot do what was asked.
    Error,
    /// spelt carries on without something.
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Problem {
    /// `None` for the editor's settings and for arguments.
    pub path: Option<PathBuf>,
    /// Counts from 1.
    pub line: Option<usize>,
    pub level: Level,
    pub message: String,
}

impl Problem {
    pub fn error(path: &Path, message: impl fmt::Display) -> Self {
        Self { path: Some(path.to_owned()), ..Self::general(message) }
    }

    pub fn warning(path: &Path, message: impl fmt::Display) -> Self {
        Self::error(path, message).into_warning()
    }

    /// An error that belongs to no file.
    pub fn general(message: impl fmt::Display) -> Self {
        Self { path: None, line: None, level: Level::Error, message: message.to_string() }
    }

    pub fn on_line(self, line: Option<usize>) -> Self {
        Self { line, ..self }
    }

    pub fn into_warning(self) -> Self {
        Self { level: Level::Warning, ..self }
    }

    pub fn is_error(&self) -> bool {
        self.level == Level::Error
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.path, self.line) {
            (Some(path), Some(line)) => write!(f, "{}:{line}: {}", path.display(), self.message),
            (Some(path), None) => write!(f, "{}: {}", path.display(), self.message),
            (None, _) => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Problem {}

/// The line, counting from 1, that holds a byte.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..offset.min(text.len())]).count()
}
