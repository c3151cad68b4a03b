//! The answer about a walk: the words that it comes to, and its likeliest ladders.

use std::sync::Arc;

use super::chances::chances;
use super::likeliest::LikelyLadders;
use super::order::greatest_first;
use super::terrain::Rank;
use super::walk::{Choice, Walk};
use crate::engine::meter::{Halt, Meter};

/// Where a walk goes that steps uphill at random until it can climb no further.
#[derive(Debug)]
#[non_exhaustive]
pub struct Climb {
    /// Its likeliest ladders, which are found as they are read.
    pub ladders: LikelyLadders,
    /// The words that it can reach.
    pub visits: Visits,
}

impl Climb {
    /// The ladders lead to `end`, or with none to where the walk stops.
    pub(in crate::engine) fn of(
        walk: Walk,
        end: Option<&str>,
        max_ladders: usize,
        max_words: usize,
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        let walk = Arc::new(walk);
        let ladders = LikelyLadders::new(&walk, end, max_ladders, meter)?;
        Ok(Self { ladders, visits: Visits::new(walk, max_words, meter)? })
    }
}

/// A word that the walk can reach.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Visit<'a> {
    /// The word, normalised.
    pub word: &'a str,
    /// Its score.
    pub score: f64,
    /// The chance that the walk comes to it.
    pub chance: f64,
    /// True if it has no uphill move. The chances of these words add up to 1.
    pub stops: bool,
}

/// The words that a walk can reach: the likeliest first, then the highest, then by code point.
#[derive(Clone, Debug)]
pub struct Visits {
    walk: Arc<Walk>,
    likeliest: Vec<Rank>,
    /// By rank.
    chances: Vec<f64>,
}

impl Visits {
    fn new(walk: Arc<Walk>, most: usize, meter: &dyn Meter) -> Result<Self, Halt> {
        if most == 0 {
            return Ok(Self { walk, likeliest: Vec::new(), chances: Vec::new() });
        }
        let chances = chances(&walk, meter)?;
        meter.hold(4 * chances.len())?;
        let mut likeliest = greatest_first(&chances, meter)?;
        // Any other walk reaches every word of its terrain, if only with a chance that rounds to 0.
        if walk.choice == Choice::Greedy {
            likeliest.retain(|&rank| chances[rank as usize] > 0.0);
        }
        likeliest.truncate(most);
        Ok(Self { walk, likeliest, chances })
    }

    /// The number of words.
    pub fn len(&self) -> usize {
        self.likeliest.len()
    }

    /// True if there are no words.
    pub fn is_empty(&self) -> bool {
        self.likeliest.is_empty()
    }

    /// The word at `index`, counted from 0.
    pub fn get(&self, index: usize) -> Option<Visit<'_>> {
        let (&rank, terrain) = (self.likeliest.get(index)?, &self.walk.terrain);
        let (word, score) = (terrain.word(rank), terrain.scores[rank as usize]);
        Some(Visit {
            word,
            score,
            chance: self.chances[rank as usize],
            stops: self.walk.stops_at(rank),
        })
    }

    /// The words, likeliest first.
    pub fn iter(&self) -> impl Iterator<Item = Visit<'_>> {
        (0..).map_while(|index| self.get(index))
    }
}
