//! What a URI stands for. A URI does not survive a trip through a path, so the client's own are kept and echoed.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use tower_lsp::lsp_types::{Url, WorkspaceFolder};

use crate::workspace::real_path;

/// Everything but the unreserved characters of RFC 3986, as VS Code encodes.
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// The buffer stands for this file.
    File(PathBuf),
    /// A cell of this notebook: the notebook's settings apply, but its name says nothing of the cell's language.
    Cell(PathBuf),
    /// The commit box of the repository in this folder.
    CommitBox(Option<PathBuf>),
    /// An untitled buffer, or a file that only the editor can reach.
    Elsewhere,
}

impl Origin {
    /// `None` for views that nobody writes in.
    pub fn of(uri: &Url) -> Option<Self> {
        Some(match uri.scheme() {
            "git" | "gitlens" | "fugitive" | "diffview" | "review" | "pr" | "output" | "debug" => return None,
            // Neovim calls every unnamed buffer `file://`, and cannot route diagnostics back to one.
            "file" if uri.path() == "/" => return None,
            "file" => file_path(uri).map_or(Self::Elsewhere, Self::File),
            // A cell's fragment ends in its notebook's scheme, in Base64. This one is `git`.
            "vscode-notebook-cell" if uri.fragment().is_some_and(|cell| cell.ends_with("sZ2l0")) => return None,
            "vscode-notebook-cell" => local_path(None, uri.path()).map_or(Self::Elsewhere, Self::Cell),
            "vscode-scm" => {
                let repository = uri.query().map(|query| percent_decode_str(query).decode_utf8_lossy());
                let repository = repository.as_deref().and_then(|query| query.strip_prefix("rootUri="));
                let repository = repository.map(|it| percent_decode_str(it).decode_utf8_lossy());
                Self::CommitBox(repository.and_then(|it| file_path(&Url::parse(&it).ok()?)))
            }
            _ => Self::Elsewhere,
        })
    }

    pub fn file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    pub fn is_cell(&self) -> bool {
        matches!(self, Self::Cell(_))
    }

    /// The file whose settings apply.
    pub fn holder(&self) -> Option<&Path> {
        if let Self::File(path) | Self::Cell(path) = self { Some(path) } else { None }
    }
}

/// The real path of a `file:` URI, whether or not the file exists.
pub fn file_path(uri: &Url) -> Option<PathBuf> {
    (uri.scheme() == "file").then(|| local_path(uri.host_str(), uri.path()))?
}

fn local_path(host: Option<&str>, encoded: &str) -> Option<PathBuf> {
    let path = if cfg!(windows) {
        PathBuf::from(windows_path(host, encoded)?)
    } else {
        let mut uri = Url::parse("file:///").ok().filter(|_| host.is_none())?;
        uri.set_path(encoded);
        uri.to_file_path().ok()?
    };
    path.ancestors().find_map(|existing| {
        Some(crate::workspace::absolute(&real_path(existing).ok()?, path.strip_prefix(existing).ok()?))
    })
}

/// Plain text work, so that it is tested on every platform.
fn windows_path(host: Option<&str>, encoded: &str) -> Option<String> {
    let path = percent_decode_str(encoded).decode_utf8().ok()?.replace('/', "\\");
    match (host, path.as_bytes()) {
        (Some(host), _) => Some(format!("\\\\{host}{path}")),
        (None, [b'\\', drive, b':', ..]) if drive.is_ascii_alphabetic() => {
            Some(format!("{}{}", drive.to_ascii_uppercase() as char, &path[2..]))
        }
        _ => None,
    }
}

/// A folder that the editor has open.
#[derive(Clone, Debug, PartialEq)]
pub struct Folder {
    pub uri: Url,
    pub path: PathBuf,
}

impl Folder {
    pub fn new(uri: Url) -> Option<Self> {
        Some(Self { path: file_path(&uri)?, uri })
    }

    /// The folders that have a path on this machine.
    pub fn all(folders: Vec<WorkspaceFolder>) -> Vec<Self> {
        folders.into_iter().filter_map(|folder| Self::new(folder.uri)).collect()
    }

    /// The URI of a file in this folder, spelled as the client spells the folder.
    pub fn uri_of(&self, file: &Path) -> Option<Url> {
        let mut uri = self.uri.as_str().trim_end_matches('/').to_owned();
        for name in file.strip_prefix(&self.path).ok()? {
            uri.push('/');
            uri.extend(percent_encode(name.as_encoded_bytes(), ENCODED));
        }
        Url::parse(&uri).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_uris_name_one_path_however_editors_spell_them() {
        let path = |uri: &str| Url::parse(uri).map(|uri| windows_path(uri.host_str(), uri.path())).unwrap();
        for uri in
            ["file:///c%3A/My%20Work/%5Bid%5D.md", "file:///C:/My%20Work/[id].md", "file:///c%3a/My Work/[id].md"]
        {
            assert_eq!(path(uri).as_deref(), Some(r"C:\My Work\[id].md"), "{uri}");
        }
        assert_eq!(path("file://server/share/caf%C3%A9.md").as_deref(), Some(r"\\server\share\café.md"));
        assert_eq!(path("vscode-notebook-cell:/d%3A/a.ipynb#W0").as_deref(), Some(r"D:\a.ipynb"));
        assert_eq!(path("file:///no/drive.md"), None);
    }

    #[test]
    fn a_file_takes_its_folders_spelling() {
        for prefix in ["file:///c%3A/My%20Work", "file:///C:/work", "file://server/share", "file:///c%3A"] {
            let folder = Folder { uri: Url::parse(&format!("{prefix}/")).unwrap(), path: "work".into() };
            let uri = folder.uri_of(&Path::new("work").join("[id]").join("a #1%.md")).unwrap();
            assert_eq!(uri.as_str(), format!("{prefix}/%5Bid%5D/a%20%231%25.md"));
            assert_eq!(folder.uri_of(Path::new("workshop/a.md")), None);
        }
    }
}
