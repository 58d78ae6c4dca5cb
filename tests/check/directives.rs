//! Comments that turn findings off.

use crate::annotated::check;

#[test]
fn words_are_ignored_throughout_the_file() {
    check(
        "app.js",
        "
        // We recieve the mesage, and keep it seperate.
        #                                     ^^^^^^^^ misspelling: separate
        // spelt:ignore Recieve, mesage
    ",
    );
}

#[test]
fn lines_are_ignored() {
    check(
        "app.js",
        "
        // We recieve the message. spelt:ignore-line
        /* spelt:ignore-next-line */
        // We recieve the message.
        // We recieve the message.
        #     ^^^^^^^ misspelling: receive
    ",
    );
}

#[test]
fn checking_is_turned_off_and_on() {
    check(
        "notes.md",
        "
        <!-- spelt:off-->
        We recieve the message.
        <!-- spelt:on -->
        We recieve the message.
        #  ^^^^^^^ misspelling: receive
        <!-- spelt:off -->
        We recieve the message.
    ",
    );
}

#[test]
fn a_directive_that_is_only_talked_about_does_nothing() {
    check(
        "notes.md",
        "
        Write `spelt:off` to stop. This is how it is spelt: off.

        We recieve the message.
        #  ^^^^^^^ misspelling: receive
    ",
    );
}

#[test]
fn other_checkers_comments_work() {
    check(
        "app.js",
        "
        // cSpell:disableCompoundWords
        // We recieve the mesage. codespell:ignore recieve
        #                 ^^^^^^ misspelling: message
        // We recieve the message.
        #     ^^^^^^^ misspelling: receive
        // spell-checker: disable-next-line
        // We recieve the message.
        // Keep it seperate, and definately small.
        // LocalWords: seperate
        // cspell:words definately
    ",
    );
}
