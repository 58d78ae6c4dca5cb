//! The languages that a text declares.

use std::path::Path;

use spelt::internals::text::{Blocks, Declared, Format, file_languages};

fn format(file: &str, text: &str) -> Format {
    Format::choose(None, Some(Path::new(file)), text)
}

/// Each word that has a declared language, with its tag.
fn tagged(file: &str, text: &str) -> String {
    let (mut blocks, mut found) = (Blocks::new(format(file, text).with_translations(), text), Vec::new());
    while let Some(block) = blocks.next_block() {
        for word in &block.words {
            match block
                .languages
                .iter()
                .rfind(|span| span.range.contains(&word.range().start))
                .map(|span| &span.language)
            {
                Some(Declared::Tag(tag)) => found.push(format!("{}:{tag}", block.spelling(text, word))),
                Some(Declared::Translation) => found.push(format!("{}:*", block.spelling(text, word))),
                None => {}
            }
        }
    }
    found.join(" ")
}

#[test]
fn an_element_keeps_its_language_to_its_end() {
    let text = "one <div lang=\"de\">zwei <div>drei</div>\n\n<i xml:lang='fr_CA'>quatre</i> sechs</div> seven";
    assert_eq!(tagged("a.html", text), "zwei:de drei:de quatre:fr-CA sechs:de");
    assert_eq!(tagged("a.md", "One <span lang=\"de\">zwei</span> three"), "zwei:de");
    assert_eq!(tagged("a.vue", "<script lang=\"ts\">// one\n</script>"), "");
}

#[test]
fn latex_names_its_languages() {
    let text = "one \\foreignlanguage{ngerman}{zwei} \\textfrench{trois} four\n\
        \\begin{otherlanguage*}{spanish}\n\ncinco\n\n\\end{otherlanguage*} six";
    assert_eq!(tagged("a.tex", text), "zwei:de trois:fr cinco:es");
}

#[test]
fn translations_are_marked() {
    assert_eq!(tagged("a.po", "msgid \"one\"\nmsgstr \"eins\"\n"), "eins:*");
    assert_eq!(tagged("a.xlf", "<source>one</source><target state=\"new\">eins</target>"), "eins:*");
}

#[test]
fn a_file_declares_its_languages_at_its_top() {
    let cases = [
        ("a.html", "<!DOCTYPE html>\n<html lang=\"de\"><p lang=\"fr\">", Some("de"), None),
        ("a.html", "<html lang=\"{{ lang }}\">", None, None),
        ("a.md", "---\ntitle: Un\nlang: fr\n---\n", Some("fr"), None),
        ("a.tex", "% \\usepackage[french]{babel}\n\\usepackage[english,ngerman]{babel}", Some("de"), None),
        ("a.arb", "{\"@@locale\": \"pt_BR\"}", Some("pt-BR"), None),
        ("a.po", "msgstr \"\"\n\"Language: cs\\n\"", None, Some("cs")),
        ("a.xlf", "<xliff srcLang=\"en\" trgLang=\"ja\">", Some("en"), Some("ja")),
    ];
    for (file, text, main, translation) in cases {
        let found = file_languages(format(file, text), text);
        assert_eq!((found.main.as_deref(), found.translation.as_deref()), (main, translation), "{text}");
    }
}
