//! Counts the shortest paths from a search's anchor to each word that it reaches.
//!
//! Each two layers of the search are linked as a parent DAG, folded, and dropped.

use super::dag::ParentDag;
use super::fold::Merge;
use crate::engine::meter::{Halt, Meter};
use crate::engine::search::Bfs;
use crate::engine::words::WordId;

/// The counts of one layer, in its order.
#[derive(Debug, Default)]
pub(crate) struct Ways<T> {
    layer: Vec<WordId>,
    pub(crate) counts: Vec<T>,
}

impl<T: Merge + From<u8>> Ways<T> {
    /// Moves on to the layer that `bfs` has just reached. Must be called for every layer.
    pub(crate) fn follow(&mut self, bfs: &mut Bfs, meter: &dyn Meter) -> Result<(), Halt> {
        let (graph, direction) = (bfs.graph, bfs.direction);
        let (layer, slots) = bfs.layer_and_slots();
        if self.layer.is_empty() {
            self.counts = vec![T::from(1); layer.len()];
        } else {
            let nodes = self.layer.len() + layer.len();
            meter.peak(12 * nodes * graph.adjacency().steps_per_word)?;
            let mut dag = ParentDag::with_capacity(2, nodes);
            dag.push_full_layer(self.layer.len());
            dag.push_layer(graph, direction, [&self.layer, layer], slots, meter)?;
            self.counts = dag.fold_forward(1, &self.counts, meter)?;
        }
        layer.clone_into(&mut self.layer);
        Ok(())
    }
}
