//! Finds the words that make a wanted puzzle with a given one.

use std::ops::RangeInclusive;

use super::reach::Reach;
use crate::engine::graph::{Anchor, Direction};
use crate::engine::index::Searcher;
use crate::engine::ladders::Ways;
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::WordId;

/// Which puzzles are wanted, once validated. Words are normalised.
#[derive(Debug)]
pub(crate) struct Wanted {
    pub(crate) begin: Option<String>,
    pub(crate) end: Option<String>,
    /// Words in the shortest ladder; at least 2.
    pub(crate) lengths: RangeInclusive<usize>,
    pub(crate) unique_solution: bool,
    pub(crate) min_solution_score: Option<f64>,
    /// If false, a puzzle has its first solution, unless a word of that scores too little.
    pub(crate) best_solution: bool,
    pub(crate) with_rungs: bool,
    pub(crate) seed: u64,
    /// For each word, whether it may be picked as an end.
    pub(crate) eligible: Vec<bool>,
}

#[derive(Debug)]
pub(super) struct Partners {
    pub(super) searcher: Searcher<'static>,
    pub(super) wanted: Wanted,
    reach: Reach,
}

impl Partners {
    pub(super) fn new(searcher: Searcher<'static>, wanted: Wanted) -> Self {
        Self { reach: Reach::new(wanted.lengths.start() - 1), searcher, wanted }
    }

    /// Shows `visit` each partner of the given end if there is one, and else of `host`.
    pub(super) fn each(
        &mut self,
        host: WordId,
        meter: &dyn Meter,
        mut visit: impl FnMut(WordId),
    ) -> Result<(), Halt> {
        let (graph, wanted) = (self.searcher.graph(), &self.wanted);
        let direction = match wanted.end {
            Some(_) => Direction::Backward,
            None => Direction::Forward,
        };
        let given = wanted.begin.as_ref().or(wanted.end.as_ref());
        let anchor = match given {
            Some(given) => graph.anchor(given, direction, meter)?,
            None if self.reach.falls_short(host) => return Ok(()),
            None => Anchor::Inside(host),
        };
        let mut bfs = self.searcher.bfs(&anchor, direction, meter)?;
        let mut ways = wanted.unique_solution.then(Ways::<u64>::default);
        let mut farthest = 0;
        while let Some(steps) = bfs.advance(wanted.lengths.end() - 1, meter)? {
            farthest = steps;
            ways.iter_mut().try_for_each(|ways| ways.follow(&mut bfs, meter))?;
            if wanted.lengths.contains(&(steps + 1)) {
                meter.spend(4 * bfs.layer().len())?;
                meter.peak(16 * bfs.reached().len())?;
                for (at, &id) in bfs.unblocked().iter().enumerate() {
                    if wanted.eligible[id as usize]
                        && ways.as_ref().is_none_or(|w| w.counts[at] == 1)
                    {
                        visit(id);
                    }
                }
            }
            // An end may have any score, but a solution goes on only from words that score enough.
            if let Some(least) = wanted.min_solution_score.filter(|_| steps > 0) {
                bfs.block_unless(|id| graph.words().score(id) >= least);
                if bfs.unblocked().is_empty() {
                    return Ok(());
                }
            }
        }
        match given {
            Some(_) => Ok(()),
            None => self.reach.learn(graph, &bfs, farthest, meter),
        }
    }
}
