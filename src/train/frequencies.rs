//! Counts words, bigrams and trigrams over the vocabulary, from the corpus and the ARPA files together.

use foldhash::HashMap;
use rayon::prelude::*;

use super::arpa::Arpa;
use super::corpus::{Corpus, place_of};
use crate::check::detect::lexicon::split_clitic;
use crate::model::ngrams::{self, key};
use crate::model::{Confusion, Index, Token};

/// An ARPA file has no counts, so it stands for a text of this many times the words of its bigram list.
const WORDS_PER_ARPA_BIGRAM: f32 = 14.0;

/// How often the corpus has a slip in a word that is easily confused.
const CONFUSION_RATE: f32 = 0.04;

/// N-grams by [`key`], sorted, each with its count.
pub(super) type Counted = Vec<(u64, f32)>;

pub(super) struct Frequencies {
    /// For each token: its count in technical text, in general text, and in the ARPA files.
    pub words: Vec<[f32; 3]>,
    /// The corpus in the vocabulary's tokens.
    pub text: Vec<Token>,
    /// Where in it the technical text ends and the general begins.
    pub general_from: usize,
    pub pairs: Counted,
    pub triples: Counted,
}

impl Frequencies {
    pub fn count(corpus: &Corpus, arpa: &[Arpa], index: &Index, rows: usize) -> Self {
        let mut all = Self {
            words: vec![[0.0; 3]; rows],
            text: Vec::new(),
            general_from: 0,
            pairs: Vec::new(),
            triples: Vec::new(),
        };
        for (register, text) in renumbered(corpus, index).into_iter().enumerate() {
            text[1..].iter().for_each(|token| all.words[token.row()][register] += 1.0);
            all.pairs.extend(tally(text.windows(2).map(|pair| key([pair[0], pair[1]]))));
            let triples = text.windows(3).filter(|triple| triple[1] != Token::EDGE);
            all.triples.extend(tally(triples.map(|triple| key([triple[0], triple[1], triple[2]]))));
            all.general_from = all.text.len();
            all.text.extend(text);
        }
        arpa.iter().for_each(|arpa| all.add_arpa(arpa, index));
        for counted in [&mut all.pairs, &mut all.triples] {
            counted.par_sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
            counted.dedup_by(|later, kept| {
                kept.1 += if later.0 == kept.0 { later.1 } else { 0.0 };
                later.0 == kept.0
            });
        }
        all
    }

    /// A corpus has `it's own` for a share of its `its own`. Takes out what such errors would account for.
    pub fn discount_confusions(&mut self, confusions: &[Vec<Confusion>]) {
        fn discounted<const N: usize>(counted: &Counted, confusions: &[Vec<Confusion>]) -> Counted {
            let count_of =
                |tokens| counted.binary_search_by_key(&key::<N>(tokens), |gram| gram.0).map_or(0.0, |at| counted[at].1);
            let errors_at = |tokens: [Token; N], place: usize| -> f32 {
                let meant = |confusion: &Confusion| {
                    std::array::from_fn(|at| if at == place { confusion.token } else { tokens[at] })
                };
                let attested = confusions[tokens[place].row()].iter().filter(|confusion| confusion.attested);
                attested.map(|confusion| count_of(meant(confusion)) * confusion.slip.exp() * CONFUSION_RATE).sum()
            };
            let errors = |key| (0..N).map(|place| errors_at(ngrams::tokens_of(key), place)).sum::<f32>();
            // The rate is a guess, so a tenth of every count stays.
            let discount = |&(key, count): &(u64, f32)| {
                (key, if count < 2.0 { count } else { (count - errors(key)).max(count / 10.0) })
            };
            counted.par_iter().map(discount).collect()
        }
        self.pairs = discounted::<2>(&self.pairs, confusions);
        self.triples = discounted::<3>(&self.triples, confusions);
    }

    fn add_arpa(&mut self, arpa: &Arpa, index: &Index) {
        let size = WORDS_PER_ARPA_BIGRAM * arpa.pairs.len().max(arpa.words.len()) as f32;
        let edges = arpa.words.iter().find(|(word, _)| word == "</s>").map_or(0.0, |(_, chance)| *chance);
        let words: Vec<(Option<Token>, f32)> = (arpa.words.iter())
            .map(|(word, chance)| match (word.as_str(), tokens_of(index, word)) {
                ("<s>" | "</s>", _) => (Some(Token::EDGE), size * edges),
                (_, (token, clitic)) => (clitic.is_none().then_some(token), size * chance),
            })
            .collect();
        let token = |at: u32| words[at as usize].0;
        // Such models know no punctuation, so half of their sentence ends stand in for pauses.
        let as_pause = |token: Token| if token == Token::EDGE { Token::PAUSE } else { token };
        for &(token, count) in &words {
            let share = if token == Some(Token::EDGE) { 0.25 } else { 0.5 };
            token
                .into_iter()
                .flat_map(|token| [token, as_pause(token)])
                .for_each(|token| self.words[token.row()][2] += share * count);
        }
        fn add<const N: usize>(counted: &mut Counted, tokens: [Token; N], paused: [Token; N], count: f32) {
            if tokens == paused {
                counted.push((key(tokens), count));
            } else {
                counted.extend([(key(tokens), count / 2.0), (key(paused), count / 2.0)]);
            }
        }
        let mut pair_counts = HashMap::default();
        for &([a, b], chance) in &arpa.pairs {
            let count = words[a as usize].1 * chance;
            pair_counts.insert([a, b], count);
            if let (Some(a), Some(b)) = (token(a), token(b)) {
                add(&mut self.pairs, [a, b], [a, b].map(as_pause), count);
            }
        }
        for &([a, b, c], chance) in &arpa.triples {
            if let (Some(count), Some(a), Some(b), Some(c)) = (pair_counts.get(&[a, b]), token(a), token(b), token(c)) {
                add(&mut self.triples, [a, b, c], [a, b, c].map(as_pause), count * chance);
            }
        }
    }
}

/// The text of each register in the vocabulary's tokens, starting with an edge.
pub(super) fn renumbered(corpus: &Corpus, index: &Index) -> [Vec<Token>; 2] {
    let tokens: Vec<_> = corpus.spellings.par_iter().map(|word| tokens_of(index, word)).collect();
    corpus.sentences.each_ref().map(|sentences| {
        let renumbered = sentences.iter().flat_map(|&token| {
            let (word, clitic) = place_of(token).map_or((token, None), |place| tokens[place]);
            std::iter::once(word).chain(clitic)
        });
        std::iter::once(Token::EDGE).chain(renumbered).collect()
    })
}

/// A word's token, and that of its clitic, as the checker will see them.
fn tokens_of(index: &Index, word: &str) -> (Token, Option<Token>) {
    let find = |word| index.rank(word).map(Token::of_rank);
    match (find(word), split_clitic(word)) {
        (None, Some((stem, clitic))) => (find(stem).unwrap_or(Token::OOV), Some(clitic)),
        (token, _) => (token.unwrap_or(Token::OOV), None),
    }
}

fn tally(keys: impl Iterator<Item = u64>) -> Counted {
    let mut keys: Vec<u64> = keys.collect();
    keys.par_sort_unstable();
    keys.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as f32)).collect()
}
