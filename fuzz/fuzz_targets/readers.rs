//! Any text in any format gives ordered words on character boundaries. The first byte chooses the format.
#![no_main]

use spelt::text::{Block, Format, decode, identifier_around, is_generated_text, read_block};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, bytes)) = input.split_first() else { return };
    let Some(decoded) = decode(bytes) else { return };
    let (text, format) = (&*decoded.text, Format::all().nth(usize::from(choice) % Format::all().count()).unwrap());
    is_generated_text(format, text);
    let (mut block, mut start, mut passed) = (Block::default(), 0, 0);
    while start < text.len() {
        let end = read_block(format, text, start, &mut block);
        assert!(start < end && text.is_char_boundary(end));
        for word in &block.words {
            assert!(passed <= word.range().start && word.range().end <= end && !text[word.range()].is_empty());
            assert!(!block.spelling(text, word).is_empty());
            assert!(text.get(identifier_around(format, text, word.range())).is_some());
            passed = word.range().end;
        }
        start = end;
    }
});
