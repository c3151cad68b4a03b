//! The connected components of a graph in which every step can be taken back.

use super::scratch::Scratch;
use crate::engine::graph::{Direction, RuledGraph};
use crate::engine::id_lists::IdLists;
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::WordId;

#[derive(Debug)]
pub(crate) struct Components {
    /// The words of each component, by their distance from its first word. Components are in the
    /// order of their first words.
    pub(crate) members: IdLists,
    /// For each word in play, its place among the members of its component.
    pub(crate) places: Vec<u32>,
}

impl Components {
    /// Takes one search of the whole graph.
    pub(crate) fn of(
        graph: RuledGraph,
        scratch: &mut Scratch,
        meter: &dyn Meter,
    ) -> Result<Self, Halt> {
        const UNSEEN: u32 = u32::MAX;
        let count = graph.words().len();
        meter.hold(12 * count)?;
        let (mut members, mut places) = (IdLists::default(), vec![UNSEEN; count]);
        let forward = &mut scratch.forward;
        for first in (0..count as WordId).filter(|&id| graph.in_play(id)) {
            if places[first as usize] == UNSEEN {
                forward.start(&[first]);
                while !forward.front().is_empty() {
                    forward.grow(graph, Direction::Forward, meter, |_| false)?;
                }
                forward.reached().iter().zip(0..).for_each(|(&id, at)| places[id as usize] = at);
                members.push(forward.reached().iter().copied());
            }
        }
        Ok(Self { members, places })
    }
}
