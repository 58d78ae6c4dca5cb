//! Each kind of finding, in a file with no workspace to help.

use spelt::internals::check::{Finding, Kind, Options, Sensitivity, Unknowns};
use spelt::internals::model::Dialect;

use crate::annotated::{check, check_among};
use crate::{checker_of, format_of};

fn findings(name: &str, text: &str, options: &Options) -> Vec<Finding> {
    checker_of(&[(name, text)]).check(text, format_of(name), options)
}

#[test]
fn context_chooses_the_fix() {
    check(
        "notes.md",
        "
        I wich you luck.
        # ^^^^ misspelling: wish

        Keep the file wich is newer.
        #             ^^^^ misspelling: which
    ",
    );
}

#[test]
fn a_badly_spelt_word_is_found_beyond_two_edits() {
    check(
        "essay.txt",
        "
        It is not nessasary to write to the sekretery of the club.
        #         ^^^^^^^^^ misspelling: necessary
        #                                   ^^^^^^^^^ misspelling: secretary
    ",
    );
}

#[test]
fn context_rules_out_real_words() {
    check(
        "notes.md",
        "
        Read it form the socket.
        #       ^^^^ wrong-word: from

        The new one is much larger then the old one.
        #                          ^^^^ wrong-word: than

        Each thread has it's own stack.
        #               ^^^^ wrong-word: its

        This takes to much time.
        #          ^^ wrong-word: too

        You may loose your changes.
        #       ^^^^^ wrong-word: lose

        We walk trough the list twice.
        #       ^^^^^^ wrong-word: through
    ",
    );
}

#[test]
fn the_wider_context_decides_where_bigrams_cannot() {
    check(
        "notes.md",
        "
        The cache is small. It's main purpose is to save time.
        #                   ^^^^ wrong-word: Its

        An error means that the file it not ready to be read.
        #                            ^^ wrong-word: is
    ",
    );
}

#[test]
fn the_same_words_are_right_elsewhere() {
    check(
        "notes.md",
        "
        Fill in the form and then sign it. It's easy to do, and the screw is loose.
        The wave has a crest and a trough. He said that that was all he had had.
        It takes 9 s the first time.
    ",
    );
}

#[test]
fn words_are_run_together_split_doubled_or_lack_an_apostrophe() {
    check(
        "lib.rs",
        "
        /// Returns the size ofthe buffer.
        #                    ^^^^^ misspelling: of the
        ///
        /// See the ex ample below, which doesnt need a network.
        #           ^^^^^^^^ misspelling: example
        #                                 ^^^^^^ misspelling: doesn't
        ///
        /// The caller must close the
        #                         ^^^ repeated-word: the
        /// the file when it is done.
        fn size() {}
    ",
    );
}

#[test]
fn a_fix_keeps_letter_case_and_a_possessive() {
    check(
        "notes.md",
        "
        Definately ask the comittee's chair on wednsday. THIS IS IMPORTNAT.
        #^^^^^^^^^ misspelling: Definitely
        #                  ^^^^^^^^ misspelling: committee
        #                                      ^^^^^^^^ misspelling: Wednesday
        #                                                        ^^^^^^^^^ misspelling: IMPORTANT
    ",
    );
}

#[test]
fn a_fix_never_ends_a_string() {
    check(
        "app.py",
        r#"
        first = 'The file doesnt exist yet'
        #                 ^^^^^^ misspelling: doesn’t
        second = "The file doesnt exist yet"
        #                  ^^^^^^ misspelling: doesn't
    "#,
    );
}

#[test]
fn constants_and_fields_are_checked_but_not_abbreviations() {
    check(
        "lib.rs",
        "
        const BUFFER_LENGHT: usize = 1;
        #            ^^^^^^ misspelling: LENGTH
        struct Window { heigth: u32, strbuf: String, cfg_idx: usize }
        #               ^^^^^^ misspelling: height
    ",
    );
}

#[test]
fn a_poor_speller_is_not_a_foreigner() {
    check(
        "notes.txt",
        "
        These notes were written in a hurry, and nobody has had the time to read through them again since then.

        Thsi sentnce has mnay erors.
        #^^^ misspelling: This
        #    ^^^^^^^ misspelling: sentence
        #                ^^^^ misspelling: many
        #                     ^^^^^ misspelling: errors

        Le projet est encore en cours de développement et peut changer sans préavis.

        El programa necesita una conexión para descargar los archivos del servidor.
    ",
    );
}

#[test]
fn every_dialect_is_right_until_one_is_chosen() {
    check(
        "notes.md",
        "
        The colour of the center is gray, and we organise what they analyze.
    ",
    );
    let british = Options { dialects: vec![Dialect::British], ..Options::default() };
    check_among(
        &[],
        &british,
        "notes.md",
        "
        The color of the center is set by `color`, and the neigbour likes it.
        #   ^^^^^ misspelling: colour
        #                ^^^^^^ misspelling: centre
        #                                                  ^^^^^^^^ misspelling: neighbour
    ",
    );
}

#[test]
fn only_a_clear_fix_in_prose_or_a_comment_is_safe() {
    let text = "// It holds the adress of the server.\nfn recieve_message() { log(\"we recieve the message\") }\n";
    let safe = |name, text| findings(name, text, &Options::default()).iter().map(|one| one.safe).collect::<Vec<_>>();
    assert_eq!(safe("lib.rs", text), [true, false, false]);
    assert_eq!(safe("notes.md", "```rust\n// We recieve the message.\n```\n"), [false]);
    assert_eq!(safe("notes.md", "Read it form the socket, and close the the socket.\n"), [false, false]);
    assert_eq!(safe("notes.md", "We **rec**ieve the message.\n"), [false]);
}

#[test]
fn a_new_word_is_unknown_and_no_misspelling() {
    let text = "Deploy the zorbulator with the kvetchctl tool.\n";
    assert_eq!(findings("notes.md", text, &Options::default()), []);
    let all = findings("notes.md", text, &Options { unknowns: Unknowns::Everywhere, ..Options::default() });
    let found: Vec<_> = all.iter().map(|finding| (&text[finding.range.clone()], finding.kind)).collect();
    assert_eq!(found, [("zorbulator", Kind::Unknown), ("kvetchctl", Kind::Unknown)]);
}

#[test]
fn sensitivity_moves_the_threshold() {
    let mut text = crate::accuracy::planted(include_str!("texts/guide.md")).0;
    text.push_str(
        "\nThe mailr and the parsr run under Docer. We wrote a shim, a spoolr, a timr and a linkr for Janus.\n",
    );
    let confidences = |sensitivity| {
        let found = findings("guide.md", &text, &Options { sensitivity, ..Options::default() });
        found.iter().map(|finding| finding.confidence).collect::<Vec<_>>()
    };
    let [low, normal, high] = [Sensitivity::Low, Sensitivity::Normal, Sensitivity::High].map(confidences);
    assert!(low.len() <= normal.len() && normal.len() <= high.len() && low.len() < high.len());
    assert_eq!(low, high.into_iter().filter(|&confidence| confidence >= 0.9).collect::<Vec<_>>());
}
