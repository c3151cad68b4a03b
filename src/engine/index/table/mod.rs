//! The exact distance between every two words, one byte a pair.
//!
//! Each connected component has a square of its own, so words that no ladder joins cost
//! nothing, and the size is known before any of it is filled. A query is one load. Squares
//! are stored whole so that all distances to one word are a single row, which keeps a
//! pruned search within a few cache lines.

mod short_words;

pub(crate) use short_words::ShortWord;
use short_words::ShortWords;

use crate::engine::graph::{Anchor, Direction, RuledGraph};
use crate::engine::meter::{Halt, Meter};
use crate::engine::search::bit_parallel::BitParallelBfs;
use crate::engine::search::{Components, Layers, Scratch, ScratchPool, Tracer};
use crate::engine::words::WordId;

/// Filling the table takes up to one search from every word. This many steps of those searches
/// take some ten seconds.
const MAX_BUILD_STEPS: u64 = 6_000_000_000;
/// For a ladder of this many steps or more, the end word's row is first read from start to end.
/// That costs less than a cache miss for each word that the search meets.
const WARMED_FROM_STEPS: usize = 4;
const CACHE_LINE: usize = 64;

#[derive(Debug)]
pub(super) struct DistanceTable {
    /// For each word, its number within its component.
    columns: Vec<u32>,
    rows: Vec<Row>,
    cells: Vec<u8>,
    short_words: ShortWords<Place>,
}

/// A word's row and column, in so little room that a batch finds them in the cache.
#[derive(Clone, Copy, Debug)]
struct Place {
    start: u32,
    component: u16,
    column: u16,
}

impl Place {
    fn new(row: Row, column: u32) -> Option<Self> {
        let (start, component) = (row.start.try_into().ok()?, row.component.try_into().ok()?);
        Some(Self { start, component, column: column.try_into().ok()? })
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Row {
    /// Where it starts in `cells`.
    start: usize,
    /// The component's number, and its size.
    component: u32,
    size: u32,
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
        // The columns are not counted: they are a small part of the index itself.
        let Some(room) = max_bytes.checked_sub(count * size_of::<Row>()) else {
            return Ok(None);
        };
        let max_cells =
            (room as u64).min(MAX_BUILD_STEPS / adjacency.steps_per_word as u64) as usize;

        let Components { members, places: columns } =
            Components::of(graph, &mut *scratch.take(adjacency, meter)?, meter)?;
        let squares = members.iter().map(|members| members.len().saturating_pow(2));
        let cell_count = squares.fold(0, usize::saturating_add);
        if cell_count > max_cells {
            return Ok(None);
        }

        let (mut rows, mut cells, mut start) =
            (vec![Row::default(); count], vec![0; cell_count], 0);
        for (members, component) in members.iter().zip(0..) {
            let size = members.len();
            let square = &mut cells[start..][..size * size];
            if size > 1 && !BitParallelBfs::new(graph, members, &columns).fill_rows(size, square) {
                return Ok(None);
            }
            for &id in members {
                rows[id as usize] = Row { start, component, size: size as u32 };
                start += size;
            }
        }
        let places = (graph.words().list().iter().zip(&rows).zip(&columns))
            .filter_map(|((word, &row), &column)| Some((word, Place::new(row, column)?)));
        let short_words = ShortWords::new(places, room - cell_count);
        Ok(Some(Self { columns, rows, cells, short_words }))
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.rows[..]) + self.cells.len() + self.short_words.memory()
    }

    /// The cell for two words, if they are listed and short; none inside if no ladder joins them.
    /// It gives a reference, so that a batch can find many cells before it waits for any.
    #[inline(always)]
    pub(super) fn look_up(&self, from: ShortWord, to: ShortWord) -> Option<Option<&u8>> {
        let (from, to) = (self.short_words.get(from)?, self.short_words.get(to)?);
        let cell = to.start as usize + usize::from(from.column);
        Some((from.component == to.component).then(|| &self.cells[cell]))
    }

    #[inline]
    fn cell(&self, row: Row, component: u32, column: u32) -> Option<&u8> {
        (row.component == component).then(|| &self.cells[row.start + column as usize])
    }

    #[inline]
    pub(super) fn steps_to_nearest(&self, from: WordId, targets: &[WordId]) -> Option<usize> {
        let (component, column) = (self.rows[from as usize].component, self.columns[from as usize]);
        let steps_to = |&to: &WordId| self.cell(self.rows[to as usize], component, column);
        targets.iter().filter_map(steps_to).min().copied().map(usize::from)
    }

    #[inline]
    pub(super) fn steps_between(
        &self,
        sources: &[WordId],
        targets: &[WordId],
        meter: &dyn Meter,
    ) -> Result<Option<usize>, Halt> {
        meter.spend(4 * sources.len() * targets.len())?;
        Ok(sources.iter().filter_map(|&source| self.steps_to_nearest(source, targets)).min())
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
        tracer.found.extend(begin.seeds().iter().filter(|&&id| steps_left(id) == Some(steps)));
        tracer.close_layer(0, meter)?;
        if let &[only] = end.seeds() {
            // Every word that the search meets is in this row's component.
            let Row { start, size, .. } = self.rows[only as usize];
            let (row, columns) = (&self.cells[start..][..size as usize], &self.columns[..]);
            if steps >= WARMED_FROM_STEPS {
                std::hint::black_box(
                    row.iter().step_by(CACHE_LINE).fold(0, |all, cell| all | cell),
                );
            }
            for layer in 1..=steps {
                let belongs = |id| usize::from(row[columns[id as usize] as usize]) == steps - layer;
                tracer.trace(layer, Direction::Forward, meter, belongs)?;
            }
        } else {
            for layer in 1..=steps {
                tracer.trace(layer, Direction::Forward, meter, |id| {
                    steps_left(id) == Some(steps - layer)
                })?;
            }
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
        let bytes = 4 * size_of::<super::Row>() + 3 * 3 + 1;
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
