//! Counts the shortest ladders from one word to all others in a directed graph, with no search.
//!
//! Every step there raises the height, so one pass from the lowest word to the highest meets each
//! word after all those that lead to it. A large group keeps one running tally, of its words that are
//! low enough to step from.

use crate::engine::graph::{Anchor, Direction, RuledGraph};
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::WordId;

/// The fewest steps to a word, and how many ways have so few. `u64::MAX` stands for that or more.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    pub(super) steps: u32,
    pub(super) ways: u64,
}

impl Tally {
    const UNREACHED: Self = Self { steps: u32::MAX, ways: 0 };

    #[inline]
    fn merge(&mut self, other: Self) {
        let steps = self.steps.min(other.steps);
        let ways = |tally: Self| tally.ways * u64::from(tally.steps == steps);
        *self = Self { steps, ways: ways(*self).saturating_add(ways(other)) };
    }
}

/// The tally of each word. One that cannot be reached has no ways.
pub(super) fn tallies(
    graph: RuledGraph,
    anchor: &Anchor,
    direction: Direction,
    meter: &dyn Meter,
) -> Result<Vec<Tally>, Halt> {
    let (adjacency, words) = (graph.adjacency(), graph.words());
    meter.hold(size_of::<Tally>() * (words.len() + adjacency.members.len()))?;
    meter.peak(24 * words.len())?;
    let in_play: Vec<_> = (0..words.len() as WordId).filter(|&id| graph.in_play(id)).collect();
    let order = graph.by_height(&in_play, direction, meter)?;
    let mut of_words = vec![Tally::UNREACHED; words.len()];
    let mut of_groups = vec![Tally::UNREACHED; adjacency.members.len()];
    let start = Tally { steps: anchor.gap() as u32, ways: 1 };
    anchor.seeds().iter().for_each(|&id| of_words[id as usize] = start);

    let mut lower = order.iter().copied().peekable();
    for &id in order.iter() {
        meter.spend(2 * adjacency.steps_per_word)?;
        let climbs = |&from: &WordId| graph.climbs(words.score(from), words.score(id), direction);
        while let Some(from) = lower.next_if(climbs) {
            let Tally { steps, ways } = of_words[from as usize];
            let onward = Tally { steps: steps.saturating_add(1), ways };
            for &group in adjacency.groups.get(from) {
                of_groups[group as usize].merge(onward);
            }
            for &to in adjacency.links.get(from) {
                if graph.may_step(from, to, direction) {
                    of_words[to as usize].merge(onward);
                }
            }
        }
        for &group in adjacency.groups.get(id) {
            of_words[id as usize].merge(of_groups[group as usize]);
        }
    }
    Ok(of_words)
}
