//! Takes the dead ends out of a parent DAG.

use super::dag::{Node, ParentDag};
use crate::engine::meter::{Halt, Meter};

impl ParentDag {
    /// The nodes on a path from the first layer to the last, each of which has one node, or none
    /// if there is no such path. `labels` has an entry for each node, and keeps theirs.
    pub(super) fn trimmed(
        self,
        labels: &mut Vec<u32>,
        meter: &dyn Meter,
    ) -> Result<Option<Self>, Halt> {
        let nodes = |layer| self.layer(layer).start as usize..self.layer(layer).end as usize;
        let mut is_kept = vec![true];
        for layer in 1..self.layer_count() {
            is_kept.extend(self.fold_forward(layer, &is_kept[nodes(layer - 1)], meter)?);
        }
        for layer in (1..self.layer_count()).rev() {
            let leads_on = self.fold_backward(layer, &is_kept[nodes(layer)], meter)?;
            is_kept[nodes(layer - 1)].iter_mut().zip(leads_on).for_each(|(kept, on)| *kept &= on);
        }
        if !is_kept[0] || is_kept.iter().all(|&kept| kept) {
            return Ok(is_kept[0].then_some(self));
        }

        meter.peak(self.memory() + 5 * is_kept.len() + 4 * self.shared.len())?;
        let keeps = |node: &&Node| is_kept[**node as usize];
        let numbers = kept_before(is_kept.iter().copied());
        let places = kept_before(self.shared.iter().map(|node| keeps(&node)));
        let renumber = |node: &Node| numbers[*node as usize];
        let mut dag = Self::with_capacity(self.layer_count(), numbers[is_kept.len()] as usize);
        for layer in 0..self.layer_count() {
            meter.spend(4 * self.link_counts(layer).0 + 8 * nodes(layer).len())?;
            dag.shared
                .extend(self.shared[self.shared_by(layer)].iter().filter(keeps).map(renumber));
            for node in self.layer(layer).filter(|node| keeps(&node)) {
                let (parents, spans) = self.links(node);
                dag.parents.extend(self.parents[parents].iter().filter(keeps).map(renumber));
                let spans =
                    spans.iter().map(|span| places[span.start as usize]..places[span.end as usize]);
                dag.spans.extend(spans.filter(|span| !span.is_empty()));
                dag.close_node();
            }
            dag.close_layer();
        }
        let mut is_kept = is_kept.iter();
        labels.retain(|_| is_kept.next() == Some(&true));
        Ok(Some(dag))
    }
}

/// For each place, and for the end, how many entries before it are kept.
fn kept_before(is_kept: impl Iterator<Item = bool>) -> Vec<u32> {
    let count = |total: &mut u32, kept| Some(std::mem::replace(total, *total + u32::from(kept)));
    is_kept.chain([false]).scan(0, count).collect()
}
