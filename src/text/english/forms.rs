//! How English inflects and derives words. All words are in lower case.

// spelt:off

use std::sync::LazyLock;

use crate::text::scan::Scan;

use foldhash::HashMap;

/// An inflection of a noun or a verb.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Form {
    #[default]
    Base,
    /// A plural, or a verb in the third person.
    S,
    /// A past tense or a past participle.
    Past,
    Ing,
}

/// Each verb, then those of its past forms that differ from it.
const IRREGULAR_VERBS: &str = "arise arose arisen, awake awoke awoken, bear bore borne, beat beaten, become became, \
    begin began begun, bend bent, bet, bind bound, bite bit bitten, bleed bled, blow blew blown, break broke broken, \
    breed bred, bring brought, build built, burst, buy bought, cast, catch caught, choose chose chosen, cling clung, \
    come came, cost, creep crept, cut, deal dealt, dig dug, do did done, draw drew drawn, drink drank drunk, \
    drive drove driven, eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought, find found, flee fled, \
    fling flung, fly flew flown, forbid forbade forbidden, forget forgot forgotten, forgive forgave forgiven, \
    freeze froze frozen, get got gotten, give gave given, go went gone, grow grew grown, hear heard, \
    hide hid hidden, hit, hold held, hurt, keep kept, know knew known, lay laid, lead led, leave left, lend lent, \
    let, lose lost, make made, mean meant, meet met, mistake mistook mistaken, override overrode overridden, \
    overwrite overwrote overwritten, pay paid, put, read, rebuild rebuilt, rewrite rewrote rewritten, \
    ride rode ridden, ring rang rung, rise rose risen, run ran, say said, see saw seen, seek sought, sell sold, \
    send sent, set, shake shook shaken, shoot shot, show showed shown, shrink shrank shrunk, shut, sing sang sung, \
    sink sank sunk, sit sat, sleep slept, slide slid, speak spoke spoken, spend spent, spin spun, split, spread, \
    stand stood, steal stole stolen, stick stuck, sting stung, strike struck, swear swore sworn, sweep swept, \
    swim swam swum, swing swung, take took taken, teach taught, tear tore torn, tell told, think thought, \
    throw threw thrown, understand understood, undo undid undone, wake woke woken, wear wore worn, weep wept, \
    win won, withdraw withdrew withdrawn, write wrote written";

/// Each noun, then its plural.
const IRREGULAR_NOUNS: &str = "calf calves, child children, criterion criteria, foot feet, goose geese, half halves, \
    knife knives, leaf leaves, life lives, loaf loaves, man men, mouse mice, ox oxen, person people, \
    phenomenon phenomena, shelf shelves, thief thieves, tooth teeth, wife wives, wolf wolves, woman women";

/// Endings that make a new word of nearly any other.
const SUFFIXES: &str = "s ed ing er or ly ness ity able ize ise ization isation ation ion ive al ic ism ist ify \
    ish ful less like wise ment";
const PREFIXES: &str = "anti auto bi co counter de dis hyper inter intra macro meta micro mis multi non over post pre \
    pseudo quasi re semi sub super tri un under bio electro endo epi exo extra geo hetero homo hydro hypo infra iso \
    mono nano neuro para peri photo poly retro supra thermo trans ultra";
/// Shorter stems are found in too many words by chance.
const LEAST_STEM: usize = 3;

static VERBS: LazyLock<Irregular> = LazyLock::new(|| Irregular::parse(IRREGULAR_VERBS));
static NOUNS: LazyLock<Irregular> = LazyLock::new(|| Irregular::parse(IRREGULAR_NOUNS));

/// A table of irregular words, both ways round.
#[derive(Default)]
struct Irregular {
    forms: HashMap<&'static str, Vec<&'static str>>,
    bases: HashMap<&'static str, &'static str>,
}

impl Irregular {
    fn parse(rows: &'static str) -> Self {
        let mut table = Self::default();
        for row in rows.split(", ") {
            let (base, forms) = row.split_once(' ').unwrap_or((row, ""));
            table.forms.insert(base, forms.split_ascii_whitespace().collect());
            table.bases.extend(forms.split_ascii_whitespace().map(|form| (form, base)));
        }
        table
    }

    fn forms(&self, base: &str) -> Option<Vec<String>> {
        self.forms.get(base).map(|forms| forms.iter().map(|&form| form.to_owned()).collect())
    }

    fn base(&self, form: &str) -> Option<&'static str> {
        self.bases.get(form).copied()
    }
}

fn is_vowel(letter: u8) -> bool {
    b"aeiou".contains(&letter)
}

/// The ways in which a stem may be spelt with an ending.
fn attach(stem: &str, ending: &str) -> Vec<String> {
    let with = |dropped: usize, added: &str| [&stem[..stem.len() - dropped], added, ending].concat();
    let before_vowel = is_vowel(ending.as_bytes()[0]);
    match (stem.as_bytes(), ending) {
        ([.., b's' | b'x' | b'z'] | [.., b'c' | b's', b'h'], "s") => vec![with(0, "e")],
        ([.., b'o'], "s") => vec![with(0, ""), with(0, "e")],
        ([.., before, b'y'], _) if !is_vowel(*before) => vec![match ending {
            "s" => with(1, "ie"),
            "ing" | "ish" | "like" | "wise" => with(0, ""),
            _ if ending.starts_with('i') => with(1, ""),
            _ => with(1, "i"),
        }],
        ([.., b'b', b'l', b'e'], "ity") => vec![with(2, "il")],
        ([.., before, b'l', b'e'], "ly") if !is_vowel(*before) => vec![with(2, "")],
        ([.., b'i', b'c'], "ly") => vec![with(0, "al")],
        ([.., b'e', b'e'], "ing" | "able") | ([.., b'c' | b'g', b'e'], "able") => vec![with(0, "")],
        ([.., b'e'], _) if before_vowel => vec![with(1, "")],
        ([start @ .., before, vowel, last], "ed" | "ing" | "er" | "able")
            if !is_vowel(*before) && is_vowel(*vowel) && last.is_ascii() && !b"aeiouwxy".contains(last) =>
        {
            // Whether a longer word doubles its last letter depends on its stress.
            let single = start.iter().copied().any(is_vowel).then(|| with(0, ""));
            single.into_iter().chain([with(0, &stem[stem.len() - 1..])]).collect()
        }
        _ => vec![with(0, "")],
    }
}

/// The stems that would give `word` with this ending, whether or not they are words.
fn detach(word: &str, ending: &str) -> Vec<String> {
    let Some(rest) = word.strip_suffix(ending).filter(|rest| rest.len() >= 2 && rest.is_ascii()) else {
        return Vec::new();
    };
    let changes = [(0, ""), (0, "e"), (1, ""), (1, "y"), (2, "y"), (0, "y"), (2, "le"), (0, "le"), (2, "")];
    // Only these letters can be what an ending has made of a stem.
    let may_be_added = |dropped: usize| match (dropped, rest.as_bytes()) {
        (0, _) | (1, [.., b'e' | b'i']) | (2, [.., b'i', b'e' | b'l'] | [.., b'a', b'l']) => true,
        (1, [.., a, b]) => a == b,
        _ => false,
    };
    let stems = changes
        .iter()
        .filter(|(dropped, _)| may_be_added(*dropped))
        .map(|(dropped, added)| [&rest[..rest.len() - dropped], added].concat());
    stems.filter(|stem| stem.len() >= LEAST_STEM && attach(stem, ending).iter().any(|made| made == word)).collect()
}

impl Form {
    pub const ALL: [Self; 4] = [Self::Base, Self::S, Self::Past, Self::Ing];

    fn ending(self) -> &'static str {
        ["", "s", "ed", "ing"][self as usize]
    }

    /// The ways in which this form of a word may be spelt. Not all of them are words.
    pub fn of(self, base: &str) -> Vec<String> {
        match self {
            Self::Base => vec![base.to_owned()],
            Self::S => [attach(base, "s"), NOUNS.forms(base).unwrap_or_default()].concat(),
            Self::Past => VERBS.forms(base).unwrap_or_else(|| attach(base, "ed")),
            Self::Ing => attach(base, "ing"),
        }
    }
}

/// Each base that `word` could be a form of, and last the word itself. Not all of the bases are words.
pub fn analyses(word: &str) -> Vec<(String, Form)> {
    let listed = |table: &Irregular, form| table.base(word).map(|base| (base.to_owned(), form));
    let regular = [Form::S, Form::Past, Form::Ing]
        .into_iter()
        .flat_map(|form| detach(word, form.ending()).into_iter().map(move |base| (base, form)));
    let irregular = listed(&VERBS, Form::Past).into_iter().chain(listed(&NOUNS, Form::S));
    irregular.chain(regular).chain([(word.to_owned(), Form::Base)]).collect()
}

/// The forms that two words are of one base, if they are.
pub fn shared_base(first: &str, second: &str) -> Option<[Form; 2]> {
    if first.as_bytes().first() != second.as_bytes().first() || first == second {
        return None;
    }
    let is_inflected = |word: &str| {
        ["s", "ed", "ing"].iter().any(|ending| word.ends_with(ending))
            || VERBS.base(word).or(NOUNS.base(word)).is_some()
    };
    if !is_inflected(first) && !is_inflected(second) {
        return None;
    }
    let others = analyses(second);
    analyses(first)
        .into_iter()
        .find_map(|(base, form)| others.iter().find(|other| other.0 == base).map(|other| [form, other.1]))
}

/// What was meant by a regular ending on an irregular word: `taught` by `teached`, `children's` by `childrens`.
pub fn irregular_forms(word: &str) -> Vec<String> {
    let listed = |table: &Irregular, base: String| match table.forms(&base) {
        Some(forms) if forms.is_empty() => vec![base],
        forms => forms.unwrap_or_default(),
    };
    let pasts = detach(word, "ed").into_iter().flat_map(|base| listed(&VERBS, base));
    let plurals = detach(word, "s").into_iter().flat_map(|base| listed(&NOUNS, base));
    let is_plural = |stem: &&str| NOUNS.base(stem).is_some();
    let of_plural = word.strip_suffix('s').filter(is_plural).map(|plural| [format!("{plural}'s"), plural.to_owned()]);
    pasts.chain(plurals).chain(of_plural.into_iter().flatten()).collect()
}

/// Whether `word` is the one form of a regular verb that is not known, as `accreting` would be beside `accreted`.
pub fn completes_verb(word: &str, is_known: &impl Fn(&str) -> bool) -> bool {
    base_of_participle(word, is_known, |form, own| form != own).is_some()
}

/// The noun that `word` makes a verb of, as `tupled` does of `tuple`, if no other spelling of that verb is known.
pub fn verbed_noun(word: &str, is_known: &impl Fn(&str) -> bool) -> Option<String> {
    base_of_participle(word, is_known, |form, _| matches!(form, Form::Base | Form::S))
}

/// A base of `word` whose known forms are exactly those that `is_expected` picks, given each form and the word's own.
fn base_of_participle(
    word: &str,
    is_known: &impl Fn(&str) -> bool,
    is_expected: impl Fn(Form, Form) -> bool,
) -> Option<String> {
    let has = |form: Form, base: &str| form.of(base).iter().any(|word| is_known(word));
    let fits = |(base, own): &(String, Form)| {
        matches!(own, Form::Past | Form::Ing)
            && Form::ALL.into_iter().all(|form| has(form, base) == is_expected(form, *own))
    };
    analyses(word).into_iter().find(fits).map(|(base, _)| base)
}

/// Whether `typed` is `word` with the suffix `-ize` spelt `-ise`, as it may be outside North America.
pub fn is_spelt_with_ise(typed: &str, word: &str) -> bool {
    word.rsplit_once("iz").is_some_and(|(stem, ending)| {
        stem.len() > LEAST_STEM + 1
            && ending.as_bytes().is_in("e es ed ing er ers able ability ation ations")
            && typed == [stem, "is", ending].concat()
    })
}

/// The mistake that [`irregular_forms`] mends: `teached` for `taught`.
pub fn regularised(word: &str) -> Option<String> {
    let made = |table: &Irregular, ending| table.base(word).map(|base| attach(base, ending));
    made(&VERBS, "ed").or_else(|| made(&NOUNS, "s"))?.pop()
}

/// The known word from which up to `steps` regular affixes make `word`, as `spatial` makes `spatialized`.
pub fn root_of(word: &str, steps: usize, is_known: &impl Fn(&str) -> bool) -> Option<String> {
    static AFFIXES: LazyLock<[Vec<&str>; 2]> =
        LazyLock::new(|| [SUFFIXES, PREFIXES].map(|list| list.split(' ').collect()));
    let suffixed = AFFIXES[0].iter().flat_map(|suffix| detach(word, suffix));
    let prefixed = AFFIXES[1].iter().filter_map(|prefix| word.strip_prefix(prefix));
    let stems: Vec<String> = suffixed.chain(prefixed.map(str::to_owned)).filter(|it| it.len() > LEAST_STEM).collect();
    let known = stems.iter().filter(|stem| is_known(stem)).max_by_key(|stem| stem.len()).cloned();
    known.or_else(|| stems.iter().filter(|_| steps > 1).find_map(|stem| root_of(stem, steps - 1, is_known)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forms_follow_the_rules_of_spelling() {
        assert_eq!(Form::S.of("match"), ["matches"]);
        assert_eq!(Form::Past.of("stop"), ["stopped"]);
        assert_eq!(Form::Past.of("copy"), ["copied"]);
        assert_eq!(Form::Ing.of("write"), ["writing"]);
        assert_eq!(shared_base("sends", "sent"), Some([Form::S, Form::Past]));
        assert_eq!(shared_base("form", "from"), None);
    }

    #[test]
    fn a_regular_ending_on_an_irregular_word_is_mended() {
        assert_eq!(irregular_forms("bringed"), ["brought"]);
        assert_eq!(irregular_forms("splitted"), ["split"]);
        assert_eq!(irregular_forms("womens"), ["women's", "women"]);
        assert!(irregular_forms("walked").is_empty());
    }

    #[test]
    fn only_a_rightly_spelt_derivation_has_a_root() {
        let root = |word| root_of(word, 2, &|stem| ["vector", "cache", "happy"].contains(&stem));
        assert_eq!(root("vectorized").as_deref(), Some("vector"));
        assert_eq!(root("uncachable").as_deref(), Some("cache"));
        assert_eq!(root("happyness"), None);
    }
}
