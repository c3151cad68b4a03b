//! Reads the words and the steps of a region out of the whole graph.

use super::steps::{Steps, Word};
use crate::engine::graph::{Direction, GroupScans, RuledGraph};
use crate::engine::id_lists::IdLists;
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::WordId;

/// In place of the number of a word that is not in the region.
pub(super) const NONE: Word = Word::MAX;

/// For each word of the graph, its steps from a word whose neighbours are `firsts`, or 0. The
/// search enters a word only if it `admits` the word at that many steps.
pub(super) fn distances(
    graph: RuledGraph,
    firsts: &[WordId],
    direction: Direction,
    meter: &dyn Meter,
    admits: impl Fn(WordId, u32) -> bool,
) -> Result<Vec<u32>, Halt> {
    let (mut all, mut scans) = (vec![0; graph.words().len()], GroupScans::new(graph.adjacency()));
    let (mut queue, mut layer) = (vec![0; all.len() + 1], 0..0);
    for steps in 1.. {
        let ((done, next), mut count) = (queue.split_at_mut(layer.end), 0);
        let mut reach = |ids: &[WordId]| {
            for &id in ids {
                // Whether a word is new is a coin toss, so this has no branch.
                let known = &mut all[id as usize];
                let is_new = (*known == 0) & admits(id, steps);
                *known |= steps * u32::from(is_new);
                next[count] = id;
                count += usize::from(is_new);
            }
            false
        };
        // A word that was not admitted from a group may be at a later step.
        scans.restart();
        match steps {
            1 => reach(firsts),
            _ => graph.steps_from(&done[layer.start..], direction, &mut scans, meter, reach)?,
        };
        if count == 0 {
            break;
        }
        layer = layer.end..layer.end + count;
    }
    Ok(all)
}

/// The words of a region, by the graph's ids and by their own numbers.
pub(super) struct Numbers<'a> {
    pub(super) graph: RuledGraph<'a>,
    pub(super) ids: &'a [WordId],
    /// For each word of the graph, its number or `NONE`.
    pub(super) number_of: &'a [Word],
}

impl Numbers<'_> {
    fn of<'i>(&'i self, ids: &'i [WordId]) -> impl Iterator<Item = Word> + 'i {
        ids.iter().map(|&id| self.number_of[id as usize]).filter(|&word| word != NONE)
    }

    /// `of_ends` are the neighbours of the begin word and of the end word.
    pub(super) fn steps(
        &self,
        direction: Direction,
        of_ends: [&[WordId]; 2],
        meter: &dyn Meter,
    ) -> Result<Steps, Halt> {
        let (graph, adjacency) = (self.graph, self.graph.adjacency());
        let may_step = |from: WordId, to: Word, direction| {
            !graph.is_directed() || graph.may_step(from, self.ids[to as usize], direction)
        };
        let most = self.ids.iter().map(|&id| adjacency.links.get(id).len()).sum::<usize>();
        let most = most + of_ends[0].len() + of_ends[1].len();
        let mut links = IdLists::with_capacity(self.ids.len() + 2, most);
        for &id in self.ids {
            meter.spend(2 * adjacency.steps_per_word)?;
            links.push(self.of(adjacency.links.get(id)).filter(|&to| may_step(id, to, direction)));
        }
        of_ends.iter().for_each(|ids| links.push(self.of(ids)));
        meter.hold(links.memory())?;
        if !adjacency.has_large_groups() {
            return Ok(Steps { links, ..Steps::default() });
        }

        let mut members = IdLists::default();
        for group in adjacency.members.iter() {
            meter.spend(4 + 2 * group.len())?;
            let ids: Vec<_> = self.of(group).map(|word| self.ids[word as usize]).collect();
            if ids.len() > 1 {
                meter.spend(32 * ids.len())?;
                meter.hold(4 + 28 * ids.len())?;
                members.push(self.of(&graph.by_height(&ids, Direction::Forward, meter)?));
            }
        }
        let write = |number: usize, group: &[Word], at: usize, spans: &mut [u32]| {
            let (id, number, size) =
                (self.ids[group[at] as usize], number as u32, group.len() as u32);
            let is_below = |&other: &Word| may_step(id, other, Direction::Backward);
            let is_not_above = |&other: &Word| !may_step(id, other, Direction::Forward);
            let own: &[u32] = match direction {
                _ if !graph.is_directed() => &[number, 0, at as u32, number, at as u32 + 1, size],
                Direction::Backward => &[number, 0, group.partition_point(is_below) as u32],
                Direction::Forward => &[number, group.partition_point(is_not_above) as u32, size],
            };
            spans[..own.len()].copy_from_slice(own);
        };
        let size = if graph.is_directed() { 3 } else { 6 };
        let spans = IdLists::by_member(self.ids.len(), members.iter(), |_| size, write);
        Ok(Steps { links, spans, members })
    }
}
