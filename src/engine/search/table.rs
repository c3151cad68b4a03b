//! The exact distance between every two words, one byte a pair.
//!
//! Each connected component has a square of its own, so words that no ladder joins cost
//! nothing, and the size is known before any of it is filled. A query is one load. Squares
//! are stored whole so that all distances to one word are a single row, which keeps a
//! pruned search within a few cache lines.

use super::bfs::Bfs;
use super::layers::{Layers, Tracer};
use super::scratch::{Scratch, ScratchPool};
use crate::engine::graph::{Anchor, Direction, RuledGraph};
use crate::engine::meter::{Halt, Meter};
use crate::engine::words::WordId;

/// Filling takes a search from every word. This is some ten seconds of them.
const MAX_BUILD_STEPS: u64 = 6_000_000_000;

#[derive(Debug)]
pub(super) struct DistanceTable {
    places: Vec<Place>,
    cells: Vec<u8>,
}

#[derive(Clone, Copy, Debug)]
struct Place {
    /// Where the word's row starts in `cells`.
    row: usize,
    /// The word's number within its component.
    column: u32,
    /// The component's first word.
    component: WordId,
}

impl DistanceTable {
    /// The table for a graph without rules, unless it is too large, too slow or too deep.
    pub(super) fn build(
        graph: RuledGraph,
        scratch: &ScratchPool,
        max_bytes: usize,
        meter: &dyn Meter,
    ) -> Result<Option<Self>, Halt> {
        let adjacency = graph.adjacency();
        let count = adjacency.word_count();
        let Some(room) = max_bytes.checked_sub(count * size_of::<Place>()) else {
            return Ok(None);
        };
        let max_cells =
            (room as u64).min(MAX_BUILD_STEPS / adjacency.steps_per_word as u64) as usize;
        let bfs_from = |id| {
            Ok(Bfs::new(
                graph,
                scratch.lend(adjacency, meter)?,
                &Anchor::Inside(id),
                Direction::Forward,
            ))
        };

        let mut places: Vec<Option<Place>> = vec![None; count];
        let mut cell_count = 0usize;
        let mut members: Vec<WordId> = Vec::new();
        for component in 0..count as WordId {
            if places[component as usize].is_some() {
                continue;
            }
            let mut bfs = bfs_from(component)?;
            while bfs.advance(usize::MAX, meter)?.is_some() {
                members.extend(bfs.layer());
                if members.len().saturating_pow(2) > max_cells - cell_count {
                    return Ok(None);
                }
            }
            let size = members.len();
            for (id, column) in members.drain(..).zip(0..) {
                places[id as usize] = Some(Place { row: cell_count, column, component });
                cell_count += size;
            }
        }

        let places: Vec<Place> = places.into_iter().flatten().collect();
        let mut cells = vec![0; cell_count];
        for (place, id) in places.iter().zip(0..) {
            let row = &mut cells[place.row..];
            let mut bfs = bfs_from(id)?;
            while let Some(steps) = bfs.advance(usize::MAX, meter)? {
                let Ok(steps) = u8::try_from(steps) else {
                    return Ok(None);
                };
                for &other in bfs.layer() {
                    row[places[other as usize].column as usize] = steps;
                }
            }
        }
        Ok(Some(Self { places, cells }))
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.places[..]) + self.cells.len()
    }

    #[inline]
    pub(super) fn steps_to_nearest(&self, from: WordId, targets: &[WordId]) -> Option<usize> {
        let from = self.places[from as usize];
        let steps_to = |&target: &WordId| {
            let target = self.places[target as usize];
            (target.component == from.component)
                .then(|| usize::from(self.cells[target.row + from.column as usize]))
        };
        match targets {
            [only] => steps_to(only),
            _ => targets.iter().filter_map(steps_to).min(),
        }
    }

    pub(super) fn steps_between(
        &self,
        sources: &[WordId],
        targets: &[WordId],
        meter: &dyn Meter,
    ) -> Result<Option<usize>, Halt> {
        meter.spend(4 * sources.len() * targets.len())?;
        let steps = |&source| self.steps_to_nearest(source, targets);
        Ok(sources.iter().filter_map(steps).min())
    }

    /// The layers of a forward search that the table confines to words on a ladder.
    pub(super) fn layers(
        &self,
        graph: RuledGraph,
        begin: &Anchor,
        end: &Anchor,
        scratch: &mut Scratch,
        meter: &dyn Meter,
    ) -> Result<Option<Layers>, Halt> {
        let Some(steps) = self.steps_between(begin.seeds(), end.seeds(), meter)? else {
            return Ok(None);
        };
        let steps_left = |id| self.steps_to_nearest(id, end.seeds());
        let mut tracer = Tracer::new(graph, steps, &mut scratch.scans, &mut scratch.slots);
        let nearest = (begin.seeds().iter()).filter(|&&id| steps_left(id) == Some(steps));
        tracer.found.extend(nearest);
        tracer.close_layer(0, meter)?;
        for layer in 1..=steps {
            let belongs = |id| steps_left(id) == Some(steps - layer);
            tracer.trace(layer, Direction::Forward, meter, belongs)?;
        }
        Ok(Some(tracer.layers))
    }
}

#[cfg(test)]
mod tests {
    use crate::Dictionary;

    #[test]
    fn a_table_is_built_only_if_it_fits() {
        let dictionary = Dictionary::new(["aa", "ab", "bb", "zz"]);
        let bytes = 4 * size_of::<super::Place>() + 3 * 3 + 1;
        assert!(!dictionary.index_distances(2, bytes - 1));
        assert!(dictionary.index_distances(2, bytes));
    }

    #[test]
    fn distances_past_a_byte_are_left_to_the_search() {
        let chain = |steps: usize| {
            let word = move |at: usize| "b".repeat(at) + &"a".repeat(steps - at);
            let dictionary = Dictionary::new((0..=steps).map(word));
            let indexed = dictionary.index_distances(steps, usize::MAX);
            (indexed, dictionary.length(&word(0), &word(steps)))
        };
        assert_eq!(chain(255), (true, Ok(Some(256))));
        assert_eq!(chain(256), (false, Ok(Some(257))));
    }
}
