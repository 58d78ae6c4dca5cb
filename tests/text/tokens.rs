//! Words, identifiers, and the gaps between them.

use expect_test::expect;

use crate::{check, spellings};

#[test]
fn sentences_end_at_stops_but_not_at_abbreviations() {
    let text = "Use a tool, e.g. this one, i.e. mine, with nuts etc. and bolts. Ask Dr. Who! Why? J. Doe knows.";
    check(
        "a.txt",
        text,
        expect![[r#"
        Use a tool, this one, mine, with nuts etc, and bolts
        Ask Dr, Who
        Why
        J, Doe knows
    "#]],
    );
}

#[test]
fn numbers_fill_a_slot() {
    let text = "On the 3rd day of the 1980s it took 25ms, 1.5GB or 10µs for the n-th 64-bit item.";
    check(
        "a.txt",
        text,
        expect![[r#"
            On the … day of the … it took … or … for the … bit item
        "#]],
    );
}

#[test]
fn apostrophes_belong_to_a_word_only_inside_it() {
    let text = "It isn’t the users' 'quoted' text, and the CPU's O'Neill can't.";
    check(
        "a.txt",
        text,
        expect![[r#"
        It isn't the users, quoted, text, and the CPU's O'Neill can't
    "#]],
    );
}

#[test]
fn acronyms_lose_their_endings() {
    let text = "Two GPUs XORed the IDs in parseIDsFrom, isURLIsValid and HTTPv2Client.";
    check(
        "a.txt",
        text,
        expect![[r#"
        Two GPU XOR the ID in <parse> <From> <URL> <Valid> and <HTTP> <Client>
    "#]],
    );
}

#[test]
fn identifiers_in_prose_are_code() {
    let text = "Call fooBar, snake_case, os.path.join, utf8decode or reset() on the file(s) and remark(with words).";
    check(
        "a.txt",
        text,
        expect![[r#"
        Call <foo+Bar> <snake+case> <path+join> <utf> <decode> or <reset> on the file and remark, with words
    "#]],
    );
}

#[test]
fn slashes_and_hyphens_keep_their_words() {
    let text = "A well-knwon read/wriet and/or copy/move/delte flag -- or not.";
    check(
        "a.txt",
        text,
        expect![[r#"
        A well-knwon read, wriet and, or copy, move, delte flag, or not
    "#]],
    );
}

#[test]
fn accents_are_composed() {
    let text = "A cafe\u{301}, a café, a hy\u{ad}phen and größe_wert.";
    check(
        "a.txt",
        text,
        expect![[r#"
        A café, a café, a hyphen and <größe+wert>
    "#]],
    );
}

#[test]
fn alphabets_are_read_and_cjk_is_not() {
    let text = "Привет мир. 这是一个exmaple句子 한국어 Καλή μέρα";
    check(
        "a.txt",
        text,
        expect![[r#"
        Привет мир
        exmaple … Καλή μέρα
    "#]],
    );
}

#[test]
fn words_beside_invalid_bytes_are_dropped() {
    let text = "The caf\u{fffd} is na\u{fffd}ve, \u{fffd}cole and snake_caf\u{fffd} too.";
    check(
        "a.txt",
        text,
        expect![[r#"
        The … is … and <snake> too
    "#]],
    );
}

#[test]
fn columns_and_items_are_not_neighbours() {
    let text = r"name     name of the thing
thing    another row

- first item
- item two

alpha
alpha
";
    check(
        "a.txt",
        text,
        expect![[r#"
        name
        name of the thing
        thing
        another row
        first item
        item two
        alpha
        alpha
    "#]],
    );
}

#[test]
fn a_wrapped_line_is_a_space() {
    let text = r"This line is long enough to have been wrapped at the
the margin, with a hyph-
enated word.
";
    check(
        "a.txt",
        text,
        expect![[r#"
            This line is long enough to have been wrapped at the the margin, with a … word
        "#]],
    );
}

#[test]
fn a_very_long_run_of_letters_is_no_word() {
    let text = format!("one {} two {} three", "z".repeat(65), "ž".repeat(65));
    assert_eq!(spellings("a.txt", &text, |_| true), "one two three");
}
