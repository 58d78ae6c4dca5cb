//! The ways in which English makes words that no dictionary has yet. All words here are ASCII, in lower case.

/// The log frequency of a word that people know well enough to derive others from: one in a million.
pub const FAMILIAR: f32 = -13.8;

/// Spellings that differ by country or house style.
const VARIANTS: [(&str, &str); 13] = [
    ("ferrabl", "ferabl"),
    ("eabl", "abl"),
    ("eabil", "abil"),
    ("dgem", "dgm"),
    ("is", "iz"),
    ("ys", "yz"),
    ("our", "or"),
    ("ae", "e"),
    ("oe", "e"),
    ("tre", "ter"),
    ("ogue", "og"),
    ("ph", "f"),
    ("xion", "ction"),
];

// spelt:ignore-next-line
const SUFFIXES: &str =
    "s es ed ing er ers or ors ee ly y ish ful less ness able ably ability ize ise ized ised ify ity ism ist wise like";
const PREFIXES: &str = "un re de pre non sub mis dis co bi";
/// A shorter word is found inside too many slips by chance.
const SHORTEST_STEM: usize = 4;

// spelt:ignore-next-line
const SCIENTIFIC_ENDINGS: &str = "ase ose ane ene yne ine ide ite ol yl oid ium osis itis emia oma cyte zoa ae";

/// Whether the two differ only as accepted variants do.
pub fn is_variant(typed: &str, fix: &str) -> bool {
    let becomes = |from: &str, to: &str, [a, b]: [&str; 2]| {
        from.match_indices(a).any(|(at, _)| at > 0 && [&from[..at], b, &from[at + a.len()..]].concat() == to)
    };
    let is_agent = typed.strip_suffix("or").is_some_and(|stem| fix.strip_suffix("er") == Some(stem));
    let is_archaic = typed.strip_suffix('e') == Some(fix);
    is_agent || is_archaic || VARIANTS.iter().any(|&(a, b)| becomes(typed, fix, [a, b]) || becomes(fix, typed, [a, b]))
}

/// Whether the typed word is two words, or one with an affix, and the fix is not merely the same spelt properly.
pub fn is_derived(typed: &str, fix: &str, is_word: impl Fn(&str) -> bool) -> bool {
    let is_stem = |stem: &str| stem.len() >= SHORTEST_STEM && is_word(stem);
    let has_suffix = |suffix: &str| {
        let Some(stem) = typed.strip_suffix(suffix) else { return false };
        // The last letter of a stem may be doubled, dropped or changed before a suffix.
        let kept = &stem[..stem.len().saturating_sub(1)];
        let before_vowel = || {
            let is_doubled = kept.ends_with(&stem[kept.len()..]) && is_stem(kept);
            suffix.starts_with(['a', 'e', 'i', 'o', 'y']) && (is_doubled || is_stem(&format!("{stem}e")))
        };
        let is_from_y = || stem.ends_with('i') && is_stem(&format!("{kept}y"));
        let joint = fix.strip_prefix(kept).and_then(|rest| rest.strip_suffix(suffix.trim_start_matches('e')));
        let is_respelling = joint.is_some_and(|joint| is_joint(&stem[kept.len()..], joint));
        (is_stem(stem) || before_vowel() || is_from_y()) && !is_respelling
    };
    // Programmers also join a word to two initials, as in `rootfs`.
    let is_tail = |tail: &str| is_stem(tail) || (tail.len() == 2 && !tail.contains(['a', 'e', 'i', 'o', 'u', 'y']));
    let is_compound = || (0..typed.len()).any(|at| is_stem(&typed[..at]) && is_tail(&typed[at..]));
    let has_prefix = |prefix: &str| typed.strip_prefix(prefix).is_some_and(is_stem);
    (is_compound() || SUFFIXES.split(' ').any(has_suffix) || PREFIXES.split(' ').any(has_prefix))
        && !is_mechanical_slip(typed, fix)
}

/// Whether `joint` is what the last letter of a stem may become before a suffix.
fn is_joint(last: &str, joint: &str) -> bool {
    let joint = joint.trim_end_matches('e');
    joint.is_empty()
        || joint.strip_prefix(last).is_some_and(|more| more == last || matches!(more, "" | "al" | "l"))
        || (last == "y" && joint == "i")
}

/// Whether the word ends as the names of compounds, diseases and species do, and differs from the fix by more than a
/// slip of the fingers. Such names are legion, and are often one letter from a common word.
pub fn is_scientific(typed: &str, fix: &str) -> bool {
    let singular = typed.strip_suffix('s').unwrap_or(typed);
    SCIENTIFIC_ENDINGS.split(' ').any(|ending| typed.ends_with(ending) || singular.ends_with(ending))
        && !is_mechanical_slip(typed, fix)
}

/// Whether the typed word is the fix with two letters swapped, or with a letter doubled or not doubled.
pub fn is_mechanical_slip(typed: &str, fix: &str) -> bool {
    let letters = |word: &str| {
        let mut letters = word.as_bytes().to_vec();
        letters.sort_unstable();
        letters
    };
    letters(typed) == letters(fix) || is_doubling(typed, fix)
}

fn is_doubling(typed: &str, fix: &str) -> bool {
    let single = |word: &str| {
        let mut letters = word.as_bytes().to_vec();
        letters.dedup();
        letters
    };
    single(typed) == single(fix)
}
