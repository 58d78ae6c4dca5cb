//! Whether a file is the project's own writing, by its path.

use std::path::Path;

use super::texts::relative;
use crate::check::fix::strict::is_among;
use crate::text::Format;
use crate::workspace::Settings;
use crate::workspace::vendored::is_vendored_name;

/// Folders that may hold other people's work, besides those that surely do, and files whose bytes are checked.
const KEPT_FOLDERS: &str = "vendors 3rd external externals extern deps dependencies venv pods carthage subprojects \
    bundled buildaux upstream migrations migration migrate alembic flyway liquibase licenses licences legal";
/// A file whose name starts with one of these is a legal text, or a list of names or words.
const KEPT_NAMES: &str = "license licence licenses unlicense copying copyright notice notices patents eula dco cla \
    authors contributors maintainers credits thanks acknowledgements acknowledgments backers sponsors codeofconduct \
    words wordlist dictionary stopwords misspellings typos";

/// Scripts that build tools copy into a project.
const COPIED_SCRIPTS: &str = "depcomp install-sh missing compile ylwrap test-driver mkinstalldirs ltmain.sh \
    config.guess config.sub config.rpath gradlew mvnw";

/// Folders whose files are compared or parsed by tests, or written by a program.
const DATA_FOLDERS: &str = "testfiles testcases testresources snaps baselines corpus corpora cassettes generated dist";
/// So are folders that have one of these anywhere in their name.
const DATA_WORDS: [&str; 5] = ["fixture", "golden", "expected", "snapshots", "testdata"];
const TEST_FOLDERS: &str = "test tests t spec specs testsuite testing e2e";
/// Within a folder of tests, these hold data too.
const TEST_DATA_FOLDERS: &str = "data input inputs output outputs cases resources files assets samples examples ui";
/// As a part of a name, these mark a file that is compared.
const DATA_NAMES: &str = "expected expect golden approved verified received snap snapshot fixture baseline out output";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Own,
    /// Vendored, a migration, a licence or a list of names. Its prose is prose, but not the project's to change.
    Kept,
    /// A fixture or a snapshot: every byte may be compared with another file's.
    Data,
}

impl Origin {
    pub fn of(settings: &Settings, path: &Path, format: Format) -> Self {
        let path = relative(settings, path);
        // `third_party`, `third-party` and `ThirdParty` are one name.
        let plain = |name: &str| name.replace(['_', '-', '.', ' '], "");
        let folders: Vec<_> = path.parent().into_iter().flatten().map(|name| plain(&name.to_string_lossy())).collect();
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let stem = name.split('.').next().unwrap_or_default();
        let is_text = format.is_prose();
        let is_kept_name = [&plain(stem), stem.split(['-', '_']).next().unwrap_or_default()]
            .iter()
            .any(|start| is_text && is_among(start, KEPT_NAMES));
        let is_kept_folder = |folder: &String| is_among(folder, KEPT_FOLDERS) || is_vendored_name(folder.as_ref());
        if is_data(&folders, &name, is_text) {
            Self::Data
        } else if is_kept_name
            || is_among(&name, COPIED_SCRIPTS)
            || is_migration(&name)
            || folders.iter().any(is_kept_folder)
        {
            Self::Kept
        } else {
            Self::Own
        }
    }
}

fn is_data(folders: &[String], name: &str, is_text: bool) -> bool {
    // A program may be named for snapshots, and a page for output, but neither has that as an inner extension.
    let is_marked = name.split('.').skip(1).any(|part| is_among(part, DATA_NAMES))
        || (is_text && name.split(['.', '-', '_']).any(|part| is_among(part, "expected golden")));
    let is_output = name.ends_with(".txt") && name.split(['.', '-', '_']).any(|part| is_among(part, DATA_NAMES));
    let is_for_data = |folder: &String| {
        is_among(folder, DATA_FOLDERS) || DATA_WORDS.iter().any(|word| folder.to_ascii_lowercase().contains(word))
    };
    if is_marked || is_output || folders.iter().any(is_for_data) {
        return true;
    }
    let is_for_tests =
        |folder: &String| is_among(folder, TEST_FOLDERS) || folder.to_ascii_lowercase().ends_with("tests");
    let Some(tests) = folders.iter().position(is_for_tests) else { return false };
    // Among tests, only the tests themselves, their helpers and their README are shown not to be input.
    let inner = &folders[tests + 1..];
    let is_test = name.contains("test") || name.contains("spec") || name.ends_with(".rs") || inner.is_empty();
    let is_written = if is_text { name.starts_with("readme") && inner.is_empty() } else { is_test };
    !is_written || inner.iter().any(|folder| is_among(folder, TEST_DATA_FOLDERS))
}

/// A numbered script, such as `V2__users.sql` or `0002_users.up.sql`. Migration tools store its checksum.
fn is_migration(name: &str) -> bool {
    name.ends_with(".sql")
        && (name.contains("__") || name.trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit()))
}
