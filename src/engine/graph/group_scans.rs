//! Which large groups one search has read, and from which of their words.
//!
//! The lowest word of a group reaches all that its other words would. So a search reads a group
//! again only when it enters the group lower than before, which takes a directed graph.

use super::adjacency::Adjacency;
use crate::engine::words::WordId;

#[derive(Debug, Default)]
pub(crate) struct GroupScans {
    /// For each group, the last layer that read it, and the word that it was read from.
    reads: Vec<[u32; 2]>,
    /// Layers are numbered on from search to search, so `reads` needs no clearing.
    first_layer: u32,
    layer: u32,
    /// The groups that this layer reads.
    due: Vec<u32>,
}

impl GroupScans {
    pub(crate) fn new(adjacency: &Adjacency) -> Self {
        Self { reads: vec![[0; 2]; adjacency.members.len()], first_layer: 1, ..Self::default() }
    }

    pub(crate) fn memory(adjacency: &Adjacency) -> usize {
        12 * adjacency.members.len()
    }

    /// Starts a search that has read no group.
    #[inline]
    pub(crate) fn restart(&mut self) {
        if self.layer > u32::MAX / 2 {
            self.reads.fill([0; 2]);
            self.layer = 0;
        }
        self.first_layer = self.layer + 1;
    }

    /// The groups to read for `layer`, each with the word to read it from.
    #[inline]
    pub(super) fn next_layer(
        &mut self,
        adjacency: &Adjacency,
        layer: &[WordId],
        height: impl Fn(WordId) -> f64,
    ) -> impl Iterator<Item = (u32, WordId)> {
        self.layer += 1;
        self.due.clear();
        for &from in layer {
            let own = height(from);
            for &group in adjacency.groups.get(from) {
                let [read_in, lowest] = &mut self.reads[group as usize];
                if *read_in < self.first_layer || own < height(*lowest) {
                    self.due.extend((*read_in != self.layer).then_some(group));
                    (*read_in, *lowest) = (self.layer, from);
                }
            }
        }
        self.due.iter().map(|&group| (group, self.reads[group as usize][1]))
    }
}
