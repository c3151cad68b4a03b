//! Tells which words are too near all others to be the end of a long puzzle, without a search
//! from each. Without this, a length that no component reaches costs words x links to refute.

use crate::engine::graph::{Direction, RuledGraph};
use crate::engine::meter::{Halt, Meter};
use crate::engine::search::Bfs;
use crate::engine::words::WordId;

#[derive(Debug)]
pub(super) struct Reach {
    min_steps: usize,
    /// For each word, true if no word is `min_steps` from it. Empty until a search falls short.
    falls_short: Vec<bool>,
}

impl Reach {
    pub(super) fn new(min_steps: usize) -> Self {
        Self { min_steps, falls_short: Vec::new() }
    }

    pub(super) fn falls_short(&self, id: WordId) -> bool {
        self.falls_short.get(id as usize) == Some(&true)
    }

    /// Learns from a search that ran out of words `farthest` steps from where it began.
    pub(super) fn learn(
        &mut self,
        graph: RuledGraph,
        bfs: &Bfs,
        farthest: usize,
        meter: &dyn Meter,
    ) -> Result<(), Halt> {
        if farthest >= self.min_steps {
            return Ok(());
        }
        if graph.is_directed() {
            if self.falls_short.is_empty() {
                let climbs = longest_climbs(graph, meter)?.into_iter();
                self.falls_short = climbs.map(|steps| (steps as usize) < self.min_steps).collect();
            }
            return Ok(());
        }
        // By the triangle inequality, a word d steps from there is within d + farthest of all.
        self.falls_short.resize(graph.words().len(), false);
        let is_near =
            |&&id: &&WordId| bfs.steps_to(id).is_some_and(|d| d + farthest < self.min_steps);
        bfs.reached()
            .iter()
            .take_while(is_near)
            .for_each(|&id| self.falls_short[id as usize] = true);
        Ok(())
    }
}

/// For each word of a directed graph, the most steps that any path from it has.
fn longest_climbs(graph: RuledGraph, meter: &dyn Meter) -> Result<Vec<u32>, Halt> {
    let adjacency = graph.adjacency();
    let count = adjacency.word_count();
    meter.peak(32 * count)?;
    let in_play: Vec<WordId> = (0..count as WordId).filter(|&id| graph.in_play(id)).collect();
    // For each group, the longest climb that starts with a step to one of its words so far.
    let (mut climbs, mut by_group) = (vec![0; count], vec![0; adjacency.members.len()]);
    let from_the_top = graph.by_height(&in_play, Direction::Backward, meter)?;
    let mut higher = from_the_top.iter().peekable();
    for &id in from_the_top.iter() {
        meter.spend(2 * adjacency.steps_per_word)?;
        // A word counts in its groups once it is high enough for a step from here.
        while let Some(&to) = higher.next_if(|&&to| graph.may_step(id, to, Direction::Forward)) {
            for &group in adjacency.groups.get(to) {
                by_group[group as usize] = by_group[group as usize].max(climbs[to as usize] + 1);
            }
        }
        let links = adjacency.links.get(id).iter();
        let up = links.filter(|&&to| graph.may_step(id, to, Direction::Forward));
        let shared = adjacency.groups.get(id).iter().map(|&group| by_group[group as usize]);
        climbs[id as usize] =
            up.map(|&to| climbs[to as usize] + 1).chain(shared).max().unwrap_or(0);
    }
    Ok(climbs)
}
