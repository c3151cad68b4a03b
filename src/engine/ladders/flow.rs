//! The words of an answer, each with its parents and the ladders that pass through it.
//!
//! Those are the ladders that reach the word, times those that lead on from it: a fold each way.
//! Where several nodes of a layer have one word, they are shown as one.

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
/// # Ok::<(), word_ladder::QuestionError>(())
/// ```
#[derive(Clone, Debug)]
pub struct LadderGraph {
    ladders: Ladders,
    /// For each word of each layer, its first node; and then the number of nodes.
    firsts: Vec<Node>,
    /// In decimal, for each of those words.
    counts: StringList,
}

/// A word that at least one ladder has in this layer.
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
        let mut firsts = Vec::new();
        for (layer, onward) in to_end.into_iter().rev().enumerate() {
            if layer > 0 {
                from_begin = self.dag.fold_forward(layer, &from_begin, meter)?;
            }
            meter.spend(32 * onward.len())?;
            let mut through =
                self.layer(layer).zip(from_begin.iter().zip(onward).map(|(a, b)| a * b)).peekable();
            while let Some((first, mut count)) = through.next() {
                while let Some((_, more)) =
                    through.next_if(|next| self.word_of(next.0) == self.word_of(first))
                {
                    count += more;
                }
                let count = decimal(&count, meter)?;
                meter.hold(4 + StringList::cost(count.len()))?;
                firsts.push(first);
                counts.push(&count);
            }
        }
        firsts.push(self.node_count() as Node);
        Ok(LadderGraph { ladders: self, firsts, counts })
    }
}

impl LadderGraph {
    /// The nodes, by layer and then by code point.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = WordNode<'_>> {
        (0..self.counts.len()).map(|index| self.node(index))
    }

    pub(crate) fn node(&self, index: usize) -> WordNode<'_> {
        let (ladders, node) = (&self.ladders, self.firsts[index]);
        let (mut parents, mut merged) = (Vec::<Node>::new(), Vec::new());
        for same in node..self.firsts[index + 1] {
            parents.extend(ladders.dag.parents_of(same, &mut merged));
        }
        parents.sort_unstable();
        parents.dedup_by_key(|parent| ladders.word_of(*parent));
        WordNode {
            word: ladders.word(node),
            layer: ladders.dag.layer_of(node),
            parents: parents.iter().map(|&parent| ladders.word(parent)).collect(),
            score: Some(ladders.score(node)).filter(|score| !score.is_nan()),
            decimal_count: self.counts.get(index),
        }
    }

    /// The links that are read to make one node.
    pub(crate) fn parent_links(&self, index: usize) -> usize {
        (self.firsts[index]..self.firsts[index + 1])
            .map(|node| self.ladders.dag.parent_count(node))
            .sum()
    }

    /// True if a node can take more work than its size shows.
    pub(crate) fn merges_nodes(&self) -> bool {
        self.counts.len() < self.ladders.node_count()
    }

    /// No node has more bytes of text. The begin word has the greatest count.
    pub(crate) fn largest_node(&self) -> usize {
        let most_parents = (0..self.counts.len()).map(|index| self.parent_links(index)).max();
        let word_bytes = 16 + self.ladders.words().longest();
        self.counts.get(0).len() + (1 + most_parents.unwrap_or(0)) * word_bytes
    }

    pub(crate) fn memory(&self) -> usize {
        self.ladders.memory() + 4 * self.firsts.len() + self.counts.memory()
    }
}
