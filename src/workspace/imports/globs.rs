//! Other tools' patterns for paths, in the syntax of `.gitignore`.

/// Each inner `*` doubles the patterns, so only this many may cross folders.
const MOST_STARS: usize = 4;

/// The patterns for a glob in which `*` also matches `/`, as in codespell and codebook.
pub fn from_fnmatch(glob: &str) -> Vec<String> {
    let glob = glob.trim_end_matches('/');
    let (start, rest) = match glob.trim_start_matches('*') {
        rest if rest.len() == glob.len() || rest.is_empty() => ("", glob),
        // A path is matched with its `./`, so `*/` can stand for no folder.
        rest if rest.starts_with('/') => ("**", rest),
        rest => ("**/*", rest),
    };
    let mut all = vec![start.to_owned()];
    let pieces: Vec<_> = rest.split('*').collect();
    for (index, piece) in pieces.iter().enumerate() {
        let is_single = index > 0 && !piece.is_empty() && !pieces[index - 1].is_empty();
        let stars: &[_] = match index {
            0 => &[""],
            _ if is_single && index <= MOST_STARS => &["*", "*/**/*"],
            _ => &["*"],
        };
        all = all.iter().flat_map(|head| stars.iter().map(move |star| format!("{head}{star}{piece}"))).collect();
    }
    all
}

/// A pattern for the folder or file at exactly this path from the root, with the `/` that anchors it.
pub fn literal(relative: &str) -> String {
    let escaped = relative.chars().flat_map(|c| r"\*?[]{}".contains(c).then_some('\\').into_iter().chain([c]));
    if relative.is_empty() { String::new() } else { ['/'].into_iter().chain(escaped).collect() }
}

/// The patterns for every file but those that `globs` match, and commit messages.
pub fn all_but(globs: impl IntoIterator<Item = String>) -> Vec<String> {
    let flipped = globs.into_iter().flat_map(|glob| {
        let glob = glob.strip_prefix('!').map_or_else(|| format!("!{glob}"), str::to_owned);
        let glob = glob.trim_end_matches('/');
        [glob.to_owned(), format!("{glob}/**")]
    });
    ["*".to_owned(), "!/.git/**".to_owned()].into_iter().chain(flipped).collect()
}
