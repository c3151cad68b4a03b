//! The first words of ladders, written out.
//!
//! They change with nearly every ladder, and the ways from the begin word to one node are the same
//! each time that a cursor comes to it. Copying them costs less than walking them again.

use std::ops::Range;

use super::dag::{Node, ParentDag};
use crate::engine::meter::unmetered;

/// The layer whose nodes have their prefixes written out.
pub(super) const CUT: usize = 5;
/// A table may have this many rows, or one for each parent link of the DAG if that is more.
const LEAST_ROOM: usize = 1 << 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Prefixes {
    /// The nodes between the begin word and `CUT`, for each node there in the order of the ladders.
    pub(super) rows: Vec<[Node; CUT - 1]>,
    /// Where the rows of each node of the layer start, and where the last ones end.
    bounds: Vec<u32>,
    first: Node,
}

impl Prefixes {
    /// None if they would take more than a few times the memory of `dag`.
    pub(super) fn of(dag: &ParentDag) -> Option<Self> {
        let fold = |row: Vec<u64>, layer| unmetered(|meter| dag.fold_forward(layer, &row, meter));
        let rows = (1..=CUT).fold(vec![1], fold).into_iter().fold(0, u64::saturating_add);
        if rows > LEAST_ROOM.max(dag.parents.len()) as u64 {
            return None;
        }
        let mut table = Self { rows: vec![Default::default()], bounds: vec![0, 1], first: 0 };
        let mut merged = Vec::new();
        for layer in 1..=CUT {
            let mut next =
                Self { rows: Vec::new(), bounds: vec![0], first: dag.layer(layer).start };
            for node in dag.layer(layer) {
                for &parent in dag.parents_of(node, &mut merged) {
                    next.rows.extend(table.rows[table.of_node(parent)].iter().map(|&(mut row)| {
                        layer.checked_sub(2).into_iter().for_each(|at| row[at] = parent);
                        row
                    }));
                }
                next.bounds.push(next.rows.len() as u32);
            }
            table = next;
        }
        Some(table)
    }

    /// The rows of a node of the layer.
    #[inline]
    pub(super) fn of_node(&self, node: Node) -> Range<usize> {
        let bounds = &self.bounds[(node - self.first) as usize..][..2];
        bounds[0] as usize..bounds[1] as usize
    }
}
