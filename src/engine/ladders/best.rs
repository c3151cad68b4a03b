//! Picks the ladder whose lowest score is highest, in time linear in the DAG.
//!
//! A node's *floor* is the highest that the lowest score can be on the way to it, its own
//! included. The end word's parents give the best floor, and the walk back never drops below it.

use super::dag::Node;
use super::fold::Merge;
use super::set::Ladders;
use crate::engine::meter::{Halt, Meter, unmetered};

/// The friendliest of the ladders.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BestLadder {
    /// From the begin word to the end word.
    pub words: Vec<String>,
    /// The lowest score between the ends, if there are words there and all have one.
    pub lowest_score: Option<f64>,
}

#[derive(Clone, Copy)]
struct Floor(f64);

impl Default for Floor {
    fn default() -> Self {
        Self(f64::NEG_INFINITY)
    }
}

impl Merge for Floor {
    fn merge(&mut self, other: &Self) {
        self.0 = self.0.max(other.0);
    }
}

impl Ladders {
    /// Of the ladders whose lowest score between the ends is highest, the one that, going back
    /// from the end word, takes the highest score at each step and then the first word by code
    /// point. A word with no score ranks below every score.
    ///
    /// ```
    /// let mut words = word_ladder::Dictionary::builder();
    /// for (word, familiarity) in [("cog", 2.5), ("cot", 3.4), ("dog", 5.1), ("dot", 3.9)] {
    ///     words.add(word, Some(familiarity))?;
    /// }
    /// let best = words.build().ladders("cat", "dog")?.expect("they are connected").best();
    /// assert_eq!((best.words.join(" "), best.lowest_score), ("cat cot dot dog".into(), Some(3.4)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn best(&self) -> BestLadder {
        unmetered(|meter| self.metered_best(meter))
    }

    pub(crate) fn metered_best(&self, meter: &dyn Meter) -> Result<BestLadder, Halt> {
        let end = self.dag.last_layer().start;
        let rank = |node: Node| self.score(node).max(f64::NEG_INFINITY);
        meter.hold(8 * self.dag.node_count())?;
        let mut floors = vec![Floor(f64::INFINITY)];
        for layer in 1..self.length() {
            let before = &floors[self.layer(layer - 1).start as usize..];
            let row = self.dag.fold_forward(layer, before, meter)?;
            let own = |(Floor(floor), node)| {
                Floor(if node == end { floor } else { floor.min(rank(node)) })
            };
            floors.extend(row.into_iter().zip(self.layer(layer)).map(own));
        }

        meter.peak(2 * self.words().memory())?;
        let (lowest, mut merged) = (floors[end as usize].0, Vec::new());
        let path = std::iter::successors(Some(end), |&child| {
            let parents = self.dag.parents_of(child, &mut merged).iter().copied();
            let good = parents.filter(|&parent| floors[parent as usize].0 >= lowest);
            good.reduce(|best, next| if rank(next) > rank(best) { next } else { best })
        });
        let mut words: Vec<String> = path.map(|node| self.word(node).into()).collect();
        words.reverse();
        Ok(BestLadder { words, lowest_score: Some(lowest).filter(|score| score.is_finite()) })
    }
}
