//! The parent DAG: layers of nodes, each with the nodes of the layer before that can precede it.
//!
//! A group of n words in one layer and m in the next would make n x m parent links. So the
//! parents that a large group gives are stored once, side by side in `shared`, and each child has
//! a *span*: the range of them that may precede it.

use std::ops::Range;

pub(crate) type Node = u32;

/// Nodes are numbered layer by layer. It is built in that order too: push a node's parents and
/// spans, close the node, and after the last node close the layer.
#[derive(Clone, Debug)]
pub(crate) struct ParentDag {
    /// Where each layer starts, and where the last one ends.
    layer_bounds: Vec<LayerBound>,
    /// Where each node's lists start, and where the last ones end.
    node_bounds: Vec<NodeBound>,
    /// For each node, its parents outside any span, sorted.
    pub(super) parents: Vec<Node>,
    pub(super) spans: Vec<Range<u32>>,
    pub(super) shared: Vec<Node>,
}

#[derive(Clone, Copy, Debug, Default)]
struct LayerBound {
    node: Node,
    shared: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct NodeBound {
    parent: u32,
    span: u32,
}

impl ParentDag {
    pub(super) fn with_capacity(layers: usize, nodes: usize) -> Self {
        let mut dag = Self {
            layer_bounds: Vec::with_capacity(layers + 1),
            node_bounds: Vec::with_capacity(nodes + 1),
            parents: Vec::with_capacity(2 * nodes),
            spans: Vec::new(),
            shared: Vec::new(),
        };
        dag.close_node();
        dag.layer_bounds.push(LayerBound::default());
        dag
    }

    #[inline]
    pub(super) fn close_node(&mut self) {
        let (parent, span) = (self.parents.len() as u32, self.spans.len() as u32);
        self.node_bounds.push(NodeBound { parent, span });
    }

    pub(super) fn close_layer(&mut self) {
        let (node, shared) = (self.node_count() as Node, self.shared.len() as u32);
        self.layer_bounds.push(LayerBound { node, shared });
    }

    pub(super) fn node_count(&self) -> usize {
        self.node_bounds.len() - 1
    }

    pub(super) fn layer_count(&self) -> usize {
        self.layer_bounds.len() - 1
    }

    pub(super) fn layer(&self, layer: usize) -> Range<Node> {
        self.layer_bounds[layer].node..self.layer_bounds[layer + 1].node
    }

    pub(super) fn layer_of(&self, node: Node) -> usize {
        self.layer_bounds.partition_point(|bound| bound.node <= node) - 1
    }

    /// Empty if there is no layer yet.
    pub(super) fn last_layer(&self) -> Range<Node> {
        self.layer_count().checked_sub(1).map_or(0..0, |last| self.layer(last))
    }

    /// The part of `shared` that the spans of `layer` point into.
    pub(super) fn shared_by(&self, layer: usize) -> Range<usize> {
        self.layer_bounds[layer].shared as usize..self.layer_bounds[layer + 1].shared as usize
    }

    /// The parents and the spans of all the nodes of `layer`, counted.
    pub(super) fn link_counts(&self, layer: usize) -> (usize, usize) {
        let Range { start, end } = self.layer(layer);
        let (start, end) = (self.node_bounds[start as usize], self.node_bounds[end as usize]);
        ((end.parent - start.parent) as usize, (end.span - start.span) as usize)
    }

    /// A node's range of `parents`, and its spans.
    #[inline]
    pub(super) fn links(&self, node: Node) -> (Range<usize>, &[Range<u32>]) {
        let bounds = &self.node_bounds[node as usize..][..2];
        let parents = bounds[0].parent as usize..bounds[1].parent as usize;
        if bounds[0].span == bounds[1].span {
            return (parents, &[]);
        }
        (parents, &self.spans[bounds[0].span as usize..bounds[1].span as usize])
    }

    /// Every parent of `node`, sorted. They are put together in `merged` if it has spans.
    pub(super) fn parents_of<'a>(&'a self, node: Node, merged: &'a mut Vec<Node>) -> &'a [Node] {
        let (parents, spans) = self.links(node);
        if spans.is_empty() {
            return &self.parents[parents];
        }
        self.parents[parents].clone_into(merged);
        for span in spans {
            merged.extend(&self.shared[span.start as usize..span.end as usize]);
        }
        // The stable sort merges sorted stretches in linear time.
        merged.sort();
        merged
    }

    pub(super) fn parent_count(&self, node: Node) -> usize {
        let (parents, spans) = self.links(node);
        parents.len() + spans.iter().map(|span| span.len()).sum::<usize>()
    }

    pub(super) fn memory(&self) -> usize {
        8 * (self.layer_bounds.len() + self.node_bounds.len() + self.spans.len())
            + 4 * (self.parents.len() + self.shared.len())
    }
}
