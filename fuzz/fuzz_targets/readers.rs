//! Any text in any format gives ordered words on character boundaries. The first byte chooses the format.
#![no_main]

use spelt::internals::text::{
    Blocks, Format, decode, file_languages, identifier_around, is_generated_text, keep_dividers,
};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, bytes)) = input.split_first() else { return };
    let Some(decoded) = decode(bytes) else { return };
    let (text, format) = (&*decoded.text, Format::all().nth(usize::from(choice) % Format::all().count()).unwrap());
    is_generated_text(format, text);
    file_languages(format, text);
    let (mut blocks, mut passed) = (Blocks::new(format.with_translations(), text), 0);
    while let Some(block) = blocks.next_block() {
        let (start, end) = (block.range.start, block.range.end);
        assert!(start < end && text.is_char_boundary(end));
        for word in &block.words {
            assert!(passed <= word.range().start && word.range().end <= end && !text[word.range()].is_empty());
            assert!(!block.spelling(text, word).is_empty());
            assert!(text.get(identifier_around(format, text, word.range())).is_some());
            assert!(keep_dividers(text, word.range(), "x").ends_with('x'));
            passed = word.range().end;
        }
    }
});
