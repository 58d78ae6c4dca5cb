//! A read-only map that stores no keys: a binary fuse filter whose cells hold a fingerprint and a value.
//!
//! It costs about 1.13 cells an entry and three reads a lookup. An absent key gets a false answer once in
//! 4,096 lookups with [`Narrow`] cells, and once in 16 million with [`Wide`] ones.

use super::file::{Column, u32_bytes};

/// Two bytes a cell; values are below 16.
pub(crate) type Narrow = Table<2, 4>;
/// Four bytes a cell; values are below 256.
pub(crate) type Wide = Table<4, 8>;

/// Scrambles a number. Models depend on it, so it never changes.
#[inline]
pub(crate) fn mix(number: u64) -> u64 {
    let product = u128::from(number ^ 0x2d35_8dcc_aa6c_78a5) * 0x9e37_79b9_7f4a_7c15;
    ((product >> 64) as u64 ^ product as u64).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

/// The key of a string. Models depend on it, so it never changes.
pub(crate) fn key_of(bytes: &[u8]) -> u64 {
    bytes.chunks(8).fold(bytes.len() as u64, |key, chunk| {
        mix(mix(key) ^ chunk.iter().rev().fold(0, |packed, &byte| packed << 8 | u64::from(byte)))
    })
}

#[derive(Clone, Copy)]
struct Layout {
    seed: u32,
    segment_length: u32,
    segments: u32,
}

impl Layout {
    const BYTES: usize = 12;

    /// The sizes of Graf and Lemire's paper, with more room after each few failed attempts.
    fn for_entries(entries: usize, attempt: u32) -> Self {
        let entries = entries.max(2) as f64;
        let segment_length = 1 << ((entries.ln() / 3.33_f64.ln() + 2.25) as u32).min(18);
        let room = (0.875 + 0.25 * 1e6_f64.ln() / entries.ln()).max(1.125) + 0.01 * f64::from(attempt / 4);
        let segments = ((entries * room) as u32).div_ceil(segment_length).max(3) - 2;
        Self { seed: attempt, segment_length, segments }
    }

    fn cells(self) -> usize {
        (self.segments as usize + 2) * self.segment_length as usize
    }

    #[inline]
    fn hash(self, key: u64) -> u64 {
        mix(key.wrapping_add(u64::from(self.seed).wrapping_mul(0xa076_1d64_78bd_642f)))
    }

    #[inline]
    fn places(self, hash: u64) -> [usize; 3] {
        let length = u64::from(self.segment_length);
        let first = ((u128::from(hash) * u128::from(u64::from(self.segments) * length)) >> 64) as u64;
        let within = length.wrapping_sub(1);
        let second = first.wrapping_add(length) ^ (hash >> 18 & within);
        let third = first.wrapping_add(2 * length) ^ (hash & within);
        [first as usize, second as usize, third as usize]
    }
}

#[derive(Clone)]
pub(crate) struct Table<const CELL_BYTES: usize, const VALUE_BITS: u32> {
    layout: Layout,
    cells: Column,
}

impl<const CELL_BYTES: usize, const VALUE_BITS: u32> Table<CELL_BYTES, VALUE_BITS> {
    pub fn open(section: &Column) -> Self {
        let layout = Layout { seed: section.u32(0), segment_length: section.u32(1), segments: section.u32(2) };
        Self { layout, cells: section.skip(Layout::BYTES) }
    }

    /// Never zero, so that an empty table holds nothing.
    #[inline]
    fn fingerprint(hash: u64) -> u32 {
        ((hash.wrapping_mul(0xe703_7ed1_a0b4_28db) >> (64 - 8 * CELL_BYTES as u32 + VALUE_BITS)) as u32).max(1)
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<u8> {
        let (value, is_present) = self.probe(key);
        is_present.then_some(value)
    }

    /// A value, and whether it means anything. There is no branch on what is read.
    #[inline]
    pub fn probe(&self, key: u64) -> (u8, bool) {
        let hash = self.layout.hash(key);
        let read = |place| if CELL_BYTES == 2 { u32::from(self.cells.u16(place)) } else { self.cells.u32(place) };
        let [first, second, third] = self.layout.places(hash);
        let cell = read(first) ^ read(second) ^ read(third);
        ((cell & ((1 << VALUE_BITS) - 1)) as u8, cell >> VALUE_BITS == Self::fingerprint(hash))
    }

    /// Of entries with one key, the least value is kept.
    pub fn build(mut entries: Vec<(u64, u8)>) -> Vec<u8> {
        entries.sort_unstable();
        entries.dedup_by_key(|entry| entry.0);
        if entries.is_empty() {
            return Vec::new();
        }
        let mut attempt = 0;
        let (layout, order) = loop {
            let layout = Layout::for_entries(entries.len(), attempt);
            match peel(layout, &entries) {
                Some(order) => break (layout, order),
                None => attempt += 1,
            }
        };
        let mut cells = vec![0_u32; layout.cells()];
        for &(entry, own_place) in order.iter().rev() {
            let (key, value) = entries[entry as usize];
            let hash = layout.hash(key);
            let wanted = Self::fingerprint(hash) << VALUE_BITS | u32::from(value);
            cells[own_place as usize] = layout.places(hash).iter().fold(wanted, |cell, &place| cell ^ cells[place]);
        }
        let mut section = u32_bytes([layout.seed, layout.segment_length, layout.segments]);
        section.extend(cells.iter().flat_map(|cell| cell.to_le_bytes().into_iter().take(CELL_BYTES)));
        section
    }
}

/// Orders the entries so that each has a cell that no later one uses.
fn peel(layout: Layout, entries: &[(u64, u8)]) -> Option<Vec<(u32, u32)>> {
    // For each cell: how many entries use it, and the exclusive or of their indexes.
    let mut users = vec![(0_u32, 0_u32); layout.cells()];
    for (index, entry) in entries.iter().enumerate() {
        for place in layout.places(layout.hash(entry.0)) {
            users[place] = (users[place].0 + 1, users[place].1 ^ index as u32);
        }
    }
    let mut lone: Vec<usize> = (0..users.len()).filter(|&place| users[place].0 == 1).collect();
    let mut order = Vec::with_capacity(entries.len());
    while let Some(own_place) = lone.pop() {
        let (1, index) = users[own_place] else { continue };
        order.push((index, own_place as u32));
        for place in layout.places(layout.hash(entries[index as usize].0)) {
            users[place] = (users[place].0 - 1, users[place].1 ^ index);
            if users[place].0 == 1 {
                lone.push(place);
            }
        }
    }
    (order.len() == entries.len()).then_some(order)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_back_every_value_and_rarely_invents_one() {
        for size in [0, 1, 2, 7, 100, 20_000] {
            let table = Narrow::open(&Narrow::build((0..size).map(|key| (key, (key % 16) as u8)).collect()).into());
            assert!((0..size).all(|key| table.get(key) == Some((key % 16) as u8)));
            let invented = (size..size + 100_000).filter(|&key| table.get(key).is_some()).count();
            assert!(invented < 60, "{invented} false answers from {size} entries");
        }
    }
}
