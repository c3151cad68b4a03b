//! Puzzles, each with its par, its count and a solution.

use num_bigint::BigUint;

use super::pairs::Pairs;
use super::partners::{Partners, Wanted};
use crate::engine::index::Searcher;
use crate::engine::ladders;
use crate::engine::meter::{Halt, Meter, unmetered};

/// A pair of words that a ladder joins.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// A shortest ladder, from the begin word to the end word. Its length is par.
    pub solution: Vec<String>,
    /// The number of shortest ladders.
    pub count: BigUint,
    /// If they were asked for, blanks to fill in: [`Rungs`](crate::Shape::Rungs) that only
    /// `solution` fits, with no letter shown that could be hidden.
    pub rungs: Vec<String>,
}

impl Puzzle {
    /// The word that the player starts from.
    pub fn begin(&self) -> &str {
        self.solution.first().map_or("", String::as_str)
    }

    /// The word to reach.
    pub fn end(&self) -> &str {
        self.solution.last().map_or("", String::as_str)
    }
}

/// Distinct puzzles, in an order that is the same in every release. Memory follows the words
/// plus the puzzles given so far.
#[derive(Debug)]
pub struct Puzzles {
    pairs: Pairs,
    skip: u64,
    left: u64,
}

impl Puzzles {
    pub(in crate::engine) fn new(
        searcher: Searcher<'static>,
        wanted: Wanted,
        skip: u64,
        limit: u64,
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        Ok(Self { pairs: Pairs::new(Partners::new(searcher, wanted), meter)?, skip, left: limit })
    }

    /// Memory that the generator has gained since it was made.
    pub(crate) fn queue_memory(&self) -> usize {
        self.pairs.queue_memory
    }

    pub(crate) fn may_have_more(&self) -> bool {
        self.left > 0
    }

    pub(crate) fn metered_next(&mut self, meter: &dyn Meter) -> Result<Option<Puzzle>, Halt> {
        let Some(left) = self.left.checked_sub(1) else {
            return Ok(None);
        };
        self.left = left;
        for _ in 0..std::mem::take(&mut self.skip) {
            if self.pairs.next(meter)?.is_none() {
                return Ok(None);
            }
        }
        let Some([begin, end]) = self.pairs.next(meter)?.map(|ends| ends.map(String::from)) else {
            return Ok(None);
        };
        let ladders = ladders::ladders(&self.pairs.partners.searcher, &begin, &end, meter)?;
        let ladders = ladders.found().expect("a puzzle's ends are connected");
        let count = ladders.metered_count(meter)?;
        let wanted = &self.pairs.partners.wanted;
        let words = self.pairs.partners.searcher.graph().words();
        let scores_enough = |word: &String| {
            let score = || words.find(word).map(|id| words.score(id));
            wanted.min_solution_score.is_none_or(|least| score() >= Some(least))
        };
        let first = (!wanted.best_solution).then(|| ladders.first());
        let solution = match first {
            Some(first) if first[1..first.len() - 1].iter().all(scores_enough) => first,
            _ => ladders.metered_best(meter)?.words,
        };
        let rungs = if wanted.with_rungs { ladders.blanks(&solution, meter)? } else { Vec::new() };
        Ok(Some(Puzzle { solution, count, rungs }))
    }
}

impl Iterator for Puzzles {
    type Item = Puzzle;

    fn next(&mut self) -> Option<Puzzle> {
        unmetered(|meter| self.metered_next(meter))
    }
}
