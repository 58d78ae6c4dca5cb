//! Text that is half typed, hostile or huge does not derail what follows it.

use spelt::internals::text::{Format, MAX_NESTING, Place};

use crate::{blocks_from, spellings};

/// The word `later`, in the text after the fault, is still read in the right place.
#[track_caller]
fn recovers(file: &str, text: &str, place: Place) {
    let found = spellings(file, text, |word| word.place == place && !word.quoted);
    assert!(found.split(' ').any(|word| word == "later"), "{place:?} in {file} has only: {found}");
}

#[test]
fn an_open_string() {
    recovers("a.c", "f(\"open);\n// later\ng(\"text\");", Place::Comment);
    recovers("a.rs", "f(\"open);\n// later\ng(\"text\");", Place::Comment);
    recovers("a.rs", "f(\"open);\n// later\ng(\" text\");", Place::Comment);
    recovers("a.sh", "echo 'open\n# later\necho 'text'", Place::Comment);
    recovers("a.js", "f(`open ${\n// later\n", Place::Comment);
    recovers("a.kt", "fun f() { g(\"open ${\n// later\n}", Place::Comment);
    recovers("a.py", "def f():\n  \"\"\"Open\ndef g():\n  \"\"\"Some later text.\"\"\"", Place::Comment);
    recovers("a.py", "def f():\n  \"\"\"Open\ndef g():\n  \"\"\"\n  Some later text.\n  \"\"\"", Place::Comment);
    recovers("a.sh", "cat <<END\n# later\n", Place::Comment);
}

#[test]
fn an_open_comment() {
    recovers("a.c", "/* open\nf(\"later\");", Place::String);
    recovers("a.c", "/* open\nf(\"later\");\n/* next */", Place::String);
    recovers("a.rs", "/* open\nf(\"later\"); /* next */", Place::String);
    recovers("a.html", "<!-- open\n<p>later</p>", Place::Prose);
}

#[test]
fn open_markup() {
    recovers("a.md", "```c\nint x;\n\nlater", Place::Prose);
    recovers("a.md", "```c\nint x;\n\nlater\n\n```c\nint y;\n```", Place::Prose);
    recovers("a.md", "An `open tick, later `code` and [bracket", Place::Prose);
    recovers("a.md", "If a <b and\nlater c > d", Place::Prose);
    recovers("a.html", "<a href=\"open>\n<p class=\"c\">later</p>", Place::Prose);
    recovers("a.tex", "An $open sign\n\nlater $x$", Place::Prose);
    recovers("a.tex", "An $open sign, later $x$", Place::Prose);
    recovers("a.tex", "\\begin{align}\n\nlater", Place::Prose);
    recovers("a.tex", "\\[ x\n\nlater \\[ y \\]", Place::Prose);
    recovers("a.jsx", "f(\n<div>text\n)\n// later", Place::Comment);
}

#[test]
fn nesting_past_the_limit_still_gives_words() {
    for depth in [usize::from(MAX_NESTING) + 1, 20_000] {
        let text = format!("{}inner{}\n// later", "`${".repeat(depth), "}`".repeat(depth));
        assert_eq!(spellings("a.js", &text, |_| true), "inner later");
    }
}

#[test]
fn a_huge_line_is_read_to_its_end() {
    let text = "some words and a [bracket, ".repeat(20_000) + "later";
    recovers("a.md", &text, Place::Prose);
}

#[test]
fn blocks_stay_small_without_blank_lines() {
    let samples = [
        ("json", "\"key\": \"Some value\",\n"),
        ("markdown", "- an item with no stop\n"),
        ("plaintext", "word\n"),
        ("yaml", "  key: some value\n"),
        ("c", "call(one,\n"),
        ("html", "  <li>an item</li>\n"),
        ("rust", "// A line of text.\n//\n"),
    ];
    for (id, line) in samples {
        let blocks = blocks_from(Format::choose(Some(id), None, ""), &line.repeat(10_000), 0);
        let longest = blocks.windows(2).map(|pair| pair[1].0 - pair[0].0).max();
        assert!(longest.is_some_and(|length| length < 10_000), "{id}: {longest:?}");
    }
}

#[test]
fn a_sentence_that_never_ends_is_divided() {
    let log = "the request was answered by the server in 12 ms\n".repeat(10_000);
    let blocks = blocks_from(Format::PLAIN, &log, 0);
    assert!(blocks.len() > log.len() / 40_000, "{} blocks", blocks.len());
}
