//! Counts the walks that are not plainly wrong, and draws ladders from them.
//!
//! The walks that are counted never step straight back along a link, and under `no_shortcuts` never
//! go round two sides of a triangle. Every ladder is one of them. A link's *weight* is the number
//! of those that come from the first word along that link.
//!
//! A draw goes back from the last word. At each step it leaves out the words that its own ladder
//! rules out, and picks among the others by weight. Its *chance* is the product of the shares of
//! weight that were left. Each ladder is drawn with the probability 1 / (walks x its chance). So
//! if a draw is kept with just its chance, all ladders are equally likely; and the mean chance,
//! with 0 for a dead end, is the share of the walks that are ladders.

use super::random::{Random, Taken};
use super::region::Region;
use super::steps::Word;
use super::word_dag::WordDag;
use crate::engine::graph::Direction;
use crate::engine::ladders::dag::Node;
use crate::engine::ladders::fold::Merge;
use crate::engine::meter::{Halt, Meter};

/// A number of walks, to some 15 digits.
#[derive(Clone, Copy, Default)]
pub(super) struct Walks(pub(super) f64);

impl Merge for Walks {
    #[inline]
    fn merge(&mut self, other: &Self) {
        self.0 += other.0;
    }
}

/// A parent, with all that a draw needs of it side by side.
#[derive(Clone, Copy)]
struct Link {
    weight: f64,
    word: Word,
    node: Node,
}

pub(super) struct Weights<'a> {
    pub(super) region: &'a Region,
    pub(super) walks: &'a WordDag,
    /// For each entry of the DAG's `parents`. A parent in a span weighs its own total.
    links: Vec<Link>,
    /// For each node, the walks that come to it.
    pub(super) totals: Vec<f64>,
}

impl<'a> Weights<'a> {
    /// `back` leads from a child to its parents. None if the walks are too many for an `f64`.
    pub(super) fn new(
        region: &'a Region,
        walks: &'a WordDag,
        back: Direction,
        meter: &dyn Meter,
    ) -> Result<Option<Self>, Halt> {
        let dag = &walks.dag;
        let (mut links, mut totals) = (Vec::<Link>::new(), vec![1.0]);
        // For each node of the layer before: the walks that come to it by a span, and the first of
        // its links whose word is not less than that of the child.
        let (mut by_spans, mut turns) = (vec![Walks(1.0)], Vec::<usize>::new());
        let mut taken = Taken::new(region);
        links.reserve_exact(dag.parents.len());
        for layer in 1..walks.length() {
            let (first, link_count) = (dag.layer(layer - 1).start, dag.link_counts(layer).0);
            meter.hold(16 * link_count + 8 * dag.layer(layer).len())?;
            let before: Vec<_> =
                totals[first as usize..].iter().map(|&total| Walks(total)).collect();
            let own_spans = dag.fold_spans(layer, &before, meter)?;
            turns.clear();
            turns.extend(dag.layer(layer - 1).map(|node| dag.links(node).0.start));
            for (child, Walks(mut total)) in dag.layer(layer).zip(own_spans.iter().copied()) {
                let (word, parents) = (walks.word(child), &dag.parents[dag.links(child).0]);
                let mut cost = 8 + 8 * parents.len();
                if !parents.is_empty() {
                    taken.clear();
                    cost += taken.step(region, back, word, word);
                }
                for &parent in parents {
                    let (at, own) = ((parent - first) as usize, dag.links(parent).0);
                    let (all, turn) = (before[at].0, &mut turns[at]);
                    while *turn < own.end && layer > 2 && links[*turn].word < word {
                        *turn += 1;
                    }
                    let turns_back = *turn < own.end && links[*turn].word == word;
                    let back = if turns_back { links[*turn].weight } else { 0.0 };
                    // Taking away most of a sum would leave little but its rounding error.
                    let weight = if region.no_shortcuts || 1024.0 * (all - back) < all {
                        cost += 2 * own.len();
                        let open = links[own].iter().filter(|link| taken.is_free(link.word));
                        open.fold(by_spans[at].0, |sum, link| sum + link.weight)
                    } else {
                        all - back
                    };
                    links.push(Link { weight, word: walks.word(parent), node: parent });
                    total += weight;
                }
                meter.spend(cost)?;
                if total == f64::INFINITY {
                    return Ok(None);
                }
                totals.push(total);
            }
            by_spans = own_spans;
        }
        Ok(Some(Self { region, walks, links, totals }))
    }

    /// The number of walks, which no count of ladders passes.
    pub(super) fn total(&self) -> f64 {
        self.totals[self.walks.end_node() as usize]
    }

    pub(super) fn memory(&self) -> usize {
        16 * self.links.len() + 8 * self.totals.len()
    }
}

/// Draws ladders from the end word back.
pub(super) struct Drawer<'a> {
    weights: &'a Weights<'a>,
    taken: Taken,
    /// For each parent of a node, the weight of those up to it that are free.
    sums: Vec<f64>,
    /// The words between the ends of the last draw, from the end word back.
    pub(super) words: Vec<Word>,
    /// The steps of all draws.
    pub(super) cost: usize,
}

impl<'a> Drawer<'a> {
    pub(super) fn new(weights: &'a Weights) -> Self {
        let taken = Taken::new(weights.region);
        Self { weights, taken, sums: Vec::new(), words: Vec::new(), cost: 0 }
    }

    /// Draws a ladder and returns its chance; or 0 as soon as that falls to `least`.
    pub(super) fn draw(&mut self, random: &mut Random, least: f64) -> f64 {
        let Weights { region, walks, links, totals } = self.weights;
        let (dag, taken) = (&walks.dag, &mut self.taken);
        let (mut node, mut weight, mut chance) = (walks.end_node(), self.weights.total(), 1.0);
        let mut word = walks.word(node);
        taken.clear();
        self.words.clear();
        for _ in 1..region.last_layer {
            let (own, spans) = dag.links(node);
            let shared =
                spans.iter().flat_map(|span| &dag.shared[span.start as usize..span.end as usize]);
            let count = dag.parent_count(node);
            if self.sums.len() < count {
                self.sums.resize(count, 0.0);
            }
            let (mut free, sums) = (0.0, &mut self.sums[..count]);
            // Whether a word is free is a coin toss, so this has no branch.
            let if_free = |word, weight: f64| weight * f64::from(u8::from(taken.is_free(word)));
            for (sum, link) in sums.iter_mut().zip(&links[own.clone()]) {
                free += if_free(link.word, link.weight);
                *sum = free;
            }
            for (sum, &parent) in sums[own.len()..].iter_mut().zip(shared.clone()) {
                free += if_free(walks.word(parent), totals[parent as usize]);
                *sum = free;
            }
            self.cost += 16 + count;
            chance *= free / weight;
            if free == 0.0 || chance <= least {
                return 0.0;
            }
            let (point, from) = (random.fraction() * free, word);
            let at = sums.partition_point(|&sum| sum <= point);
            Link { weight, word, node } = match links[own.clone()].get(at) {
                Some(&link) => link,
                None => {
                    let node = *{ shared }.nth(at - own.len()).expect("the point is below the sum");
                    Link { weight: totals[node as usize], word: walks.word(node), node }
                }
            };
            self.cost += taken.step(region, Direction::Backward, from, word);
            self.words.push(word);
        }
        chance
    }
}
