//! A walk that steps uphill at random. Each move has a weight, and its chance is its share of the
//! weights of all the moves from its word.

use super::heights::heights;
use super::terrain::{Rank, Terrain};
use crate::engine::meter::{Halt, Meter};

/// The chance of each uphill move from a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// In proportion to the score that it gains, as under strong selection and weak mutation.
    #[default]
    ByGain,
    /// All are equally likely.
    Equal,
    /// Only the moves that gain most, and those equally.
    Greedy,
}

#[derive(Debug)]
pub(crate) struct Walk {
    pub(super) terrain: Terrain,
    pub(super) choice: Choice,
    /// The words where it may begin, each as likely as any other.
    pub(super) beginnings: std::ops::Range<Rank>,
    /// The scores, in a unit that is safe to compute with.
    heights: Vec<f64>,
    /// For each word, the sum of the weights of its moves. It is 0 where the walk stops.
    pub(super) totals: Vec<f64>,
    /// Only for a greedy walk.
    summits: Option<Summits>,
}

/// The heights that a greedy walk steps to.
#[derive(Debug)]
struct Summits {
    /// For each word, the greatest height that it can step to, if it can step at all.
    near_word: Vec<f64>,
    of_group: Vec<f64>,
}

/// The words of one group that a pass from the top has found to be uphill of where it is.
#[derive(Clone, Copy, Default)]
struct Targets {
    count: f64,
    lowest: f64,
    /// The sum of their heights over the lowest. No term is negative, so no digits cancel, as they
    /// would in a plain sum of heights that are close together.
    excess: f64,
}

impl Walk {
    /// It begins at any word, or else at the lowest.
    pub(in crate::engine) fn new(
        terrain: Terrain,
        choice: Choice,
        begins_anywhere: bool,
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        meter.spend(4 * terrain.len() + terrain.group_count)?;
        meter.hold(16 * terrain.len())?;
        let (heights, ranks) = (heights(&terrain.scores), terrain.ranks());
        let summits = (choice == Choice::Greedy).then(|| Summits::new(&terrain, &heights, meter));
        let (summits, totals) = (summits.transpose()?, Vec::new());
        let beginnings = if begins_anywhere { ranks } else { ranks.end - 1..ranks.end };
        let walk = Self { terrain, choice, beginnings, heights, totals, summits };
        Ok(Self { totals: walk.total_weights(meter)?, ..walk })
    }

    fn total_weights(&self, meter: &dyn Meter) -> Result<Vec<f64>, Halt> {
        let terrain = &self.terrain;
        meter.peak(size_of::<Targets>() * terrain.group_count)?;
        let mut targets = vec![Targets::default(); terrain.group_count];
        let mut totals = Vec::with_capacity(terrain.len());
        for from in terrain.ranks() {
            meter.spend((1 + terrain.newly_uphill(from).len()) * terrain.steps_per_word)?;
            for to in terrain.newly_uphill(from) {
                let height = self.height(to);
                for group in self.groups_into(to) {
                    let Targets { count, lowest, excess } = targets[group];
                    let excess = excess + count * (lowest - height);
                    targets[group] = Targets { count: count + 1.0, lowest: height, excess };
                }
            }
            let linked = self.links_from(from).map(|to| self.weight(from, to));
            let grouped = self.groups_from(from).map(|group| match (self.choice, targets[group]) {
                (Choice::ByGain, Targets { count, lowest, excess }) => {
                    excess + count * (lowest - self.height(from))
                }
                (_, Targets { count, .. }) => count,
            });
            totals.push(linked.sum::<f64>() + grouped.sum::<f64>());
        }
        Ok(totals)
    }

    #[inline]
    pub(super) fn height(&self, rank: Rank) -> f64 {
        self.heights[rank as usize]
    }

    #[inline]
    pub(super) fn stops_at(&self, rank: Rank) -> bool {
        self.totals[rank as usize] == 0.0
    }

    /// The weight of a move that the walk may make.
    #[inline]
    pub(super) fn weight(&self, from: Rank, to: Rank) -> f64 {
        if self.choice == Choice::ByGain { self.height(to) - self.height(from) } else { 1.0 }
    }

    /// The neighbours in small groups that it may step to.
    #[inline]
    pub(super) fn links_from(&self, from: Rank) -> impl Iterator<Item = Rank> {
        self.terrain.uphill_links(from).filter(move |&to| self.aims_at(from, self.height(to)))
    }

    /// The large groups in which it may step from `from`. It may then step to each word that is
    /// high enough, and has the group among its [`groups_into`](Self::groups_into).
    #[inline]
    pub(super) fn groups_from(&self, from: Rank) -> impl Iterator<Item = usize> {
        self.terrain.groups(from).filter(move |&group| {
            self.summits.as_ref().is_none_or(|summits| self.aims_at(from, summits.of_group[group]))
        })
    }

    /// The large groups in which it may step to `to`.
    #[inline]
    pub(super) fn groups_into(&self, to: Rank) -> impl Iterator<Item = usize> {
        self.terrain.groups(to).filter(move |&group| {
            self.summits.as_ref().is_none_or(|summits| summits.of_group[group] == self.height(to))
        })
    }

    /// False if the walk is greedy, and `from` has a neighbour above `height`.
    #[inline]
    pub(super) fn aims_at(&self, from: Rank, height: f64) -> bool {
        self.summits.as_ref().is_none_or(|summits| summits.near_word[from as usize] == height)
    }
}

impl Summits {
    fn new(terrain: &Terrain, heights: &[f64], meter: &dyn Meter) -> Result<Self, Halt> {
        meter.hold(8 * (terrain.len() + terrain.group_count))?;
        let mut of_group = vec![f64::NEG_INFINITY; terrain.group_count];
        let mut near_word = Vec::with_capacity(terrain.len());
        for rank in terrain.ranks() {
            meter.spend(terrain.steps_per_word)?;
            let highest = terrain.uphill_links(rank).fold(rank, Rank::min);
            let mut summit = heights[highest as usize];
            for group in terrain.groups(rank) {
                of_group[group] = of_group[group].max(heights[rank as usize]);
                summit = summit.max(of_group[group]);
            }
            near_word.push(summit);
        }
        Ok(Self { near_word, of_group })
    }
}
