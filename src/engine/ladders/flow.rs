//! The words of an answer, each with its parents and the ladders that pass through it.
//!
//! Those are the ladders that reach the word, times those that lead on from it: a fold each way.

use num_bigint::BigUint;

use super::count::{check_digits, decimal};
use super::dag::Node;
use super::fold::Merge;
use super::set::Ladders;
use crate::engine::meter::{Halt, Meter, unmetered};
use crate::engine::words::StringList;

/// The parent DAG of [`Ladders`], as words.
///
/// ```
/// let dictionary = word_ladder::Dictionary::new(["cot", "cog", "dot", "dog"]);
/// let graph = dictionary.ladders("cat", "dog")?.expect("they are connected").into_graph();
/// let end = graph.iter().last().expect("the end word is on every ladder");
/// assert_eq!((end.word, end.layer, end.count()), ("dog", 3, 2u8.into()));
/// assert_eq!(end.parents, ["cog", "dot"]);
/// # Ok::<(), word_ladder::QueryError>(())
/// ```
#[derive(Clone, Debug)]
pub struct LadderGraph {
    ladders: Ladders,
    /// In decimal, for each node.
    counts: StringList,
}

/// A word that is on at least one ladder.
#[derive(Clone, Debug, PartialEq)]
pub struct WordNode<'a> {
    /// The word, normalised.
    pub word: &'a str,
    /// Steps from the begin word.
    pub layer: usize,
    /// The words that come just before it, by code point.
    pub parents: Vec<&'a str>,
    /// Its score, if it has one.
    pub score: Option<f64>,
    pub(crate) decimal_count: &'a str,
}

impl WordNode<'_> {
    /// How many ladders pass through it.
    pub fn count(&self) -> BigUint {
        self.decimal_count.parse().expect("it is a number")
    }
}

impl Ladders {
    /// The words on these ladders, at about twice the cost of counting them.
    pub fn into_graph(self) -> LadderGraph {
        unmetered(|meter| self.metered_graph(meter))
    }

    pub(crate) fn metered_graph(self, meter: &dyn Meter) -> Result<LadderGraph, Halt> {
        let mut to_end = vec![vec![BigUint::from(1u8)]];
        for layer in (1..self.length()).rev() {
            let row = self.dag.fold_backward(layer, &to_end[to_end.len() - 1], meter)?;
            check_digits(&row, meter)?;
            meter.hold(Merge::memory(&row))?;
            to_end.push(row);
        }
        let (mut counts, mut from_begin) = (StringList::default(), vec![BigUint::from(1u8)]);
        for (layer, onward) in to_end.into_iter().rev().enumerate() {
            if layer > 0 {
                from_begin = self.dag.fold_forward(layer, &from_begin, meter)?;
            }
            for (reaching, leaving) in from_begin.iter().zip(onward) {
                let count = decimal(&(reaching * leaving), meter)?;
                meter.hold(StringList::cost(count.len()))?;
                counts.push(&count);
            }
        }
        Ok(LadderGraph { ladders: self, counts })
    }
}

impl LadderGraph {
    /// The nodes, by layer and then by code point.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = WordNode<'_>> {
        (0..self.counts.len()).map(|index| self.node(index))
    }

    pub(crate) fn node(&self, index: usize) -> WordNode<'_> {
        let (ladders, node, mut merged) = (&self.ladders, index as Node, Vec::new());
        let parents = ladders.dag.parents_of(node, &mut merged).iter();
        WordNode {
            word: ladders.word(node),
            layer: ladders.dag.layer_of(node),
            parents: parents.map(|&parent| ladders.word(parent)).collect(),
            score: Some(ladders.score(node)).filter(|score| !score.is_nan()),
            decimal_count: self.counts.get(index),
        }
    }

    /// No node has more bytes of text. The begin word has the greatest count.
    pub(crate) fn largest_node(&self) -> usize {
        let Ladders { dag, .. } = &self.ladders;
        let most_parents = (0..dag.node_count() as Node).map(|node| dag.parent_count(node)).max();
        let word_bytes = 16 + self.ladders.words().longest();
        self.counts.get(0).len() + (1 + most_parents.unwrap_or(0)) * word_bytes
    }

    pub(crate) fn memory(&self) -> usize {
        self.ladders.memory() + self.counts.memory()
    }
}
