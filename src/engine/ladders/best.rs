//! Picks the shortest ladder whose least word is greatest, in time linear in the DAG.
//!
//! A node's *floor* is the highest that the lowest score can be on the way to it, its own
//! included. The end word's parents give the best floor, and the walk back never drops below it.

use super::dag::{Ladders, Node};
use crate::engine::meter::{Halt, Meter, unmetered};

/// The friendliest of the shortest ladders.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BestLadder {
    /// From the begin word to the end word.
    pub words: Vec<String>,
    /// The lowest score between the ends, if there are words there and all have one.
    pub lowest_score: Option<f64>,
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
        let end = self.layer(self.length() - 1).start;
        let rank = |node: Node| self.score(node).max(f64::NEG_INFINITY);
        meter.peak(8 * (self.words.len() + self.run_nodes.len()) + 2 * self.words.memory())?;
        let mut floors = vec![f64::INFINITY];
        // For each place in a run, the best floor up to there.
        let mut in_runs = Vec::with_capacity(self.run_nodes.len());
        for layer in 1..self.length() {
            for run in self.runs_into(layer) {
                let nodes = &self.run_nodes[run.start as usize..run.end as usize];
                meter.spend(nodes.len())?;
                in_runs.extend(nodes.iter().scan(f64::NEG_INFINITY, |best, &node| {
                    *best = best.max(floors[node as usize]);
                    Some(*best)
                }));
            }
            for node in self.layer(layer) {
                let (parents, spans) = self.links(node);
                meter.spend(4 + parents.len() + spans.len())?;
                let own = self.parents[parents].iter().map(|&parent| floors[parent as usize]);
                let shared = spans.iter().map(|span| in_runs[span.end as usize - 1]);
                let floor = own.chain(shared).fold(f64::NEG_INFINITY, f64::max);
                floors.push(if node == end { floor } else { floor.min(rank(node)) });
            }
        }

        let (lowest, mut merged) = (floors[end as usize], Vec::new());
        let path = std::iter::successors(Some(end), |&child| {
            let parents = self.parents_of(child, &mut merged).iter().copied();
            let good = parents.filter(|&parent| floors[parent as usize] >= lowest);
            good.reduce(|best, next| if rank(next) > rank(best) { next } else { best })
        });
        let mut words: Vec<String> =
            path.map(|node| self.words.get(node as usize).into()).collect();
        words.reverse();
        Ok(BestLadder { words, lowest_score: Some(lowest).filter(|score| score.is_finite()) })
    }
}
