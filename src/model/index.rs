//! Finds the words within a few edits of a spelling: insert, delete, replace, or swap two neighbours.
//!
//! A bit-parallel automaton walks the word graph. Either the start or the end of a spelling holds at most
//! half of its edits, so two narrow walks, one over the reversed words, replace one wide one.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::file::{Sections, Tag, u32_bytes};
use super::graph::{Graph, MAX_LETTERS, Prefix};

const ALPHABET: Tag = *b"ABET";
const FORWARD: Tag = *b"FORW";
const RANKS: Tag = *b"RANK";
const BACKWARD: Tag = *b"BACK";

/// The furthest that a search goes.
pub const MAX_DISTANCE: usize = 4;
/// No real vocabulary comes near this; it keeps a crafted graph from running for ever.
const MAX_STEPS: usize = 2_000_000;

/// A sorted list of words that can be searched by edit distance.
#[derive(Clone)]
pub struct Index {
    /// Sorted. A letter's symbol is its position plus one; zero stands for any other letter.
    alphabet: Vec<char>,
    ascii: [u8; 128],
    forward: Graph,
    backward: Graph,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Near {
    pub rank: u32,
    pub distance: u8,
}

impl Default for Index {
    fn default() -> Self {
        Self::new(Vec::new(), Graph::default(), Graph::default())
    }
}

impl Index {
    fn new(alphabet: Vec<char>, forward: Graph, backward: Graph) -> Self {
        let ascii = std::array::from_fn(|code| symbol_in(&alphabet, char::from(code as u8)));
        Self { alphabet, ascii, forward, backward }
    }

    /// Leaves out words of over 48 letters, and those with a letter outside the commonest 255.
    /// `None` if the words are too many for the format: a few million.
    pub fn build(words: &[impl AsRef<str>]) -> Option<Self> {
        let mut uses: HashMap<char, usize> = HashMap::default();
        words.iter().flat_map(|word| word.as_ref().chars()).for_each(|letter| *uses.entry(letter).or_default() += 1);
        let mut alphabet: Vec<char> = uses.keys().copied().collect();
        alphabet.sort_unstable_by_key(|letter| (Reverse(uses[letter]), *letter));
        alphabet.truncate(255);
        alphabet.sort_unstable();
        let mut index = Self::new(alphabet, Graph::default(), Graph::default());

        let mut spelled: Vec<Vec<u8>> = words.iter().map(|word| index.symbols(word.as_ref()).collect()).collect();
        spelled.retain(|word| (1..=MAX_LETTERS).contains(&word.len()) && !word.contains(&0));
        spelled.sort_unstable();
        spelled.dedup();
        index.forward = Graph::build(&spelled)?;
        spelled.iter_mut().for_each(|word| word.reverse());
        spelled.sort_unstable();
        index.backward = Graph::build(&spelled)?;
        Some(index)
    }

    pub(super) fn open(sections: &Sections) -> Self {
        let letters = sections.get(ALPHABET);
        let count = (letters.bytes().len() / 4).min(255);
        Self::new(
            (0..count).map(|at| char::from_u32(letters.u32(at)).unwrap_or_default()).collect(),
            Graph { edges: sections.get(FORWARD), ranks: sections.get(RANKS) },
            Graph { edges: sections.get(BACKWARD), ..Graph::default() },
        )
    }

    pub(super) fn save(&self, sections: &mut Sections) {
        sections.insert(ALPHABET, u32_bytes(self.alphabet.iter().map(|&letter| letter.into())));
        sections.insert(FORWARD, self.forward.edges.bytes().to_vec());
        sections.insert(RANKS, self.forward.ranks.bytes().to_vec());
        sections.insert(BACKWARD, self.backward.edges.bytes().to_vec());
    }

    #[inline]
    fn symbols(&self, word: &str) -> impl Iterator<Item = u8> {
        word.chars().map(|c| self.ascii.get(c as usize).copied().unwrap_or_else(|| symbol_in(&self.alphabet, c)))
    }

    /// Whether most of the word's letters occur in the indexed words.
    pub fn shares_script(&self, word: &str) -> bool {
        self.symbols(word).map(|symbol| if symbol == 0 { -1 } else { 1 }).sum::<i32>() > 0
    }

    /// The word's position in sorted order.
    pub fn rank(&self, word: &str) -> Option<u32> {
        self.forward.rank(self.symbols(word))
    }

    /// `None` if no word starts so.
    pub fn prefix(&self, start: &str) -> Option<Prefix> {
        self.follow(self.forward.start(), start)
    }

    /// A prefix with more letters after it.
    #[inline]
    pub fn follow(&self, prefix: Prefix, letters: &str) -> Option<Prefix> {
        self.forward.follow(prefix, self.symbols(letters))
    }

    /// The letters that follow a prefix in some word.
    pub fn next_letters(&self, prefix: Prefix) -> impl Iterator<Item = char> {
        self.forward.next_symbols(prefix).filter_map(|symbol| self.letter(symbol))
    }

    fn letter(&self, symbol: u8) -> Option<char> {
        self.alphabet.get(usize::from(symbol).wrapping_sub(1)).copied()
    }

    pub fn word(&self, rank: u32) -> String {
        self.forward.word(rank).into_iter().filter_map(|symbol| self.letter(symbol)).collect()
    }

    /// Every word within `distance` edits (at most [`MAX_DISTANCE`]), in sorted order.
    pub fn near(&self, word: &str, distance: usize) -> Vec<Near> {
        let symbols: Vec<u8> = self.symbols(word).collect();
        let mut found = Vec::new();
        match distance {
            _ if symbols.len() > MAX_LETTERS + MAX_DISTANCE => {}
            0 => found.extend(self.forward.rank(symbols).map(|rank| Near { rank, distance: 0 })),
            1 => self.search::<2>(symbols, &mut found),
            2 => self.search::<3>(symbols, &mut found),
            3 => self.search::<4>(symbols, &mut found),
            _ => self.search::<{ MAX_DISTANCE + 1 }>(symbols, &mut found),
        }
        found.sort_unstable();
        found.dedup_by_key(|near| near.rank);
        found
    }

    fn search<const ROWS: usize>(&self, mut symbols: Vec<u8>, found: &mut Vec<Near>) {
        let (length, distance) = (symbols.len(), ROWS - 1);
        let (early, late) = (distance / 2, (distance - 1) / 2);
        // The walk that allows more edits gets the longer guarded part.
        let split = if early > late { length * 2 / 3 } else { length.div_ceil(2) };
        Walk::<ROWS, _>::run(&self.forward, &symbols, split, early, |word, distance| {
            found.extend(self.forward.rank(word.iter().copied()).map(|rank| Near { rank, distance }));
        });
        symbols.reverse();
        Walk::<ROWS, _>::run(&self.backward, &symbols, length + 1 - split, late, |word, distance| {
            found.extend(self.forward.rank(word.iter().rev().copied()).map(|rank| Near { rank, distance }));
        });
    }
}

fn symbol_in(alphabet: &[char], letter: char) -> u8 {
    alphabet.binary_search(&letter).map_or(0, |at| at as u8 + 1)
}

/// Bit `i` of row `e` says that the path so far matches the first `i` letters with at most `e` edits.
#[derive(Clone, Copy)]
struct State<const ROWS: usize> {
    matched: [u64; ROWS],
    /// Matches that the next letter completes if it is the first of a swapped pair.
    swapping: [u64; ROWS],
}

impl<const ROWS: usize> State<ROWS> {
    /// `places` has bit `i` set where the `i`th letter of the spelling is the letter taken.
    #[inline]
    fn step(&self, places: u64, allowed: &[u64; ROWS]) -> Self {
        let mut next = Self { matched: [0; ROWS], swapping: [0; ROWS] };
        next.matched[0] = self.matched[0] << 1 & places;
        for (row, allowed) in allowed.iter().enumerate().skip(1) {
            let fewer = self.matched[row - 1];
            let edited = fewer | fewer << 1 | next.matched[row - 1] << 1 | self.swapping[row] & places << 1;
            next.matched[row] = (self.matched[row] << 1 & places | edited) & allowed | next.matched[row - 1];
            next.swapping[row] = fewer << 2 & places & allowed | next.swapping[row - 1];
        }
        next
    }

    #[inline]
    fn is_alive(&self) -> bool {
        self.matched[ROWS - 1] | self.swapping[ROWS - 1] != 0
    }
}

struct Walk<'a, const ROWS: usize, Visit> {
    graph: &'a Graph,
    places: [u64; 256],
    allowed: [u64; ROWS],
    whole: u64,
    path: [u8; MAX_LETTERS],
    steps: usize,
    visit: Visit,
}

impl<'a, const ROWS: usize, Visit: FnMut(&[u8], u8)> Walk<'a, ROWS, Visit> {
    /// Visits the words that match with at most `guarded_edits` until `guarded` letters are behind.
    fn run(graph: &'a Graph, spelling: &[u8], guarded: usize, guarded_edits: usize, visit: Visit) {
        let mut places = [0; 256];
        for (at, &symbol) in spelling.iter().enumerate() {
            places[usize::from(symbol)] |= 2 << at;
        }
        let whole = 1_u64 << spelling.len();
        let all = whole | (whole - 1);
        let allowed: [u64; ROWS] =
            std::array::from_fn(|row| if row > guarded_edits { all & !0 << guarded } else { all });
        let mut start = State { matched: [1; ROWS], swapping: [0; ROWS] };
        for (row, allowed) in allowed.iter().enumerate().skip(1) {
            start.matched[row] = start.matched[row - 1] | start.matched[row - 1] << 1 & allowed;
        }
        Self { graph, places, allowed, whole, path: [0; MAX_LETTERS], steps: 0, visit }.descend(
            graph.root(),
            0,
            &start,
        );
    }

    fn descend(&mut self, node: usize, depth: usize, state: &State<ROWS>) {
        self.steps += 1;
        if depth == MAX_LETTERS || self.steps > MAX_STEPS {
            return;
        }
        // Most letters match nowhere useful, and all of those lead to the same state.
        let unmatched = state.step(0, &self.allowed);
        let useful = state.matched[ROWS - 1] << 1 | state.matched[ROWS - 2] << 2 | state.swapping[ROWS - 1] >> 1;
        // So where that state is dead, only useful letters are worth a look.
        let takes_any = unmatched.is_alive();
        for (_, edge) in self.graph.edges_of(node) {
            let places = self.places[usize::from(edge.symbol())];
            if places & useful == 0 && !takes_any {
                continue;
            }
            let next = if places & useful == 0 { unmatched } else { state.step(places, &self.allowed) };
            if !next.is_alive() {
                continue;
            }
            self.path[depth] = edge.symbol();
            if edge.ends_word()
                && let Some(edits) = next.matched.iter().position(|row| row & self.whole != 0)
            {
                (self.visit)(&self.path[..=depth], edits as u8);
            }
            if edge.target() != 0 {
                self.descend(edge.target(), depth + 1, &next);
            }
        }
    }
}
