//! One version of an open document, and where the user is typing in it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ropey::Rope;
use tower_lsp::lsp_types::{TextDocumentContentChangeEvent, TextDocumentItem, Url};
use unicode_normalization::char::is_combining_mark;

use crate::lsp::protocol::position::char_index;
use crate::lsp::protocol::position::unchanged_ends;
use crate::lsp::protocol::uri::Origin;
use crate::text::Format;
use crate::workspace::Settings;

/// A word counts as finished after a pause this long: far more than between two keys, but soon enough to notice.
const TYPING_PAUSE: Duration = Duration::from_secs(2);
/// A change of many places at once is a program's work, or else costs too much to follow.
const MAX_CURSORS: usize = 100;

#[derive(Clone)]
pub struct Document {
    pub uri: Url,
    pub origin: Origin,
    pub language_id: String,
    pub version: i32,
    /// A new `Arc` for each change of the text.
    pub rope: Arc<Rope>,
    pub typing: Option<Typing>,
}

/// The user is in the middle of a word, or of a sentence at the end of a line.
#[derive(Clone)]
pub struct Typing {
    /// The byte offset after each letter that the last change typed or deleted. There can be several cursors.
    /// Between two words there are none.
    pub cursors: Vec<usize>,
    /// When the word counts as finished if nothing else happens.
    pub until: Instant,
}

/// Whether typing this character may leave a word or an identifier unfinished.
pub fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || is_combining_mark(c) || matches!(c, '_' | '\'' | '’')
}

fn is_one_letter(mut chars: impl Iterator<Item = char>) -> bool {
    chars.next().is_some_and(is_word_char) && chars.next().is_none()
}

impl Document {
    pub fn new(item: TextDocumentItem, origin: Origin) -> Self {
        let TextDocumentItem { uri, language_id, version, text } = item;
        Self { uri, origin, language_id, version, rope: Arc::new(Rope::from_str(&text)), typing: None }
    }

    /// The text without a byte order mark, and whether it had one.
    pub fn text(&self) -> (String, bool) {
        let has_mark = self.rope.get_char(0) == Some('\u{feff}');
        (self.rope.slice(usize::from(has_mark)..).into(), has_mark)
    }

    pub fn format(&self, settings: &Settings, text: &str) -> Format {
        let path = self.origin.file();
        match self.origin {
            Origin::CommitBox(_) => Format::COMMIT_MESSAGE,
            _ => (path.and_then(|path| settings.format(path)))
                .unwrap_or_else(|| Format::choose(Some(&self.language_id), path, text)),
        }
    }

    /// The next version. An editor may send several keys in one list of changes.
    pub fn changed(&self, version: i32, changes: &[TextDocumentContentChangeEvent]) -> Self {
        let (mut rope, mut cursors, mut is_between_words) = (Rope::clone(&self.rope), Vec::new(), false);
        for change in changes {
            let (removed, inserted) = narrowed(&rope, change);
            let is_letter = match inserted {
                "" => is_one_letter(rope.byte_slice(removed.clone()).chars()),
                _ => is_one_letter(inserted.chars()),
            };
            if is_letter && cursors.len() < MAX_CURSORS {
                cursors.retain(|cursor| !(removed.start..=removed.end).contains(cursor));
                for cursor in cursors.iter_mut().filter(|cursor| **cursor > removed.end) {
                    *cursor = *cursor - removed.len() + inserted.len();
                }
                cursors.push(removed.start + inserted.len());
            } else {
                cursors.clear();
            }
            let start = rope.byte_to_char(removed.start);
            rope.remove(start..rope.byte_to_char(removed.end));
            rope.insert(start, inserted);
            is_between_words = inserted == " "
                && start.checked_sub(1).is_some_and(|before| is_word_char(rope.char(before)))
                && matches!(rope.get_char(start + 1), None | Some('\n' | '\r'));
        }
        let typing =
            (is_between_words || !cursors.is_empty()).then(|| Typing { cursors, until: Instant::now() + TYPING_PAUSE });
        Self { version, rope: Arc::new(rope), typing, ..self.clone() }
    }
}

/// The bytes that a change removes, and the text that it inserts. Some editors send the whole text for each key,
/// and input methods send the whole word, so a change that only adds or drops a part is cut down to that part.
fn narrowed<'a>(rope: &Rope, change: &'a TextDocumentContentChangeEvent) -> (Range<usize>, &'a str) {
    let range = change.range.map_or(0..rope.len_bytes(), |range| {
        let [start, end] = [range.start, range.end].map(|at| rope.char_to_byte(char_index(rope, at)));
        start.min(end)..start.max(end)
    });
    let new = change.text.as_str();
    if range.is_empty() || new.chars().nth(1).is_none() {
        return (range, new);
    }
    let old = String::from(rope.byte_slice(range.clone()));
    let (prefix, suffix) = unchanged_ends(&old, new);
    let is_cut = prefix + suffix == old.len().min(new.len());
    if is_cut { (range.start + prefix..range.end - suffix, &new[prefix..new.len() - suffix]) } else { (range, new) }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.origin.file() {
            Some(path) => path.display().fmt(f),
            None => self.uri.fmt(f),
        }
    }
}
