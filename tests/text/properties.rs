//! What holds for any text in any format.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use spelt::internals::text::{Format, Gap};

use crate::{blocks_from, words};

/// Pieces of every syntax, between bars.
const PIECES: &str = "word|other words|Title|URLs|camelCase|a|I|x_y|42|e.g.|don't|é|e\u{301}|’|\u{ad}|日本|🎉|\u{fffd}|\u{a0}|\u{feff}\
    | | | |  |    |\t|\n|\n|\n\n|\n\n|\r\n|\r|\n    |\n  |.|,|:|: |::|;|-|- |--|_|__|*|**|~|+|=| = |=>|->|!|?|@|#|# |$|$$|%|%s|&|/|\\|\\\\|\\n\
    |'|\"|`|``|(|)|[|]|{|}|<|>|<<|>>|\"\"\"|'''|```|```rust\n|\n```\n|~~~|---\n|----\n|+++\n|//|/// |/*|*/|\n * |{-|-}|(*|*)|--[[|]]|[[\
    |r#\"|\"#|R\"(|)\"|f\"|@\"|${|#{|\\(|\\)|\\[|\\]|$(|<<END\n|\nEND\n|%w(|qq{|s/|\n=pod\n|\n=cut\n|C<|<!--|-->|<p>|</p>|<b>|</b>|<a title=\"\
    |<code>|</code>|<script>|</script>|<pre>|</pre>|<?php |?>|<![CDATA[|/>|&amp;|&eacute;|&#39;|&shy;|](|][|]: |[^|![|{{|}}|> |1. \
    |.. |.. note:: |.. code:: c\n|::\n\n|:ref:`|`_|:param |>>> |@param |@example\n|{@link |\\'|\\'e|\\c{c}|\\ss|\\u00e9|\\u{|\\x|\\fB|\\-|.B |.nf\n\
    |\\begin{align}|\\end{align}|\\begin{verbatim}|\\end{verbatim}|\\section{|\\verb|\\cite{|#+begin_src |#+end_src|#let |* |[source,c]\n|link:\
    |http://a.b/|a@b.c|fn |let |for |class |import |enum |self.|echo |url(|msgid |key: |run: |\"outputs\": |<div>|</div>|#!\
    |-\n|\"\n\"|(ies)|(a)|\\ |{}|ﬁ|´|doesnt'|in'|'cause|i |5 s|Numer. Math. |.Title |--flag|{% |%}|{{< |{#|#}|{ref}`|```{note}\n|:::{tip}\n|)=\
    |@book{|title = |1 --> 2\n|NOTE |Dialogue: ,,,,,,,,,|\\N|@c |@code{|@'|@example\n|@end example\n|{\\*|\\par |\\'e9|\\u233?|\\uc0|msgstr \
    |<target>|</target>|<data type=|&lt;|&gt;|<i lang=\"de\">|</i>|\\foreignlanguage{german}{|REM |\nC |01 |...|%{|{$|(*f)(|s:|syn ";

fn text(most_pieces: usize) -> impl Strategy<Value = String> {
    let mut pieces: Vec<_> = PIECES.split('|').map(String::from).collect();
    pieces.push("|".into());
    let piece = prop_oneof![30 => select(pieces), 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..most_pieces).prop_map(|pieces| pieces.concat())
}

/// Every format, and those that hold translations a second time.
fn formats() -> impl Iterator<Item = Format> {
    Format::all().chain(
        Format::all().map(Format::with_translations).filter(|format| !Format::all().any(|plain| plain == *format)),
    )
}

fn check_words(format: Format, text: &str) -> Result<(), TestCaseError> {
    let is_link = |gap| matches!(gap, Gap::Space | Gap::Hyphen | Gap::Joint);
    let mut start = 0;
    for (end, words) in blocks_from(format, text, 0) {
        let (mut reached, mut gap) = (start, Gap::Edge);
        for (word, spelling) in words {
            let (range, context) = (word.range(), format!("{word:?} in {}", format.name()));
            prop_assert!(reached <= range.start && range.start < range.end && range.end <= end, "{context}");
            prop_assert!(text.get(range.clone()).is_some(), "{context}");
            prop_assert!(!text[..range.start].ends_with('\u{fffd}'), "{context}");
            prop_assert!(!text[range.end..].starts_with('\u{fffd}') && !spelling.contains('\u{fffd}'), "{context}");
            prop_assert!(
                word.respelled || spelling.bytes().all(|b| b.is_ascii_alphabetic() || b == b'\''),
                "{context}"
            );
            prop_assert!(word.before == gap || !is_link(gap) && !is_link(word.before), "{context}");
            (reached, gap) = (range.end, word.after);
        }
        prop_assert!(!is_link(gap), "a block of {} ends with {gap:?}", format.name());
        start = end;
    }
    Ok(())
}

#[test]
fn what_fuzzing_found_stays_fixed() {
    for text in ["<Card title=\"Some words\">", "#<meta description=\"A\">"] {
        Format::all().for_each(|format| check_words(format, text).unwrap());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn words_are_ordered_whole_and_linked_to_their_neighbours(text in text(80)) {
        for format in formats() {
            check_words(format, &text)?;
        }
    }

    #[test]
    fn a_block_ignores_what_lies_beyond_the_next(text in text(200), tail in text(20), which: Index) {
        for format in formats() {
            let blocks = blocks_from(format, &text, 0);
            if blocks.len() > 2 {
                let index = which.index(blocks.len() - 2);
                let edited = format!("{}{tail}", &text[..blocks[index + 1].0]);
                prop_assert_eq!(&blocks_from(format, &edited, 0)[..=index], &blocks[..=index], "{}", format.name());
            }
        }
    }

    #[test]
    fn a_block_ignores_what_lies_before_it(text in text(200), which: Index, filler in select(vec!["x", "*", "\"", ":"])) {
        for format in formats() {
            let blocks = blocks_from(format, &text, 0);
            if blocks.len() > 1 {
                let index = which.index(blocks.len() - 1);
                let start = blocks[index].0;
                let edited = format!("{}\n{}", filler.repeat(start - 1), &text[start..]);
                prop_assert_eq!(&blocks_from(format, &edited, start)[..], &blocks[index + 1..], "{}", format.name());
            }
        }
    }

    #[test]
    fn line_ends_make_no_difference(text in text(60)) {
        let text = text.replace('\r', "");
        for format in formats().filter(|&format| format != Format::FILE_NAME) {
            let read = |line_end| {
                let words = words(format, &text.replace('\n', line_end)).into_iter();
                words.map(|(word, spelling)| (spelling, word.place, word.before, word.after)).collect::<Vec<_>>()
            };
            prop_assert_eq!(read("\r\n"), read("\n"), "{}", format.name());
            prop_assert_eq!(read("\r"), read("\n"), "{}", format.name());
        }
    }
}
