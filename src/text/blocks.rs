//! The loop over a text's blocks.

use super::{Block, Format, read_block};

/// Reads a text block by block, into one buffer.
#[derive(Debug)]
pub struct Blocks<'a> {
    format: Format,
    text: &'a str,
    block: Block,
}

impl<'a> Blocks<'a> {
    /// Starts at the top of `text`.
    pub fn new(format: Format, text: &'a str) -> Self {
        Self::starting_at(format, text, 0)
    }

    /// Starts at 0 or at the end of a block of `text`.
    pub fn starting_at(format: Format, text: &'a str, start: usize) -> Self {
        let mut block = Block::default();
        block.range = start..start;
        Self { format, text, block }
    }

    /// The next block; `None` at the end of the text.
    pub fn next_block(&mut self) -> Option<&Block> {
        let start = self.block.range.end;
        (start < self.text.len()).then(|| {
            read_block(self.format, self.text, start, &mut self.block);
            &self.block
        })
    }
}
