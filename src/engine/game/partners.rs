//! Finds the words that make a wanted puzzle with a given one.

use std::ops::RangeInclusive;

use crate::engine::graph::{Anchor, Direction};
use crate::engine::meter::{Halt, Meter};
use crate::engine::search::{Searcher, Ways};
use crate::engine::words::WordId;

/// Which puzzles are wanted, once validated. Words are normalised.
#[derive(Debug)]
pub(crate) struct Wanted {
    pub(crate) begin: Option<String>,
    pub(crate) end: Option<String>,
    /// Words in the shortest ladder; at least 2.
    pub(crate) lengths: RangeInclusive<usize>,
    pub(crate) unique_solution: bool,
    pub(crate) seed: u64,
    /// For each word, whether it may be picked as an end.
    pub(crate) eligible: Vec<bool>,
}

#[derive(Debug)]
pub(super) struct Partners {
    pub(super) searcher: Searcher,
    pub(super) wanted: Wanted,
}

impl Partners {
    pub(super) fn new(searcher: Searcher, wanted: Wanted) -> Self {
        Self { searcher, wanted }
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
        let anchor = match wanted.begin.as_ref().or(wanted.end.as_ref()) {
            Some(given) => graph.anchor(given, direction, meter)?,
            None => Anchor::Inside(host),
        };
        let mut bfs = self.searcher.bfs(&anchor, direction, meter)?;
        let mut ways = wanted.unique_solution.then(Ways::<u64>::default);
        while let Some(steps) = bfs.advance(wanted.lengths.end() - 1, meter)? {
            ways.iter_mut().try_for_each(|ways| ways.follow(&mut bfs, meter))?;
            if !wanted.lengths.contains(&(steps + 1)) {
                continue;
            }
            meter.spend(4 * bfs.layer().len())?;
            meter.peak(16 * bfs.reached().len())?;
            for (at, &id) in bfs.layer().iter().enumerate() {
                if wanted.eligible[id as usize] && ways.as_ref().is_none_or(|w| w.counts[at] == 1) {
                    visit(id);
                }
            }
        }
        Ok(())
    }
}
