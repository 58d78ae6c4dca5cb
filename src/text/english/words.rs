//! Small closed classes of English words. All are in lower case.

// spelt:off

/// What any word may take after an apostrophe: `parser's`, `malloc'd`, `XOR'ing`.
pub const CLITICS: [&str; 7] = ["s", "d", "ed", "ing", "ll", "re", "ve"];
/// The clitic that shows possession.
pub const POSSESSIVE: &str = "s";
/// What follows a mistake that is quoted as such.
pub const SIC: &str = "sic";
/// So common in English, and in no other language, that it tells whether a model is English.
pub const COMMONEST: &str = "the";
/// The pronoun that needs a capital.
pub const I: &str = "i";

/// The small words that are left behind when a sentence is rewritten, each with its weight among them.
pub const STRAY_WORDS: [(&str, f32); 12] = [
    ("the", 0.26),
    ("a", 0.17),
    ("to", 0.15),
    ("is", 0.12),
    ("be", 0.06),
    ("of", 0.05),
    ("an", 0.04),
    ("in", 0.04),
    ("are", 0.03),
    ("it", 0.03),
    ("that", 0.03),
    ("for", 0.02),
];

/// What a word may be to the checker, beyond what a model knows of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum WordClass {
    #[default]
    Other,
    /// One of [`STRAY_WORDS`], with its weight.
    Stray(f32),
    /// A day, month, language, people or country whose name is no word in lower case.
    Proper,
}

impl WordClass {
    pub fn of(word: &str) -> Self {
        static PROPER_SET: std::sync::LazyLock<foldhash::HashSet<&str>> =
            std::sync::LazyLock::new(|| PROPER.split_ascii_whitespace().collect());
        match STRAY_WORDS.iter().find(|stray| stray.0 == word) {
            Some(&(_, weight)) => Self::Stray(weight),
            None if PROPER_SET.contains(word) => Self::Proper,
            None => Self::Other,
        }
    }
}

/// Whether grammar lets the word stand twice, as in `had had` and `that that`.
pub fn may_be_doubled(word: &str) -> bool {
    matches!(word, "had" | "that" | "very" | "really" | "many" | "long" | "far" | "blah" | "bye" | "ha")
}

/// Whether a lone letter after this word is a variable, as in `let a equal 1`.
pub fn introduces_variable(word: &str) -> bool {
    matches!(word, "let" | "variable" | "parameter" | "constant" | "coefficient" | "scalar")
}

/// Whether a lone `i` before this word is the pronoun. A variable takes none of these.
pub fn follows_pronoun_i(word: &str) -> bool {
    "am have think thought believe guess hope want wanted know knew like love feel felt don't didn't haven't can't \
     couldn't wouldn't would had did do went saw tried wrote found agree need really"
        .split(' ')
        .any(|verb| verb == word)
}

const PROPER: &str = "i'm i've i'll i'd
    monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays thursdays fridays saturdays
    sundays january february april june july september october november december
    afghan african albanian american americans arabic argentine armenian asian australian austrian belgian bengali
    brazilian british bulgarian canadian catalan chinese croatian cuban czech egyptian english estonian european
    europeans finnish french german germans greek hebrew hindi hungarian icelandic indian indonesian iranian iraqi irish
    israeli italian japanese korean latvian lithuanian mexican nigerian norwegian pakistani persian portuguese romanian
    russian scottish serbian slovak slovenian spanish swahili swedish thai turkish ukrainian urdu vietnamese
    afghanistan africa albania algeria america angola antarctica argentina armenia asia australia austria bangladesh
    belarus belgium bosnia brazil britain bulgaria cambodia cameroon canada colombia croatia cuba cyprus denmark ecuador
    egypt england estonia ethiopia europe finland france germany ghana greece guatemala haiti honduras hungary iceland
    india indonesia iran iraq ireland israel italy jamaica kazakhstan kenya korea kuwait latvia lebanon libya lithuania
    luxembourg malaysia mexico mongolia nepal netherlands nicaragua nigeria norway pakistan paraguay peru philippines
    poland portugal qatar romania russia rwanda scotland senegal serbia singapore slovakia slovenia somalia spain sudan
    sweden switzerland syria taiwan tanzania thailand tunisia uganda ukraine uruguay venezuela vietnam yemen zambia
    zimbabwe";
