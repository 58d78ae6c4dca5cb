//! Errors that only the sentence shows: forms, articles, stray words and capitals.

use crate::annotated::check;

#[test]
fn a_wrong_form_is_found_where_it_is_nearly_certain() {
    check(
        "notes.md",
        "
        The result will be store in the cache.
        #                  ^^^^^ wrong-word: stored

        This option can be used to disables the cache.
        #                          ^^^^^^^^ wrong-word: disable

        The file has been remove from the list.
        #                 ^^^^^^ wrong-word: removed
    ",
    );
}

#[test]
fn a_doubled_small_word_is_found_beside_code() {
    check(
        "notes.md",
        "
        We start out by importing the the `sys` module.
        #                         ^^^^^^^ repeated-word: the
    ",
    );
}

#[test]
fn an_article_follows_the_sound_of_the_next_word() {
    check(
        "notes.md",
        "
        It returns a empty list.
        #          ^ wrong-word: an

        This is an useful tool.
        #       ^^ wrong-word: a

        We need a HTTP server.
        #       ^ wrong-word: an

        Convert the data to a `OrderedDict` first.
        #                   ^ wrong-word: an

        It keeps the rows in a in-memory table.
        #                    ^ wrong-word: an

        It returns one if a else two.

        It takes an hour for a user to find a URL in an XML file, and a European one is no quicker.
    ",
    );
}

#[test]
fn a_stray_small_word_is_dropped() {
    check(
        "notes.md",
        "
        You can pass it to a the constructor.
        #                  ^^^^^ wrong-word: the
    ",
    );
}

#[test]
fn words_that_are_rightly_doubled_are_left() {
    check(
        "notes.md",
        "
        We flew to Pago Pago and then to Bora Bora. The field is an unsigned long long in C.

        They ate mahi mahi by the sea.
    ",
    );
}

#[test]
fn a_verb_that_looks_like_a_slip_is_left() {
    check(
        "notes.md",
        "
        These three points form a triangle. To save space, halve the number of rows.
    ",
    );
}

#[test]
fn a_proper_name_needs_its_capital_in_a_document() {
    check(
        "notes.md",
        "
        We meet on tuesday, and i think that the talk is in french.
        #          ^^^^^^^ letter-case: Tuesday
        #                       ^ letter-case: I
        #                                                   ^^^^^^ letter-case: French

        Set the day to `tuesday`, or take the item at index i in the list. We may march in the morning.
    ",
    );
}

#[test]
fn a_comment_may_be_in_lower_case() {
    check(
        "lib.rs",
        "
        // the week starts on monday, i think
    ",
    );
}

#[test]
fn the_rest_of_the_sentence_tells_a_wrong_small_word() {
    check(
        "notes.md",
        "
        Many of their properties can by found in the manual.
        #                            ^^ wrong-word: be

        Returns the total number or items in the queue.
        #                        ^^ wrong-word: of

        This fails when the folder does not exists.
        #                                   ^^^^^^ wrong-word: exist
    ",
    );
}

#[test]
fn rare_uses_of_common_words_are_left() {
    check(
        "notes.md",
        "
        The worker pops the next job off the queue.

        Let a equal the number of rows. The A* algorithm is really really slow on such a graph.
    ",
    );
}

#[test]
fn an_irregular_plural_keeps_its_apostrophe() {
    check(
        "notes.md",
        "
        She coached the womens team for a year.
        #               ^^^^^^ misspelling: women's
    ",
    );
}

#[test]
fn a_word_of_everyday_life_is_out_of_place_in_a_manual() {
    check(
        "notes.md",
        "
        The options are listed in the table blow, with their defaults.
        #                                   ^^^^ wrong-word: below
    ",
    );
}
