//! Words that no dictionary has: which are meant, and which are slips.

use spelt::internals::check::Options;

use crate::annotated::{check, check_among};

#[test]
fn an_irregular_form_replaces_a_regular_one() {
    check(
        "notes.md",
        "
        She buyed a ticket, and catched the last train.
        #   ^^^^^ misspelling: bought
        #                       ^^^^^^^ misspelling: caught
    ",
    );
}

#[test]
fn derivations_accents_and_terms_of_science_are_words() {
    check(
        "notes.md",
        "
        The sortability of the rows is retestable, said Dr. Núñez at the café.

        The glomerular filtration rate fell, and the hepatocytes showed signs of steatosis.
    ",
    );
}

#[test]
fn a_term_of_science_can_be_misspelt() {
    check(
        "notes.md",
        "
        The proteins were separated by gel electrophoersis and stained.
        #                                  ^^^^^^^^^^^^^^^ misspelling: electrophoresis
    ",
    );
}

#[test]
fn any_word_in_ize_may_be_spelt_with_ise() {
    check("notes.md", "\nThe deserialisation of a graph is slow, so we memoise the tokeniser.\n");
}

#[test]
fn a_name_that_recurs_is_no_slip_for_a_small_word() {
    check(
        "tale.txt",
        "
        Whiche sailed at dawn. The crew trusted Whiche, and the harbour master feared him.

        Whiche never came back.
    ",
    );
}

#[test]
fn a_mistake_that_is_quoted_as_such_is_left() {
    check(
        "notes.md",
        "
        The sign said that the office was closed untill [sic] the end of the month.
    ",
    );
}

#[test]
fn a_misspelt_name_in_code_does_not_excuse_the_word_in_prose() {
    check_among(
        &[("lib.rs", "struct Reply { responce: u8 }\nfn f(a: Reply) -> u8 { a.responce + a.responce + a.responce }\n")],
        &Options::default(),
        "notes.md",
        "
        The client waits for the responce from the server.
        #                        ^^^^^^^^ misspelling: response
    ",
    );
}

#[test]
fn a_near_neighbour_of_a_name_in_the_workspace_is_found_in_an_example() {
    check_among(
        &[("ui.js", "function paintWindow() {}\npaintWindow();\npaintWindow();\n")],
        &Options::default(),
        "notes.md",
        "
        Call `paintWidnow()` after each change.
        #          ^^^^^^ misspelling: Window
    ",
    );
}

#[test]
fn a_term_is_not_a_rare_slip_for_a_rare_word() {
    check(
        "notes.md",
        "
        The bijectivity of the map follows. Most infections were due to Candida glabrata or Neisseria gonorrhoeae.
    ",
    );
}

#[test]
fn a_word_that_an_ellipsis_cuts_short_is_left() {
    check(
        "notes.md",
        "
        Merge the branch that improves the perfor… (#120)

        Merge the branch that improves the perfomance of the parser.
        #                                  ^^^^^^^^^^ misspelling: performance
    ",
    );
}

/// The index drops such a suspect only if one thread meets all the uses, so any other answer would vary by run.
#[test]
fn a_name_that_code_uses_25_times_is_not_left_behind_by_a_rename() {
    let others = |uses: usize| format!("def compute_total():\n    pass\n{}", "compute_totla()\n".repeat(uses));
    let check = |uses, annotated| check_among(&[("a.py", &others(uses))], &Options::default(), "b.py", annotated);
    check(
        23,
        "
        compute_totla()
        #       ^^^^^ misspelling: total
    ",
    );
    check(24, "\ncompute_totla()\n");
}

#[test]
fn a_mistake_in_quotes_is_left_only_beside_its_correction() {
    check(
        "notes.md",
        r#"
        We changed "seperate" to "separate" in the manual.

        The button is called "recieve" in the menu.
        #                     ^^^^^^^ misspelling: receive
    "#,
    );
}

#[test]
fn a_piece_of_a_word_in_quotes_is_left() {
    check(
        "notes.md",
        r#"
        Taking off the last letter leaves "the whole messag", as you can see.

        It then prints the whole messag to the screen.
        #                        ^^^^^^ misspelling: message
    "#,
    );
}

#[test]
fn a_word_that_an_escape_or_an_apostrophe_completes_is_left() {
    check("lib.py", "\n# There is nothin' to see here.\n");
    let terms = "Each job has a priority, and each university has a name.\n".repeat(9);
    let note = "\nIn UTF-8 the word is encoded as `Priorit\\xc3\\xa0`, and the other as `universit\\303\\251`.\n";
    check_among(&[("guide.md", &terms)], &Options::default(), "notes.md", note);
}

#[test]
fn a_derivation_is_not_taken_for_two_slips_in_another_word() {
    check("notes.md", "\nEach layer provides a spatialized set of features.\n");
}
