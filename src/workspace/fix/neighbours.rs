//! What the files beside and above a file say about whose it is.

use std::path::Path;

use memchr::memmem;

use super::texts::relative;
use crate::workspace::{Settings, read_bytes};

/// A file beside another, with its name and one of these endings, signs it or holds its checksum.
const SEALS: [&str; 7] = ["asc", "sig", "minisig", "sigstore", "sha256", "sha512", "md5"];
/// These hold the checksums of the files in their folder.
const MANIFESTS: [&str; 5] = ["SHA256SUMS", "SHA512SUMS", "MD5SUMS", "CHECKSUMS", ".cargo-checksum.json"];
const LICENCES: [&str; 8] =
    ["LICENSE", "LICENSE.txt", "LICENSE.md", "LICENSE.rst", "LICENSE-MIT", "LICENCE", "COPYING", "COPYING.txt"];

/// Whether a signature or a checksum lies beside the file, or above it in the workspace.
pub(super) fn is_sealed(settings: &Settings, path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let mut manifests = folders(settings, path).into_iter().flat_map(|folder| contents(folder, &MANIFESTS));
    SEALS.iter().any(|ending| path.with_added_extension(ending).exists())
        || manifests.any(|manifest| memmem::find(&manifest, name).is_some())
}

/// Whether the file, or a folder between it and the root, has another licence than the root's. Copied code does;
/// the packages of one project repeat its licence.
pub(super) fn has_other_licence(settings: &Settings, path: &Path) -> bool {
    let folders = folders(settings, path);
    let Some((root, inner)) = folders.split_last() else { return false };
    // Years and line ends differ between copies.
    let letters = |text: Vec<u8>| text.into_iter().filter(u8::is_ascii_alphabetic).collect::<Vec<_>>();
    let is_other = |folder: &&Path| {
        let licences: Vec<_> = contents(folder, &LICENCES).map(letters).collect();
        let mut own = contents(root, &LICENCES).map(letters).peekable();
        !licences.is_empty() && own.peek().is_some() && !own.any(|own| licences.contains(&own))
    };
    path.with_extension("LICENSE").exists() || inner.iter().any(is_other)
}

/// From the file's own up to the root.
fn folders<'a>(settings: &Settings, path: &'a Path) -> Vec<&'a Path> {
    path.ancestors().skip(1).take(relative(settings, path).iter().count()).collect()
}

/// Of those of the named files that the folder has. A link could lead out of the workspace.
fn contents(folder: &Path, names: &[&str]) -> impl Iterator<Item = Vec<u8>> {
    let paths = names.iter().map(|name| folder.join(name));
    paths.filter(|path| path.symlink_metadata().is_ok_and(|it| it.is_file())).filter_map(|path| read_bytes(&path).ok())
}
