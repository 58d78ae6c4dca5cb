//! The language that a file's path suggests.

use std::path::Path;

use super::Language;

/// What resource bundles and translated pages put before a locale in a name: `messages_fr`, `README-pt-BR`.
const JOINTS: [char; 2] = ['_', '-'];

impl Language {
    /// The language that a path names, as `docs/fr/`, `README.es.md`, `fr.json`, `fr.lproj`, `values-fr` and
    /// `pt_BR.po` do. The innermost name wins. `path` is relative to the workspace's root.
    ///
    /// It is only a hint, since a folder named `it` may hold integration tests: the text has the last word.
    pub fn of_path(path: &Path) -> Option<Self> {
        let stem = path.file_stem()?.to_str();
        let folders = path.parent()?.iter().rev().filter_map(|folder| folder.to_str());
        stem.and_then(of_stem).or_else(|| folders.into_iter().find_map(of_folder))
    }
}

fn of_stem(stem: &str) -> Option<Language> {
    let last = &stem[stem.bytes().rposition(|byte| byte == b'.').map_or(0, |dot| dot + 1)..];
    of_locale(last).or_else(|| {
        let mut tails = last.match_indices(JOINTS).map(|(at, _)| (&last[..at], &last[at + 1..]));
        tails.find_map(|(head, tail)| of_locale(tail).filter(|_| tail.len() > 3 || is_often_translated(head)))
    })
}

fn of_folder(name: &str) -> Option<Language> {
    of_locale(name.strip_prefix("values-").or(name.strip_suffix(".lproj")).unwrap_or(name))
}

/// After other names, two letters are seldom a language: `user_id`, `test_it`.
fn is_often_translated(name: &str) -> bool {
    const ENDINGS: [&str; 9] =
        ["readme", "messages", "strings", "lang", "language", "locale", "i18n", "translation", "translations"];
    let name = name.to_ascii_lowercase();
    ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// A whole name that is a language's code, perhaps with a script and a region.
fn of_locale(name: &str) -> Option<Language> {
    if name.as_bytes().get(..4).is_some_and(|start| start.iter().all(u8::is_ascii_alphanumeric)) {
        return None;
    }
    let mut parts = name.split('@').next()?.split(JOINTS);
    let language = Language::of_code(parts.next().filter(|code| code.len() <= 3)?)?;
    parts.all(is_region_or_script).then_some(language)
}

fn is_region_or_script(part: &str) -> bool {
    // Android writes `pt-rBR`.
    let region =
        if part.len() == 3 { part.strip_prefix('r').filter(|rest| *rest == rest.to_uppercase()) } else { None };
    let region = region.unwrap_or(part);
    (region.len() == 2 && region.bytes().all(|byte| byte.is_ascii_alphabetic()))
        || ["419", "latn", "cyrl", "hans", "hant", "arab"].iter().any(|known| known.eq_ignore_ascii_case(part))
}
