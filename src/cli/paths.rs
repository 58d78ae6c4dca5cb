//! Paths as reports show them.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use anyhow::Context;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use crate::workspace::real_path;

pub use crate::workspace::root_of;

/// The current folder, with links resolved.
pub fn here() -> anyhow::Result<PathBuf> {
    real_path(".").context("cannot find the current folder")
}

/// The way from `base` to `path`, both absolute. A path on another drive stays as it is.
pub fn relative(base: &Path, path: &Path) -> PathBuf {
    match base.components().zip(path.components()).take_while(|(a, b)| a == b).count() {
        0 => path.to_owned(),
        shared => {
            base.components().skip(shared).map(|_| Component::ParentDir).chain(path.components().skip(shared)).collect()
        }
    }
}

/// The shorter of the relative and the absolute path, for messages, written as findings write it.
pub fn brief(base: &Path, path: &Path) -> PathBuf {
    match relative(base, path) {
        way if way.as_os_str().is_empty() => ".".into(),
        way if way.as_os_str().len() < path.as_os_str().len() => portable(&way).into(),
        _ => path.to_owned(),
    }
}

/// The path with `/` between its parts, on every platform.
pub fn portable(path: &Path) -> String {
    String::from_utf8_lossy(&with_slashes(path.as_os_str().as_encoded_bytes(), MAIN_SEPARATOR)).into_owned()
}

/// A relative URI reference, or a `file:` URI for an absolute path.
pub fn uri(path: &Path) -> String {
    uri_from(path.as_os_str().as_encoded_bytes(), MAIN_SEPARATOR)
}

fn with_slashes(path: &[u8], separator: char) -> Vec<u8> {
    path.iter().map(|&byte| if char::from(byte) == separator { b'/' } else { byte }).collect()
}

fn uri_from(path: &[u8], separator: char) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    let encoded = |bytes| percent_encode(bytes, ESCAPED);
    match (with_slashes(path, separator).as_slice(), separator) {
        ([drive, b':', rest @ ..], '\\') => format!("file:///{}:{}", char::from(*drive), encoded(rest)),
        (share @ [b'/', b'/', ..], '\\') => format!("file:{}", encoded(share)),
        (absolute @ [b'/', ..], _) => format!("file://{}", encoded(absolute)),
        (relative, _) => encoded(relative).to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_paths_become_uris() {
        let uri = |path: &str| uri_from(path.as_bytes(), '\\');
        assert_eq!(uri(r"docs\read me.md"), "docs/read%20me.md");
        assert_eq!(uri(r"..\[id]\é#1.md"), "../%5Bid%5D/%C3%A9%231.md");
        assert_eq!(uri(r"D:\My Work\a.md"), "file:///D:/My%20Work/a.md");
        assert_eq!(uri(r"\\server\share\a.md"), "file://server/share/a.md");
    }

    #[test]
    fn a_unix_name_keeps_its_backslash_and_colon() {
        assert_eq!(uri_from(br"c:\a.md", '/'), "c%3A%5Ca.md");
        assert_eq!(with_slashes(br"a\b", '/'), br"a\b");
        assert_eq!(with_slashes(br"a\b", '\\'), b"a/b");
    }

    #[test]
    fn relative_paths_climb_to_the_shared_folder() {
        assert_eq!(relative(Path::new("/a/b/c"), Path::new("/a/d/e.md")), Path::new("../../d/e.md"));
        assert_eq!(relative(Path::new("/a"), Path::new("/a/e.md")), Path::new("e.md"));
    }
}
