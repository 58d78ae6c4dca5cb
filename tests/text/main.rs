//! Tests of the readers, as texts and the words that they give.

mod properties;

use spelt::text::{Block, Format, Word, read_block};

/// The end of each block, with its words and their spellings.
type Blocks = Vec<(usize, Vec<(Word, String)>)>;

fn blocks_from(format: Format, text: &str, mut start: usize) -> Blocks {
    let (mut blocks, mut block) = (Vec::new(), Block::default());
    while start < text.len() {
        let end = read_block(format, text, start, &mut block);
        assert!(start < end && end <= text.len(), "a block from {start} ends at {end}");
        blocks.push((end, block.words.iter().map(|word| (*word, block.spelling(text, word).to_owned())).collect()));
        start = end;
    }
    blocks
}

fn words(format: Format, text: &str) -> Vec<(Word, String)> {
    blocks_from(format, text, 0).into_iter().flat_map(|(_, words)| words).collect()
}
