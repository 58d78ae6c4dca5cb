//! Bigrams and trigrams, each stored as how much more often it occurs than its parts predict.
//!
//! So `P(c | a b) = P(c) × pair(b, c) × triple(a, b, c)`, and the checker is free to adapt `P(c)` to the text.
//! An n-gram that is not stored was seen about once or never, which says more the more it was expected.

use super::file::{Column, Sections, Tag, float_bytes};
use super::table::Narrow;
use super::vocabulary::{Token, byte_log, log_byte};

const TABLE: Tag = *b"GRAM";
const TOTALS: Tag = *b"GTOT";
const COUNTS: Tag = *b"GCNT";
const NOVEL_AFTER: Tag = *b"GAFT";
const NOVEL_BEFORE: Tag = *b"GBEF";

const PAIR_LEVELS: [f32; 16] = [-7.0, -5.0, -3.5, -2.4, -1.5, -0.7, 0.0, 0.7, 1.4, 2.1, 2.9, 3.8, 4.8, 6.0, 7.5, 9.5];
const TRIPLE_LEVELS: [f32; 16] =
    [-5.0, -3.6, -2.6, -1.8, -1.2, -0.7, -0.25, 0.2, 0.65, 1.1, 1.7, 2.4, 3.2, 4.2, 5.4, 7.0];
/// The log of the share of its expected count that an unseen trigram keeps.
const UNSEEN_TRIPLE: f32 = -0.4;
/// The log of the highest count that a trigram is taken to have if it is not stored.
const UNSEEN_TRIPLE_COUNT: f32 = 0.8;

/// Bits for each token in an n-gram's key.
pub(crate) const TOKEN_BITS: u32 = 21;

/// How well one token follows another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Link {
    /// `ln P(b | a) − ln P(b)`.
    pub ratio: f32,
    pub seen: bool,
}

/// How often a token occurs, and how often beside a token that it has hardly met. All are logarithms.
#[derive(Clone, Copy, Default)]
pub(crate) struct Marginal {
    pub count: f32,
    pub novel_after: f32,
    pub novel_before: f32,
}

#[derive(Clone)]
pub struct Ngrams {
    table: Narrow,
    total: f32,
    novelty: f32,
    counts: Column,
    novel_after: Column,
    novel_before: Column,
}

impl Ngrams {
    pub(crate) fn open(sections: &Sections) -> Self {
        let totals = sections.get(TOTALS);
        Self {
            table: Narrow::open(&sections.get(TABLE)),
            total: f32::from_bits(totals.u32(0)),
            novelty: f32::from_bits(totals.u32(1)),
            counts: sections.get(COUNTS),
            novel_after: sections.get(NOVEL_AFTER),
            novel_before: sections.get(NOVEL_BEFORE),
        }
    }

    /// `total` is the log of the number of bigrams, and `novelty` the log of the share that are novel.
    pub(crate) fn save_marginals(sections: &mut Sections, marginals: &[Marginal], total: f32, novelty: f32) {
        // Coarse steps compress better.
        let coarse = |logarithm: f32| log_byte((-logarithm * 4.0).round() / 4.0);
        sections.insert(TOTALS, float_bytes([total, novelty]));
        sections.insert(COUNTS, marginals.iter().map(|token| log_byte(token.count)).collect());
        sections.insert(NOVEL_AFTER, marginals.iter().map(|token| coarse(token.novel_after)).collect());
        sections.insert(NOVEL_BEFORE, marginals.iter().map(|token| coarse(token.novel_before)).collect());
    }

    /// Each n-gram is a [`key`] and a log ratio.
    pub(crate) fn save(sections: &mut Sections, pairs: &[(u64, f32)], triples: &[(u64, f32)]) {
        let level = |levels: &[f32; 16], ratio: f32| levels.windows(2).filter(|w| w[0] + w[1] < 2.0 * ratio).count();
        let pairs = pairs.iter().map(|&(key, ratio)| (key, level(&PAIR_LEVELS, ratio) as u8));
        let triples = triples.iter().map(|&(key, ratio)| (key, level(&TRIPLE_LEVELS, ratio) as u8));
        sections.insert(TABLE, Narrow::build(pairs.chain(triples).collect()));
    }

    /// The log of the token's count.
    #[inline]
    pub fn count(&self, token: Token) -> f32 {
        byte_log(self.counts.u8(token.row()))
    }

    /// Reads what [`Self::pair`] would in the table, to have it at hand. Many such reads can be under way at once.
    #[inline(always)]
    pub(crate) fn prefetch(&self, pair: [Token; 2]) {
        std::hint::black_box(self.table.probe(key(pair)).0);
    }

    /// There is no branch on what the table holds, so the slow reads for several pairs overlap.
    #[inline(always)]
    pub fn pair(&self, a: Token, b: Token) -> Link {
        let (level, seen) = self.table.probe(key([a, b]));
        let [stored, unseen] = [PAIR_LEVELS[usize::from(level & 15)], self.unseen_pair(a, b)].map(f32::to_bits);
        Link { ratio: f32::from_bits(std::hint::select_unpredictable(seen, stored, unseen)), seen }
    }

    /// The log of the count that the bigram would have if its tokens were independent.
    #[inline]
    pub(crate) fn expected_pair(&self, a: Token, b: Token) -> f32 {
        self.count(a) + self.count(b) - self.total
    }

    #[inline]
    pub(crate) fn unseen_pair(&self, a: Token, b: Token) -> f32 {
        let novel = -byte_log(self.novel_after.u8(a.row())) - byte_log(self.novel_before.u8(b.row())) - self.novelty;
        novel.min(-self.expected_pair(a, b)).min(0.0)
    }

    /// `ln P(c | a b) − ln P(c | b)`, given the links from `a` to `b` and from `b` to `c`.
    pub fn triple(&self, tokens: [Token; 3], links: [Link; 2]) -> Link {
        if !(links[0].seen && links[1].seen) || tokens[1] == Token::EDGE {
            return Link::default();
        }
        match self.table.get(key(tokens)) {
            Some(level) => Link { ratio: TRIPLE_LEVELS[usize::from(level & 15)], seen: true },
            None => Link { ratio: Self::unseen_triple(self.expected_triple(tokens, links)), seen: false },
        }
    }

    /// The log of the count that the trigram's two bigrams predict.
    pub(crate) fn expected_triple(&self, [a, b, c]: [Token; 3], links: [Link; 2]) -> f32 {
        self.expected_pair(a, b) + self.count(c) - self.total + links[0].ratio + links[1].ratio
    }

    pub(crate) fn unseen_triple(expected: f32) -> f32 {
        UNSEEN_TRIPLE.min(UNSEEN_TRIPLE_COUNT - expected)
    }
}

/// Packs a bigram or trigram behind a leading one, so that the two kinds never collide.
#[inline]
pub(crate) fn key<const N: usize>(tokens: [Token; N]) -> u64 {
    tokens.iter().fold(1, |key, token| key << TOKEN_BITS | token.row() as u64)
}

pub(crate) fn tokens_of<const N: usize>(key: u64) -> [Token; N] {
    std::array::from_fn(|at| Token((key >> (TOKEN_BITS * (N - 1 - at) as u32)) as u32 & ((1 << TOKEN_BITS) - 1)))
}
