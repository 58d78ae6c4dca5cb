//! Comments that turn findings off.

use spelt::internals::check::ignore_in_file;
use spelt::internals::text::Format;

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

#[test]
fn a_directive_in_a_code_block_does_not_reach_past_it() {
    check(
        "notes.md",
        "
        ```html
        <!-- spelt:off -->
        <!-- cspell:ignore recieve -->
        <!-- Keep it seperate. spelt:ignore-line -->
        ```

            spelt:off

        Write `<!-- spelt:off -->` to stop.

        We recieve the message.
        #  ^^^^^^^ misspelling: receive
    ",
    );
}

#[test]
fn a_directive_in_a_string_does_nothing() {
    check(
        "app.js",
        "
        const marks = ['// spelt:off', `
          cSpell:disable
        `, '/* spelt:ignore-next-line */'];
        // We recieve the message.
        #     ^^^^^^^ misspelling: receive
    ",
    );
}

#[test]
fn each_way_of_hiding_a_comment_holds_a_directive() {
    for (name, directive) in [
        ("a.md", "[//]: # (cspell:ignore recieve)"),
        ("a.md", "---\n# cspell:ignore recieve\n---"),
        ("a.mdx", "{/* cspell:ignore recieve */}"),
        ("a.rst", ".. spelt:ignore recieve"),
        ("a.rst", "..\n   cspell:ignore recieve"),
        ("a.txt", "LocalWords: recieve"),
        ("a.tex", "%spelt:off"),
        ("a.html", "<!--cspell::disable-->"),
    ] {
        check(name, &format!("\n{directive}\n\nWe recieve the message.\n"));
    }
}

#[test]
fn the_rarer_forms_of_other_checkers_work() {
    check(
        "app.js",
        r"
        // cspell:ignoreWord recieve
        // cspell:ignore-words definately
        /* cspell:ignoreRegExp /TO\w+ .*/g */
        // We definately recieve it. TODO keep it seperate.
        // cspell:disable-next-line

        // It occured twice.
        // codespell:ignore-next-line seperate
        // A seperate one occured twice.
        #                 ^^^^^^^ misspelling: occurred
    ",
    );
}

#[test]
fn a_word_is_ignored_in_a_file_by_a_comment_that_fits_its_format() {
    let ignored = |format: &str, text: &str| {
        let edit = ignore_in_file(text, Format::from_name(format).unwrap(), 0, "Recieve")?;
        Some([&text[..edit.range.start], &edit.text, &text[edit.range.end..]].concat())
    };
    assert_eq!(
        ignored("python", "#!/bin/python\r\nx = 1").unwrap(),
        "#!/bin/python\r\nx = 1\r\n\r\n# spelt:ignore recieve\r\n"
    );
    assert_eq!(ignored("markdown", "Text\n").unwrap(), "Text\n\n<!-- spelt:ignore recieve -->\n");
    assert_eq!(ignored("c", "/* spelt:ignore foo */\n").unwrap(), "/* spelt:ignore recieve foo */\n");
    assert_eq!([ignored("json", "{}\n"), ignored("plaintext", "Text\n")], [None, None]);
}
