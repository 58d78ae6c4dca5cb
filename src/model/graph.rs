//! A set of words as a minimal acyclic automaton, which also numbers them in sorted order.

use foldhash::HashMap;

use super::file::{Column, u32_bytes};

/// The longest word that a graph holds or a search takes, in letters.
pub(crate) const MAX_LETTERS: usize = 48;
const MAX_EDGES: usize = 1 << 22;

/// A node is a run of edges. Each packs a symbol, two flags and the first edge of its target.
#[derive(Clone, Copy)]
pub(super) struct Edge(u32);

impl Edge {
    const LAST: u32 = 1 << 8;
    const ENDS_WORD: u32 = 1 << 9;

    #[inline]
    pub fn symbol(self) -> u8 {
        self.0 as u8
    }

    #[inline]
    pub fn ends_word(self) -> bool {
        self.0 & Self::ENDS_WORD != 0
    }

    /// Zero where no word goes on.
    #[inline]
    pub fn target(self) -> usize {
        (self.0 >> 10) as usize
    }
}

/// The start of some words, from which a lookup can go on.
#[derive(Clone, Copy)]
pub struct Prefix {
    node: u32,
    rank: u32,
    is_word: bool,
}

impl Prefix {
    /// Its position in sorted order, if it is a whole word.
    pub fn rank(self) -> Option<u32> {
        self.is_word.then_some(self.rank)
    }

    /// Whether some longer word starts so.
    pub fn continues(self) -> bool {
        self.node != 0
    }
}

#[derive(Clone, Default)]
pub(super) struct Graph {
    /// The first entry is not an edge: it gives the root.
    pub edges: Column,
    /// For each edge, how many words pass through the earlier edges of its node.
    pub ranks: Column,
}

impl Graph {
    pub fn root(&self) -> usize {
        self.edges.u32(0) as usize
    }

    /// The edges of a node, with their indexes.
    #[inline]
    pub fn edges_of(&self, node: usize) -> impl Iterator<Item = (usize, Edge)> {
        let edges = self.edges.bytes().as_chunks().0;
        let (mut index, mut end) = (node, if node == 0 { 0 } else { edges.len().min(node + 255) });
        std::iter::from_fn(move || {
            let edge = Edge(u32::from_le_bytes(*edges[..end].get(index)?));
            index += 1;
            if edge.0 & Edge::LAST != 0 {
                end = 0;
            }
            Some((index - 1, edge))
        })
    }

    /// Where every word starts.
    pub fn start(&self) -> Prefix {
        Prefix { node: self.root() as u32, rank: 0, is_word: false }
    }

    /// `None` if no word goes on so.
    #[inline]
    pub fn follow(&self, from: Prefix, symbols: impl IntoIterator<Item = u8>) -> Option<Prefix> {
        symbols.into_iter().try_fold(from, |Prefix { node, rank, is_word }, symbol| {
            let (index, edge) = self.edges_of(node as usize).find(|(_, edge)| edge.symbol() == symbol)?;
            let rank = rank.wrapping_add(u32::from(is_word)).wrapping_add(self.ranks.u32(index));
            Some(Prefix { node: edge.target() as u32, rank, is_word: edge.ends_word() })
        })
    }

    pub fn next_symbols(&self, prefix: Prefix) -> impl Iterator<Item = u8> {
        self.edges_of(prefix.node as usize).map(|(_, edge)| edge.symbol())
    }

    pub fn rank(&self, word: impl IntoIterator<Item = u8>) -> Option<u32> {
        self.follow(self.start(), word)?.rank()
    }

    pub fn word(&self, mut rank: u32) -> Vec<u8> {
        let (mut node, mut word) = (self.root(), Vec::new());
        while word.len() < MAX_LETTERS
            && let Some((index, edge)) = self.edges_of(node).take_while(|&(at, _)| self.ranks.u32(at) <= rank).last()
        {
            word.push(edge.symbol());
            rank -= self.ranks.u32(index);
            if edge.ends_word() && rank == 0 {
                break;
            }
            rank -= u32::from(edge.ends_word());
            node = edge.target();
        }
        word
    }

    /// `words` are sorted, distinct and not empty. `None` if they need more edges than the format has.
    pub fn build(words: &[Vec<u8>]) -> Option<Self> {
        let mut builder = Builder { edges: vec![0], ranks: vec![0], nodes: HashMap::default() };
        builder.edges[0] = builder.node(words, 0);
        (builder.edges.len() <= MAX_EDGES)
            .then(|| Self { edges: u32_bytes(builder.edges).into(), ranks: u32_bytes(builder.ranks).into() })
    }
}

struct Builder {
    edges: Vec<u32>,
    ranks: Vec<u32>,
    nodes: HashMap<Vec<u32>, u32>,
}

impl Builder {
    /// `words` share their first `depth` symbols, and are all longer than that.
    fn node(&mut self, words: &[Vec<u8>], depth: usize) -> u32 {
        let (mut edges, mut ranks, mut passed) = (Vec::new(), Vec::new(), 0);
        for group in words.chunk_by(|a, b| a[depth] == b[depth]) {
            let ends_word = group[0].len() == depth + 1;
            let target = self.node(&group[usize::from(ends_word)..], depth + 1);
            edges.push(target << 10 | (u32::from(ends_word) * Edge::ENDS_WORD) | u32::from(group[0][depth]));
            ranks.push(passed);
            passed += group.len() as u32;
        }
        let Some(last) = edges.last_mut() else { return 0 };
        *last |= Edge::LAST;
        *self.nodes.entry(edges).or_insert_with_key(|edges| {
            self.edges.extend(edges);
            self.ranks.extend(ranks);
            (self.edges.len() - edges.len()) as u32
        })
    }
}
