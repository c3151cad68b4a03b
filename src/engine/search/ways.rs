//! Counts the shortest paths from a search's anchor to each word that it reaches.
//!
//! A word's count is the sum of those of the words one step before it. Words are taken from
//! the lowest to the highest, so that a large group needs only a running total.

use foldhash::HashMap;

use super::bfs::Bfs;
use super::tally::Tally;
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::WordId;

/// The counts of one layer, in its order.
#[derive(Debug, Default)]
pub(crate) struct Ways<T> {
    layer: Vec<WordId>,
    pub(crate) counts: Vec<T>,
}

impl<T: Tally> Ways<T> {
    /// Moves on to the layer that `bfs` has just reached. Must be called for every layer.
    pub(crate) fn follow(&mut self, bfs: &mut Bfs, meter: &dyn Meter) -> Result<(), Halt> {
        bfs.number_layer();
        self.counts = match self.layer.is_empty() {
            true => vec![T::from(1); bfs.layer().len()],
            false => self.next_counts(bfs, meter)?,
        };
        bfs.layer().clone_into(&mut self.layer);
        Ok(())
    }

    fn next_counts(&self, bfs: &Bfs, meter: &dyn Meter) -> Result<Vec<T>, Halt> {
        let (graph, direction, layer) = (bfs.graph, bfs.direction, bfs.layer());
        let (adjacency, words) = (graph.adjacency(), self.layer.len() + layer.len());
        let limbs = 1 + T::widest(&self.counts) / 64;
        meter.spend(words * adjacency.steps_per_word * limbs)?;
        meter.peak(2 * words * (size_of::<T>() + 8 * limbs))?;
        let slot = |id: WordId| bfs.slots()[id as usize] as usize;

        let mut counts = vec![T::default(); layer.len()];
        for (&from, count) in self.layer.iter().zip(&self.counts) {
            for &to in adjacency.links.get(from) {
                // Slots have stale entries, so a hit must point back at the word.
                if layer.get(slot(to)) == Some(&to) && graph.may_step(from, to, direction) {
                    counts[slot(to)].add(count);
                }
            }
        }
        if adjacency.has_large_groups() {
            meter.spend(8 * words * adjacency.steps_per_word)?;
            let mut totals: HashMap<u32, T> = HashMap::default();
            let before = graph.by_height(&self.layer, direction, meter)?;
            let mut before = before.iter().copied().peekable();
            for &to in graph.by_height(layer, direction, meter)?.iter() {
                while let Some(from) = before.next_if(|&from| graph.may_step(from, to, direction)) {
                    for &group in adjacency.groups.get(from) {
                        totals.entry(group).or_default().add(&self.counts[slot(from)]);
                    }
                }
                let shared = adjacency.groups.get(to).iter().filter_map(|group| totals.get(group));
                shared.for_each(|total| counts[slot(to)].add(total));
            }
        }
        Ok(counts)
    }
}
