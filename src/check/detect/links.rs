//! Remembers the bigrams that a reader has lately looked up.
//!
//! The model's table is larger than a processor's caches, and a lookup reads three places in it. This reads one in a
//! table that fits, and sends the misses to the model together, so that their slow reads overlap.

use crate::model::ngrams::{TOKEN_BITS, key};
use crate::model::{Link, Ngrams, Token};

/// 256 KiB of cells.
const CELL_BITS: u32 = 15;
/// A cell is a bigram's key, then as many of the ratio's high bits as are left room for, then whether it was seen.
const VALUE_BITS: u32 = u64::BITS - (2 * TOKEN_BITS + 1);

#[derive(Default)]
pub(crate) struct LinkCache {
    /// Empty until it is needed.
    cells: Vec<u64>,
    missed: Vec<(usize, [Token; 2])>,
}

impl LinkCache {
    /// Replaces `links` with those of the pairs. A ratio is cut to eleven binary places, whether it was known or not.
    pub fn resolve(&mut self, ngrams: &Ngrams, pairs: &[[Token; 2]], links: &mut Vec<Link>) {
        if self.cells.is_empty() {
            self.cells = vec![0; 1 << CELL_BITS];
        }
        let (cells, mut misses) = (&mut self.cells[..1 << CELL_BITS], 0);
        let place = |key: u64| (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - CELL_BITS)) as usize;
        if self.missed.len() < pairs.len() {
            self.missed.resize(pairs.len(), Default::default());
        }
        links.clear();
        // No branch depends on a hit, which cannot be predicted.
        links.extend(pairs.iter().enumerate().map(|(at, &pair)| {
            let cell = cells[place(key(pair))];
            self.missed[misses] = (at, pair);
            misses += usize::from(cell >> VALUE_BITS != key(pair));
            unpack(cell)
        }));
        self.missed[..misses].iter().for_each(|&(_, pair)| ngrams.prefetch(pair));
        for &(at, pair) in &self.missed[..misses] {
            let Link { ratio, seen } = ngrams.pair(pair[0], pair[1]);
            let value = (ratio.to_bits() >> (u32::BITS - VALUE_BITS) & !1) | u32::from(seen);
            let cell = key(pair) << VALUE_BITS | u64::from(value);
            (cells[place(key(pair))], links[at]) = (cell, unpack(cell));
        }
    }
}

#[inline]
fn unpack(cell: u64) -> Link {
    Link { ratio: f32::from_bits((cell as u32 & !1) << (u32::BITS - VALUE_BITS)), seen: cell & 1 == 1 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Model;

    #[test]
    fn a_link_is_the_same_whether_or_not_it_was_remembered() {
        let (ngrams, mut cache) = (&Model::english().ngrams, LinkCache::default());
        // More than there are cells, so that some replace others.
        let pairs: Vec<_> = (0..50_000).map(|at| [Token(at % 7), Token(at * 3)]).collect();
        let [mut first, mut second] = Default::default();
        cache.resolve(ngrams, &pairs, &mut first);
        cache.resolve(ngrams, &pairs, &mut second);
        assert!(first.iter().any(|link| link.seen));
        for ((&[a, b], first), second) in pairs.iter().zip(first).zip(second) {
            let exact = ngrams.pair(a, b);
            assert_eq!((first.ratio, first.seen, second.seen), (second.ratio, exact.seen, exact.seen));
            assert!((first.ratio - exact.ratio).abs() < 0.01, "{first:?} for {exact:?}");
        }
    }
}
